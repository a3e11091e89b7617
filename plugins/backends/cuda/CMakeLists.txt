accy_default_plugin(cuda accy_gpu)
