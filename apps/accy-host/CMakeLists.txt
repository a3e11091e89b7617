find_package(nlohmann_json 3.9 REQUIRED)

accy_glob(sources)
add_executable(accy-host ${sources})
target_link_libraries(accy-host PRIVATE accy accy::sdk accy_app nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
set_target_properties(accy-host PROPERTIES INSTALL_RPATH "$ORIGIN/../lib" BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS accy-host RUNTIME DESTINATION bin)
