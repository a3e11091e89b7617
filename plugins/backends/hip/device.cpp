// Opens a GPU, allocates on it, and queues copies and launches.
#include "device.hpp"

#include <accy/base.hpp>
#include <algorithm>
#include <limits>

namespace accy::hip {
namespace {

int count_devices() {
  int count = 0;
  const Status status = runtime().count_devices.unchecked(&count);
  if (status != no_device) runtime().count_devices.check(status);
  return count;
}

/// HIP's name also lists the device's modes, as in "gfx90a:sramecc+:xnack-". Code that names none runs in all.
std::string architecture_name(int id) {
  // Twice the size, in case a release between the known ones has more fields.
  std::vector<char> properties(2 * runtime().properties.size);
  runtime().get_properties(properties.data(), id);
  const std::string_view name = &properties[runtime().properties.name_offset];
  return std::string(name.substr(0, name.find(':')));
}

int direction_of(accy_copy_kind kind) {
  switch (kind) {
    case ACCY_COPY_TO_DEVICE: return copy_to_device;
    case ACCY_COPY_TO_HOST: return copy_to_host;
    case ACCY_COPY_ON_DEVICE: return copy_on_device;
    default: throw Error(ACCY_ERROR_UNSUPPORTED, concat("the hip backend has no copy of kind ", kind));
  }
}

}  // namespace

Device::Device(uint32_t ordinal) : id_(static_cast<int>(ordinal)) {
  try {
    const int count = count_devices();
    if (count == 0) throw Error(ACCY_ERROR_UNAVAILABLE, "the hip backend finds no AMD GPU");
    if (ordinal >= static_cast<uint32_t>(count))
      throw Error(ACCY_ERROR_UNAVAILABLE, concat("there is no HIP device ", ordinal, ": HIP sees ", count));
    architecture_ = &architecture_named(architecture_name(id_));
  } catch (const Error& error) {
    if (error.code == ACCY_ERROR_UNAVAILABLE) throw;
    throw Error(ACCY_ERROR_UNAVAILABLE, concat("the AMD GPU cannot be used: ", error.message));
  }
}

Device::Current::Current(const Device& device) : own_(device.id_) {
  runtime().get_device(&previous_);
  if (previous_ != own_) runtime().set_device(own_);
}

Device::Current::~Current() {
  if (previous_ != own_) runtime().set_device.unchecked(previous_);
}

// For 0 bytes, HIP gives a null pointer.
uint64_t Device::allocate(uint64_t bytes) const {
  const Current current(*this);
  void* memory = nullptr;
  runtime().allocate(&memory, std::max<uint64_t>(bytes, 1));
  return reinterpret_cast<uintptr_t>(memory);
}

std::pair<void*, uint64_t> Device::allocate_pinned(uint64_t bytes) const {
  const Current current(*this);
  void* on_host = nullptr;
  runtime().allocate_pinned(&on_host, std::max<uint64_t>(bytes, 1), portable_mapped_coherent);
  void* on_device = nullptr;
  const Status mapped = runtime().map_pinned.unchecked(&on_device, on_host, 0);
  if (mapped != gpu::success) discard(runtime().deallocate_pinned, on_host);
  runtime().map_pinned.check(mapped);
  return {on_host, reinterpret_cast<uintptr_t>(on_device)};
}

}  // namespace accy::hip

using namespace accy;
using namespace accy::hip;

void accy_backend_stream::copy(accy_copy_kind kind, uint64_t to, uint64_t from, uint64_t bytes) const {
  if (bytes == 0) return;
  const Device::Current current(device);
  runtime().copy(reinterpret_cast<void*>(to), reinterpret_cast<const void*>(from), bytes, direction_of(kind), handle);
}

void accy_backend_stream::launch(const accy_launch& launch) const {
  // The hardware counts a launch's threads, not its blocks, in 32 bits.
  const unsigned threads = launch.kernel->threads;
  const uint64_t max_blocks = std::numeric_limits<uint32_t>::max() / std::max(threads, 2U);
  if (launch.blocks > max_blocks)
    throw Error(ACCY_ERROR_LIMIT, concat("a launch has ", launch.blocks, " blocks of ", threads,
                                         " threads, and HIP allows ", max_blocks));

  // Each parameter of a kernel has 8 bytes, so the arguments are already laid out as the device reads them.
  size_t bytes = launch.argument_count * sizeof(uint64_t);
  void* packed[] = {reinterpret_cast<void*>(launch_buffer), const_cast<uint64_t*>(launch.arguments),
                    reinterpret_cast<void*>(launch_buffer_size), &bytes, reinterpret_cast<void*>(launch_end)};
  const Device::Current current(device);
  runtime().launch(launch.kernel->function, static_cast<unsigned>(launch.blocks), 1, 1, threads, 1, 1, 0, handle,
                   nullptr, bytes ? packed : nullptr);
}
