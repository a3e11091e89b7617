// Eigenvalues of a Hermitian matrix. One job makes it tridiagonal and real by reflectors, and another diagonal by the
// QL iteration with implicit shifts. Others apply the reflectors, and then the rotations, to a strip of the identity
// each, which makes the adjoint of the eigenvectors.
#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "reflector.hpp"

namespace accy::linalg::kernels {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
/// A sum of squares below this has lost digits. What it stands for is negligible in a matrix of the size 1.
constexpr double least_square = 1e-280;
/// A strip of eigenvectors is so many vectors wide, which hides how long a rotation waits for the one before it.
constexpr int64_t strip_vectors = 8;

/// About n^2 are usual. An iteration that needs more than this has failed.
int64_t most_rotations(int64_t n) { return 4 * n * n + 32 * n; }

enum Scratch : uint8_t {
  Rows,        // the matrix, scaled; then in row i, right of the diagonal, the adjoint of a reflector's vector
  Taus,        // of the reflectors
  OneRow,      // as long as the matrix's
  Scale,       // that the matrix was divided by, or NaN if that is not finite
  Diagonals,   // the main one and the one beside it, in f64
  Rotations,   // the cosine and the sine of each
  RotatedRow,  // the upper one of each rotation's two
  Order,       // the eigenvalue that each place of the results gets; then the number of rotations, or -1 for a failure
  Strips,      // of the eigenvectors
};

Term wide(Term x) { return convert(x, DType::F64); }

class Eigenvalues {
 public:
  Eigenvalues(const Job& job, const Matrix& a)
      : job_(job), a_(a), n_(a.rows), rows_(job.scratch[Rows]), diagonals_(job.scratch[Diagonals]) {}

  void make_tridiagonal(bool is_lower) const {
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
    set_coupling(job_.index(n_ - 1), constant(0));
    job_.scratch[Scale].set(0, 0, nan_unless(is_finite, {wide(scale)}));
  }

  void make_diagonal(bool is_sorted, int64_t max_sweeps) const {
    const Term scale = job_.scratch[Scale].at(0, 0).re;
    const Term count = job_.fold(0, n_ - 1, select(scale > 0, job_.index(0), -1),
                                 [&](Term first, Term so_far) { return converge(first, so_far, max_sweeps); });
    job_.scratch[Order].set(n_, 0, {count});
    job_.loop(0, n_, [&](Term i) { job_.scratch[Order].set(is_sorted ? rank_of(i) : i, 0, {i}); });
    job_.loop(0, n_, [&](Term i) { set_diagonal(i, diagonal(i) * scale); });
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
    });
  }

  /// With u = adjoint(v), reflecting from both sides takes adjoint(u) y + adjoint(y) u from the rest of the matrix,
  /// where y is conj(tau) u A less a multiple of u.
  void reflect(Term row) const {
    const Term next = row + 1;
    set_diagonal(row, wide(rows_.at(row, row).re));
    const View u = rows_.from(row);
    const Reflector reflector = make_reflector(job_, a_, u.adjoint(), next, n_);
    set_coupling(row, wide(reflector.beta));
    job_.scratch[Taus].set(row, 0, reflector.tau);

    const Job rest = job_.from_column(next);
    rest.change_row(u, 0, [&](Term column, const Number& x) {
      return choose(job_.positions(column) > Job::position(row), x, job_.vector_of(a_, 0));
    });
    const View y = job_.scratch[OneRow];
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
    job_.loop(next, n_, [&](Term i) {
      const Number u_i = -conj(u.at(0, i));
      const Number y_i = -conj(y.at(0, i));
      rest.change_row(rows_, i, [&](Term column, const Number& x) {
        const Number partial = multiply_add(u_i, job_.vector(y, 0, column), x);
        return multiply_add(y_i, job_.vector(u, 0, column), partial);
      });
    });
  }

  /// The first index from `first` on whose coupling to the next is negligible beside its neighbours. A shift gets lost
  /// among elements as small as its own rounding error, so once sweeps stall, their couplings are negligible too.
  Term end_of_block(Term first, Term sweeps) const {
    constexpr int64_t usual_sweeps = 8;
    const double epsilon = std::ldexp(1, -info(a_.dtype).fraction_bits);
    const Term least_size = select(sweeps < usual_sweeps, constant(epsilon), (abs(diagonal(first)) + 1) * 4);
    const Terms past = job_.k.repeat({first}, [&](const Terms& carried) {
      const Term i = carried[0];
      const Term size = abs(diagonal(i));
      const Term bound = (size + abs(diagonal(minimum(i + 1, n_ - 1))) + least_size) * (epsilon / 4);
      return Terms{abs(coupling(i)) > bound, i + 1};
    });
    return past[0] - 1;
  }

  /// Sweeps until the diagonal element at `first` is an eigenvalue. It takes and gives the number of rotations.
  Term converge(Term first, Term rotations, int64_t max_sweeps) const {
    return job_.k.repeat({rotations, job_.index(0)}, [&](const Terms& counts) {
      const Term last = end_of_block(first, counts[1]);
      const Term after = counts[0] + (last - first);
      const Term may_go_on = (counts[0] >= 0) & (after <= most_rotations(n_)) & (counts[1] < max_sweeps);
      const Term goes_on = (last > first) & may_go_on;
      job_.k.when(goes_on, [&] { sweep(first, last, counts[0]); });
      return Terms{goes_on, select(may_go_on | equal(last, first), after, -1), counts[1] + 1};
    })[0];
  }

  /// One QL step, with Wilkinson's shift. Rotations chase a bulge from the last row of the block up to its first.
  void sweep(Term first, Term last, Term earlier_rotations) const {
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
      job_.scratch[Rotations].set(earlier_rotations + done, 0, {convert(cosine, a_.dtype)});
      job_.scratch[Rotations].set(earlier_rotations + done, 1, {convert(sine, a_.dtype)});
      job_.scratch[RotatedRow].set(earlier_rotations + done, 0, {Job::position(i)});
      return Numbers{{sine}, {cosine}, {sine * turn}, {fma(cosine, turn, -kept)}};
    });
    set_diagonal(first, top - end[Moved].re);
    set_coupling(first, end[Pivot].re);
    set_coupling(last, constant(0));
  }

  Term rank_of(Term i) const {
    const Term value = diagonal(i);
    return job_.fold(0, n_, job_.index(0), [&](Term j, Term count) {
      const Term other = diagonal(j);
      return count + convert((other < value) | (equal(other, value) & (j < i)), DType::I64);
    });
  }

  const Job& job_;
  Matrix a_;
  int64_t n_;
  View rows_, diagonals_;
};

void reflect_strip(const Job& job, const Matrix& a, Term number) {
  const View strip = job.layout.strip(job.scratch[Strips], a, number);
  job.set_identity(strip, a, number);
  const View weights = job.allocate(a.with_size(1, job.layout.width));
  job.loop(0, a.rows - 1, [&](Term row) {
    const View u = job.scratch[Rows].from(row);
    job.clear(weights, 0, 1);
    job.subtract_product(weights, 1, u, strip, row + 1, a.rows);
    const Number tau = job.scratch[Taus].at(row, 0);
    job.loop(row + 1, a.rows, [&](Term i) {
      const Number factor = conj(tau * u.at(0, i));
      job.change_row(strip, i, [&](Term column, const Number& x) {
        return multiply_add(factor, job.vector(weights, 0, column), x);
      });
    });
  });
}

void rotate_strip(const Job& job, const View& strip, Term rotations) {
  job.loop(0, rotations, [&](Term number) {
    const Term cosine = job.scratch[Rotations].at(number, 0).re;
    const Term sine = job.scratch[Rotations].at(number, 1).re;
    const View pair = strip.from(convert(job.scratch[RotatedRow].at(number, 0).re, DType::I64));
    job.for_vectors([&](Term column) {
      const Number upper = job.vector(pair, 0, column);
      const Number lower = job.vector(pair, 1, column);
      pair.set(0, column, multiply_add(-lower, sine, upper * cosine));
      pair.set(1, column, multiply_add(lower, cosine, upper * sine));
    });
  });
}

void write_results(const Job& job, const Matrix& a) {
  const View strip = job.layout.strip(job.scratch[Strips], a, job.number);
  const Term rotations = job.scratch[Order].at(a.rows, 0).re;
  rotate_strip(job, strip, rotations);

  const auto checked = [&](const Number& x) { return nan_unless(rotations >= 0, x); };
  const auto origin = [&](Term place) { return job.scratch[Order].at(place, 0).re; };
  job.write_strip(job.outputs[0].adjoint(), job.number, a.rows, a.rows,
                  [&](Term place, Term column) { return checked(job.vector(strip, origin(place), column)); });
  const Term first = job.number * job.layout.width;
  job.loop(first, minimum(first + job.layout.width, a.rows), [&](Term place) {
    job.outputs[1].set(place, 0, checked({convert(job.scratch[Diagonals].at(0, origin(place)).re, a.dtype)}));
  });
}

}  // namespace

Tensors eigh(Launcher& launcher, const Expr& a, bool is_lower, bool is_sorted, int64_t max_sweeps) {
  const Matrix matrix = Matrix::of(a);
  const int64_t n = matrix.rows;
  Layout layout{product(a.shape()) / matrix.size()};
  layout.lanes = std::min<int64_t>(launcher.lanes_of(byte_size(a.dtype())), std::bit_ceil<uint64_t>(n));
  layout.vectors = n >= 12 * layout.lanes && !matrix.is_complex ? 4 : n > 3 * layout.lanes ? 2 : 1;
  const int64_t row_length = round_up(n, layout.vectors * layout.lanes);
  layout.width = std::min(row_length, strip_vectors * layout.lanes / (matrix.is_complex ? 2 : 1));
  const std::vector<Matrix> scratch{matrix.with_size(n, row_length),
                                    matrix.with_size(n, 1),
                                    matrix.with_size(1, row_length),
                                    {DType::F64, false, 1, 1},
                                    {DType::F64, false, 2, n},
                                    {a.dtype(), false, most_rotations(n), 2},
                                    {DType::I32, false, most_rotations(n), 1},
                                    {DType::I64, false, n + 1, 1},
                                    layout.strips_of(matrix)};
  const auto reduce = [&](Job job) {
    job.layout.width = row_length;
    Eigenvalues(job, matrix).make_tridiagonal(is_lower);
  };
  const auto iterate_and_reflect = [&](const Job& job) {
    job.k.when(equal(job.number, 0), [&] { Eigenvalues(job, matrix).make_diagonal(is_sorted, max_sweeps); });
    job.k.when(job.number > 0, [&] { reflect_strip(job, matrix, job.number - 1); });
  };
  const int64_t strips = layout.strip_count(n);
  const double cube = layout.nanoseconds(matrix, static_cast<double>(matrix.size()) * static_cast<double>(n));
  const std::vector<Phase> phases{
      {1, 1, cube / 2, reduce},
      {1, strips + 1, cube / 2 + 20 * static_cast<double>(matrix.size()), iterate_and_reflect},
      {1, strips, cube, [&](const Job& job) { write_results(job, matrix); }}};
  const std::vector<Output> outputs{{matrix}, {{a.dtype(), false, n, 1}, true}};
  return Plan{"eigenvalues", layout, {a}, {matrix}, scratch, outputs, phases}.launch(launcher);
}

}  // namespace accy::linalg::kernels
