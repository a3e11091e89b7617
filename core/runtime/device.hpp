// An open device of a backend, and the queues of work on it.
#pragma once

#include "registry/host.hpp"
#include "runtime/memory_pool.hpp"
#include "runtime/shelf.hpp"

namespace accy::core {

/// Owns a handle that a backend's slot frees.
template <class T>
using BackendHandle = std::unique_ptr<T, void (*)(T*)>;

/// A backend's stream. On a device that works in host memory there is none, and all work is over on return.
class Queue {
 public:
  explicit Queue(accy_device& device);
  /// Queues on a stream of the vendor's.
  Queue(accy_device& device, void* native);

  accy_backend_stream* raw() const { return stream_.get(); }
  void copy(accy_copy_kind kind, uint64_t to, uint64_t from, uint64_t bytes) const;
  void synchronize() const;
  /// Waits, for one who is about to free memory and has another failure to report, or nobody to report to.
  void drain() const noexcept;
  /// Copies, and returns only when the queue no longer touches either side, even if it fails.
  void copy_and_wait(accy_copy_kind kind, uint64_t to, uint64_t from, uint64_t bytes) const;

 private:
  accy_device& device_;
  BackendHandle<accy_backend_stream> stream_;
};

accy_device& open_device(accy_host& host, std::string_view backend, uint32_t ordinal);

/// Throws unless `what`, which is on the device `actual`, is on the device `expected`.
void check_device(std::string_view what, const accy_device& actual, const accy_device& expected);

}  // namespace accy::core

/// Its host owns it, so a reference to a device is one to its host.
struct accy_device {
  accy_device(accy_host& host, const accy::core::Backend& backend, uint32_t ordinal);

  bool has_host_memory() const { return info.host_memory; }
  /// "cuda:0".
  std::string title() const { return accy::concat(info.backend, ':', info.ordinal); }

  friend void intrusive_ptr_add_ref(const accy_device* device) { intrusive_ptr_add_ref(&device->host); }
  friend void intrusive_ptr_release(const accy_device* device) { intrusive_ptr_release(&device->host); }

  accy_host& host;
  const accy::core::Backend& backend;
  const accy_device_info info;
  const accy::core::BackendHandle<accy_backend_device> raw;
  accy::core::MemoryPool memory;
  accy::core::Shelf<accy::core::Queue> transfer_queues;
};
