// QR in strips, by steps like those of elimination. A panel's reflectors are applied together, by two products.
#include <algorithm>

#include "reflector.hpp"

namespace accy::linalg::kernels {
namespace {

/// A long product is summed in parts of so many terms, for accuracy and for the cache.
constexpr int64_t part_terms = 32;

/// Takes adjoint(v) times the strip b from the first `rows` rows of the strip c. The terms are from `begin` up to
/// `end`.
void subtract_projections(const Job& job, const View& c, int64_t rows, const View& v, const View& b, Term begin,
                          int64_t end) {
  const int64_t height = std::min(rows, job.layout.height);
  const auto subtract = [&](Term first, Operand last) {
    job.loop(0, rows, height,
             [&](Term row) { job.subtract_product(c.from(row), height, v.adjoint().from(row), b, first, last); });
  };
  if (end <= part_terms) return subtract(begin, end);
  job.loop(begin, end, part_terms, [&](Term first) { subtract(first, minimum(first + part_terms, end)); });
}

/// The reflectors of one panel of a matrix that has `total` of them.
class Panel {
 public:
  /// `vectors` and `overlaps` are strips of the matrix's height and of a square.
  Panel(const Job& job, const Matrix& a, int64_t total, Term number, const View& vectors, const View& overlaps)
      : job_(job),
        a_(a),
        first_(number * job.layout.width),
        count_(minimum(total - first_, job.layout.width)),
        vectors_(vectors),
        overlaps_(overlaps) {}

  /// Spells out the vectors that lie below the diagonal of a strip, and computes their negated products.
  void prepare(const View& strip) const {
    job_.loop(first_, job_.layout.strip_rows(a_.rows), [&](Term row) {
      job_.for_vectors([&](Term column) {
        const Term own = job_.positions(column);
        const Term diagonal = Job::position(row - first_);
        const Number zeros = job_.vector_of(a_, 0);
        const Number rest = choose(equal(own, diagonal), job_.vector_of(a_, 1), zeros);
        const Number v = choose(own < diagonal, job_.vector(strip, row, column), rest);
        vectors_.set(row, column, choose(own < Job::position(count_), v, zeros));
      });
    });
    project(overlaps_, vectors_);
  }

  /// Multiplies a strip by their product, or by its adjoint. `taus` is a column for all panels.
  void apply(const View& strip, const View& taus, bool is_adjoint) const {
    const Layout& layout = job_.layout;
    const View weights = job_.allocate(a_.with_size(layout.width, layout.width));
    project(weights, strip);
    // Each reflector sees what those before it have left, which makes a triangular system.
    const auto in_order = [&](const View& view) { return is_adjoint ? view : view.upside_down(count_); };
    const View factors = in_order(is_adjoint ? taus.from(first_).conjugated() : taus.from(first_));
    Job by_rows = job_;
    by_rows.layout.height = 1;
    by_rows.substitute(in_order(weights), in_order(in_order(overlaps_).transposed()).transposed(), 0, 0, count_,
                       [&](Term row) {
                         const Number factor = -factors.at(row, 0);
                         job_.change_row(in_order(weights), row, [&](Term, const Number& x) { return factor * x; });
                       });
    job_.loop(first_, a_.rows, layout.height, [&](Term row) {
      job_.subtract_product(strip.from(row), layout.height, vectors_.from(row), weights, 0, count_);
    });
  }

 private:
  /// Minus adjoint(V) times a strip.
  void project(const View& result, const View& strip) const {
    job_.clear(result, 0, job_.layout.width);
    subtract_projections(job_, result, job_.layout.width, vectors_, strip, first_, a_.rows);
  }

  const Job& job_;
  Matrix a_;
  Term first_, count_;
  View vectors_, overlaps_;
};

/// Makes the reflectors from `first` up to `end` of their strip, and leaves R and their vectors in it.
void factorise(const Job& job, const Matrix& a, const View& strip, const View& taus, Term first, Term end) {
  const View weights = job.allocate(a.with_size(1, job.layout.width));
  job.loop(first, end, [&](Term row) {
    const Term column = row - first;
    const View v = strip.from(0, column);
    const Reflector reflector = make_reflector(job, a, v, row, a.rows);
    taus.set(row, 0, reflector.tau);
    const Job right = job.from_column(column);
    right.clear(weights, 0, 1);
    subtract_projections(right, weights, 1, v, strip, row, a.rows);
    right.change_row(weights, 0, [&](Term, const Number& x) { return -conj(reflector.tau) * x; });
    job.loop(row, a.rows, [&](Term i) { job.eliminate(strip.from(i), weights, column, v.at(i, 0)); });
    v.set(row, 0, {reflector.beta, job.element_of(a, 0).im});
  });
}

double reflection_time(const Layout& layout, const Matrix& a, int64_t reflectors) {
  return layout.nanoseconds(a, static_cast<double>(a.size()) * static_cast<double>(reflectors + 100));
}

}  // namespace

Reflector make_reflector(const Job& job, const Matrix& like, const View& column, Term begin, int64_t end) {
  const int64_t group = job.layout.group;
  const Term largest = job.fold(begin, end, job.k.number(like.dtype, 0, group), [&](Term row, Term so_far) {
    const Term size = larger_part(column.at(row, 0));
    return select(size > so_far, size, so_far);
  });
  const Term scale = power_of_two_below(largest);
  const Term inverse = 1 / scale;
  const Term wide_tail = job.fold(begin + 1, end, job.k.number(DType::F64, 0, group), [&](Term row, Term sum) {
    return sum + convert(norm(column.at(row, 0) * inverse), DType::F64);
  });
  const Term tail = convert(wide_tail, like.dtype);
  const Number leading = column.at(begin, 0);
  const Number alpha = leading * inverse;
  const Term length = sqrt(norm(alpha) + tail);
  // With the sign opposite to alpha's, alpha - beta does not cancel.
  const Term beta = select(alpha.re < 0, length, -length);
  const Number gap{alpha.re - beta, alpha.im};
  const Term is_identity = alpha.im ? equal(tail, 0) & equal(alpha.im, 0) : equal(tail, 0);
  const Number zero = job.element_of(like, 0);
  const Number one = job.element_of(like, 1);
  const Number factor = choose(is_identity, zero, one / gap);
  column.set(begin, 0, one);
  job.loop(begin + 1, end, [&](Term row) { column.set(row, 0, factor * (column.at(row, 0) * inverse)); });
  return {choose(is_identity, zero, -gap / beta), select(is_identity, leading.re, beta * scale)};
}

Tensors qr(Launcher& launcher, const Expr& a) {
  const Matrix matrix = Matrix::of(a);
  const Layout layout = Layout::of(launcher, a);
  const int64_t width = layout.width;
  const Matrix taus = matrix.with_size(std::min(matrix.rows, matrix.columns), 1);
  const int64_t strips = layout.strip_count(matrix.columns);
  const int64_t steps = std::min(strips, layout.strip_count(taus.rows) + 1);
  enum Scratch : uint8_t { Strips, Taus, Vectors, Overlaps };
  std::vector<Matrix> scratch{layout.strips_of(matrix), taus};
  // One panel is prepared while the one before it is applied.
  if (strips > 1)
    scratch.insert(scratch.end(),
                   {layout.strips_of(matrix.with_size(matrix.rows, 2 * width)), matrix.with_size(2 * width, width)});

  const auto own = [&](const Job& job) { return layout.strip(job.scratch[Strips], matrix, job.number); };
  const auto load = [&](const Job& job) { job.load_strip(own(job), job.inputs[0], matrix, job.number); };
  const auto step = [&](const Job& job) {
    const auto panel = [&](Term number) {
      return Panel(job, matrix, taus.rows, number, layout.strip(job.scratch[Vectors], matrix, number & 1),
                   job.scratch[Overlaps].from((number & 1) * width));
    };
    job.k.when((job.step > 0) & (job.number >= job.step),
               [&] { panel(job.step - 1).apply(own(job), job.scratch[Taus], true); });
    job.k.when(equal(job.number, job.step), [&] {
      const Term first = job.number * width;
      factorise(job, matrix, own(job), job.scratch[Taus], first, minimum(first + width, taus.rows));
      if (strips > 1) job.k.when(job.number < steps - 1, [&] { panel(job.number).prepare(own(job)); });
    });
  };
  const auto store = [&](const Job& job) {
    job.store_strip(job.outputs[0], own(job), matrix, job.number);
    job.loop(job.number * width, minimum((job.number + 1) * width, taus.rows),
             [&](Term row) { job.outputs[1].set(row, 0, job.scratch[Taus].at(row, 0)); });
  };
  const double copying = layout.copy_nanoseconds(matrix);
  const std::vector<Phase> phases{{1, strips, copying, load},
                                  {steps, strips, reflection_time(layout, matrix, taus.rows), step},
                                  {1, strips, copying, store}};
  return Plan{"qr", layout, {a}, {matrix}, scratch, {{matrix}, {taus, true}}, phases}.launch(launcher);
}

Expr householder_product(Launcher& launcher, const Expr& vectors, const Expr& taus) {
  const Matrix matrix = Matrix::of(vectors);
  const Matrix given_taus = Matrix::vector_of(taus);
  const Layout layout = Layout::of(launcher, vectors);
  const int64_t width = layout.width;
  const int64_t panels = layout.strip_count(given_taus.rows);
  enum Scratch : uint8_t { Strips, Vectors, Overlaps };
  const std::vector<Matrix> scratch{layout.strips_of(matrix),
                                    layout.strips_of(matrix.with_size(matrix.rows, given_taus.rows)),
                                    matrix.with_size(panels * width, width)};
  const auto panel = [&](const Job& job, Term number) {
    return Panel(job, matrix, given_taus.rows, number, layout.strip(job.scratch[Vectors], matrix, number),
                 job.scratch[Overlaps].from(number * width));
  };
  const auto prepare = [&](const Job& job) {
    const View strip = layout.strip(job.scratch[Vectors], matrix, job.number);
    job.load_strip(strip, job.inputs[0], matrix, job.number);
    panel(job, job.number).prepare(strip);
  };
  // Panels right of a strip of the identity leave it as it is.
  const auto multiply = [&](const Job& job) {
    const View own = layout.strip(job.scratch[Strips], matrix, job.number);
    job.set_identity(own, matrix, job.number);
    const Term count = minimum(job.number + 1, panels);
    job.loop(0, count, [&](Term done) { panel(job, count - 1 - done).apply(own, job.inputs[1], false); });
    job.store_strip(job.outputs[0], own, matrix, job.number);
  };
  const std::vector<Phase> phases{
      {1, panels, reflection_time(layout, matrix.with_size(matrix.rows, given_taus.rows), 0) / 4, prepare},
      {1, layout.strip_count(matrix.columns), reflection_time(layout, matrix, given_taus.rows), multiply}};
  const Plan plan{"reflections", layout, {vectors, taus}, {matrix, given_taus}, scratch, {{matrix}}, phases};
  return plan.launch(launcher)[0];
}

}  // namespace accy::linalg::kernels
