// Opens devices, and copies on them.
#include "runtime/device.hpp"

#include "runtime/host_memory.hpp"
#include "runtime/strided_copy.hpp"

namespace accy::core {
namespace {

BackendHandle<accy_backend_device> open_raw(const Backend& backend, uint32_t ordinal) {
  accy_backend_device* device = nullptr;
  backend.check(backend.open_device(backend.data, ordinal, &device));
  return {device, backend.close_device};
}

accy_device* find_open(const accy_host& host, const Backend& backend, uint32_t ordinal) {
  for (const auto& device : host.devices)
    if (&device->backend == &backend && device->info.ordinal == ordinal) return device.get();
  return nullptr;
}

}  // namespace

accy_device& open_device(accy_host& host, std::string_view backend_name, uint32_t ordinal) {
  const Backend& backend = host.registry.backend(backend_name);
  {
    const std::lock_guard lock(host.device_mutex);
    if (accy_device* device = find_open(host, backend, ordinal)) return *device;
  }
  // No lock is held while the backend works. Of two threads that race here, the later closes its device again.
  const auto opened = std::make_shared<accy_device>(host, backend, ordinal);
  const std::lock_guard lock(host.device_mutex);
  if (accy_device* device = find_open(host, backend, ordinal)) return *device;
  return *host.devices.emplace_back(opened);
}

void check_device(std::string_view what, const accy_device& actual, const accy_device& expected) {
  if (&actual != &expected)
    fail(ACCY_ERROR_INVALID_ARGUMENT, "expected ", what, " on the device ", expected.title(), ", got one on ",
         actual.title(), &actual.host == &expected.host ? "" : " of another host");
}

Queue::Queue(accy_device& device) : device_(device), stream_(nullptr, device.backend.destroy_stream) {
  if (device.has_host_memory()) return;
  accy_backend_stream* stream = nullptr;
  device.backend.check(device.backend.create_stream(device.raw.get(), &stream));
  stream_.reset(stream);
}

Queue::Queue(accy_device& device, void* native) : device_(device), stream_(nullptr, device.backend.destroy_stream) {
  if (!device.backend.wrap_stream)
    fail(ACCY_ERROR_UNSUPPORTED, "the backend '", device.backend.name, "' has no native streams to wrap");
  accy_backend_stream* stream = nullptr;
  device.backend.check(device.backend.wrap_stream(device.raw.get(), native, &stream));
  stream_.reset(stream);
}

void Queue::copy(accy_copy_kind kind, uint64_t to, uint64_t from, uint64_t bytes) const {
  if (bytes == 0) return;
  Trace::Span span(device_.host.trace, "copy", "copy");
  span.note("bytes", bytes);
  if (device_.has_host_memory()) return copy_bytes(device_.host.threads, to_pointer(to), to_pointer(from), bytes);
  device_.backend.check(device_.backend.copy(device_.raw.get(), raw(), kind, to, from, bytes));
}

void Queue::synchronize() const {
  if (!device_.has_host_memory()) device_.backend.check(device_.backend.synchronize(raw()));
}

void Queue::drain() const noexcept {
  destroy_error(shield([&] { synchronize(); }));
}

void Queue::copy_and_wait(accy_copy_kind kind, uint64_t to, uint64_t from, uint64_t bytes) const {
  try {
    copy(kind, to, from, bytes);
  } catch (...) {
    drain();
    throw;
  }
  synchronize();
}

}  // namespace accy::core

accy_device::accy_device(accy_host& host, const accy::core::Backend& backend, uint32_t ordinal)
    : host(host),
      backend(backend),
      info{sizeof info, ordinal, backend.name, backend.allocate == nullptr},
      raw(accy::core::open_raw(backend, ordinal)),
      memory(host, backend, raw.get()) {}
