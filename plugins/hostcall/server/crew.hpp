// The server's threads: when they look for requests, and when they sleep.
//
// A device cannot wake a thread. So workers poll, but only for a moment after their last request, and a watchman looks
// now and then. A worker serves what it finds itself. If all are stuck in slow calls, the watchman adds spare ones.
#pragma once

#include <sched.h>

#include <accy/base.hpp>
#include <atomic>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

namespace accy::hostcall::server {

/// What the threads do. Neither function throws.
struct Work {
  struct Survey {
    bool has_waiting_requests;
    uint64_t answers;  // so far
  };

  /// Serves a request if there is one, and calls `on_taken` before that. `cursor` is the worker's to keep.
  std::function<bool(size_t& cursor, Callback<void()> on_taken)> serve;
  /// Called by the watchman alone.
  std::function<Survey()> survey;
};

class Crew {
 public:
  Crew(Work work, size_t regular_workers, size_t spare_workers);
  Crew(const Crew&) = delete;
  ~Crew() { dismiss(); }

  /// Sees to it that a regular worker is looking, unless all are busy. Returns whether one is.
  bool wake();
  /// Returns when all threads have ended.
  void dismiss();

 private:
  struct Worker {
    bool is_regular;
    bool is_asleep = false;
    std::condition_variable alarm = {};
    std::thread thread = {};
  };

  void hire(bool is_regular, const cpu_set_t& cores);
  bool wake_sleeper(bool is_regular);
  void run_worker(Worker& worker);
  void work_while_needed(const Worker& worker, size_t& cursor);
  void run_watchman();
  void add_spare();

  const Work work_;
  const size_t most_workers_;
  const cpu_set_t cores_;

  std::atomic<bool> is_dismissed_ = false;
  std::atomic<int> looking_ = 0;  // of the regular workers, as is the next
  std::atomic<int> asleep_ = 0;

  std::mutex mutex_;
  std::list<Worker> workers_;
  std::condition_variable watchman_alarm_;
  std::thread watchman_;
};

/// Those that the calling thread may use.
cpu_set_t allowed_cores();

}  // namespace accy::hostcall::server
