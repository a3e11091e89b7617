add_executable(accy-bench-launching overheads.cpp)
target_link_libraries(accy-bench-launching PRIVATE accy)
