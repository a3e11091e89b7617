find_package(LLVM 22.1 CONFIG QUIET HINTS /usr/lib/llvm-22)
if(NOT LLVM_FOUND OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  message(STATUS "accy: leaving out the cpu backend, which needs x86-64 and LLVM 22 (llvm-22-dev)")
  return()
endif()

# Linked statically and hidden, so that it shares a process with any other LLVM.
accy_default_plugin(cpu LLVMX86CodeGen LLVMOrcJIT)
target_include_directories(accy-cpu SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_include_directories(accy-cpu PRIVATE ${PROJECT_SOURCE_DIR}/plugins/support)
target_link_options(accy-cpu PRIVATE LINKER:--as-needed)
accy_install_licence(cpu LLVM doc/llvm-22-dev/copyright)
