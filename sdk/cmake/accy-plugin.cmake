# accy_add_plugin(NAME SOURCE...): libNAME.so, which exports accy_plugin_entry alone. It sees accy's headers, and
# cannot link unless it is free of libaccy.
function(accy_add_plugin name)
  set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE accy::sdk)
  # The cache tells a plugin's builds apart by their ids.
  target_link_options(${name} PRIVATE LINKER:--version-script=${exports} LINKER:--build-id)
  if(NOT "${CMAKE_C_FLAGS} ${CMAKE_CXX_FLAGS}" MATCHES "-fsanitize") # a sanitizer's runtime is in the executable
    target_link_options(${name} PRIVATE LINKER:--no-undefined)
  endif()
  set_target_properties(${name} PROPERTIES C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden
                                           VISIBILITY_INLINES_HIDDEN ON LINK_DEPENDS ${exports})
endfunction()
