// Pipelines on the toy backends, where a test can hold a launch back, make it fail, and count a device's calls.
#include <accy/launch.hpp>
#include <future>

#include "plan_builder.hpp"

namespace accy::test {
namespace {

/// A pipeline of two buffers of two i32, which writes the second.
void add_pipeline(Module module, std::string_view name, const std::function<void(const PlanBuilder&, Values)>& body) {
  const Block block = module.block({module.buffer(DType::I32, {2}), module.buffer(DType::I32, {2})});
  body(PlanBuilder(block), block.arguments());
  Builder(block).yield();
  Builder(module.body())
      .create(Code::Pipeline, {}, {}, {named("name", module.string(name)), named("writes", module.integers({1}))},
              {block});
}

void dispatch(const PlanBuilder& plan, std::string_view routine, Values arguments) {
  plan.create(Code::PlanDispatch, arguments, {}, {named("routine", plan.string(routine))});
}

/// "once" adds 1, and "twice" adds 2. Both first call `before` with their input's first number.
struct Rig {
  Rig(std::string_view backend, uint32_t threads) : host(toy_host(threads)), device(host, backend) {
    define_kernel("add", [this](const accy_launch& launch) {
      before(*integers_at(launch, 0));
      for (int i = 0; i < 2; ++i) integers_at(launch, 1)[i] = integers_at(launch, 0)[i] + 1;
    });
    const OwnedModule module = plan_of(host, {{2}}, [](const PlanBuilder& plan) {
      return std::vector{plan.launch("add", {plan.argument(0), plan.alloc(2)})};
    });
    add_pipeline(module, "once", [](const PlanBuilder& plan, Values both) { plan.launch("add", both); });
    add_pipeline(module, "twice", [](const PlanBuilder& plan, Values both) {
      plan.launch("add", {plan.launch("add", {both[0], plan.alloc(2)}), both[1]});
    });
    executable = Executable(device, module);
  }

  Host host;
  Device device;
  Executable executable;
  std::function<void(int32_t)> before = [](int32_t) {};
};

void await(const std::shared_future<void>& signal) {
  if (signal.wait_for(std::chrono::seconds(20)) != std::future_status::ready)
    throw Error(ACCY_ERROR_DEVICE, "the signal never came");
}

}  // namespace

TEST_CASE("wrong pipelines do not verify") {
  const Host host = toy_host();
  const auto refused = [&](std::string_view part, const std::function<void(const PlanBuilder&, Values)>& body) {
    const OwnedModule module(host.raw());
    add_pipeline(module, "idle", [](const PlanBuilder&, Values) {});
    add_pipeline(module, "wrong", body);
    check_fails(part, [&] { module.verify(); });
  };
  using Plan = const PlanBuilder&;
  refused("'writes' does not list it", [](Plan plan, Values both) { plan.copy(both[1], both[0]); });
  refused("'writes' does not list it", [](Plan plan, Values both) { dispatch(plan, "idle", {both[1], both[0]}); });
  refused("gets that buffer twice", [](Plan plan, Values both) { dispatch(plan, "idle", {both[1], both[1]}); });
  refused("needs 2 operands", [](Plan plan, Values both) { dispatch(plan, "idle", {both[0]}); });
  refused("must be memref<2xi32>", [](Plan plan, Values both) { dispatch(plan, "idle", {plan.alloc(3), both[1]}); });
  refused("no routine 'gone'", [](Plan plan, Values both) { dispatch(plan, "gone", both); });
  refused("dispatches itself", [](Plan plan, Values both) { dispatch(plan, "wrong", both); });
  refused("there is no kind 'pow'", [](Plan plan, Values both) {
    const Value size = plan.apply(Code::PlanExtent, both, {named("dimension", plan.integer(0))});
    plan.apply(Code::PlanCompute, {size, size}, {named("kind", plan.string("pow"))});
  });
}

TEST_CASE("a pipeline's sizes round and convert as they should") {
  const Host host = toy_host();
  const Device device(host, "toy");
  uint64_t got = 0;
  define_kernel("note", [&](const accy_launch& launch) { got = launch.arguments[0]; });
  const auto buffers = upload_all(device, {{0, 0}, {0, 0}});
  const auto compute = [&](std::string_view kind, int64_t a, int64_t b, DType dtype) {
    const OwnedModule module = plan_of(host, {}, [](const PlanBuilder&) { return std::vector<Value>(); });
    add_pipeline(module, "sizes", [&](const PlanBuilder& plan, Values both) {
      const auto number = [&](int64_t value) {
        return plan.create(Code::PlanScalar, {}, {plan.scalar(DType::I64)}, {named("value", plan.integer(value))})
            .result();
      };
      const Value result = plan.apply(Code::PlanCompute, {number(a), number(b)}, {named("kind", plan.string(kind))});
      plan.launch("note", {plan.create(Code::PlanConvert, {result}, {plan.scalar(dtype)}).result(), both[1]});
    });
    Routine(Executable(device, module), "sizes").run({reads(buffers[0]), writes(buffers[1])});
    return got;
  };
  CHECK(compute("div", -7, 2, DType::I8) == 0xfc);
  CHECK(compute("div_up", -7, 2, DType::I16) == 0xfffd);
  CHECK(compute("div_up", 7, 2, DType::U8) == 4);
  CHECK(compute("max", 255, -3, DType::U8) == 255);
  check_fails("the number 128 does not fit i8", [&] { compute("add", 127, 1, DType::I8); });
  check_fails("the number -1 does not fit ui64", [&] { compute("min", -1, 1, DType::U64); });
  check_fails("divides 1 by 0", [&] { compute("div", 1, 0, DType::I64); });
  check_fails("overflows", [&] { compute("div", INT64_MIN, -1, DType::I64); });
  check_fails("overflows", [&] { compute("sub", INT64_MIN, 1, DType::I64); });
}

TEST_CASE("a stream in host memory returns at once, and holds back nobody else") {
  Rig rig("toy", GENERATE(1, 2));
  std::promise<void> gate;
  rig.before = [opened = gate.get_future().share()](int32_t number) {
    if (number == 0) await(opened);
  };
  const Routine once(rig.executable, "once");
  const auto buffers = upload_all(rig.device, {{0, 0}, {9, 9}, {5, 5}, {9, 9}});
  const Stream stream(rig.device);
  const Stream other(rig.device);
  const Event event(rig.device);
  once.run({reads(buffers[0]), writes(buffers[1])}, &stream);
  const auto results = rig.executable.run({&buffers[1], 1}, &stream);
  event.record(stream);
  once.run({reads(buffers[2]), writes(buffers[3])}, &other);
  other.synchronize();
  CHECK(!event.is_done());
  gate.set_value();
  event.synchronize();
  CHECK(numbers_of(results[0]) == Numbers{2, 2});
  CHECK(numbers_of(buffers[3]) == Numbers{6, 6});
  CHECK(stream.native() == nullptr);
  check_fails("no native streams", [&] { Stream(rig.device, nullptr); });
}

TEST_CASE("a failure on a stream reaches its events and those who wait for them") {
  Rig rig("toy", 2);
  rig.before = [](int32_t number) {
    if (number < 0) throw Error(ACCY_ERROR_DEVICE, "a negative number");
  };
  const Routine once(rig.executable, "once");
  const auto buffers = upload_all(rig.device, {{-1, 0}, {5, 5}, {0, 0}});
  const Stream stream(rig.device);
  const Stream follower(rig.device);
  const Event event(rig.device);
  once.run({reads(buffers[0]), writes(buffers[2])}, &stream);
  once.run({reads(buffers[1]), writes(buffers[2])}, &stream);
  event.record(stream);
  event.hold_back(follower);
  check_fails("the pipeline 'once': a negative number", [&] { event.synchronize(); });
  check_fails("a negative number", [&] { follower.synchronize(); });
  check_fails("a negative number", [&] { stream.synchronize(); });
  CHECK(numbers_of(buffers[2]) == Numbers{0, 0});
  once.run({reads(buffers[1]), writes(buffers[2])}, &stream);
  stream.synchronize();
  CHECK(numbers_of(buffers[2]) == Numbers{6, 6});
}

TEST_CASE("tasks on one device are replayed as one graph, with one wait") {
  Rig rig("toy_device", 2);
  const Routine once(rig.executable, "once");
  const Routine twice(rig.executable, "twice");
  const auto buffers = upload_all(rig.device, {{0, 100}, {0, 0}, {0, 0}});
  const TaskGraph graph(rig.host);
  graph.add(twice, {reads(buffers[0]), writes(buffers[1])});
  graph.add(twice, {reads(buffers[0]), writes(buffers[2])});
  const uint32_t last = graph.add(once, {reads(buffers[1]), writes(buffers[0])});
  const auto counts = [] {
    return std::array<int, 3>{device_counts.graphs, device_counts.graph_launches, device_counts.synchronizations};
  };
  const auto [graphs, launches, waits] = counts();
  graph.run(10);
  graph.set(last, once, {}, {reads(buffers[1]), writes(buffers[0])});
  graph.run(10);
  CHECK(counts() == std::array{graphs + 1, launches + 20, waits + 2});
  CHECK(numbers_of(buffers) == std::vector<Numbers>{{60, 160}, {59, 159}, {59, 159}});

  rig.before = [](int32_t) { throw Error(ACCY_ERROR_DEVICE, "a trap"); };
  check_fails("one of the tasks 0 ('twice'), 1 ('twice'), 2 ('once') failed: a trap", [&] { graph.run(); });
}

TEST_CASE("independent tasks overlap") {
  const Host host = toy_host(2);
  std::promise<void> first;
  std::promise<void> second;
  const TaskGraph graph(host);
  const auto meet = [](std::promise<void>& own, std::promise<void>& other) {
    return [&own, came = other.get_future().share()] {
      own.set_value();
      await(came);
    };
  };
  graph.add_callback("first", {}, meet(first, second));
  graph.add_callback("second", {}, meet(second, first));
  CHECK_NOTHROW(graph.run());
}

TEST_CASE("threads help a slow one, and a caller does not wait for blocks that wait for it") {
  const Host host = toy_host(2);
  std::promise<void> rest_is_done;
  const auto signal = rest_is_done.get_future().share();
  std::atomic<uint64_t> left = 7;
  CHECK_NOTHROW(parallel_for(host.raw(), 8, [&](uint64_t begin, uint64_t end) {
    if (begin == 0) return await(signal);
    if ((left -= end - begin) == 0) rest_is_done.set_value();
  }));

  std::promise<void> are_waiting;
  std::promise<void> answer;
  const auto answered = answer.get_future().share();
  std::atomic<int> waiting = 0;
  auto server = std::async(std::launch::async, [&, asked = are_waiting.get_future().share()] {
    await(asked);
    parallel_for(host.raw(), 100, [](uint64_t, uint64_t) {});
    answer.set_value();
  });
  CHECK_NOTHROW(parallel_for(host.raw(), 2, [&](uint64_t, uint64_t) {
    if (++waiting == 2) are_waiting.set_value();
    await(answered);
  }));
  server.get();
}

}  // namespace accy::test
