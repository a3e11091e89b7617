// The part of the CUDA driver API that the backend calls, declared here so that it builds without the toolkit.
#pragma once

#include <cstddef>
#include <string>

#include "gpu/function.hpp"

namespace accy::cuda {

using gpu::not_ready;
using gpu::out_of_memory;
using gpu::Status;  // CUresult
using gpu::success;
using Address = unsigned long long;  // CUdeviceptr
using ContextHandle = struct DriverContext*;
using ModuleHandle = struct DriverModule*;
using FunctionHandle = struct DriverFunction*;
using StreamHandle = struct DriverStream*;
using EventHandle = struct DriverEvent*;
using GraphHandle = struct DriverGraph*;
using NodeHandle = struct DriverNode*;
using ReplayHandle = struct DriverReplay*;  // CUgraphExec

inline constexpr unsigned portable_and_mapped = 1 | 2;
inline constexpr int attribute_capability_major = 75;
inline constexpr int attribute_capability_minor = 76;
inline constexpr int jit_error_log = 5;
inline constexpr int jit_error_log_size = 6;
/// The faults of a kernel, after which every call fails until the process ends.
inline constexpr Status lasting_failures[] = {700, 702, 710, 714, 715, 716, 717, 718, 719};

/// CUDA_KERNEL_NODE_PARAMS_v1, which the graph functions without a version suffix take.
struct KernelCall {
  FunctionHandle function;
  unsigned grid[3];
  unsigned block[3];
  unsigned dynamic_shared_bytes;
  void** arguments;
  void** extra;
};

// Each row is X(member, exported symbol, parameter types...). A symbol keeps its signature for
// ever, so the suffixes matter. Every driver since CUDA 11.4 exports all of these.
// clang-format off
#define ACCY_CUDA_FUNCTIONS(X) \
  X(initialize, cuInit, unsigned) \
  X(get_version, cuDriverGetVersion, int*) \
  X(error_name, cuGetErrorName, Status, const char**) \
  X(error_text, cuGetErrorString, Status, const char**) \
  X(count_devices, cuDeviceGetCount, int*) \
  X(get_device, cuDeviceGet, int*, int) \
  X(get_attribute, cuDeviceGetAttribute, int*, int, int) \
  X(retain_context, cuDevicePrimaryCtxRetain, ContextHandle*, int) \
  X(release_context, cuDevicePrimaryCtxRelease_v2, int) \
  X(push_context, cuCtxPushCurrent_v2, ContextHandle) \
  X(pop_context, cuCtxPopCurrent_v2, ContextHandle*) \
  X(load_module, cuModuleLoadDataEx, ModuleHandle*, const void*, unsigned, int*, void**) \
  X(unload_module, cuModuleUnload, ModuleHandle) \
  X(get_function, cuModuleGetFunction, FunctionHandle*, ModuleHandle, const char*) \
  X(allocate, cuMemAlloc_v2, Address*, size_t) \
  X(deallocate, cuMemFree_v2, Address) \
  X(allocate_pinned, cuMemHostAlloc, void**, size_t, unsigned) \
  X(map_pinned, cuMemHostGetDevicePointer_v2, Address*, void*, unsigned) \
  X(deallocate_pinned, cuMemFreeHost, void*) \
  X(copy_to_device, cuMemcpyHtoDAsync_v2, Address, const void*, size_t, StreamHandle) \
  X(copy_to_host, cuMemcpyDtoHAsync_v2, void*, Address, size_t, StreamHandle) \
  X(copy_on_device, cuMemcpyDtoDAsync_v2, Address, Address, size_t, StreamHandle) \
  X(create_stream, cuStreamCreate, StreamHandle*, unsigned) \
  X(destroy_stream, cuStreamDestroy_v2, StreamHandle) \
  X(synchronize, cuStreamSynchronize, StreamHandle) \
  X(create_event, cuEventCreate, EventHandle*, unsigned) \
  X(destroy_event, cuEventDestroy_v2, EventHandle) \
  X(record_event, cuEventRecord, EventHandle, StreamHandle) \
  X(wait_event, cuStreamWaitEvent, StreamHandle, EventHandle, unsigned) \
  X(query_event, cuEventQuery, EventHandle) \
  X(synchronize_event, cuEventSynchronize, EventHandle) \
  X(time_events, cuEventElapsedTime, float*, EventHandle, EventHandle) \
  X(launch, cuLaunchKernel, FunctionHandle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, \
    StreamHandle, void**, void**) \
  X(create_graph, cuGraphCreate, GraphHandle*, unsigned) \
  X(destroy_graph, cuGraphDestroy, GraphHandle) \
  X(add_node, cuGraphAddKernelNode, NodeHandle*, GraphHandle, const NodeHandle*, size_t, const KernelCall*) \
  X(create_replay, cuGraphInstantiateWithFlags, ReplayHandle*, GraphHandle, unsigned long long) \
  X(destroy_replay, cuGraphExecDestroy, ReplayHandle) \
  X(patch_node, cuGraphExecKernelNodeSetParams, ReplayHandle, NodeHandle, const KernelCall*) \
  X(launch_replay, cuGraphLaunch, ReplayHandle, StreamHandle)
// clang-format on

/// Throws the accy::Error for a call that failed, with `detail` on further lines.
[[noreturn]] void fail(const char* symbol, Status status, const std::string& detail = {});

template <class... Parameters>
using Function = gpu::Function<fail, Parameters...>;

struct Driver {
#define ACCY_ROW(member, symbol, ...) Function<__VA_ARGS__> member{#symbol};
  ACCY_CUDA_FUNCTIONS(ACCY_ROW)
#undef ACCY_ROW
};

/// Opens the driver on first use, and throws ACCY_ERROR_UNAVAILABLE while it cannot.
const Driver& driver();

}  // namespace accy::cuda
