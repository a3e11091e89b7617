cmake_minimum_required(VERSION 3.22)
project(c-backend LANGUAGES CXX)

find_package(accy REQUIRED)
accy_add_plugin(c-backend plugin.cpp printer.cpp)
target_link_libraries(c-backend PRIVATE ${CMAKE_DL_LIBS})
