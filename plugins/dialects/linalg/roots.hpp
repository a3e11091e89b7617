// Tables of the roots of unity.
#pragma once

#include <bit>

#include "algorithms.hpp"

namespace accy::linalg {

/// The powers of exp(2 pi i / order), or of its conjugate.
class Roots {
 public:
  Roots(const Expr& like, int64_t order, Direction direction)
      : builder_(like.builder()), dtype_(like.dtype()), order_(order), sign_(static_cast<int>(direction)) {}

  /// A constant whose element at each row-major position is the power that `exponent` gives for that.
  Expr table(Ints shape, Callback<int64_t(int64_t)> exponent) const;

  /// Any power is the product of one from each of two short tables, of the shape [1, n, 1]. The exponent's low bits
  /// pick from the fine one.
  int fine_bits() const { return static_cast<int>(std::bit_width(static_cast<uint64_t>(order_))) / 2; }
  Expr coarse() const;
  Expr fine() const;
  /// The powers for i32 exponents below the order, of the shape [1, n, 1].
  Expr at(const Expr& exponents) const;

 private:
  std::pair<double, double> power(int64_t exponent) const;

  Builder& builder_;
  DType dtype_;
  int64_t order_;
  int sign_;
};

}  // namespace accy::linalg
