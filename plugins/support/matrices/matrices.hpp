// A dot as the product of two batches of matrices.
#pragma once

#include <accy/builder.hpp>

namespace accy {

/// An operand of a dot, as a batch of matrices.
class Factor {
 public:
  Factor(Op dot, size_t index);

  int64_t count() const { return extent(batch_); }
  int64_t width() const { return extent(free_); }
  int64_t terms() const { return extent(contracting_); }
  /// Whether the terms go down the matrices' columns. They do if that needs no transposing.
  bool has_terms_first() const;
  /// The matrices' elements, in a tensor of any shape.
  Value ordered(const Builder& builder) const;
  /// Of rank 3.
  Value matrices(const Builder& builder) const;

 private:
  int64_t extent(Ints dimensions) const;

  Value value_;
  Ints batch_;
  Ints contracting_;
  std::vector<int64_t> free_;
};

/// In which products of this type are summed.
constexpr DType sum_type(DType dtype) { return is_narrow_float(dtype) ? DType::F32 : dtype; }

/// The dots of a function's body, and of its loops and cases, that multiply floats of one type of 16 bits or more, sum
/// them in its sum_type, and have at least so many products and sides so long.
std::vector<Op> float_dots(Block body, double fewest_products, int64_t shortest_side);

}  // namespace accy
