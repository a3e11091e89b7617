// The part of HIP and hipRTC that the backend calls, declared here so that it builds without their headers.
// All of it is the same in HIP 5.2, 6 and 7, except the properties of a device.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "gpu/function.hpp"

namespace accy::hip {

using gpu::Status;
using ModuleHandle = struct RuntimeModule*;
using FunctionHandle = struct RuntimeFunction*;
using StreamHandle = struct RuntimeStream*;
using EventHandle = struct RuntimeEvent*;
using ProgramHandle = struct RuntimeProgram*;

inline constexpr Status no_device = 100;
inline constexpr unsigned portable_mapped_coherent = 1 | 2 | 0x40000000;
inline constexpr int copy_to_device = 1;
inline constexpr int copy_to_host = 2;
inline constexpr int copy_on_device = 3;
inline constexpr uintptr_t launch_buffer = 1;
inline constexpr uintptr_t launch_buffer_size = 2;
inline constexpr uintptr_t launch_end = 3;

/// Where hipDeviceProp_t has gcnArchName. HIP 6 changed the struct, and gave the function a new name.
struct PropertiesLayout {
  const char* symbol;
  size_t size;
  size_t name_offset;
};
inline constexpr PropertiesLayout properties_in_5{"hipGetDeviceProperties", 792, 396};
inline constexpr PropertiesLayout properties_from_6{"hipGetDevicePropertiesR0600", 1472, 1160};

// Each row is X(member, exported symbol, parameter types...). The numbers of device attributes differ between versions,
// so the backend asks for none.
// clang-format off
#define ACCY_HIP_FUNCTIONS(X) \
  X(count_devices, hipGetDeviceCount, int*) \
  X(get_device, hipGetDevice, int*) \
  X(set_device, hipSetDevice, int) \
  X(load_module, hipModuleLoadData, ModuleHandle*, const void*) \
  X(unload_module, hipModuleUnload, ModuleHandle) \
  X(get_function, hipModuleGetFunction, FunctionHandle*, ModuleHandle, const char*) \
  X(allocate, hipMalloc, void**, size_t) \
  X(deallocate, hipFree, void*) \
  X(allocate_pinned, hipHostMalloc, void**, size_t, unsigned) \
  X(map_pinned, hipHostGetDevicePointer, void**, void*, unsigned) \
  X(deallocate_pinned, hipHostFree, void*) \
  X(copy, hipMemcpyAsync, void*, const void*, size_t, int, StreamHandle) \
  X(create_stream, hipStreamCreateWithFlags, StreamHandle*, unsigned) \
  X(destroy_stream, hipStreamDestroy, StreamHandle) \
  X(synchronize, hipStreamSynchronize, StreamHandle) \
  X(create_event, hipEventCreateWithFlags, EventHandle*, unsigned) \
  X(destroy_event, hipEventDestroy, EventHandle) \
  X(record_event, hipEventRecord, EventHandle, StreamHandle) \
  X(wait_event, hipStreamWaitEvent, StreamHandle, EventHandle, unsigned) \
  X(query_event, hipEventQuery, EventHandle) \
  X(synchronize_event, hipEventSynchronize, EventHandle) \
  X(time_events, hipEventElapsedTime, float*, EventHandle, EventHandle) \
  X(launch, hipModuleLaunchKernel, FunctionHandle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, \
    unsigned, StreamHandle, void**, void**)

#define ACCY_HIPRTC_FUNCTIONS(X) \
  X(create, hiprtcCreateProgram, ProgramHandle*, const char*, const char*, int, const char**, const char**) \
  X(destroy, hiprtcDestroyProgram, ProgramHandle*) \
  X(compile, hiprtcCompileProgram, ProgramHandle, int, const char**) \
  X(log_size, hiprtcGetProgramLogSize, ProgramHandle, size_t*) \
  X(log, hiprtcGetProgramLog, ProgramHandle, char*) \
  X(code_size, hiprtcGetCodeSize, ProgramHandle, size_t*) \
  X(code, hiprtcGetCode, ProgramHandle, char*)
// clang-format on

[[noreturn]] void fail(const char* symbol, Status status, const std::string& detail);
[[noreturn]] void fail_compiling(const char* symbol, Status status, const std::string& detail);

struct Runtime {
#define ACCY_ROW(member, symbol, ...) gpu::Function<fail, __VA_ARGS__> member{#symbol};
  ACCY_HIP_FUNCTIONS(ACCY_ROW)
#undef ACCY_ROW
  gpu::Function<fail> forget_error{"hipGetLastError"};
  gpu::Function<fail, void*, int> get_properties{};
  PropertiesLayout properties{};
  const char* (*error_text)(Status) = nullptr;
};

struct Compiler {
#define ACCY_ROW(member, symbol, ...) gpu::Function<fail_compiling, __VA_ARGS__> member{#symbol};
  ACCY_HIPRTC_FUNCTIONS(ACCY_ROW)
#undef ACCY_ROW
  const char* (*error_text)(Status) = nullptr;
  int version = 0;   // of HIP: 5, 6 or 7
  std::string file;  // its name has the whole version, which hiprtcVersion does not tell
};

// Each opens its library on first use, and throws ACCY_ERROR_UNAVAILABLE while it cannot.
const Runtime& runtime();
const Compiler& compiler();

/// False if the library that hipRTC compiles with, and loads with its first program, does not list the architecture.
bool may_compile_for(std::string_view architecture);

}  // namespace accy::hip
