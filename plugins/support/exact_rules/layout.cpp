// Rules for the operations that only move elements.
#include <algorithm>

#include "exact_rules/tables.hpp"

namespace accy {
namespace {

using enum Code;

bool all_zero(Ints numbers) {
  return std::ranges::all_of(numbers, [](int64_t number) { return number == 0; });
}

/// The slice of `source` that has the shape of `op`'s result.
Value slice_like(Op op, Value source, Ints starts, Ints strides) {
  return make_slice(Builder(op), source, starts, strides, op.result().shape());
}

// ---- Constants ----

/// How far apart neighbours lie along each dimension; 0 where there are none.
Numbers steps_of(Ints shape) {
  Numbers steps(shape.size());
  for (size_t i = 0; i < shape.size(); ++i) steps[i] = shape[i] == 1 ? 0 : product(shape.subspan(i + 1));
  return steps;
}

/// The result's element at an index is the operand's at the row-major position `offset + steps · index`.
struct Positions {
  int64_t offset = 0;
  Numbers steps;
};

Positions positions_read(Op op) {
  const Ints shape = op.result().shape();
  const Numbers source = steps_of(op.operand(0).shape());
  Positions read{0, source};
  switch (op.code()) {
    case Transpose: return Positions{0, pick(source, op.integers("permutation"))};
    case Broadcast:
      read.steps.assign(shape.size(), 0);
      for (size_t i = 0; i < source.size(); ++i) read.steps[op.integers("dimensions")[i]] = source[i];
      return read;
    case Slice:
      for (size_t i = 0; i < source.size(); ++i) {
        read.offset += source[i] * op.integers("starts")[i];
        read.steps[i] *= shape[i] == 1 ? 0 : op.integers("strides")[i];
      }
      return read;
    case Reverse:
      for (const int64_t i : op.integers("dimensions")) {
        read.offset += source[i] * (shape[i] - 1);
        read.steps[i] = -source[i];
      }
      return read;
    default: return Positions{0, steps_of(shape)};  // a reshape
  }
}

Value fold_moved_constant(Op op) {
  const Type type = op.result().type();
  const Attribute source = constant_of(op.operand(0));
  if (!source || source.is_splat() || type.size() > max_folded_elements) return {};
  const Positions read = positions_read(op);
  std::vector<uint64_t> elements;
  for (int64_t element = 0; element < type.size(); ++element) {
    int64_t position = read.offset;
    int64_t rest = element;
    for (size_t i = type.rank(); i-- > 0; rest /= type.shape()[i]) position += rest % type.shape()[i] * read.steps[i];
    elements.push_back(source.bits(position));
  }
  return make_constant(Builder(op), type, elements);
}

Value fold_concatenated_constants(Op op) {
  const Type type = op.result().type();
  if (type.size() > max_folded_elements) return {};
  if (!std::ranges::all_of(op.operands(), [](Value part) { return bool(constant_of(part)); })) return {};
  const int64_t rows = product(type.shape().first(op.integer("dimension")));
  std::vector<uint64_t> elements;
  for (int64_t row = 0; row < rows; ++row) {
    for (const Value part : op.operands()) {
      const int64_t length = part.type().size() / rows;
      for (int64_t i = 0; i < length; ++i) elements.push_back(constant_of(part).bits(row * length + i));
    }
  }
  return make_constant(Builder(op), type, elements);
}

/// The operands whose elements the result's are.
Values moved_operands(Op op) {
  if (op.code() == Concatenate) return op.operands();
  return op.operands().first(is_one_of<Pad, DynamicUpdateSlice>(op.code()) ? 2 : 1);
}

/// Moving elements that are all the same gives more of the same.
Value move_uniform(Op op) {
  const Values moved = moved_operands(op);
  const Type type = op.result().type();
  const std::optional<uint64_t> bits = splat_of(moved[0]);
  if (bits && std::ranges::all_of(moved, [&](Value part) { return splat_of(part) == bits; }))
    return make_splat(Builder(op), type, *bits);
  if (moved.size() == 1 && is_uniform(moved[0]))
    return Builder(op).broadcast(moved[0].op().operand(0), type.shape(), {});
  return {};
}

// ---- Each operation ----

Value unit_iota(Op op) {
  const Type type = op.result().type();
  return type.shape()[op.integer("dimension")] == 1 ? make_splat(Builder(op), type, 0) : Value();
}

Value whole_update(Op op) { return op.operand(1).type() == op.result().type() ? op.operand(1) : Value(); }

Value identity_broadcast(Op op) { return counts_up(op.integers("dimensions")) ? same_type(op) : Value(); }

Value compose_broadcasts(Op op) {
  const Op inner = op.operand(0).op();
  if (inner.code() != Broadcast) return {};
  const Numbers both = pick(op.integers("dimensions"), inner.integers("dimensions"));
  return Builder(op).broadcast(inner.operand(0), op.result().shape(), both);
}

bool only_reshapes(Op op) {
  if (op.code() != Broadcast) return op.code() == Reshape;
  return op.operand(0).type().size() == op.result().type().size() && std::ranges::is_sorted(op.integers("dimensions"));
}

Value compose_reshapes(Op op) {
  const Op inner = op.operand(0).op();
  return only_reshapes(inner) ? Builder(op).reshape(inner.operand(0), op.result().shape()) : Value();
}

Value identity_transpose(Op op) { return counts_up(op.integers("permutation")) ? op.operand(0) : Value(); }

Value inverse_transposes(Op op) {
  const Op inner = op.operand(0).op();
  if (inner.code() != Transpose) return {};
  return counts_up(pick(inner.integers("permutation"), op.integers("permutation"))) ? inner.operand(0) : Value();
}

Value needless_reverse(Op op) {
  const Value x = op.operand(0);
  const Ints dimensions = op.integers("dimensions");
  if (product(pick(x.shape(), dimensions)) == 1) return x;
  return x.op().code() == Reverse && x.op().integers("dimensions") == dimensions ? x.op().operand(0) : Value();
}

Value slice_of_slice(Op op) {
  const Op inner = op.operand(0).op();
  if (inner.code() != Slice) return {};
  Numbers starts = inner.integers("starts").copy();
  Numbers strides = inner.integers("strides").copy();
  for (size_t i = 0; i < starts.size(); ++i) {
    starts[i] += op.integers("starts")[i] * strides[i];
    // A stride that is never taken may be of any size, and its product could overflow.
    strides[i] = op.result().shape()[i] == 1 ? 1 : strides[i] * op.integers("strides")[i];
  }
  return slice_like(op, inner.operand(0), starts, strides);
}

Value slice_of_one_part(Op op) {
  const Op concatenate = op.operand(0).op();
  if (concatenate.code() != Concatenate || concatenate.operands().size() > max_sliced_parts) return {};
  const int64_t along = concatenate.integer("dimension");
  const Ints strides = op.integers("strides");
  Numbers starts = op.integers("starts").copy();
  const int64_t reach = (op.result().shape()[along] - 1) * strides[along];
  for (const Value part : concatenate.operands()) {
    if (starts[along] < 0) break;
    if (starts[along] + reach < part.shape()[along]) return slice_like(op, part, starts, strides);
    starts[along] -= part.shape()[along];
  }
  return {};
}

/// Slices that lie side by side in one array are one slice of it.
Value concatenate_of_slices(Op op) {
  const Op first = op.operand(0).op();
  if (first.code() != Slice) return {};
  const Ints strides = first.integers("strides");
  const int64_t along = op.integer("dimension");
  if (strides[along] != 1) return {};
  Numbers next = first.integers("starts").copy();
  for (const Value part : op.operands()) {
    const Op slice = part.op();
    if (slice.code() != Slice || slice.operand(0) != first.operand(0)) return {};
    if (slice.integers("strides") != strides || slice.integers("starts") != next) return {};
    next[along] += part.shape()[along];
  }
  return slice_like(op, first.operand(0), first.integers("starts"), strides);
}

Value known_dynamic_slice(Op op) {
  const Value x = op.operand(0);
  const Ints shape = op.result().shape();
  Numbers starts;
  for (size_t i = 0; i < shape.size(); ++i) {
    const uint64_t room = x.shape()[i] - shape[i];
    const Value start = op.operand(i + 1);
    const std::optional<uint64_t> bits = room == 0 ? 0 : splat_of(start);
    if (!bits) return {};
    const bool negative = is_signed(start.dtype()) && integer_value(start.dtype(), *bits) < 0;
    starts.push_back(negative ? 0 : static_cast<int64_t>(std::min(*bits, room)));
  }
  return slice_like(op, x, starts, Numbers(shape.size(), 1));
}

Value identity_pad(Op op) {
  return all_zero(op.integers("low")) && all_zero(op.integers("high")) ? same_type(op) : Value();
}

constexpr auto moves_by_position = is_one_of<Broadcast, Reshape, Transpose, Slice, Reverse>;

bool only_moves(Code code) {
  return moves_by_position(code) || is_one_of<DynamicSlice, Gather, Pad, DynamicUpdateSlice, Concatenate>(code);
}

constexpr ExactRule rules[] = {
    {"identity-broadcast", is_one_of<Broadcast>, identity_broadcast},
    {"identity-reshape", is_one_of<Reshape>, same_type},
    {"identity-transpose", is_one_of<Transpose>, identity_transpose},
    {"identity-slice", is_one_of<Slice>, same_type},
    {"identity-concatenate", is_one_of<Concatenate>, same_type},
    {"identity-pad", is_one_of<Pad>, identity_pad},
    {"whole-update", is_one_of<DynamicUpdateSlice>, whole_update},
    {"unit-iota", is_one_of<Iota>, unit_iota},
    {"move-uniform", only_moves, move_uniform},
    {"fold-layout", moves_by_position, fold_moved_constant},
    {"fold-concatenate", is_one_of<Concatenate>, fold_concatenated_constants},
    {"compose-broadcasts", is_one_of<Broadcast>, compose_broadcasts},
    {"compose-reshapes", is_one_of<Reshape>, compose_reshapes},
    {"inverse-transposes", is_one_of<Transpose>, inverse_transposes},
    {"needless-reverse", is_one_of<Reverse>, needless_reverse},
    {"compose-slices", is_one_of<Slice>, slice_of_slice},
    {"slice-of-one-part", is_one_of<Slice>, slice_of_one_part},
    {"concatenate-of-slices", is_one_of<Concatenate>, concatenate_of_slices},
    {"known-dynamic-slice", is_one_of<DynamicSlice>, known_dynamic_slice},
};

}  // namespace

List<ExactRule> layout_rules() { return rules; }

}  // namespace accy
