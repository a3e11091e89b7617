accy_test(vectorize)
