// Most operations are an operator or a builtin. Integers are computed unsigned wherever they could overflow.
#include "source_expression.hpp"

#include <charconv>
#include <cmath>

#include "gpu/printing.hpp"

namespace accy::hip {
namespace {

enum Kinds { Floats = 1, Integers = 2, Numbers = 3, Predicates = 4 };

struct Operator {
  Code code;
  std::string_view sign;
  int kinds;
  bool may_overflow = false;
};

constexpr Operator operators[] = {
    {Code::Add, "+", Numbers, true}, {Code::Sub, "-", Numbers, true}, {Code::Mul, "*", Numbers, true},
    {Code::Div, "/", Numbers},       {Code::Rem, "%", Integers},      {Code::Shl, "<<", Integers, true},
    {Code::And, "&", Integers},      {Code::Or, "|", Integers},       {Code::Xor, "^", Integers},
    {Code::And, "&&", Predicates},   {Code::Or, "||", Predicates},    {Code::Xor, "!=", Predicates},
    {Code::Eq, "==", Numbers},       {Code::Ne, "!=", Numbers},       {Code::Lt, "<", Numbers},
    {Code::Le, "<=", Numbers},
};

constexpr std::pair<Code, std::string_view> float_builtins[] = {
    {Code::Abs, "fabs"}, {Code::Fma, "fma"}, {Code::Floor, "floor"}, {Code::Ceil, "ceil"}, {Code::RoundEven, "rint"},
};

DType bits_of(DType dtype) { return unsigned_of(byte_size(dtype)); }
/// The unsigned type that C++ does not promote.
DType word_of(DType dtype) { return byte_size(dtype) == 8 ? DType::U64 : DType::U32; }

std::string bit_cast(DType to, std::string_view value) {
  return concat("__builtin_bit_cast(", type_name(to), ", ", value, ')');
}

/// An expression whose type is `from`, as one of type `to`.
std::string retyped(DType to, DType from, const std::string& expression) {
  return to == from ? expression : concat('(', type_name(to), ")(", expression, ')');
}

/// The type of an operator's result, after C++'s promotions.
DType promoted(DType dtype) { return is_integer(dtype) && byte_size(dtype) < 4 ? DType::I32 : dtype; }

template <class Float>
std::string decimal(Float number, std::string_view suffix) {
  char digits[32];
  const std::string_view text(digits,
                              std::to_chars(digits, std::end(digits), number, std::chars_format::scientific).ptr);
  return std::signbit(number) ? concat('(', text, suffix, ')') : concat(text, suffix);
}

/// The instruction prefers a number to a NaN, and LLVM lets it choose between zeros.
std::string float_extremum(bool is_max, const Operand& a, const Operand& b) {
  const DType bits = bits_of(a.dtype);
  const std::string either = concat(bit_cast(bits, a.text), is_max ? " & " : " | ", bit_cast(bits, b.text));
  return concat(a, " == ", b, " ? ", bit_cast(a.dtype, either), " : ", a, is_max ? " > " : " < ", b, " || ", a,
                " != ", a, " ? ", a, " : ", b);
}

std::string on_floats(Op op, List<Operand> operands) {
  const Operand& a = operands[0];
  const bool is_single = a.dtype == DType::F32;
  switch (op.code()) {
    case Code::Neg: return concat('-', a);
    case Code::Max:
    case Code::Min: return float_extremum(op.code() == Code::Max, a, operands[1]);
    case Code::Sqrt: return concat(is_single ? "sqrt_f32(" : "__ocml_sqrt_f64(", a, ')');
    default: break;
  }
  for (const auto& [code, name] : float_builtins) {
    if (code != op.code()) continue;
    std::string call = concat("__builtin_", name, is_single ? "f(" : "(", a);
    for (const Operand& operand : operands.subspan(1)) call += concat(", ", operand);
    return call + ')';
  }
  refuse(op);
}

std::string on_integers(Op op, List<Operand> operands) {
  const Operand& a = operands[0];
  const DType dtype = a.dtype;
  const std::string_view size_suffix = byte_size(dtype) == 8 ? "ll(" : "(";
  const auto shifted_as = [&](DType as) {
    return retyped(dtype, promoted(as), concat(cast(as, a), " >> ", operands[1]));
  };
  switch (op.code()) {
    case Code::Neg: return wrapping(literal(dtype, 0), "-", a);
    case Code::Abs:
      return is_unsigned(dtype) ? a.text : concat(a, " < 0 ? ", wrapping(literal(dtype, 0), "-", a), " : ", a);
    case Code::Not: return retyped(dtype, promoted(dtype), concat('~', a));
    case Code::Max: return concat(a, " > ", operands[1], " ? ", a, " : ", operands[1]);
    case Code::Min: return concat(a, " < ", operands[1], " ? ", a, " : ", operands[1]);
    case Code::Shr: return shifted_as(bits_of(dtype));
    case Code::Sar: return shifted_as(signed_of(byte_size(dtype)));
    case Code::Popcount:
      return retyped(dtype, DType::I32, concat("__builtin_popcount", size_suffix, cast(bits_of(dtype), a), ')'));
    case Code::Clz: {
      const int spare = bit_width(word_of(dtype)) - bit_width(dtype);
      return retyped(dtype, DType::I32,
                     concat(a, " == 0 ? ", bit_width(dtype), " : __builtin_clz", size_suffix, cast(bits_of(dtype), a),
                            spare ? concat(") - ", spare) : ")"));
    }
    default: refuse(op);
  }
}

std::string convert(Op op, const Operand& value) {
  const DType to = op.result().dtype();
  if (to == value.dtype) return value.text;
  if (!is_narrow_float(to) && !is_narrow_float(value.dtype)) return cast(to, value);
  if (value.dtype == DType::F32 && to == DType::F16) return concat("to_f16(", value, ')');
  if (to != DType::F32) refuse(op);
  if (value.dtype == DType::F16) return concat("(f32)__builtin_bit_cast(_Float16, ", value, ')');
  // A bf16 is the upper half of its f32.
  return bit_cast(to, concat(cast(DType::U32, value), " << 16"));
}

}  // namespace

std::string type_name(DType dtype, int64_t lanes) {
  if (dtype == DType::I1) return "bool";
  if (is_complex(dtype) || (is_float(dtype) && byte_size(dtype) == 1))
    throw Error(ACCY_ERROR_UNSUPPORTED, concat("the hip backend has no type for ", dtype));
  const std::string element = concat(is_narrow_float(dtype) ? 'u' : info(dtype).kind, bit_width(dtype));
  return lanes == 1 ? element : concat(element, 'x', lanes);
}

Operand literal(DType dtype, uint64_t bits) {
  if (dtype == DType::I1) return {dtype, bits ? "true" : "false"};
  if (dtype == DType::F32 || dtype == DType::F64) {
    const auto single = std::bit_cast<float>(static_cast<uint32_t>(bits));
    const double number = float_value(dtype, bits);
    if (number != 0 && !(dtype == DType::F32 ? std::isnormal(single) : std::isnormal(number)))
      return {dtype, bit_cast(dtype, literal(bits_of(dtype), bits).text)};
    return {dtype, dtype == DType::F32 ? decimal(single, "f") : decimal(number, "")};
  }
  const bool is_negative = is_signed(dtype) && integer_value(dtype, bits) < 0;
  const std::string_view suffix = byte_size(dtype) == 8 ? "ll" : "";
  if (byte_size(dtype) < 4) return {dtype, concat('(', type_name(dtype), ')', integer_value(dtype, bits))};
  if (is_unsigned(dtype)) return {dtype, concat(bits, 'u', suffix)};
  if (!is_negative) return {dtype, concat(bits, suffix)};
  // C++ has no literal for the lowest number.
  if (bits == all_bits(dtype) / 2 + 1) return {dtype, cast(dtype, literal(bits_of(dtype), bits))};
  return {dtype, concat('(', integer_value(dtype, bits), suffix, ')')};
}

std::string cast(DType to, const Operand& operand) {
  return to == operand.dtype ? operand.text : concat('(', type_name(to), ')', operand);
}

std::string from_bits(DType to, const Operand& bits) {
  if (to == DType::I1) return concat(cast(DType::U8, bits), " != 0");
  const std::string low = cast(is_integer(to) ? to : bits_of(to), bits);
  return to == DType::F32 || to == DType::F64 ? bit_cast(to, low) : low;
}

std::string wrapping(const Operand& a, std::string_view sign, const Operand& b) {
  const DType word = word_of(a.dtype);
  return retyped(a.dtype, word, concat(cast(word, a), ' ', sign, ' ', cast(word, b)));
}

std::string print_elementwise(Op op, List<Operand> operands) {
  const Operand& a = operands[0];
  const DType result = op.result().dtype();
  switch (op.code()) {
    case Code::Select: return concat(a, " ? ", operands[1], " : ", operands[2]);
    case Code::Convert: return convert(op, a);
    case Code::Bitcast: return bit_cast(result, a.text);
    default: break;
  }
  if (is_narrow_float(a.dtype)) refuse(op);
  const Kinds kind = is_float(a.dtype) ? Floats : is_integer(a.dtype) ? Integers : Predicates;
  for (const Operator& row : operators) {
    if (row.code != op.code() || !(row.kinds & kind)) continue;
    if (kind == Integers && row.may_overflow) return wrapping(a, row.sign, operands[1]);
    return retyped(result, promoted(result), concat(a, ' ', row.sign, ' ', operands[1]));
  }
  if (kind == Floats) return on_floats(op, operands);
  if (kind == Integers) return on_integers(op, operands);
  if (op.code() != Code::Not) refuse(op);
  return concat('!', a);
}

void refuse(Op op) { gpu::refuse(op, "the hip backend has no source"); }

}  // namespace accy::hip
