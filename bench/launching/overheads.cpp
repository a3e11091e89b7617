// What a call, a launch and a task cost when they have next to nothing to do. Usage: accy-bench-launching [BACKEND
// [THREADS]]
#include <accy/launch.hpp>
#include <accy/pipeline.hpp>
#include <algorithm>
#include <chrono>
#include <cstdio>

namespace {

using namespace accy;

constexpr std::string_view tiny_program = R"(
func.func @main(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %sum = stablehlo.add %a, %b : tensor<4xf32>
  return %sum : tensor<4xf32>
})";

/// Prints the median of many short rounds, in each of which `round` does something `count` times.
void report(const char* what, int count, Callback<void()> round) {
  std::vector<double> times;
  for (int i = 0; i < 301; ++i) {
    const auto start = std::chrono::steady_clock::now();
    round();
    times.push_back(std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(times);
  std::printf("%-36s %8.0f ns\n", what, times[times.size() / 2] / count);
}

void report_each(const char* what, Callback<void()> once) {
  constexpr int count = 200;
  report(what, count, [&] {
    for (int i = 0; i < count; ++i) once();
  });
}

void time_calls(const Host& host, const Device& device) {
  const Executable program(device, host.read(tiny_program));
  const Buffer inputs[] = {Buffer::zeros(device, DType::F32, {4}), Buffer::zeros(device, DType::F32, {4})};
  const Buffer result = Buffer::zeros(device, DType::F32, {4});
  const accy_array* const from[] = {&inputs[0].array(), &inputs[1].array()};
  const accy_array* const to = &result.array();
  report_each("accy_executable_run_into",
              [&] { check(accy_executable_run_into(program.raw(), nullptr, from, 2, &to, 1)); });
  accy_buffer* const handles[] = {inputs[0].raw(), inputs[1].raw()};
  report_each("accy_executable_run", [&] {
    accy_buffer* made = nullptr;
    check(accy_executable_run(program.raw(), nullptr, handles, 2, &made, 1));
    accy_buffer_release(made);
  });
}

void time_launches(const Host& host, const Device& device) {
  using namespace kernel;
  const OwnedModule module(host.raw());
  define(module, "next", {64}, [](Kernel& k, const In<float>& x, const Out<float>& y) {
    const Int i = k.global_index();
    k.when(i < y.size(), [&] { y[i] = x[i] + 1.0F; });
  });
  const Executable executable(device, module);
  const Routine next(executable, "next");
  const Buffer buffers[] = {Buffer::zeros(device, DType::F32, {256}), Buffer::zeros(device, DType::F32, {256})};
  const auto launch = [&](const Stream* stream) { next.launch(4, {reads(buffers[0]), writes(buffers[1])}, stream); };
  report_each("a launch of 4 blocks", [&] { launch(nullptr); });

  constexpr int count = 100;
  const Stream stream(device);
  report("the same, on a stream", count, [&] {
    for (int i = 0; i < count; ++i) launch(&stream);
    stream.synchronize();
  });
  constexpr int tasks = 10;
  const TaskGraph graph(host);
  for (int i = 0; i < tasks; ++i) graph.add(next, 4, {reads(buffers[i % 2]), writes(buffers[1 - i % 2])});
  report("the same, as a graph's task", count * tasks, [&] { graph.run(count); });
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const Host host(argc > 2 ? std::stoi(argv[2]) : 0);
    const Device device(host, argc > 1 ? argv[1] : "cpu");
    time_calls(host, device);
    time_launches(host, device);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
