find_package(Threads REQUIRED)
accy_default_plugin(hostcall accy_op_check Threads::Threads)
