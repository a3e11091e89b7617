accy_test(kernels)
