accy_test(hip ${CMAKE_DL_LIBS})
add_dependencies(test-hip standin-hip)

# The plugin's own declarations of HIP are checked against its headers where there are some.
target_include_directories(test-hip PRIVATE ${PROJECT_SOURCE_DIR}/plugins ${PROJECT_SOURCE_DIR}/plugins/support)
find_path(HIP_HEADER_DIR hip/hiprtc.h PATHS /opt/rocm/include)
if(HIP_HEADER_DIR)
  target_include_directories(test-hip SYSTEM PRIVATE ${HIP_HEADER_DIR})
  add_test(NAME hip-after-cpu COMMAND test-hip [cpu-first])
  add_test(NAME hip-before-cpu COMMAND test-hip [hip-first])
endif()

# A test that runs on hip alone, with the stand-ins of a folder, on a GPU of an architecture.
function(add_hip_test name folder architecture)
  add_test(NAME hip-${name} COMMAND ${ARGN})
  set(changes LD_LIBRARY_PATH=path_list_prepend:${PROJECT_BINARY_DIR}/lib/standin
              LD_LIBRARY_PATH=path_list_prepend:${PROJECT_BINARY_DIR}/lib/standin/${folder}
              ACCY_TEST_BACKENDS=set:hip ACCY_STANDIN_GFX=set:${architecture})
  set_tests_properties(hip-${name} PROPERTIES ENVIRONMENT_MODIFICATION "${changes}")
endfunction()

add_hip_test(missing no_hip gfx90a test-hip [no-hip])
add_hip_test(version-5 hip5 gfx90a test-hip)
add_hip_test(version-6 hip6 gfx90a test-hip)
add_hip_test(forms . gfx90a test-cuda [forms])

# Each suite has run on 64 lanes among its backends.
add_hip_test(32-lanes-forms . gfx1030 test-cuda [forms])
foreach(suite backends kernels library grid hostcall launching)
  add_hip_test(32-lanes-${suite} . gfx1030 test-${suite})
endforeach()
if(TARGET accy_sph)
  add_hip_test(32-lanes-sph . gfx1030 test-sph)
endif()

include(../pytest.cmake)
accy_pytest(hip-source)
