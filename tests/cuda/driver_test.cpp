// How the plugin uses the driver: choosing a target, failures, graphs, and giving everything back.
#include <optional>
#include <thread>

#include "standin.hpp"
#include "support/graph.hpp"
#include "test_kernel.hpp"

namespace accy::test {
namespace {

using Catch::Contains;

/// Three launches that each double a vector. Only the first and the last see memory of the caller's.
constexpr std::string_view times_eight = R"(
"kernel.func"() ({
^bb0(%from: memref<2xf32>, %to: memref<2xf32>):
  %i = "kernel.thread_index"() : () -> i32
  %x = "kernel.load"(%from, %i) : (memref<2xf32>, i32) -> f32
  %y = "accy.add"(%x, %x) : (f32, f32) -> f32
  "kernel.store"(%y, %to, %i) : (f32, memref<2xf32>, i32) -> ()
  "core.yield"() : () -> ()
}) {name = "twice", threads = 2 : i64, lanes = 1 : i64, writes = array<i64: 1>} : () -> ()
"core.func"() ({
^bb0(%a: memref<2xf32>):
  %b = "plan.alloc"() : () -> memref<2xf32>
  %c = "plan.alloc"() : () -> memref<2xf32>
  %d = "plan.alloc"() : () -> memref<2xf32>
  "plan.launch"(%a, %b) {kernel = "twice", writes = array<i64: 1>, blocks = 1 : i64, cost = 1 : i64}
      : (memref<2xf32>, memref<2xf32>) -> ()
  "plan.launch"(%b, %c) {kernel = "twice", writes = array<i64: 1>, blocks = 1 : i64, cost = 1 : i64}
      : (memref<2xf32>, memref<2xf32>) -> ()
  "plan.launch"(%c, %d) {kernel = "twice", writes = array<i64: 1>, blocks = 1 : i64, cost = 1 : i64}
      : (memref<2xf32>, memref<2xf32>) -> ()
  "core.yield"(%d) : (memref<2xf32>) -> ()
}) {name = "main", stage = 4 : i64} : () -> ()
)";

/// A host of its own, so that the device is opened afresh.
struct Gpu {
  Executable compile(const std::string& target = {}) const {
    return {device, host.read(times_eight), {"cuda", target}};
  }

  Buffer upload(float x) const {
    const float elements[] = {x, -x};
    return Buffer::upload(device, make_array(DType::F32, {2}, elements));
  }

  Host host;
  Device device{host, "cuda"};
};

double first_of(const std::vector<Buffer>& results) { return download(results.at(0)).number(0); }

size_t calls(const char* function) { return STANDIN(standin_calls)(function); }

void check_unavailable(const char* cause, uint32_t ordinal = 0) {
  const Error error = error_of([&] { Device(Host(), "cuda", ordinal); });
  CHECK(error.code == ACCY_ERROR_UNAVAILABLE);
  CHECK_THAT(error.what(), Contains(cause) && !Contains("\n"));
}

}  // namespace

// ctest runs it in a process of its own, in which libcuda.so.1 cannot be loaded.
TEST_CASE("without a driver, opening fails in one line and compiling works", "[.no-driver]") {
  check_unavailable("needs an NVIDIA driver");
  CHECK_THAT(emit(host().read(times_eight), ACCY_STAGE_TARGET, {"cuda"}), Contains(".target sm_75"));
  CHECK_THAT(emit(host().read(times_eight), ACCY_STAGE_TARGET, {"cuda", "sm_90"}), Contains(".target sm_90"));
}

TEST_CASE("a missing or old GPU is reported in one line", "[standin]") {
  check_unavailable("there is no CUDA device 3", 3);
  const auto [capability, cause] =
      GENERATE(table<int, const char*>({{0, "CUDA_ERROR_NO_DEVICE"}, {70, "the GPU is sm_70"}}));
  const Capability chosen(capability);
  check_unavailable(cause);
}

TEST_CASE("a device runs older targets, and refuses newer ones", "[standin]") {
  const Capability chosen(86);
  const Gpu gpu;
  CHECK(first_of(gpu.compile("sm_80").run({gpu.upload(1)})) == 8);
  // The reason comes from the log of the driver's compiler.
  CHECK_THROWS_WITH(gpu.compile("sm_89"),
                    Contains("CUDA_ERROR_INVALID_PTX") && Contains("sm_89 is newer than the device"));
}

TEST_CASE("a failure of the driver reaches the caller, and the device stays usable", "[standin]") {
  const char* function = GENERATE("cuCtxPushCurrent_v2", "cuModuleLoadDataEx", "cuModuleGetFunction", "cuMemAlloc_v2",
                                  "cuStreamCreate", "cuMemcpyHtoDAsync_v2", "cuMemcpyDtoHAsync_v2",
                                  "cuStreamSynchronize", "cuGraphCreate", "cuGraphAddKernelNode",
                                  "cuGraphInstantiateWithFlags", "cuGraphExecKernelNodeSetParams", "cuGraphLaunch");
  const bool lacks_memory = GENERATE(true, false);
  INFO(function);
  const size_t live = STANDIN(standin_live_objects)();
  {
    const Gpu gpu;
    std::optional<Executable> executable;
    const auto run_twice = [&] {
      if (!executable) executable = gpu.compile();
      const Buffer one = gpu.upload(1);
      const Buffer two = gpu.upload(2);
      return first_of(executable->run({&one, 1})) + first_of(executable->run({&two, 1}));
    };
    STANDIN(standin_fail)(function, lacks_memory ? standin::OUT_OF_MEMORY : standin::LAUNCH_FAILED);
    const Error error = error_of([&] { run_twice(); });
    STANDIN(standin_fail)(function, 0);
    CHECK(error.code == (lacks_memory ? ACCY_ERROR_OUT_OF_MEMORY : ACCY_ERROR_DEVICE));
    CHECK_THAT(error.message, Contains(concat(function, " failed: an injected failure")));
    CHECK(run_twice() == 24);
  }
  CHECK(STANDIN(standin_live_objects)() == live);
  standin::Handle current = nullptr;
  REQUIRE(STANDIN(cuCtxGetCurrent)(&current) == 0);
  CHECK(current == nullptr);
}

TEST_CASE("after a fault that ends the context, all work is refused, and the host still serves", "[standin]") {
  const Gpu gpu;
  {
    const Executable executable = gpu.compile();
    const Buffer one = gpu.upload(1);
    const Stream stream(gpu.device);
    const std::vector<Buffer> queued = executable.run({&one, 1}, &stream);
    STANDIN(standin_fail)("*", standin::ILLEGAL_ADDRESS);
    const auto is_lasting =
        Contains("(CUDA_ERROR_ILLEGAL_ADDRESS); CUDA refuses further work until the process restarts");
    CHECK_THROWS_WITH(stream.synchronize(), is_lasting);
    CHECK_THROWS_WITH(executable.run({&one, 1}), is_lasting);
    CHECK_THROWS_WITH(gpu.compile(), is_lasting);
    CHECK_THROWS_WITH(download(one), is_lasting);
  }
  const Device other(gpu.host, "interp");
  const float elements[] = {1, 2};
  const Buffer input = Buffer::upload(other, make_array(DType::F32, {2}, elements));
  CHECK(first_of(Executable(other, gpu.host.read(times_eight), {"interp", "thread"}).run({&input, 1})) == 8);
  STANDIN(standin_fail)("*", 0);
}

TEST_CASE("queued work keeps its code and its memory") {
  const Gpu gpu;
  const Stream stream(gpu.device);
  const std::vector<Buffer> results = gpu.compile().run({gpu.upload(3)}, &stream);
  stream.synchronize();
  CHECK(first_of(results) == 24);
}

TEST_CASE("no name but a C identifier reaches a backend's source") {
  const std::string backend = GENERATE("cuda", "hip");
  const std::string name = GENERATE(R"(a\22b)", R"(a\0Ab)", R"(a\00b)", "a*/b", "a//b", "a(){}", "a b", "größe");
  std::string program(times_eight);
  for (size_t at = 0; (at = program.find("twice")) != std::string::npos;) program.replace(at, 5, name);
  CHECK_THROWS_WITH(emit(host().read(program), ACCY_STAGE_TARGET, {backend}), Contains("C identifier"));
}

TEST_CASE("a failed launch and a kernel's fault reach the caller", "[standin]") {
  TestKernel k(1, 1);
  k.show(k.load({k.input(array(DType::F32, {1}, {5})), k.element(array(DType::I32, {1}, {0}))}));
  const std::string program = k.finish();
  const auto run_at = [&](double index) {
    return run({"cuda"}, program, {k.inputs()[0], array(DType::I32, {1}, {index})});
  };

  STANDIN(standin_fail)("cuLaunchKernel", standin::LAUNCH_OUT_OF_RESOURCES);
  CHECK_THROWS_WITH(run_at(0), Contains("cuLaunchKernel failed") && Contains("CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES"));
  STANDIN(standin_fail)("cuLaunchKernel", 0);
  CHECK_THROWS_WITH(run_at(1000), Contains("CUDA_ERROR_ILLEGAL_ADDRESS"));
  check_equal(run_at(0), {k.inputs()[0]});
}

TEST_CASE("a graph is made once, and patched only where its arguments change", "[standin]") {
  const Gpu gpu;
  const Executable executable = gpu.compile();
  const Buffer one = gpu.upload(1);
  const Buffer two = gpu.upload(2);
  CHECK(first_of(executable.run({&one, 1})) == 8);
  const size_t graphs = calls("cuGraphInstantiateWithFlags");

  // Gives the patches of one run.
  const auto run = [&](const Buffer& input, double expected) {
    const size_t replays = calls("cuGraphLaunch");
    const size_t patches = calls("cuGraphExecKernelNodeSetParams");
    CHECK(first_of(executable.run({&input, 1})) == expected);
    CHECK(calls("cuGraphLaunch") == replays + 1);
    return calls("cuGraphExecKernelNodeSetParams") - patches;
  };
  CHECK(run(one, 8) == 0);
  CHECK(run(two, 16) == 1);
  CHECK(run(two, 16) == 0);
  CHECK(run(one, 8) == 1);
  CHECK(calls("cuGraphInstantiateWithFlags") == graphs);
}

TEST_CASE("a counted loop is one graph, or a few if it is long", "[standin]") {
  const auto [trips, most_graphs] = GENERATE(table<int, size_t>({{21, 1}, {40, 1}, {700, 6}}));
  Graph g;
  // Too wide for one block, with values that change places, and one whose bytes are odd.
  const Shape shape{trips < 100 ? 40000 : 17000};
  const Results initial{g.whole_input(DType::I32, shape), g.whole_input(DType::I32, shape),
                        g.whole_input(DType::I32, shape), g.whole_input(DType::U8, {7})};
  const Program program = g.finish(g.repeat(g.number(DType::I32, trips), initial, [&](Values x) -> Results {
    return {x[2], x[3], g.apply(Code::Add, {g.reverse(x[1], {0}), x[2]}), g.with(Code::Add, x[4], 1)};
  }));
  const size_t graphs = calls("cuGraphLaunch");
  const size_t others = calls("cuLaunchKernel") + calls("cuMemcpyDtoDAsync_v2");
  check_agrees({"cuda"}, program);
  CHECK(calls("cuGraphLaunch") > graphs);
  CHECK(calls("cuGraphLaunch") <= graphs + most_graphs);
  CHECK(calls("cuLaunchKernel") + calls("cuMemcpyDtoDAsync_v2") == others);
}

TEST_CASE("runs that wait in a stream keep their own arguments") {
  const Gpu gpu;
  const Executable executable = gpu.compile();
  const Stream stream(gpu.device);
  std::vector<std::vector<Buffer>> results;
  for (int x = 0; x < 5; ++x) results.push_back(executable.run({gpu.upload(static_cast<float>(x))}, &stream));
  stream.synchronize();
  for (int x = 0; x < 5; ++x) CHECK(first_of(results[x]) == 8 * x);
}

TEST_CASE("any thread may use a device") {
  const Gpu gpu;
  const Executable executable = gpu.compile();
  std::vector<double> sums(4);
  {
    std::vector<std::jthread> threads;
    for (size_t i = 0; i < sums.size(); ++i)
      threads.emplace_back([&, i] {
        for (int run = 0; run < 10; ++run) sums[i] += first_of(executable.run({gpu.upload(static_cast<float>(i))}));
      });
  }
  CHECK(sums == std::vector<double>{0, 80, 160, 240});
}

}  // namespace accy::test
