// Lists of row-major positions, by which the tensor operations find their elements.
#pragma once

#include <algorithm>

#include "tensor_ops.hpp"

namespace accy::interp {

using Numbers = std::vector<int64_t>;

inline Numbers row_major_strides(Ints shape) {
  Numbers strides(shape.size(), 1);
  for (size_t i = shape.size(); i-- > 1;) strides[i - 1] = strides[i] * shape[i];
  return strides;
}

inline Numbers at(Ints numbers, Ints dimensions) {
  Numbers chosen(dimensions.size());
  std::ranges::transform(dimensions, chosen.begin(), [&](int64_t dimension) { return numbers[dimension]; });
  return chosen;
}

/// The dimensions below `rank` that neither list has, in order.
inline Numbers other_dimensions(size_t rank, Ints some, Ints more = {}) {
  Numbers others;
  for (int64_t i = 0; i < static_cast<int64_t>(rank); ++i)
    if (std::ranges::count(some, i) == 0 && std::ranges::count(more, i) == 0) others.push_back(i);
  return others;
}

inline int64_t position_of(Ints index, Ints strides) {
  int64_t position = 0;
  for (size_t i = 0; i < index.size(); ++i) position += index[i] * strides[i];
  return position;
}

/// first + index · strides, for each index of `shape` in row-major order.
inline Numbers positions(Ints shape, Ints strides, int64_t first = 0) {
  if (product(shape) == 0) return {};
  Numbers all{first};
  for (size_t i = 0; i < shape.size(); ++i) {
    Numbers finer;
    finer.reserve(all.size() * shape[i]);
    for (const int64_t position : all)
      for (int64_t k = 0; k < shape[i]; ++k) finer.push_back(position + k * strides[i]);
    all = std::move(finer);
  }
  return all;
}

/// The positions in a tensor that its index runs through along `dimensions`, the last of them fastest.
inline Numbers positions_along(Ints shape, Ints dimensions) {
  return positions(at(shape, dimensions), at(row_major_strides(shape), dimensions));
}

/// The positions of a box of `sizes` whose corner is at `starts`, and which takes every `steps`-th element.
inline Numbers positions_of_box(Ints shape, Ints starts, Ints sizes, Ints steps = {}) {
  Numbers strides = row_major_strides(shape);
  const int64_t first = position_of(starts, strides);
  for (size_t i = 0; i < steps.size(); ++i) strides[i] *= sizes[i] > 1 ? steps[i] : 0;
  return positions(sizes, strides, first);
}

inline Tensor own(Elements elements) { return std::make_shared<Elements>(std::move(elements)); }

inline Elements converted(const Elements& elements, DType from, DType to) {
  Elements result(elements.size());
  evaluate({Code::Convert, to, from}, {result.data(), {elements.data()}, result.size()});
  return result;
}

}  // namespace accy::interp
