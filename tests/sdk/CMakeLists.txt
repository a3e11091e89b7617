include(../pytest.cmake)
accy_pytest(sdk)
