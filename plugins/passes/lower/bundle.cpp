// Decides whether rows are bundled, and how many together.
#include "bundle.hpp"

#include <algorithm>
#include <bit>

namespace accy::lower {

int64_t rows_in_bundle(const Program& program, const accy_target& target, int64_t lanes) {
  if (program.row_axes.empty() || program.row_axes.back().extent < lanes) return 0;
  int64_t length = 1;
  int64_t accumulators = 0;
  int64_t bytes = 0;  // of one of each
  for (const Nest& nest : program.nests) {
    if (nest.is_tiled) return 0;
    if (!nest.is_product) length = std::max(length, program.iterations(nest) / program.rows);
    if (!folds_rows(nest)) continue;
    for (const Reduction& reduction : nest.reductions) {
      accumulators += std::ssize(reduction.terms);
      for (const NodeId term : reduction.terms) bytes += byte_size(program.graph[term].dtype);
    }
  }
  // Nothing waits for a lone reduction, so the processor overlaps its rows by itself.
  const auto passes = std::ranges::count_if(program.nests, [](const Nest& nest) { return !nest.axes().empty(); });
  constexpr int64_t longest_row = 32;  // in vectors
  if (accumulators == 0 || (accumulators == 1 && passes == 1) || length > longest_row * lanes) return 0;

  // A bundle stays in the first cache.
  constexpr int64_t vectors_in_bundle = 256;
  int64_t rows = lanes * std::clamp<int64_t>(std::bit_floor<uint64_t>(vectors_in_bundle / length), 1, 8);
  const int64_t room = static_cast<int64_t>(target.shared_bytes) / 8 - accumulators * ACCY_BUFFER_ALIGNMENT;
  while (rows >= lanes && (2 * rows * lanes * bytes > room || rows >= 2 * program.row_axes.back().extent)) rows /= 2;
  return rows >= lanes ? rows : 0;
}

}  // namespace accy::lower
