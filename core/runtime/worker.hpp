// The thread behind a stream of a device that works in host memory.
#pragma once

#include <deque>
#include <functional>
#include <thread>

#include "runtime/event.hpp"

namespace accy::core {

/// A caller that never synchronises would otherwise keep every result that it has ever released.
inline constexpr uint64_t most_queued_bytes = uint64_t{1} << 30;
inline constexpr size_t most_queued_items = 1 << 14;

/// Does jobs in order. It has a thread of its own, since a job may wait for an event or for the caller, and must start
/// however busy the host's threads are. Those share its launches like any caller's.
class Worker {
 public:
  struct Job {
    std::function<void()> work = {};  // keeps alive what it uses
    uint64_t bytes = 0;               // that it keeps from the pool
    std::shared_ptr<Mark> mark = {};  // reached after the work
  };

  Worker() = default;
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  /// Finishes the jobs.
  ~Worker();

  /// Waits only while too much is queued.
  void submit(Job job);
  /// Waits for the jobs, and throws the first failure. The work between that and this call is left undone.
  void wait();

 private:
  void serve();
  void run(Job job) noexcept;

  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable has_progressed_;
  std::deque<Job> jobs_;
  size_t open_jobs_ = 0;  // with the one that is running
  uint64_t open_bytes_ = 0;
  bool is_closing_ = false;
  std::exception_ptr failure_;  // the thread's own while a job is open
  std::thread thread_;          // started by the first job
};

}  // namespace accy::core
