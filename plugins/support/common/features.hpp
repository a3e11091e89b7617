// The kernel operations that only some targets have.
#pragma once

#include <accy/plugin.h>

#include <accy/ir.hpp>

namespace accy {

/// The feature of kernel.multiply_pairs on sums of this type.
inline uint32_t feature_of_pairs(DType sums) { return is_float(sums) ? ACCY_TARGET_BF16_PAIRS : ACCY_TARGET_I16_PAIRS; }

/// Whether kernel.multiply_pairs can take all numbers of a type, for sums of another.
inline bool is_half_of_a_pair(DType factor, DType sums) {
  if (sums == DType::F32) return factor == DType::BF16;
  return sums == DType::I32 && is_integer(factor) && (byte_size(factor) == 1 || factor == DType::I16);
}

inline bool has_features_for(const accy_target& target, Op op) {
  switch (op.code()) {
    case Code::Scale: return target.features & ACCY_TARGET_SCALING;
    case Code::MultiplyPairs: return target.features & feature_of_pairs(op.result().dtype());
    case Code::MultiplyAccumulate: return target.features & ACCY_TARGET_MATRIX_16_8_16;
    default: return true;
  }
}

}  // namespace accy
