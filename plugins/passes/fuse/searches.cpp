// Recognises argmax and argmin. Their body prefers whichever NaN it meets first, so lanes and
// threads that combine out of order would pick any. Two plain reductions find the first, and faster:
// the extreme, and then the least index that has it.
#include <accy/builder.hpp>

#include "common/bodies.hpp"
#include "loops/monoid.hpp"
#include "loops/reads.hpp"
#include "prepare.hpp"

namespace accy::fuse {
namespace {

using Pattern = Callback<bool(Value)>;

bool matches(Value value, Code code, Pattern first, Pattern second) {
  const Op op = value.op();
  if (op.code() != code) return false;
  return (first(op.operand(0)) && second(op.operand(1))) ||
         (op.has_trait(ACCY_OP_COMMUTATIVE) && first(op.operand(1)) && second(op.operand(0)));
}

auto is(Value wanted) {
  return [wanted](Value value) { return value == wanted; };
}

auto is(Code code, auto first, auto second) {
  return [=](Value value) { return matches(value, code, first, second); };
}

/// Whether a body keeps the earlier (value, index) pair if its value is NaN, beats the other, or ties with a lower
/// index.
bool is_search(Block body, Code extreme) {
  const Value a = body.argument(0);
  const Value i = body.argument(1);
  const Value b = body.argument(2);
  const Value j = body.argument(3);
  const auto beats = extreme == Code::Max ? is(Code::Lt, is(b), is(a)) : is(Code::Lt, is(a), is(b));
  const auto wins = [&](Value value) {
    return is(Code::Or, beats, is(Code::Ne, is(a), is(a)))(value) || (!is_float(a.dtype()) && beats(value));
  };
  const auto comes_first = is(Code::And, is(Code::Eq, is(a), is(b)), is(Code::Lt, is(i), is(j)));
  const auto selects = [](Value value, Pattern condition, Value then, Value otherwise) {
    const Op op = value.op();
    return op.code() == Code::Select && condition(op.operand(0)) && op.operand(1) == then && op.operand(2) == otherwise;
  };
  return selects(body.yielded()[0], wins, a, b) && selects(body.yielded()[1], is(Code::Or, wins, comes_first), i, j);
}

bool has_bits(Value value, std::optional<uint64_t> bits) {
  return constant_of(value) && constant_of(value).bits() == bits;
}

Value reduce(const Builder& builder, Code combiner, Value input, Attributes attributes) {
  const Type element = builder.tensor(input.dtype(), {});
  const Value identity = builder.constant(builder.splat(element, *loops::identity_of(combiner, input.dtype())));
  return builder
      .infer(Code::Reduce, {input, identity}, 1, attributes, {combining_body(builder, combiner, input.dtype())})
      .result();
}

void rewrite_search(Op op, Code extreme) {
  const Builder b(op);
  const Value input = op.operand(0);
  const Ints shape = input.shape();
  const int64_t dimension = op.integers("dimensions").front();
  std::vector<int64_t> others;
  for (int64_t d = 0; d < std::ssize(shape); ++d)
    if (d != dimension) others.push_back(d);

  const Value best = b.broadcast(reduce(b, extreme, input, op.attributes()), shape, others);
  Value is_best = b.apply(Code::Eq, {input, best});
  if (is_float(input.dtype())) is_best = b.apply(Code::Or, {is_best, b.apply(Code::Ne, {input, input})});
  const bool is_narrow = shape[dimension] <= INT32_MAX;
  const Type indices = b.tensor(is_narrow ? DType::I32 : DType::I64, shape);
  const Value index = b.create(Code::Iota, {}, {indices}, {named("dimension", b.integer(dimension))}).result();
  const Value none = b.constant(b.splat(indices, shape[dimension]));
  const Value first = reduce(b, Code::Min, b.apply(Code::Select, {is_best, index, none}), op.attributes());
  op.result(1).replace_with(b.convert(first, op.result(1).dtype()));
  op.erase();
}

}  // namespace

void prepare_searches(Block block) {
  for (const Op op : block) {
    if (loops::Domain::kind_of(op) != loops::Domain::Kind::Reduce || op.results().size() != 2) continue;
    const Value values = op.operand(0);
    const Value indices = op.operand(1);
    if (op.result(0).use_count() > 0 || indices.op().code() != Code::Iota || values.dtype() == DType::I1) continue;
    const int64_t dimension = indices.op().integer("dimension");
    const bool counts_up = is_integer(indices.dtype()) &&
                           static_cast<uint64_t>(values.shape()[dimension]) <= all_bits(indices.dtype()) / 2;
    if (!counts_up || op.integers("dimensions") != Ints{dimension} || !has_bits(op.operand(3), 0)) continue;
    for (const Code extreme : {Code::Max, Code::Min}) {
      if (!is_search(op.block(), extreme) || !has_bits(op.operand(2), loops::identity_of(extreme, values.dtype())))
        continue;
      rewrite_search(op, extreme);
      break;
    }
  }
}

}  // namespace accy::fuse
