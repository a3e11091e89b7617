accy_test(load)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_compile_definitions(test-load PRIVATE SANITIZED)
endif()
