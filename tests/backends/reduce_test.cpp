// Reductions and dots.
#include <cmath>

#include "support/graph.hpp"

namespace accy::test {
namespace {

using enum Code;
using enum DType;

const Contraction matrix_product{{}, {}, {1}, {0}};

/// One large term, and then ones that are each too small to change it.
Array large_then_ones(DType dtype, int64_t count, double large) {
  std::vector<double> numbers(count, 1);
  numbers[0] = large;
  return array(dtype, {count}, numbers);
}

}  // namespace

TEST_CASE("reductions give known values", "[reduce]") {
  EACH_BACKEND(backend);
  Graph graph;
  const Value x = graph.input(I32, {2, 2, 3}, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
  const Value hundred = graph.input(I32, {}, {100});
  const Value nothing = graph.input(I32, {0, 2}, {});
  const auto append_digit = [&](Values pair) {
    return Results{graph.apply(Add, {graph.with(Mul, pair[0], 20), pair[1]})};
  };
  check_gives(
      backend,
      graph.finish({graph.reduce(Add, x, {2, 0}), graph.reduce(Max, x, {1}), graph.reduce(Sub, x, hundred, {0, 1, 2}),
                    graph.reduce(Add, hundred, hundred, {}), graph.reduce(Mul, nothing, hundred, {0}),
                    graph.reduce({x}, {graph.number(I32, 0)}, {1, 0}, append_digit)[0]}),
      {array(I32, {2}, {30, 48}), array(I32, {2, 3}, {4, 5, 6, 10, 11, 12}), array(I32, {}, {22}),
       array(I32, {}, {200}), array(I32, {2}, {100, 100}), array(I32, {3}, {9750, 18171, 26592})});
}

TEST_CASE("short sums round in order, and long ones of narrow floats round once", "[reduce]") {
  EACH_BACKEND(backend);
  Graph graph;
  const auto sum = [&](const Array& terms) { return graph.reduce(Add, graph.input(terms), {0}); };
  check_gives(backend,
              graph.finish({sum(large_then_ones(F32, 16, 0x1p24)), sum(large_then_ones(BF16, 16, 256)),
                            sum(large_then_ones(BF16, 17, 256)), sum(large_then_ones(F16, 3001, 2048))}),
              {array(F32, {}, {0x1p24}), array(BF16, {}, {256}), array(BF16, {}, {272}), array(F16, {}, {5048})});
}

TEST_CASE("sums keep the sign of zero, infinities and NaN", "[reduce]") {
  EACH_BACKEND(backend);
  for (const int64_t length : {5, 37, 1500}) {
    INFO(length);
    std::vector<double> numbers(3 * length, -0.);
    numbers[2 * length - 1] = numbers[2 * length] = HUGE_VAL;
    numbers.back() = -HUGE_VAL;
    Graph graph;
    const Value x = graph.input(F32, {3, length}, numbers);
    check_gives(backend, graph.finish({graph.reduce(Add, x, graph.number(F32, -0.), {1}), graph.reduce(Add, x, {1})}),
                {array(F32, {3}, {-0., HUGE_VAL, NAN}), array(F32, {3}, {0, HUGE_VAL, NAN})});
  }
}

TEST_CASE("a long reduction takes its initial value once", "[reduce]") {
  EACH_BACKEND(backend);
  for (const int64_t length : {17, 5000}) {
    Graph graph;
    const Value ones = graph.input(large_then_ones(I32, length, 1));
    check_gives(backend, graph.finish({graph.reduce(Add, ones, graph.input(I32, {}, {7}), {0})}),
                {array(I32, {}, {static_cast<double>(length + 7)})});
  }
}

TEST_CASE("a long sum stays accurate", "[reduce]") {
  EACH_BACKEND(backend);
  Graph graph;
  const Value x = graph.random_input(F32, {100'003, 2}, 0.1, 0.1001);
  check_agrees(backend, graph.finish({graph.reduce(Add, x, {0}), graph.reduce(Add, x, {0, 1})}), 0.5e-5);
}

TEST_CASE("reductions over any axes agree", "[reduce]") {
  EACH_BACKEND(backend);
  const std::vector<std::pair<Shape, Shape>> cases{
      {{1}, {0}},         {{16}, {0}},       {{17}, {0}},          {{4096}, {0}},         {{9001}, {0}},
      {{300, 3}, {1}},    {{37, 15}, {1}},   {{37, 17}, {1}},      {{9, 64}, {1}},        {{5, 1031}, {1}},
      {{2, 5000}, {1}},   {{3, 300}, {0}},   {{17, 37}, {0}},      {{1031, 5}, {0}},      {{130, 70}, {0}},
      {{33, 35}, {0, 1}}, {{5, 20, 9}, {1}}, {{7, 6, 9}, {0, 2}},  {{20, 3, 40}, {0, 2}}, {{4, 5, 6, 7}, {1, 3}},
      {{0, 20}, {1}},     {{20, 0}, {1}},    {{3, 20, 1}, {1, 2}}, {{5, 9}, {}}};
  for (const auto& [shape, dimensions] : cases) {
    INFO(concat(Ints(shape), " over ", Ints(dimensions)));
    Graph graph;
    const Value whole = graph.whole_input(F32, shape);
    const Value x = graph.random_input(F32, shape);
    check_agrees(backend, graph.finish({graph.reduce(Add, graph.apply(Mul, {whole, whole}), dimensions),
                                        graph.reduce(Max, x, dimensions)}));
  }
}

TEST_CASE("reductions take every element type", "[reduce]") {
  EACH_BACKEND(backend);
  for (const DTypeInfo& type : dtypes) {
    INFO(type.name);
    Graph graph;
    const Value x = graph.whole_input(type.dtype, {19, 70});
    std::vector<Code> codes{Add, Max, Min};
    if (is_integer(type.dtype)) codes = {Add, Min, Xor};
    if (type.dtype == I1) codes = {And, Or, Xor};
    Results results;
    for (const Code code : codes)
      for (const int64_t axis : {0, 1}) results.push_back(graph.reduce(code, x, {axis}));
    if (is_integer(type.dtype)) results.push_back(graph.reduce(Mul, graph.with(Or, x, 1), {1}));
    check_agrees(backend, graph.finish(results));
  }
}

TEST_CASE("arg max finds the first greatest element", "[reduce]") {
  EACH_BACKEND(backend);
  Graph known;
  const Value x = known.input(F32, {3, 4}, {1, 7, 7, 2, -3, -2, -9, -1, 4, 9, NAN, 5});
  check_gives(backend, known.finish(known.arg_max(x, 1)), {array(F32, {3}, {7, -1, NAN}), array(I32, {3}, {1, 3, 2})});

  for (const Shape& shape : {Shape{17, 33}, Shape{3, 4100}, Shape{700, 9}}) {
    for (const int64_t axis : {0, 1}) {
      INFO(concat(Ints(shape), " along ", axis));
      Graph graph;
      check_agrees(backend, graph.finish(graph.arg_max(graph.whole_input(F32, shape), axis)));
    }
  }
}

TEST_CASE("chains of reductions along rows agree", "[reduce]") {
  EACH_BACKEND(backend);
  for (const Shape& shape : {Shape{40, 3}, Shape{9, 17}, Shape{1, 64}, Shape{7, 1000}, Shape{2, 20'000}}) {
    INFO(concat(Ints(shape)));
    Graph graph;
    const Value x = graph.whole_input(F32, shape);
    const auto each_row = [&](Value value) { return graph.broadcast(value, shape, {0}); };
    const Value shifted = graph.apply(Sub, {x, each_row(graph.reduce(Max, x, {1}))});
    const Value total = graph.reduce(Add, shifted, {1});
    check_agrees(backend, graph.finish({graph.apply(Div, {shifted, each_row(total)}), total}));
  }
}

TEST_CASE("short rows agree in whole bundles and in partial ones", "[reduce]") {
  EACH_BACKEND(backend);
  for (const Shape& shape : {Shape{1, 64, 24}, Shape{3, 37, 50}, Shape{2, 19, 100}}) {
    INFO(concat(Ints(shape)));
    Graph graph;
    const Value x = graph.whole_input(F32, shape);
    const auto each_row = [&](Value value) { return graph.broadcast(value, shape, {0, 1}); };
    const Results greatest = graph.arg_max(x, 2);
    const Value shifted = graph.apply(Sub, {x, each_row(greatest[0])});
    const Value total = graph.reduce(Add, graph.apply(Mul, {shifted, shifted}), graph.input(F32, {}, {3}), {2});
    const Value any = graph.reduce(Or, graph.with(Lt, shifted, -15), {2});
    check_agrees(backend,
                 graph.finish({graph.apply(Div, {shifted, each_row(graph.apply(Sqrt, {total}))}), greatest[1], any}));
  }
}

TEST_CASE("a concatenation may end inside a bundle of rows", "[reduce]") {
  EACH_BACKEND(backend);
  Graph graph;
  const Value x = graph.whole_input(F32, {4100, 32});
  // A lone reduction would not be bundled.
  const Value sums = graph.apply(Add, {graph.reduce(Add, x, {1}), graph.reduce(Max, x, {1})});
  const Value joined = graph.concatenate({graph.whole_input(F32, {2501}), graph.whole_input(F32, {1599})}, 0);
  check_agrees(backend, graph.finish({graph.apply(Add, {sums, joined})}));
}

TEST_CASE("dots give known values", "[dot]") {
  EACH_BACKEND(backend);
  Graph graph;
  const Value a = graph.input(I8, {2, 3}, {1, 2, 3, 4, 5, 100});
  const Value b = graph.input(I8, {3, 2}, {1, 0, 0, 1, 2, -1});
  const Value none = graph.input(F32, {2, 0}, {});
  const Value row = graph.input(F32, {2}, {2, 3});
  check_gives(backend,
              graph.finish({graph.dot(a, b, matrix_product, I32), graph.dot(a, b, matrix_product, I8),
                            graph.dot(a, b, {{0}, {1}, {1}, {0}}, I32), graph.dot(a, b, {{}, {}, {0, 1}, {1, 0}}, I32),
                            graph.dot(row, row, {}, F32), graph.dot(none, none, {{}, {}, {1}, {1}}, F32)}),
              {array(I32, {2, 2}, {7, -1, 204, -95}), array(I8, {2, 2}, {7, -1, -52, -95}), array(I32, {2}, {7, -95}),
               array(I32, {}, {-88}), array(F32, {2, 2}, {4, 6, 6, 9}), array(F32, {2, 2}, {0, 0, 0, 0})});
}

TEST_CASE("short dots go in order without FMA, in f32 at least", "[dot]") {
  EACH_BACKEND(backend);
  Graph graph;
  const auto dot = [&](const Array& a, const Array& b) {
    const Results inputs{graph.input(a), graph.input(b)};
    return graph.dot(inputs[0], inputs[1], {{}, {}, {0}, {0}}, a.dtype);
  };
  const double odd = 1 + 0x1p-12;  // its square needs 25 bits
  check_gives(backend,
              graph.finish({dot(large_then_ones(F32, 16, 0x1p24), large_then_ones(F32, 16, 1)),
                            dot(array(F32, {2}, {-1, odd}), array(F32, {2}, {1, odd})),
                            dot(large_then_ones(BF16, 5, 256), large_then_ones(BF16, 5, 1))}),
              {array(F32, {}, {0x1p24}), array(F32, {}, {0x1p-11}), array(BF16, {}, {260})});
}

TEST_CASE("dots of any layout and type agree", "[dot]") {
  EACH_BACKEND(backend);
  struct Case {
    Shape a;
    Shape b;
    Contraction contraction;
    DType dtype;
    DType result;
  };
  const std::vector<Case> cases{{{9, 16}, {16, 17}, matrix_product, F32, F32},
                                {{9, 17}, {17, 33}, matrix_product, F64, F64},
                                {{3, 1100}, {1100}, matrix_product, F32, F32},
                                {{7, 40}, {40, 9}, matrix_product, BF16, F32},
                                {{7, 40}, {40, 9}, matrix_product, F16, F16},
                                {{7, 40}, {40, 9}, matrix_product, U8, I32},
                                {{20, 3, 5}, {6, 20, 3}, {{1}, {2}, {0}, {1}}, I64, I64},
                                {{4, 2, 5, 3}, {5, 7, 4}, {{}, {}, {2, 0}, {0, 2}}, F32, F32}};
  for (const Case& dot : cases) {
    INFO(concat(Ints(dot.a), " by ", Ints(dot.b), " of ", dot.dtype));
    Graph graph;
    const Results inputs{graph.whole_input(dot.dtype, dot.a), graph.whole_input(dot.dtype, dot.b)};
    check_agrees(backend, graph.finish({graph.dot(inputs[0], inputs[1], dot.contraction, dot.result)}));
  }
}

}  // namespace accy::test
