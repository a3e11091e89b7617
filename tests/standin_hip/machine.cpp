// Keeps the runtime's handles, memory and errors.
#include "machine.hpp"

#include <cstdlib>
#include <cstring>
#include <utility>

namespace hip_standin {
namespace {

// They have no destructors, since those of statics still call the runtime.
thread_local Status last_error = Success;
thread_local Status described_error = Success;
thread_local std::array<char, 400> description;

}  // namespace

void* Machine::add(Object object) {
  const std::scoped_lock lock(mutex_);
  return objects_.emplace(reinterpret_cast<void*>(++last_handle_), std::move(object)).first->first;
}

Machine::Object Machine::find(void* handle) {
  const std::scoped_lock lock(mutex_);
  require(objects_.contains(handle), InvalidHandle, "the handle is not that of a live object");
  return objects_.at(handle);
}

void Machine::replace(void* handle, Object object) {
  const std::scoped_lock lock(mutex_);
  objects_.at(handle) = std::move(object);
}

void Machine::remove(void* handle) {
  const std::scoped_lock lock(mutex_);
  objects_.erase(handle);
}

uint64_t Machine::allocate(uint64_t size, bool is_pinned) {
  constexpr uint64_t page = 4096;
  constexpr uint64_t most_filled = 16 << 20;  // pages cost nothing until they are touched
  require(size > 0, InvalidValue, "HIP would give a null pointer for 0 bytes");
  require(size <= uint64_t{16} << 30, OutOfMemory, "the device has 16 GiB");
  const uint64_t span = (size / page + 1) * page;
  const std::shared_ptr<unsigned char> bytes(static_cast<unsigned char*>(std::aligned_alloc(page, span)), std::free);
  require(bytes != nullptr, OutOfMemory, "the host is out of memory");
  std::memset(bytes.get(), unwritten, std::min(size, most_filled));

  const std::scoped_lock lock(mutex_);
  const uint64_t address = is_pinned ? reinterpret_cast<uintptr_t>(bytes.get()) : next_address_;
  next_address_ += span;
  allocations_[address] = {bytes, static_cast<int64_t>(size), is_pinned};
  return address;
}

void Machine::free(uint64_t address, bool is_pinned) {
  const std::scoped_lock lock(mutex_);
  const auto found = allocations_.find(address);
  require(found != allocations_.end() && found->second.is_pinned == is_pinned, InvalidValue,
          "no allocation of this kind starts there");
  allocations_.erase(found);
}

Window Machine::window_at(uint64_t address, std::vector<Allocation>& keep) {
  const std::scoped_lock lock(mutex_);
  const auto above = allocations_.upper_bound(address);
  if (above == allocations_.begin()) return {};
  const auto& [start, allocation] = *std::prev(above);
  const auto offset = static_cast<int64_t>(address - start);
  if (offset < 0 || offset > allocation.size) return {};
  keep.push_back(allocation);
  return {allocation.bytes.get() + offset, -offset, allocation.size - offset, address, allocation.is_pinned};
}

void Machine::inject(const char* function, Status status) {
  const std::scoped_lock lock(mutex_);
  injected_[function] = status;
}

Status Machine::injected(const char* function) {
  const std::scoped_lock lock(mutex_);
  const auto found = injected_.find(function);
  return found == injected_.end() ? Success : found->second;
}

size_t Machine::live_objects() {
  const std::scoped_lock lock(mutex_);
  return objects_.size() + allocations_.size();
}

Machine& machine() {
  static Machine* const immortal = new Machine;
  return *immortal;
}

std::vector<std::string> devices() {
  const char* chosen = std::getenv("ACCY_STANDIN_GFX");
  std::vector<std::string> names(1);
  for (const char c : std::string_view(chosen ? chosen : "gfx90a")) {
    if (c == ',')
      names.emplace_back();
    else
      names.back() += c;
  }
  if (names[0] == "none") names.clear();
  return names;
}

int& current_device() {
  thread_local int device = 0;
  return device;
}

Status enter(const char* function, const std::function<void()>& body) {
  try {
    const Status injected = machine().injected(function);
    require(injected == Success, injected, "an injected failure");
    body();
    return Success;
  } catch (const Fault& fault) {
    description = {};
    fault.cause.copy(description.data(), description.size() - 1);
    if (fault.status != NotReady) last_error = fault.status;
    return described_error = fault.status;
  }
}

void hip_standin_fail(const char* function, Status status) { machine().inject(function, status); }
size_t hip_standin_live_objects() { return machine().live_objects(); }

#pragma GCC visibility push(default)
extern "C" {

Status hipGetLastError() { return std::exchange(last_error, Success); }
const char* hipGetErrorString(Status status) {
  return status == described_error ? description.data() : "unknown error";
}

}  // extern "C"
#pragma GCC visibility pop

}  // namespace hip_standin
