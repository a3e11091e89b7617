// Arrays on a device, and the ways in and out of it.
#pragma once

#include <accy/ir.hpp>
#include <boost/container/small_vector.hpp>

#include "ir/module.hpp"
#include "runtime/device.hpp"
#include "runtime/overlaps.hpp"

struct accy_buffer : accy::core::Counted<accy_buffer> {
  /// Views the array, whose strides are null if it is row-major.
  accy_buffer(accy_device& device, const accy_array& view);
  /// Owns a row-major array.
  accy_buffer(accy_device& device, accy_dtype dtype, accy::Ints shape, accy::core::Memory memory);
  accy_buffer(const accy_buffer&) = delete;
  accy_buffer& operator=(const accy_buffer&) = delete;
  ~accy_buffer() {
    if (deleter) deleter(deleter_context);
  }

  accy::core::Ref<accy_device> device;  // first, so that the pool outlives the memory
  accy::core::Memory memory;
  boost::container::small_vector<int64_t, 8> shape_and_strides;
  accy_array array;
  void* host_data;                     // null if the process cannot reach it
  accy::core::Ref<accy_buffer> owner;  // of the memory, for a slice
  bool is_stand_in = false;            // a copy of memory that was too misaligned to import
  bool is_read_only = false;           // as its producer has said
  void (*deleter)(void*) = nullptr;
  void* deleter_context = nullptr;
};

namespace accy::core {

inline Ints extents_of(const accy_array& array) { return {array.shape, array.rank}; }
/// For a row-major array whose last dimension holds real and imaginary parts.
inline void view_as_complex(accy_array& array) {
  array.dtype = static_cast<accy_dtype>(complex_of(DType{array.dtype}));
  --array.rank;
}
inline uint64_t bytes_of(const accy_array& array) { return product(extents_of(array)) * byte_size(DType{array.dtype}); }

inline std::string type_text(const accy_array& array) {
  return shaped_text("tensor", DType{array.dtype}, extents_of(array));
}

/// From the array's lowest element to its highest.
Range range_of(const accy_array& array);
/// Checks a caller's array, and makes its strides null if they are row-major.
void check_array(accy_array& array);
/// Throws unless the array is of that type, whose extents may be dynamic. It is the `kind` of that `index`.
void check_fits(const accy_array& array, const accy_array& type, std::string_view kind, size_t index);
/// Throws if the buffer is read-only, or a write to it would not reach the caller's memory.
void check_writable(const accy_buffer& buffer);

/// Puts an array from host memory into new memory of the device, in row-major order, and waits for it.
Memory upload(accy_device& device, const accy_array& array);
/// Copies an array that is on the device into new memory there, in row-major order and in the queue's order.
Memory duplicate(accy_device& device, const Queue& queue, const accy_array& array);
/// Copies between arrays of one type on the device, of any strides, in the queue's order.
void copy_array(accy_device& device, const Queue& queue, const accy_array& to, const accy_array& from);

/// Row-major, with unspecified elements.
Ref<accy_buffer> new_buffer(accy_device& device, const accy_array& type);
/// A row-major copy of an array that is on the device. It is ready on return.
Ref<accy_buffer> duplicate_buffer(accy_device& device, const accy_array& array);
/// Another buffer of the same array.
Ref<accy_buffer> view_of(accy_buffer& buffer);

// As accy.h describes them. The arrays come from the caller, and are checked.
Ref<accy_buffer> upload_buffer(accy_device& device, accy_array array);
Ref<accy_buffer> allocate_buffer(accy_device& device, const accy_array& type, uint32_t flags);
Ref<accy_buffer> slice_buffer(accy_buffer& buffer, uint64_t first, uint64_t count);
Ref<accy_buffer> import_buffer(accy_device& device, accy_array array, void (*deleter)(void*), void* context);
void download_buffer(const accy_buffer& buffer, void* to, size_t bytes);

}  // namespace accy::core
