// A mark is a backend's event, or in host memory a flag that a stream's thread sets.
#include "runtime/event.hpp"

namespace accy::core {

Mark::Mark(accy_device& device) : device_(&device), event_(nullptr, device.backend.destroy_event) {
  if (device.has_host_memory()) return;
  accy_backend_event* event = nullptr;
  device.backend.check(device.backend.create_event(device.raw.get(), &event));
  event_.reset(event);
}

void Mark::reach(std::exception_ptr failure) {
  const std::lock_guard lock(mutex_);
  time_ = std::chrono::steady_clock::now();
  failure_ = std::move(failure);
  is_reached_ = true;
  reached_.notify_all();
}

bool Mark::query(bool blocks) const {
  uint32_t done = 0;
  device_->backend.check(device_->backend.query_event(raw(), blocks, &done));
  return done != 0;
}

bool Mark::is_reached() const {
  if (!device_->has_host_memory()) return query(false);
  const std::lock_guard lock(mutex_);
  return is_reached_;
}

void Mark::wait() const {
  if (!device_->has_host_memory()) return static_cast<void>(query(true));
  std::unique_lock lock(mutex_);
  reached_.wait(lock, [&] { return is_reached_; });
  if (failure_) std::rethrow_exception(failure_);
}

double Mark::seconds_since(const Mark& start) const {
  check_device("an event", device(), start.device());
  start.wait();
  wait();
  if (device_->has_host_memory()) return std::chrono::duration<double>(time_ - start.time_).count();
  double seconds = 0;
  device_->backend.check(device_->backend.time_events(start.raw(), raw(), &seconds));
  return seconds;
}

}  // namespace accy::core

using namespace accy::core;

accy_event::accy_event(accy_device& device) : device_(&device) {
  if (!device.has_host_memory() && !device.backend.create_event)
    fail(ACCY_ERROR_UNSUPPORTED, "the backend '", device.backend.name, "' has no events");
}

std::shared_ptr<const Mark> accy_event::mark() const {
  const std::lock_guard lock(mutex_);
  return mark_;
}

void accy_event::set_mark(std::shared_ptr<const Mark> mark) {
  const std::lock_guard lock(mutex_);
  mark_.swap(mark);
}
