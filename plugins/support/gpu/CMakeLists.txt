accy_support_library(gpu ${CMAKE_DL_LIBS})
