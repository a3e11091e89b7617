cmake_minimum_required(VERSION 3.22)
project(lookup LANGUAGES CXX)

find_package(accy REQUIRED)
add_executable(accy-lookup main.cpp)
target_link_libraries(accy-lookup PRIVATE accy::accy accy::sdk)
