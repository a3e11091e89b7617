include(../pytest.cmake)
accy_pytest(bench)
