cmake_minimum_required(VERSION 3.22)
project(image LANGUAGES CXX)

find_package(accy REQUIRED)
accy_add_plugin(image image.cpp)
