include(../pytest.cmake)
accy_pytest(limits)

add_executable(run-in-c run_in_c.c)
target_link_libraries(run-in-c PRIVATE accy accy::sdk)
