// Elementwise arithmetic on tensors, written as formulas. Unlike support/expression it never broadcasts, so that
// operands whose types do not agree are refused.
#pragma once

#include <accy/builder.hpp>

namespace accy::stablehlo {

/// A value, and where to build on it. The builder must outlive it.
struct Tensor {
  const Builder* builder = nullptr;
  Value value;

  DType dtype() const { return value.dtype(); }
  /// A constant of the same type.
  Tensor filled(double number) const;
  Tensor filled_with_bits(uint64_t bits) const;
  Tensor convert(DType dtype) const { return {builder, builder->convert(value, dtype)}; }
  Tensor bitcast(DType dtype) const { return {builder, builder->bitcast(value, dtype)}; }
};

/// A tensor, or a number that takes the type of the tensor beside it.
struct Operand {
  Operand(Tensor tensor) : tensor(tensor) {}
  Operand(double number) : number(number) {}

  Tensor tensor;
  double number = 0;
};

/// One operand at least must be a tensor.
Tensor apply(Code code, List<Operand> operands);
/// One of `a` and `b` at least must be a tensor.
Tensor select(Tensor condition, Operand a, Operand b);

inline Tensor operator+(Operand a, Operand b) { return apply(Code::Add, {a, b}); }
inline Tensor operator-(Operand a, Operand b) { return apply(Code::Sub, {a, b}); }
inline Tensor operator*(Operand a, Operand b) { return apply(Code::Mul, {a, b}); }
inline Tensor operator/(Operand a, Operand b) { return apply(Code::Div, {a, b}); }
inline Tensor operator&(Operand a, Operand b) { return apply(Code::And, {a, b}); }
inline Tensor operator|(Operand a, Operand b) { return apply(Code::Or, {a, b}); }
inline Tensor operator^(Operand a, Operand b) { return apply(Code::Xor, {a, b}); }
inline Tensor operator<<(Operand a, Operand b) { return apply(Code::Shl, {a, b}); }
inline Tensor operator>>(Operand a, Operand b) { return apply(Code::Shr, {a, b}); }
inline Tensor operator<(Operand a, Operand b) { return apply(Code::Lt, {a, b}); }
inline Tensor operator>(Operand a, Operand b) { return apply(Code::Lt, {b, a}); }
inline Tensor operator<=(Operand a, Operand b) { return apply(Code::Le, {a, b}); }
inline Tensor operator>=(Operand a, Operand b) { return apply(Code::Le, {b, a}); }
inline Tensor operator-(Tensor a) { return apply(Code::Neg, {a}); }
inline Tensor operator~(Tensor a) { return apply(Code::Not, {a}); }

inline Tensor equal(Operand a, Operand b) { return apply(Code::Eq, {a, b}); }
inline Tensor unequal(Operand a, Operand b) { return apply(Code::Ne, {a, b}); }
inline Tensor maximum(Operand a, Operand b) { return apply(Code::Max, {a, b}); }
inline Tensor minimum(Operand a, Operand b) { return apply(Code::Min, {a, b}); }
inline Tensor atan2(Operand y, Operand x) { return apply(Code::Atan2, {y, x}); }
inline Tensor pow(Operand a, Operand b) { return apply(Code::Pow, {a, b}); }
inline Tensor fma(Operand a, Operand b, Operand c) { return apply(Code::Fma, {a, b, c}); }
inline Tensor abs(Tensor a) { return apply(Code::Abs, {a}); }
inline Tensor floor(Tensor a) { return apply(Code::Floor, {a}); }
inline Tensor sqrt(Tensor a) { return apply(Code::Sqrt, {a}); }
inline Tensor exp(Tensor a) { return apply(Code::Exp, {a}); }
inline Tensor expm1(Tensor a) { return apply(Code::Expm1, {a}); }
inline Tensor log(Tensor a) { return apply(Code::Log, {a}); }
inline Tensor log1p(Tensor a) { return apply(Code::Log1p, {a}); }
inline Tensor sin(Tensor a) { return apply(Code::Sin, {a}); }
inline Tensor cos(Tensor a) { return apply(Code::Cos, {a}); }

inline Tensor is_nan(Tensor a) { return unequal(a, a); }
Tensor is_inf(Tensor a);
/// `a`, negated where the sign bit of `sign` is set.
Tensor times_sign(Tensor a, Tensor sign);
/// The coefficients go from the constant term up.
Tensor polynomial(Tensor x, List<double> coefficients);

}  // namespace accy::stablehlo
