// Runs a stream's work in order.
#include "queue.hpp"

#include <thread>
#include <utility>

namespace hip_standin {

uint64_t Queue::add(Work work) {
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(std::move(work));
  return ++added_;
}

uint64_t Queue::added() {
  const std::scoped_lock lock(mutex_);
  return added_;
}

void Queue::finish(uint64_t count) {
  std::unique_lock lock(mutex_);
  while (true) {
    progress_.wait(lock, [&] { return done_ >= count || !is_busy_; });
    if (done_ >= count) return;
    const Work work = std::move(waiting_.front());
    waiting_.pop_front();
    is_busy_ = true;
    lock.unlock();
    std::optional<Fault> fault;
    try {
      work(scratch_);
    } catch (const Fault& thrown) {
      fault = thrown;
    }
    lock.lock();
    if (!fault_) fault_ = std::move(fault);
    is_busy_ = false;
    ++done_;
    progress_.notify_all();
  }
}

bool Queue::poll(uint64_t count) {
  const std::scoped_lock lock(mutex_);
  if (done_ < count && polled_ < count) {
    polled_ = count;
    std::thread([queue = shared_from_this(), count] { queue->finish(count); }).detach();
  }
  return done_ >= count;
}

void Queue::report() {
  const std::scoped_lock lock(mutex_);
  if (fault_) throw *std::exchange(fault_, {});
}

}  // namespace hip_standin
