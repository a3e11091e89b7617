// Products of matrices in vector form: each way of tiling, packing and cutting them gives the oracle's results.
#include <cmath>
#include <functional>
#include <optional>

#include "support/graph.hpp"

namespace accy::test {
namespace {

using enum DType;

const Contraction plain{{}, {}, {1}, {0}};
const Contraction by_rows{{}, {}, {1}, {1}};
const Contraction by_columns{{}, {}, {0}, {0}};

/// Those in vector form. The oldest processors have vectors of another width.
std::vector<Backend> vector_backends() {
  std::vector<Backend> backends;
  for (const Backend& backend : all_backends()) {
    if (backend.name == "cpu") backends.push_back({"cpu", "x86-64"});
    if (backend.name == "cpu" || backend.target == "vector") backends.push_back(backend);
  }
  return backends;
}

void check_everywhere(const Program& program) {
  const Arrays expected = run(oracle, program.text, program.inputs);
  for (const Backend& backend : vector_backends()) {
    INFO("on " << backend.name << ' ' << backend.target);
    check_equal(run(backend, program.text, program.inputs), expected);
  }
}

Value multiplied(Graph& g, Ints a, Ints b, const Contraction& contraction = plain) {
  const Value left = g.whole_input(F32, a);
  return g.dot(left, g.whole_input(F32, b), contraction, F32);
}

void check_in_pairs(const Program& program) {
  CHECK(emit(host().read(program.text), ACCY_STAGE_KERNEL, {.backend = "interp", .target = "vector"})
            .find("kernel.multiply_pairs") != std::string::npos);
  check_everywhere(program);
}

/// Weighs `values` by the scores less their rows' greatest. Keys after the query get a score of `hidden`, if given.
Value attend(Graph& g, int64_t queries, int64_t keys, std::optional<double> hidden = {}) {
  Value scores = multiplied(g, {queries, 17}, {keys, 17}, by_rows);
  const Shape shape{queries, keys};
  if (hidden) {
    const Value is_seen = g.apply(Code::Le, {g.iota(I32, shape, 1), g.iota(I32, shape, 0)});
    scores = g.apply(Code::Select, {is_seen, g.with(Code::Mul, scores, 2), g.constant(scores.type(), *hidden)});
  }
  const Value weights = g.apply(Code::Sub, {scores, g.broadcast(g.reduce(Code::Max, scores, {1}), shape, {0})});
  return g.dot(g.with(Code::Max, weights, -64), g.whole_input(F32, {keys, 9}), plain, F32);
}

}  // namespace

TEST_CASE("products agree in every layout", "[product]") {
  struct Case {
    const char* reaches;
    Shape a, b;
    Contraction contraction;
    DType dtype = F32, result = F32;
  };
  const Case cases[] = {
      {"edges on both sides, and several boxes", {67, 40}, {40, 83}, plain},
      {"fewer columns than lanes", {21, 18}, {18, 5}, plain},
      {"several chunks of terms", {7, 523}, {523, 19}, plain, F64, F64},
      {"a right factor in panels", {13, 33}, {33, 512}, plain},
      {"a right factor that is converted as it is packed", {13, 300}, {300, 221}, plain, BF16, BF16},
      {"a right factor that is transposed as it is packed", {9, 27}, {1251, 27}, by_rows, F64, F64},
      {"a left factor in columns", {35, 37}, {35, 29}, by_columns, F16, F32},
      {"a vector, and rows that stream", {1, 131}, {131, 523}, plain},
      {"vectors of terms, with a rest", {5, 1061}, {11, 1061}, by_rows},
      {"vectors of terms, for few columns", {50, 70}, {70, 3}, plain, I8, I32},
      {"factors that change places", {40, 33}, {40, 3}, by_columns, I32, I32},
      {"terms in parts, with a rest", {16411, 5}, {16411, 8}, by_columns},
      {"several dimensions of each role", {3, 5, 2, 7, 4}, {7, 2, 3, 5, 9}, {{0}, {2}, {3, 1}, {0, 3}}},
  };
  for (const Case& tested : cases) {
    INFO(tested.reaches);
    Graph g;
    const Results inputs{g.whole_input(tested.dtype, tested.a), g.whole_input(tested.dtype, tested.b)};
    check_everywhere(g.finish({g.dot(inputs[0], inputs[1], tested.contraction, tested.result)}));
  }
}

TEST_CASE("narrow factors are multiplied in pairs, in every layout", "[product]") {
  const auto [dtype, a, b, contraction] = GENERATE(table<DType, Shape, Shape, Contraction>({
      {BF16, {45, 38}, {38, 83}, plain},
      {BF16, {75, 278}, {79, 278}, by_rows},
      {I8, {34, 45}, {34, 83}, by_columns},
      {U8, {3, 43, 34}, {3, 34, 81}, {{}, {}, {0, 2}, {0, 1}}},
  }));
  Graph g;
  const Results inputs{g.whole_input(dtype, a), g.whole_input(dtype, b)};
  check_in_pairs(g.finish({g.dot(inputs[0], inputs[1], contraction, is_float(dtype) ? F32 : I32)}));
}

TEST_CASE("pairs keep subnormal numbers, and wrap as integers do", "[product]") {
  struct Case {
    DType dtype;
    double left, right;
  };
  constexpr int64_t rows = 43, terms = 34, columns = 81;
  for (const auto [dtype, left, right] : {Case{BF16, 0x1p-70, -0x3p-75}, Case{BF16, -0x1p-133, 0x1p100},
                                          Case{BF16, 0x1p100, 0x5p-131}, Case{I16, -32768, -32768}}) {
    INFO(left << " times " << right);
    std::vector<double> a(rows * terms), b(terms * columns);
    a.back() = a[a.size() - 2] = a[terms + 5] = left;
    b.back() = b[b.size() - 1 - columns] = b[5 * columns] = right;
    Graph g;
    const Results inputs{g.input(dtype, {rows, terms}, a), g.input(dtype, {terms, columns}, b)};
    check_in_pairs(g.finish({g.dot(inputs[0], inputs[1], plain, is_float(dtype) ? F32 : I32)}));
  }
}

TEST_CASE("products agree beside other work", "[product]") {
  const std::pair<const char*, std::function<Value(Graph&)>> cases[] = {
      {"attention of odd extents", [](Graph& g) { return attend(g, 41, 131); }},
      {"attention to earlier keys", [](Graph& g) { return attend(g, 83, 83, -HUGE_VAL); }},
      {"attention of more queries than keys", [](Graph& g) { return attend(g, 150, 70); }},
      {"rows that leave no room for a tile", [](Graph& g) { return attend(g, 17, 3500); }},
      {"two products and an epilogue",
       [](Graph& g) {
         const Value first = multiplied(g, {50, 20}, {20, 77});
         return g.apply(Code::Max, {first, multiplied(g, {30, 50}, {30, 77}, by_columns)});
       }},
      {"an epilogue that would split the columns",
       [](Graph& g) {
         const Value triples = g.reshape(multiplied(g, {40, 20}, {20, 90}), {1200, 3});
         return g.apply(Code::Add, {triples, g.broadcast(g.whole_input(F32, {3}), {1200, 3}, {1})});
       }},
      {"results in a transpose's order",
       [](Graph& g) { return g.transpose(multiplied(g, {2, 18, 27}, {18, 10}), {0, 2, 1}); }},
      {"a factor that is made of indices",
       [](Graph& g) { return g.dot(g.iota(F32, {9, 20}, 0), g.iota(F32, {20, 12}, 1), plain, F32); }},
      {"weights that a loop does not change",
       [](Graph& g) {
         const Value weights = g.whole_input(I32, {128, 128});
         return g.repeat(g.number(I32, 3), {g.whole_input(I32, {5, 128})},
                         [&](Values carried) { return Results{g.dot(carried[1], weights, plain, I32)}; })[0];
       }},
  };
  for (const auto& [name, build] : cases) {
    INFO(name);
    Graph g;
    check_everywhere(g.finish({build(g)}));
  }
}

TEST_CASE("weights of 0 are skipped, but not the NaN that they make of an infinity", "[product]") {
  constexpr int64_t queries = 40, keys = 530, features = 16;
  std::vector<double> numbers(keys * features, 3);
  for (const double last : {3.0, HUGE_VAL}) {
    numbers.back() = last;
    Graph g;
    const Value scores = multiplied(g, {queries, 17}, {17, keys});
    const Value is_hidden = g.apply(Code::Lt, {g.iota(I32, scores.shape(), 0), g.iota(I32, scores.shape(), 1)});
    const Value weights = g.apply(Code::Select, {is_hidden, g.constant(scores.type(), 0), scores});
    const Value totals = g.broadcast(g.reduce(Code::Max, weights, {1}), scores.shape(), {0});
    const Value values = g.input(F32, {keys, features}, numbers);
    check_everywhere(g.finish({g.dot(g.apply(Code::Min, {weights, totals}), values, plain, F32)}));
  }
}

TEST_CASE("a long product of like-signed terms stays accurate", "[product]") {
  if (std::ranges::count(all_backends(), "cpu", &Backend::name) == 0) return;
  for (const int64_t terms : {320, 16384, 100003}) {
    Graph g;
    const Value left = g.input(F32, {terms, 5}, std::vector(terms * 5, 0.1));
    const Program program =
        g.finish({g.dot(left, g.input(F32, {terms, 8}, std::vector(terms * 8, 1.0)), by_columns, F32)});
    const double sum = run({"cpu"}, program.text, program.inputs).front().number(0);
    CHECK(std::abs(sum / (0.1 * static_cast<double>(terms)) - 1) < 1e-5);
  }
}

}  // namespace accy::test
