// Opens a GPU, allocates on it, and queues copies and launches.
#include "device.hpp"

#include <accy/base.hpp>
#include <algorithm>

namespace accy::cuda {

Device::Device(uint32_t ordinal) {
  try {
    open(ordinal);
  } catch (const Error& error) {
    if (error.code != ACCY_ERROR_DEVICE) throw;
    throw Error(ACCY_ERROR_UNAVAILABLE, concat("the cuda backend finds no usable GPU: ", error.message));
  }
}

void Device::open(uint32_t ordinal) {
  driver().initialize(0);
  int count = 0;
  driver().count_devices(&count);
  if (ordinal >= static_cast<uint32_t>(count))
    throw Error(ACCY_ERROR_UNAVAILABLE, concat("there is no CUDA device ", ordinal, ": the driver sees ", count));
  driver().get_device(&id_, static_cast<int>(ordinal));

  int major = 0;
  int minor = 0;
  driver().get_attribute(&major, attribute_capability_major, id_);
  driver().get_attribute(&minor, attribute_capability_minor, id_);
  architecture_ = &architecture_for(10 * major + minor);
  driver().retain_context(&context_, id_);
}

Device::~Device() { driver().release_context.unchecked(id_); }

void Device::pop_context() noexcept {
  ContextHandle popped = nullptr;
  driver().pop_context.unchecked(&popped);
}

Address Device::allocate(uint64_t bytes) const {
  const Current current(*this);
  Address address = 0;
  driver().allocate(&address, std::max<uint64_t>(bytes, 1));  // the driver refuses 0
  return address;
}

std::pair<void*, Address> Device::allocate_pinned(uint64_t bytes) const {
  const Current current(*this);
  void* memory = nullptr;
  Address address = 0;
  driver().allocate_pinned(&memory, std::max<uint64_t>(bytes, 1), portable_and_mapped);
  if (const Status status = driver().map_pinned.unchecked(&address, memory, 0); status != success) {
    driver().deallocate_pinned.unchecked(memory);
    fail(driver().map_pinned.symbol, status);
  }
  return {memory, address};
}

void Stream::copy(accy_copy_kind kind, uint64_t to, uint64_t from, uint64_t bytes) const {
  if (bytes == 0) return;
  const Device::Current current(device);
  switch (kind) {
    case ACCY_COPY_TO_DEVICE: return driver().copy_to_device(to, reinterpret_cast<const void*>(from), bytes, handle);
    case ACCY_COPY_TO_HOST: return driver().copy_to_host(reinterpret_cast<void*>(to), from, bytes, handle);
    case ACCY_COPY_ON_DEVICE: return driver().copy_on_device(to, from, bytes, handle);
    default: throw Error(ACCY_ERROR_UNSUPPORTED, concat("the cuda backend has no copy of kind ", kind));
  }
}

void Stream::launch(const KernelCall& call) const {
  const Device::Current current(device);
  driver().launch(call.function, call.grid[0], call.grid[1], call.grid[2], call.block[0], call.block[1], call.block[2],
                  call.dynamic_shared_bytes, handle, call.arguments, call.extra);
}

}  // namespace accy::cuda
