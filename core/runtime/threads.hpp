// A host's threads: a TBB arena of its own.
#pragma once

#include <accy/base.hpp>
#include <memory>

namespace accy::core {

/// In the child of a fork, if the parent had woken TBB's workers. TBB would wait for them, so the child does without
/// it.
bool has_lost_workers();

class Threads {
 public:
  using RangeBody = accy_error* (*)(void* context, uint64_t begin, uint64_t end);

  /// 0 means one for each core that the process may use.
  explicit Threads(uint32_t count);
  ~Threads();

  uint32_t count() const { return count_; }
  /// Runs `work` on the caller's behalf inside the arena, where the tasks that it starts then go. It never waits for a
  /// place: while another caller is inside, or without workers, it does nothing and returns false.
  bool try_enter(Callback<void()> work) const;
  /// For the caller that is inside: the tbb::task_group_context of the tasks with whose loops it may help.
  void own_steps(const void* context) const;
  /// As accy_host_api.parallel_for. A thread gets the same range from call to call, unless it is late.
  accy_error* parallel_for(uint64_t count, RangeBody body, void* context) const;

 private:
  struct Arena;

  uint32_t count_;
  std::unique_ptr<Arena> arena_;
};

}  // namespace accy::core
