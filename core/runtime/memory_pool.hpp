// A device's memory, kept for reuse so that a warm run neither allocates nor faults.
#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <list>
#include <mutex>

#include "registry/host.hpp"

namespace accy::core {

class MemoryPool;

/// A block that goes back to its pool with this object. No work on any stream may still use it by then.
class Memory {
 public:
  Memory() = default;
  Memory(Memory&& other) noexcept { swap(other); }
  Memory& operator=(Memory other) noexcept {
    swap(other);
    return *this;
  }
  ~Memory();

  uint64_t address() const { return address_; }
  /// At least what was asked for; 0 without a block.
  uint64_t capacity() const;

 private:
  friend class MemoryPool;

  Memory(MemoryPool& pool, uint64_t address, size_t size_class)
      : pool_(&pool), address_(address), size_class_(size_class) {}
  void swap(Memory& other) noexcept {
    std::swap(pool_, other.pool_);
    std::swap(address_, other.address_);
    std::swap(size_class_, other.size_class_);
  }

  MemoryPool* pool_ = nullptr;
  uint64_t address_ = 0;
  size_t size_class_ = 0;
};

class MemoryPool {
 public:
  MemoryPool(const accy_host& host, const Backend& backend, accy_backend_device* device)
      : host_(host), backend_(backend), device_(device) {}
  ~MemoryPool() { trim(0); }

  /// While it lives, a pool that has run out calls `release`, which gives back what is kept only to save time.
  class Spare {
   public:
    Spare(MemoryPool& pool, std::function<void()> release);
    Spare(const Spare&) = delete;
    Spare& operator=(const Spare&) = delete;
    ~Spare();

   private:
    MemoryPool& pool_;
    std::list<std::function<void()>>::iterator place_;
  };

  /// The block of that size class that was freed last, and so is the likeliest to be in a cache; or a new one.
  Memory allocate(uint64_t bytes);

  /// In use, idle or reserved.
  uint64_t resident_bytes() const { return resident_bytes_; }
  /// Counts memory towards the host's limit, for which it may free idle blocks. Throws if there is no room.
  void reserve(uint64_t bytes);
  void unreserve(uint64_t bytes) noexcept { resident_bytes_ -= bytes; }

 private:
  friend class Memory;

  struct Idle {
    uint64_t address;
    uint64_t freed_at;
  };
  /// The oldest first. Those before `first` have been trimmed.
  struct IdleList {
    std::vector<Idle> blocks;
    size_t first = 0;

    bool empty() const { return first == blocks.size(); }
  };
  static constexpr size_t class_count = 224;

  uint64_t allocate_new(uint64_t bytes);
  uint64_t ask_for(uint64_t bytes);
  void free(uint64_t address, size_t size_class) noexcept;
  void give_back(uint64_t address, size_t size_class) noexcept;
  /// Frees the blocks that have been idle longest, until at most `limit` bytes are.
  void trim(uint64_t limit) noexcept;
  void free_all_unused() noexcept;

  const accy_host& host_;
  const Backend& backend_;
  accy_backend_device* device_;
  std::atomic<uint64_t> sequence_ = 0;
  std::atomic<uint64_t> resident_bytes_ = 0;

  std::mutex spares_mutex_;
  std::list<std::function<void()>> spares_;

  std::mutex mutex_;
  std::array<IdleList, class_count> idle_;
  uint64_t idle_bytes_ = 0;
  uint64_t used_bytes_ = 0;
  uint64_t peak_used_bytes_ = 0;
  uint64_t clock_ = 0;
};

inline Memory::~Memory() {
  if (pool_) pool_->give_back(address_, size_class_);
}

}  // namespace accy::core
