// Affine index maps, as accy_op_def.index_map lays them out.
#pragma once

#include <accy/base.hpp>

namespace accy {

inline std::vector<int64_t> identity_map(size_t operand_rank, size_t result_rank) {
  std::vector<int64_t> map(operand_rank * (result_rank + 1));
  for (size_t row = 0; row < operand_rank && row < result_rank; ++row) map[row * (result_rank + 1) + row] = 1;
  return map;
}

/// Whether a row of a map gives an index from 0 to below `extent` at each index of a static shape that has elements.
inline bool stays_within(Ints row, Ints shape, int64_t extent) {
  int64_t lowest = row.back();
  int64_t highest = row.back();
  for (size_t i = 0; i < shape.size(); ++i) {
    int64_t reach = 0;
    int64_t& bound = row[i] < 0 ? lowest : highest;
    if (__builtin_mul_overflow(row[i], shape[i] - 1, &reach) || __builtin_add_overflow(bound, reach, &bound))
      return false;
  }
  return lowest >= 0 && highest < extent;
}

}  // namespace accy
