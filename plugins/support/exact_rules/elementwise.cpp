// Rules for elementwise operations: folding, exact identities, and working before a broadcast.
#include <bit>
#include <cmath>

#include "exact_rules/tables.hpp"
#include "fold/fold.hpp"

namespace accy {
namespace {

using enum Code;

Value fold_constants(Op op) {
  const Type type = op.result().type();
  std::array<Attribute, 3> constants;
  const size_t count = op.operands().size();
  int64_t size = 1;
  for (size_t i = 0; i < count; ++i) {
    constants[i] = constant_of(op.operand(i));
    if (!constants[i]) return {};
    if (!constants[i].is_splat()) size = type.size();
  }
  if (size > max_folded_elements) return {};

  std::vector<uint64_t> elements;
  for (int64_t element = 0; element < size; ++element) {
    std::array<uint64_t, 3> bits{};
    for (size_t i = 0; i < count; ++i) bits[i] = constants[i].bits(element);
    const auto folded = fold(op.code(), type.dtype(), op.operands().back().dtype(), List<uint64_t>(bits.data(), count));
    if (!folded) return {};
    elements.push_back(*folded);
  }
  return size == 1 ? make_splat(Builder(op), type, elements[0]) : make_constant(Builder(op), type, elements);
}

uint64_t highest_bits(DType dtype) {
  if (is_float(dtype)) return float_bits(dtype, highest_float(dtype));
  return all_bits(dtype) >> (is_signed(dtype) ? 1 : 0);
}

uint64_t lowest_bits(DType dtype) {
  if (is_float(dtype)) return float_bits(dtype, -highest_float(dtype));
  return ~highest_bits(dtype) & all_bits(dtype);
}

/// The constant c for which `x code c` is always x.
std::optional<uint64_t> neutral_element(Code code, DType dtype) {
  switch (code) {
    case Add: return number_bits(dtype, -0.0);  // -0 + 0 is +0
    case Sub:
    case Or:
    case Xor:
    case Shl:
    case Shr:
    case Sar: return 0;
    case Mul:
    case Div: return number_bits(dtype, 1);
    case And: return all_bits(dtype);
    case Max: return lowest_bits(dtype);
    case Min: return highest_bits(dtype);
    default: return std::nullopt;
  }
}

/// The constant c for which `x code c` is always c. Floats have none, because of NaN.
std::optional<uint64_t> absorbing_element(Code code, DType dtype) {
  if (is_float(dtype)) return std::nullopt;
  switch (code) {
    case Mul:
    case And: return 0;
    case Or: return all_bits(dtype);
    case Max: return highest_bits(dtype);
    case Min: return lowest_bits(dtype);
    default: return std::nullopt;
  }
}

/// Only a power of two has one, and only if the type can hold it.
std::optional<double> exact_reciprocal(DType dtype, double number) {
  int exponent = 0;
  if (std::abs(std::frexp(number, &exponent)) != 0.5 || std::abs(exponent) > 14) return std::nullopt;
  return float_value(dtype, float_bits(dtype, 1 / number)) == 1 / number ? std::optional(1 / number) : std::nullopt;
}

Value with_constant(Op op, Value x, Value constant) {
  const std::optional<uint64_t> bits = splat_of(constant);
  if (!bits) return {};
  if (bits == neutral_element(op.code(), x.dtype())) return x;
  return bits == absorbing_element(op.code(), x.dtype()) ? constant : Value();
}

Value neutral_or_absorbing(Op op) {
  if (const Value value = with_constant(op, op.operand(0), op.operand(1))) return value;
  return op.has_trait(ACCY_OP_COMMUTATIVE) ? with_constant(op, op.operand(1), op.operand(0)) : Value();
}

Value divide_by_power_of_two(Op op) {
  const Value x = op.operand(0);
  const std::optional<uint64_t> bits = splat_of(op.operand(1));
  if (!bits || !is_float(x.dtype())) return {};
  const std::optional<double> reciprocal = exact_reciprocal(x.dtype(), float_value(x.dtype(), *bits));
  const Builder builder(op);
  return reciprocal ? builder.apply(Mul, {x, builder.constant(x.type(), *reciprocal)}) : Value();
}

Value with_itself(Op op) {
  const Value x = op.operand(0);
  if (x != op.operand(1)) return {};
  const auto unless_float = [&](uint64_t bits) {
    return is_float(x.dtype()) ? Value() : make_splat(Builder(op), op.result().type(), bits);
  };
  switch (op.code()) {
    case Max:
    case Min:
    case And:
    case Or: return x;
    case Sub:
    case Xor:
    case Ne:
    case Lt: return unless_float(0);
    case Eq:
    case Le: return unless_float(1);
    default: return {};
  }
}

/// The operand of an operand that is the same operation.
Value inner_operand(Op op) {
  const Op inner = op.operand(0).op();
  return inner.code() == op.code() ? inner.operand(0) : Value();
}

Value needless_abs(Op op) { return inner_operand(op) || is_unsigned(op.result().dtype()) ? op.operand(0) : Value(); }

Value compose_bitcasts(Op op) {
  const Value inner = inner_operand(op);
  return inner ? Builder(op).bitcast(inner, op.result().dtype()) : Value();
}

Value select_identity(Op op) {
  if (op.operand(1) == op.operand(2)) return op.operand(1);
  const std::optional<uint64_t> condition = splat_of(op.operand(0));
  return condition ? op.operand(*condition ? 1 : 2) : Value();
}

bool is_with(Value value, Code code, uint64_t number) {
  return value.op().code() == code && splat_of(value.op().operand(1)) == number;
}

/// For a remainder by a positive constant, that constant.
std::optional<int64_t> modulus_of(Value remainder) {
  if (remainder.op().code() != Rem || !is_signed(remainder.dtype())) return std::nullopt;
  const std::optional<uint64_t> bits = splat_of(remainder.op().operand(1));
  const int64_t modulus = bits ? integer_value(remainder.dtype(), *bits) : 0;
  return modulus > 0 ? std::optional(modulus) : std::nullopt;
}

/// Division that rounds down is written with the test that a remainder is not 0 and the signs differ. With a positive
/// divisor, that says that the remainder is negative.
Value negative_remainder(Op op) {
  for (const size_t side : {0, 1}) {
    if (!is_with(op.operand(side), Ne, 0)) continue;
    const Op is_left = op.operand(side).op();
    const Value remainder = is_left.operand(0);
    if (!modulus_of(remainder)) continue;
    const Value other = op.operand(1 - side);
    const Op tested = other.op().code() == Ne ? other.op().operand(0).op() : Op();
    const bool by_dividend =
        is_with(other, Ne, 1) && tested.code() == Sign && tested.operand(0) == remainder.op().operand(0);
    const bool by_remainder =
        is_with(other, Ne, 0) && tested && is_with(tested.result(), Lt, 0) && tested.operand(0) == remainder;
    if (by_dividend || by_remainder) return Builder(op).apply(Lt, {remainder, is_left.operand(1)});
  }
  return {};
}

/// By a power of two, such a division is a shift, and its remainder the low bits.
Value floor_by_power_of_two(Op op) {
  if (!is_with(op.operand(0), Lt, 0)) return {};
  const Value remainder = op.operand(0).op().operand(0);
  const auto modulus = static_cast<uint64_t>(modulus_of(remainder).value_or(0));
  const Value plain = op.operand(2);
  const Op corrected = op.operand(1).op();
  if (!std::has_single_bit(modulus) || !corrected || corrected.operands().empty() || corrected.operand(0) != plain)
    return {};
  const Value dividend = remainder.op().operand(0);
  const Builder builder(op);
  if (plain == remainder && is_with(op.operand(1), Add, modulus))
    return builder.apply(And, {dividend, make_splat(builder, plain.type(), modulus - 1)});
  if (is_with(plain, Div, modulus) && plain.op().operand(0) == dividend && is_with(op.operand(1), Sub, 1))
    return builder.apply(Sar, {dividend, make_splat(builder, plain.type(), std::countr_zero(modulus))});
  return {};
}

/// f(broadcast(a), broadcast(b)) is broadcast(f(a, b)). A splat or a broadcast scalar goes with any broadcast.
Value move_before_broadcast(Op op) {
  if (op.result().type().rank() == 0) return {};
  Ints shape;
  Ints dimensions;
  for (const Value operand : op.operands()) {
    if (is_uniform(operand)) continue;
    const Op broadcast = operand.op();
    if (broadcast.code() != Code::Broadcast) return {};
    const Ints source = broadcast.operand(0).shape();
    if (!shape.empty() && (source != shape || broadcast.integers("dimensions") != dimensions)) return {};
    shape = source;
    dimensions = broadcast.integers("dimensions");
  }
  return Builder(op).broadcast(apply_to_sources(op, shape), op.result().shape(), dimensions);
}

constexpr ExactRule rules[] = {
    {"fold-elementwise", is_elementwise, fold_constants},
    {"same-operands", is_one_of<Max, Min, And, Or, Sub, Xor, Eq, Ne, Lt, Le>, with_itself},
    {"neutral-or-absorbing", is_one_of<Add, Sub, Mul, Div, And, Or, Xor, Shl, Shr, Sar, Max, Min>,
     neutral_or_absorbing},
    {"divide-by-power-of-two", is_one_of<Div>, divide_by_power_of_two},
    {"double-negation", is_one_of<Neg, Not>, inner_operand},
    {"needless-abs", is_one_of<Abs>, needless_abs},
    {"identity-convert", is_one_of<Convert, Bitcast>, same_type},
    {"compose-bitcasts", is_one_of<Bitcast>, compose_bitcasts},
    {"decided-select", is_one_of<Select>, select_identity},
    {"negative-remainder", is_one_of<And>, negative_remainder},
    {"floor-by-power-of-two", is_one_of<Select>, floor_by_power_of_two},
    {"sink-broadcast", is_elementwise, move_before_broadcast},
};

}  // namespace

List<ExactRule> elementwise_rules() { return rules; }

}  // namespace accy
