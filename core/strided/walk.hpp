// The order in which a strided plan goes through its arrays, and whether these share elements.
#pragma once

#include <boost/container/small_vector.hpp>

#include "runtime/buffer.hpp"

namespace accy::core {

using Dimensions = boost::container::small_vector<int64_t, 6>;

/// An array, by the dimensions of a walk.
struct View {
  uint64_t address;  // of the element at index 0
  DType dtype;
  Dimensions strides;

  friend bool operator==(const View&, const View&) = default;
};

/// Arrays with elements, as few dimensions as they allow, and the fastest first.
class Walk {
 public:
  /// The arrays are checked, and broadcast to the shape of the one that leads. The walk follows its memory upwards.
  Walk(List<accy_array> arrays, size_t leader);

  Range range_of(const View& view) const;
  /// Each is false only where that is certain.
  bool may_repeat(const View& view) const;
  bool may_share(const View& a, const View& b) const;

  /// Puts first the dimension that vectors go along, and second the one that tiles go along. There are then at least
  /// two. `wants_long_rows` is for a device on which each row has a cost.
  void arrange(bool wants_long_rows);
  /// As dialects/strided.h has it, once the walk is arranged.
  int64_t step_of(const View& view) const;

  Dimensions extents;
  boost::container::small_vector<View, 8> views;

 private:
  void flip(size_t dimension);
  void merge();
  void move(size_t from, size_t to);
  /// Its dimensions, by the size of their strides.
  Dimensions order_of(const View& view) const;
};

}  // namespace accy::core
