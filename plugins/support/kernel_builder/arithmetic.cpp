// The builder's constants and elementwise operations, with their folds.
#include <algorithm>

#include "fold/fold.hpp"
#include "kernel_builder/state.hpp"

namespace accy {
namespace {

bool is_commutative(Code code) {
  switch (code) {
#define ACCY_ROW(Name, text, number, traits, ...) \
  case Code::Name: return ((traits) & ACCY_OP_COMMUTATIVE) != 0;
    ACCY_ELEMENTWISE_OPS(ACCY_ROW)  // NOLINT(bugprone-branch-clone)
#undef ACCY_ROW
    default: return false;
  }
}

/// The reciprocal of a power of two, if both are normal.
std::optional<uint64_t> exact_reciprocal(DType dtype, uint64_t bits) {
  const int fraction_bits = info(dtype).fraction_bits;
  const uint64_t magnitude = bits & all_bits(dtype) >> 1;
  const uint64_t exponent = magnitude >> fraction_bits;
  const uint64_t twice_bias = (all_bits(dtype) >> (fraction_bits + 1)) - 1;
  if (exponent << fraction_bits != magnitude || exponent == 0 || exponent >= twice_bias) return {};
  return (bits ^ magnitude) | (twice_bias - exponent) << fraction_bits;
}

/// Whether converting there and back gives every value again.
bool survives_in(DType narrow, DType wide) {
  if (narrow == DType::I1) return true;
  if (is_float(narrow)) return is_float(wide) && bit_width(narrow) < bit_width(wide);
  return is_integer(wide) && bit_width(narrow) <= bit_width(wide);
}

Term simplify_floats(Code code, Term a, DType dtype, uint64_t b) {
  const uint64_t negative_zero = float_bits(dtype, -0.0);
  if (code == Code::Mul && b == float_bits(dtype, 1)) return a;
  if ((code == Code::Add && b == negative_zero) || (code == Code::Sub && b == 0)) return a;
  if (code == Code::Div)
    if (const auto reciprocal = exact_reciprocal(dtype, b)) return a * a.builder->bits(dtype, *reciprocal, a.lanes());
  return {};
}

Term simplify_equal_integers(Code code, Term a, const Node& node) {
  switch (code) {
    case Code::And:
    case Code::Or:
    case Code::Min:
    case Code::Max: return a;
    case Code::Sub:
    case Code::Xor: return a.builder->bits(node.dtype, 0, node.lanes);
    case Code::Eq:
    case Code::Le: return a.builder->bits(DType::I1, 1, node.lanes);
    case Code::Ne:
    case Code::Lt: return a.builder->bits(DType::I1, 0, node.lanes);
    default: return {};
  }
}

Term simplify_integers(Code code, Term a, Term b, const Node& constant) {
  const bool zero = constant.bits == 0U;
  const bool one = constant.bits == 1U;
  const bool ones = constant.bits == all_bits(constant.dtype);
  switch (code) {
    case Code::Sub: return a + -b;
    case Code::Add:
    case Code::Xor:
    case Code::Shl:
    case Code::Shr:
    case Code::Sar: return zero ? a : Term{};
    case Code::Mul: return one ? a : zero ? b : Term{};
    case Code::Div: return one ? a : Term{};
    case Code::Rem: return one ? a - a : Term{};
    case Code::And: return ones ? a : zero ? b : Term{};
    case Code::Or: return zero ? a : ones ? b : Term{};
    default: return {};
  }
}

}  // namespace

std::optional<uint64_t> Term::constant_bits() const {
  const Attribute elements = constant_of(value);
  if (!elements || !elements.is_splat()) return {};
  return elements.bits();
}

Term KernelBuilder::bits(DType dtype, uint64_t bits, int64_t lanes) {
  State& state = *state_;
  const Type type = state.type(dtype, lanes);
  bits &= all_bits(dtype);
  return state.share(Code::Constant, {}, type, bits, [&](uint32_t depth) {
    const Term made = state.emit_at(depth, Code::Constant, {}, type, {named("value", state.module.splat(type, bits))});
    state.nodes[made.value.id() - state.first_id].bits = bits;
    return made;
  });
}

Term KernelBuilder::constant(Attribute elements) {
  const Type type = elements.type();
  if (elements.is_splat()) return bits(type.dtype(), elements.bits(), type.size());
  // Filed under another code, since this tag is an address and a uniform constant's is its bits.
  return state_->share(Code::Other, {}, type, HandleHash()(elements), [&](uint32_t depth) {
    return state_->emit_at(depth, Code::Constant, {}, type, {named("value", elements)});
  });
}

Term KernelBuilder::number(DType dtype, Operand number, int64_t lanes) {
  if (number.term) return splat(convert(number.term, dtype), lanes);
  const bool from_real = number.is_real || is_float(dtype);
  return bits(dtype, from_real ? number_bits(dtype, number.real) : static_cast<uint64_t>(number.integer), lanes);
}

Term KernelBuilder::ramp(DType dtype, int64_t lanes, int64_t step) {
  return state_->constant(dtype, lanes, [&](int64_t lane) {
    const uint64_t integer = static_cast<uint64_t>(lane) * static_cast<uint64_t>(step);
    return *fold(Code::Convert, dtype, DType::I64, {integer});
  });
}

Term KernelBuilder::State::constant(DType dtype, int64_t lanes, Callback<uint64_t(int64_t)> lane_bits) {
  std::vector<unsigned char> data(lanes * byte_size(dtype));
  for (int64_t lane = 0; lane < lanes; ++lane) store_bits(dtype, data.data(), lane, lane_bits(lane));
  return owner.constant(module.elements(type(dtype, lanes), data.data()));
}

uint64_t KernelBuilder::State::bits_of(Term constant, int64_t lane) const {
  const auto& bits = node(constant).bits;
  return bits ? *bits : constant_of(constant.value).bits(lane);
}

Term KernelBuilder::State::scalar_of(Term uniform) {
  const Node& facts = node(uniform);
  if (facts.lanes == 1) return uniform;
  return facts.bits ? owner.bits(facts.dtype, *facts.bits) : term(facts.operands[0]);
}

Term KernelBuilder::State::simplify_binary(Code code, Term a, Term b) {
  const Node& left = node(a);
  const Node& right = node(b);
  // Adding +0 changes only -0.
  const bool is_never_negative =
      left.code == Code::Abs || (left.code == Code::Mul && left.operands[0] == left.operands[1]);
  if (code == Code::Add && right.bits == 0U && is_never_negative) return a;
  if (is_float(left.dtype)) return right.bits ? simplify_floats(code, a, left.dtype, *right.bits) : Term{};
  if (a.value == b.value) return simplify_equal_integers(code, a, left);
  if (!right.is_constant()) return {};
  if (const Term simpler = simplify_integers(code, a, b, right)) return simpler;
  const bool associative = code == Code::Add || code == Code::Mul || code == Code::And || code == Code::Or;
  if (associative && left.code == code && node(left.operands[1]).is_constant())
    return owner.apply(code, {term(left.operands[0]), owner.apply(code, {term(left.operands[1]), b})});
  return {};
}

Term KernelBuilder::State::simplify_select(Term condition, Term a, Term b) const {
  const Node& facts = node(condition);
  if (facts.bits) return *facts.bits ? a : b;
  if (a.value == b.value) return a;
  return facts.code == Code::Not ? select(term(facts.operands[0]), b, a) : Term{};
}

Term KernelBuilder::State::elementwise(Code code, DType dtype, List<Term> operands) {
  const Node& last = node(operands.back());
  const auto is_constant = [&](Term operand) { return node(operand).is_constant(); };
  if (std::all_of(operands.begin(), operands.end(), is_constant)) {
    const auto fold_lane = [&](int64_t lane) {
      std::array<uint64_t, 3> bits{};
      for (size_t i = 0; i < operands.size(); ++i) bits[i] = bits_of(operands[i], lane);
      return fold(code, dtype, last.dtype, {bits.data(), operands.size()});
    };
    if (const auto first = fold_lane(0)) {
      if (last.lanes == 1) return owner.bits(dtype, *first);
      return constant(dtype, last.lanes, [&](int64_t lane) { return *fold_lane(lane); });
    }
  }

  std::array<Value, 3> values{};
  for (size_t i = 0; i < operands.size(); ++i) values[i] = operands[i].value;
  if (is_commutative(code)) {
    const auto rank = [&](Value value) { return std::pair(node(value).is_constant(), value.id()); };
    if (rank(values[1]) < rank(values[0])) std::swap(values[0], values[1]);
  }
  Term simpler;
  if (code == Code::Select) simpler = simplify_select(operands[0], operands[1], operands[2]);
  if (operands.size() == 2) simpler = simplify_binary(code, term(values[0]), term(values[1]));
  if ((code == Code::Neg || code == Code::Not) && last.code == code) simpler = term(last.operands[0]);
  return simpler ? simpler : share(code, {values.data(), operands.size()}, type(dtype, last.lanes));
}

Term KernelBuilder::apply(Code code, List<Operand> operands) {
  State& state = *state_;
  const auto fail = [&](const auto&... cause) {
    throw Error(ACCY_ERROR_INTERNAL, concat(op_name(code), ": ", cause...), state.location);
  };
  std::optional<DType> dtype;
  int64_t lanes = 1;
  bool uniform = true;
  for (size_t i = 0; i < operands.size(); ++i) {
    if (!operands[i].term) continue;
    const Node& node = state.node(operands[i].term);
    lanes = std::max(lanes, node.lanes);
    uniform = uniform && node.is_uniform();
    if (code == Code::Select && i == 0) continue;
    if (dtype && dtype != node.dtype) fail("the operands are ", *dtype, " and ", node.dtype);
    dtype = node.dtype;
  }
  if (!dtype) fail("no operand has a type");

  std::array<Term, 3> terms;
  for (size_t i = 0; i < operands.size(); ++i) {
    const Term given = operands[i].term;
    if (given) {
      terms.at(i) = uniform ? state.scalar_of(given) : splat(given, lanes);
    } else {
      terms.at(i) = number(*dtype, operands[i], uniform ? 1 : lanes);
    }
  }
  const DType result = is_comparison(code) ? DType::I1 : *dtype;
  return splat(state.elementwise(code, result, {terms.data(), operands.size()}), lanes);
}

Term apply(Code code, List<Operand> operands) {
  for (const Operand& operand : operands)
    if (operand.term) return operand.term.builder->apply(code, operands);
  throw Error(ACCY_ERROR_INTERNAL, concat(op_name(code), ": no operand is a value of a kernel"));
}

Term KernelBuilder::State::cast(Code code, Term value, DType dtype) {
  const Node& facts = node(value);
  if (facts.dtype == dtype) return value;
  if (facts.lanes > 1 && facts.is_uniform()) return owner.splat(cast(code, scalar_of(value), dtype), facts.lanes);
  if (facts.code == code) {
    const Term source = term(facts.operands[0]);
    if (code == Code::Bitcast) return cast(code, source, dtype);
    if (node(source).dtype == dtype && survives_in(dtype, facts.dtype)) return source;
  }
  return elementwise(code, dtype, {value});
}

Term KernelBuilder::convert(Term value, DType dtype) { return state_->cast(Code::Convert, value, dtype); }
Term KernelBuilder::bitcast(Term value, DType dtype) { return state_->cast(Code::Bitcast, value, dtype); }

}  // namespace accy
