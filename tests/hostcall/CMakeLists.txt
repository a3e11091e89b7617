include(../pytest.cmake)
accy_test(hostcall)
accy_pytest(hostcall-programs)

# The server alone, always under ThreadSanitizer, which goes with no other sanitizer.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
  file(GLOB server CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/plugins/hostcall/server/*.cpp)
  add_library(accy_sanitized_server OBJECT ${server})
  set_target_properties(accy_sanitized_server PROPERTIES UNITY_BUILD ON EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(accy_sanitized_server PUBLIC ${PROJECT_SOURCE_DIR}/plugins)
  target_compile_options(accy_sanitized_server PUBLIC -fsanitize=thread -O0 -g1)
  target_link_options(accy_sanitized_server PUBLIC -fsanitize=thread)
  target_link_libraries(accy_sanitized_server PUBLIC accy::sdk)

  add_executable(test-hostcall-threads threads/main.cpp)
  target_link_libraries(test-hostcall-threads PRIVATE accy_sanitized_server)
  add_test(NAME hostcall-threads COMMAND test-hostcall-threads)
endif()
