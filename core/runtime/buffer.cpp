// Allocates, uploads, imports, slices and downloads arrays.
#include "runtime/buffer.hpp"

#include <algorithm>

#include "runtime/host_memory.hpp"
#include "runtime/strided_copy.hpp"
#include "support/abi.hpp"

namespace accy::core {
namespace {

using HostBytes = std::unique_ptr<unsigned char[]>;

HostBytes host_bytes(uint64_t count) { return std::make_unique_for_overwrite<unsigned char[]>(count); }

bool is_row_major(const accy_array& array) {
  if (!array.strides || bytes_of(array) == 0) return true;
  int64_t expected = 1;
  for (size_t i = array.rank; i-- > 0; expected *= array.shape[i])
    if (array.shape[i] != 1 && array.strides[i] != expected) return false;
  return true;
}

/// The bytes that a strided array's elements lie in, counted from the element at index 0.
struct Span {
  int64_t begin = 0;
  int64_t end = 0;
};

Span span_of(const accy_array& array) {
  constexpr int64_t farthest = int64_t{1} << 60;
  const int element_bytes = byte_size(DType{array.dtype});
  Span span{0, element_bytes};
  for (size_t i = 0; i < array.rank; ++i) {
    int64_t reach = 0;
    if (__builtin_mul_overflow(array.strides[i], (array.shape[i] - 1) * element_bytes, &reach) ||
        reach < -farthest - span.begin || reach > farthest - span.end)
      fail(ACCY_ERROR_INVALID_ARGUMENT, "the strides ", Ints(array.strides, array.rank), " reach beyond all memory");
    (reach < 0 ? span.begin : span.end) += reach;
  }
  return span;
}

void check_type(const accy_array& array) {
  try {
    check_shape(array.dtype, required_list(array.shape, array.rank, "the array's shape"), false);
  } catch (Error& error) {
    if (error.code == ACCY_ERROR_INVALID_PROGRAM) error.code = ACCY_ERROR_INVALID_ARGUMENT;
    throw;
  }
}

/// A backend cannot fill memory, so the first zeros come from the host, and are then doubled on the device.
void fill_with_zeros(accy_device& device, uint64_t address, uint64_t bytes) {
  if (device.has_host_memory()) return static_cast<void>(std::memset(to_pointer(address), 0, bytes));
  const std::vector<char> zeros(std::min<uint64_t>(bytes, 1 << 20));
  const auto queue = device.transfer_queues.borrow(device);
  queue->copy_and_wait(ACCY_COPY_TO_DEVICE, address, to_address(zeros.data()), zeros.size());
  for (uint64_t done = zeros.size(); done < bytes; done *= 2)
    queue->copy_and_wait(ACCY_COPY_ON_DEVICE, address + done, address, std::min(done, bytes - done));
}

uint64_t pinned_room(const accy_array& array) { return std::max<uint64_t>(bytes_of(array), 1); }

Ref<accy_buffer> allocate_pinned(accy_device& device, const accy_array& type) {
  if (!device.backend.allocate_pinned)
    fail(ACCY_ERROR_UNSUPPORTED, "the backend '", device.backend.name, "' has no pinned memory");
  Ref<accy_buffer> buffer(new accy_buffer(device, {type.size, type.dtype, type.shape, type.rank}));
  uint64_t address = 0;
  device.memory.reserve(pinned_room(type));
  accy_error* error = device.backend.allocate_pinned(device.raw.get(), pinned_room(type), &buffer->host_data, &address);
  if (error) device.memory.unreserve(pinned_room(type));
  device.backend.check(error);
  buffer->array.data = to_pointer(address);
  buffer->deleter_context = buffer.get();
  buffer->deleter = [](void* context) {
    const accy_buffer& pinned = *static_cast<accy_buffer*>(context);
    pinned.device->backend.deallocate_pinned(pinned.device->raw.get(), pinned.host_data);
    pinned.device->memory.unreserve(pinned_room(pinned.array));
  };
  std::memset(buffer->host_data, 0, bytes_of(type));
  return buffer;
}

void copy_elements(const accy_device& device, void* to, const accy_array& from) {
  copy_to_row_major(device.host.threads, to, from);
  if (DType{from.dtype} != DType::I1) return;
  for (unsigned char& truth : std::span(static_cast<unsigned char*>(to), bytes_of(from))) truth = truth != 0;
}

void download(accy_device& device, const Queue& queue, void* to, accy_array from) {
  if (!from.strides)
    return queue.copy_and_wait(ACCY_COPY_TO_HOST, to_address(to), to_address(from.data), bytes_of(from));
  HostBytes staged;
  if (!device.has_host_memory()) {
    const Span span = span_of(from);
    staged = host_bytes(span.end - span.begin);
    queue.copy_and_wait(ACCY_COPY_TO_HOST, to_address(staged.get()), to_address(from.data) + span.begin,
                        span.end - span.begin);
    from.data = staged.get() - span.begin;
  }
  copy_to_row_major(device.host.threads, to, from);
}

/// Puts row-major elements from host memory into a strided array, and writes none of the bytes in its gaps.
void upload_into(accy_device& device, const Queue& queue, const accy_array& to, const accy_array& from) {
  const Span span = span_of(to);
  const HostBytes image = host_bytes(span.end - span.begin);
  accy_array staged = to;
  staged.data = image.get() - span.begin;
  copy_strided(device.host.threads, staged, from);
  try {
    for_each_dense_run(to, [&](uint64_t offset, uint64_t bytes) {
      queue.copy(ACCY_COPY_TO_DEVICE, to_address(to.data) + span.begin + offset, to_address(image.get()) + offset,
                 bytes);
    });
  } catch (...) {
    queue.drain();
    throw;
  }
  queue.synchronize();
}

Ref<accy_buffer> share(accy_buffer& buffer, accy_array part, uint64_t offset) {
  part.data = to_pointer(to_address(buffer.array.data) + offset);
  Ref<accy_buffer> shared(new accy_buffer(*buffer.device, part));
  if (buffer.host_data) shared->host_data = static_cast<char*>(buffer.host_data) + offset;
  shared->owner = buffer.owner ? buffer.owner.get() : &buffer;
  shared->is_stand_in = buffer.is_stand_in;
  shared->is_read_only = buffer.is_read_only;
  return shared;
}

}  // namespace

Range range_of(const accy_array& array) {
  const uint64_t address = to_address(array.data);
  if (!array.strides) return {address, address + bytes_of(array)};
  const Span span = span_of(array);
  return {address + span.begin, address + span.end};
}

void check_array(accy_array& array) {
  check_type(array);
  if (bytes_of(array)) required(static_cast<char*>(array.data), "the array's data");
  if (is_row_major(array))
    array.strides = nullptr;
  else
    span_of(array);
}

void check_fits(const accy_array& array, const accy_array& type, std::string_view kind, size_t index) {
  const auto agree = [](int64_t extent, int64_t expected) { return extent == expected || expected == ACCY_DYNAMIC; };
  if (array.dtype != type.dtype || !std::ranges::equal(extents_of(array), extents_of(type), agree))
    fail(ACCY_ERROR_INVALID_ARGUMENT, kind, index, ": expected ", type_text(type), ", got ", type_text(array));
}

void check_writable(const accy_buffer& buffer) {
  if (buffer.is_read_only) fail(ACCY_ERROR_INVALID_ARGUMENT, "a buffer that was imported read-only cannot be written");
  if (buffer.is_stand_in)
    fail(ACCY_ERROR_INVALID_ARGUMENT,
         "a buffer imported from memory that is not aligned to its elements is a copy, and cannot be written");
}

Memory upload(accy_device& device, const accy_array& array) {
  const uint64_t bytes = bytes_of(array);
  Memory memory = device.memory.allocate(bytes);
  if (device.has_host_memory()) {
    copy_elements(device, to_pointer(memory.address()), array);
    return memory;
  }
  HostBytes staged;
  if (array.strides || DType{array.dtype} == DType::I1) {
    staged = host_bytes(bytes);
    copy_elements(device, staged.get(), array);
  }
  const void* from = staged ? staged.get() : array.data;
  device.transfer_queues.borrow(device)->copy_and_wait(ACCY_COPY_TO_DEVICE, memory.address(), to_address(from), bytes);
  return memory;
}

Memory duplicate(accy_device& device, const Queue& queue, const accy_array& array) {
  if (device.has_host_memory()) return upload(device, array);
  const uint64_t bytes = bytes_of(array);
  if (!array.strides) {
    Memory memory = device.memory.allocate(bytes);
    queue.copy(ACCY_COPY_ON_DEVICE, memory.address(), to_address(array.data), bytes);
    return memory;
  }
  // A backend has no strided copy, so the elements go through the host.
  const HostBytes staged = host_bytes(bytes);
  download(device, queue, staged.get(), array);
  return upload(device, {array.size, array.dtype, array.shape, array.rank, nullptr, staged.get()});
}

void copy_array(accy_device& device, const Queue& queue, const accy_array& to, const accy_array& from) {
  if (!to.strides && !from.strides)
    return queue.copy(ACCY_COPY_ON_DEVICE, to_address(to.data), to_address(from.data), bytes_of(to));
  if (device.has_host_memory()) return copy_strided(device.host.threads, to, from);
  const HostBytes staged = host_bytes(bytes_of(from));
  download(device, queue, staged.get(), from);
  if (to.strides) return upload_into(device, queue, to, {to.size, to.dtype, to.shape, to.rank, nullptr, staged.get()});
  queue.copy_and_wait(ACCY_COPY_TO_DEVICE, to_address(to.data), to_address(staged.get()), bytes_of(to));
}

Ref<accy_buffer> new_buffer(accy_device& device, const accy_array& type) {
  return new accy_buffer(device, type.dtype, extents_of(type), device.memory.allocate(bytes_of(type)));
}

Ref<accy_buffer> duplicate_buffer(accy_device& device, const accy_array& array) {
  const auto queue = device.transfer_queues.borrow(device);
  Memory memory = duplicate(device, *queue, array);
  queue->synchronize();
  return new accy_buffer(device, array.dtype, extents_of(array), std::move(memory));
}

Ref<accy_buffer> view_of(accy_buffer& buffer) { return share(buffer, buffer.array, 0); }

Ref<accy_buffer> upload_buffer(accy_device& device, accy_array array) {
  check_array(array);
  return new accy_buffer(device, array.dtype, extents_of(array), upload(device, array));
}

Ref<accy_buffer> allocate_buffer(accy_device& device, const accy_array& type, uint32_t flags) {
  check_type(type);
  if (flags & ~uint32_t{ACCY_BUFFER_PINNED}) fail(ACCY_ERROR_INVALID_ARGUMENT, "there are no buffer flags ", flags);
  if (flags && !device.has_host_memory()) return allocate_pinned(device, type);
  Ref<accy_buffer> buffer = new_buffer(device, type);
  fill_with_zeros(device, buffer->memory.address(), bytes_of(type));
  return buffer;
}

Ref<accy_buffer> slice_buffer(accy_buffer& buffer, uint64_t first, uint64_t count) {
  const accy_array& whole = buffer.array;
  if (whole.strides) fail(ACCY_ERROR_INVALID_ARGUMENT, "only a row-major buffer can be sliced");
  if (const uint64_t size = product(extents_of(whole)); first > size || count > size - first)
    fail(ACCY_ERROR_INVALID_ARGUMENT, "a slice of ", counted(count, "element"), " from ", first, " on does not lie in ",
         type_text(whole));
  const auto extent = static_cast<int64_t>(count);
  return share(buffer, {whole.size, whole.dtype, &extent, 1}, first * byte_size(DType{whole.dtype}));
}

Ref<accy_buffer> import_buffer(accy_device& device, accy_array array, void (*deleter)(void*), void* context) {
  check_array(array);
  const uint64_t alignment = byte_size(part_of(DType{array.dtype}));
  if (array.data && to_address(array.data) % alignment == 0) {
    Ref<accy_buffer> buffer(new accy_buffer(device, array));
    buffer->deleter = deleter;
    buffer->deleter_context = context;
    return buffer;
  }
  Ref<accy_buffer> buffer = duplicate_buffer(device, array);
  buffer->is_stand_in = bytes_of(array) > 0;
  if (deleter) deleter(context);
  return buffer;
}

void download_buffer(const accy_buffer& buffer, void* to, size_t bytes) {
  const accy_array& array = buffer.array;
  if (bytes != bytes_of(array))
    fail(ACCY_ERROR_INVALID_ARGUMENT, type_text(array), " takes ", counted(bytes_of(array), "byte"),
         ", but there is room for ", bytes);
  if (bytes == 0) return;
  required(static_cast<char*>(to), "the place to download to");
  accy_device& device = *buffer.device;
  if (buffer.host_data && !array.strides) return copy_bytes(device.host.threads, to, buffer.host_data, bytes);
  download(device, *device.transfer_queues.borrow(device), to, array);
}

}  // namespace accy::core

accy_buffer::accy_buffer(accy_device& device, const accy_array& view)
    : device(&device),
      shape_and_strides(view.shape, view.shape + view.rank),
      array(view),
      host_data(device.has_host_memory() ? view.data : nullptr) {
  if (view.strides) shape_and_strides.insert(shape_and_strides.end(), view.strides, view.strides + view.rank);
  array.shape = shape_and_strides.data();
  array.strides = view.strides ? array.shape + view.rank : nullptr;
}

accy_buffer::accy_buffer(accy_device& device, accy_dtype dtype, accy::Ints shape, accy::core::Memory owned)
    : accy_buffer(device, {sizeof(accy_array), dtype, shape.data(), shape.size(), nullptr,
                           accy::core::to_pointer(owned.address())}) {
  memory = std::move(owned);
}
