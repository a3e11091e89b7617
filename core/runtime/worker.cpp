// A queue of jobs, and the thread that empties it.
#include "runtime/worker.hpp"

namespace accy::core {

Worker::~Worker() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    is_closing_ = true;
  }
  has_work_.notify_one();
  thread_.join();
}

void Worker::submit(Job job) {
  if (!thread_.joinable()) thread_ = std::thread([this] { serve(); });
  std::unique_lock lock(mutex_);
  has_progressed_.wait(lock, [&] { return open_jobs_ < most_queued_items && open_bytes_ <= most_queued_bytes; });
  open_bytes_ += jobs_.emplace_back(std::move(job)).bytes;
  ++open_jobs_;
  lock.unlock();
  has_work_.notify_one();
}

void Worker::wait() {
  std::unique_lock lock(mutex_);
  has_progressed_.wait(lock, [&] { return open_jobs_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Worker::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    has_work_.wait(lock, [&] { return !jobs_.empty() || is_closing_; });
    if (jobs_.empty()) return;
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    const uint64_t bytes = job.bytes;
    lock.unlock();
    run(std::move(job));
    lock.lock();
    const bool was_full = open_bytes_ > most_queued_bytes;
    open_bytes_ -= bytes;
    // A caller who is held back is woken with room for many jobs, and not for each.
    if (--open_jobs_ % (most_queued_items / 2) == 0 || was_full) has_progressed_.notify_one();
  }
}

void Worker::run(Job job) noexcept {
  try {
    if (job.work && !failure_) job.work();
  } catch (...) {
    failure_ = std::current_exception();
  }
  job.work = nullptr;
  if (job.mark) job.mark->reach(failure_);
}

}  // namespace accy::core
