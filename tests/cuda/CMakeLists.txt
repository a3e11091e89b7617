accy_test(cuda accy_test_graph ${CMAKE_DL_LIBS})
add_dependencies(test-cuda standin-cuda)

# The plugin's own declarations of the driver are checked against cuda.h where there is one.
target_include_directories(test-cuda PRIVATE ${PROJECT_SOURCE_DIR}/plugins ${PROJECT_SOURCE_DIR}/plugins/support)
find_path(CUDA_HEADER_DIR cuda.h PATHS /usr/local/cuda/include)
if(CUDA_HEADER_DIR)
  target_include_directories(test-cuda SYSTEM PRIVATE ${CUDA_HEADER_DIR})
endif()

# An empty file hides the driver of a machine that has one.
set(no_driver ${CMAKE_CURRENT_BINARY_DIR}/no_driver)
file(WRITE ${no_driver}/libcuda.so.1 "")
add_test(NAME cuda-no-driver COMMAND test-cuda [no-driver])
set_tests_properties(cuda-no-driver PROPERTIES ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:${no_driver})

include(../pytest.cmake)
accy_pytest(cuda-ptx)
