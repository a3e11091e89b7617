// Sorts and top-k, at sizes on both sides of each change of algorithm.
#include <cmath>

#include "operations.hpp"

namespace accy::test {
namespace {

using enum Code;
using enum DType;

/// Keys with many ties, spread over all the bits of their type.
Value keys(Graph& graph, DType dtype, Ints shape, uint32_t seed = 0) {
  const Array draws =
      random_array(U16, shape, 0, 1 + static_cast<double>(std::min<int64_t>(product(shape) / 2, 60000)), seed);
  std::vector<uint64_t> bits;
  for (int64_t i = 0; i < draws.size(); ++i) {
    const uint64_t mixed = (draws.bits(i) * 0x9e3779b97f4a7c15 >> (64 - bit_width(dtype)));
    bits.push_back(is_float(dtype) && std::isnan(float_value(dtype, mixed)) ? 0 : mixed);
  }
  return graph.input(array_of_bits(dtype, shape, bits));
}

/// The sorted keys, and where each came from.
Results sort_keys(Graph& graph, Value x, int64_t dimension, bool descending = false, int64_t k = -1) {
  const auto before = [&](Values in) {
    return Results{graph.apply(Lt, {in[descending ? 1 : 0], in[descending ? 0 : 1]})};
  };
  return sort(graph, {x, graph.iota(I32, x.shape(), dimension)}, dimension, before, k);
}

/// An order with many ties, in which no key shows.
Results sort_without_key(Graph& graph, Value x, int64_t dimension, int64_t k = -1) {
  const auto before = [&](Values in) {
    return Results{graph.with(Lt, graph.apply(Sub, {graph.with(Sar, in[0], 8), graph.with(Sar, in[1], 8)}), 0)};
  };
  return sort(graph, {x, graph.iota(I32, x.shape(), dimension)}, dimension, before, k);
}

/// Each input decides where those before it tie, as JAX writes it. The second descends.
Results sort_by_all(Graph& graph, Values inputs, int64_t k = -1) {
  const auto before = [&](Values in) {
    Value rest;
    for (size_t i = inputs.size(); i-- > 0;) {
      const Value a = in[i == 1 ? 2 * i + 1 : 2 * i];
      const Value b = in[i == 1 ? 2 * i : 2 * i + 1];
      const Value less = graph.apply(Lt, {a, b});
      rest = rest ? graph.apply(Or, {less, graph.apply(And, {graph.apply(Eq, {a, b}), rest})}) : less;
    }
    return Results{rest};
  };
  return sort(graph, inputs, 0, before, k);
}

}  // namespace

TEST_CASE("sorts give known values", "[sort]") {
  EACH_BACKEND(backend);
  Graph graph;
  const Value x = graph.input(F32, {2, 4}, {2, 0, -0., -HUGE_VAL, 1, 3, 1, -1});
  const Results rows = sort_keys(graph, x, 1);
  const Results columns = sort_keys(graph, x, 0, true);
  const Results top = sort_keys(graph, x, 1, true, 2);
  const Results with_ties = sort(graph, {x}, 1, [&](Values in) { return Results{graph.apply(Le, in)}; });
  const Results lone = sort_keys(graph, graph.input(I8, {2, 1}, {5, 4}), 1);
  check_gives(backend,
              graph.finish({rows[0], rows[1], columns[1], top[0], top[1], with_ties[0], lone[0],
                            sort_keys(graph, x, 1, true, 0)[0], sort_keys(graph, graph.input(I8, {0, 3}, {}), 1)[1]}),
              {array(F32, {2, 4}, {-HUGE_VAL, 0, -0., 2, -1, 1, 1, 3}), array(I32, {2, 4}, {3, 1, 2, 0, 3, 0, 2, 1}),
               array(I32, {2, 4}, {0, 1, 1, 1, 1, 0, 0, 0}), array(F32, {2, 2}, {2, 0, 3, 1}),
               array(I32, {2, 2}, {0, 1, 1, 0}), array(F32, {2, 4}, {-HUGE_VAL, 0, -0., 2, -1, 1, 1, 3}),
               array(I8, {2, 1}, {5, 4}), array(F32, {2, 0}, {}), array(I32, {0, 3}, {})});
}

TEST_CASE("rows of any length sort stably", "[sort]") {
  EACH_BACKEND(backend);
  const Shape shape = GENERATE(Shape{300, 2}, Shape{7, 3}, Shape{5, 16}, Shape{3, 37}, Shape{2, 64}, Shape{2, 65},
                               Shape{2, 128}, Shape{3, 129}, Shape{1, 1920}, Shape{2, 1921}, Shape{1, 4096},
                               Shape{2, 4097}, Shape{1, 16383}, Shape{1, 16384});
  INFO(concat(Ints(shape)));
  Graph graph;
  check_agrees(backend, graph.finish(sort_keys(graph, keys(graph, F32, shape), 1)));
}

TEST_CASE("a long row sorts in several chunks", "[sort]") {
  EACH_BACKEND(backend);
  Graph graph;
  check_agrees(backend, graph.finish(sort_keys(graph, keys(graph, U8, {2 * 65536 + 1}), 0)));
}

TEST_CASE("every element type sorts, in both directions", "[sort]") {
  EACH_BACKEND(backend);
  const DTypeInfo type = GENERATE(from_range(dtypes.begin(), dtypes.end()));
  INFO(type.name);
  Graph graph;
  const Results few = sort_keys(graph, keys(graph, type.dtype, {40}), 0, true);
  const Results many = sort_keys(graph, keys(graph, type.dtype, {200}), 0);
  const Results top = sort_keys(graph, keys(graph, type.dtype, {150}), 0, true, 3);
  check_agrees(backend, graph.finish({few[0], few[1], many[0], many[1], top[1]}));
}

TEST_CASE("any dimension sorts, with any payload", "[sort]") {
  EACH_BACKEND(backend);
  const int64_t dimension = GENERATE(0, 1, 2);
  const Shape shape{3, 130, 2};
  Graph graph;
  const Results inputs{keys(graph, F64, shape, 1), keys(graph, I16, shape, 2), keys(graph, I1, shape, 3)};
  const auto by_second = [&](Values in) { return Results{graph.apply(Lt, {in[2], in[3]})}; };
  check_agrees(backend, graph.finish(sort(graph, inputs, dimension, by_second)));
}

TEST_CASE("several keys decide in turn", "[sort]") {
  EACH_BACKEND(backend);
  const auto [length, k] = GENERATE(std::pair{50, -1}, std::pair{2000, -1}, std::pair{2000, 3}, std::pair{2000, 5});
  Graph graph;
  const Results narrow =
      sort_by_all(graph, {keys(graph, I1, {length}), graph.whole_input(I8, {length}), keys(graph, F16, {length})}, k);
  const Results wide = sort_by_all(
      graph, {graph.whole_input(F32, {length}), graph.whole_input(I64, {length}), keys(graph, U8, {length})}, k);
  check_agrees(backend, graph.finish({narrow[0], narrow[1], narrow[2], wide[0], wide[1], wide[2]}));
}

TEST_CASE("a comparator without a key sorts stably", "[sort]") {
  EACH_BACKEND(backend);
  const Shape shape = GENERATE(Shape{2, 9}, Shape{8, 2}, Shape{9, 3}, Shape{1024, 1}, Shape{2100, 2});
  INFO(concat(Ints(shape)));
  Graph graph;
  const Value x = keys(graph, I16, shape);
  const Results all = sort_without_key(graph, x, 0);
  check_agrees(backend, graph.finish({all[0], all[1], sort_without_key(graph, x, 0, 2)[1]}));
}

TEST_CASE("a comparator that is no order still gives elements of the row", "[sort]") {
  EACH_BACKEND(backend);
  Graph graph;
  const Value x = graph.input(random_array(I32, {1500}, 100, 200));
  const auto at_random = [&](Values in) {
    return Results{graph.with(Lt, graph.with(Rem, graph.apply(Sub, {graph.with(Mul, in[0], 5), in[1]}), 7), 3)};
  };
  const Program program = graph.finish(sort(graph, {x}, 0, at_random));
  const Array result = run(backend, program.text, program.inputs)[0];
  int strangers = 0;
  for (int64_t i = 0; i < result.size(); ++i) strangers += result.number(i) < 100 || result.number(i) >= 200;
  CHECK(strangers == 0);
}

TEST_CASE("top-k keeps the first of equal elements", "[sort]") {
  EACH_BACKEND(backend);
  const Shape size = GENERATE(Shape{3, 16, 4}, Shape{3, 15, 4}, Shape{3, 64, 5}, Shape{3, 64, 1}, Shape{3, 65, 5},
                              Shape{3, 129, 4}, Shape{2, 135, 17}, Shape{2, 136, 17}, Shape{1, 2100, 256},
                              Shape{1, 2100, 257}, Shape{2, 1925, 480}, Shape{1, 1925, 481});
  INFO(concat(Ints(size)));
  Graph graph;
  check_agrees(backend, graph.finish(sort_keys(graph, keys(graph, F32, {size[0], size[1]}), 1, true, size[2])));
}

TEST_CASE("top-k takes long, ordered and constant rows", "[sort]") {
  EACH_BACKEND(backend);
  Graph graph;
  const Value rising = graph.input(I32, {}, {1});
  const Value ramp = graph.apply(Add, {graph.iota(I32, {500}, 0), graph.broadcast(rising, {500}, {})});
  const Value greatest = graph.input(U32, {300}, std::vector<double>(300, UINT32_MAX));
  check_agrees(backend,
               graph.finish({sort_keys(graph, keys(graph, U8, {65536 + 7}), 0, false, 9)[1],
                             sort_keys(graph, ramp, 0, true, 20)[1], sort_keys(graph, greatest, 0, false, 20)[1]}));
}

TEST_CASE("the first few of a sort are a top-k", "[sort]") {
  EACH_BACKEND(backend);
  Graph graph;
  const Results sorted = sort_keys(graph, keys(graph, I32, {400, 3}), 0);
  const Program program =
      graph.finish({graph.slice(sorted[0], {0, 0}, {5, 3}, {1, 1}), graph.slice(sorted[1], {2, 1}, {9, 3}, {3, 1})});
  check_agrees(backend, program);
  CHECK(kernels_of(program.text) == "sort_select");
}

TEST_CASE("passes share their kernels", "[sort]") {
  Graph graph;
  const Program by_keys = graph.finish(sort_by_all(graph, {keys(graph, F64, {5000}), keys(graph, I32, {5000})}));
  CHECK(kernels_of(by_keys.text) == "sort_count sort_move");
  CHECK(kernels_of(by_keys.text, "thread") == "sort_clear sort_count sort_sweep");
  Graph other;
  CHECK(kernels_of(other.finish(sort_without_key(other, keys(other, I16, {2000}), 0)).text) == "sort_merge");
}

TEST_CASE("sorts and scans stand in loops", "[sort]") {
  EACH_BACKEND(backend);
  const int64_t length = GENERATE(50, 2000);
  Graph graph;
  const auto step = [&](Values in) {
    const Value sorted = sort_keys(graph, graph.with(Mul, in[1], 1103515245), 0)[0];
    return Results{scan(graph, Add, sorted, in[0], 0)};
  };
  check_agrees(backend, graph.finish(graph.repeat(graph.input(I32, {}, {3}), {keys(graph, I32, {length})}, step)));
}

}  // namespace accy::test
