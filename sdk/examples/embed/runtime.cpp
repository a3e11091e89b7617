// What a runtime does with accy: it sets up a host, builds a program, and runs it in several ways.
#include <accy/builder.hpp>
#include <accy/strided.hpp>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>

namespace {

using namespace accy;
using enum DType;

Host make_host(std::atomic<size_t>& held_bytes) {
  const auto allocate = [](void* held, size_t bytes, size_t alignment) {
    void* memory = std::aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
    if (memory) *static_cast<std::atomic<size_t>*>(held) += bytes;
    return memory;
  };
  const auto deallocate = [](void* held, void* memory, size_t bytes) {
    *static_cast<std::atomic<size_t>*>(held) -= bytes;
    std::free(memory);
  };
  const auto log = [](void* /*context*/, accy_log_level /*level*/, accy_string line) {
    std::fprintf(stderr, "accy: %.*s\n", static_cast<int>(line.size), line.data);
  };
  return Host(accy_host_options{
      .threads = 2, .allocator = {allocate, deallocate, &held_bytes}, .memory_limit = 64 << 20, .log = {log}});
}

/// main(weights, history, x) gives the history with weights * x in its last three places. It may take that memory.
OwnedModule build_layer(const Host& host) {
  OwnedModule module(host.raw());
  const Block body = module.block({module.tensor(F32, {3}), module.tensor(F32, {300}), module.tensor(F32, {3})});
  const Builder b(body);
  const Value scaled = b.apply(Code::Mul, {body.argument(0), body.argument(2)});
  b.yield({b.apply(Code::DynamicUpdateSlice, {body.argument(1), scaled, b.constant(b.tensor(I32, {}), 297)})});
  Builder(module.body())
      .create(Code::Func, {}, {}, {named("name", b.string("main")), named("donors", b.integers({1}))}, {body});
  return module;
}

void run_layer(const Host& host, const Device& device) {
  const Executable whole(device, build_layer(host));
  const std::array<int64_t, 1> three{3};
  const std::array<float, 3> weights{1, 10, 100};
  const Buffer bound[] = {Buffer::upload(device, make_array(F32, three, weights.data())), {}, {}};
  const Executable layer = whole.bind(bound);
  std::printf("inputs: %zu, and %zu once bound\n", whole.signature().input_count, layer.signature().input_count);

  const std::array<float, 3> x{1, 2, 3};
  const std::array<int64_t, 1> length{300};
  std::array<float, 300> history{};
  const accy_array x_array = make_array(F32, three, x.data());
  const accy_array history_array = make_array(F32, length, history.data());
  layer.run_into({&history_array, &x_array}, {&history_array});
  std::printf("in our memory: %g %g %g\n", history[297], history[298], history[299]);

  const Stream stream(device);
  const Buffer inputs[] = {Buffer::zeros(device, F32, length), Buffer::import(device, x_array)};
  const uint32_t donated = 0;
  const auto results = layer.run_with(inputs, {.stream = stream.raw(), .donated = &donated, .donated_count = 1});
  stream.synchronize();
  std::printf("on a stream: %g, %s\n", static_cast<const float*>(results[0].host_data())[299],
              results[0].host_data() == inputs[0].host_data() ? "in the donated buffer" : "in a new buffer");
}

void run_plan(const Device& device) {
  const StridedPlan plan(device, {F64, F64}, {{"accy.add", {0, 1}}, {"accy.mul", {2, 0}}}, {3});
  std::array<double, 4> matrix{1, 2, 3, 4};
  const int64_t shape[] = {2, 2};
  const int64_t by_columns[] = {1, 2};
  const accy_array a = make_array(F64, shape, matrix.data());
  const accy_array transposed = make_array(F64, shape, matrix.data(), by_columns);
  plan.run({&a, &transposed}, {&a});
  std::printf("a strided plan: %g %g %g %g\n", matrix[0], matrix[1], matrix[2], matrix[3]);
}

/// It doubles a number until that is 0.
constexpr std::string_view endless = R"(
func.func @main(%start: tensor<f32>) -> tensor<f32> {
  %end = stablehlo.while(%x = %start) : tensor<f32> cond {
    %goes_on = stablehlo.convert %x : (tensor<f32>) -> tensor<i1>
    stablehlo.return %goes_on : tensor<i1>
  } do {
    %next = stablehlo.add %x, %x : tensor<f32>
    stablehlo.return %next : tensor<f32>
  }
  return %end : tensor<f32>
})";

void cancel_a_loop(const Host& host, const Device& device) {
  const Executable loop(device, host.read(endless));
  const float start = 1;
  const Buffer inputs[] = {Buffer::upload(device, make_array(F32, {}, &start))};
  const Cancel cancel;
  const std::jthread watchdog([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    cancel.request();
  });
  loop.run_with(inputs, {.cancel = cancel.raw()});
}

void expect_failure(accy_error_code code, const char* what, Callback<void()> work) {
  try {
    work();
  } catch (const Error& error) {
    if (error.code != code) throw;
    std::printf("%s\n", what);
  }
}

}  // namespace

int main() {
  std::atomic<size_t> held_bytes = 0;
  try {
    const Host host = make_host(held_bytes);
    const Device device(host, "cpu");
    run_layer(host, device);
    run_plan(device);
    std::printf("our allocator was %s\n", held_bytes > 0 ? "used" : "not used");
    expect_failure(ACCY_ERROR_CANCELLED, "the endless loop was cancelled", [&] { cancel_a_loop(host, device); });
    expect_failure(ACCY_ERROR_OUT_OF_MEMORY, "1 GiB is past the limit", [&] { Buffer::zeros(device, U8, {1 << 30}); });
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
  std::printf("bytes left at the end: %zu\n", held_bytes.load());
}
