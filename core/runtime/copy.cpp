// Finds where a copy's two sides lie, and who can move the bytes.
#include "runtime/copy.hpp"

#include <cstring>

#include "runtime/host_memory.hpp"
#include "runtime/strided_copy.hpp"

namespace accy::core {

Bytes::Bytes(const accy_place& place, uint64_t count, bool is_written, std::string_view title) : buffer(place.buffer) {
  uint64_t start = to_address(place.host);
  if (buffer) {
    const uint64_t size = bytes_of(buffer->array);
    if (buffer->array.strides) fail(ACCY_ERROR_INVALID_ARGUMENT, title, " is not a row-major buffer");
    if (place.offset > size || count > size - place.offset)
      fail(ACCY_ERROR_INVALID_ARGUMENT, title, " has ", counted(size, "byte"), ", too few for ", count,
           " from the offset ", place.offset, " on");
    if (is_written) check_writable(*buffer);
    if (!buffer->host_data && !buffer->device->has_host_memory()) device = buffer->device.get();
    start = to_address(device ? buffer->array.data : buffer->host_data);
  } else if (!place.host && count) {
    fail(ACCY_ERROR_INVALID_ARGUMENT, title, " is null");
  }
  if (__builtin_add_overflow(start, place.offset, &range.begin) ||
      __builtin_add_overflow(range.begin, count, &range.end))
    fail(ACCY_ERROR_INVALID_ARGUMENT, title, " reaches beyond all memory");
}

Copy::Copy(const accy_copy& copy)
    : to(copy.to, copy.bytes, true, "the copy's destination"), from(copy.from, copy.bytes, false, "the copy's source") {
  if (to.device == from.device && to.range.overlaps(from.range))
    fail(ACCY_ERROR_INVALID_ARGUMENT, "the copy's source and destination overlap");
}

accy_device* Copy::device() const {
  if (!to.device) return from.device;
  return !from.device || from.device == to.device ? to.device : nullptr;
}

accy_copy_kind Copy::kind() const {
  if (!to.device) return ACCY_COPY_TO_HOST;
  return from.device ? ACCY_COPY_ON_DEVICE : ACCY_COPY_TO_DEVICE;
}

void Copy::start(const Queue& queue) const { queue.copy(kind(), to.range.begin, from.range.begin, bytes()); }

void Copy::run_and_wait() const {
  if (bytes() == 0) return;
  if (accy_device* const sole = device())
    return sole->transfer_queues.borrow(*sole)->copy_and_wait(kind(), to.range.begin, from.range.begin, bytes());
  if (to.device) return run_through_host();
  void* const destination = to_pointer(to.range.begin);
  const void* const source = to_pointer(from.range.begin);
  if (const Ref<accy_buffer>& buffer = to.buffer ? to.buffer : from.buffer) {
    accy_host& host = buffer->device->host;
    Trace::Span span(host.trace, "copy", "copy");
    span.note("bytes", bytes());
    copy_bytes(host.threads, destination, source, bytes());
  } else {
    std::memcpy(destination, source, bytes());
  }
}

void Copy::run_through_host() const {
  const uint64_t step = std::min<uint64_t>(bytes(), 16 << 20);
  const auto staged = std::make_unique_for_overwrite<char[]>(step);
  const auto reading = from.device->transfer_queues.borrow(*from.device);
  const auto writing = to.device->transfer_queues.borrow(*to.device);
  for (uint64_t done = 0; done < bytes(); done += step) {
    const uint64_t count = std::min(step, bytes() - done);
    reading->copy_and_wait(ACCY_COPY_TO_HOST, to_address(staged.get()), from.range.begin + done, count);
    writing->copy_and_wait(ACCY_COPY_TO_DEVICE, to.range.begin + done, to_address(staged.get()), count);
  }
}

}  // namespace accy::core
