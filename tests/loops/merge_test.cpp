// Which loops become one kernel, and that those which stay in the plan neither copy nor repeat invariant work.
#include <functional>

#include "plans.hpp"

namespace accy::test {
namespace {

using enum Code;
using enum DType;

struct Example {
  const char* name;
  std::function<Results(Graph&)> build;

  Program program() const {
    Graph g;
    return g.finish(build(g));
  }
};

Value row_of(Graph& g, Value rows, Value index) {
  return g.dynamic_slice(rows, {index, g.number(I32, 0)}, {1, rows.shape()[1]});
}
Value with_row(Graph& g, Value rows, Value index, Value row) {
  return g.dynamic_update_slice(rows, row, {index, g.number(I32, 0)});
}
Value peak(Graph& g, Value x) { return g.broadcast(g.reduce(Max, x, {0, 1}), x.shape(), {}); }

Results stacking_scan(Graph& g, int64_t width) {
  const Value rows = g.whole_input(F32, {40, width});
  return g.repeat(g.number(I32, 40), {g.whole_input(F32, {1, width}), g.constant(rows.type(), 0)}, [&](Values in) {
    const Value next = g.apply(Add, {g.reverse(in[1], {1}), row_of(g, rows, in[0])});
    return Results{next, with_row(g, in[2], in[0], next)};
  });
}

/// What each trip of a loop makes of a carried tensor of rows and of one carried row.
using RowStep = std::function<Results(Graph&, Value counter, Value rows, Value row)>;

const std::vector<std::pair<const char*, RowStep>>& row_steps() {
  static const std::vector<std::pair<const char*, RowStep>> all{
      {"a read that is used after the write",
       [](Graph& g, Value i, Value rows, Value row) {
         const Value written = with_row(g, rows, i, row);
         return Results{written, g.apply(Sub, {row_of(g, rows, i), row_of(g, written, g.with(Sub, i, 1))})};
       }},
      {"two rows change places",
       [](Graph& g, Value i, Value rows, Value row) {
         const Value j = g.with(Rem, g.with(Mul, i, 7), 12);
         return Results{with_row(g, with_row(g, rows, i, row_of(g, rows, j)), j, row_of(g, rows, i)), row};
       }},
      {"a write in one region of a case",
       [](Graph& g, Value i, Value rows, Value row) {
         const auto skip = [&](Values) { return Results{rows, g.apply(Neg, {row})}; };
         const auto write = [&](Values) { return Results{with_row(g, rows, i, row), row_of(g, rows, i)}; };
         return g.pick(g.with(And, i, 1), {skip, write});
       }},
      {"a write in an inner loop",
       [](Graph& g, Value i, Value rows, Value row) {
         const Value written =
             g.repeat(g.with(And, i, 3), {rows}, [&](Values in) { return Results{with_row(g, in[1], in[0], row)}; })[0];
         return Results{written, g.apply(Add, {row_of(g, rows, i), row_of(g, written, i)})};
       }},
  };
  return all;
}

/// With `is_heavy`, each trip also does work that is too much for one block.
Program row_loop(const RowStep& step, bool is_heavy) {
  Graph g;
  const Results initial{g.whole_input(I32, {300, 5}), g.whole_input(I32, {1, 5}),
                        g.whole_input(I32, {is_heavy ? 300000 : 3})};
  return g.finish(g.repeat(g.input(I32, {}, {is_heavy ? 3.0 : 12.0}), initial, [&](Values in) {
    Results next = step(g, in[0], in[1], in[2]);
    next.push_back(g.with(Mul, in[3], 3));
    return next;
  }));
}

const std::vector<Example>& small_loops() {
  static const std::vector<Example> all{
      {"a scan of two numbers", [](Graph& g) { return stacking_scan(g, 2); }},
      {"a scan of rows", [](Graph& g) { return stacking_scan(g, 333); }},
      {"a loop that runs until its data says",
       [](Graph& g) {
         const auto any_positive = [&](Values in) { return Results{g.reduce(Or, g.with(Ne, in[0], 0), {0})}; };
         return g.loop({g.random_input(I32, {70}, 0, 1000), g.number(F16, 0)}, any_positive,
                       [&](Values in) { return Results{g.with(Div, in[0], 2), g.with(Add, in[1], 1)}; });
       }},
      {"reductions with different numbers of threads",
       [](Graph& g) {
         return g.repeat(g.number(I32, 9), {g.whole_input(I32, {1, 70}), g.whole_input(I32, {1, 900})}, [&](Values in) {
           const auto lower = [&](Values both) { return Results{g.apply(Sub, {both[1], peak(g, both[1])})}; };
           return Results{g.repeat(in[0], {g.apply(Neg, {in[1]})}, lower)[0], g.apply(Xor, {in[2], peak(g, in[2])})};
         });
       }},
      {"a transpose through tiles",
       [](Graph& g) {
         return g.repeat(g.input(I32, {}, {3}), {g.whole_input(F32, {40, 40})},
                         [&](Values in) { return Results{g.apply(Sub, {g.transpose(in[1], {1, 0}), in[1]})}; });
       }},
      {"tensors that change places, and are too large for scratch memory",
       [](Graph& g) {
         const Results initial{g.whole_input(F32, {30000}), g.whole_input(F32, {30000}), g.whole_input(F32, {30000})};
         return g.repeat(g.input(I32, {}, {5}), initial, [](Values in) { return Results{in[2], in[3], in[1]}; });
       }},
  };
  return all;
}

}  // namespace

TEST_CASE("a small loop becomes one kernel") {
  const std::string target = GENERATE("vector", "thread");
  for (const Example& tested : small_loops()) {
    INFO(tested.name << " in " << target << " form");
    CHECK(Lowered(tested.program(), target).plan_loops() == 0);
  }
  for (const auto& [name, step] : row_steps()) {
    INFO(name << " in " << target << " form");
    CHECK(Lowered(row_loop(step, false), target).plan_loops() == 0);
  }
}

TEST_CASE("merged loops agree with the oracle") {
  EACH_BACKEND(backend);
  for (const Example& tested : small_loops()) {
    INFO(tested.name);
    check_agrees(backend, tested.program());
  }
}

TEST_CASE("carried scalars stay in registers") {
  Graph g;
  const Results last = g.repeat(g.input(I32, {}, {20}), {g.number(I64, 0), g.number(I64, 1)},
                                [&](Values in) { return Results{in[2], g.apply(Add, {in[1], in[2]})}; });
  const Lowered lowered(g.finish(last), "vector");
  CHECK(lowered.count(KernelWhile) == 1);
  CHECK(lowered.count([](Op op) {
    Op outer = op;
    while (outer && outer.code() != KernelWhile) outer = outer.parent().parent();
    return (op.code() == Load || op.code() == Store) && outer;
  }) == 0);
}

TEST_CASE("writing one row of a carried tensor copies no other") {
  for (const auto& [name, step] : row_steps()) {
    INFO(name);
    const Lowered lowered(row_loop(step, true), "vector");
    CHECK(lowered.plan_loops() == 1);
    CHECK(lowered.count([](Op op) {
      const bool moves = op.code() == PlanCopy || op.code() == PlanSwap;
      return moves && op.operand(0).type().size() == 1500 && op.parent().parent().code() != Func;
    }) == 0);
  }
}

TEST_CASE("writes of rows agree with the oracle") {
  EACH_BACKEND(backend);
  for (const auto& [name, step] : row_steps()) {
    INFO(name);
    check_agrees(backend, row_loop(step, false));
    if (backend.name == "cpu") check_agrees(backend, row_loop(step, true));
  }
}

TEST_CASE("windows that may meet are added to a total as their sum, and cost no pass over it") {
  Graph g;
  const Value lists = g.random_input(I32, {40, 12}, -1, 9);
  const Value rows = g.random_input(F32, {12, 5});
  const Type type = g.tensor(F32, {30000, 5});
  const Program program = g.finish(g.repeat(g.number(I32, 40), {g.constant(type, 0)}, [&](Values in) {
    const Value list = g.reshape(row_of(g, lists, in[0]), {12});
    const Value sparse = g.scatter(Add, g.constant(type, 0), list, rows, {{1}, {0}, {}, {}, {0}, 1, {}});
    return Results{g.apply(Add, {in[1], sparse})};
  }));
  CHECK(Lowered(program, "vector").plan_loops() == 0);
  EACH_BACKEND(backend);
  check_agrees(backend, program);
}

TEST_CASE("work that no trip changes is done before the loop") {
  const auto program_of = [](int64_t size, bool is_written_outside) {
    Graph g;
    const Value weights = g.whole_input(F32, {size, size});
    const auto totals = [&] { return g.reduce(Add, g.with(Div, weights, 4), {0}); };
    const Value outside = is_written_outside ? totals() : Value();
    return g.finish(g.repeat(g.input(I32, {}, {3}), {weights}, [&](Values in) {
      return Results{g.apply(Add, {in[1], g.broadcast(outside ? outside : totals(), weights.shape(), {1})})};
    }));
  };
  const int launches = Lowered(program_of(700, true), "vector").nested(PlanLaunch);
  CHECK(launches > 0);
  CHECK(Lowered(program_of(700, false), "vector").nested(PlanLaunch) == launches);
  EACH_BACKEND(backend);
  check_agrees(backend, program_of(30, false));
}

}  // namespace accy::test
