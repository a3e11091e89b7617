accy_default_plugin(hip accy_gpu)
