// The sorting algorithms. Each works on the rows of a tensor, which run along its last dimension.
//
// An item is a ui64: a word of an element's key, above the element's position in its row. So a row's
// items all differ, those with equal words start in ascending order, and sorting them is stable.
#pragma once

#include "keys.hpp"
#include "launcher/launcher.hpp"

namespace accy::library {

inline constexpr int position_bits = 32;

struct Rows {
  explicit Rows(Value tensor) : like(tensor), length(tensor.shape().back()), count(tensor.type().size() / length) {}

  /// That of a tensor with as many rows.
  Type type(DType dtype, int64_t row_length) const {
    std::vector<int64_t> shape = like.shape().copy();
    shape.back() = row_length;
    return like.block().module().tensor(dtype, shape);
  }

  Value like;
  int64_t length;
  int64_t count;
};

/// What the algorithms build with.
struct Site {
  Launcher& launcher;
  Builder at;
};

/// Rows of items whose first `keep` are the least of the given rows, in order. The words have `bits` bits.
Value sort_items(const Site& site, Value items, int bits, int64_t keep);

/// The operands of a sort.buckets, with their lengths.
struct Buckets {
  Value keys, order, starts;
  Extent key_count, start_count;
};
void sort_into_buckets(const Site& site, const Buckets& buckets);

// ---- In vector form ----

bool suits_selection(const Site& site, int64_t length, int64_t keep);
/// Gives what sort_items does, from the inputs of the only word.
Value select_least(const Site& site, const Word& word, Values inputs, int64_t keep);

// ---- In thread form ----

/// Whether a row is one tile, or so few are kept of each that this soon leaves one.
bool suits_tiles(int64_t length, int64_t keep);
Value radix_sort_tiles(const Site& site, Value items, int bits, int64_t keep);

// ---- For any comparator ----

/// The i32 positions of each row's elements, in order.
Value merge_sort(const Site& site, Block comparator, Values inputs);

/// Each element's position in its row.
Value positions(const Builder& at, Type type);

}  // namespace accy::library
