# Each example plugin is a project of its own. Here find_package(accy) finds this build, and they go to lib/examples.
file(CONFIGURE OUTPUT ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/accy-config.cmake CONTENT "")
block()
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/examples)
  foreach(example pass dialect backend handler lookup embed)
    add_subdirectory(${example})
  endforeach()
endblock()
