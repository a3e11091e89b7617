# Stand-ins for HIP and hipRTC, which tests put on LD_LIBRARY_PATH. They are never installed.
# lib/standin has HIP 7. lib/standin/hip6 and hip5 have older ones, and empty files that hide a machine's newer ones.
accy_glob(sources)
add_library(standin-hip-objects OBJECT ${sources})
target_include_directories(standin-hip-objects PRIVATE ${PROJECT_SOURCE_DIR}/plugins/support)
target_compile_definitions(standin-hip-objects PRIVATE NATIVE_PRELUDE="${CMAKE_CURRENT_SOURCE_DIR}/native_prelude.hpp")
target_compile_options(standin-hip-objects PRIVATE -O1)
set_source_files_properties(arithmetic.cpp effects.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-math-errno")

add_custom_target(standin-hip)

# FOLDER/libNAME.so.VERSION, which exports what EXPORTS says in the words of a version script.
function(add_standin folder name version exports)
  set(target standin-${name}-${version})
  add_library(${target} MODULE $<TARGET_OBJECTS:standin-hip-objects>)
  file(CONFIGURE OUTPUT ${target}.map CONTENT "{ ${exports} };")
  target_link_options(${target} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} SUFFIX .so.${version} LIBRARY_OUTPUT_DIRECTORY ${folder})
  add_dependencies(standin-hip ${target})
endfunction()

function(hide folder)
  foreach(name ${ARGN})
    file(WRITE ${folder}/${name} "")
  endforeach()
endfunction()

set(folder ${PROJECT_BINARY_DIR}/lib/standin)
add_standin(${folder} amdhip64 7 "global: hip[A-Z_]*; local: *;")
add_standin(${folder} hiprtc 7 "global: hiprtc*; local: *;")
add_standin(${folder}/hip6 amdhip64 6 "global: hip[A-Z_]*; local: *;")
add_standin(${folder}/hip6 hiprtc 6 "global: hiprtc*; local: *;")
add_standin(${folder}/hip5 amdhip64 5 "global: hip*; local: hipGetDevicePropertiesR0600; *;")
hide(${folder}/hip6 libamdhip64.so.7 libhiprtc.so.7)
hide(${folder}/hip5 libamdhip64.so.7 libhiprtc.so.7 libamdhip64.so.6 libhiprtc.so.6 libhiprtc.so.5)
hide(${folder}/no_hip libamdhip64.so.7 libhiprtc.so.7 libamdhip64.so.6 libhiprtc.so.6 libamdhip64.so.5 libhiprtc.so.5)
