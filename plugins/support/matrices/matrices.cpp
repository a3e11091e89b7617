// Finds dots, and orders their operands' dimensions.
#include "matrices/matrices.hpp"

#include <algorithm>

#include "common/dimensions.hpp"

namespace accy {
namespace {

bool multiplies_floats(Op dot) {
  const DType dtype = dot.operand(0).dtype();
  return is_float(dtype) && byte_size(dtype) >= 2 && dot.operand(1).dtype() == dtype &&
         sum_type(dot.result().dtype()) == sum_type(dtype) && dot.result().type().is_static() &&
         dot.operand(0).type().is_static();
}

}  // namespace

Factor::Factor(Op dot, size_t index)
    : value_(dot.operand(index)),
      batch_(dot.integers(index == 0 ? "lhs_batch_dims" : "rhs_batch_dims")),
      contracting_(dot.integers(index == 0 ? "lhs_contracting_dims" : "rhs_contracting_dims")) {
  for (int64_t i = 0; i < std::ssize(value_.shape()); ++i)
    if (std::ranges::count(batch_, i) + std::ranges::count(contracting_, i) == 0) free_.push_back(i);
}

bool Factor::has_terms_first() const { return std::ranges::is_sorted(joined(batch_, contracting_, free_)); }

Value Factor::ordered(const Builder& builder) const {
  const std::vector<int64_t> order = joined(batch_, free_, contracting_);
  if (has_terms_first() || std::ranges::is_sorted(order)) return value_;
  return builder.apply(Code::Transpose, {value_}, {named("permutation", builder.integers(order))});
}

Value Factor::matrices(const Builder& builder) const {
  if (has_terms_first()) return builder.reshape(value_, {count(), terms(), width()});
  return builder.reshape(ordered(builder), {count(), width(), terms()});
}

int64_t Factor::extent(Ints dimensions) const {
  int64_t size = 1;
  for (const int64_t dimension : dimensions) size *= value_.shape()[dimension];
  return size;
}

std::vector<Op> float_dots(Block body, double fewest_products, int64_t shortest_side) {
  std::vector<Op> dots;
  walk(body, [&](Op op) {
    if (op.code() != Code::Dot || !multiplies_floats(op)) return;
    const Factor a(op, 0);
    if (std::min({a.width(), Factor(op, 1).width(), a.terms()}) >= shortest_side &&
        static_cast<double>(op.result().type().size()) * static_cast<double>(a.terms()) >= fewest_products)
      dots.push_back(op);
  });
  return dots;
}

}  // namespace accy
