// A loop whose ranges any number of threads take, without a lock.
#pragma once

#include <algorithm>
#include <atomic>
#include <boost/container/small_vector.hpp>

#include "runtime/threads.hpp"
#include "support/error.hpp"

namespace accy::core {

/// It is cut into units, and those into a part for each thread. A thread starts on its own part, and then helps with
/// the others.
class alignas(64) SharedLoop {
 public:
  SharedLoop(uint64_t count, uint64_t parts, Threads::RangeBody body, void* context)
      : count_(count), units_(std::min(count, parts * most_units_per_part)), body_(body), context_(context) {
    for (uint64_t part = 0; part < parts; ++part)
      parts_.push_back({{static_cast<uint32_t>(start_of(part, parts, units_)),
                         static_cast<uint32_t>(start_of(part + 1, parts, units_))}});
  }

  size_t parts() const { return parts_.size(); }

  /// Runs a quarter of what is left of a part: its owner from the front, and a helper from the back, so that most
  /// units stay with one thread from loop to loop. Returns false if nothing is left.
  bool run_some(size_t part, bool is_owner) noexcept {
    const std::atomic_ref<Units> left(parts_[part].left);
    Units seen = left.load(std::memory_order_relaxed);
    Units taken;
    Units rest;
    do {
      if (seen.begin == seen.end || error_.load(std::memory_order_relaxed)) return false;
      const uint32_t size = (seen.end - seen.begin + 3) / 4;
      taken = is_owner ? Units{seen.begin, seen.begin + size} : Units{seen.end - size, seen.end};
      rest = is_owner ? Units{taken.end, seen.end} : Units{seen.begin, taken.begin};
    } while (!left.compare_exchange_weak(seen, rest, std::memory_order_relaxed));

    accy_error* error = nullptr;
    try {
      error = body_(context_, start_of(taken.begin, units_, count_), start_of(taken.end, units_, count_));
    } catch (...) {
      error = current_error({});
    }
    accy_error* none = nullptr;
    if (error && !error_.compare_exchange_strong(none, error)) destroy_error(error);
    return true;
  }

  void run_all(size_t own_part) noexcept {
    for (size_t distance = 0; distance < parts_.size();)
      if (!run_some((own_part + distance) % parts_.size(), distance == 0)) ++distance;
  }

  accy_error* error() const { return error_; }

 private:
  static constexpr uint64_t most_units_per_part = 64;

  struct alignas(uint64_t) Units {
    uint32_t begin;
    uint32_t end;
  };
  struct alignas(64) Part {
    Units left;
  };

  /// Where the `index`th of `pieces` nearly equal pieces of [0, count) starts.
  static uint64_t start_of(uint64_t index, uint64_t pieces, uint64_t count) {
    return count / pieces * index + std::min(index, count % pieces);
  }

  uint64_t count_;
  uint64_t units_;
  Threads::RangeBody body_;
  void* context_;
  std::atomic<accy_error*> error_ = nullptr;
  boost::container::small_vector<Part, 16, std::allocator<Part>> parts_;
};

}  // namespace accy::core
