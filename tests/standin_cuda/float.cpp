// Arithmetic and comparisons on f32 and f64.
#include <limits>

#include "lanewise.hpp"

namespace standin {
namespace {

/// A number wins over a NaN, and -0 is below +0.
template <class T>
T lesser(T a, T b) {
  if (std::isnan(a) || std::isnan(b)) return std::isnan(a) ? b : a;
  return a < b || (a == b && std::signbit(a)) ? a : b;
}

template <class T>
T lesser_or_nan(T a, T b) {
  return std::isunordered(a, b) ? std::numeric_limits<T>::quiet_NaN() : lesser(a, b);
}

template <class T>
Handler decode_extremum(Decoder& decoder, Type type, std::string_view modifier) {
  const bool is_min = decoder.opcode() == "min";
  decoder.operands(type, 2);
  if (modifier.empty() && is_min) return lanewise<T, T>([](T a, T b) { return lesser(a, b); });
  if (modifier.empty()) return lanewise<T, T>([](T a, T b) { return -lesser(-a, -b); });
  if (modifier != "NaN" || type != f32) return nullptr;
  decoder.needs_target(80, 70);
  if (is_min) return lanewise<T, T>([](T a, T b) { return lesser_or_nan(a, b); });
  return lanewise<T, T>([](T a, T b) { return -lesser_or_nan(-a, -b); });
}

template <class T>
Handler decode_comparison(Decoder& decoder, Type type, std::string_view relation) {
  comparison_operands(decoder, type);
  if (relation == "neu") return lanewise<T, T>([](T a, T b) { return a != b; });
  if (relation == "nan") return lanewise<T, T>([](T a, T b) { return std::isunordered(a, b); });
  return comparison<T>(relation);
}

/// The instructions that round, and how many inputs each has.
template <class T>
std::pair<Handler, int> rounded(const std::string& opcode) {
  if (opcode == "add") return {lanewise<T, T>([](T a, T b) { return a + b; }), 2};
  if (opcode == "sub") return {lanewise<T, T>([](T a, T b) { return a - b; }), 2};
  if (opcode == "mul") return {lanewise<T, T>([](T a, T b) { return a * b; }), 2};
  if (opcode == "div") return {lanewise<T, T>([](T a, T b) { return a / b; }), 2};
  if (opcode == "sqrt") return {lanewise<T>([](T a) { return std::sqrt(a); }), 1};
  if (opcode == "fma") return {lanewise<T, T, T>([](T a, T b, T c) { return std::fma(a, b, c); }), 3};
  return {};
}

/// One step nearer to zero than the right result, which is within what PTX allows each of them.
float inexact(double right) {
  const auto nearest = static_cast<float>(right);
  return std::isnormal(nearest) ? std::nextafter(nearest, 0.0F) : nearest;
}

Handler decode_approximation(Decoder& decoder, std::string_view modifier) {
  const std::string name = decoder.opcode() + '.' + std::string(modifier);
  decoder.operands(f32, name == "div.full" ? 2 : 1);
  if (name == "div.full") return lanewise<float, float>([](double a, double b) { return inexact(a / b); });
  if (name == "sqrt.approx") return lanewise<float>([](double a) { return inexact(std::sqrt(a)); });
  if (name == "rsqrt.approx") return lanewise<float>([](double a) { return inexact(1 / std::sqrt(a)); });
  if (name == "ex2.approx") return lanewise<float>([](double a) { return inexact(std::exp2(a)); });
  return nullptr;
}

template <class T>
Handler decode_as(Decoder& decoder, Type type, std::string_view modifier) {
  const std::string& opcode = decoder.opcode();
  if (type == f32 && (modifier == "approx" || modifier == "full")) return decode_approximation(decoder, modifier);
  if (opcode == "min" || opcode == "max") return decode_extremum<T>(decoder, type, modifier);
  if (opcode == "setp") return decode_comparison<T>(decoder, type, modifier);
  if ((opcode == "neg" || opcode == "abs") && modifier.empty()) {
    decoder.operands(type, 1);
    return opcode == "neg" ? lanewise<T>([](T a) { return -a; }) : lanewise<T>([](T a) { return std::abs(a); });
  }
  const auto [handler, inputs] = rounded<T>(opcode);
  if (!handler) return nullptr;
  decoder.check(modifier == "rn", "without .rn its result is not determined");
  decoder.operands(type, inputs);
  return handler;
}

}  // namespace

Handler decode_float(Decoder& decoder) {
  if (!decoder.ends_in_float()) return nullptr;
  const std::string_view modifier =
      accept_any(decoder, {"rn", "NaN", "eq", "ne", "lt", "le", "gt", "ge", "neu", "nan", "approx", "full"});
  const Type type = decoder.type();
  if (type.bits == 16) decoder.unknown();
  const Handler handler =
      type == f32 ? decode_as<float>(decoder, type, modifier) : decode_as<double>(decoder, type, modifier);
  if (!handler) decoder.unknown();
  return handler;
}

}  // namespace standin
