// Times authored kernels on one core beside the same work in C++, and checks that both give the same numbers.
// With a workload's name, it prints that kernel's assembly instead.
#include <accy/kernel.hpp>
#include <accy/launch.hpp>
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <optional>
#include <random>

#include "loops.hpp"

namespace accy::bench {
namespace {

using namespace kernel;

/// Two squares of the first nearly fit in a core's own caches.
constexpr int32_t sides[] = {320, 1280};
constexpr int32_t tile = 32;
constexpr int32_t chunk = 256 * 40;  // of a block that reduces

void saxpy(Kernel& k, In<float> x, Out<float> y, Int n) {
  const Int i = k.global_index();
  k.when(i < n * n, [&] { y[i] = 2 * x[i] + y[i]; });
}

void stencil(Kernel& k, In<float> x, Out<float> y, Int n) {
  const Int column = k.global_index(0);
  const Int row = k.global_index(1);
  const Int i = row * n + column;
  k.when((column > 0) & (column < n - 1) & (row > 0) & (row < n - 1),
         [&] { y[i] = (x[i - 1] + x[i + 1] + x[i - n] + x[i + n]) * 0.25F; });
}

void transpose(Kernel& k, In<float> x, Out<float> y, Int n) {
  const Out<float> shared = k.shared<float>(tile * (tile + 1));
  const Int across = k.thread_index(0);
  const Int down = k.thread_index(1);
  shared[down * (tile + 1) + across] = x[(k.block_index(0) * tile + down) * n + k.block_index(1) * tile + across];
  k.barrier();
  y[k.global_index(1) * n + k.global_index(0)] = shared[across * (tile + 1) + down];
}

void product(Kernel& k, In<float> x, Out<float> y, Int n) {
  const Out<float> left = k.shared<float>(tile * tile);
  const Out<float> right = k.shared<float>(tile * tile);
  const Int across = k.thread_index(0);
  const Int down = k.thread_index(1);
  Var<float> sum = k.variable(0.0F);
  k.for_range(0, n, tile, [&](Int first) {
    left[down * tile + across] = x[k.global_index(1) * n + first + across];
    right[down * tile + across] = x[(first + down) * n + k.global_index(0)];
    k.barrier();
    k.for_range(0, tile, [&](Int j) { sum += left[down * tile + j] * right[j * tile + across]; });
    k.barrier();
  });
  y[k.global_index(1) * n + k.global_index(0)] = sum;
}

void for_chunk(const Kernel& k, const Int& n, Callback<void(Int)> body) {
  const Int first = k.block_index() * chunk;
  k.for_range(first + k.thread_index(), min(first + chunk, n * n), k.shape.x, body);
}

void histogram(Kernel& k, In<float> x, Out<float> y, Int n) {
  const Out<int32_t> counts = k.shared<int32_t>(bins);
  const Int t = k.thread_index();
  counts[t] = 0;
  k.barrier();
  for_chunk(k, n, [&](Int i) { counts[cast<int32_t>(x[i] * bins) & (bins - 1)].atomic_add(1); });
  k.barrier();
  y[t].atomic_add(cast<float>(counts[t]));
}

void sum(Kernel& k, In<float> x, Out<float> y, Int n) {
  const Out<float> sums = k.shared<float>(256);
  const Int t = k.thread_index();
  Var<float> own = k.variable(0.0F);
  for_chunk(k, n, [&](Int i) { own += x[i]; });
  sums[t] = own;
  k.for_range(0, 8, [&](Int level) {
    const Int half = 128 >> level;
    k.barrier();
    k.when(t < half, [&] { sums[t] += sums[t + half]; });
  });
  k.when(t == 0, [&] { y[0].atomic_add(sums[0]); });
}

void mandelbrot(Kernel& k, In<float> /*x*/, Out<float> y, Int n) {
  const Float step = 3 / cast<float>(n);
  Var<float> a = k.variable(0.0F);
  Var<float> b = a;
  Var<int32_t> count = k.variable(0);
  k.do_while([&] {
    const Float next = a * a - b * b + (cast<float>(k.global_index(0)) * step - 2);
    b = 2 * a * b + (cast<float>(k.global_index(1)) * step - 1.5F);
    a = next;
    count += 1;
    return (count < most_escapes) & (a * a + b * b < 4);
  });
  y[k.global_index(1) * n + k.global_index(0)] = cast<float>(count);
}

void lookup(Kernel& k, In<float> x, Out<float> y, Int n) {
  const Int i = k.global_index();
  k.when(i < n * n, [&] { y[i] = x[cast<int32_t>(x[i] * 4096)]; });
}

struct Workload {
  const char* name;
  void (*kernel)(Kernel&, In<float>, Out<float>, Int);
  Loop* loop;
  BlockShape shape;
  int32_t block_elements = 0;  // if the blocks lie in one row; otherwise they tile the square
};

const Workload workloads[] = {
    {"saxpy", saxpy, saxpy_loop, {256}, 256},
    {"stencil", stencil, stencil_loop, {64, 4}},
    {"transpose", transpose, transpose_loop, {tile, tile}},
    {"product", product, product_loop, {tile, tile}},
    {"histogram", histogram, histogram_loop, {bins}, chunk},
    {"sum", sum, sum_loop, {256}, chunk},
    {"mandelbrot", mandelbrot, mandelbrot_loop, {32, 8}},
    {"lookup", lookup, lookup_loop, {256}, 256},
};

/// Of this thread's processor time, so that other programs disturb it less.
double microseconds(Callback<void()> action) {
  const auto now = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e6 + static_cast<double>(time.tv_nsec) / 1e3;
  };
  const double start = now();
  action();
  return now() - start;
}

double least_microseconds(Callback<void()> action) {
  constexpr double budget = 1e5;
  double least = microseconds(action);
  const auto rounds = static_cast<int>(budget / least);
  for (int round = 0; round < rounds; ++round) least = std::min(least, microseconds(action));
  return least;
}

void measure(const Workload& workload, Module module, const Device& device, int32_t side) {
  std::optional<Executable> executable;
  const double compiling = microseconds([&] { executable.emplace(device, module, CompileOptions{"cpu"}); });
  const Routine routine(*executable, workload.name);
  const auto square = [&] { return Buffer::zeros(device, DType::F32, {int64_t{side} * side}); };
  const auto numbers = [&](const Buffer& buffer) {
    return std::span(static_cast<float*>(buffer.host_data()), side * side);
  };
  const Buffer x = square();
  const Buffer y = square();
  const Buffer expected = square();
  std::minstd_rand random(1);
  for (float& number : numbers(x)) number = static_cast<float>(random() % 65536) / 65536;

  const Geometry geometry =
      workload.block_elements ? Geometry(side * side / workload.block_elements) : routine.covering(side, side);
  const auto kernel = [&] { routine.launch(geometry, {reads(x), updates(y), side}); };
  const auto loop = [&](const Buffer& to) { workload.loop(numbers(x).data(), numbers(to).data(), side); };
  kernel();
  loop(expected);
  const auto is_close = [](float a, float b) { return std::abs(a - b) <= 1e-5F * std::abs(b); };
  if (!std::ranges::equal(numbers(y), numbers(expected), is_close))
    throw Error(ACCY_ERROR_INTERNAL, concat(workload.name, ": the kernel and the loop disagree"));
  const double ours = least_microseconds(kernel);
  const double theirs = least_microseconds([&] { loop(y); });
  std::printf("%-12s %5d %10.1f %10.1f %9.2f %13.1f\n", workload.name, side, ours, theirs, theirs / ours,
              compiling / 1e3);
}

void run(std::string_view shown) {
  const Host host(1);
  const Device device(host, "cpu");
  if (shown.empty()) std::puts("workload      side  accy (us)   C++ (us)   speed-up  compile (ms)");
  for (const Workload& workload : workloads) {
    const OwnedModule module(host.raw());
    define(module, workload.name, workload.shape, workload.kernel);
    for (const int32_t side : sides)
      if (shown.empty()) measure(workload, module, device, side);
    if (shown == workload.name) std::puts(emit(module, ACCY_STAGE_TARGET, {"cpu"}).c_str());
  }
}

}  // namespace
}  // namespace accy::bench

int main(int count, char** arguments) {
  try {
    accy::bench::run(count > 1 ? arguments[1] : "");
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
