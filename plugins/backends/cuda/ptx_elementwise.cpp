// Most operations are one row of a table. The functions after it cover what PTX lacks.
#include "ptx_elementwise.hpp"

#include <algorithm>
#include <limits>
#include <numbers>
#include <optional>

#include "gpu/printing.hpp"

namespace accy::cuda {
namespace {

/// The type suffix that an integer instruction takes.
enum Suffix { Own, Bits, Signed, Unsigned };

/// Whether the result may leave the range of an 8- or 16-bit type.
enum Range { Stays, Leaves };

struct Instruction {
  Code code;
  std::string_view on_floats;
  std::string_view on_integers = {};
  Suffix suffix = Own;
  Range range = Stays;
};

// Without .rn, the driver's compiler may fuse a product and a sum.
constexpr Instruction instructions[] = {
    {Code::Add, "add.rn", "add", Own, Leaves},
    {Code::Sub, "sub.rn", "sub", Own, Leaves},
    {Code::Mul, "mul.rn", "mul.lo", Own, Leaves},
    {Code::Div, "div.rn", "div"},
    {Code::Rem, {}, "rem"},
    {Code::Max, "max", "max"},
    {Code::Min, "min", "min"},
    {Code::Neg, "neg", "neg", Signed, Leaves},
    {Code::Abs, "abs", "abs", Own, Leaves},
    {Code::Eq, "setp.eq", "setp.eq"},
    {Code::Ne, "setp.neu", "setp.ne"},  // on floats, ne is false with a NaN
    {Code::Lt, "setp.lt", "setp.lt"},
    {Code::Le, "setp.le", "setp.le"},
    {Code::And, {}, "and", Bits},
    {Code::Or, {}, "or", Bits},
    {Code::Xor, {}, "xor", Bits},
    {Code::Not, {}, "not", Bits, Leaves},
    {Code::Shl, {}, "shl", Bits, Leaves},
    {Code::Shr, {}, "shr", Unsigned, Leaves},
    {Code::Sar, {}, "shr", Signed, Leaves},
    {Code::Popcount, {}, "popc", Bits},
    {Code::Clz, {}, "clz", Bits},
    {Code::Sqrt, "sqrt.rn"},
    {Code::Fma, "fma.rn"},
    {Code::Floor, "cvt.rmi"},
    {Code::Ceil, "cvt.rpi"},
    {Code::RoundEven, "cvt.rni"},
};

class ElementwisePrinter {
 public:
  ElementwisePrinter(Writer& writer, const Goal& goal, Op op)
      : writer_(writer), goal_(goal), op_(op), result_(op.result().dtype()) {}

  Operand print(List<Operand> operands) {
    const Operand& first = operands[0];
    switch (op_.code()) {
      case Code::Select: return select(first, operands[1], operands[2]);
      case Code::Convert: return convert(writer_.in_register(first), result_);
      case Code::Bitcast: return bitcast(writer_.in_register(first));
      default: break;
    }
    if (const auto approximation = approximate(operands)) return *approximation;
    for (const Instruction& row : instructions) {
      if (row.code != op_.code() || is_half(first.dtype)) continue;
      if (is_float(first.dtype) && !row.on_floats.empty()) return on_floats(row, operands);
      if (is_integer(first.dtype) && !row.on_integers.empty()) return on_integers(row, operands);
      if (first.dtype == DType::I1 && row.suffix == Bits) return apply(concat(row.on_integers, ".pred"), operands);
    }
    refuse(op_);
  }

 private:
  Operand apply(std::string_view instruction, List<Operand> operands) {
    std::string sources = operands[0].text;
    for (const Operand& operand : operands.subspan(1)) sources += concat(", ", operand.text);
    return writer_.compute(result_, instruction, {sources});
  }

  // ---- Floats ----

  /// None of these flushes subnormals.
  std::optional<Operand> approximate(List<Operand> operands) {
    if (!goal_.is_fast || result_ != DType::F32) return {};
    const Operand log2e = immediate(result_, float_bits(result_, std::numbers::log2e));
    switch (op_.code()) {
      case Code::Exp: return apply("ex2.approx.f32", {apply("mul.rn.f32", {operands[0], log2e})});
      case Code::Rsqrt: return apply("rsqrt.approx.f32", operands);
      case Code::Sqrt: return apply("sqrt.approx.f32", operands);
      case Code::Div: return needs_last_bit() ? std::nullopt : std::optional(apply("div.full.f32", operands));
      default: return {};
    }
  }

  /// Whether the quotient only scales, or decides a whole number or a comparison. The expansion of rem has all three.
  bool needs_last_bit() const {
    constexpr uint64_t fraction = (1 << 23) - 1;
    if (const Attribute divisor = constant_of(op_.operand(1)); divisor && (divisor.bits() & fraction) == 0) return true;
    return std::ranges::any_of(op_.result().users(), [](Op user) {
      const Code code = user.code();
      return code == Code::Floor || code == Code::Ceil || is_comparison(code) ||
             (code == Code::Convert && is_integer(user.result().dtype()));
    });
  }

  Operand on_floats(const Instruction& row, List<Operand> operands) {
    const std::string_view type = register_type(operands[0].dtype);
    if (row.code == Code::Max || row.code == Code::Min) return extremum(row.on_floats, operands[0], operands[1]);
    return apply(concat(row.on_floats, type, row.on_floats.starts_with("cvt") ? type : ""), operands);
  }

  /// PTX's min and max order -0 below +0, but prefer a number to a NaN.
  Operand extremum(std::string_view name, const Operand& a, const Operand& b) {
    if (result_ == DType::F32 && goal_.has_nan_min_max()) return apply(concat(name, ".NaN.f32"), {a, b});
    const Operand number = apply(concat(name, register_type(result_)), {a, b});
    const Operand has_nan = writer_.compute(DType::I1, concat("setp.nan", register_type(result_)), {a, b});
    return select(has_nan, immediate(result_, float_bits(result_, std::numeric_limits<double>::quiet_NaN())), number);
  }

  // ---- Integers ----

  Operand on_integers(const Instruction& row, List<Operand> given) {
    const DType dtype = given[0].dtype;
    if (row.code == Code::Abs && is_unsigned(dtype)) return given[0];
    if (row.code == Code::Rem && is_signed(dtype)) return signed_remainder(given[0], given[1]);
    if (row.code == Code::Popcount || row.code == Code::Clz) return count_bits(row, given[0]);

    std::vector<Operand> operands = given.copy();
    if (row.suffix == Signed) operands[0] = resize(operands[0], signed_of(byte_size(dtype)));
    if (row.suffix == Unsigned) operands[0] = resize(operands[0], unsigned_of(byte_size(dtype)));
    const bool shifts = row.code == Code::Shl || row.code == Code::Shr || row.code == Code::Sar;
    if (shifts && !operands[1].is_immediate()) operands[1] = resize(operands[1], DType::U32);

    const auto suffix = row.suffix == Bits ? bits_type(dtype) : register_type(operands[0].dtype);
    const Operand result = apply(concat(row.on_integers, suffix), operands);
    return row.range == Leaves ? wrap(result, result_) : result;
  }

  /// PTX leaves the sign of a remainder of negative numbers to the machine.
  Operand signed_remainder(const Operand& a, const Operand& b) {
    const std::string_view type = register_type(result_);
    const Operand quotient = apply(concat("div", type), {a, b});
    return apply(concat("sub", type), {a, apply(concat("mul.lo", type), {quotient, b})});
  }

  /// Both instructions look at the whole register, and give 32 bits.
  Operand count_bits(const Instruction& row, const Operand& value) {
    const Operand bits = resize(value, unsigned_of(byte_size(result_)));
    Operand count = writer_.compute(DType::U32, concat(row.on_integers, bits_type(result_)), {bits});
    if (row.code == Code::Clz && is_narrow(result_))
      count = writer_.compute(DType::U32, "sub.u32", {count, concat(32 - bit_width(result_))});
    return resize(count, result_);
  }

  /// The low bits of a register of `dtype`'s size, extended again if that is an 8- or 16-bit type.
  Operand wrap(const Operand& value, DType dtype) {
    if (!is_narrow(dtype)) return {dtype, value.text};
    return writer_.compute(dtype, concat("cvt", register_type(dtype), memory_type(dtype)),
                           {writer_.in_register(value)});
  }

  /// An integer as one of another type.
  Operand resize(const Operand& value, DType to) {
    if (value.dtype == to) return value;
    if (bits_type(value.dtype) == bits_type(to)) return wrap(value, to);
    return wrap(writer_.compute(to, concat("cvt", register_type(to), register_type(value.dtype)), {value}), to);
  }

  // ---- Any type ----

  Operand select(const Operand& condition, const Operand& a, const Operand& b) {
    if (result_ != DType::I1) return apply(concat("selp", register_type(result_)), {a, b, condition});
    const Operand otherwise = apply("and.pred", {apply("not.pred", {condition}), b});
    return apply("or.pred", {apply("and.pred", {condition, a}), otherwise});
  }

  Operand convert(const Operand& value, DType to) {
    const DType from = value.dtype;
    if (from == to) return value;
    if (is_half(from) || is_half(to)) return convert_half(value, to);
    if (from == DType::I1) return select(value, immediate(to, number_bits(to, 1)), immediate(to, 0));
    if (is_integer(from) && is_integer(to)) return resize(value, to);
    if (to == DType::I1)
      return apply(concat(is_float(from) ? "setp.neu" : "setp.ne", register_type(from)), {value, immediate(from, 0)});

    // A conversion that is always exact must name no rounding, and any other must name one.
    const std::string_view rounding = is_integer(to) ? ".rzi" : from == DType::F32 ? "" : ".rn";
    return apply(concat("cvt", rounding, register_type(to), register_type(from)), {value});
  }

  Operand convert_half(const Operand& value, DType to) {
    const DType from = value.dtype;
    if (from == DType::F32 && to == DType::F16) return apply("cvt.rn.f16.f32", {value});
    if (from == DType::F16 && to == DType::F32) return apply("cvt.f32.f16", {value});
    if (from == DType::F32 && goal_.has_bf16_conversion()) return apply("cvt.rn.bf16.f32", {value});
    if (to != DType::F32) refuse(op_);
    // A bf16 is the upper half of its f32.
    return writer_.compute(to, "shl.b32", {writer_.compute(DType::U32, "cvt.u32.u16", {value}), "16"});
  }

  Operand bitcast(const Operand& value) {
    if (is_integer(value.dtype) && is_integer(result_)) return resize(value, result_);
    if (is_narrow(result_)) return apply(concat("cvt", register_type(result_), memory_type(result_)), {value});
    if (is_narrow(value.dtype)) return apply("cvt.u16.u32", {value});
    return apply(concat("mov", bits_type(result_)), {value});
  }

  Writer& writer_;
  const Goal& goal_;
  Op op_;
  DType result_;
};

}  // namespace

Operand print_elementwise(Writer& writer, const Goal& goal, Op op, List<Operand> operands) {
  return ElementwisePrinter(writer, goal, op).print(operands);
}

void refuse(Op op) { gpu::refuse(op, "the cuda backend has no PTX"); }

}  // namespace accy::cuda
