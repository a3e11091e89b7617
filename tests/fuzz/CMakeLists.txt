find_library(XXHASH_LIBRARY xxhash REQUIRED)

set(app ${PROJECT_SOURCE_DIR}/apps/accy-host)
add_library(accy_npy STATIC ${app}/files.cpp ${app}/host_array.cpp ${app}/npy.cpp)
target_link_libraries(accy_npy PUBLIC accy accy::sdk)

add_library(accy_fuzz_targets STATIC archives.cpp targets.cpp texts.cpp)
target_include_directories(accy_fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/apps ${PROJECT_SOURCE_DIR}/core)
target_compile_definitions(accy_fuzz_targets PRIVATE FUZZ_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(accy_fuzz_targets PUBLIC accy_npy ${XXHASH_LIBRARY})
# Coverage of the targets' own code would only mislead the fuzzer.
target_compile_options(accy_fuzz_targets PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=all>)

add_executable(test-fuzz replay_test.cpp)
target_link_libraries(test-fuzz PRIVATE accy_harness accy_fuzz_targets)
target_compile_options(test-fuzz PRIVATE -O0)
add_test(NAME fuzz COMMAND test-fuzz)

# `make fuzz` builds it with the preset asan.
add_executable(accy-fuzz EXCLUDE_FROM_ALL fuzzer.cpp)
target_link_libraries(accy-fuzz PRIVATE accy_fuzz_targets)
target_link_options(accy-fuzz PRIVATE -fsanitize=fuzzer)
