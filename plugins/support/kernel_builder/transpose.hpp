// Transposes a square that is held in vectors.
#pragma once

#include "kernel_builder/kernel_builder.hpp"

namespace accy {

/// Transposes each square of `side` rows and lanes, by interleaving its rows.
inline Terms transpose_squares(KernelBuilder& k, Terms rows, int64_t side) {
  const int64_t width = rows.front().lanes();
  for (int64_t round = 1; round < side; round *= 2) {
    Terms interleaved;
    for (int64_t row = 0; row < std::ssize(rows); ++row) {
      std::vector<int64_t> lanes;
      for (int64_t lane = 0; lane < width; ++lane)
        lanes.push_back(lane % 2 * width + lane / side * side + (row % 2 * side + lane % side) / 2);
      const int64_t first = row / side * side + row % side / 2;
      interleaved.push_back(k.shuffle(rows[first], rows[first + side / 2], lanes));
    }
    rows = std::move(interleaved);
  }
  return rows;
}

/// Transposes n vectors of n lanes, with shuffles that are one instruction each: the squares of 16 bytes a side first,
/// and then the whole by exchanging ever larger blocks.
inline Terms transpose_registers(KernelBuilder& k, Terms rows) {
  const auto count = std::ssize(rows);
  const int64_t side = std::min<int64_t>(count, 16 / byte_size(rows.front().dtype()));
  rows = transpose_squares(k, std::move(rows), side);
  for (int64_t block = side; block < count; block *= 2) {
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
