# The part of each sanitizer that every run of the tests keeps: libaccy alone is built again, at the least cost, and
# some test programs are linked to it. They load the ordinary plugins. The presets asan and tsan cover everything.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  return()
endif()

get_target_property(sources accy SOURCES)
foreach(source ${sources})
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()

# sanitize(NAME SANITIZERS TEST...): lib/libaccy-NAME.so, and for each test the program and the test TEST-NAME.
function(sanitize name sanitizers)
  set(library accy-${name})
  add_library(${library} SHARED ${sources})
  set_target_properties(${library} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(${library} PRIVATE $<TARGET_PROPERTY:accy,INCLUDE_DIRECTORIES>)
  target_compile_definitions(${library} PRIVATE $<TARGET_PROPERTY:accy,COMPILE_DEFINITIONS>)
  target_compile_options(${library} PRIVATE -fsanitize=${sanitizers} -fno-sanitize-recover=all -O0 -g1 -w
                                            $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
  target_link_options(${library} PUBLIC -fsanitize=${sanitizers} PRIVATE $<TARGET_PROPERTY:accy,LINK_OPTIONS>)
  target_link_libraries(${library} PRIVATE accy_fingerprint accy_mlir_text TBB::tbb ${CMAKE_DL_LIBS})

  foreach(test ${ARGN})
    set(program test-${test}-${name})
    add_executable(${program} $<TARGET_OBJECTS:test-${test}> $<TARGET_OBJECTS:accy_harness>)
    set_target_properties(${program} PROPERTIES LINKER_LANGUAGE CXX)
    target_link_libraries(${program} PRIVATE ${library} Catch2::Catch2 ${CMAKE_DL_LIBS})
    add_dependencies(${program} test-${test})
    add_test(NAME ${test}-${name} COMMAND ${program} ~[footprint]~[standin])
    set_tests_properties(
      ${test}-${name}
      PROPERTIES ENVIRONMENT
                 "ACCY_TEST_BACKENDS=cpu;TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_BINARY_DIR}/suppressions.txt")
  endforeach()
endfunction()

# The cpu plugin hands memory from thread to thread with atomics, which are not seen where it is not instrumented.
file(READ tbb.txt tbb)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS tbb.txt)
file(GENERATE OUTPUT suppressions.txt CONTENT "${tbb}called_from_lib:libaccy-cpu.so\n")

find_package(Catch2 REQUIRED)
find_package(TBB REQUIRED)
sanitize(asan address,undefined embedding faults launching)
sanitize(tsan thread launching load)
