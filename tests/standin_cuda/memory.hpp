// The device's global memory. Its addresses mean nothing on the host, and are never used twice.
#pragma once

#include <cstdint>
#include <map>
#include <memory>

namespace standin {

/// Fills memory that nothing has written: a NaN in every float type, and a large integer.
inline constexpr unsigned char poison = 0xff;

class GlobalMemory {
 public:
  enum Use { Plain, NonCoherentRead, Write };

  /// Pinned memory is the host's as well.
  uint64_t allocate(uint64_t size, bool is_pinned = false);
  void free(uint64_t address, bool is_pinned = false);
  uint64_t address_of_pinned(const void* memory) const;
  /// Of the memory that `reach` last gave.
  bool reached_pinned() const { return recent_->is_pinned; }
  size_t allocation_count() const { return allocations_.size(); }

  /// Forgets what the last launch did to each byte.
  void begin_launch() { launch_ += 2; }
  /// Throws unless the range lies in one allocation, or if one launch both writes a byte and reads it non-coherently.
  unsigned char* reach(uint64_t address, uint64_t size, Use use = Plain);

 private:
  struct Unmap {
    size_t size;
    void operator()(void* pages) const;
  };
  template <class T>
  using Pages = std::unique_ptr<T[], Unmap>;

  struct Allocation {
    uint64_t begin;
    uint64_t size;
    Pages<unsigned char> bytes;
    Pages<uint32_t> uses;  // for each byte, launch_ + Use of its last use that was not plain
    bool is_pinned;
  };

  template <class T>
  static Pages<T> map_pages(uint64_t count);

  std::map<uint64_t, Allocation, std::greater<>> allocations_;
  Allocation* recent_ = nullptr;
  uint64_t next_address_ = uint64_t{1} << 56;
  uint32_t launch_ = 0;
};

}  // namespace standin
