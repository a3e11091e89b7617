// The numbers by which DLPack knows accy's element types and devices.
#pragma once

#include "accy.h"
#include "dtype.hpp"

namespace accy::dlpack {

/// As DLDataTypeCode.
constexpr uint8_t type_code(DType dtype) {
  if (dtype == DType::BF16) return 4;
  if (dtype == DType::F8E4M3FN) return 10;
  if (dtype == DType::F8E5M2) return 12;
  return is_signed(dtype) ? 0 : is_unsigned(dtype) ? 1 : is_float(dtype) ? 2 : is_complex(dtype) ? 5 : 6;
}

/// As DLDeviceType.
enum DeviceType : int32_t { Unnamed = 0, Cpu = 1, Cuda = 2, CudaHost = 3, Rocm = 10, RocmHost = 11, CudaManaged = 13 };

inline DeviceType device_type(const accy_device_info& device) {
  const std::string_view backend(device.backend.data, device.backend.size);
  return device.host_memory ? Cpu : backend == "cuda" ? Cuda : backend == "hip" ? Rocm : Unnamed;
}

inline int32_t device_id(const accy_device_info& device) {
  return device.host_memory ? 0 : static_cast<int32_t>(device.ordinal);
}

}  // namespace accy::dlpack
