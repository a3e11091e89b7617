cmake_minimum_required(VERSION 3.22)
project(reciprocal LANGUAGES C)

find_package(accy REQUIRED)
accy_add_plugin(reciprocal reciprocal.c)
set_target_properties(reciprocal PROPERTIES C_STANDARD 99)
