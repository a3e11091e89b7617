// accy's element types and devices, as DLPack and NumPy name them.
#pragma once

#include <nanobind/ndarray.h>

#include <accy/accy.hpp>
#include <accy/dlpack_codes.hpp>
#include <optional>

namespace accy::python {

namespace nb = nanobind;

inline nb::dlpack::dtype dlpack_dtype(DType dtype) {
  return {dlpack::type_code(dtype), static_cast<uint8_t>(8 * byte_size(dtype)), 1};
}

inline std::optional<DType> from_dlpack(nb::dlpack::dtype dtype) {
  for (const DTypeInfo& row : array_dtypes)
    if (dlpack_dtype(row.dtype) == dtype) return row.dtype;
  return std::nullopt;
}

inline std::string numpy_name(DType dtype) {
  if (dtype == DType::I1) return "bool";
  if (dtype == DType::BF16) return "bfloat16";
  if (dtype == DType::F8E4M3FN) return "float8_e4m3fn";
  if (dtype == DType::F8E5M2) return "float8_e5m2";
  if (is_complex(dtype)) return concat("complex", bit_width(dtype));
  return concat(is_float(dtype) ? "float" : is_signed(dtype) ? "int" : "uint", bit_width(dtype));
}

/// Its type is 0 where DLPack has no name for the backend's memory.
inline nb::dlpack::device dlpack_device(const accy_device_info& device) {
  return {dlpack::device_type(device), dlpack::device_id(device)};
}

}  // namespace accy::python
