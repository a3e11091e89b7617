// The rewrites that always pay, so that they serve a greedy walk as well as saturation.
#pragma once

#include <accy/builder.hpp>
#include <optional>

#include "common/dimensions.hpp"

namespace accy {

/// Keeps the result's bits, but for a NaN's.
struct ExactRule {
  std::string_view name;
  bool (*is_for)(Code);
  /// Is given an operation on static tensors that have elements. If the rule applies, it builds something simpler in
  /// front of that operation and returns it; if not, it builds and returns nothing.
  Value (*apply)(Op);
};

/// In the order in which to try them.
List<ExactRule> exact_rules();

// ---- For writing rules ----

/// Folding makes no constant of more elements, unless they are all equal.
inline constexpr int64_t max_folded_elements = 256;
/// Slices do not look into a concatenation of more parts: many slices of as many parts would take quadratic time.
inline constexpr size_t max_sliced_parts = 256;

template <Code... codes>
bool is_one_of(Code code) {
  return ((code == codes) || ...);
}

using Numbers = std::vector<int64_t>;

/// Whether they are 0, 1, 2...
bool counts_up(Ints numbers);
/// The bits of each element of a constant whose elements are all equal.
inline std::optional<uint64_t> splat_of(Value value) {
  const Attribute elements = constant_of(value);
  if (elements && elements.is_splat()) return elements.bits();
  return std::nullopt;
}

inline Value make_splat(const Builder& builder, Type type, uint64_t bits) {
  return builder.constant(builder.splat(type, bits));
}

inline Value make_constant(const Builder& builder, Type type, List<uint64_t> bits) {
  std::vector<char> bytes(type.bytes());
  for (size_t i = 0; i < bits.size(); ++i) store_bits(type.dtype(), bytes.data(), i, bits[i]);
  return builder.constant(builder.elements(type, bytes.data()));
}

inline Value make_transpose(const Builder& builder, Value x, Ints permutation) {
  return builder.apply(Code::Transpose, {x}, {named("permutation", builder.integers(permutation))});
}

/// The slice of `source` that has this shape.
Value make_slice(const Builder& builder, Value source, Ints starts, Ints strides, Ints shape);

/// Whether it is a splat, or the broadcast of a scalar.
bool is_uniform(Value value);
/// For an elementwise operation each of whose operands is uniform, or moves the elements of a source of this shape:
/// the same operation on those sources.
Value apply_to_sources(Op op, Ints shape);

}  // namespace accy
