// Picks which of a block's threads run next: those furthest behind, unless they are spinning.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <thread>
#include <utility>
#include <vector>

namespace accy::interp {

/// In ascending order.
using Threads = std::vector<uint32_t>;

/// Holds the threads that are not running, by the instruction at which they go on.
class Scheduler {
 public:
  void put(uint32_t pc, Threads threads) { put(ready_, pc, std::move(threads)); }
  bool has_any_up_to(uint32_t pc) const { return !ready_.empty() && ready_.begin()->first <= pc; }

  /// False if no thread can run.
  bool take(uint32_t& pc, Threads& threads) {
    if (ready_.empty() && !spinning_.empty()) {
      ready_.swap(spinning_);
      std::this_thread::yield();  // they may be waiting for the host
    }
    return take(ready_, pc, threads);
  }

  /// For threads that go round a loop of atomic operations again. Now and then it takes them, so that all others run.
  void note_spin(uint32_t pc, Threads& threads, bool pauses) {
    constexpr uint32_t patience = 64;
    if (!pauses && ++spins_ % patience != 0) return;
    is_in_lockstep_ &= ready_.empty();
    put(spinning_, pc, std::exchange(threads, {}));
  }
  /// Whether no thread has overtaken a spinning one, so that all who will reach an instruction reach it together.
  bool is_in_lockstep() const { return is_in_lockstep_; }

  /// For threads that have come early to a barrier or a subgroup operation.
  void wait(uint32_t pc, Threads threads) { put(waiting_, pc, std::move(threads)); }
  void add_waiting(uint32_t pc, Threads& threads) {
    if (auto found = waiting_.extract(pc)) merge(threads, found.mapped());
  }
  bool take_waiting(uint32_t& pc, Threads& threads) { return take(waiting_, pc, threads); }

 private:
  using Groups = std::map<uint32_t, Threads>;

  static void merge(Threads& threads, const Threads& more) {
    Threads all(threads.size() + more.size());
    std::ranges::merge(threads, more, all.begin());
    threads = std::move(all);
  }
  static void put(Groups& groups, uint32_t pc, Threads threads) {
    if (threads.empty()) return;
    if (const auto found = groups.find(pc); found != groups.end())
      merge(found->second, threads);
    else
      groups.emplace(pc, std::move(threads));
  }
  static bool take(Groups& groups, uint32_t& pc, Threads& threads) {
    if (groups.empty()) return false;
    auto first = groups.extract(groups.begin());
    pc = first.key();
    threads = std::move(first.mapped());
    return true;
  }

  Groups ready_;
  Groups spinning_;
  Groups waiting_;
  uint32_t spins_ = 0;
  bool is_in_lockstep_ = true;
};

}  // namespace accy::interp
