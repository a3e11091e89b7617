# find_package(accy) gives accy_add_plugin() and these targets, wherever the tree has been moved:
#   accy::sdk   the headers, which are all that a plugin needs
#   accy::accy  the headers and libaccy, for an embedder
#   accy::host  the program accy-host, if it is installed
get_filename_component(accy_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

if(NOT TARGET accy::sdk)
  add_library(accy::sdk INTERFACE IMPORTED)
  set_target_properties(accy::sdk PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${accy_PREFIX}/include"
                                             INTERFACE_COMPILE_FEATURES cxx_std_20)
  add_library(accy::accy SHARED IMPORTED)
  set_target_properties(accy::accy PROPERTIES IMPORTED_LOCATION "${accy_PREFIX}/lib/libaccy.so"
                                              IMPORTED_SONAME libaccy.so INTERFACE_LINK_LIBRARIES accy::sdk)
  if(EXISTS "${accy_PREFIX}/bin/accy-host")
    add_executable(accy::host IMPORTED)
    set_target_properties(accy::host PROPERTIES IMPORTED_LOCATION "${accy_PREFIX}/bin/accy-host")
  endif()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/accy-plugin.cmake")
