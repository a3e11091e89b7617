// Tensor programs on the caller's memory, with donated inputs, and with bound ones.
#include <thread>

#include "routines.hpp"

namespace accy::test {
namespace {

constexpr std::string_view sum_and_first = R"(
func.func @main(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %sum = stablehlo.add %a, %b : tensor<2x3xf32>
  return %sum, %a : tensor<2x3xf32>, tensor<2x3xf32>
})";

constexpr std::string_view cache_update = R"(
func.func @main(%cache: tensor<4096xf32> {tf.aliasing_output = 0 : i32}, %row: tensor<4xf32>, %at: tensor<i32>)
    -> tensor<4096xf32> {
  %new = stablehlo.dynamic_update_slice %cache, %row, %at : (tensor<4096xf32>, tensor<4xf32>, tensor<i32>) -> tensor<4096xf32>
  return %new : tensor<4096xf32>
})";

// One tensor is updated in place, and the other is replaced on each trip.
constexpr std::string_view donors_in_loop = R"(
func.func @main(%cache: tensor<4096xf32> {jax.buffer_donor = true}, %row: tensor<4xf32> {jax.buffer_donor = true})
    -> (tensor<4xf32>, tensor<4096xf32>) {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %four = stablehlo.constant dense<4> : tensor<i32>
  %end = stablehlo.constant dense<4004> : tensor<i32>
  %r:3 = stablehlo.while(%i = %zero, %c = %cache, %v = %row) : tensor<i32>, tensor<4096xf32>, tensor<4xf32>
  cond {
    %more = stablehlo.compare LT, %i, %end : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %c2 = stablehlo.dynamic_update_slice %c, %v, %i : (tensor<4096xf32>, tensor<4xf32>, tensor<i32>) -> tensor<4096xf32>
    %v2 = stablehlo.reverse %v, dims = [0] : tensor<4xf32>
    %i2 = stablehlo.add %i, %four : tensor<i32>
    stablehlo.return %i2, %c2, %v2 : tensor<i32>, tensor<4096xf32>, tensor<4xf32>
  }
  return %r#2, %r#1 : tensor<4xf32>, tensor<4096xf32>
})";

constexpr std::string_view weighted = R"(
func.func @main(%w: tensor<64x64xf32>, %x: tensor<64x64xf32>) -> tensor<64x64xf32> {
  %square = stablehlo.dot_general %w, %w, contracting_dims = [1] x [0] : (tensor<64x64xf32>, tensor<64x64xf32>) -> tensor<64x64xf32>
  %y = stablehlo.dot_general %square, %x, contracting_dims = [0] x [1] : (tensor<64x64xf32>, tensor<64x64xf32>) -> tensor<64x64xf32>
  return %y : tensor<64x64xf32>
})";

constexpr std::string_view countdown = R"(
func.func @main(%n: tensor<i64>, %x: tensor<1048576xf32>) -> tensor<1048576xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i64>
  %one = stablehlo.constant dense<1> : tensor<i64>
  %r:2 = stablehlo.while(%i = %n, %v = %x) : tensor<i64>, tensor<1048576xf32>
  cond {
    %more = stablehlo.compare GT, %i, %zero : (tensor<i64>, tensor<i64>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %v2 = stablehlo.negate %v : tensor<1048576xf32>
    %i2 = stablehlo.subtract %i, %one : tensor<i64>
    stablehlo.return %i2, %v2 : tensor<i64>, tensor<1048576xf32>
  }
  return %r#1 : tensor<1048576xf32>
})";

Buffer upload(const Backend& backend, const Array& array) {
  return Buffer::upload(device_of(backend), make_array(array.dtype, array.shape, array.bytes.data()));
}

template <class... Buffers>
std::vector<Buffer> shared(const Buffers&... buffers) {
  std::vector<Buffer> all;
  (all.push_back(buffers.share()), ...);
  return all;
}

/// A 2 x 3 matrix among the numbers of one buffer.
struct View {
  int64_t offset;
  std::array<int64_t, 2> strides{3, 1};

  size_t at(int64_t element) const { return offset + element / 3 * strides[0] + element % 3 * strides[1]; }
};

}  // namespace

TEST_CASE("a program runs into the caller's memory, with any strides and overlaps") {
  EACH_BACKEND(backend);
  const Executable program = compile(backend, host().read(sum_and_first));
  const Stream stream(device_of(backend));
  const std::array<View, 4> layouts[] = {{{{0}, {16}, {32}, {48}}},
                                         {{{1}, {9}, {33}, {50}}},
                                         {{{0, {1, 2}}, {16, {0, 1}}, {37, {-3, -1}}, {48, {1, 2}}}},
                                         {{{0}, {16}, {32, {6, 2}}, {33, {6, 2}}}},
                                         {{{0}, {16}, {32, {8, 1}}, {48, {1, 4}}}},
                                         {{{0}, {16}, {0}, {16}}},
                                         {{{0}, {16}, {16}, {0}}},
                                         {{{2}, {16}, {0, {1, 2}}, {6}}}};
  const int64_t shape[] = {2, 3};
  for (const auto& views : layouts) {
    const Floats before = ramp(64);
    Floats expected = before;
    for (int64_t i = 0; i < 6; ++i) {
      expected[views[2].at(i)] = before[views[0].at(i)] + before[views[1].at(i)];
      expected[views[3].at(i)] = before[views[0].at(i)];
    }
    for (const Stream* queue : {static_cast<const Stream*>(nullptr), &stream}) {
      const Buffer memory = upload(backend, before);
      std::vector<accy_array> arrays;
      for (const View& view : views)
        arrays.push_back(
            make_array(DType::F32, shape, static_cast<float*>(memory.array().data) + view.offset, view.strides.data()));
      program.run_into({&arrays[0], &arrays[1]}, {&arrays[2], &arrays[3]}, {.stream = queue ? queue->raw() : nullptr});
      arrays.assign(4, {});
      stream.synchronize();
      CHECK(floats(memory) == expected);
    }
  }

  const Buffer memory = zeros<float>(backend, 6);
  const int64_t repeating[] = {0, 1};
  const accy_array right = make_array(DType::F32, shape, memory.array().data);
  const accy_array folded = make_array(DType::F32, shape, memory.array().data, repeating);
  check_refused("result 1: expected tensor<2x3xf32>, got tensor<6xf32>",
                [&] { program.run_into({&right, &right}, {&right, &memory.array()}); });
  check_refused("result 0 has a stride of 0", [&] { program.run_into({&right, &right}, {&folded, &right}); });
  check_refused("input 1: the array is null", [&] { program.run_into({&right, nullptr}, {&right, &right}); });
}

TEST_CASE("a donated input is updated in place, and any other is left alone") {
  EACH_KERNEL_BACKEND(backend);
  const bool is_compiled = backend.name != oracle.name || !backend.target.empty();
  const Executable program = compile(backend, host().read(cache_update));
  CHECK(program.signature().donors[0] == (is_compiled ? 0 : -1));
  const Buffer row = upload(backend, ramp(4, 1));
  const Buffer at = upload(backend, array(DType::I32, {}, {8}));
  Floats expected(4096);
  std::ranges::copy(ramp(4, 1), expected.begin() + 8);

  const Stream stream(device_of(backend));
  const uint32_t first = 0;
  for (accy_stream* queue : {static_cast<accy_stream*>(nullptr), stream.raw()}) {
    for (const size_t donations : {0, 1}) {
      const Buffer cache = zeros<float>(backend, 4096);
      const auto results = program.run_with(shared(cache, row, at), {0, queue, nullptr, &first, donations});
      stream.synchronize();
      CHECK((floats(results[0]) == expected));
      CHECK((results[0].array().data == cache.array().data) == (donations && is_compiled));
      if (!donations) CHECK((floats(cache) == Floats(4096)));
    }
  }

  // The row lies in the donated cache, where the update lands.
  const Buffer cache = upload(backend, ramp(4096));
  expected = ramp(4096);
  std::ranges::copy(ramp(4, 6), expected.begin() + 8);
  const accy_run_options donating{0, nullptr, nullptr, &first, 1};
  CHECK((floats(program.run_with(shared(cache, cache.slice(6, 4), at), donating)[0]) == expected));
  const uint32_t absent = 3;
  check_refused("input 3 is donated, but there are 3 inputs",
                [&] { program.run_with(shared(cache, row, at), {0, nullptr, nullptr, &absent, 1}); });
}

TEST_CASE("donors may be carried round a loop") {
  EACH_KERNEL_BACKEND(backend);
  const Arrays inputs{random_array(DType::F32, {4096}), random_array(DType::F32, {4})};
  const uint32_t both[] = {0, 1};
  const auto results =
      compile(backend, host().read(donors_in_loop))
          .run_with(shared(upload(backend, inputs[0]), upload(backend, inputs[1])), {0, nullptr, nullptr, both, 2});
  check_equal({download(results[0]), download(results[1])}, run(oracle, donors_in_loop, inputs));
}

TEST_CASE("work on bound inputs alone is done once") {
  EACH_BACKEND(backend);
  const Buffer w = upload(backend, random_array(DType::F32, {64, 64}));
  const Buffer x = upload(backend, random_array(DType::F32, {64, 64}, -1, 1, 1));
  Executable whole = compile(backend, host().read(weighted));
  const Array expected = download(whole.run(shared(w, x))[0]);
  const auto launches = [](const Executable& executable) {
    const std::string drawing = executable.draw();
    return std::ranges::count(drawing, '[');
  };

  const Executable bound = whole.bind(shared(w, Buffer()));
  if (backend.name != oracle.name || !backend.target.empty()) CHECK(launches(bound) < launches(whole));
  check_refused("input 1: expected tensor<64x64xf32>", [&] { whole.bind(shared(w, x.slice(0, 3))); });
  whole = {};
  CHECK(bound.signature().input_count == 1);
  check_equal({download(bound.run(shared(x))[0])}, {expected});
  check_equal({download(bound.bind(shared(x)).run({})[0])}, {expected});
}

TEST_CASE("a host takes its memory from the embedder, and keeps to its limit") {
  size_t lent = 0;
  const accy_allocator allocator{[](void* total, size_t bytes, size_t alignment) {
                                   *static_cast<size_t*>(total) += bytes;
                                   return std::aligned_alloc(alignment, bytes);
                                 },
                                 [](void* total, void* memory, size_t bytes) {
                                   *static_cast<size_t*>(total) -= bytes;
                                   std::free(memory);
                                 },
                                 &lent};
  {
    const Device device(Host(accy_host_options{.allocator = allocator, .memory_limit = 4096}), "interp");
    const Buffer kept = Buffer::zeros(device, DType::U8, {1024});
    Buffer::zeros(device, DType::U8, {2048});
    CHECK(lent == 3072);
    Buffer::zeros(device, DType::U8, {3072});  // fits once the idle block is freed
    CHECK(lent == 4096);
    CHECK(device.resident_bytes() == 4096);
    CHECK(error_of([&] { Buffer::zeros(device, DType::U8, {4096}); }).code == ACCY_ERROR_OUT_OF_MEMORY);
  }
  CHECK(lent == 0);
  check_refused("both", [&] { Host(accy_host_options{.allocator = {allocator.allocate}}); });
}

TEST_CASE("a token stops a long loop") {
  EACH_KERNEL_BACKEND(backend);
  if (backend.name == oracle.name) return;  // one trip takes it too long
  const Executable program = compile(backend, host().read(countdown));
  const auto inputs = shared(upload(backend, array(DType::I64, {}, {1e15})), zeros<float>(backend, 1048576));
  const Cancel cancel;
  const std::jthread canceller([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    cancel.request();
  });
  CHECK(error_of([&] { program.run_with(inputs, {.cancel = cancel.raw()}); }).code == ACCY_ERROR_CANCELLED);
}

}  // namespace accy::test
