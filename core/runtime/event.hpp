// Points in a stream's work, which can be waited for and timed.
#pragma once

#include <chrono>
#include <condition_variable>

#include "runtime/device.hpp"

namespace accy::core {

/// One recording of an event. Those who wait for it are not affected by the next.
class Mark {
 public:
  explicit Mark(accy_device& device);

  accy_device& device() const { return *device_; }
  /// Null on a device that works in host memory.
  accy_backend_event* raw() const { return event_.get(); }
  /// On such a device, its stream has got here, with this failure if any.
  void reach(std::exception_ptr failure);

  bool is_reached() const;
  /// Throws the failure of the work before it.
  void wait() const;
  double seconds_since(const Mark& start) const;

 private:
  bool query(bool blocks) const;

  Ref<accy_device> device_;
  BackendHandle<accy_backend_event> event_;

  mutable std::mutex mutex_;
  mutable std::condition_variable reached_;
  bool is_reached_ = false;
  std::exception_ptr failure_;
  std::chrono::steady_clock::time_point time_;
};

}  // namespace accy::core

struct accy_event {
 public:
  explicit accy_event(accy_device& device);

  accy_device& device() const { return *device_; }
  /// Null if it was never recorded.
  std::shared_ptr<const accy::core::Mark> mark() const;
  void set_mark(std::shared_ptr<const accy::core::Mark> mark);

 private:
  accy::core::Ref<accy_device> device_;
  mutable std::mutex mutex_;
  std::shared_ptr<const accy::core::Mark> mark_;
};
