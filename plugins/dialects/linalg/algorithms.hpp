// The algorithms behind the linalg dialect's operations. No matrix or tensor that they take is empty.
#pragma once

#include "matrices.hpp"

namespace accy::library {
class Launcher;
}  // namespace accy::library

namespace accy::linalg {

using library::Launcher;
using Tensors = std::vector<Expr>;

/// A triangular system, restated as one with its matrix on the left. x a = b is the transpose of such a system.
struct Solve {
  bool is_left;        // b and x need no transposing
  bool is_transposed;  // a does
  bool is_conjugate;
  bool is_lower;  // after that
  bool has_unit_diagonal;
};

/// The x of `lower` x = b. It reads nothing above the diagonal, nor a diagonal that is said to be of ones.
Expr solve_lower(const Space& space, Expr lower, Expr b, bool has_unit_diagonal);

/// The upper triangular u of adjoint(u) u = a, from a's upper triangle. All NaN unless a is positive definite.
Expr cholesky_upper(const Space& space, Expr a);

struct Lu {
  Expr factors;      // L below the diagonal, which is of ones, and U
  Expr pivots;       // step k exchanged row k with row pivots[k]
  Expr permutation;  // row i of L U is a's row permutation[i]
};
Lu lu(const Space& space, const Expr& a);

/// As LAPACK has it: Q is the product of the reflectors I - tau v adjoint(v).
struct Qr {
  Expr factors;  // R, and below the diagonal each v after its leading 1
  Expr taus;     // a row
};
Qr qr(const Space& space, const Expr& a);
/// The leading columns of Q, as many as `factors` has.
Expr householder_product(const Space& space, const Qr& reflectors);

struct Eigen {
  Expr vectors;  // in columns
  Expr values;
};
/// Of a Hermitian matrix, from its lower triangle. Unsorted, each eigenvalue has the place of the diagonal element
/// that it grew from: JAX pads matrices with zeros, and relies on that.
Eigen eigh(const Space& space, const Expr& lower, bool is_sorted, int64_t max_sweeps);

enum class Direction : int8_t { Forward = -1, Inverse = 1 };  // the sign of the exponent

/// A discrete Fourier transform. Work on what is known to be zero, or not wanted, is saved.
struct Transform {
  Direction direction;
  int64_t length;           // the input is extended to this with zeros
  int64_t wanted = length;  // how many leading elements the result has
  bool wants_real_part = false;
  double scale = 1;  // of the result
};
/// Along one axis of a tensor in f32 or f64. With a `launcher` these make kernels, and without one tensor operations.
Expr fourier(Launcher* launcher, const Expr& x, size_t axis, const Transform& transform);
/// The first half of the spectrum of real sequences along the last axis.
Expr real_fourier(Launcher* launcher, const Expr& x);
/// The real part of the inverse transform of `length` points, whose spectrum's first half lies along the last axis.
Expr real_inverse_fourier(Launcher* launcher, const Expr& half, int64_t length, double scale);

}  // namespace accy::linalg
