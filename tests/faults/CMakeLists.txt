accy_test(faults)
