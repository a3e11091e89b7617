add_library(accy_sdk INTERFACE)
add_library(accy::sdk ALIAS accy_sdk)
target_include_directories(accy_sdk INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(accy-config-version.cmake COMPATIBILITY SameMajorVersion)
configure_file(cmake/accy.pc.in accy.pc @ONLY)
install(DIRECTORY include/accy DESTINATION include COMPONENT sdk)
install(FILES cmake/accy-config.cmake cmake/accy-plugin.cmake cmake/plugin.map
              ${CMAKE_CURRENT_BINARY_DIR}/accy-config-version.cmake DESTINATION lib/cmake/accy COMPONENT sdk)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/accy.pc DESTINATION lib/pkgconfig COMPONENT sdk)
if(NOT SKBUILD)
  install(DIRECTORY examples DESTINATION share/accy COMPONENT sdk REGEX "/(__pycache__|build|examples/CMakeLists.txt)$"
          EXCLUDE)
endif()

if(ACCY_BUILD_PYTHON)
  add_subdirectory(python)
endif()
if(ACCY_BUILD_TESTS)
  add_subdirectory(examples)
endif()
