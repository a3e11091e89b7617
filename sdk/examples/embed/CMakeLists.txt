cmake_minimum_required(VERSION 3.22)
project(embed LANGUAGES C CXX)

find_package(accy REQUIRED)
add_executable(embed-c run.c)
target_link_libraries(embed-c PRIVATE accy::accy)

find_package(Threads REQUIRED)
add_executable(embed-cpp runtime.cpp)
target_compile_features(embed-cpp PRIVATE cxx_std_20)
target_link_libraries(embed-cpp PRIVATE accy::accy Threads::Threads)
