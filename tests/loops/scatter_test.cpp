// Long scatters whose windows collide: their parallel forms give what the serial one does.
#include "plans.hpp"

namespace accy::test {
namespace {

using enum Code;
using enum DType;

struct Example {
  const char* name;
  Code combine;
  DType dtype;
  Shape destination;
  Shape indices;
  Windows windows;
  double highest_index;

  Program program() const {
    Graph g;
    const Value starts = g.random_input(I32, indices, -2, highest_index);
    const Value updates = g.whole_input(dtype, windows.stack_shape(indices));
    return g.finish({g.scatter(combine, g.whole_input(dtype, destination), starts, updates, windows)});
  }
};

const std::vector<Example>& cases() {
  static const std::vector<Example> all{
      {"few bins", Add, F32, {3}, {5001, 1}, {{}, {0}, {}, {}, {0}, 1, {1}}, 4},
      {"rows, without an index dimension", Max, I32, {32, 8}, {70, 30}, {{1}, {0}, {}, {}, {0}, 2, {1, 8}}, 33},
      {"windows that overlap", Add, F64, {50}, {1, 3000}, {{0}, {}, {}, {}, {0}, 0, {4}}, 50},
      {"a batch", Xor, U8, {20, 3}, {2000, 1, 3}, {{}, {0}, {1}, {2}, {0}, 1, {1, 1}}, 21},
      {"a large table", Add, F32, {40000, 3}, {3000}, {{0}, {0}, {}, {}, {0}, 1, {1, 3}}, 300},
      {"a large batch of tables",
       Min,
       I16,
       {300, 2, 300},
       {2, 2500, 2},
       {{}, {0, 2}, {1}, {0}, {2, 0}, 2, {1, 1, 1}},
       20},
      {"the last write wins", Other, F32, {100, 2}, {2500, 1}, {{1}, {0}, {}, {}, {0}, 1, {1, 2}}, 103},
  };
  return all;
}

}  // namespace

TEST_CASE("long scatters agree with the oracle") {
  EACH_BACKEND(backend);
  for (const Example& tested : cases()) {
    INFO(tested.name);
    check_agrees(backend, tested.program());
  }
}

TEST_CASE("cores share a scatter of very many updates") {
  const Program program = Example{"bins", Add, F32, {7}, {70001, 1}, {{}, {0}, {}, {}, {0}, 1, {1}}, 8}.program();
  const auto is_shared = [](Op op) { return op.code() == PlanLaunch && op.integer("blocks") > 1; };
  CHECK(Lowered(program, "vector").count(is_shared) > 0);
  for (const Backend& backend : all_backends())
    if (backend.name == "cpu" || backend.target == "vector") check_agrees(backend, program);
}

TEST_CASE("no thread goes through all the windows of a long scatter") {
  for (const Example& tested : cases()) {
    INFO(tested.name);
    const auto is_long_loop = [](Op op) {
      if (op.code() != For || !constant_of(op.operand(1)) || !constant_of(op.operand(2))) return false;
      return constant_of(op.operand(1)).integer() > 512 * constant_of(op.operand(2)).integer();
    };
    CHECK(Lowered(tested.program(), "thread").count(is_long_loop) == 0);
  }
}

}  // namespace accy::test
