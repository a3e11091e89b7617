// The numbers of an authored kernel, and their operators. Each use of one adds an operation to the kernel.
#pragma once

#include <cmath>

#include "site.hpp"

namespace accy::kernel {

/// A number that a thread has computed. It never changes: a Var does.
template <ElementType T>
class Val {
 public:
  using Number = T;

  Val(Site& site, Value value) : site(site), value(value) {}
  Val(const Val&) = default;
  Val& operator=(const Val&) = delete;

  Val get() const { return {site, site.check_visible(value)}; }

  Site& site;
  const Value value;
};

/// A Val, a Var or an element of a buffer.
template <class V>
concept Readable = requires(const V& v) {
  typename V::Number;
  v.get().value;
};

/// A C++ number that may stand for a T: a fraction never becomes an integer unasked.
template <class N, class T>
concept Literal =
    std::is_same_v<N, T> || std::is_integral_v<N> || (std::is_floating_point_v<N> && is_float(dtype_of<T>));

template <class V, class T>
concept OperandOf = Literal<V, T> || (Readable<V> && std::is_same_v<typename V::Number, T>);

namespace detail {

/// A number may round, but not wrap or overflow.
template <ElementType T, Literal<T> N>
uint64_t literal_bits(N number) {
  constexpr DType dtype = dtype_of<T>;
  if constexpr (!std::is_arithmetic_v<N>) {
    return static_cast<uint64_t>(number);
  } else {
    auto bits = static_cast<uint64_t>(0);
    bool fits = false;
    if constexpr (is_float(dtype)) {
      const auto real = static_cast<double>(number);
      bits = float_bits(dtype, real);
      fits = std::isfinite(float_value(dtype, bits)) == std::isfinite(real);
    } else {
      bits = static_cast<uint64_t>(number) & all_bits(dtype);
      fits = std::cmp_equal(+static_cast<T>(bits), +number);
    }
    if (!fits) throw Error(ACCY_ERROR_INVALID_PROGRAM, concat(std::to_string(number), " does not fit in ", dtype));
    return bits;
  }
}

template <class First, class... Rest>
const auto& first_readable(const First& first, const Rest&... rest) {
  if constexpr (Readable<First>)
    return first;
  else
    return first_readable(rest...);
}

template <class... Vs>
using NumberOf = typename std::remove_cvref_t<decltype(first_readable(std::declval<Vs>()...))>::Number;

}  // namespace detail

template <ElementType T, OperandOf<T> V>
Val<T> read(Site& site, const V& operand) {
  if constexpr (Readable<V>) {
    site.check_is(operand.site);
    return operand.get();
  } else {
    return {site, site.at.constant(site.at.splat(site.at.scalar(dtype_of<T>), detail::literal_bits<T>(operand)))};
  }
}

/// Operands of one type, of which some may be C++ numbers. Types never convert unasked: see `cast`.
template <class... Vs>
concept Operands = (Readable<Vs> || ...) && (OperandOf<Vs, detail::NumberOf<Vs...>> && ...);

/// Any elementwise operation of dialects/tensor.h whose operands have one type.
template <class Result = void, class... Vs>
  requires Operands<Vs...>
auto apply(Code code, const Vs&... operands) {
  using T = detail::NumberOf<Vs...>;
  Site& site = detail::first_readable(operands...).site;
  return Val<std::conditional_t<std::is_void_v<Result>, T, Result>>(
      site, site.at.apply(code, {read<T>(site, operands).value...}));
}

#define ACCY_BINARY(name, ...)        \
  template <class A, class B>         \
    requires Operands<A, B>           \
  auto name(const A& a, const B& b) { \
    return __VA_ARGS__;               \
  }
ACCY_BINARY(operator+, kernel::apply(Code::Add, a, b))
ACCY_BINARY(operator-, kernel::apply(Code::Sub, a, b))
ACCY_BINARY(operator*, kernel::apply(Code::Mul, a, b))
ACCY_BINARY(operator/, kernel::apply(Code::Div, a, b))
ACCY_BINARY(operator%, kernel::apply(Code::Rem, a, b))
ACCY_BINARY(operator&, kernel::apply(Code::And, a, b))
ACCY_BINARY(operator|, kernel::apply(Code::Or, a, b))
ACCY_BINARY(operator^, kernel::apply(Code::Xor, a, b))
ACCY_BINARY(operator<<, kernel::apply(Code::Shl, a, b))
ACCY_BINARY(operator>>, kernel::apply(std::is_signed_v<detail::NumberOf<A, B>> ? Code::Sar : Code::Shr, a, b))
ACCY_BINARY(operator==, kernel::apply<bool>(Code::Eq, a, b))
ACCY_BINARY(operator!=, kernel::apply<bool>(Code::Ne, a, b))
ACCY_BINARY(operator<, kernel::apply<bool>(Code::Lt, a, b))
ACCY_BINARY(operator<=, kernel::apply<bool>(Code::Le, a, b))
ACCY_BINARY(operator>, kernel::apply<bool>(Code::Lt, b, a))
ACCY_BINARY(operator>=, kernel::apply<bool>(Code::Le, b, a))
ACCY_BINARY(min, kernel::apply(Code::Min, a, b))
ACCY_BINARY(max, kernel::apply(Code::Max, a, b))
ACCY_BINARY(pow, kernel::apply(Code::Pow, a, b))
ACCY_BINARY(atan2, kernel::apply(Code::Atan2, a, b))
#undef ACCY_BINARY

// Conditions combine with & and |. C++ would compute both sides of && and ||, so that `i < n && x[i] > 0` would read
// out of bounds.
template <class A, class B>
  requires Operands<A, B>
void operator&&(const A&, const B&) = delete;
template <class A, class B>
  requires Operands<A, B>
void operator||(const A&, const B&) = delete;

template <Readable V>
  requires OperandOf<V, bool>
Val<bool> operator!(const V& a) {
  return kernel::apply(Code::Not, a);
}

#define ACCY_UNARY(name, code)           \
  template <Readable V>                  \
  auto name(const V& a) {                \
    return kernel::apply(Code::code, a); \
  }
ACCY_UNARY(operator-, Neg)
ACCY_UNARY(operator~, Not)
ACCY_UNARY(abs, Abs)
ACCY_UNARY(sign, Sign)
ACCY_UNARY(popcount, Popcount)
ACCY_UNARY(countl_zero, Clz)
ACCY_UNARY(floor, Floor)
ACCY_UNARY(ceil, Ceil)
ACCY_UNARY(rint, RoundEven)
ACCY_UNARY(round, RoundAway)
ACCY_UNARY(sqrt, Sqrt)
ACCY_UNARY(rsqrt, Rsqrt)
ACCY_UNARY(cbrt, Cbrt)
ACCY_UNARY(exp, Exp)
ACCY_UNARY(expm1, Expm1)
ACCY_UNARY(log, Log)
ACCY_UNARY(log1p, Log1p)
ACCY_UNARY(logistic, Logistic)
ACCY_UNARY(tanh, Tanh)
ACCY_UNARY(sin, Sin)
ACCY_UNARY(cos, Cos)
ACCY_UNARY(tan, Tan)
ACCY_UNARY(erf, Erf)
ACCY_UNARY(erfc, Erfc)
ACCY_UNARY(erfinv, ErfInv)
#undef ACCY_UNARY

template <Readable V>
Val<bool> isnan(const V& a) {
  return kernel::apply<bool>(Code::Ne, a, a);
}
template <Readable V>
Val<bool> isinf(const V& a) {
  return kernel::abs(a) == HUGE_VAL;
}
template <Readable V>
Val<bool> isfinite(const V& a) {
  return kernel::abs(a) < HUGE_VAL;
}

template <class A, class Low, class High>
  requires Operands<A, Low, High> && Readable<A>
auto clamp(const A& a, const Low& low, const High& high) {
  return kernel::min(kernel::max(a, low), high);
}

/// a * b + c, rounded once. Nothing else is ever contracted.
template <class A, class B, class C>
  requires Operands<A, B, C>
auto fma(const A& a, const B& b, const C& c) {
  return kernel::apply(Code::Fma, a, b, c);
}

/// Both alternatives are computed. Where both are C++ numbers, they have the type of the first.
template <Readable Condition, class A, class B>
  requires OperandOf<Condition, bool>
auto select(const Condition& condition, const A& a, const B& b) {
  Site& site = condition.site;
  if constexpr (Readable<A> || Readable<B>) {
    using T = detail::NumberOf<A, B>;
    return Val<T>(site,
                  site.at.apply(Code::Select, {condition.get().value, read<T>(site, a).value, read<T>(site, b).value}));
  } else {
    return kernel::select(condition, read<A>(site, a), b);
  }
}

/// A float that becomes an integer is truncated and saturates, and NaN gives 0.
template <ElementType To, Readable V>
Val<To> cast(const V& a) {
  return {a.site, a.site.at.convert(a.get().value, dtype_of<To>)};
}

template <ElementType To, Readable V>
  requires(sizeof(To) == sizeof(typename V::Number))
Val<To> bit_cast(const V& a) {
  return {a.site, a.site.at.bitcast(a.get().value, dtype_of<To>)};
}

/// A number that a thread can change, also in loops and branches. A copy is a variable of its own.
template <ElementType T>
class Var {
 public:
  using Number = T;

  Var(const Val<T>& initial)
      : site(initial.site),
        variable_(site.at.create(Code::Variable, {initial.get().value}, {site.at.buffer(dtype_of<T>, {1})}).result()) {}
  Var(const Var& other) : Var(other.get()) {}

  Val<T> get() const { return {site, site.get(variable_)}; }
  operator Val<T>() const { return get(); }

  template <OperandOf<T> V>
  Var& operator=(const V& value) {
    site.set(variable_, read<T>(site, value).value);
    return *this;
  }
  Var& operator=(const Var& other) { return *this = other.get(); }
  Var& operator++() { return *this = *this + 1; }
  Var& operator--() { return *this = *this - 1; }

  Site& site;

 private:
  Value variable_;
};

#define ACCY_UPDATE(update, op)                                                                \
  template <class Target, class V>                                                             \
    requires Operands<std::remove_cvref_t<Target>, V> && Readable<std::remove_cvref_t<Target>> \
  void operator update(Target&& target, const V& value) {                                      \
    std::forward<Target>(target) = target op value;                                            \
  }
ACCY_UPDATE(+=, +)
ACCY_UPDATE(-=, -)
ACCY_UPDATE(*=, *)
ACCY_UPDATE(/=, /)
ACCY_UPDATE(%=, %)
ACCY_UPDATE(&=, &)
ACCY_UPDATE(|=, |)
ACCY_UPDATE(^=, ^)
ACCY_UPDATE(<<=, <<)
ACCY_UPDATE(>>=, >>)
#undef ACCY_UPDATE

using Bool = Val<bool>;
using Int = Val<int32_t>;
using Long = Val<int64_t>;
using Float = Val<float>;
using Double = Val<double>;

}  // namespace accy::kernel
