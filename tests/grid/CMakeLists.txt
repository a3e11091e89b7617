accy_test(grid)
