// What the kernels of all factorisations share: matrices cut into strips of columns, and the launches that go over
// them.
//
// A strip's rows are a few vectors long and lie one after another, so a strip stays in the cache while it is worked on.
// For a batch of small matrices, a vector is instead one element of several, and the same code serves.
#pragma once

#include <functional>

#include "kernels.hpp"
#include "numbers.hpp"

namespace accy::linalg::kernels {

/// One matrix of a batch, as a tensor holds it.
struct Matrix {
  static Matrix of(const Expr& x);
  /// Of the last axis, as a column.
  static Matrix vector_of(const Expr& x);
  Matrix with_size(int64_t m, int64_t n) const { return {dtype, is_complex, m, n}; }
  int64_t size() const { return rows * columns; }

  DType dtype;
  bool is_complex;
  int64_t rows, columns;
};

/// A matrix in a kernel. An element is a scalar, or a vector with a lane for each of a `group` of matrices.
struct View {
  /// What lies from that row and column on.
  View from(Operand row, Operand column = 0) const;
  View transposed() const;
  View conjugated() const;
  View adjoint() const { return transposed().conjugated(); }
  /// Its first so many rows, from the last to the first.
  View upside_down(Operand rows) const;

  /// With more `lanes` than the group has, the elements along the row from there.
  Number at(Operand row, Operand column, int64_t lanes = 0) const;
  void set(Operand row, Operand column, const Number& x) const;
  Term first() const { return start + shift; }

  Store store;
  Term start;
  int64_t row_stride, column_stride;
  int64_t group;
  bool is_conjugate = false;
  int64_t shift = 0;  // is added last, so that it becomes part of an instruction
};

/// Up to this size, a product in tiles is not worth its code, and a batch goes into the lanes.
inline constexpr int64_t small_matrix = 16;

struct Layout {
  /// For strips of the matrices `a` of a batch. `side` is the greatest extent of any matrix of the operation.
  static Layout of(const Launcher& launcher, const Matrix& a, int64_t batch, int64_t side, bool is_tiled);
  /// Of the matrices of a factorisation.
  static Layout of(const Launcher& launcher, const Expr& a);

  int64_t vector_columns() const { return lanes / group; }
  int64_t strip_count(int64_t columns) const { return divide_up(columns, width); }
  /// A strip has whole tiles.
  int64_t strip_rows(int64_t rows) const { return round_up(rows, height); }
  /// Memory for all strips of a matrix, one below another.
  Matrix strips_of(const Matrix& a) const { return a.with_size(strip_count(a.columns) * strip_rows(a.rows), width); }
  View strip(const View& strips, const Matrix& a, Term number) const {
    return strips.from(number * strip_rows(a.rows));
  }
  /// The time of so many multiplications and additions of one group's matrices.
  double nanoseconds(const Matrix& a, double products) const;
  double copy_nanoseconds(const Matrix& a) const { return nanoseconds(a, 8 * static_cast<double>(a.size())); }

  int64_t batch;
  int64_t group = 1;    // the matrices that a worker takes together
  int64_t lanes = 1;    // of a vector
  int64_t width = 1;    // the columns of a strip
  int64_t vectors = 1;  // of a row, that are worked on together
  int64_t height = 1;   // the rows of a tile
};

/// A piece of work on a group's matrices. Its operations take views of strips, and go over whole rows of those.
class Job : public Writer {
 public:
  Job(KernelBuilder& k, const Layout& layout) : Writer(k), layout(layout), first_column_(index(0)) {}

  /// A job whose operations may leave out what lies left of that column.
  Job from_column(Term column) const;
  /// Uninitialised, and the worker's own.
  View allocate(const Matrix& matrix) const;
  /// A number in each element of a vector, and in one element.
  Number vector_of(const Matrix& like, double number) const;
  Number element_of(const Matrix& like, double number) const;
  /// An index as an i32, and the columns of the vector at `column`.
  static Term position(Term index) { return convert(index, DType::I32); }
  Term positions(Term column) const;

  /// `body` gets the first column of each vector of a row.
  void for_vectors(Callback<void(Term)> body) const;
  Number vector(const View& strip, Operand row, Term column) const { return strip.at(row, column, layout.lanes); }
  void change_row(const View& strip, Operand row, Callback<Number(Term column, const Number&)> change) const;
  void clear(const View& strip, Operand begin, Operand end) const;
  /// Makes it the strip of that number of an identity of the size of `a`.
  void set_identity(const View& strip, const Matrix& a, Term number) const;

  /// Goes over so many rows of a strip of a matrix with so many columns. Past those, it reads zeros.
  void read_strip(const View& a, Term strip, Operand rows, int64_t columns,
                  Callback<void(Term row, Term column, const Number&)> visit) const;
  void write_strip(const View& a, Term strip, Operand rows, int64_t columns,
                   Callback<Number(Term row, Term column)> give) const;
  /// Copies one from a matrix, with zeros up to whole tiles.
  void load_strip(const View& to, const View& from, const Matrix& a, Term strip) const;
  void store_strip(const View& to, const View& from, const Matrix& a, Term strip) const;

  /// From each of the first `rows` rows i of the strip c, takes the sum of a(i, t) times row t of the strip b, for t
  /// from `begin` up to `end`.
  void subtract_product(const View& c, int64_t rows, const View& a, const View& b, Operand begin, Operand end) const;
  /// Forward substitution. For each i from `begin` up to `end`, takes a(i, t) times row t of x from its row i, for t
  /// from `known` up to i, and then calls `finish` with i.
  void substitute(const View& x, const View& a, Operand known, Operand begin, Operand end,
                  Callback<void(Term)> finish) const;
  /// Takes a multiple of the row `source` from a row, right of a column. In that column it leaves the multiple.
  void eliminate(const View& row, const View& source, Term column, const Number& multiple) const;

  Layout layout;
  std::vector<View> inputs, scratch, outputs;
  Term step, number;

 private:
  int64_t piece() const { return layout.vectors * layout.vector_columns(); }
  void for_lines(const View& a, Term strip, int64_t columns, Callback<void(Term, const Lines&)> body) const;

  Term first_column_;
};

/// Steps, one after another, each of which is jobs that may run at once.
struct Phase {
  int64_t steps, jobs;
  double nanoseconds;  // of all of them, for one group
  std::function<void(const Job&)> body;
};

/// The tensor of a matrix for each of a batch.
struct Output {
  Matrix matrix;
  bool is_vector = false;
};

/// The work on a batch. A worker does all of it for a group, unless few matrices are large. Then each step is a launch.
/// Either way each job computes the same. Only the last phase has the outputs.
struct Plan {
  Tensors launch(Launcher& launcher) const;

  std::string_view name;
  Layout layout;
  Tensors operands;  // of which the first has the batch dimensions and two more
  std::vector<Matrix> inputs, scratch;
  std::vector<Output> outputs;
  std::vector<Phase> phases;
};

}  // namespace accy::linalg::kernels
