// What the expansions share: the layout of f32 and f64, their bits, and polynomials.
//
// Everything here maps to single instructions of AVX2, which for 64-bit integers has no conversion,
// arithmetic shift or multiplication.
#pragma once

#include <limits>

#include "coefficients.hpp"
#include "kernel_builder/kernel_builder.hpp"

namespace accy::math {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

struct Format {
  DType dtype;
  int fraction_bits;
  int bias;
  double min_normal;

  bool is_f32() const { return dtype == DType::F32; }
  int digits() const { return fraction_bits + 1; }
  /// 2^-digits: the greatest relative error of one rounding.
  double roundoff() const { return 1 / static_cast<double>(uint64_t{1} << digits()); }
  /// Adding this to a much smaller number rounds that to an integer, and leaves it in the sum's low bits.
  double rounder() const { return static_cast<double>(uint64_t{3} << (fraction_bits - 1)); }
  uint64_t bits(double number) const { return float_bits(dtype, number); }
  double pick(double f32, double f64) const { return is_f32() ? f32 : f64; }
  List<double> pick(const Table& table) const { return is_f32() ? table.f32 : table.f64; }
};

inline Format format_of(Term x) {
  return x.dtype() == DType::F32 ? Format{DType::F32, 23, 127, 0x1p-126} : Format{DType::F64, 52, 1023, 0x1p-1022};
}

inline Term abs(Term x) { return apply(Code::Abs, {x}); }
inline Term sqrt(Term x) { return apply(Code::Sqrt, {x}); }
inline Term floor(Term x) { return apply(Code::Floor, {x}); }
inline Term round_even(Term x) { return apply(Code::RoundEven, {x}); }
/// A constant of x's element type.
inline Term like(Term x, Operand number) { return x.builder->number(x.dtype(), number); }

/// As a signed integer.
inline Term bits_of(Term x) { return bitcast(x, signed_of(byte_size(x.dtype()))); }
inline Term from_bits(Term bits) { return bitcast(bits, byte_size(bits.dtype()) == 4 ? DType::F32 : DType::F64); }
inline Term shift_down(Term bits, int count) { return apply(Code::Shr, {bits, count}); }
inline Term only_sign(Term bits) { return bits & uint64_t{1} << (bit_width(bits.dtype()) - 1); }
inline Term sign_of(Term x) { return only_sign(bits_of(x)); }
/// Negates x where `sign`, which has no other bit, is set.
inline Term flip_sign(Term x, Term sign) { return from_bits(bits_of(x) ^ sign); }
/// 2^n, from a sum of Format::rounder, the bias and n.
inline Term power_of_two(Term rounded) { return from_bits(bits_of(rounded) << format_of(rounded).fraction_bits); }

// These keep a NaN, and are one instruction where accy.min and accy.max are several.
inline Term at_most(Term x, double limit) { return select(limit < x, limit, x); }
inline Term at_least(Term x, double limit) { return select(x < limit, limit, x); }

/// The polynomial times `scale`, a power of two.
inline Term horner(Term x, const Table& table, double scale = 1) {
  const List<double> coefficients = format_of(x).pick(table);
  Term sum = like(x, coefficients.back() * scale);
  for (size_t i = coefficients.size() - 1; i-- > 0;) sum = fma(sum, x, coefficients[i] * scale);
  return sum;
}

/// Tells the backend that a kernel.if seldom takes its first region, which should then not get the registers.
inline void mark_rare(Op branch) {
  if (branch.code() == Code::If) branch.set("rare", branch.module().boolean(true));
}

/// `usual`, but in the lanes where `rare` holds, what `compute` gives. That runs only if there is one.
inline Terms patch(Term rare, const Terms& usual, Callback<Terms()> compute) {
  KernelBuilder& k = *rare.builder;
  const auto patched = [&] {
    Terms values = compute();
    for (size_t i = 0; i < values.size(); ++i) values[i] = select(rare, values[i], usual[i]);
    return values;
  };
  Terms values = k.branch(k.any(rare), patched, [&] { return usual; });
  if (!rare.constant_bits()) mark_rare(values[0].value.op());
  return values;
}

}  // namespace accy::math
