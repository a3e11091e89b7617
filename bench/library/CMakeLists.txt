# bench/gpu/make_bundle.sh builds cub.cu.
add_executable(accy-bench-library main.cpp)
target_link_libraries(accy-bench-library PRIVATE accy accy::sdk)
