// accy shares its process with other hosts, and the CUDA driver with its embedder.
#include <optional>
#include <thread>

#include "cuda/standin.hpp"
#include "support/routines.hpp"

namespace accy::test {
namespace {

constexpr std::string_view square = R"(
func.func @main(%x: tensor<50000xf32>) -> tensor<50000xf32> {
  %y = stablehlo.multiply %x, %x : tensor<50000xf32>
  return %y : tensor<50000xf32>
})";
constexpr std::array<int64_t, 1> shape{50000};

}  // namespace

TEST_CASE("two hosts share a process, and neither needs the other") {
  EACH_BACKEND(backend);
  struct Tenant {
    Tenant(const Backend& backend, uint32_t threads)
        : host(threads), device(host, backend.name), program(device, host.read(square), options_of(backend)) {}

    Buffer filled(float x) const {
      return Buffer::upload(device, make_array(DType::F32, shape, std::vector(shape[0], x).data()));
    }
    float square_of(const Buffer& input) const { return download(program.run({&input, 1})[0]).number(shape[0] - 1); }

    Host host;
    Device device;
    Executable program;
  };
  std::optional<Tenant> first(std::in_place, backend, 1);
  const Tenant second(backend, 2);
  CHECK(first->device.raw() != second.device.raw());
  float nine = 0;
  {
    const std::jthread other([&] { nine = first->square_of(first->filled(3)); });
    CHECK(second.square_of(second.filled(2)) == 4);
  }
  CHECK(nine == 9);
  CHECK(error_of([&] { second.square_of(first->filled(1)); }).code == ACCY_ERROR_INVALID_ARGUMENT);
  first.reset();
  CHECK(second.square_of(second.filled(5)) == 25);
}

TEST_CASE("accy works in the embedder's primary context, on its memory and its stream", "[standin]") {
  const auto succeeds = [](auto status) { REQUIRE(static_cast<int>(status) == 0); };
  standin::Handle context{};
  standin::Handle native{};
  standin::Address memory{};
  std::vector<float> elements(shape[0], 3);
  const size_t bytes = elements.size() * sizeof(float);
  succeeds(STANDIN(cuInit)(0));
  succeeds(STANDIN(cuDevicePrimaryCtxRetain)(&context, 0));
  succeeds(STANDIN(cuCtxPushCurrent_v2)(context));
  succeeds(STANDIN(cuStreamCreate)(&native, 1));
  succeeds(STANDIN(cuMemAlloc_v2)(&memory, 2 * bytes));
  {
    const Host own;
    const Device device(own, "cuda");
    const Executable program(device, own.read(square));
    const Stream stream(device, native);
    CHECK(stream.native() == native);
    const accy_array input = make_array(DType::F32, shape, std::bit_cast<void*>(memory));
    const accy_array result = make_array(DType::F32, shape, std::bit_cast<void*>(memory + bytes));

    // Only the stream orders these three.
    succeeds(STANDIN(cuMemcpyHtoDAsync_v2)(memory, elements.data(), bytes, native));
    program.run_into({&input}, {&result}, {.stream = stream.raw()});
    succeeds(STANDIN(cuMemcpyDtoHAsync_v2)(elements.data(), memory + bytes, bytes, native));
    succeeds(STANDIN(cuStreamSynchronize)(native));
    CHECK(std::ranges::count(elements, 9.0F) == shape[0]);
  }
  standin::Handle current{};
  succeeds(STANDIN(cuCtxPopCurrent_v2)(&current));
  CHECK(current == context);
  succeeds(STANDIN(cuCtxPushCurrent_v2)(context));
  succeeds(STANDIN(cuMemFree_v2)(memory));
  succeeds(STANDIN(cuStreamDestroy_v2)(native));
  succeeds(STANDIN(cuCtxPopCurrent_v2)(&current));
  succeeds(STANDIN(cuDevicePrimaryCtxRelease_v2)(0));
}

}  // namespace accy::test
