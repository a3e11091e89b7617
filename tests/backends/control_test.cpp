// Loops and cases, and what must hold of any run.
#include <cfenv>
#include <cmath>

#include "support/graph.hpp"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace accy::test {
namespace {

using enum Code;
using enum DType;

/// Known when compiling, or only when running.
Value count_of(Graph& graph, double count, bool is_constant) {
  return is_constant ? graph.number(I32, count) : graph.input(I32, {}, {count});
}

/// Rounds upwards and, on x86-64, flushes subnormals.
class HostileFloatMode {
 public:
  HostileFloatMode() {
    std::fegetenv(&saved_);
    std::fesetround(FE_UPWARD);
#ifdef __x86_64__
    _mm_setcsr(_mm_getcsr() | 0x8040);
#endif
  }
  ~HostileFloatMode() { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_{};
};

}  // namespace

TEST_CASE("carried values may change places", "[control]") {
  EACH_BACKEND(backend);
  const bool is_constant = GENERATE(false, true);
  for (const auto& [trips, first, second] :
       {std::array<double, 3>{0, 0, 1}, {1, 1, 1}, {6, 8, 13}, {41, 165580141, 267914296}}) {
    INFO(trips << " trips");
    Graph graph;
    const Results initial{graph.input(I32, {}, {0}), graph.input(I32, {}, {1}), graph.input(F32, {2}, {1, 2}),
                          graph.input(F32, {2}, {3, 4})};
    const Results last = graph.repeat(count_of(graph, trips, is_constant), initial, [&](Values in) {
      return Results{in[2], graph.apply(Add, {in[1], in[2]}), in[4], in[3]};
    });
    Arrays expected{array(I32, {}, {first}), array(I32, {}, {second}), array(F32, {2}, {1, 2}),
                    array(F32, {2}, {3, 4})};
    if (static_cast<int>(trips) % 2 == 1) std::swap(expected[2], expected[3]);
    check_gives(backend, graph.finish(last), expected);
  }
}

TEST_CASE("a loop may run until its data says, and hold a case", "[control]") {
  EACH_BACKEND(backend);
  Graph graph;
  const auto is_not_one = [&](Values in) { return Results{graph.with(Ne, in[0], 1)}; };
  const auto collatz_step = [&](Values in) {
    const auto halve = [&](Values) { return Results{graph.with(Div, in[0], 2)}; };
    const auto triple = [&](Values) { return Results{graph.with(Add, graph.with(Mul, in[0], 3), 1)}; };
    return Results{graph.pick(graph.with(And, in[0], 1), {halve, triple})[0], graph.with(Add, in[1], 1)};
  };
  const Results last = graph.loop({graph.input(I32, {}, {27}), graph.number(I32, 0)}, is_not_one, collatz_step);
  check_gives(backend, graph.finish({last[1]}), {array(I32, {}, {111})});
}

TEST_CASE("loops nest, and use values from outside", "[control]") {
  EACH_BACKEND(backend);
  const bool is_constant = GENERATE(false, true);
  Graph graph;
  const Value step = graph.apply(Neg, {graph.input(F32, {3}, {1, 2, 3})});
  const Results last = graph.repeat(count_of(graph, 5, is_constant), {step}, [&](Values outer) {
    return graph.repeat(outer[0], {outer[1]},
                        [&](Values inner) { return Results{graph.apply(Add, {inner[1], step})}; });
  });
  check_gives(backend, graph.finish({last[0], step}),
              {array(F32, {3}, {-11, -22, -33}), array(F32, {3}, {-1, -2, -3})});
}

TEST_CASE("a case takes its last region when out of range", "[control]") {
  EACH_BACKEND(backend);
  const bool is_constant = GENERATE(false, true);
  for (const auto& [index, expected] : {std::pair{0, 5}, {1, -5}, {2, 9}, {3, 9}, {-1, 9}}) {
    INFO("index " << index);
    Graph graph;
    const Value x = graph.input(I16, {1}, {5});
    const Results picked =
        graph.pick(count_of(graph, index, is_constant),
                   {[&](Values) { return Results{x, x}; }, [&](Values) { return Results{graph.apply(Neg, {x}), x}; },
                    [&](Values) { return Results{graph.constant(x.type(), 9), x}; }});
    check_gives(backend, graph.finish(picked),
                {array(I16, {1}, {static_cast<double>(expected)}), array(I16, {1}, {5})});
  }
}

TEST_CASE("loops over arrays agree", "[control]") {
  EACH_BACKEND(backend);
  for (const int64_t width : {3, 33, 2100}) {
    INFO("width " << width);
    Graph graph;
    const Value rows = graph.whole_input(F32, {12, width});
    const Value state = graph.whole_input(F32, {1, width});
    const Value zero = graph.number(I32, 0);
    // A scan: the state meets each row, and is stacked. The same array starts two carried values.
    const Results last = graph.repeat(graph.number(I32, 12), {state, rows, rows}, [&](Values in) {
      const Value row = graph.dynamic_slice(in[3], {in[0], zero}, {1, width});
      const Value next = graph.apply(Add, {graph.reverse(in[1], {1}), row});
      const Value peak = graph.broadcast(graph.reduce(Max, in[2], {0, 1}), {1, width}, {});
      return Results{next, graph.dynamic_update_slice(in[2], graph.apply(Sub, {next, peak}), {in[0], zero}), in[3]};
    });
    check_agrees(backend, graph.finish({last[0], last[1], rows}));
  }
}

TEST_CASE("a stencil in a loop reads the values of the trip before", "[control]") {
  EACH_BACKEND(backend);
  const double trips = GENERATE(3, 10);
  Graph graph;
  const Value one = graph.number(I32, 1);
  const Results last = graph.repeat(graph.number(I32, trips), {graph.random_input(F32, {20, 41})}, [&](Values in) {
    const Value sum =
        graph.apply(Add, {graph.slice(in[1], {0, 1}, {18, 40}, {1, 1}), graph.slice(in[1], {1, 0}, {19, 39}, {1, 1})});
    return Results{graph.dynamic_update_slice(in[1], graph.with(Mul, sum, 0.5), {one, one})};
  });
  check_agrees(backend, graph.finish(last));
}

TEST_CASE("the caller's floating-point mode neither matters nor changes", "[control]") {
  EACH_BACKEND(backend);
  Graph graph;
  const Array a = array(F32, {3}, {1, 0x1p-149, 0x1p-126});
  const Array b = array(F32, {3}, {0x1p-30, 0x1p-149, -0x1p-127});
  const Array sum = array(F32, {3}, {1, 0x1p-148, 0x1p-127});
  const Program program = graph.finish(
      {graph.apply(Add, {graph.input(a), graph.input(b)}), graph.apply(Add, {graph.literal(a), graph.literal(b)})});
  Arrays results;
  {
    const HostileFloatMode mode;
    results = run(backend, program.text, program.inputs);
    CHECK(std::fegetround() == FE_UPWARD);
  }
  check_equal(results, {sum, sum});
}

TEST_CASE("a run leaves nothing behind that the caller's traps would catch", "[control]") {
  EACH_BACKEND(backend);
  constexpr std::string_view sum = R"(func.func @main(%x: tensor<32xf32>) -> tensor<f32> {
    %zero = stablehlo.constant dense<0.0> : tensor<f32>
    %sum = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [0]
        : (tensor<32xf32>, tensor<f32>) -> tensor<f32>
    return %sum : tensor<f32>
  })";
  std::vector<double> terms(32, HUGE_VAL);
  terms.back() = -HUGE_VAL;
  const Array x = array(F32, {32}, terms);
  Arrays results;
  {
    const HostileFloatMode mode;
    std::feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(FE_INVALID);
    results = run(backend, sum, {x});
    CHECK(fegetexcept() == FE_INVALID);
    CHECK(std::fetestexcept(FE_INVALID) == 0);
  }
  check_equal(results, {array(F32, {}, {NAN})});
}

}  // namespace accy::test
