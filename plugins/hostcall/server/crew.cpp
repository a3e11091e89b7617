// Starts, wakes and ends the server's threads.
#include "crew.hpp"

#include <pthread.h>

#include <csignal>

namespace accy::hostcall::server {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto polling_time = 1ms;
constexpr auto long_call = 4us;
constexpr auto busy_round = 500us;
constexpr auto idle_round = 4ms;
constexpr auto idle_after = 200ms;

/// The thread takes no signal but those of its own faults. So a write to a closed pipe only fails, a system call is
/// never interrupted, and the embedder's handlers run on the embedder's threads.
template <class Body>
std::thread start_thread(const Body& body) {
  struct Mask {
    Mask() {
      sigset_t blocked;
      sigfillset(&blocked);
      for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS}) sigdelset(&blocked, fault);
      pthread_sigmask(SIG_SETMASK, &blocked, &outside);
    }
    ~Mask() { pthread_sigmask(SIG_SETMASK, &outside, nullptr); }
    sigset_t outside{};
  } const inherited;
  return std::thread(body);
}

}  // namespace

cpu_set_t allowed_cores() {
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  return cores;
}

Crew::Crew(Work work, size_t regular_workers, size_t spare_workers)
    : work_(std::move(work)), most_workers_(regular_workers + spare_workers), cores_(allowed_cores()) {
  // Where a kernel's threads poll too, all cores look equally busy to the scheduler, even if the workers share one.
  const bool has_core_each = regular_workers == static_cast<size_t>(CPU_COUNT(&cores_));
  try {
    const std::scoped_lock lock(mutex_);
    for (size_t core = 0; workers_.size() < regular_workers; ++core) {
      cpu_set_t own{};
      CPU_SET(core, &own);
      if (!has_core_each || CPU_ISSET(core, &cores_)) hire(true, has_core_each ? own : cores_);
    }
    watchman_ = start_thread([this] { run_watchman(); });
  } catch (...) {
    dismiss();
    throw;
  }
}

void Crew::hire(bool is_regular, const cpu_set_t& cores) {
  std::list<Worker> hired(1);
  Worker& worker = hired.front();
  worker.is_regular = is_regular;
  worker.thread = start_thread([this, &worker, cores] {
    sched_setaffinity(0, sizeof cores, &cores);
    run_worker(worker);
  });
  if (is_regular) ++looking_;
  workers_.splice(workers_.end(), hired);
}

void Crew::dismiss() {
  {
    const std::scoped_lock lock(mutex_);
    is_dismissed_ = true;
    watchman_alarm_.notify_one();
    for (Worker& worker : workers_) worker.alarm.notify_one();
  }
  if (watchman_.joinable()) watchman_.join();
  for (Worker& worker : workers_)
    if (worker.thread.joinable()) worker.thread.join();
}

bool Crew::wake() {
  if (looking_ > 0) return true;
  if (asleep_ == 0) return false;
  const std::scoped_lock lock(mutex_);
  return looking_ > 0 || wake_sleeper(true);
}

bool Crew::wake_sleeper(bool is_regular) {
  for (Worker& worker : workers_) {
    if (!worker.is_asleep || worker.is_regular != is_regular) continue;
    worker.is_asleep = false;
    looking_ += is_regular;
    asleep_ -= is_regular;
    worker.alarm.notify_one();
    return true;
  }
  return false;
}

void Crew::run_worker(Worker& worker) {
  size_t cursor = 0;
  std::unique_lock lock(mutex_);
  while (!is_dismissed_) {
    lock.unlock();
    work_while_needed(worker, cursor);
    lock.lock();
    worker.is_asleep = true;
    asleep_ += worker.is_regular;
    looking_ -= worker.is_regular;
    worker.alarm.wait(lock, [&] { return !worker.is_asleep || is_dismissed_; });
  }
}

void Crew::work_while_needed(const Worker& worker, size_t& cursor) {
  const auto stop_looking = [&] {
    if (worker.is_regular && --looking_ == 0) wake();
  };
  Clock::time_point idle_since = Clock::now();
  while (!is_dismissed_) {
    const Clock::time_point start = Clock::now();
    if (work_.serve(cursor, stop_looking)) {
      looking_ += worker.is_regular;
      idle_since = Clock::now();
      // A kernel's thread may have been kept from this core, and from its next call, all that time.
      if (idle_since - start > long_call) std::this_thread::yield();
    } else if (start - idle_since > polling_time || (!worker.is_regular && looking_ > 0)) {
      return;
    } else {
      std::this_thread::yield();
    }
  }
}

void Crew::run_watchman() {
  uint64_t answers = 0;
  Clock::time_point last_busy = Clock::now();
  std::unique_lock lock(mutex_);
  while (!is_dismissed_) {
    lock.unlock();
    const Work::Survey survey = work_.survey();
    const bool has_progressed = std::exchange(answers, survey.answers) != survey.answers;
    const bool is_stuck = survey.has_waiting_requests && !wake() && !has_progressed;
    if (survey.has_waiting_requests || has_progressed) last_busy = Clock::now();
    lock.lock();
    if (is_stuck && !is_dismissed_) add_spare();
    watchman_alarm_.wait_for(lock, Clock::now() - last_busy < idle_after ? busy_round : idle_round,
                             [&] { return is_dismissed_.load(); });
  }
}

void Crew::add_spare() {
  if (wake_sleeper(false) || workers_.size() == most_workers_) return;
  try {
    hire(false, cores_);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next round tries again
  }
}

}  // namespace accy::hostcall::server
