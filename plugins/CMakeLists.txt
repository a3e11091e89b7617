accy_add_folders(*/* hostcall)
