// Running plans: control flow, overlap, memory, streams and bad inputs.
#include <algorithm>
#include <cfenv>
#include <condition_variable>
#include <set>
#include <thread>

#include "plan_builder.hpp"

namespace accy::test {
namespace {

using Results = std::vector<Numbers>;

/// A toy device, with kernels on two numbers.
struct Rig {
  explicit Rig(std::string_view backend, uint32_t threads = 2) : host(toy_host(threads)), device(host, backend) {
    define_kernel("increment", [](const accy_launch& launch) {
      for (int i = 0; i < 2; ++i) integers_at(launch, 1)[i] = integers_at(launch, 0)[i] + 1;
    });
  }

  Executable compile(const std::function<std::vector<Value>(const PlanBuilder&)>& body) const {
    return {device, plan_of(host, {{2}}, body)};
  }
  Results run(const Executable& program, const Numbers& input = {10, 20}) const {
    return numbers_of(program.run(upload_all(device, {input})));
  }

  Host host;
  Device device;
};

Value increment(const PlanBuilder& plan, Value from, int64_t cost = 1, int64_t blocks = 1) {
  return plan.launch("increment", {from, plan.alloc(2)}, cost, blocks);
}

/// Lets two threads pass together. One that waits alone gives up, which a correct runtime never makes it do.
class Rendezvous {
 public:
  void meet() {
    std::unique_lock lock(mutex_);
    const int complete = arrivals_ / 2 * 2 + 2;
    ++arrivals_;
    changed_.notify_all();
    if (!changed_.wait_for(lock, std::chrono::seconds(20), [&] { return arrivals_ >= complete; }))
      throw Error(ACCY_ERROR_DEVICE, "nobody else came");
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  int arrivals_ = 0;
};

#define EACH_TOY(rig)                                        \
  const std::string backend = GENERATE("toy", "toy_device"); \
  INFO("on " << backend);                                    \
  const Rig rig(backend)

}  // namespace

TEST_CASE("every result is right and has memory of its own") {
  EACH_TOY(rig);
  const Executable program = rig.compile([](const PlanBuilder& plan) {
    const Value a = increment(plan, plan.argument(0));
    const Value b = increment(plan, a);
    plan.swap(a, b);
    return std::vector{a, plan.argument(0), plan.numbers({7, 7, 7}), a, plan.numbers({}), plan.alloc(0)};
  });
  const auto inputs = upload_all(rig.device, {{10, 20}});
  const auto first = program.run(inputs);
  const auto second = program.run(upload_all(rig.device, {{0, 1}}));
  CHECK(numbers_of(first) == Results{{12, 22}, {10, 20}, {7, 7, 7}, {12, 22}, {}, {}});
  CHECK(numbers_of(second[0]) == Numbers{2, 3});
  std::set<void*> addresses;
  for (const auto* buffers : {&inputs, &first, &second})
    for (const Buffer& buffer : *buffers) CHECK(addresses.insert(buffer.array().data).second);
}

TEST_CASE("loops and cases follow their buffers") {
  EACH_TOY(rig);
  define_kernel("is_small", [](const accy_launch& launch) {
    *reinterpret_cast<bool*>(integers_at(launch, 1)) = *integers_at(launch, 0) < 5;
  });
  define_kernel("second", [](const accy_launch& launch) { *integers_at(launch, 1) = integers_at(launch, 0)[1]; });
  const Executable program = rig.compile([](const PlanBuilder& plan) {
    const Value state = plan.alloc(2);
    plan.copy(plan.argument(0), state);
    const auto step = [&](const PlanBuilder& body) { body.swap(state, increment(body, state)); };
    const Block test = plan.region(
        [&](const PlanBuilder& body) { body.yield({body.launch("is_small", {state, body.alloc(1, DType::I1)})}); });
    plan.create(Code::PlanWhile, {}, {}, {}, {test, plan.region(step)});
    std::vector<Block> branches;
    for (const int64_t trips : {0, 10, 101})
      branches.push_back(plan.region([&](const PlanBuilder& body) { body.repeat(trips, step); }));
    plan.create(Code::PlanCase, {plan.launch("second", {plan.argument(0), plan.alloc(1)})}, {}, {}, branches);
    return std::vector{state};
  });
  CHECK(rig.run(program, {2, 0}) == Results{{5, 3}});
  CHECK(rig.run(program, {9, 1}) == Results{{19, 11}});
  CHECK(rig.run(program, {9, 3}) == Results{{110, 104}});
  CHECK(rig.run(program, {4, -1}) == Results{{106, 101}});
}

TEST_CASE("costly independent branches overlap, though their temporaries could share memory") {
  const Rig rig("toy");
  Rendezvous rendezvous;
  define_kernel("meet", [&](const accy_launch& launch) {
    rendezvous.meet();
    std::copy_n(integers_at(launch, 0), 2, integers_at(launch, 1));
  });
  const int trips = GENERATE(0, 3);
  const Executable program = rig.compile([&](const PlanBuilder& plan) {
    const Value root = increment(plan, plan.argument(0), costly);
    const std::vector results{plan.alloc(2), plan.alloc(2)};
    for (const Value result : results) {
      const auto branch = [&](const PlanBuilder& body) {
        const Value before = body.launch("increment", {root, body.alloc(1 << 20)});
        body.launch("increment", {body.launch("meet", {before, body.alloc(1 << 20)}, costly), result});
      };
      trips ? plan.repeat(trips, branch) : branch(plan);
    }
    return results;
  });
  for (int run = 0; run < 3; ++run) CHECK(rig.run(program) == Results{{13, 23}, {13, 23}});
}

TEST_CASE("steps on all of a host's threads may wait for streams, as a handler may") {
  const Rig rig("toy");
  const auto branches_of = [&](std::string_view kernel) {
    return rig.compile([&](const PlanBuilder& plan) {
      return std::vector{plan.launch(kernel, {plan.argument(0), plan.alloc(2)}, costly),
                         plan.launch(kernel, {plan.argument(0), plan.alloc(2)}, costly)};
    });
  };
  std::array inner{branches_of("increment"), branches_of("increment")};
  for (const Executable& program : inner) rig.run(program);  // so that it has a flow graph to destroy
  std::atomic<size_t> next = 0;
  Rendezvous rendezvous;
  define_kernel("wait", [&](const accy_launch& launch) {
    rendezvous.meet();
    const Stream stream(rig.device);
    const std::vector<Buffer> results = std::exchange(inner[next++], {}).run(upload_all(rig.device, {{1, 2}}), &stream);
    stream.synchronize();
    results[1].download(integers_at(launch, 1));
    rendezvous.meet();
  });
  CHECK(rig.run(branches_of("wait")) == Results{{2, 3}, {2, 3}});
}

TEST_CASE("a flow graph's caller helps with the loops of its steps, but with no other, which might wait for it") {
  const bool is_own = GENERATE(false, true);
  const Rig rig("toy");
  const std::thread::id caller = std::this_thread::get_id();
  std::atomic<bool> has_helped = false;
  Rendezvous rendezvous;
  const auto loop = [&] {
    parallel_for(rig.host.raw(), 2, [&](uint64_t, uint64_t) {
      if (std::this_thread::get_id() == caller) has_helped = true;
      is_own ? rendezvous.meet() : std::this_thread::sleep_for(std::chrono::milliseconds(50));
    });
  };
  define_kernel("step", [&](const accy_launch&) {
    rendezvous.meet();
    if (std::this_thread::get_id() != caller) is_own ? loop() : std::thread(loop).join();
  });
  rig.run(rig.compile([](const PlanBuilder& plan) {
    for (int branch = 0; branch < 2; ++branch) plan.launch("step", {plan.alloc(2)}, costly);
    return std::vector<Value>();
  }));
  CHECK(has_helped == is_own);
}

TEST_CASE("cheap graphs, chains and wide launches stay on the caller's thread, and reuse memory") {
  struct Shape {
    int branches;
    int64_t cost;
    int64_t blocks;
  };
  const auto shape = GENERATE(Shape{4, 100, 1}, Shape{1, costly, 1}, Shape{4, costly, 8});
  const Rig rig("toy");
  std::set<std::thread::id> threads;
  std::set<uint64_t> addresses;
  define_kernel("note", [&](const accy_launch& launch) {
    threads.insert(std::this_thread::get_id());
    addresses.insert(launch.arguments[1]);
  });
  const Executable program = rig.compile([&](const PlanBuilder& plan) {
    for (int branch = 0; branch < shape.branches; ++branch) {
      Value value = plan.argument(0);
      for (int i = 0; i < 10; ++i) value = plan.launch("note", {value, plan.alloc(1000)}, shape.cost, shape.blocks);
    }
    return std::vector<Value>();
  });
  for (int run = 0; run < 100; ++run) rig.run(program);
  CHECK(threads == std::set{std::this_thread::get_id()});
  CHECK(addresses.size() == 2);
}

TEST_CASE("many independent branches take no more memory than the threads can use at once") {
  const Rig rig("toy");
  std::mutex mutex;
  std::set<uint64_t> addresses;
  define_kernel("note", [&](const accy_launch& launch) {
    const std::lock_guard lock(mutex);
    addresses.insert(launch.arguments[0]);
  });
  rig.run(rig.compile([](const PlanBuilder& plan) {
    for (int branch = 0; branch < 50; ++branch) plan.launch("note", {plan.alloc(1 << 20)}, costly);
    return std::vector<Value>();
  }));
  CHECK(addresses.size() == 2);
}

TEST_CASE("a failed launch reaches the caller, and the next run works") {
  EACH_TOY(rig);
  define_kernel("picky", [](const accy_launch& launch) {
    if (*integers_at(launch, 0) < 0) throw Error(ACCY_ERROR_DEVICE, "a negative number");
  });
  const Executable program = rig.compile([](const PlanBuilder& plan) {
    const Value checked = plan.launch("picky", {plan.argument(0), plan.alloc(2)}, costly);
    plan.launch("increment", {plan.argument(0), checked}, costly);
    return std::vector{checked, increment(plan, plan.argument(0), costly)};
  });
  CHECK(check_fails("a negative number", [&] { rig.run(program, {-1, 0}); }).plugin == "toy");
  CHECK(rig.run(program) == Results{{11, 21}, {11, 21}});
}

TEST_CASE("many threads run one executable at once") {
  EACH_TOY(rig);
  const Executable program = rig.compile([](const PlanBuilder& plan) {
    const auto branch = [&] { return increment(plan, increment(plan, plan.argument(0), costly), costly); };
    return std::vector{branch(), branch()};
  });
  std::atomic<int> right = 0;
  std::vector<std::jthread> threads;
  for (int t = 0; t < 6; ++t)
    threads.emplace_back([&, t] {
      for (int i = 0; i < 200; ++i) right += rig.run(program, {t, i}) == Results{{t + 2, i + 2}, {t + 2, i + 2}};
    });
  threads.clear();
  CHECK(right == 6 * 200);
}

TEST_CASE("a warm run takes its results from the pool, and replays its graph") {
  const int unfreed = device_counts.allocations - device_counts.deallocations;
  {
    EACH_TOY(rig);
    const Executable program = rig.compile([](const PlanBuilder& plan) {
      return std::vector{plan.launch("increment", {increment(plan, plan.argument(0)), plan.alloc(1 << 20)})};
    });
    const auto inputs = upload_all(rig.device, {{1, 2}});
    const void* address = program.run(inputs)[0].array().data;
    const auto counts = [] { return std::array<int, 2>{device_counts.allocations, device_counts.graphs}; };
    const auto cold = counts();
    const int launches = device_counts.graph_launches;
    CHECK(program.run(inputs)[0].array().data == address);
    CHECK(counts() == cold);
    CHECK(device_counts.graph_launches == launches + (backend == "toy_device"));
  }
  CHECK(device_counts.allocations - device_counts.deallocations == unfreed);
}

TEST_CASE("the pool does not keep all that was ever freed") {
  const Rig rig("toy_device");
  const int freed = device_counts.deallocations;
  for (int64_t mebi = 16; mebi <= 32; mebi += 4)
    rig.compile([&](const PlanBuilder& plan) { return std::vector{plan.alloc(mebi << 20)}; })
        .run(upload_all(rig.device, {{1, 2}}));
  CHECK(device_counts.deallocations >= freed + 4);
}

TEST_CASE("a stream keeps what its runs use, and does not wait for them") {
  EACH_TOY(rig);
  const Stream stream(rig.device);
  auto values = upload_all(rig.device, {{0, 100}});
  const int synchronizations = device_counts.synchronizations;
  {
    const Executable program = rig.compile([](const PlanBuilder& plan) {
      const Value state = increment(plan, plan.argument(0));
      plan.repeat(3, [&](const PlanBuilder& body) { body.swap(state, increment(body, state)); });
      return std::vector{state};
    });
    for (int run = 0; run < 5; ++run) values = program.run(values, &stream);
  }
  CHECK(device_counts.synchronizations == synchronizations);
  const auto bystanders = upload_all(rig.device, Results(20, {-1, -1}));
  stream.synchronize();
  CHECK(numbers_of(values) == Results{{20, 120}});
  CHECK(numbers_of(bystanders) == Results(20, {-1, -1}));
}

TEST_CASE("extents and strides are read at run time") {
  EACH_TOY(rig);
  uint64_t blocks = 0;
  define_kernel("strided", [&](const accy_launch& launch) {
    blocks = launch.blocks;
    const auto stride = static_cast<int64_t>(launch.arguments[3]);
    for (int64_t i = 0; i < static_cast<int64_t>(launch.arguments[2]); ++i)
      integers_at(launch, 1)[i] = integers_at(launch, 0)[i * stride];
  });
  const auto body = [](const PlanBuilder& plan) {
    const Value from = plan.argument(0);
    const Value extent = plan.apply(Code::PlanExtent, {from, plan.argument(1)}, {named("dimension", plan.integer(0))});
    const Value stride = plan.apply(Code::PlanStride, {from}, {named("dimension", plan.integer(0))});
    const Value to = plan.create(Code::PlanAlloc, {extent}, {from.type()}).result();
    plan.create(Code::PlanLaunch, {from, to, extent, stride, extent}, {},
                {named("kernel", plan.string("strided")), named("writes", plan.integers({1})),
                 named("blocks", plan.integer(2)), named("cost", plan.integer(1)), named("extents", plan.integer(1))});
    return std::vector{to, from};
  };
  const Executable program(rig.device, plan_of(rig.host, {{ACCY_DYNAMIC}, {ACCY_DYNAMIC}}, body));
  CHECK(numbers_of(program.run(upload_all(rig.device, {{}, {}}))) == Results{{}, {}});
  CHECK(blocks == 0);

  alignas(ACCY_BUFFER_ALIGNMENT) const int32_t memory[17] = {1, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 3};
  const int64_t stride = -8;
  auto inputs = upload_all(rig.device, {{0, 0}, {0, 0, 0}});
  check_fails("input 0 is tensor<2xi32> and input 1 is tensor<3xi32>", [&] { program.run(inputs); });
  inputs[0] = Buffer::import(rig.device, make_array(DType::I32, {3}, memory + 16, &stride));
  CHECK(numbers_of(program.run(inputs)) == Results{{3, 2, 1}, {3, 2, 1}});
  CHECK(blocks == 2);

  // A static argument gets a row-major copy.
  const Buffer pair = Buffer::import(rig.device, make_array(DType::I32, {2}, memory + 16, &stride));
  const Executable fixed =
      rig.compile([](const PlanBuilder& plan) { return std::vector{increment(plan, plan.argument(0))}; });
  CHECK(numbers_of(fixed.run({&pair, 1})) == Results{{4, 3}});
}

TEST_CASE("a backend that takes whole programs gets one launch") {
  const Rig rig("toy");
  define_kernel("main", [](const accy_launch& launch) {
    std::reverse_copy(integers_at(launch, 0), integers_at(launch, 0) + 2, integers_at(launch, 1));
  });
  const auto compile = [&](std::string_view type) {
    const std::string text = concat(R"("core.func"() ({ ^bb0(%x: )", type, R"(): "core.yield"(%x) : ()", type,
                                    R"() -> () }) {name = "main"} : () -> ())");
    return Executable(rig.device, rig.host.read(text), {.target = "whole"});
  };
  CHECK(rig.run(compile("tensor<2xi32>")) == Results{{20, 10}});
  check_fails("needs static shapes, but 'main' has tensor<?xi32>", [&] { compile("tensor<?xi32>"); });
}

TEST_CASE("wrong inputs and impossible allocations are errors") {
  EACH_TOY(rig);
  const Executable program =
      rig.compile([](const PlanBuilder& plan) { return std::vector{plan.alloc(int64_t{1} << 58)}; });
  check_fails("expected 1 input, got 0", [&] { program.run({}); });
  check_fails("keep_unused=True", [&] { program.run(upload_all(rig.device, {{1, 2}, {3}})); });
  check_fails("input 0: expected tensor<2xi32>, got tensor<3xi32>", [&] { rig.run(program, {1, 2, 3}); });
  check_fails(concat("got one on ", backend, ":1"),
              [&] { program.run(upload_all(Device(rig.host, backend, 1), {{1, 2}})); });
  CHECK(check_fails("out of memory", [&] { rig.run(program); }).code == ACCY_ERROR_OUT_OF_MEMORY);
  check_fails("plan.launch: no kernel 'gone'", [&] {
    rig.compile([](const PlanBuilder& plan) { return std::vector{plan.launch("gone", {plan.alloc(1)})}; });
  });
  CHECK(Device(rig.host, backend).raw() == rig.device.raw());
}

TEST_CASE("uploads take any strides") {
  EACH_TOY(rig);
  struct Layout {
    std::vector<int64_t> shape, strides;
    int64_t offset;
  };
  const Layout layouts[] = {{{3, 4, 5}, {1, 3, 12}, 0},         {{3, 4, 5}, {20, -5, 1}, 15},
                            {{3, 1, 5}, {0, 99, 2}, 0},         {{2, 3, 70}, {70, 0, 0}, 0},
                            {{1, 1, 40000}, {0, 0, -1}, 39999}, {{3, 331, 333}, {331, 1, 993}, 0},
                            {{2, 0, 3}, {1, 2, 0}, 0}};
  Numbers memory(3 * 331 * 333);
  for (size_t i = 0; i < memory.size(); ++i) memory[i] = static_cast<int32_t>(i);
  for (const auto& [shape, strides, offset] : layouts) {
    Numbers expected;
    for (int64_t i = 0; i < product(shape); ++i)
      expected.push_back(memory[offset + i / shape[2] / shape[1] * strides[0] + i / shape[2] % shape[1] * strides[1] +
                                i % shape[2] * strides[2]]);
    const Buffer buffer = Buffer::upload(rig.device, make_array(DType::I32, shape, &memory[offset], strides.data()));
    CHECK((numbers_of(buffer) == expected));
  }

  unsigned char truths[] = {0, 1, 200};
  Buffer::upload(rig.device, make_array(DType::I1, {3}, truths)).download(truths);
  CHECK(truths[2] == 1);
  check_fails("negative extent", [&] { Buffer::upload(rig.device, make_array(DType::I1, {-1}, truths)); });
  check_fails("data is null", [&] { Buffer::upload(rig.device, make_array(DType::I1, {1}, nullptr)); });
}

TEST_CASE("imports are copied only if misaligned, and are handed back once") {
  EACH_TOY(rig);
  alignas(ACCY_BUFFER_ALIGNMENT) const unsigned char memory[8] = {0, 1, 0, 0, 0};
  int deletions = 0;
  const auto count = [](void* counter) { ++*static_cast<int*>(counter); };
  for (const int offset : {0, 1}) {
    const Buffer buffer = Buffer::import(rig.device, make_array(DType::I32, {1}, memory + offset), count, &deletions);
    CHECK((buffer.array().data == memory + offset) == (offset == 0));
    CHECK(numbers_of(buffer) == Numbers{offset ? 1 : 256});
    CHECK(deletions == 2 * offset);
  }
  CHECK(deletions == 2);
}

TEST_CASE("parallel_for covers its range once, nests, and reports a failure") {
  const Host host = toy_host(GENERATE(1, 2, 5));
  for (const uint64_t count : {0, 1, 3, 1001}) {
    std::vector<int> visits(count * count);
    parallel_for(host.raw(), count, [&](uint64_t first_row, uint64_t last_row) {
      for (uint64_t row = first_row; row < last_row; ++row)
        parallel_for(host.raw(), count, [&](uint64_t begin, uint64_t end) {
          for (uint64_t column = begin; column < end; ++column) ++visits[row * count + column];
        });
    });
    CHECK(std::ranges::count(visits, 1) == std::ssize(visits));
  }
  check_fails("no",
              [&] { parallel_for(host.raw(), 9, [](uint64_t, uint64_t) { throw Error(ACCY_ERROR_DEVICE, "no"); }); });
}

TEST_CASE("parallel_for runs its ranges at once, all in the host's floating-point mode") {
  std::fesetround(FE_DOWNWARD);
  const Rig rig("toy");
  Rendezvous rendezvous;
  std::atomic<int> nearest = 0;
  define_kernel("split", [&](const accy_launch& launch) {
    parallel_for(rig.host.raw(), launch.blocks, [&](uint64_t, uint64_t) {
      rendezvous.meet();
      nearest += std::fegetround() == FE_TONEAREST;
    });
  });
  rig.run(rig.compile(
      [](const PlanBuilder& plan) { return std::vector{plan.launch("split", {plan.alloc(1)}, costly, 2)}; }));
  const int restored = std::fegetround();
  std::fesetround(FE_TONEAREST);
  CHECK(nearest == 2);
  CHECK(restored == FE_DOWNWARD);
}

}  // namespace accy::test
