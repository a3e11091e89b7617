// C++ over dlpack.h.
#pragma once

#include "accy.hpp"
#include "dlpack.h"

namespace accy::dlpack {

/// Of a DLTensor.
template <class Tensor>
  requires requires(Tensor tensor) { tensor.byte_offset; }
accy_array view(const Device& device, const Tensor& tensor) {
  accy_array array{sizeof array};
  check(accy_dlpack_view(device.raw(), &tensor, &array));
  return array;
}

inline Buffer take(const Device& device, DLManagedTensorVersioned* tensor) {
  accy_buffer* buffer = nullptr;
  check(accy_dlpack_import(device.raw(), tensor, &buffer));
  return Buffer(buffer);
}

inline Buffer take(const Device& device, DLManagedTensor* tensor) {
  accy_buffer* buffer = nullptr;
  check(accy_dlpack_import_unversioned(device.raw(), tensor, &buffer));
  return Buffer(buffer);
}

inline DLManagedTensorVersioned* share(const Buffer& buffer) {
  DLManagedTensorVersioned* tensor = nullptr;
  check(accy_dlpack_export(buffer.raw(), &tensor));
  return tensor;
}

inline DLManagedTensor* share_unversioned(const Buffer& buffer) {
  DLManagedTensor* tensor = nullptr;
  check(accy_dlpack_export_unversioned(buffer.raw(), &tensor));
  return tensor;
}

}  // namespace accy::dlpack
