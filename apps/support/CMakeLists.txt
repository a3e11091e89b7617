# Static, so that the programs run where Boost is not installed.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS program_options)

accy_glob(sources)
add_library(accy_app STATIC ${sources})
target_include_directories(accy_app PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(accy_app PUBLIC accy::sdk PRIVATE Boost::program_options)
