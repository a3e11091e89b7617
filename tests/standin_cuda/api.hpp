// What the stand-in for libcuda.so.1 exports: part of the CUDA driver API, and controls for tests.
//
// It has one device, and reads two environment variables whenever it needs them:
//   ACCY_STANDIN_SM       the device's compute capability (default 90); 0 means no device
//   ACCY_STANDIN_PTX_DIR  a folder in which to save all PTX that is loaded
//
// Work waits in its stream until something waits for it or polls it, so a missing wait shows. Unlike on a GPU, a
// fault is reported once and leaves the context usable; cuGetErrorString then says what happened.
#pragma once

#include <cstddef>

namespace standin {

using Status = int;
using Address = unsigned long long;
using Handle = void*;

struct KernelNodeParameters {
  Handle function;
  unsigned grid[3];
  unsigned block[3];
  unsigned shared_bytes;
  void** arguments;
  void** extra;
};

#pragma GCC visibility push(default)
extern "C" {

Status cuInit(unsigned flags);
Status cuDriverGetVersion(int* version);
Status cuGetErrorName(Status status, const char** name);
Status cuGetErrorString(Status status, const char** text);
Status cuDeviceGetCount(int* count);
Status cuDeviceGet(int* device, int ordinal);
Status cuDeviceGetAttribute(int* value, int attribute, int device);
Status cuDevicePrimaryCtxRetain(Handle* context, int device);
Status cuDevicePrimaryCtxRelease_v2(int device);
Status cuCtxPushCurrent_v2(Handle context);
Status cuCtxPopCurrent_v2(Handle* context);
Status cuCtxGetCurrent(Handle* context);

Status cuMemAlloc_v2(Address* address, size_t bytes);
Status cuMemFree_v2(Address address);
Status cuMemHostAlloc(void** memory, size_t bytes, unsigned flags);
Status cuMemHostGetDevicePointer_v2(Address* address, void* memory, unsigned flags);
Status cuMemFreeHost(void* memory);
Status cuMemcpyHtoDAsync_v2(Address to, const void* from, size_t bytes, Handle stream);
Status cuMemcpyDtoHAsync_v2(void* to, Address from, size_t bytes, Handle stream);
Status cuMemcpyDtoDAsync_v2(Address to, Address from, size_t bytes, Handle stream);
Status cuStreamCreate(Handle* stream, unsigned flags);
Status cuStreamDestroy_v2(Handle stream);
Status cuStreamSynchronize(Handle stream);

Status cuEventCreate(Handle* event, unsigned flags);
Status cuEventDestroy_v2(Handle event);
Status cuEventRecord(Handle event, Handle stream);
Status cuStreamWaitEvent(Handle stream, Handle event, unsigned flags);
Status cuEventQuery(Handle event);
Status cuEventSynchronize(Handle event);
Status cuEventElapsedTime(float* milliseconds, Handle start, Handle end);

Status cuModuleLoadDataEx(Handle* module, const void* image, unsigned option_count, int* options, void** values);
Status cuModuleUnload(Handle module);
Status cuModuleGetFunction(Handle* function, Handle module, const char* name);
Status cuLaunchKernel(Handle function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                      unsigned block_y, unsigned block_z, unsigned shared_bytes, Handle stream, void** arguments,
                      void** extra);

Status cuGraphCreate(Handle* graph, unsigned flags);
Status cuGraphDestroy(Handle graph);
Status cuGraphAddKernelNode(Handle* node, Handle graph, const Handle* predecessors, size_t count,
                            const KernelNodeParameters* parameters);
Status cuGraphInstantiateWithFlags(Handle* replay, Handle graph, unsigned long long flags);
Status cuGraphExecDestroy(Handle replay);
Status cuGraphExecKernelNodeSetParams(Handle replay, Handle node, const KernelNodeParameters* parameters);
Status cuGraphLaunch(Handle replay, Handle stream);

/// Until this is called again with 0, that function does nothing and returns `status`. The name "*" stands for
/// all that need the context, as after a kernel's fault on a GPU.
void standin_fail(const char* function, Status status);
/// How often that function has been called.
size_t standin_calls(const char* function);
/// How many allocations, handles and references to the context have not been given back.
size_t standin_live_objects();

}  // extern "C"
#pragma GCC visibility pop

}  // namespace standin
