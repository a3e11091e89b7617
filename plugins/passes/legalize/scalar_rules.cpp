// Guards and expands the operations on i1 and integers, computes narrower floats in f32, and passes floats
// between threads as integers.
#include "scalar_rules.hpp"

#include "math/math.hpp"

namespace accy {
namespace {

Term bits_of(Term value) {
  return is_float(value.dtype()) ? bitcast(value, unsigned_of(byte_size(value.dtype()))) : value;
}

// The functions below return null for an operation that is legal as it is. With constant divisors
// and counts, the builder folds their guards away.

Term expand_boolean(Code code, Term a, Term b) {
  switch (code) {
    case Code::Eq: return ~(a ^ b);
    case Code::Ne: return a ^ b;
    case Code::Lt: return ~a & b;
    case Code::Le: return ~a | b;
    default: return {};
  }
}

Term divide(Code code, Term a, Term b, bool in_vectors) {
  const Term by_zero = equal(b, 0);
  Term unsafe = by_zero;
  // Dividing by 1 instead gives the right answer for MIN / -1.
  if (is_signed(a.dtype())) unsafe = unsafe | (equal(b, -1) & equal(a, uint64_t{1} << (bit_width(a.dtype()) - 1)));
  const Term divisor = select(unsafe, 1, b);
  // No processor divides vectors of integers. In a float that holds both, no quotient rounds to the next integer.
  if (in_vectors && !b.constant_bits() && byte_size(a.dtype()) <= 4) {
    const DType real = byte_size(a.dtype()) == 4 ? DType::F64 : DType::F32;
    const DType word = byte_size(a.dtype()) == 4 ? a.dtype() : DType::I32;
    const auto as_real = [&](Term x) { return convert(convert(x, word), real); };
    const Term quotient = convert(convert(as_real(a) / as_real(divisor), word), a.dtype());
    return code == Code::Div ? select(by_zero, -1, quotient) : a - quotient * b;
  }
  return code == Code::Div ? select(by_zero, -1, a / divisor) : select(by_zero, a, a % divisor);
}

Term shift(Code code, Term a, Term b) {
  const int last = bit_width(a.dtype()) - 1;
  if (const Op masked = b.value.op(); masked.code() == Code::And) {
    const Term mask{b.builder, masked.operand(1)};
    if (mask.constant_bits().value_or(UINT64_MAX) <= static_cast<uint64_t>(last)) return apply(code, {a, b});
  }
  const Term count = bitcast(b, unsigned_of(byte_size(b.dtype())));
  if (code == Code::Sar) return apply(code, {a, bitcast(minimum(count, last), b.dtype())});
  return select(count <= last, apply(code, {a, b & last}), 0);
}

Term integer_power(Term base, Term exponent) {
  KernelBuilder& k = *base.builder;
  const DType dtype = base.dtype();
  const auto step = [](Term, const Terms& state) -> Terms {
    const Term power = state[0];
    const Term square = state[1];
    const Term rest = state[2];
    return {select(equal(rest & 1, 0), power, power * square), square * square, apply(Code::Shr, {rest, 1})};
  };
  Terms state{k.number(dtype, 1, base.lanes()), base, exponent};
  if (exponent.constant_bits()) {
    while (state[2].constant_bits() != 0U) state = step({}, state);
  } else {
    const auto index = [&](int value) { return k.number(DType::I32, value); };
    state = k.loop(index(0), index(bit_width(dtype)), index(1), state, step);
  }
  // A negative exponent's bits have its parity, which is all that matters to the powers of 1 and -1.
  return is_signed(dtype) ? select((exponent < 0) & unequal(apply(Code::Abs, {base}), 1), 0, state[0]) : state[0];
}

Term expand_integer(Code code, Term a, Term b) {
  switch (code) {
    case Code::Shl:
    case Code::Shr:
    case Code::Sar: return shift(code, a, b);
    case Code::Pow: return integer_power(a, b);
    case Code::Abs: return is_signed(a.dtype()) ? Term{} : a;
    case Code::Sign: return minimum(is_signed(a.dtype()) ? maximum(a, -1) : a, 1);
    default: return {};
  }
}

}  // namespace

Term ScalarRules::compute(Code code, DType result, List<Term> operands) {
  if (code == Code::Convert) return convert_(operands[0], result);
  const bool is_left_to_target =
      (liberties_ & ACCY_TARGET_APPROXIMATIONS) && result == DType::F32 && (code == Code::Exp || code == Code::Rsqrt);
  Term expanded;
  if (code != Code::Select && code != Code::Bitcast && !is_left_to_target) {
    const DType dtype = operands[0].dtype();
    if (is_narrow_float(dtype)) return compute_narrow(code, result, operands);
    if (is_integer(dtype) && (code == Code::Div || code == Code::Rem))
      return divide(code, operands[0], operands[1], target_.form == ACCY_FORM_VECTOR && operands[0].lanes() > 1);
    if ((code == Code::Sin || code == Code::Cos) && target_.form == ACCY_FORM_VECTOR && operands[0].lanes() == 1)
      return math::sin_or_cos_of_scalar(code, operands[0]);
    const Term a = operands.front();
    const Term b = operands.back();
    expanded = is_float(dtype)     ? math::expand(code, a, b, target_.features & ACCY_TARGET_SCALING)
               : is_integer(dtype) ? expand_integer(code, a, b)
                                   : expand_boolean(code, a, b);
  }
  return expanded ? expanded : Rules::compute(code, result, operands);
}

// f32 has over twice their digits, so rounding twice is harmless to all but fma.
Term ScalarRules::compute_narrow(Code code, DType result, List<Term> operands) {
  const DType wide = code == Code::Fma ? DType::F64 : DType::F32;
  Terms widened;
  for (const Term operand : operands) widened.push_back(convert_(operand, wide));
  if (code == Code::Fma) return convert_(add_to_odd(widened[0] * widened[1], widened[2]), result);
  return convert_(compute(code, is_comparison(code) ? result : wide, widened), result);
}

Term ScalarRules::between_threads(Term scalar, Callback<Term(Term)> fetch) {
  const DType dtype = scalar.dtype();
  if (target_.form != ACCY_FORM_THREAD || dtype == DType::I32) return fetch(scalar);
  const Term bits = bits_of(scalar);
  const auto fetch_low_word = [&](Term value) { return convert(fetch(convert(value, DType::U32)), bits.dtype()); };
  Term received = fetch_low_word(bits);
  if (byte_size(dtype) == 8) received = received | fetch_low_word(bits >> 32) << 32;
  return bitcast(received, dtype);
}

Terms ScalarRules::atomic(Op op, List<Term> operands) {
  KernelBuilder& k = *operands[0].builder;
  if (op.code() == Code::AtomicLoad) {
    const DType dtype = op.result().dtype();
    const DType loaded = is_float(dtype) ? unsigned_of(byte_size(dtype)) : dtype;
    return {bitcast(k.atomic_load(operands[0], operands[1], MemoryOrder::of(op), loaded), dtype)};
  }
  const DType dtype = operands[0].dtype();
  if (op.code() == Code::Atomic && is_float(dtype) && op.attribute("kind").text() != "exchange")
    return {update_float(op, operands[0], operands[1], operands[2])};
  Terms integers = operands.copy();
  integers[0] = bits_of(operands[0]);
  if (op.code() == Code::CompareExchange) integers[3] = bits_of(operands[3]);
  Terms results = k.remake(op, integers);
  for (Term& result : results) result = bitcast(result, dtype);
  return results;
}

// The devices' own float atomics flush subnormals, or lose NaN and the sign of zero.
Term ScalarRules::update_float(Op op, Term value, Term buffer, Term index) {
  KernelBuilder& k = *value.builder;
  const DType dtype = value.dtype();
  const MemoryOrder order = MemoryOrder::of(op);
  const std::string_view kind = op.attribute("kind").text();
  const Code code = kind == "add" ? Code::Add : kind == "min" ? Code::Min : Code::Max;
  const Term first = k.atomic_load(buffer, index, {"relaxed", order.scope}, unsigned_of(byte_size(dtype)));
  const Terms last = k.repeat({first}, [&](const Terms& expected) -> Terms {
    const Term updated = compute(code, dtype, {bitcast(expected[0], dtype), value});
    const Term found = k.compare_exchange(bits_of(updated), buffer, index, expected[0], order);
    return {unequal(found, expected[0]), found};
  });
  return bitcast(last[0], dtype);
}

}  // namespace accy
