// Formulas that move and combine elements along axes.
#include <algorithm>
#include <numeric>

#include "common/bodies.hpp"
#include "expression/expression.hpp"
#include "loops/monoid.hpp"

namespace accy::expression {
namespace {

/// Along an axis up to this long, choosing among all elements is faster than a gather.
constexpr int64_t short_axis = 4;

Shape with_extent(Ints shape, size_t axis, int64_t extent) {
  Shape changed = shape.copy();
  changed[axis] = extent;
  return changed;
}

/// Appends the starts of a window that is whole along all other axes.
std::vector<Value> with_starts(std::vector<Value> operands, size_t axis, const Expr& start) {
  const Value zero = constant(start.builder(), start.dtype(), {}, 0).value();
  for (size_t d = 0; d < operands[0].type().rank(); ++d) operands.push_back(d == axis ? start.value() : zero);
  return operands;
}

Expr each_pair(const Expr& a, const Expr& b, Callback<Value(Value, Value)> join) {
  const Value real = join(a.value(), b.value());
  return {a.builder(), real, a.is_complex() ? join(a.imag().value(), b.imag().value()) : Value()};
}

}  // namespace

Expr iota(Builder& builder, size_t rank, size_t axis, int64_t count) {
  const Type type = builder.tensor(DType::I32, with_extent(Shape(rank, 1), axis, count));
  const Attribute dimension = builder.integer(static_cast<int64_t>(axis));
  return {builder, builder.create(Code::Iota, {}, {type}, {named("dimension", dimension)}).result()};
}

Expr broadcast(const Expr& x, Ints shape) {
  if (x.shape() == shape) return x;
  Shape dimensions(x.shape().size());
  std::iota(dimensions.begin(), dimensions.end(), 0);
  return x.each_part([&](Value part) { return x.builder().broadcast(part, shape, dimensions); });
}

Expr reshape(const Expr& x, Ints shape) {
  return x.each_part([&](Value part) { return x.builder().reshape(part, shape); });
}

Expr transpose(const Expr& x, Ints permutation) {
  const Builder& builder = x.builder();
  const auto attribute = named("permutation", builder.integers(permutation));
  return x.each_part([&](Value part) { return builder.apply(Code::Transpose, {part}, {attribute}); });
}

Expr reverse(const Expr& x, size_t axis) {
  const Builder& builder = x.builder();
  const auto attribute = named("dimensions", builder.integers({static_cast<int64_t>(axis)}));
  return x.each_part([&](Value part) { return builder.apply(Code::Reverse, {part}, {attribute}); });
}

Expr slice(const Expr& x, size_t axis, int64_t start, int64_t count) {
  if (count == x.extent(axis)) return x;
  const size_t rank = x.shape().size();
  const Shape starts = with_extent(Shape(rank), axis, start);
  const Shape limits = with_extent(x.shape(), axis, start + count);
  return x.each_part([&](Value part) { return x.builder().slice(part, starts, limits, Shape(rank, 1)); });
}

Expr resize(const Expr& x, size_t axis, int64_t count) {
  if (count <= x.extent(axis)) return slice(x, axis, 0, count);
  Builder& builder = x.builder();
  const Shape zeros(x.shape().size());
  const Value filler = constant(builder, x.dtype(), {}, 0).value();
  const Attribute none = builder.integers(zeros);
  const Attribute high = builder.integers(with_extent(zeros, axis, count - x.extent(axis)));
  return x.each_part([&](Value part) {
    return builder.apply(Code::Pad, {part, filler}, {named("low", none), named("high", high), named("interior", none)});
  });
}

Expr concatenate(const Expr& a, const Expr& b, size_t axis) {
  const Builder& builder = a.builder();
  const auto dimension = named("dimension", builder.integer(static_cast<int64_t>(axis)));
  return each_pair(a, b, [&](Value x, Value y) { return builder.apply(Code::Concatenate, {x, y}, {dimension}); });
}

Expr window(const Expr& x, size_t axis, const Expr& start, int64_t count) {
  if (count == x.extent(axis)) return x;
  const Builder& builder = x.builder();
  const auto sizes = named("sizes", builder.integers(with_extent(x.shape(), axis, count)));
  return x.each_part(
      [&](Value part) { return builder.apply(Code::DynamicSlice, with_starts({part}, axis, start), {sizes}); });
}

Expr with_window(const Expr& x, size_t axis, const Expr& start, const Expr& update) {
  if (update.shape() == x.shape()) return update;
  return each_pair(x, update, [&](Value whole, Value part) {
    return x.builder().apply(Code::DynamicUpdateSlice, with_starts({whole, part}, axis, start));
  });
}

Expr with_end(const Expr& x, const Expr& update) {
  if (update.shape() == x.shape()) return update;
  return each_pair(x, update, [&](Value whole, Value part) {
    std::vector<Value> operands{whole, part};
    for (size_t d = 0; d < x.shape().size(); ++d)
      operands.push_back(
          constant(x.builder(), DType::I32, {}, static_cast<double>(x.extent(d) - update.extent(d))).value());
    return x.builder().apply(Code::DynamicUpdateSlice, operands);
  });
}

Expr take(const Expr& x, size_t axis, const Expr& positions) {
  if (x.extent(axis) <= short_axis) {
    Expr taken = broadcast(slice(x, axis, 0, 1), with_extent(x.shape(), axis, positions.extent(axis)));
    for (int i = 1; i < x.extent(axis); ++i) {
      const Expr candidate = slice(x, axis, i, 1);
      taken = where(positions == i, candidate, taken);
    }
    return taken;
  }
  Shape sizes(x.shape().size(), 1);
  Shape window_dims;
  Shape operand_batch_dims;
  Shape index_batch_dims;
  Shape index_shape;
  for (size_t d = 0; d < sizes.size(); ++d) {
    if (d != axis && positions.extent(d) == 1) {
      window_dims.push_back(static_cast<int64_t>(d));
      sizes[d] = x.extent(d);
      continue;
    }
    if (d != axis) {
      operand_batch_dims.push_back(static_cast<int64_t>(d));
      index_batch_dims.push_back(std::ssize(index_shape));
    }
    index_shape.push_back(positions.extent(d));
  }
  const Builder& builder = x.builder();
  const Value indices = reshape(positions, index_shape).value();
  const Attribute along = builder.integers({static_cast<int64_t>(axis)});
  return x.each_part([&](Value part) {
    return builder.apply(
        Code::Gather, {part, indices},
        {named("window_dims", builder.integers(window_dims)), named("collapsed_dims", along),
         named("operand_batch_dims", builder.integers(operand_batch_dims)),
         named("index_batch_dims", builder.integers(index_batch_dims)), named("index_map", along),
         named("index_vector_dim", builder.integer(std::ssize(index_shape))), named("sizes", builder.integers(sizes))});
  });
}

Expr reduce(Code combiner, const Expr& x, List<size_t> axes) {
  const Builder& builder = x.builder();
  const Type element = builder.tensor(x.dtype(), {});
  const Value identity = builder.constant(builder.splat(element, loops::identity_of(combiner, x.dtype()).value_or(0)));
  const auto dimensions = named("dimensions", builder.integers(Shape(axes.begin(), axes.end())));
  Shape shape = x.shape().copy();
  for (const size_t axis : axes) shape[axis] = 1;
  return x.each_part([&](Value part) {
    const Block body = combining_body(builder, combiner, x.dtype());
    return builder.reshape(builder.infer(Code::Reduce, {part, identity}, 1, {dimensions}, {body}).result(), shape);
  });
}

Expr dot(const Expr& a, const DotAxes& of_a, const Expr& b, const DotAxes& of_b) {
  Builder& builder = a.builder();
  Shape shape;
  for (const int64_t axis : of_a.batch) shape.push_back(a.extent(axis));
  const auto add_free_axes = [&](const Expr& x, const DotAxes& axes) {
    for (int64_t axis = 0; axis < std::ssize(x.shape()); ++axis)
      if (std::ranges::count(axes.batch, axis) + std::ranges::count(axes.contracting, axis) == 0)
        shape.push_back(x.extent(axis));
  };
  add_free_axes(a, of_a);
  add_free_axes(b, of_b);
  const auto product = [&](const Expr& x, const Expr& y) {
    const Op op = builder.create(
        Code::Dot, {x.value(), y.value()}, {builder.tensor(x.dtype(), shape)},
        {named("lhs_batch_dims", builder.integers(of_a.batch)), named("rhs_batch_dims", builder.integers(of_b.batch)),
         named("lhs_contracting_dims", builder.integers(of_a.contracting)),
         named("rhs_contracting_dims", builder.integers(of_b.contracting))});
    return Expr(builder, op.result());
  };
  Expr result = product(a.real(), b.real());
  if (a.is_complex()) result = complex(result, product(a.imag(), b.real()));
  if (!b.is_complex()) return result;
  const Expr real = a.is_complex() ? result.real() - product(a.imag(), b.imag()) : result;
  const Expr imaginary = product(a.real(), b.imag());
  return complex(real, a.is_complex() ? result.imag() + imaginary : imaginary);
}

}  // namespace accy::expression
