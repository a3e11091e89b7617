accy_test(embedding ${CMAKE_DL_LIBS})
add_dependencies(test-embedding standin-cuda)
