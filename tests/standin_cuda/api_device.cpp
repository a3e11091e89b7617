// The driver's functions for the device, its context, memory and streams.
#include <cstring>
#include <utility>

#include "state.hpp"

namespace standin {
namespace {

void check_device(int device) { expect(device == 0, INVALID_DEVICE, "there is no such device"); }

/// Copies from or to global memory must lie in one allocation when they are queued, and still when they run.
Status queue_copy(const char* function, Handle stream, size_t bytes,
                  const std::function<std::pair<void*, const void*>(GlobalMemory&)>& ends) {
  return serve(function, Needs::Context, [&](State& state) {
    ends(state.memory);
    state.streams.at(stream).emplace_back([&state, bytes, ends] {
      const auto [to, from] = ends(state.memory);
      std::memmove(to, from, bytes);
    });
  });
}

void finish(const Stream& stream) {
  for (const auto& work : stream) work();
}

}  // namespace

Status cuInit(unsigned flags) {
  return serve(__func__, Needs::Nothing, [&](State& state) {
    expect(flags == 0, INVALID_VALUE, "the flags must be 0");
    expect(device_capability() != 0, NO_DEVICE, "no CUDA-capable device is detected");
    state.initialized = true;
  });
}

Status cuDriverGetVersion(int* version) {
  return serve(__func__, Needs::Nothing, [&](State&) { *version = 13000; });
}

Status cuDeviceGetCount(int* count) {
  return serve(__func__, Needs::Initialization, [&](State&) { *count = 1; });
}

Status cuDeviceGet(int* device, int ordinal) {
  return serve(__func__, Needs::Initialization, [&](State&) {
    check_device(ordinal);
    *device = ordinal;
  });
}

Status cuDeviceGetAttribute(int* value, int attribute, int device) {
  constexpr int major = 75;
  constexpr int minor = 76;
  return serve(__func__, Needs::Initialization, [&](State&) {
    check_device(device);
    expect(attribute == major || attribute == minor, NOT_SUPPORTED, "this attribute is not modelled");
    *value = attribute == major ? device_capability() / 10 : device_capability() % 10;
  });
}

Status cuDevicePrimaryCtxRetain(Handle* context, int device) {
  return serve(__func__, Needs::Initialization, [&](State& state) {
    check_device(device);
    ++state.context_references;
    *context = &state;
  });
}

Status cuDevicePrimaryCtxRelease_v2(int device) {
  return serve(__func__, Needs::Initialization, [&](State& state) {
    check_device(device);
    expect(state.context_references > 0, INVALID_CONTEXT, "the context has not been retained");
    --state.context_references;
  });
}

Status cuCtxPushCurrent_v2(Handle context) {
  return serve(__func__, Needs::Initialization, [&](State& state) {
    expect(context == &state && state.context_references > 0, INVALID_CONTEXT, "this is no live context");
    ++context_depth();
  });
}

Status cuCtxPopCurrent_v2(Handle* context) {
  return serve(__func__, Needs::Initialization, [&](State& state) {
    expect(context_depth() > 0, INVALID_CONTEXT, "no context is current");
    --context_depth();
    *context = &state;
  });
}

Status cuCtxGetCurrent(Handle* context) {
  return serve(__func__, Needs::Initialization, [&](State& state) { *context = context_depth() ? &state : nullptr; });
}

Status cuMemAlloc_v2(Address* address, size_t bytes) {
  return serve(__func__, Needs::Context, [&](State& state) { *address = state.memory.allocate(bytes); });
}

// The real one may wait for the work that uses the memory, but does not promise to.
Status cuMemFree_v2(Address address) {
  return serve(__func__, Needs::Context, [&](State& state) { state.memory.free(address); });
}

Status cuMemHostAlloc(void** memory, size_t bytes, unsigned flags) {
  return serve(__func__, Needs::Context, [&](State& state) {
    expect(flags == 3, NOT_SUPPORTED, "only portable, mapped memory is modelled");
    *memory = state.memory.reach(state.memory.allocate(bytes, true), bytes);
  });
}

Status cuMemHostGetDevicePointer_v2(Address* address, void* memory, unsigned flags) {
  return serve(__func__, Needs::Context, [&](State& state) {
    expect(flags == 0, INVALID_VALUE, "the flags must be 0");
    *address = state.memory.address_of_pinned(memory);
  });
}

Status cuMemFreeHost(void* memory) {
  return serve(__func__, Needs::Context,
               [&](State& state) { state.memory.free(state.memory.address_of_pinned(memory), true); });
}

Status cuMemcpyHtoDAsync_v2(Address to, const void* from, size_t bytes, Handle stream) {
  return queue_copy(__func__, stream, bytes,
                    [=](GlobalMemory& memory) { return std::pair(memory.reach(to, bytes), from); });
}

Status cuMemcpyDtoHAsync_v2(void* to, Address from, size_t bytes, Handle stream) {
  return queue_copy(__func__, stream, bytes,
                    [=](GlobalMemory& memory) { return std::pair(to, memory.reach(from, bytes)); });
}

Status cuMemcpyDtoDAsync_v2(Address to, Address from, size_t bytes, Handle stream) {
  return queue_copy(__func__, stream, bytes, [=](GlobalMemory& memory) {
    return std::pair(memory.reach(to, bytes), memory.reach(from, bytes));
  });
}

Status cuStreamCreate(Handle* stream, unsigned flags) {
  return serve(__func__, Needs::Context, [&](State& state) {
    expect(flags <= 1, INVALID_VALUE, "unknown flags");
    *stream = state.streams.add({});
  });
}

Status cuStreamDestroy_v2(Handle stream) {
  return serve(__func__, Needs::Context, [&](State& state) { finish(state.streams.take(stream)); });
}

Status cuStreamSynchronize(Handle stream) {
  // The work leaves the stream first, so that even an injected failure ends it.
  Stream work;
  const Status status = serve("", Needs::Context, [&](State& state) { work.swap(state.streams.at(stream)); });
  return status ? status : serve(__func__, Needs::Context, [&](State&) { finish(work); });
}

}  // namespace standin
