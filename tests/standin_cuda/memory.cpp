// Allocates global memory, and checks each access to it.
#include "memory.hpp"

#include <sys/mman.h>

#include <cstring>

#include "failure.hpp"

namespace standin {

void GlobalMemory::Unmap::operator()(void* pages) const { munmap(pages, size); }

// Pages cost nothing until they are touched, so a test can use the far end of a huge buffer.
template <class T>
GlobalMemory::Pages<T> GlobalMemory::map_pages(uint64_t count) {
  const size_t size = count * sizeof(T);
  void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  expect(pages != MAP_FAILED, OUT_OF_MEMORY, "out of memory");
  return {static_cast<T*>(pages), Unmap{size}};
}

uint64_t GlobalMemory::allocate(uint64_t size, bool is_pinned) {
  constexpr uint64_t largest = uint64_t{16} << 30;
  constexpr uint64_t most_poisoned = 16 << 20;
  constexpr uint64_t alignment = 256;
  constexpr uint64_t gap = uint64_t{1} << 20;
  expect(size > 0, INVALID_VALUE, "an allocation cannot be empty");
  expect(size <= largest, OUT_OF_MEMORY, "out of memory");

  const uint64_t address = next_address_;
  Allocation allocation{address, size, map_pages<unsigned char>(size), map_pages<uint32_t>(size), is_pinned};
  std::memset(allocation.bytes.get(), poison, std::min(size, most_poisoned));
  allocations_.emplace(address, std::move(allocation));
  next_address_ += (size + gap) / alignment * alignment;
  return address;
}

void GlobalMemory::free(uint64_t address, bool is_pinned) {
  recent_ = nullptr;
  const auto found = allocations_.find(address);
  expect(found != allocations_.end() && found->second.is_pinned == is_pinned, INVALID_VALUE,
         "no allocation of this kind starts at this address");
  allocations_.erase(found);
}

uint64_t GlobalMemory::address_of_pinned(const void* memory) const {
  for (const auto& [address, allocation] : allocations_)
    if (allocation.is_pinned && allocation.bytes.get() == memory) return address;
  throw Failure{INVALID_VALUE, "no pinned allocation starts at this address"};
}

unsigned char* GlobalMemory::reach(uint64_t address, uint64_t size, Use use) {
  const auto holds_range = [&](const Allocation& allocation) {
    return address - allocation.begin < allocation.size && size <= allocation.begin + allocation.size - address;
  };
  if (!recent_ || !holds_range(*recent_)) {
    const auto below = allocations_.lower_bound(address);
    expect(below != allocations_.end() && holds_range(below->second), ILLEGAL_ADDRESS,
           "an access is out of the bounds of global memory");
    recent_ = &below->second;
  }
  const uint64_t offset = address - recent_->begin;
  if (use != Plain) {
    const uint32_t conflict = launch_ + (use == Write ? NonCoherentRead : Write);
    for (uint32_t* last = &recent_->uses[offset]; last != &recent_->uses[offset] + size; ++last) {
      expect(*last != conflict, LAUNCH_FAILED, "ld.global.nc reads memory that this launch writes");
      *last = launch_ + use;
    }
  }
  return &recent_->bytes[offset];
}

}  // namespace standin
