// A GPU, with its memory, streams and events.
#pragma once

#include <accy/backend.h>

#include <utility>

#include "architecture.hpp"
#include "gpu/objects.hpp"
#include "runtime.hpp"

namespace accy::hip {

class Device {
 public:
  using Functions = Runtime;
  static const Runtime& driver() { return runtime(); }

  /// Throws ACCY_ERROR_UNAVAILABLE if there is no HIP, or no such GPU that the backend supports.
  explicit Device(uint32_t ordinal);

  const Architecture& architecture() const { return *architecture_; }
  uint64_t allocate(uint64_t bytes) const;
  void deallocate(uint64_t address) const { discard(runtime().deallocate, reinterpret_cast<void*>(address)); }
  /// Returns the memory as the host sees it, and as the device does.
  std::pair<void*, uint64_t> allocate_pinned(uint64_t bytes) const;

  /// Makes this the thread's device for a scope, and then leaves the thread as it was.
  class Current {
   public:
    explicit Current(const Device& device);
    Current(const Current&) = delete;
    Current& operator=(const Current&) = delete;
    ~Current();

   private:
    int own_;
    int previous_ = 0;
  };

  /// Hands something back to HIP. That fails only on a device whose failure has been reported.
  template <class Raw>
  void discard(const gpu::Function<fail, Raw>& destroy, Raw raw) const noexcept {
    try {
      const Current current(*this);
      destroy(raw);
    } catch (const std::exception&) {
      return;
    }
  }

 private:
  int id_;
  const Architecture* architecture_ = nullptr;
};

}  // namespace accy::hip

struct accy_backend_device : accy::hip::Device {
  using Device::Device;
};

struct accy_backend_stream : accy::gpu::Stream<accy::hip::Device, accy::hip::StreamHandle> {
  using Stream::Stream;

  void copy(accy_copy_kind kind, uint64_t to, uint64_t from, uint64_t bytes) const;
  void launch(const accy_launch& launch) const;
};

struct accy_backend_event : accy::gpu::Event<accy::hip::Device, accy::hip::EventHandle> {
  using Event::Event;
};

struct accy_backend_kernel {
  accy::hip::FunctionHandle function = nullptr;
  unsigned threads = 0;
};
