// Transposes a square that is held in vectors.
#pragma once

#include "kernel_builder/kernel_builder.hpp"

namespace accy {

/// Transposes n vectors of n lanes by exchanging ever larger blocks, which is one cheap shuffle each time.
inline Terms transpose_registers(KernelBuilder& k, Terms rows) {
  const auto count = std::ssize(rows);
  for (int64_t block = 1; block < count; block *= 2) {
    std::vector<int64_t> low;
    std::vector<int64_t> high;
    for (int64_t lane = 0; lane < count; ++lane) {
      low.push_back(lane & block ? count + lane - block : lane);
      high.push_back(low.back() + block);
    }
    for (int64_t row = 0; row < count; ++row) {
      if (row & block) continue;
      const Term a = rows[row];
      const Term b = rows[row + block];
      rows[row] = k.shuffle(a, b, low);
      rows[row + block] = k.shuffle(a, b, high);
    }
  }
  return rows;
}

}  // namespace accy
