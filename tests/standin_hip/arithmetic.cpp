// C++'s operators and conversions and the compiler's builtins, on each lane.
#include <cmath>
#include <functional>
#include <limits>
#include <type_traits>
#include <utility>

#include "actions.hpp"
#include "api.hpp"

namespace hip_standin {
namespace {

template <class T>
T unpack(uint64_t bits) {
  using Word = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;
  if constexpr (std::is_floating_point_v<T>)
    return std::bit_cast<T>(static_cast<Word>(bits));
  else
    return static_cast<T>(std::is_same_v<T, bool> ? bits & 1 : bits);
}

uint64_t pack(float value) { return std::bit_cast<uint32_t>(value); }
uint64_t pack(double value) { return std::bit_cast<uint64_t>(value); }
uint64_t pack(std::integral auto value) { return static_cast<uint64_t>(value); }

enum Lanes { All, Active };

/// A function that cannot fault may also compute inactive lanes, which is faster: only variables must keep theirs.
template <Lanes Which, class... Inputs, class Function>
constexpr Action over(Function) {
  return [](const Step& step, Wave& wave) {
    [&]<size_t... Positions>(std::index_sequence<Positions...>) {
      uint64_t* const result = wave.registers[step.result].data();
      const uint64_t* const inputs[] = {wave.operand(step, Positions).data()...};
      const auto compute = [&](int lane) {
        result[lane] = pack(Function()(unpack<Inputs>(inputs[Positions][lane])...));
      };
      if (Which == Active) return wave.each_active(compute);
      for (int lane = 0, count = std::bit_width(wave.active); lane < count; ++lane) compute(lane);
    }(std::index_sequence_for<Inputs...>());
  };
}

void defined(bool condition, const char* otherwise) { require(condition, LaunchFailure, otherwise); }

template <class T>
T unless_overflow(bool overflows, const T& result) {
  defined(!overflows, "a signed integer overflows");
  return result;
}

template <class T>
T divisor(T a, T b) {
  defined(b != 0, "an integer is divided by zero");
  return unless_overflow(std::is_signed_v<T> && a == std::numeric_limits<T>::min() && b == static_cast<T>(-1), b);
}

template <class T>
int64_t shift_count(int64_t count) {
  defined(count >= 0 && count < int64_t{8 * sizeof(T)}, "a shift count is out of range");
  return count;
}

template <class T>
Action on_integers(std::string_view sign) {
  if (sign == "/") return over<Active, T, T>([](T a, T b) { return a / divisor(a, b); });
  if (sign == "%") return over<Active, T, T>([](T a, T b) { return a % divisor(a, b); });
  if (sign == "&") return over<All, T, T>(std::bit_and());
  if (sign == "|") return over<All, T, T>(std::bit_or());
  if (sign == "^") return over<All, T, T>(std::bit_xor());
  if (sign == ">>") return over<Active, T, int64_t>([](T a, int64_t b) { return a >> shift_count<T>(b); });
  if constexpr (std::is_unsigned_v<T>) {
    if (sign == "<<") return over<Active, T, int64_t>([](T a, int64_t b) { return a << shift_count<T>(b); });
  } else {
    if (sign == "+")
      return over<Active, T, T>([](T a, T b) { return unless_overflow(__builtin_add_overflow(a, b, &a), a); });
    if (sign == "-")
      return over<Active, T, T>([](T a, T b) { return unless_overflow(__builtin_sub_overflow(a, b, &a), a); });
  }
  return nullptr;
}

template <class T>
Action binary(std::string_view sign) {
  if (sign == "==") return over<All, T, T>(std::equal_to());
  if (sign == "!=") return over<All, T, T>(std::not_equal_to());
  if (sign == "<") return over<All, T, T>(std::less());
  if (sign == "<=") return over<All, T, T>(std::less_equal());
  if (sign == ">") return over<All, T, T>(std::greater());
  if constexpr (std::is_floating_point_v<T> || std::is_unsigned_v<T>) {
    if (sign == "+") return over<All, T, T>(std::plus());
    if (sign == "-") return over<All, T, T>(std::minus());
    if (sign == "*") return over<All, T, T>(std::multiplies());
  }
  if constexpr (std::is_floating_point_v<T>)
    return sign == "/" ? over<All, T, T>(std::divides()) : nullptr;
  else
    return on_integers<T>(sign);
}

/// Calls `visit` with a zero of the C++ type, for the types that C++ does not promote.
template <class Visit>
Action with_type(Scalar type, Visit visit) {
  switch (type) {
    case Scalar::I32: return visit(int32_t{});
    case Scalar::U32: return visit(uint32_t{});
    case Scalar::I64: return visit(int64_t{});
    case Scalar::U64: return visit(uint64_t{});
    case Scalar::F32: return visit(float{});
    case Scalar::F64: return visit(double{});
    default: return nullptr;
  }
}

template <class From>
Action extension() {
  return over<All, From>([](From value) { return value; });
}

template <class From, class To>
Action conversion() {
  if constexpr (std::is_floating_point_v<To>) {
    return over<All, From>([](From value) { return static_cast<To>(value); });
  } else if constexpr (std::is_floating_point_v<From>) {
    return over<Active, From>([](From value) {
      const From limit = std::ldexp(From{1}, std::numeric_limits<To>::digits);
      defined(value < limit && std::trunc(value) >= (std::is_signed_v<To> ? -limit : 0),
              "a float does not fit an integer");
      return static_cast<To>(value);
    });
  } else {
    return extension<From>();
  }
}

float widen_half(uint16_t bits) {
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  const float special = fraction ? NAN : INFINITY;
  const float magnitude = exponent == 31 ? special
                                         : std::ldexp(static_cast<float>(exponent ? fraction + 1024 : fraction),
                                                      std::max(exponent, 1) - 25);
  return bits >> 15 ? -magnitude : magnitude;
}

uint16_t round_to_half(float value) {
  const int sign = std::signbit(value) ? 0x8000 : 0;
  const float magnitude = std::fabs(value);
  if (std::isnan(value)) return 0x7e00;
  if (magnitude >= 65520) return sign | 0x7c00;
  const int exponent = std::max(std::ilogb(magnitude), -14);
  return sign | (((exponent + 14) << 10) + static_cast<int>(std::rint(std::ldexp(magnitude, 10 - exponent))));
}

/// As bad as the instruction may be: it flushes subnormals, and is off by one place in two cases of three.
float approximate_root(float x) {
  if (std::fpclassify(x) == FP_SUBNORMAL) return std::copysign(0.0F, x);
  const float root = std::sqrt(x);
  if (!std::isnormal(root)) return root;
  return std::bit_cast<float>(std::bit_cast<uint32_t>(root) + std::bit_cast<uint32_t>(x) % 3 - 1);
}

template <class T>
int leading_zeros(T value) {
  defined(value != 0, "__builtin_clz is given zero");
  return std::countl_zero(value);
}

#define FLOAT_BUILTINS(name)                                                                                       \
  {"__builtin_" #name "f", Scalar::F32, Scalar::F32, 1, over<All, float>([](float x) { return std::name(x); })}, { \
    "__builtin_" #name, Scalar::F64, Scalar::F64, 1, over<All, double>([](double x) { return std::name(x); })      \
  }

constexpr auto fused = [](auto a, auto b, auto c) { return std::fma(a, b, c); };
constexpr auto ones = [](auto x) { return std::popcount(x); };
constexpr auto zeros = [](auto x) { return leading_zeros(x); };

// __builtin_sqrt is left out, since older compilers approximate it.
const Builtin builtins[] = {
    FLOAT_BUILTINS(fabs),
    FLOAT_BUILTINS(floor),
    FLOAT_BUILTINS(ceil),
    FLOAT_BUILTINS(rint),
    {"__builtin_fmaf", Scalar::F32, Scalar::F32, 3, over<All, float, float, float>(fused)},
    {"__builtin_fma", Scalar::F64, Scalar::F64, 3, over<All, double, double, double>(fused)},
    {"__builtin_amdgcn_sqrtf", Scalar::F32, Scalar::F32, 1,
     over<All, float>([](float x) { return approximate_root(x); })},
    {"__ocml_sqrt_f64", Scalar::F64, Scalar::F64, 1, over<All, double>([](double x) { return std::sqrt(x); })},
    {"__builtin_popcount", Scalar::I32, Scalar::U32, 1, over<All, uint32_t>(ones)},
    {"__builtin_popcountll", Scalar::I32, Scalar::U64, 1, over<All, uint64_t>(ones)},
    {"__builtin_clz", Scalar::I32, Scalar::U32, 1, over<Active, uint32_t>(zeros)},
    {"__builtin_clzll", Scalar::I32, Scalar::U64, 1, over<Active, uint64_t>(zeros)},
    {"__builtin_amdgcn_ds_bpermute", Scalar::I32, Scalar::I32, 2, permute},
};

}  // namespace

Action binary_action(std::string_view sign, Scalar type) {
  if (sign == "&&") return over<All, bool, bool>(std::logical_and());
  if (sign == "||") return over<All, bool, bool>(std::logical_or());
  return with_type(type, [&]<class T>(T) { return binary<T>(sign); });
}

Action unary_action(std::string_view sign, Scalar type) {
  if (sign == "!") return over<All, bool>(std::logical_not());
  return with_type(type, [&]<class T>(T) -> Action {
    if constexpr (std::is_floating_point_v<T>)
      return sign == "-" ? over<All, T>(std::negate()) : nullptr;
    else
      return sign == "~" ? over<All, T>(std::bit_not()) : nullptr;
  });
}

Action conversion_action(Scalar from, Scalar to) {
  if (from == Scalar::F16 && to == Scalar::F32) return over<All, uint16_t>([](uint16_t x) { return widen_half(x); });
  if (from == Scalar::F32 && to == Scalar::F16) return over<All, float>([](float x) { return round_to_half(x); });
  if (!is_float(to)) {
    if (from == Scalar::Bool) return extension<bool>();
    if (from == Scalar::I8) return extension<int8_t>();
    if (from == Scalar::U8) return extension<uint8_t>();
    if (from == Scalar::I16) return extension<int16_t>();
    if (from == Scalar::U16) return extension<uint16_t>();
  }
  return with_type(
      from, [&]<class From>(From) { return with_type(to, []<class To>(To) { return conversion<From, To>(); }); });
}

void choose(const Step& step, Wave& wave) {
  over<All, bool, uint64_t, uint64_t>([](bool first, uint64_t a, uint64_t b) { return first ? a : b; })(step, wave);
}

const Builtin* arithmetic_builtin(std::string_view name) {
  for (const Builtin& builtin : builtins)
    if (builtin.name == name) return &builtin;
  return nullptr;
}

}  // namespace hip_standin
