find_package(nlohmann_json 3.9 REQUIRED)
find_package(PNG 1.6.29 REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# The tests use the fluid too.
add_library(accy_sph STATIC fluid.cpp kernels.cpp scene.cpp)
target_include_directories(accy_sph INTERFACE ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(accy_sph PUBLIC accy accy::sdk)

add_executable(accy-sph command_line.cpp frames.cpp main.cpp picture.cpp report.cpp)
target_link_libraries(accy-sph PRIVATE accy_sph accy_app nlohmann_json::nlohmann_json PNG::PNG)
target_include_directories(accy-sph PRIVATE ${XXHASH_INCLUDE_DIR})
target_compile_definitions(accy-sph PRIVATE ACCY_VERSION="${PROJECT_VERSION}")
set_target_properties(accy-sph PROPERTIES INSTALL_RPATH "$ORIGIN/../lib" BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS accy-sph RUNTIME DESTINATION bin COMPONENT sph)
