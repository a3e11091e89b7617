// A GPU, with its memory, streams and events.
#pragma once

#include <accy/backend.h>

#include <utility>

#include "architecture.hpp"
#include "driver.hpp"
#include "gpu/objects.hpp"

namespace accy::cuda {

/// Works in the primary context, which it shares with the other users of CUDA in the process.
class Device {
 public:
  using Functions = Driver;
  static const Driver& driver() { return cuda::driver(); }

  /// Throws ACCY_ERROR_UNAVAILABLE if there is no driver, or no such GPU that the backend supports.
  explicit Device(uint32_t ordinal);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  const Architecture& architecture() const { return *architecture_; }
  Address allocate(uint64_t bytes) const;
  void deallocate(Address address) const { discard(driver().deallocate, address); }
  /// Returns the memory as the host sees it, and as the device does.
  std::pair<void*, Address> allocate_pinned(uint64_t bytes) const;

  /// Hands something back to the driver. That fails only in a context whose failure has been reported.
  template <class Raw>
  void discard(const Function<Raw>& destroy, Raw raw) const noexcept {
    if (driver().push_context.unchecked(context_) != success) return;
    destroy.unchecked(raw);
    pop_context();
  }

  /// Makes the context current for a scope, and then leaves the caller's thread as it was.
  class Current {
   public:
    explicit Current(const Device& device) { driver().push_context(device.context_); }
    Current(const Current&) = delete;
    Current& operator=(const Current&) = delete;
    ~Current() { pop_context(); }
  };

 private:
  static void pop_context() noexcept;
  void open(uint32_t ordinal);

  int id_ = 0;
  const Architecture* architecture_ = nullptr;
  ContextHandle context_ = nullptr;
};

template <class Raw, Function<Raw> Driver::* Destroy>
using Resource = gpu::Resource<Device, Raw, Destroy>;

struct Stream : gpu::Stream<Device, StreamHandle> {
  using gpu::Stream<Device, StreamHandle>::Stream;

  void copy(accy_copy_kind kind, uint64_t to, uint64_t from, uint64_t bytes) const;
  void launch(const KernelCall& call) const;
};

}  // namespace accy::cuda

struct accy_backend_device : accy::cuda::Device {
  using Device::Device;
};

struct accy_backend_stream : accy::cuda::Stream {
  using accy::cuda::Stream::Stream;
};

struct accy_backend_event : accy::gpu::Event<accy::cuda::Device, accy::cuda::EventHandle> {
  using Event::Event;
};
