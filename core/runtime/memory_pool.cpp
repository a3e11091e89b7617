// Size classes, and the bound on what lies idle.
#include "runtime/memory_pool.hpp"

#include <algorithm>
#include <bit>

#include "runtime/host_memory.hpp"
#include "support/limits.hpp"

namespace accy::core {
namespace {

// The pool keeps as much as was ever in use at once, within these bounds.
constexpr uint64_t lowest_idle_limit = uint64_t{128} << 20;
constexpr uint64_t highest_idle_limit = uint64_t{4} << 30;

// In units of the alignment, the classes are 1 to 8, and then four to each doubling.
constexpr size_t class_of(uint64_t bytes) {
  const uint64_t last_unit = bytes ? (bytes - 1) / ACCY_BUFFER_ALIGNMENT : 0;
  const int shift = std::max(static_cast<int>(std::bit_width(last_unit)) - 3, 0);
  return 4 * shift + (last_unit >> shift);
}

constexpr uint64_t bytes_of(size_t size_class) {
  const size_t shift = size_class < 8 ? 0 : size_class / 4 - 1;
  return (uint64_t{size_class - 4 * shift + 1} << shift) * ACCY_BUFFER_ALIGNMENT;
}

static_assert(bytes_of(class_of(0)) == 64 && bytes_of(class_of(513)) == 640 && bytes_of(class_of(4096)) == 4096);

}  // namespace

uint64_t Memory::capacity() const { return pool_ ? bytes_of(size_class_) : 0; }

MemoryPool::Spare::Spare(MemoryPool& pool, std::function<void()> release) : pool_(pool) {
  const std::lock_guard lock(pool.spares_mutex_);
  place_ = pool.spares_.insert(pool.spares_.end(), std::move(release));
}

MemoryPool::Spare::~Spare() {
  const std::lock_guard lock(pool_.spares_mutex_);
  pool_.spares_.erase(place_);
}

void MemoryPool::free_all_unused() noexcept {
  {
    const std::lock_guard lock(spares_mutex_);
    for (const auto& release : spares_) release();
  }
  trim(0);
}

Memory MemoryPool::allocate(uint64_t bytes) {
  static_assert(class_of(most_bytes) < class_count);
  if (bytes > most_bytes) fail(ACCY_ERROR_OUT_OF_MEMORY, "out of memory: cannot allocate ", bytes, " bytes");
  const size_t size_class = class_of(bytes);
  const uint64_t capacity = bytes_of(size_class);
  uint64_t address = 0;
  std::unique_lock lock(mutex_);
  if (IdleList& list = idle_[size_class]; !list.empty()) {
    address = list.blocks.back().address;
    list.blocks.pop_back();
    idle_bytes_ -= capacity;
  } else {
    lock.unlock();
    address = allocate_new(capacity);
    lock.lock();
  }
  used_bytes_ += capacity;
  peak_used_bytes_ = std::max(peak_used_bytes_, used_bytes_);
  return {*this, address, size_class};
}

void MemoryPool::reserve(uint64_t bytes) {
  const uint64_t limit = host_.memory_limit ? host_.memory_limit : UINT64_MAX;
  bool has_freed = false;
  uint64_t resident = resident_bytes_;
  while (bytes > limit - resident || !resident_bytes_.compare_exchange_strong(resident, resident + bytes)) {
    if (bytes <= limit - resident) continue;
    if (std::exchange(has_freed, true))
      fail(ACCY_ERROR_OUT_OF_MEMORY, "out of memory: ", bytes, " more bytes beside the ", resident,
           " in use would pass the host's limit of ", limit);
    free_all_unused();
    resident = resident_bytes_;
  }
}

uint64_t MemoryPool::allocate_new(uint64_t bytes) {
  reserve(bytes);
  try {
    try {
      return ask_for(bytes);
    } catch (const Error&) {
      free_all_unused();
      return ask_for(bytes);
    }
  } catch (...) {
    unreserve(bytes);
    throw;
  }
}

uint64_t MemoryPool::ask_for(uint64_t bytes) {
  uint64_t address = 0;
  if (backend_.allocate) {
    backend_.check(backend_.allocate(device_, bytes, &address));
    return address;
  }
  const accy_allocator& allocator = host_.allocator;
  address = allocator.allocate ? to_address(allocator.allocate(allocator.context, bytes, ACCY_BUFFER_ALIGNMENT))
                               : allocate_host_memory(bytes, sequence_++);
  if (!address) fail(ACCY_ERROR_OUT_OF_MEMORY, "out of memory: cannot allocate ", bytes, " bytes");
  if (address % ACCY_BUFFER_ALIGNMENT != 0) {
    allocator.deallocate(allocator.context, to_pointer(address), bytes);
    fail(ACCY_ERROR_INVALID_ARGUMENT, "the host's allocator did not align its memory as it was asked to");
  }
  return address;
}

void MemoryPool::free(uint64_t address, size_t size_class) noexcept {
  const uint64_t bytes = bytes_of(size_class);
  if (backend_.deallocate)
    backend_.deallocate(device_, address);
  else if (host_.allocator.deallocate)
    host_.allocator.deallocate(host_.allocator.context, to_pointer(address), bytes);
  else
    free_host_memory(address, bytes);
  unreserve(bytes);
}

void MemoryPool::give_back(uint64_t address, size_t size_class) noexcept {
  std::unique_lock lock(mutex_);
  used_bytes_ -= bytes_of(size_class);
  try {
    idle_[size_class].blocks.push_back({address, clock_++});
  } catch (const std::bad_alloc&) {
    lock.unlock();
    return free(address, size_class);
  }
  idle_bytes_ += bytes_of(size_class);
  const uint64_t limit = std::clamp(peak_used_bytes_, lowest_idle_limit, highest_idle_limit);
  if (idle_bytes_ <= limit) return;
  lock.unlock();
  trim(limit);
}

void MemoryPool::trim(uint64_t limit) noexcept {
  const auto age = [](const IdleList& list) { return list.empty() ? UINT64_MAX : list.blocks[list.first].freed_at; };
  while (true) {
    std::unique_lock lock(mutex_);
    if (idle_bytes_ <= limit) return;
    IdleList& list = *std::ranges::min_element(idle_, {}, age);
    const size_t size_class = &list - idle_.data();
    const uint64_t address = list.blocks[list.first++].address;
    if (2 * list.first >= list.blocks.size())
      list.blocks.erase(list.blocks.begin(), list.blocks.begin() + std::exchange(list.first, 0));
    idle_bytes_ -= bytes_of(size_class);
    lock.unlock();
    free(address, size_class);
  }
}

}  // namespace accy::core
