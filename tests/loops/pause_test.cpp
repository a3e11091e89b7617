// Merged loops pause, so that they can be cancelled, and go on where they were.
#include <thread>

#include "plans.hpp"
#include "support/routines.hpp"

namespace accy::test {
namespace {

using enum Code;
using enum DType;

Value stir(Graph& g, Value x, Value with) { return g.apply(Add, {g.with(Mul, x, 3), with}); }
uint32_t stir(uint32_t x, uint32_t with) { return 3 * x + with; }

/// A loop around a case around a loop, whose every trip and whose order show in the results. A count is known or is an
/// input.
Program nest(int outer, int inner, bool is_outer_known, bool is_inner_known) {
  Graph g;
  const auto count = [&](int trips, bool is_known) {
    return is_known ? g.number(I32, trips) : g.input(I32, {}, {static_cast<double>(trips)});
  };
  const Value inner_count = count(inner, is_inner_known);
  const auto trip = [&](Values in) {
    const Value before = stir(g, in[1], in[0]);
    const auto skip = [&](Values) { return Results{g.apply(Neg, {before}), in[2]}; };
    const auto run = [&](Values) {
      return g.repeat(inner_count, {before, in[2]}, [&](Values now) {
        const Value next = stir(g, now[1], now[0]);
        return Results{next, g.apply(Add, {g.reverse(now[2], {0}), g.broadcast(next, {2}, {})})};
      });
    };
    const Results after = g.pick(g.with(Rem, in[0], 3), {run, skip, run});
    return Results{stir(g, after[0], before), after[1]};
  };
  return g.finish(g.repeat(count(outer, is_outer_known), {g.number(I32, 1), g.input(I32, {2}, {5, 7})}, trip));
}

Arrays results_of_nest(uint32_t outer, uint32_t inner) {
  uint32_t x = 1;
  std::array<uint32_t, 2> pair{5, 7};
  for (uint32_t i = 0; i < outer; ++i) {
    const uint32_t before = stir(x, i);
    x = i % 3 == 1 ? -before : before;
    for (uint32_t j = 0; j < inner && i % 3 != 1; ++j) {
      x = stir(x, j);
      pair = {pair[1] + x, pair[0] + x};
    }
    x = stir(x, before);
  }
  return {array_of_bits(I32, {}, {x}), array_of_bits(I32, {2}, {pair[0], pair[1]})};
}

size_t launches_in(const std::string& trace) {
  size_t count = 0;
  for (size_t at = 0; (at = trace.find(R"("cat":"launch")", at)) != std::string::npos; ++at) ++count;
  return count;
}

}  // namespace

TEST_CASE("a merged loop goes on where it paused") {
  EACH_KERNEL_BACKEND(backend);
  if (backend.name == oracle.name && backend.target != "thread") return;  // it would take seconds to reach a pause
  const bool is_quick = backend.name == "cpu";
  struct Case {
    int outer, inner;
    bool is_outer_known, is_inner_known;
  };
  std::vector<Case> cases{{4, is_quick ? 1'400'001 : 14'001, true, false}};
  if (is_quick)
    cases.insert(cases.end(),
                 {{1'000'001, 2, false, false}, {1'000'001, 0, true, false}, {3, 20'000'001, false, true}});
  const Host tracing(0, ACCY_HOST_TRACE);
  const Device device(tracing, backend.name);
  for (const auto& [outer, inner, is_outer_known, is_inner_known] : cases) {
    INFO(outer << " trips around " << inner);
    const Program program = nest(outer, inner, is_outer_known, is_inner_known);
    std::vector<Buffer> inputs;
    for (const Array& input : program.inputs)
      inputs.push_back(Buffer::upload(device, make_array(input.dtype, input.shape, input.bytes.data())));
    const auto results = Executable(device, tracing.read(program.text), options_of(backend)).run(inputs);
    check_equal({download(results[0]), download(results[1])}, results_of_nest(outer, inner));
    const size_t launches = launches_in(tracing.trace());
    CHECK(Lowered(program, is_quick ? "vector" : "thread").count(PlanLaunch) + 1 < static_cast<int>(launches));
    CHECK(launches < 1000);
  }
}

TEST_CASE("a short loop of a known length never pauses") {
  Graph g;
  const Results last =
      g.repeat(g.number(I32, 1000), {g.input(I32, {}, {1})}, [&](Values in) { return Results{stir(g, in[1], in[0])}; });
  const Lowered lowered(g.finish(last), GENERATE("vector", "thread"));
  CHECK(lowered.count(PlanWhile) + lowered.count(PlanRepeat) == 0);
}

TEST_CASE("a token stops an endless small loop, also inside another") {
  EACH_BACKEND(backend);
  Graph g;
  const auto is_odd = [&](Values in) { return Results{g.with(Ne, g.with(And, in[0], 1), 0)}; };
  const auto endless = [&](Values in) {
    return g.loop({in[1]}, is_odd, [&](Values now) { return Results{g.with(Add, now[0], 2)}; });
  };
  const Program program = g.finish(g.repeat(g.number(I32, 1000), {g.input(I32, {}, {1})}, endless));
  const Executable executable = compile(backend, host().read(program.text));
  const auto run_from = [&](int32_t start, const Cancel& cancel) {
    const Buffer input = Buffer::upload(device_of(backend), make_array(I32, {}, &start));
    return elements_of<int32_t>(executable.run_with({&input, 1}, {.cancel = cancel.raw()})[0])[0];
  };
  const Cancel cancel;
  {
    const std::jthread canceller([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      cancel.request();
    });
    CHECK(error_of([&] { run_from(1, cancel); }).code == ACCY_ERROR_CANCELLED);
  }
  cancel.reset();
  CHECK(run_from(4, cancel) == 4);
}

}  // namespace accy::test
