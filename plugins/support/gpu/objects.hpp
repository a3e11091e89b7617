// Streams and events, which CUDA and HIP treat alike.
//
// A Device has `driver()`, the vendor's functions; `Current`, which readies the thread for them while it lives; and
// `discard(function, handle)`, which hands an object back and does not throw.
#pragma once

#include "gpu/function.hpp"

namespace accy::gpu {

/// Owns an object of the driver, once a call has written it to `handle`.
template <class Device, class Raw, auto Destroy>
struct Resource {
  explicit Resource(const Device& device) : device(device) {}
  /// One of the embedder's, which stays theirs.
  Resource(const Device& device, Raw borrowed) : device(device), handle(borrowed), is_borrowed_(true) {}
  Resource(const Resource&) = delete;
  Resource& operator=(const Resource&) = delete;
  ~Resource() {
    if (handle && !is_borrowed_) device.discard(device.driver().*Destroy, handle);
  }

  const Device& device;
  Raw handle = nullptr;

 private:
  bool is_borrowed_ = false;
};

template <class Device, class Raw>
struct Stream : Resource<Device, Raw, &Device::Functions::destroy_stream> {
  explicit Stream(const Device& device) : Stream::Resource(device) {
    // A blocking stream waits for the default stream, on which other libraries finish the buffers that they lend.
    constexpr unsigned blocking = 0;
    const typename Device::Current current(device);
    device.driver().create_stream(&this->handle, blocking);
  }
  Stream(const Device& device, void* borrowed) : Stream::Resource(device, static_cast<Raw>(borrowed)) {}

  void synchronize() const {
    const typename Device::Current current(this->device);
    Device::driver().synchronize(this->handle);
  }
};

template <class Device, class Raw>
struct Event : Resource<Device, Raw, &Device::Functions::destroy_event> {
  using Current = typename Device::Current;

  explicit Event(const Device& device) : Event::Resource(device) {
    const Current current(device);
    device.driver().create_event(&this->handle, 0);
  }

  void record(const auto& stream) const {
    const Current current(this->device);
    Device::driver().record_event(this->handle, stream.handle);
  }

  void hold_back(const auto& stream) const {
    const Current current(stream.device);
    Device::driver().wait_event(stream.handle, this->handle, 0);
  }

  bool is_done(bool block) const {
    const Current current(this->device);
    const auto& ask = block ? Device::driver().synchronize_event : Device::driver().query_event;
    const Status status = ask.unchecked(this->handle);
    if (status != not_ready) ask.check(status);
    return status == success;
  }

  double seconds_since(const Event& start) const {
    const Current current(this->device);
    float milliseconds = 0;
    Device::driver().time_events(&milliseconds, start.handle, this->handle);
    return milliseconds / 1e3;
  }
};

}  // namespace accy::gpu
