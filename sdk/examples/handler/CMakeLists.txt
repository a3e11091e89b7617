cmake_minimum_required(VERSION 3.22)
project(histogram LANGUAGES CXX)

find_package(accy REQUIRED)
accy_add_plugin(histogram histogram.cpp)
