// Rules for accy.dot. None changes the order of a sum's terms.
#include <algorithm>

#include "common/dimensions.hpp"
#include "rules.hpp"

namespace accy::saturation {
namespace {

constexpr std::string_view batch_names[] = {"lhs_batch_dims", "rhs_batch_dims"};
constexpr std::string_view contracting_names[] = {"lhs_contracting_dims", "rhs_contracting_dims"};

struct Side {
  Side(Op dot, size_t side)
      : value(dot.operand(side)),
        batch(dot.integers(batch_names[side]).copy()),
        contracting(dot.integers(contracting_names[side]).copy()) {
    for (int64_t i = 0; i < std::ssize(value.shape()); ++i)
      if (std::ranges::count(batch, i) + std::ranges::count(contracting, i) == 0) free.push_back(i);
  }

  Value value;
  Numbers batch;
  Numbers contracting;
  Numbers free;
};

/// A dot like `model`, whose other attributes it keeps.
Value make_dot(const Builder& builder, Op model, const std::array<Side, 2>& sides, Ints shape) {
  const Type type = builder.tensor(model.result().dtype(), shape);
  const Op dot = builder.create(Code::Dot, {sides[0].value, sides[1].value}, {type}, model.attributes());
  for (size_t side = 0; side < 2; ++side) {
    dot.set(batch_names[side], builder.integers(sides[side].batch));
    dot.set(contracting_names[side], builder.integers(sides[side].contracting));
  }
  return dot.result();
}

}  // namespace

// Floats have no such rule: 0 * infinity is NaN, and -0 + 0 is +0.
Value identity_matrix(Op dot, size_t side) {
  const Attribute matrix = constant_of(dot.operand(side));
  const Value x = dot.operand(1 - side);
  if (!matrix || !is_integer(x.dtype()) || matrix.type().dtype() != x.dtype() || x.type() != dot.result().type())
    return {};
  // The matrix's free dimension must come to stand where x's contracted one did.
  const int64_t end = side == 0 ? 0 : std::ssize(x.shape()) - 1;
  if (!dot.integers(batch_names[side]).empty() || dot.integers(contracting_names[1 - side]) != Ints{end}) return {};
  const int64_t size = x.shape()[end];
  if (matrix.type().shape() != Ints{size, size}) return {};
  for (int64_t i = 0; i < size * size; ++i)
    if (matrix.bits(i) != (i % (size + 1) == 0 ? 1 : 0)) return {};
  return x;
}

// A transpose of the result stays: it is free in what follows the dot, and swapping the operands can spoil the tiles.
Value transpose_into_dot(Op dot, size_t side) {
  const Op transpose = dot.operand(side).op();
  const Ints permutation = transpose.integers("permutation");
  std::array sides{Side(dot, 0), Side(dot, 1)};
  Side& moved = sides[side];
  moved.value = transpose.operand(0);
  moved.batch = pick(permutation, moved.batch);
  moved.contracting = pick(permutation, moved.contracting);

  // Free dimensions come out in their operand's order, so a transpose among them moves to the result.
  const Numbers free = pick(permutation, moved.free);
  const int64_t first = std::ssize(moved.batch) + (side == 0 ? 0 : std::ssize(sides[0].free));
  Numbers after = counting(dot.result().type().rank());
  for (size_t i = 0; i < free.size(); ++i)
    after[first + i] = first + std::ranges::count_if(free, [&](int64_t other) { return other < free[i]; });
  const Builder builder(dot);
  const Value product = make_dot(builder, dot, sides, pick(dot.result().shape(), inverse(after)));
  return counts_up(after) ? product : make_transpose(builder, product, after);
}

}  // namespace accy::saturation
