# ThreadSanitizer lets no program replace operator new.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  accy_test(faults)
endif()
