# The loops are for this machine's processor, so the benchmark is built only on request.
add_executable(accy-bench-kernels EXCLUDE_FROM_ALL loops.cpp main.cpp)
target_link_libraries(accy-bench-kernels PRIVATE accy)
set_source_files_properties(loops.cpp PROPERTIES COMPILE_OPTIONS "-O3;-march=native")
