// Batches of matrices as the algorithms see them, and the blocks that those work in.
#pragma once

#include "common/rounding.hpp"
#include "expression/expression.hpp"

namespace accy::linalg {

using namespace expression;  // NOLINT(google-build-using-namespace): the algorithms are written in it

inline Expr from(const Expr& x, size_t axis, int64_t start) { return slice(x, axis, start, x.extent(axis) - start); }

/// The layout of one operation's matrices. Each is a tensor of rank 3 in f32 or f64; vectors and numbers are matrices
/// too. Many small matrices have their batch innermost, so that a vector register holds one element of several.
class Space {
 public:
  /// For matrices of the batch, the element type and about the size of `like`, which is [batch..., rows, columns].
  explicit Space(const Expr& like);

  /// From [batch..., m, n], or from [batch..., n] to a row.
  Expr enter(const Expr& x) const;
  /// Back to [batch..., m, n].
  Expr leave(const Expr& x) const;
  /// From a row or a column to [batch..., n].
  Expr leave_vector(const Expr& x) const;

  /// A column that counts the rows, and a row that counts the columns.
  Expr row_index(int64_t count) const { return iota(builder_, 3, rows, count); }
  Expr column_index(int64_t count) const { return iota(builder_, 3, columns, count); }
  /// Repeats what is the same for all matrices.
  Expr for_batch(const Expr& x) const;
  /// Real or complex, as the operation's matrices are.
  Expr identity(int64_t m, int64_t n) const;

  Expr resize(const Expr& a, int64_t m, int64_t n) const;
  /// What lies from a place on the diagonal on.
  Expr corner(const Expr& a, int64_t offset) const { return from(from(a, rows, offset), columns, offset); }
  Expr transpose(const Expr& a) const;
  Expr adjoint(const Expr& a) const { return conj(transpose(a)); }
  /// As a column.
  Expr diagonal(const Expr& a) const;
  Expr product(const Expr& a, const Expr& b) const;
  /// Combines all elements of each matrix.
  Expr over_matrix(Code combiner, const Expr& a) const { return reduce(combiner, a, {rows, columns}); }

  size_t batch = 0, rows = 1, columns = 2;  // the axes

 private:
  Shape shape_of(int64_t count, int64_t m, int64_t n) const;
  Expr leave_as(const Expr& x, Ints extents) const;

  Builder& builder_;
  Shape batch_shape_;
  DType dtype_;
  bool is_complex_;
};

/// Splits the steps of an elimination into equal blocks, of which the last may reach past the end. A step touches
/// only its block's panel, and the rest of the matrix is updated once a block, by a product.
struct Blocks {
  explicit Blocks(int64_t steps);
  int64_t extent() const { return count * width; }
  /// With zeros, so that all steps lie within it.
  Expr pad(const Space& space, const Expr& a) const;
  /// Shapes cannot change within a loop, so what is finished is masked there. Many blocks are therefore split into a
  /// few stages, each a loop over a smaller corner of the matrix.
  std::vector<Blocks> stages() const;
  /// `body` gets the number of each block's first step, counted from `offset`.
  void for_each(Variables variables, Callback<void(const Expr&)> body) const;
  /// `body` gets the numbers below `width`.
  void for_each_step(Variables variables, Callback<void(const Expr&)> body) const;

  int64_t count;
  int64_t width;
  int64_t offset = 0;  // the steps of earlier stages
};

/// The greatest power of two up to a magnitude, and at least the least normal number. Dividing by it is exact.
Expr power_of_two_below(const Expr& magnitude);
/// `x` where the condition holds, and elsewhere NaN in each part.
Expr nan_unless(const Expr& condition, const Expr& x);

}  // namespace accy::linalg
