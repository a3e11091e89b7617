// Moves layout operations past others, to where they meet and cancel.
#include <algorithm>

#include "rules.hpp"

namespace accy::saturation {
namespace {

using enum Code;

bool move_alike(Op a, Op b) {
  if (a.code() != b.code() || a.operand(0).shape() != b.operand(0).shape()) return false;
  return std::ranges::equal(a.attributes(), b.attributes(), {}, &accy_named_attribute::value,
                            &accy_named_attribute::value);
}

}  // namespace

Value sink_layout(Op op) {
  Op layout;
  for (const Value operand : op.operands()) {
    const Op source = operand.op();
    if (!is_one_of<Transpose, Reshape, Reverse>(source.code())) {
      if (!is_uniform(operand)) return {};
    } else if (!layout) {
      layout = source;
    } else if (!move_alike(layout, source)) {
      return {};
    }
  }
  if (!layout) return {};
  const Value early = apply_to_sources(op, layout.operand(0).shape());
  return Builder(op).create(layout.code(), {early}, {op.result().type()}, layout.attributes()).result();
}

Value transpose_of_broadcast(Op op) {
  const Op broadcast = op.operand(0).op();
  const Numbers dimensions = pick(inverse(op.integers("permutation")), broadcast.integers("dimensions"));
  return Builder(op).broadcast(broadcast.operand(0), op.result().shape(), dimensions);
}

Value broadcast_of_transpose(Op op) {
  const Op transpose = op.operand(0).op();
  const Numbers dimensions = pick(op.integers("dimensions"), inverse(transpose.integers("permutation")));
  return Builder(op).broadcast(transpose.operand(0), op.result().shape(), dimensions);
}

Value slice_of_broadcast(Op op) {
  const Op broadcast = op.operand(0).op();
  const Value x = broadcast.operand(0);
  const Ints dimensions = broadcast.integers("dimensions");
  Numbers starts = pick(op.integers("starts"), dimensions);
  Numbers shape = pick(op.result().shape(), dimensions);
  for (size_t i = 0; i < shape.size(); ++i) {
    if (x.shape()[i] != 1) continue;
    starts[i] = 0;
    shape[i] = 1;
  }
  const Builder builder(op);
  const Value part =
      x.shape() == shape ? x : make_slice(builder, x, starts, pick(op.integers("strides"), dimensions), shape);
  return builder.broadcast(part, op.result().shape(), dimensions);
}

/// Leaves out the parts that lie wholly before or after a slice.
Value slice_of_some_parts(Op op) {
  const Op concatenate = op.operand(0).op();
  if (concatenate.operands().size() > max_sliced_parts) return {};
  const int64_t along = concatenate.integer("dimension");
  const Ints strides = op.integers("strides");
  Numbers starts = op.integers("starts").copy();
  const int64_t first = starts[along];
  const int64_t last = first + (op.result().shape()[along] - 1) * strides[along];
  std::vector<Value> parts;
  int64_t offset = 0;
  for (const Value part : concatenate.operands()) {
    const int64_t end = offset + part.shape()[along];
    if (end <= first) starts[along] = first - end;
    if (end > first && offset <= last) parts.push_back(part);
    offset = end;
  }
  if (parts.size() < 2 || parts.size() == concatenate.operands().size()) return {};
  const Builder builder(op);
  return make_slice(builder, builder.apply(Concatenate, parts, concatenate.attributes()), starts, strides,
                    op.result().shape());
}

}  // namespace accy::saturation
