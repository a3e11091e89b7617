// The linalg dialect's algorithms as kernels, for a target in vector form. They take tensors of f32 or f64 that are
// not empty, with matrices as the last two axes, and give what the operations give.
#pragma once

#include "../algorithms.hpp"
#include "launcher/launcher.hpp"

namespace accy::linalg::kernels {

/// Whether the target is in vector form, and its blocks have the memory that these kernels take.
inline bool suits(const accy_target& target) {
  constexpr uint64_t vectors = 4096;
  return target.form == ACCY_FORM_VECTOR && target.shared_bytes >= vectors * target.vector_bytes;
}

Expr cholesky(Launcher& launcher, const Expr& a, bool is_lower);
Expr triangular_solve(Launcher& launcher, const Expr& a, const Expr& b, const Solve& how);
Tensors lu(Launcher& launcher, const Expr& a);
Tensors qr(Launcher& launcher, const Expr& a);
Expr householder_product(Launcher& launcher, const Expr& vectors, const Expr& taus);
/// Unsorted, the eigenvalues of a block on the diagonal stay within that block.
Tensors eigh(Launcher& launcher, const Expr& a, bool is_lower, bool is_sorted, int64_t max_sweeps);

/// The most points that one pass of a Fourier transform takes, and the greatest prime factor of their number.
int64_t longest_pass(const Launcher& launcher);
inline constexpr int64_t greatest_prime = 127;
/// Along one axis, in a pass for each of the `factors` of the length.
Expr fourier(Launcher& launcher, const Expr& x, size_t axis, Ints factors, const Transform& transform);
/// Between real sequences of an even length, along the last axis, and the first halves of their spectra, in one pass of
/// half that length.
Expr real_fourier(Launcher& launcher, const Expr& x, const Transform& transform);

}  // namespace accy::linalg::kernels
