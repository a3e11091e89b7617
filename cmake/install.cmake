# What every installed tree has, and the archive of it. The components are:
#   core  libaccy, accy-host and the default plugins, cuda among them
#   cpu   the cpu backend, most of which is LLVM
#   hip   the hip backend
#   sph   accy-sph, which needs the system's libpng
#   sdk   the headers, the CMake package, the pkg-config file and the examples
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME core)

# LLVM's symbols alone take a fifth of the whole.
install(CODE "set(CMAKE_INSTALL_DO_STRIP TRUE)" CONFIGURATIONS Release ALL_COMPONENTS)

# accy_install_licence(COMPONENT NAME FILE): the terms of code that a component carries, from where Debian keeps them.
function(accy_install_licence component name file)
  if(NOT EXISTS /usr/share/${file})
    message(STATUS "accy: the installed tree will lack the licence of ${name}, as there is no /usr/share/${file}")
    return()
  endif()
  install(FILES /usr/share/${file} DESTINATION share/accy/licences RENAME ${name}.txt COMPONENT ${component})
endfunction()

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME accy-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_SOURCE_GENERATOR "")
