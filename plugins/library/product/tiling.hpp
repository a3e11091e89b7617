// How a matrix product is cut into blocks, for a target in thread form.
//
// A block computes one tile of the results, over one part of the terms. It goes through those in stages, each of which
// passes through shared memory as lines of units. A unit is a term, or for matrix instructions a pair of them.
#pragma once

#include "matrices/matrices.hpp"

namespace accy::library {

/// What one access moves. Each row of a tile has four of these in a stage.
inline constexpr int64_t word_bytes = 16;
inline constexpr int64_t words_in_stage = 4;
/// A sum starts afresh after so many terms, and a part has at most so many such sums, which bounds its error.
inline constexpr int64_t block_terms = 128;
inline constexpr int64_t block_sums = 96;

struct Tiling {
  Tiling(Op dot, const accy_target& target);

  int64_t units_in_word() const { return word_bytes / byte_size(unit); }
  int64_t lines() const { return words_in_stage * units_in_word(); }
  int64_t terms_in_unit() const { return uses_matrices ? 2 : 1; }
  int64_t stage_terms() const { return lines() * terms_in_unit(); }
  int64_t threads() const { return rows * columns > 128 * 64 ? 256 : 128; }

  Factor a, b;
  DType element;
  bool uses_matrices;
  DType unit;
  int64_t rows = 0, columns = 0;  // of a tile: 32, 64 or 128
  int64_t parts = 0;
  int64_t stages = 0;  // of a part
};

}  // namespace accy::library
