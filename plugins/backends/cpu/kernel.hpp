// Runs a loaded kernel's blocks: on the host's threads, unless they have been too quick to be worth sharing.
#pragma once

#include <accy/cancel.hpp>
#include <accy/plugin.hpp>
#include <chrono>

#include "scratch.hpp"
#include "translate.hpp"

namespace accy::cpu {

/// Its times decide only which threads run the blocks, and so never a result.
class Kernel {
 public:
  explicit Kernel(KernelFunction* function) : function_(function) {}

  void launch(accy_host* host, Scratch& scratch, const accy_launch& launch) {
    const auto run = [&](uint64_t begin, uint64_t end) {
      const auto piece = scratch.borrow();
      for (uint64_t block = begin; block < end; ++block) {
        if ((block + 1) % blocks_between_checks == 0) check_not_cancelled(launch);
        function_(launch.arguments, block, launch.blocks, piece.get());
      }
    };
    if (launch.blocks == 1) return run(0, 1);

    const int32_t left = untimed_launches_.load(std::memory_order_relaxed);
    if (left > 0) {
      untimed_launches_.store(left - 1, std::memory_order_relaxed);
      return parallel_for(host, launch.blocks, run);
    }
    std::atomic<int64_t> work = 0;
    const auto run_timed = [&](uint64_t begin, uint64_t end) {
      const auto start = std::chrono::steady_clock::now();
      run(begin, end);
      work += std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
    };
    const auto blocks = static_cast<double>(launch.blocks);
    if (nanoseconds_per_block_.load(std::memory_order_relaxed) * blocks < most_unshared_nanoseconds)
      run_timed(0, launch.blocks);
    else
      parallel_for(host, launch.blocks, run_timed);
    nanoseconds_per_block_.store(static_cast<double>(work) / blocks, std::memory_order_relaxed);
    // Timing costs a little. And a kernel that is quick only now and then is seldom left to one thread when it is slow.
    if (static_cast<double>(work) > 2 * most_unshared_nanoseconds)
      untimed_launches_.store(15, std::memory_order_relaxed);
  }

 private:
  static constexpr double most_unshared_nanoseconds = 2'000;
  static constexpr uint64_t blocks_between_checks = 8;

  KernelFunction* function_;
  alignas(64) std::atomic<double> nanoseconds_per_block_ = 1e9;  // apart from what the other threads read
  std::atomic<int32_t> untimed_launches_ = 0;
};

}  // namespace accy::cpu
