// Element types, and scalars of them as bits. Bits are zero-extended to 64.
#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "base.h"

namespace accy {

enum class DType : accy_dtype {
  I1 = ACCY_I1,
  I8 = ACCY_I8,
  I16 = ACCY_I16,
  I32 = ACCY_I32,
  I64 = ACCY_I64,
  U8 = ACCY_U8,
  U16 = ACCY_U16,
  U32 = ACCY_U32,
  U64 = ACCY_U64,
  F16 = ACCY_F16,
  BF16 = ACCY_BF16,
  F32 = ACCY_F32,
  F64 = ACCY_F64,
  F8E4M3FN = ACCY_F8E4M3FN,
  F8E5M2 = ACCY_F8E5M2,
  C64 = ACCY_C64,
  C128 = ACCY_C128,
};

struct DTypeInfo {
  DType dtype;
  std::string_view name;  // as in MLIR
  char kind;              // as in NumPy: b, i, u, f or c
  int bytes;
  int fraction_bits;
};

/// What an array may hold.
inline constexpr std::array<DTypeInfo, 17> array_dtypes{{
    {DType::I1, "i1", 'b', 1, 0},
    {DType::I8, "i8", 'i', 1, 0},
    {DType::I16, "i16", 'i', 2, 0},
    {DType::I32, "i32", 'i', 4, 0},
    {DType::I64, "i64", 'i', 8, 0},
    {DType::U8, "ui8", 'u', 1, 0},
    {DType::U16, "ui16", 'u', 2, 0},
    {DType::U32, "ui32", 'u', 4, 0},
    {DType::U64, "ui64", 'u', 8, 0},
    {DType::F16, "f16", 'f', 2, 10},
    {DType::BF16, "bf16", 'f', 2, 7},
    {DType::F32, "f32", 'f', 4, 23},
    {DType::F64, "f64", 'f', 8, 52},
    {DType::F8E4M3FN, "f8E4M3FN", 'f', 1, 3},
    {DType::F8E5M2, "f8E5M2", 'f', 1, 2},
    {DType::C64, "complex<f32>", 'c', 8, 23},
    {DType::C128, "complex<f64>", 'c', 16, 52},
}};
/// What operations compute with: all but the complex types. Only these have their scalars as bits.
inline constexpr std::span<const DTypeInfo, 15> dtypes{array_dtypes.data(), 15};

constexpr const DTypeInfo& info(DType dtype) { return array_dtypes[static_cast<size_t>(dtype) - 1]; }
constexpr int byte_size(DType dtype) { return info(dtype).bytes; }
constexpr int bit_width(DType dtype) { return dtype == DType::I1 ? 1 : 8 * byte_size(dtype); }
constexpr bool is_float(DType dtype) { return info(dtype).kind == 'f'; }
constexpr bool is_signed(DType dtype) { return info(dtype).kind == 'i'; }
constexpr bool is_unsigned(DType dtype) { return info(dtype).kind == 'u'; }
constexpr bool is_integer(DType dtype) { return is_signed(dtype) || is_unsigned(dtype); }
constexpr bool is_complex(DType dtype) { return info(dtype).kind == 'c'; }
/// The floats that are computed, and accumulated, in f32.
constexpr bool is_narrow_float(DType dtype) { return is_float(dtype) && byte_size(dtype) < 4; }
/// The type of a complex number's two parts. Any other type is its own.
constexpr DType part_of(DType dtype) {
  return dtype == DType::C64 ? DType::F32 : dtype == DType::C128 ? DType::F64 : dtype;
}
/// For f32 and f64.
constexpr DType complex_of(DType part) { return part == DType::F32 ? DType::C64 : DType::C128; }
/// The greatest value of a float type: infinity, if it has one.
constexpr double highest_float(DType dtype) {
  return dtype == DType::F8E4M3FN ? 448 : std::numeric_limits<double>::infinity();
}
constexpr uint64_t all_bits(DType dtype) { return ~uint64_t{0} >> (64 - bit_width(dtype)); }
inline void append(std::string& text, DType dtype) { text += info(dtype).name; }

constexpr DType signed_of(int bytes) { return DType{ACCY_I8 + std::countr_zero(static_cast<unsigned>(bytes)) + 0U}; }
constexpr DType unsigned_of(int bytes) { return DType{ACCY_U8 + std::countr_zero(static_cast<unsigned>(bytes)) + 0U}; }

/// The narrow floats as C++ types, which hold their bits.
enum class Float16 : uint16_t {};
enum class BFloat16 : uint16_t {};

template <class T>
concept ElementType =
    (std::is_arithmetic_v<T> && sizeof(T) <= 8) || std::is_same_v<T, Float16> || std::is_same_v<T, BFloat16>;

template <ElementType T>
inline constexpr DType dtype_of = std::is_same_v<T, bool>       ? DType::I1
                                  : std::is_same_v<T, Float16>  ? DType::F16
                                  : std::is_same_v<T, BFloat16> ? DType::BF16
                                  : std::is_same_v<T, float>    ? DType::F32
                                  : std::is_same_v<T, double>   ? DType::F64
                                  : std::is_signed_v<T>         ? signed_of(sizeof(T))
                                                                : unsigned_of(sizeof(T));

inline uint64_t load_bits(DType dtype, const void* elements, size_t index = 0) {
  static_assert(std::endian::native == std::endian::little);
  uint64_t bits = 0;
  std::memcpy(&bits, static_cast<const char*>(elements) + index * byte_size(dtype), byte_size(dtype));
  return bits;
}

inline void store_bits(DType dtype, void* elements, size_t index, uint64_t bits) {
  std::memcpy(static_cast<char*>(elements) + index * byte_size(dtype), &bits, byte_size(dtype));
}

/// The value of an integer or i1, sign-extended if its type is signed.
constexpr int64_t integer_value(DType dtype, uint64_t bits) {
  const int spare = is_signed(dtype) ? 64 - bit_width(dtype) : 0;
  return static_cast<int64_t>(bits << spare) >> spare;
}

/// The exact value of a float. It does not depend on the floating-point mode.
constexpr double float_value(DType dtype, uint64_t bits) {
  if (dtype == DType::F64) return std::bit_cast<double>(bits);
  const int fraction_bits = info(dtype).fraction_bits;
  const int top = (1 << (bit_width(dtype) - 1 - fraction_bits)) - 1;
  const uint64_t sign = bits >> (bit_width(dtype) - 1) << 63;
  int exponent = static_cast<int>(bits >> fraction_bits) & top;
  uint64_t fraction = bits << (64 - fraction_bits);
  const bool is_special = dtype == DType::F8E4M3FN ? (bits & 0x7f) == 0x7f : exponent == top;
  if (is_special) return std::bit_cast<double>(sign | uint64_t{0x7ff} << 52 | fraction >> 12);
  if (exponent == 0) {
    if (fraction == 0) return std::bit_cast<double>(sign);
    exponent = -std::countl_zero(fraction);
    fraction <<= 1 - exponent;
  }
  return std::bit_cast<double>(sign | static_cast<uint64_t>(exponent - top / 2 + 1023) << 52 | fraction >> 12);
}

/// The float nearest to `value`, ties to even. It does not depend on the floating-point mode.
constexpr uint64_t float_bits(DType dtype, double value) {
  const auto bits = std::bit_cast<uint64_t>(value);
  if (dtype == DType::F64) return bits;
  const int fraction_bits = info(dtype).fraction_bits;
  const int top = (1 << (bit_width(dtype) - 1 - fraction_bits)) - 1;
  const uint64_t sign = bits >> 63 << (bit_width(dtype) - 1);
  const uint64_t overflow = dtype == DType::F8E4M3FN ? 0x7f : static_cast<uint64_t>(top) << fraction_bits;
  if (bits << 1 > uint64_t{0x7ff} << 53) return sign | overflow | uint64_t{1} << (fraction_bits - 1);
  const int exponent = static_cast<int>(bits >> 52 & 0x7ff) - 1023 + top / 2;
  if (exponent > top) return sign | overflow;
  const int dropped = 52 - fraction_bits + (exponent < 1 ? 1 - exponent : 0);
  if (dropped > 53) return sign;
  const uint64_t significand = bits << 12 >> 12 | uint64_t{1} << 52;
  const uint64_t rounded = (significand + (uint64_t{1} << (dropped - 1)) - 1 + (significand >> dropped & 1)) >> dropped;
  // The significand's leading bit, and a carry out of it, add to the exponent.
  const uint64_t magnitude = (static_cast<uint64_t>(exponent < 1 ? 0 : exponent - 1) << fraction_bits) + rounded;
  return sign | (magnitude < overflow ? magnitude : overflow);
}

/// The bits of a number in any of `dtypes`. For an integer type it must be whole and fit an int64_t.
constexpr uint64_t number_bits(DType dtype, double value) {
  return is_float(dtype) ? float_bits(dtype, value)
                         : static_cast<uint64_t>(static_cast<int64_t>(value)) & all_bits(dtype);
}

}  // namespace accy
