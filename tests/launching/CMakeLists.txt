accy_test(launching)
