// Gaussian elimination in strips: triangular solves, Cholesky and LU.
//
// In step s of a factorisation, each strip from s on takes in what panel s - 1 means for it, and strip s goes on to
// become the next panel while the others are still at work.
#include <algorithm>

#include "strips.hpp"

namespace accy::linalg::kernels {
namespace {

/// Exchanges a row of a strip with the one that `pivot` names, which lies from there up to `end`.
void exchange(const Job& job, const View& strip, Term row, Term pivot, int64_t end) {
  const auto exchange_if = [&](Term other, Term condition) {
    job.for_vectors([&](Term column) {
      const Number x = job.vector(strip, row, column);
      const Number y = job.vector(strip, other, column);
      strip.set(row, column, choose(condition, y, x));
      strip.set(other, column, choose(condition, x, y));
    });
  };
  if (job.layout.group == 1) return exchange_if(convert(pivot, DType::I64), job.k.bits(DType::I1, 1));
  job.loop(row + 1, end, [&](Term other) { exchange_if(other, equal(pivot, Job::position(other))); });
}

/// The first largest element of a column from `begin` on, by LAPACK's measure. It is `begin` if all are NaN.
Term find_pivot(const Job& job, const View& column, Term begin, int64_t end) {
  const int64_t group = job.layout.group;
  const Numbers none{{job.k.number(column.store.re.dtype(), -1, group)}, {job.k.splat(Job::position(begin), group)}};
  const Numbers found = job.fold(begin, end, none, [&](Term row, const Numbers& best) {
    const Number x = column.at(row, 0);
    const Term size = x.im ? abs(x.re) + abs(x.im) : abs(x.re);
    const Term is_better = size > best[0].re;
    return Numbers{choose(is_better, {size}, best[0]), choose(is_better, {Job::position(row)}, best[1])};
  });
  return found[1].re;
}

/// The jobs of LU. Its scratch is the strips and the pivots.
class Elimination {
 public:
  Elimination(const Job& job, const Matrix& a)
      : job_(job), a_(a), diagonal_(std::min(a.rows, a.columns)), own_(strip(job.number)), pivots_(job.scratch[1]) {}

  void load() const { job_.load_strip(own_, job_.inputs[0], a_, job_.number); }

  void step() const {
    job_.k.when((job_.step > 0) & (job_.number >= job_.step), [&] { take_in(job_.step - 1); });
    job_.k.when(equal(job_.number, job_.step), [&] { factorise(); });
  }

  /// A panel's exchanges reach the strips left of it only now.
  void store() const {
    if (job_.layout.width < diagonal_) exchange_rows(job_, own_, end_of(job_.number), diagonal_);
    job_.store_strip(job_.outputs[0], own_, a_, job_.number);
    job_.k.when(equal(job_.number, 0), [&] {
      job_.loop(0, diagonal_, [&](Term row) { job_.outputs[1].set(row, 0, pivots_.at(row, 0)); });
      job_.loop(0, a_.rows, [&](Term row) { job_.outputs[2].set(row, 0, {Job::position(row)}); });
      const Layout one_column{job_.layout.batch, job_.layout.group, job_.layout.group};
      exchange_rows(Job(job_.k, one_column), job_.outputs[2], 0, diagonal_);
    });
  }

 private:
  View strip(Term number) const { return job_.layout.strip(job_.scratch[0], a_, number); }
  Term end_of(Term panel) const { return minimum((panel + 1) * job_.layout.width, diagonal_); }

  void exchange_rows(const Job& job, const View& strip, Operand begin, Operand end) const {
    job.loop(begin, end, [&](Term row) { exchange(job, strip, row, pivots_.at(row, 0).re, a_.rows); });
  }

  void take_in(Term panel) const {
    const Term first = panel * job_.layout.width;
    const Term end = end_of(panel);
    const View lower = strip(panel).from(0, -first);
    exchange_rows(job_, own_, first, end);
    Job by_rows = job_;
    by_rows.layout.height = 1;
    by_rows.substitute(own_, lower, first, first, end, [](Term) {});
    job_.loop(end, a_.rows, job_.layout.height, [&](Term row) {
      job_.subtract_product(own_.from(row), job_.layout.height, lower.from(row), own_, first, end);
    });
  }

  void factorise() const {
    const Term first = job_.number * job_.layout.width;
    job_.loop(first, end_of(job_.number), [&](Term row) {
      const Term column = row - first;
      const Term chosen = find_pivot(job_, own_.from(0, column), row, a_.rows);
      pivots_.set(row, 0, {chosen});
      exchange(job_, own_, row, chosen, a_.rows);
      // Below a zero pivot all is zero already.
      const Number pivot = own_.at(row, column);
      const Number divisor = choose(equal(larger_part(pivot), 0), job_.element_of(a_, 1), pivot);
      job_.loop(row + 1, a_.rows,
                [&](Term i) { job_.eliminate(own_.from(i), own_.from(row), column, own_.at(i, column) / divisor); });
    });
  }

  const Job& job_;
  Matrix a_;
  int64_t diagonal_;
  View own_;
  View pivots_;
};

/// The rows of a block of U, in one strip. A root that is not positive becomes NaN, and so do all later ones.
void solve_block(const Job& job, const Matrix& a, Term block) {
  const Layout& layout = job.layout;
  const View own = layout.strip(job.scratch[0], a, job.number);
  const Term first = block * layout.width;
  const View lower = layout.strip(job.scratch[0], a, block).from(0, -first).adjoint();
  const Term is_diagonal = equal(block, job.number);
  job.substitute(own, lower, 0, first, minimum(first + layout.width, a.rows), [&](Term row) {
    const Term found = lower.at(row, row).re;
    const auto take_root = [&] { return Terms{nan_unless(found > 0, {sqrt(found)}).re}; };
    const Term root = job.k.branch(is_diagonal, take_root, [&] { return Terms{found}; })[0];
    const Number diagonal{root, job.element_of(a, 0).im};
    const Term place = Job::position(row - job.number * layout.width);
    job.change_row(own, row, [&](Term column, const Number& x) {
      return choose(equal(job.positions(column), place), diagonal, x / root);
    });
  });
}

}  // namespace

Expr triangular_solve(Launcher& launcher, const Expr& a, const Expr& b, const Solve& how) {
  const Matrix given = Matrix::of(b);
  const Matrix x = how.is_left ? given : given.with_size(given.columns, given.rows);
  const int64_t n = x.rows;
  const Layout layout =
      Layout::of(launcher, x, product(b.shape()) / x.size(), std::max(n, x.columns), n > 2 * small_matrix);
  const auto solve = [&](const Job& job) {
    const auto on_left = [&](const View& view) { return how.is_left ? view : view.transposed(); };
    const auto downwards = [&](const View& view) { return how.is_lower ? view : view.upside_down(n); };
    const View oriented = how.is_transposed ? job.inputs[0].transposed() : job.inputs[0];
    const View lower =
        downwards(downwards(how.is_conjugate ? oriented.conjugated() : oriented).transposed()).transposed();
    const View own = layout.strip(job.scratch[0], x, job.number);
    job.load_strip(own, on_left(job.inputs[1]), x, job.number);
    job.substitute(downwards(own), lower, 0, 0, n, [&](Term row) {
      if (how.has_unit_diagonal) return;
      const Number diagonal = lower.at(row, row);
      job.change_row(downwards(own), row, [&](Term, const Number& rest) { return rest / diagonal; });
    });
    job.store_strip(on_left(job.outputs[0]), own, x, job.number);
  };
  const double time = layout.nanoseconds(x, static_cast<double>(x.size()) * static_cast<double>(n + 32) / 2);
  const Phase phase{1, layout.strip_count(x.columns), time, solve};
  const Plan plan{"solve", layout, {a, b}, {Matrix::of(a), given}, {layout.strips_of(x)}, {{given}}, {phase}};
  return plan.launch(launcher)[0];
}

Expr cholesky(Launcher& launcher, const Expr& a, bool is_lower) {
  const Matrix matrix = Matrix::of(a);
  const int64_t n = matrix.rows;
  const Layout layout = Layout::of(launcher, a);
  const int64_t strips = layout.strip_count(n);
  const auto upper = [&](const View& view) { return is_lower ? view.adjoint() : view; };
  const auto rows_of = [&](const Job& job) { return minimum((job.number + 1) * layout.width, n); };

  const auto load = [&](const Job& job) {
    const View own = layout.strip(job.scratch[0], matrix, job.number);
    job.read_strip(upper(job.inputs[0]), job.number, rows_of(job), n,
                   [&](Term row, Term column, const Number& x) { own.set(row, column, x); });
  };
  const auto step = [&](const Job& job) {
    const Term end = job.step + convert(equal(job.number, job.step), DType::I64);
    job.k.when(job.number >= job.step,
               [&] { job.loop(maximum(job.step - 1, 0), end, [&](Term block) { solve_block(job, matrix, block); }); });
  };
  const auto store = [&](const Job& job) {
    const View own = layout.strip(job.scratch[0], matrix, job.number);
    const View last = layout.strip(job.scratch[0], matrix, job.index(strips - 1));
    const Term is_definite = last.at(n - 1, (n - 1) % layout.width).re > 0;
    job.write_strip(upper(job.outputs[0]), job.number, n, n, [&](Term row, Term column) {
      const Term is_upper = job.positions(column + job.number * layout.width) >= Job::position(row);
      const Number u = job.vector(own, minimum(row, rows_of(job) - 1), column);
      return nan_unless(is_definite, choose(is_upper, u, job.vector_of(matrix, 0)));
    });
  };
  const double time = layout.nanoseconds(matrix, static_cast<double>(matrix.size()) * static_cast<double>(n + 96) / 6);
  const double copying = layout.copy_nanoseconds(matrix);
  const std::vector<Phase> phases{
      {1, strips, copying, load}, {strips, strips, time, step}, {1, strips, copying, store}};
  return Plan{"cholesky", layout, {a}, {matrix}, {layout.strips_of(matrix)}, {{matrix}}, phases}.launch(launcher)[0];
}

Tensors lu(Launcher& launcher, const Expr& a) {
  const Matrix matrix = Matrix::of(a);
  const Layout layout = Layout::of(launcher, a);
  const Matrix pivots{DType::I32, false, std::min(matrix.rows, matrix.columns), 1};
  const int64_t strips = layout.strip_count(matrix.columns);
  const int64_t steps = std::min(strips, layout.strip_count(pivots.rows) + 1);
  const double time =
      layout.nanoseconds(matrix, static_cast<double>(matrix.size()) * static_cast<double>(pivots.rows + 200) / 3);
  const double copying = layout.copy_nanoseconds(matrix);
  const Plan plan{.name = "lu",
                  .layout = layout,
                  .operands = {a},
                  .inputs = {matrix},
                  .scratch = {layout.strips_of(matrix), pivots},
                  .outputs = {{matrix}, {pivots, true}, {pivots.with_size(matrix.rows, 1), true}},
                  .phases = {{1, strips, copying, [&](const Job& job) { Elimination(job, matrix).load(); }},
                             {steps, strips, time, [&](const Job& job) { Elimination(job, matrix).step(); }},
                             {1, strips, copying, [&](const Job& job) { Elimination(job, matrix).store(); }}}};
  return plan.launch(launcher);
}

}  // namespace accy::linalg::kernels
