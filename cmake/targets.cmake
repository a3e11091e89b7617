# How this tree declares its libraries and plugins. Each is made of the sources in its folder.

include(${PROJECT_SOURCE_DIR}/sdk/cmake/accy-plugin.cmake)

function(accy_glob variable)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# accy_support_library(NAME LIBRARY...): code that several plugins share, included as "NAME/file.hpp".
function(accy_support_library name)
  accy_glob(sources)
  add_library(accy_${name} STATIC ${sources})
  target_include_directories(accy_${name} PUBLIC ${PROJECT_SOURCE_DIR}/plugins/support)
  target_link_libraries(accy_${name} PUBLIC accy::sdk ${ARGN})
endfunction()

add_custom_target(accy_plugins)

# accy_default_plugin(NAME LIBRARY...): lib/accy/libaccy-NAME.so, which hosts load unless told not to.
function(accy_default_plugin name)
  accy_glob(sources)
  set(target accy-${name})
  accy_add_plugin(${target} ${sources})
  target_link_libraries(${target} PRIVATE ${ARGN})
  target_compile_definitions(${target} PRIVATE ACCY_VERSION="${PROJECT_VERSION}" ACCY_BUILD_ID="${PROJECT_VERSION}")
  set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/accy)
  set(component core)
  if(name MATCHES "^(cpu|hip)$")
    set(component ${name})
  endif()
  install(TARGETS ${target} LIBRARY DESTINATION lib/accy COMPONENT ${component})
  add_dependencies(accy_plugins ${target})
  set_property(GLOBAL APPEND PROPERTY ACCY_DEFAULT_PLUGINS ${name})
endfunction()

# Adds each folder that matches a pattern and has a CMakeLists.txt.
function(accy_add_folders)
  list(TRANSFORM ARGN APPEND /CMakeLists.txt)
  file(GLOB lists CONFIGURE_DEPENDS ${ARGN})
  foreach(list ${lists})
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()
