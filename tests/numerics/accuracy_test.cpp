// Each math function keeps its bound from docs/numerics.md, against libm in long double.
#include <cmath>
#include <cstdio>
#include <numbers>

#include "errors.hpp"

namespace accy::test {
namespace {

using enum DType;

Real erf_inv(Real x) {
  const Real a = std::fabs(x);
  if (!(a < 1)) return a == 1 ? x * HUGE_VALL : NAN;
  const Real w = -std::log1p(-a * a);
  Real y = a < 0.5L ? a : std::sqrt(std::sqrt((4.33L - w / 2) * (4.33L - w / 2) + w / 0.147L) - (4.33L - w / 2));
  for (int step = 0; step < 4; ++step) {  // of Halley's method
    const Real excess = a < 0.5L ? std::erf(y) - a : (1 - a) - std::erfc(y);
    const Real newton = excess * std::exp(y * y) / (2 * std::numbers::inv_sqrtpi_v<Real>);
    y -= newton / (1 + y * newton);
  }
  return std::copysign(y, x);
}

struct Function {
  Code code;
  double bound;  // in ULP, for f32 and f64
  double reach;  // of the arguments where most happens; 0 means as far as exp stays in range
  Real (*reference)(Real, Real);

  bool is_binary() const { return code == Code::Pow || code == Code::Atan2; }
};

const std::vector<Function> functions{
    {Code::Exp, 2, 0, [](Real x, Real) { return std::exp(x); }},
    {Code::Expm1, 2.5, 4, [](Real x, Real) { return std::expm1(x); }},
    {Code::Log, 1.5, 4, [](Real x, Real) { return std::log(x); }},
    {Code::Log1p, 2, 2, [](Real x, Real) { return std::log1p(x); }},
    {Code::Logistic, 3, 20, [](Real x, Real) { return 1 / (1 + std::exp(-x)); }},
    {Code::Tanh, 3, 4, [](Real x, Real) { return std::tanh(x); }},
    {Code::Rsqrt, 1.5, 4, [](Real x, Real) { return 1 / std::sqrt(x); }},
    {Code::Cbrt, 1, 8, [](Real x, Real) { return std::cbrt(x); }},
    {Code::Sin, 2.5, 10, [](Real x, Real) { return std::sin(x); }},
    {Code::Cos, 2.5, 10, [](Real x, Real) { return std::cos(x); }},
    {Code::Tan, 3, 10, [](Real x, Real) { return std::tan(x); }},
    {Code::Erf, 3, 4, [](Real x, Real) { return std::erf(x); }},
    {Code::Erfc, 5, 28, [](Real x, Real) { return std::erfc(x); }},
    {Code::ErfInv, 5, 1, [](Real x, Real) { return erf_inv(x); }},
    {Code::Pow, 2.5, 4, [](Real x, Real y) { return std::pow(x, y); }},
    {Code::Atan2, 2.5, 4, [](Real y, Real x) { return std::atan2(y, x); }},
};

/// Most random powers are 0, 1, infinite or NaN, so this aims at the whole range of results.
uint64_t random_exponent(Random& random, DType dtype, uint64_t base) {
  const double x = float_value(dtype, base);
  const double y = uniform(random, -1, 1) * exp_reach(dtype) / std::log(std::fabs(x));
  return float_bits(dtype, x < 0 ? std::round(y) : y);
}

Arrays arguments_for(const Function& function, DType dtype, size_t count, uint64_t seed = 0) {
  Bits first = special_values(dtype);
  Bits second = first;
  if (function.is_binary()) {
    for (const uint64_t a : special_values(dtype)) {
      for (const uint64_t b : special_values(dtype)) {
        first.push_back(a);
        second.push_back(b);
      }
    }
  }
  Random random(seed);
  const double reach = function.reach == 0 ? exp_reach(dtype) : function.reach;
  for (size_t i = 0; i < count; ++i) {
    first.push_back(random_argument(random, dtype, reach));
    if (!function.is_binary()) continue;
    const bool aimed = function.code == Code::Pow && i % 4 != 0;
    second.push_back(aimed ? random_exponent(random, dtype, first.back()) : random_argument(random, dtype, reach));
  }
  if (!function.is_binary()) return {column(dtype, first)};
  return {column(dtype, first), column(dtype, second)};
}

struct Worst {
  double error = 0;
  double a = 0;
  double b = 0;
  double got = 0;
};

/// Checks the bound, and returns the greatest error.
double check_bound(const Backend& backend, const Function& function, const Arrays& arguments) {
  const Array results = evaluate(backend, function.code, arguments);
  const DType dtype = results.dtype;
  Worst worst;
  for (size_t i = 0, count = results.size(); i < count; ++i) {
    const double a = arguments.front().number(i);
    const double b = arguments.back().number(i);
    // Unlike accy, libm tells signalling NaNs from quiet ones.
    const Real expected = function.reference(std::isnan(a) ? NAN : a, std::isnan(b) ? NAN : b);
    const double error = error_in_ulp(dtype, results.number(i), expected);
    if (error > worst.error) worst = {error, a, b, results.number(i)};
  }
  INFO(op_name(function.code) << " on " << info(dtype).name << " of " << std::hexfloat << worst.a << ", " << worst.b
                              << " is " << worst.got);
  CHECK(worst.error <= (byte_size(dtype) == 2 ? half_bound : function.bound));
  return worst.error;
}

/// The greatest error on all f32 from 2^-14 to 2^17 in magnitude. libm would be too slow, so this takes the f64
/// function, which is over 10^8 times closer, as the truth.
double sweep_f32(Code code) {
  Graph graph;
  const Value counter = graph.iota(U32, {int64_t{31} << 23}, 0);
  const Value positive = graph.bitcast(graph.with(Code::Add, counter, float_bits(F32, 0x1p-14)), F32);
  Results worst;
  for (const Value x : {positive, graph.apply(Code::Neg, {positive})}) {
    const Value truth = graph.apply(code, {graph.convert(x, F64)});
    const Value miss = graph.apply(Code::Sub, {graph.convert(graph.apply(code, {x}), F64), truth});
    const Value binade = graph.bitcast(graph.with(Code::And, graph.bitcast(truth, U64), 0x7ffp52), F64);
    const Value error =
        graph.apply(Code::Div, {graph.apply(Code::Abs, {miss}), graph.with(Code::Max, binade, 0x1p-126)});
    const Value finite = graph.with(Code::Le, binade, 0x1p127);
    worst.push_back(
        graph.reduce(Code::Max, graph.apply(Code::Select, {finite, error, graph.constant(error.type(), 0)}), {0}));
  }
  return run({"cpu"}, graph.finish({graph.apply(Code::Max, worst)}).text, {})[0].number(0) * 0x1p23;
}

}  // namespace

TEST_CASE("math functions keep their bounds over the whole range", "[accuracy]") {
  EACH_BACKEND(backend);
  for (const Function& function : functions)
    for (const DType dtype : {F32, F64, F16, BF16})
      check_bound(backend, function,
                  arguments_for(function, dtype, sample_count(backend) / (8 / byte_size(dtype)) * 2));
}

// Threads take a rare branch alone, and lanes take it together.
TEST_CASE("math functions give the same bits in every kernel", "[accuracy]") {
  EACH_BACKEND(backend);
  if (backend.name == oracle.name && backend.target != "vector") return;
  for (const Function& function : functions) {
    for (const DType dtype : {F32, F64}) {
      INFO(concat(op_name(function.code), " on ", dtype));
      const Arrays arguments = arguments_for(function, dtype, 300);
      check_equal({evaluate(backend, function.code, arguments)},
                  {evaluate({"interp", "thread"}, function.code, arguments)});
    }
  }
}

TEST_CASE("the sine and the cosine of a scalar have the bits that a vector's have", "[accuracy]") {
  EACH_BACKEND(backend);
  for (const DType dtype : {F32, F64}) {
    Graph graph;
    Results results;
    const std::vector<double> angles{-0.0, 1e-40, -0.3, 0.7849, -0.7853, 0.79, 2, NAN};
    for (const double angle : angles) {
      const Value x = graph.input(dtype, {}, {angle});
      for (const Code code : {Code::Sin, Code::Cos}) results.push_back(graph.apply(code, {x}));
    }
    const Program program = graph.finish(results);
    const Arrays scalars = run(backend, program.text, program.inputs);
    for (const size_t which : {0, 1}) {
      std::vector<uint64_t> bits;
      for (size_t i = which; i < scalars.size(); i += 2) bits.push_back(scalars[i].bits(0));
      const Shape shape{std::ssize(angles)};
      check_equal({array_of_bits(dtype, shape, bits)},
                  {evaluate(backend, which == 0 ? Code::Sin : Code::Cos, {array(dtype, shape, angles)})});
    }
  }
}

TEST_CASE("math functions are exact where users expect it", "[accuracy]") {
  EACH_BACKEND(backend);
  for (const DType dtype : {F32, F64}) {
    const auto check = [&](Code code, List<double> arguments, List<double> expected) {
      INFO(concat(op_name(code), " on ", dtype));
      const Shape shape{std::ssize(arguments)};
      check_equal({evaluate(backend, code, {array(dtype, shape, arguments)})}, {array(dtype, shape, expected)});
    };
    check(Code::Exp, {0, -1e9}, {1, 0});
    check(Code::Expm1, {-50, -HUGE_VAL}, {-1, -1});
    check(Code::Logistic, {0, 50, HUGE_VAL}, {0.5, 1, 1});
    check(Code::Tanh, {25, -HUGE_VAL}, {1, -1});
    check(Code::Rsqrt, {1, 4, 0.0625}, {1, 0.5, 4});
    check(Code::Cbrt, {1, 27, -1000, 0.125}, {1, 3, -10, 0.5});
    check(Code::Cos, {0, std::numbers::pi}, {1, -1});
    check(Code::Erf, {7, -HUGE_VAL}, {1, -1});
    check(Code::Erfc, {0, -7, 30}, {1, 2, 0});
  }
}

TEST_CASE("constant exponents keep the bound of pow", "[accuracy]") {
  EACH_BACKEND(backend);
  const Array bases = arguments_for(functions[2], F32, 300)[0];
  for (const double exponent : {-1.0, 0.0, 0.5, 1.0, 2.0, 3.0, 4.0}) {
    Graph graph;
    const Program program = graph.finish({graph.with(Code::Pow, graph.input(bases), exponent)});
    const Array powers = run(backend, program.text, program.inputs)[0];
    double worst = 0;
    for (int64_t i = 0; i < bases.size(); ++i) {
      const Real base = std::isnan(bases.number(i)) ? NAN : bases.number(i);
      worst = std::max(worst, error_in_ulp(F32, powers.number(i), std::pow(base, Real{exponent})));
    }
    INFO("to the power " << exponent);
    CHECK(worst <= 2.5);
  }
}

// These two measure the errors that docs/numerics.md lists. They run only when asked for: test-numerics "[measure]"

TEST_CASE("the greatest errors in a large sample", "[.measure]") {
  for (const Function& function : functions) {
    const double f32 = check_bound({"cpu"}, function, arguments_for(function, F32, 2'000'000, 1));
    const double f64 = check_bound({"cpu"}, function, arguments_for(function, F64, 2'000'000, 1));
    std::printf("%-14s f32 %.2f, f64 %.2f\n", op_name(function.code).data(), f32, f64);
  }
}

TEST_CASE("the greatest errors on every moderate f32", "[.measure]") {
  for (const Function& function : functions) {
    if (function.is_binary()) continue;
    const double error = sweep_f32(function.code);
    std::printf("%-14s f32 %.2f\n", op_name(function.code).data(), error);
    CHECK(error <= function.bound);
  }
}

}  // namespace accy::test
