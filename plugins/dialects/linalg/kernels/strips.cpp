// Views of matrices, their layout in strips, and the operations on those.
#include "strips.hpp"

#include <algorithm>
#include <bit>

namespace accy::linalg::kernels {
namespace {

/// A strip is also a panel of a factorisation. Wider ones make the panels slower, and narrower ones the products.
constexpr int64_t widest_strip = 32;

}  // namespace

Matrix Matrix::of(const Expr& x) { return {x.dtype(), x.is_complex(), x.shape().last(2)[0], x.shape().back()}; }
Matrix Matrix::vector_of(const Expr& x) { return {x.dtype(), x.is_complex(), x.shape().back(), 1}; }

View View::from(Operand row, Operand column) const {
  View moved = *this;
  for (const auto& [count, stride] : {std::pair(row, row_stride), std::pair(column, column_stride)}) {
    if (count.term)
      moved.start = moved.start + count.term * stride;
    else
      moved.shift += count.integer * stride;
  }
  return moved;
}

View View::transposed() const {
  View changed = *this;
  std::swap(changed.row_stride, changed.column_stride);
  return changed;
}

View View::conjugated() const {
  View changed = *this;
  changed.is_conjugate = !is_conjugate;
  return changed;
}

View View::upside_down(Operand rows) const {
  View changed = from(rows).from(-1);
  changed.row_stride = -row_stride;
  return changed;
}

Number View::at(Operand row, Operand column, int64_t lanes) const {
  const Number x = store.load(from(row, column).first(), std::max(lanes, group));
  return is_conjugate ? conj(x) : x;
}

void View::set(Operand row, Operand column, const Number& x) const {
  const Number whole = x.each_part([&](Term part) { return part.builder->splat(part, std::max(part.lanes(), group)); });
  store.store(is_conjugate ? conj(whole) : whole, from(row, column).first());
}

Layout Layout::of(const Launcher& launcher, const Matrix& a, int64_t batch, int64_t side, bool is_tiled) {
  const int64_t lanes = launcher.lanes_of(byte_size(a.dtype));
  if (side <= small_matrix && 2 * batch >= lanes && batch > 1)
    return {batch, lanes, lanes, a.columns, a.columns <= 4 ? a.columns : 1};
  Layout layout{batch};
  layout.width = std::min<int64_t>(widest_strip, std::bit_ceil<uint64_t>(a.columns));
  layout.lanes = std::min(lanes, layout.width);
  // Half of the registers hold a tile's sums.
  const int64_t sums = launcher.target.vector_registers / (a.is_complex ? 4 : 2);
  layout.vectors = std::min<int64_t>(layout.width / layout.lanes, sums >= 16 ? 4 : 2);
  if (is_tiled) layout.height = std::clamp<int64_t>(sums / layout.vectors, 1, 8);
  return layout;
}

Layout Layout::of(const Launcher& launcher, const Expr& a) {
  const Matrix matrix = Matrix::of(a);
  const int64_t side = std::max(matrix.rows, matrix.columns);
  return of(launcher, matrix, product(a.shape()) / matrix.size(), side, side > widest_strip);
}

double Layout::nanoseconds(const Matrix& a, double products) const {
  const double for_each = (height > 1 ? 0.2 : 0.6) * (a.is_complex ? 4 : 1);
  return 20 + for_each * products / static_cast<double>(vector_columns());
}

Job Job::from_column(Term column) const {
  Job narrower = *this;
  if (piece() < layout.width) narrower.first_column_ = column & -piece();
  return narrower;
}

View Job::allocate(const Matrix& matrix) const {
  const Store store = Writer::allocate(matrix.dtype, matrix.is_complex, matrix.size() * layout.group);
  return {store, index(0), matrix.columns * layout.group, layout.group, layout.group};
}

Number Job::element_of(const Matrix& like, double number) const {
  return {k.number(like.dtype, number), like.is_complex ? k.number(like.dtype, 0) : Term()};
}

Number Job::vector_of(const Matrix& like, double number) const {
  return element_of(like, number).each_part([&](Term part) { return k.splat(part, layout.lanes); });
}

Term Job::positions(Term column) const { return k.ramp(DType::I32, layout.vector_columns()) + position(column); }

void Job::for_vectors(Callback<void(Term)> body) const {
  loop(first_column_, layout.width, piece(), [&](Term first) {
    for (int64_t column = 0; column < piece(); column += layout.vector_columns()) body(first + column);
  });
}

void Job::change_row(const View& strip, Operand row, Callback<Number(Term, const Number&)> change) const {
  for_vectors([&](Term column) { strip.set(row, column, change(column, vector(strip, row, column))); });
}

void Job::clear(const View& strip, Operand begin, Operand end) const {
  const Number zeros = vector_of({strip.store.re.dtype(), static_cast<bool>(strip.store.im), 1, 1}, 0);
  loop(begin, end, [&](Term row) { for_vectors([&](Term column) { strip.set(row, column, zeros); }); });
}

void Job::set_identity(const View& strip, const Matrix& a, Term number) const {
  clear(strip, 0, layout.strip_rows(a.rows));
  const Term first = number * layout.width;
  loop(first, minimum(first + layout.width, a.columns),
       [&](Term row) { strip.set(row, row - first, element_of(a, 1)); });
}

void Job::for_lines(const View& a, Term strip, int64_t columns, Callback<void(Term, const Lines&)> body) const {
  loop(0, layout.width, layout.vector_columns(), [&](Term column) {
    const Term first = strip * layout.width + column;
    const bool is_full = layout.group > 1 || columns % layout.width == 0;
    const Term count = is_full ? index(layout.lanes) : minimum(maximum(columns - first, 0), layout.lanes);
    body(column, {a.store, a.from(0, first).first(), layout.group > 1 ? 1 : a.column_stride, a.row_stride, layout.lanes,
                  count});
  });
}

void Job::read_strip(const View& a, Term strip, Operand rows, int64_t columns,
                     Callback<void(Term, Term, const Number&)> visit) const {
  for_lines(a, strip, columns, [&](Term column, const Lines& lines) {
    read(lines, rows, [&](Term row, const Number& x) { visit(row, column, a.is_conjugate ? conj(x) : x); });
  });
}

void Job::write_strip(const View& a, Term strip, Operand rows, int64_t columns,
                      Callback<Number(Term, Term)> give) const {
  for_lines(a, strip, columns, [&](Term column, const Lines& lines) {
    write(lines, rows, [&](Term row) { return a.is_conjugate ? conj(give(row, column)) : give(row, column); });
  });
}

void Job::load_strip(const View& to, const View& from, const Matrix& a, Term strip) const {
  read_strip(from, strip, a.rows, a.columns, [&](Term row, Term column, const Number& x) { to.set(row, column, x); });
  clear(to, a.rows, layout.strip_rows(a.rows));
}

void Job::store_strip(const View& to, const View& from, const Matrix& a, Term strip) const {
  write_strip(to, strip, a.rows, a.columns, [&](Term row, Term column) { return vector(from, row, column); });
}

void Job::subtract_product(const View& c, int64_t rows, const View& a, const View& b, Operand begin,
                           Operand end) const {
  const int64_t step = layout.vector_columns();
  const Numbers zeros(rows * layout.vectors, vector_of({c.store.re.dtype(), static_cast<bool>(c.store.im), 1, 1}, 0));
  // A conjugate factor is left as it is, since a negated broadcast costs an instruction of its own.
  const View plain_a = a.is_conjugate ? a.conjugated() : a;
  loop(first_column_, layout.width, piece(), [&](Term first) {
    const Numbers sums = fold(begin, end, zeros, [&](Term t, Numbers so_far) {
      Numbers right;
      for (int64_t j = 0; j < layout.vectors; ++j) right.push_back(b.from(0, first).at(t, j * step, layout.lanes));
      for (int64_t i = 0; i < rows; ++i) {
        const Number left = plain_a.at(i, t);
        for (int64_t j = 0; j < layout.vectors; ++j) {
          Number& sum = so_far[i * layout.vectors + j];
          sum = multiply_add(right[j], left.re, sum);
          if (left.im) sum = multiply_add(times_i(right[j], a.is_conjugate), left.im, sum);
        }
      }
      return so_far;
    });
    const View tile = c.from(0, first);
    for (int64_t i = 0; i < rows; ++i)
      for (int64_t j = 0; j < layout.vectors; ++j)
        tile.set(i, j * step, tile.at(i, j * step, layout.lanes) - sums[i * layout.vectors + j]);
  });
}

void Job::substitute(const View& x, const View& a, Operand known, Operand begin, Operand end,
                     Callback<void(Term)> finish) const {
  const auto solve_rows = [&](Term from, Operand first, Operand last) {
    loop(first, last, [&](Term i) {
      subtract_product(x.from(i), 1, a.from(i), x, from, i);
      finish(i);
    });
  };
  if (layout.height == 1) return solve_rows(index(known), begin, end);
  loop(begin, end, layout.height, [&](Term first) {
    const Term is_whole = first + layout.height <= end;
    k.when(is_whole, [&] { subtract_product(x.from(first), layout.height, a.from(first), x, known, first); });
    solve_rows(select(is_whole, first, known), first, minimum(first + layout.height, end));
  });
}

void Job::eliminate(const View& row, const View& source, Term column, const Number& multiple) const {
  if (layout.group > 1) {
    row.set(0, column, multiple);
    return loop(column + 1, layout.width,
                [&](Term j) { row.set(0, j, multiply_add(-multiple, source.at(0, j), row.at(0, j))); });
  }
  // Whole vectors are written, since one that is read soon after a part of it was written must wait.
  from_column(column).change_row(row, 0, [&](Term j, const Number& x) {
    const Number kept = choose(equal(positions(j), position(column)), multiple, x);
    return choose(positions(j) > position(column), multiply_add(multiple, -vector(source, 0, j), x), kept);
  });
}

}  // namespace accy::linalg::kernels
