// The linalg dialect: each operation's types, and how its operands reach its algorithm.
#include <accy/plugin.hpp>
#include <algorithm>

#include "describe/describe.hpp"
#include "kernels/kernels.hpp"
#include "op_check/op_check.hpp"

namespace accy::linalg {
namespace {

/// Positions are counted in i32, with room for padding.
constexpr int64_t longest_axis = 1 << 28;

// ---- Types ----

/// An operation's tensors, which are all real, or all complex and two operands each.
class Signature {
 public:
  Signature(OpCheck& op, size_t count) : op_(op), parts_(op.operands.size() == 2 * count ? 2 : 1) {
    op.require_counts(parts_ * count, OpCheck::any);
    for (size_t i = 0; i < op.operands.size(); ++i) {
      const Type type = op.operand(i);
      op.require(type.kind() == ACCY_TYPE_TENSOR && type.is_static() && is_float(type.dtype()),
                 "works on float or complex tensors of static shapes, not on a ", type);
      op.require(type.dtype() == op.operand(0).dtype(), op.operand(0), " and ", type, " must have one element type");
      op.require(i % parts_ == 0 || type == op.operand(i - 1), "the real and imaginary parts must have one type, not ",
                 op.operand(i - i % parts_), " and ", type);
    }
  }

  bool is_complex() const { return parts_ == 2; }

  /// The shape of a tensor whose last `rank` axes the operation works on.
  Ints shape(size_t index, size_t rank) const {
    const Ints shape = op_.operand(index * parts_).shape();
    op_.require(shape.size() >= rank, "the shape ", shape, " must have a rank of at least ", rank);
    for (const int64_t extent : shape.last(rank))
      op_.require(extent <= longest_axis, "the shape ", shape, " has an extent over ", longest_axis);
    return shape;
  }
  Ints square() const {
    const Ints a = shape(0, 2);
    op_.require(a.back() == a[a.size() - 2], "the matrices of the shape ", a, " must be square");
    return a;
  }

  void give(Ints shape) const { give(shape, is_complex()); }
  void give(Ints shape, bool is_complex) const {
    for (int part = is_complex ? 2 : 1; part > 0; --part) op_.give(op_.module.tensor(op_.operand(0).dtype(), shape));
  }

 private:
  OpCheck& op_;
  size_t parts_;
};

Ints batch_of(Ints matrices) { return matrices.first(matrices.size() - 2); }
int64_t rows_of(Ints matrices) { return matrices[matrices.size() - 2]; }
int64_t diagonal_of(Ints matrices) { return std::min(rows_of(matrices), matrices.back()); }

/// The shape of a vector for each matrix.
Shape vectors_of(Ints matrices, int64_t length) {
  Shape shape = batch_of(matrices).copy();
  shape.push_back(length);
  return shape;
}

void infer_cholesky(OpCheck& op) {
  const Signature signature(op, 1);
  op.boolean("lower");
  signature.give(signature.square());
}

void infer_triangular_solve(OpCheck& op) {
  const Signature signature(op, 2);
  for (const std::string_view name : {"lower", "unit_diagonal", "transpose", "conjugate"}) op.boolean(name);
  const Ints a = signature.square();
  const Ints b = signature.shape(1, 2);
  const bool is_left = op.boolean("left_side");
  op.require(batch_of(a) == batch_of(b), "the shapes ", a, " and ", b, " must have the same batch dimensions");
  op.require(a.back() == (is_left ? rows_of(b) : b.back()), "with matrices of the shape ", a, " on the ",
             is_left ? "left" : "right", ", the shape ", b, " must have ", a.back(), is_left ? " rows" : " columns");
  signature.give(b);
}

void infer_lu(OpCheck& op) {
  const Signature signature(op, 1);
  const Ints a = signature.shape(0, 2);
  signature.give(a);
  for (const int64_t length : {diagonal_of(a), rows_of(a)})
    op.give(op.module.tensor(DType::I32, vectors_of(a, length)));
}

void infer_qr(OpCheck& op) {
  const Signature signature(op, 1);
  const Ints a = signature.shape(0, 2);
  signature.give(a);
  signature.give(vectors_of(a, diagonal_of(a)));
}

void infer_householder_product(OpCheck& op) {
  const Signature signature(op, 2);
  const Ints a = signature.shape(0, 2);
  const Ints taus = signature.shape(1, 1);
  op.require(rows_of(a) >= a.back(), "the matrices of the shape ", a, " must have no more columns than rows");
  op.require(taus == vectors_of(a, std::min(taus.back(), a.back())), "for matrices of the shape ", a,
             ", the taus must have the same batch dimensions and a length of at most ", a.back(), ", not the shape ",
             taus);
  signature.give(a);
}

void infer_eigh(OpCheck& op) {
  const Signature signature(op, 1);
  op.boolean("lower");
  op.boolean("sort");
  op.integer("max_sweeps", 0, INT32_MAX);
  const Ints a = signature.square();
  signature.give(a);
  signature.give(vectors_of(a, a.back()), false);
}

/// How many frequencies a real sequence's spectrum is given by.
int64_t half_spectrum(int64_t length) { return length == 0 ? 0 : length / 2 + 1; }

void infer_fft(OpCheck& op) {
  const Signature signature(op, 1);
  const Ints lengths = op.integers("lengths");
  const bool is_inverse = op.boolean("inverse");
  const bool is_real = op.boolean("real");
  op.require(!lengths.empty() && lengths.size() <= 3, "there must be 1 to 3 lengths, not ", lengths);
  op.require(lengths.back() >= 0 && lengths.back() <= longest_axis, "the lengths ", lengths, " must lie in [0, ",
             longest_axis, ']');
  const bool takes_real = is_real && !is_inverse;
  op.require(signature.is_complex() != takes_real, "this transform takes ", takes_real ? "real" : "complex",
             " numbers");
  Shape shape = signature.shape(0, lengths.size()).copy();
  Shape expected = lengths.copy();
  if (is_real && is_inverse) expected.back() = half_spectrum(lengths.back());
  op.require(Ints(Ints(shape).last(lengths.size())) == expected, "for the lengths ", lengths, ", the shape ",
             Ints(shape), " must end in ", Ints(expected));
  shape.back() = takes_real ? half_spectrum(lengths.back()) : lengths.back();
  signature.give(shape, !is_real || !is_inverse);
}

// ---- Algorithms: with a launcher they are kernels, and without one tensor operations ----

bool flag(Op op, std::string_view name) { return op.integer(name) != 0; }

Tensors build_cholesky(Op op, const Tensors& operands, Launcher* launcher) {
  if (launcher) return {kernels::cholesky(*launcher, operands[0], flag(op, "lower"))};
  const Space space(operands[0]);
  const auto oriented = [&](const Expr& a) { return flag(op, "lower") ? space.adjoint(a) : a; };
  return {space.leave(oriented(cholesky_upper(space, oriented(space.enter(operands[0])))))};
}

Tensors build_triangular_solve(Op op, const Tensors& operands, Launcher* launcher) {
  const bool is_left = flag(op, "left_side");
  const bool is_transposed = flag(op, "transpose") == is_left;
  const Solve how{is_left, is_transposed, flag(op, "conjugate"), flag(op, "lower") != is_transposed,
                  flag(op, "unit_diagonal")};
  if (launcher) return {kernels::triangular_solve(*launcher, operands[0], operands[1], how)};
  const Space space(operands[1]);
  Expr a = space.enter(operands[0]);
  Expr b = space.enter(operands[1]);
  if (how.is_conjugate) a = conj(a);
  if (is_transposed) a = space.transpose(a);
  if (!is_left) b = space.transpose(b);
  // An upper triangle is a lower one backwards.
  if (!how.is_lower) {
    a = reverse(reverse(a, space.rows), space.columns);
    b = reverse(b, space.rows);
  }
  Expr x = solve_lower(space, a, b, how.has_unit_diagonal);
  if (!how.is_lower) x = reverse(x, space.rows);
  return {space.leave(is_left ? x : space.transpose(x))};
}

Tensors build_lu(Op /*op*/, const Tensors& operands, Launcher* launcher) {
  if (launcher) return kernels::lu(*launcher, operands[0]);
  const Space space(operands[0]);
  const Lu result = lu(space, space.enter(operands[0]));
  return {space.leave(result.factors), space.leave_vector(result.pivots), space.leave_vector(result.permutation)};
}

Tensors build_qr(Op /*op*/, const Tensors& operands, Launcher* launcher) {
  if (launcher) return kernels::qr(*launcher, operands[0]);
  const Space space(operands[0]);
  const Qr result = qr(space, space.enter(operands[0]));
  return {space.leave(result.factors), space.leave_vector(result.taus)};
}

Tensors build_householder_product(Op /*op*/, const Tensors& operands, Launcher* launcher) {
  const Space space(operands[0]);
  const Ints a = operands[0].shape();
  if (operands[1].shape().back() == 0) return {space.leave(space.identity(rows_of(a), a.back()))};
  if (launcher) return {kernels::householder_product(*launcher, operands[0], operands[1])};
  return {space.leave(householder_product(space, {space.enter(operands[0]), space.enter(operands[1])}))};
}

Tensors build_eigh(Op op, const Tensors& operands, Launcher* launcher) {
  const int64_t max_sweeps = op.integer("max_sweeps");
  if (launcher) return kernels::eigh(*launcher, operands[0], flag(op, "lower"), flag(op, "sort"), max_sweeps);
  const Space space(operands[0]);
  const Expr a = space.enter(operands[0]);
  const Eigen result = eigh(space, flag(op, "lower") ? a : space.adjoint(a), flag(op, "sort"), max_sweeps);
  return {space.leave(result.vectors), space.leave_vector(result.values)};
}

Tensors build_fft(Op op, const Tensors& operands, Launcher* launcher) {
  const Ints lengths = op.integers("lengths");
  const size_t rank = operands[0].shape().size();
  const bool is_real = flag(op, "real");
  const Direction direction = flag(op, "inverse") ? Direction::Inverse : Direction::Forward;
  const auto along_complex_axes = [&](Expr x, double last_scale) {
    for (size_t axis = rank - lengths.size(); axis < rank - is_real; ++axis) {
      const double scale = axis == rank - 1 ? last_scale : 1;
      x = fourier(launcher, x, axis, {.direction = direction, .length = x.extent(axis), .scale = scale});
    }
    return x;
  };
  const Expr& x = operands[0];
  if (direction == Direction::Forward) return {along_complex_axes(is_real ? real_fourier(launcher, x) : x, 1)};
  const double scale = 1 / static_cast<double>(product(lengths));
  const Expr y = along_complex_axes(x, scale);
  return {is_real ? real_inverse_fourier(launcher, y, lengths.back(), scale) : y};
}

/// A result of an operation on nothing. Only the permutation of rows without columns has elements.
Value trivial_result(Builder& builder, Type type) {
  if (type.size() == 0) return builder.constant(type, 0);
  return broadcast(iota(builder, type.rank(), type.rank() - 1, type.shape().back()), type.shape()).value();
}

struct Row {
  /// What stands for the results of an operation of this row.
  std::vector<Value> replace(Op op, accy_cursor at, Launcher* launcher) const {
    Builder builder(at, op.location());
    std::vector<Value> results;
    if (op.result().type().size() == 0) {
      for (const Value result : op.results()) results.push_back(trivial_result(builder, result.type()));
      return results;
    }
    const size_t parts = op.operands().size() / tensor_count;
    Tensors operands;
    for (size_t i = 0; i < op.operands().size(); i += parts) {
      const Expr given(builder, op.operand(i), parts == 2 ? op.operand(i + 1) : Value());
      operands.push_back(convert(given, is_narrow_float(given.dtype()) ? DType::F32 : given.dtype()));
    }
    for (const Expr& result : build(op, operands, launcher))
      for (const Value part : result.parts())
        results.push_back(builder.convert(part, op.result(results.size()).dtype()));
    return results;
  }

  std::string_view name;
  OpRules rules;
  size_t tensor_count;
  Tensors (*build)(Op, const Tensors&, Launcher*);
  std::string_view summary;
};

// Matrices are the last two axes. A complex tensor is two operands or results: its real and its imaginary part.
constexpr Row rows[] = {
    {"linalg.cholesky",
     {infer_cholesky},
     1,
     build_cholesky,
     "(a) {lower}: the triangular factor, from that triangle of a. All NaN unless a is positive definite."},
    {"linalg.triangular_solve",
     {infer_triangular_solve},
     2,
     build_triangular_solve,
     "(a, b) {left_side, lower, unit_diagonal, transpose, conjugate}: the x of a x = b, or of x a = b."},
    {"linalg.lu",
     {infer_lu},
     1,
     build_lu,
     "(a) -> L and U in one matrix, i32 pivots, i32 permutation: elimination with partial pivoting."},
    {"linalg.qr", {infer_qr}, 1, build_qr, "(a) -> R and Q's Householder vectors in one matrix, taus."},
    {"linalg.householder_product",
     {infer_householder_product},
     2,
     build_householder_product,
     "(vectors, taus): the leading columns of the Q that linalg.qr describes."},
    {"linalg.eigh",
     {infer_eigh},
     1,
     build_eigh,
     "(a) {lower, sort, max_sweeps} -> eigenvectors in columns, real eigenvalues: from one triangle of a Hermitian a."},
    {"linalg.fft",
     {infer_fft},
     1,
     build_fft,
     "(a) {lengths, inverse, real}: the Fourier transform along the last axes. Of real numbers, half the spectrum."},
};

const Row* row_of(Op op) {
  if (op.code() != Code::Other) return nullptr;
  const Row* row = std::ranges::find(rows, op.name(), &Row::name);
  return row == std::end(rows) ? nullptr : row;
}

accy_error* decompose(void* /*data*/, accy_op* op, accy_cursor at, accy_value** results) {
  return guard([&] {
    for (const Value result : row_of(Op(op))->replace(Op(op), at, nullptr)) *results++ = result.raw();
  });
}

// ---- Passes ----

std::vector<Op> operations_of(Module module) {
  std::vector<Op> found;
  walk(module.body(), [&](Op op) {
    if (row_of(op)) found.push_back(op);
  });
  return found;
}

bool defer(const PassContext& context) {
  const std::vector<Op> found = operations_of(context.module);
  for (const Op op : found) op.set(deferred, context.module.boolean(true));
  return !found.empty();
}

bool make_kernels(const PassContext& context) {
  const std::vector<Op> found = operations_of(context.module);
  if (found.empty() || !kernels::suits(*context.target)) return false;
  Launcher launcher(context);
  for (const Op op : found) op.replace_with(row_of(op)->replace(op, Builder(op).cursor, &launcher));
  return true;
}

/// An operation has a few dozen kernels at most, whose size and whose tables are bounded.
accy_work estimate_kernels(const PassContext& context, const accy_module_size& size) {
  constexpr uint64_t steps = 1 << 18;
  constexpr uint64_t bytes_for_step = 512;
  const uint64_t count = operations_of(context.module).size();
  const accy_work uses = per_item<1, 64>(context, size);
  return {uses.steps + count * steps, uses.workspace + count * steps * bytes_for_step};
}

void load(Registrar& registrar) {
  std::vector<accy_op_def> ops;
  for (const Row& row : rows) {
    accy_op_def& op = ops.emplace_back(define_op(Code::Other, 0, row.summary, row.rules));
    op.name = c_string(row.name);
    op.decompose = decompose;
  }
  registrar.add_dialect("linalg", 1, std::move(ops));
  registrar.add_pass<defer>({.name = "accy-linalg-defer",
                             .summary = "Keeps linear algebra whole until the target is known.",
                             .before = {"accy-decompose"},
                             .estimate = per_item<1, 64>});
  registrar.add_pass<make_kernels>({.name = "accy-linalg",
                                    .summary = "Turns linear algebra into kernels, for a target in vector form.",
                                    .stage = ACCY_STAGE_SCHEDULE,
                                    .before = {"accy-decompose-deferred", "accy-fuse"},
                                    .estimate = estimate_kernels});
}

}  // namespace
}  // namespace accy::linalg

ACCY_PLUGIN(accy::linalg::load, "linalg", ACCY_VERSION,
            "Matrix factorisations, triangular solves and Fourier transforms.", "tensor", "kernel")
