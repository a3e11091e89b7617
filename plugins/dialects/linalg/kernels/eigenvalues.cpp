// Eigenvalues of a Hermitian matrix. Reflectors make it tridiagonal and real, and then the QL iteration with implicit
// shifts makes it diagonal. The identity stands right of the matrix and takes part in every operation on rows, so it
// ends as the adjoint of the eigenvectors.
#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "reflector.hpp"

namespace accy::linalg::kernels {
namespace {

constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();
/// A sum of squares below this has lost digits. What it stands for is negligible in a matrix of the size 1.
constexpr double least_square = 1e-280;

Term wide(Term x) { return convert(x, DType::F64); }

class Eigenproblem {
 public:
  /// The scratch is the matrix with the identity, two more such rows, and the two diagonals in f64.
  Eigenproblem(const Job& job, const Matrix& a)
      : job_(job), a_(a), n_(a.rows), half_(job.layout.width / 2), rows_(job.scratch[0]), diagonals_(job.scratch[2]) {}

  void solve(bool is_lower, bool is_sorted, int64_t max_sweeps) const {
    const View lower = is_lower ? job_.inputs[0] : job_.inputs[0].adjoint();
    const Term largest = job_.fold(0, n_, job_.k.number(a_.dtype, 0), [&](Term i, Term in_rows) {
      return job_.fold(0, i, maximum(in_rows, abs(lower.at(i, i).re)), [&](Term j, Term so_far) {
        const Term size = larger_part(lower.at(i, j));
        return select(unequal(size, size) | (size > so_far), size, so_far);
      });
    });
    const Term is_finite = largest < infinity;
    const Term scale = power_of_two_below(largest);
    load(lower, is_finite, 1 / scale);
    job_.loop(0, n_ - 1, [&](Term row) { reflect(row); });
    set_diagonal(job_.index(n_ - 1), wide(rows_.at(n_ - 1, n_ - 1).re));
    job_.loop(0, n_ - 1, [&](Term first) { converge(first, max_sweeps); });
    store(is_sorted, select(is_finite, scale, nan));
  }

 private:
  Term diagonal(Term i) const { return diagonals_.at(0, i).re; }
  void set_diagonal(Term i, Term x) const { diagonals_.set(0, i, {x}); }
  /// Between i and i + 1.
  Term coupling(Term i) const { return diagonals_.at(1, i).re; }
  void set_coupling(Term i, Term x) const { diagonals_.set(1, i, {x}); }
  Term constant(double x) const { return job_.k.number(DType::F64, x); }

  void load(const View& lower, Term is_finite, Term factor) const {
    const Number zero = job_.element_of(a_, 0);
    job_.clear(rows_, 0, n_);
    job_.loop(0, n_, [&](Term i) {
      const auto scaled = [&](Term j) { return choose(is_finite, lower.at(i, j) * factor, zero); };
      job_.loop(0, i, [&](Term j) {
        const Number x = scaled(j);
        rows_.set(i, j, x);
        rows_.set(j, i, conj(x));
      });
      rows_.set(i, i, {scaled(i).re, zero.im});
      rows_.set(i, i + half_, job_.element_of(a_, 1));
    });
    set_coupling(job_.index(n_ - 1), constant(0));
  }

  /// With u = adjoint(v), reflecting from both sides takes adjoint(u) y + adjoint(y) u from the rest of the matrix,
  /// where y is conj(tau) u A less a multiple of u. As u is zero in the right half, that is reflected from one side.
  void reflect(Term row) const {
    const Term next = row + 1;
    set_diagonal(row, wide(rows_.at(row, row).re));
    const Reflector reflector = make_reflector(job_, a_, rows_.from(row).adjoint(), next, n_);
    set_coupling(row, wide(reflector.beta));

    const Job rest = job_.from_column(next);
    const View y = job_.scratch[1];
    const View u = y.from(1);
    rest.for_vectors([&](Term column) {
      const Term is_in_v = (job_.positions(column) > Job::position(row)) & (job_.positions(column) < n_);
      u.set(0, column, choose(is_in_v, job_.vector(rows_, row, column), job_.vector_of(a_, 0)));
    });
    rest.clear(y, 0, 1);
    rest.subtract_product(y, 1, u, rows_, next, n_);
    const Term overlap = job_.fold(next, n_, job_.k.number(a_.dtype, 0), [&](Term j, Term sum) {
      const Number y_j = y.at(0, j);
      return sum + (y_j * conj(u.at(0, j))).re;
    });
    const Term multiple = norm(reflector.tau) * overlap * 0.5;
    rest.change_row(y, 0, [&](Term column, const Number& x) {
      return multiply_add(job_.vector(u, 0, column), multiple, -conj(reflector.tau) * x);
    });
    job_.loop(next, n_,
              [&](Term i) { rest.subtract_product(rows_.from(i), 1, y.upside_down(2).adjoint().from(i), y, 0, 2); });
  }

  /// The first index from `first` on whose coupling to the next is negligible.
  Term end_of_block(Term first) const {
    const double epsilon = std::ldexp(1, -info(a_.dtype).fraction_bits);
    const Terms past = job_.k.repeat({first}, [&](const Terms& carried) {
      const Term i = carried[0];
      const Term size = abs(diagonal(i));
      const Term bound = (size + abs(diagonal(minimum(i + 1, n_ - 1))) + epsilon) * (epsilon / 4);
      return Terms{abs(coupling(i)) > bound, i + 1};
    });
    return past[0] - 1;
  }

  /// Sweeps until the diagonal element at `first` is an eigenvalue.
  void converge(Term first, int64_t max_sweeps) const {
    job_.k.repeat({job_.index(0)}, [&](const Terms& sweeps) {
      const Term last = end_of_block(first);
      const Term goes_on = (last > first) & (sweeps[0] < max_sweeps);
      job_.k.when(goes_on, [&] { sweep(first, last); });
      return Terms{goes_on, sweeps[0] + 1};
    });
  }

  /// One QL step, with Wilkinson's shift. Rotations chase a bulge from the last row of the block up to its first.
  void sweep(Term first, Term last) const {
    const Term top = diagonal(first);
    const Term top_coupling = coupling(first);
    const Term ratio = (diagonal(first + 1) - top) / (top_coupling * 2);
    const Term radius = sqrt(fma(ratio, ratio, 1));
    const Term shift = top - top_coupling / (ratio + select(ratio < 0, -radius, radius));
    enum Carried : uint8_t { Sine, Cosine, Moved, Pivot };
    const Numbers initial{{constant(1)}, {constant(1)}, {constant(0)}, {diagonal(last) - shift}};
    const Numbers end = job_.fold(0, last - first, initial, [&](Term done, const Numbers& before) {
      const Term i = last - 1 - done;
      const Term old_coupling = coupling(i);
      const Term bulge = before[Sine].re * old_coupling;
      const Term kept = before[Cosine].re * old_coupling;
      const Term pivot = before[Pivot].re;
      const Term square = fma(pivot, pivot, bulge * bulge);
      const Term length = sqrt(square);
      const Term is_null = square < least_square;
      const Term sine = select(is_null, 0, bulge / length);
      const Term cosine = select(is_null, 1, pivot / length);
      const Term below = diagonal(i + 1) - before[Moved].re;
      const Term turn = fma(diagonal(i) - below, sine, cosine * (kept * 2));
      set_coupling(i + 1, length);
      set_diagonal(i + 1, fma(sine, turn, below));
      rotate(i, convert(cosine, a_.dtype), convert(sine, a_.dtype));
      return Numbers{{sine}, {cosine}, {sine * turn}, {fma(cosine, turn, -kept)}};
    });
    set_diagonal(first, top - end[Moved].re);
    set_coupling(first, end[Pivot].re);
    set_coupling(last, constant(0));
  }

  void rotate(Term row, Term cosine, Term sine) const {
    const View pair = rows_.from(row, half_);
    Job right = job_;
    right.layout.width = half_;
    right.for_vectors([&](Term column) {
      const Number upper = job_.vector(pair, 0, column);
      const Number lower = job_.vector(pair, 1, column);
      pair.set(0, column, multiply_add(upper, cosine, lower * -sine));
      pair.set(1, column, multiply_add(lower, cosine, upper * sine));
    });
  }

  /// `scale` is NaN if all results are to be.
  void store(bool is_sorted, Term scale) const {
    const Term unit = select(equal(scale, scale), job_.k.number(a_.dtype, 1), nan);
    job_.loop(0, n_, [&](Term i) {
      const Term value = diagonal(i);
      const Term place = !is_sorted ? i : job_.fold(0, n_, job_.index(0), [&](Term j, Term count) {
        const Term other = diagonal(j);
        return count + convert((other < value) | (equal(other, value) & (j < i)), DType::I64);
      });
      job_.outputs[1].set(place, 0, {convert(value, a_.dtype) * scale});
      job_.loop(0, n_, [&](Term j) { job_.outputs[0].set(j, place, conj(rows_.at(i, j + half_)) * unit); });
    });
  }

  const Job& job_;
  Matrix a_;
  int64_t n_, half_;
  View rows_, diagonals_;
};

}  // namespace

Tensors eigh(Launcher& launcher, const Expr& a, bool is_lower, bool is_sorted, int64_t max_sweeps) {
  const Matrix matrix = Matrix::of(a);
  const int64_t n = matrix.rows;
  Layout layout{product(a.shape()) / matrix.size()};
  layout.lanes = std::min<int64_t>(launcher.lanes_of(byte_size(a.dtype())), std::bit_ceil<uint64_t>(n));
  layout.vectors = n >= 12 * layout.lanes && !matrix.is_complex ? 4 : n > 3 * layout.lanes ? 2 : 1;
  layout.width = 2 * library::round_up(n, layout.vectors * layout.lanes);
  const double time =
      static_cast<double>(matrix.size()) * (20 + layout.nanoseconds(matrix, 4 * static_cast<double>(n)));
  const auto solve = [&](const Job& job) { Eigenproblem(job, matrix).solve(is_lower, is_sorted, max_sweeps); };
  const Plan plan{
      .name = "eigenvalues",
      .layout = layout,
      .operands = {a},
      .inputs = {matrix},
      .scratch = {matrix.with_size(n, layout.width), matrix.with_size(2, layout.width), {DType::F64, false, 2, n}},
      .outputs = {{matrix}, {{a.dtype(), false, n, 1}, true}},
      .phases = {{1, 1, time, solve}}};
  return plan.launch(launcher);
}

}  // namespace accy::linalg::kernels
