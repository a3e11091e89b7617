find_package(nlohmann_json 3.9 REQUIRED)

accy_glob(sources)
add_executable(accy-syscall-bench ${sources})
target_link_libraries(accy-syscall-bench PRIVATE accy accy::sdk accy_app nlohmann_json::nlohmann_json)
