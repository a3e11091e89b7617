# Static, so that the program runs where Boost is not installed.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(nlohmann_json 3.9 REQUIRED)

accy_glob(sources)
add_executable(accy-syscall-bench ${sources})
target_link_libraries(accy-syscall-bench PRIVATE accy accy::sdk Boost::program_options nlohmann_json::nlohmann_json)
