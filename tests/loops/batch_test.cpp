// Which loops run part by part, and that they give what the whole loop gives.
#include <functional>

#include "plans.hpp"

namespace accy::test {
namespace {

using enum Code;
using enum DType;

using Step = std::function<Value(Graph&, Value state, Value counter)>;

/// Enough arithmetic to be worth splitting.
Value stir(Graph& g, Value x) { return g.with(Add, g.with(Rem, g.apply(Mul, {x, x}), 1009), 3); }

Program stepped(const Shape& shape, const Step& step) {
  Graph g;
  return g.finish(g.repeat(g.number(I32, 40), {g.whole_input(I32, shape)},
                           [&](Values in) { return Results{stir(g, step(g, in[1], in[0]))}; }));
}

Program scan(const Shape& line, int64_t trips, int64_t lines, bool backwards) {
  Graph g;
  const Value zero = g.number(I32, 0);
  const Value given = g.whole_input(I32, {lines, line[1]});
  const Results initial{g.whole_input(I32, line), g.constant(given.type(), 5)};
  return g.finish({g.repeat(g.number(I32, trips), initial, [&](Values in) {
    const Value place = backwards ? g.apply(Sub, {g.number(I32, lines - 1), in[0]}) : in[0];
    const Value next = stir(g, g.apply(Add, {in[1], g.dynamic_slice(given, {place, zero}, line)}));
    return Results{next, g.dynamic_update_slice(in[2], next, {place, zero})};
  })[1]});
}

/// With `is_mapped`, an element that has reached its end stays as it is.
Program countdown(int64_t size, bool is_mapped) {
  Graph g;
  const auto goes_on = [&](Values in) { return g.apply(Lt, {g.constant(in[0].type(), 0), in[0]}); };
  return g.finish(g.loop(
      {g.random_input(I32, {size}, 0, 12), g.whole_input(I32, {size})},
      [&](Values in) { return Results{g.reduce(Or, goes_on(in), {0})}; },
      [&](Values in) {
        const Value stirred = stir(g, stir(g, in[1]));
        return Results{g.apply(Select, {goes_on(in), g.with(Sub, in[0], 1), in[0]}),
                       is_mapped ? g.apply(Select, {goes_on(in), stirred, in[1]}) : stirred};
      }));
}

struct Example {
  const char* name;
  bool is_split;
  std::function<Program()> make;
};

Example with_step(const char* name, bool is_split, const Shape& shape, const Step& step) {
  return {name, is_split, [=] { return stepped(shape, step); }};
}

Value spread_sum(Graph& g, Value x, int64_t along) {
  return g.broadcast(g.reduce(Add, x, {along}), x.shape(), {1 - along});
}

const std::vector<Example>& examples() {
  static const std::vector<Example> all{
      with_step("elementwise", true, {2048}, [](Graph&, Value x, Value) { return x; }),
      with_step("an extent that leaves a rest", true, {2053}, [](Graph&, Value x, Value) { return x; }),
      with_step("two axes", true, {3, 701}, [](Graph&, Value x, Value) { return x; }),
      with_step("positions, the counter and a tensor from outside", true, {2053},
                [](Graph& g, Value x, Value counter) {
                  const Value moved = g.apply(Add, {g.iota(I32, x.shape(), 0), g.broadcast(counter, x.shape(), {})});
                  return g.apply(Add, {g.apply(Xor, {x, moved}), g.whole_input(I32, x.shape())});
                }),
      with_step("sums of rows", true, {100, 20},
                [](Graph& g, Value x, Value) { return g.apply(Add, {x, spread_sum(g, x, 1)}); }),
      with_step("sums of columns", true, {20, 100},
                [](Graph& g, Value x, Value) { return g.apply(Add, {x, spread_sum(g, x, 0)}); }),
      with_step("rolled rows", true, {300, 7},
                [](Graph& g, Value x, Value) {
                  return g.concatenate({g.slice(x, {0, 6}, {300, 7}, {1, 1}), g.slice(x, {0, 0}, {300, 6}, {1, 1})}, 1);
                }),
      with_step(
          "a product with weights", true, {24, 40},
          [](Graph& g, Value x, Value) { return g.dot(x, g.whole_input(I32, {40, 40}), {{}, {}, {1}, {0}}, I32); }),
      with_step("a lookup", true, {2000},
                [](Graph& g, Value x, Value) {
                  return g.gather(g.whole_input(I32, {900}), x, {{}, {0}, {}, {}, {0}, 1, {1}});
                }),
      with_step("a scatter into each row", true, {200, 9},
                [](Graph& g, Value x, Value) {
                  const Value first = g.slice(x, {0, 0}, {200, 2}, {1, 1});
                  return g.scatter(Add, x, g.with(And, first, 7), first, {{}, {1}, {0}, {0}, {1}, 2, {}});
                }),
      with_step("a case and a loop inside", true, {1024},
                [](Graph& g, Value x, Value counter) {
                  const auto inner = [&](Values) {
                    return g.repeat(g.number(I32, 33), {x}, [&](Values in) { return Results{g.with(Add, in[1], 1)}; });
                  };
                  return g.pick(g.with(And, counter, 1),
                                {inner, [&](Values) { return Results{g.apply(Neg, {x})}; }})[0];
                }),
      with_step("sums both ways", false, {45, 45},
                [](Graph& g, Value x, Value) { return g.apply(Add, {spread_sum(g, x, 0), spread_sum(g, x, 1)}); }),
      with_step("a transpose", false, {45, 45}, [](Graph& g, Value x, Value) { return g.transpose(x, {1, 0}); }),
      with_step("a reversal", false, {2048}, [](Graph& g, Value x, Value) { return g.reverse(x, {0}); }),
      with_step("a shift", false, {2048},
                [](Graph& g, Value x, Value) { return g.pad(x, g.number(I32, 1), {1}, {-1}, {0}); }),
      with_step("an update of a window", false, {2048},
                [](Graph& g, Value x, Value counter) {
                  return g.dynamic_update_slice(x, g.whole_input(I32, {9}), {counter});
                }),
      {"a scan", true, [] { return scan({1, 2053}, 40, 40, false); }},
      {"a scan backwards", true, [] { return scan({1, 2048}, 40, 40, true); }},
      {"a scan that leaves its last line", true, [] { return scan({1, 2048}, 40, 41, false); }},
      {"a mapped while loop", true, [] { return countdown(2053, true); }},
      {"a while loop that changes all elements to its end", false, [] { return countdown(2053, false); }},
  };
  return all;
}

TEST_CASE("A loop runs part by part if its parts are independent") {
  for (const Example& example : examples()) {
    INFO(example.name);
    const Program program = example.make();
    const int split = Lowered(program, "vector").count([](Op op) {
      return op.code() == PlanLaunch && op.attribute("kernel").text().starts_with("loop_") && op.integer("blocks") > 1;
    });
    CHECK((split > 0) == example.is_split);
    for (const Backend& backend : all_backends())
      if (backend.name == "cpu" || backend.target == "vector") check_agrees(backend, program);
  }
}

TEST_CASE("A scan's results are filled beforehand only if it leaves a line") {
  const auto launches = [](int64_t lines) {
    return Lowered(scan({1, 64}, 40, lines, true), "thread").count(PlanLaunch);
  };
  CHECK(launches(40) + 1 == launches(41));
}

}  // namespace
}  // namespace accy::test
