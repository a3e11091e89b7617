add_executable(accy-bench-lookup main.cpp)
target_include_directories(accy-bench-lookup PRIVATE ${PROJECT_SOURCE_DIR}/sdk/examples)
target_link_libraries(accy-bench-lookup PRIVATE accy accy::sdk)
