// DLPack from C++, with the structs of DLPack's own header.
#include <dlpack/dlpack.h>

#include <accy/dlpack.hpp>
#include <accy/launch.hpp>

#include "support/routines.hpp"

#ifndef DLPACK_MAJOR_VERSION
/// Headers before 1.0 lack it.
struct DLManagedTensorVersioned {
  struct {
    uint32_t major, minor;
  } version;
  void* manager_ctx;
  void (*deleter)(DLManagedTensorVersioned*);
  uint64_t flags;
  DLTensor dl_tensor;
};
#endif

namespace accy::test {
namespace {

constexpr std::string_view negate = R"(
func.func @main(%x: tensor<2x3xf32> {tf.aliasing_output = 0 : i32}) -> tensor<2x3xf32> {
  %y = stablehlo.negate %x : tensor<2x3xf32>
  return %y : tensor<2x3xf32>
})";

constexpr uint64_t read_only = 1;

/// A 2 x 3 view, backwards along its rows and with gaps, of 0, 1, 2, ... on a device.
struct Producer {
  explicit Producer(const Backend& backend)
      : memory(upload(backend, std::vector<float>{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10})) {
    const DLDeviceType type = backend.name == "cuda" ? kDLCUDA : backend.name == "hip" ? kDLROCM : kDLCPU;
    const DLTensor tensor{memory.array().data, {type, 0}, 2, {kDLFloat, 32, 1}, shape.data(), strides.data(), 20};
    const auto count = [](auto* self) { ++*static_cast<int*>(self->manager_ctx); };
    versioned = {{1, 0}, &deletions, count, 0, tensor};
    unversioned = {tensor, &deletions, count};
  }

  Buffer memory;
  std::array<int64_t, 2> shape{2, 3}, strides{5, -2};
  DLManagedTensorVersioned versioned{};
  DLManagedTensor unversioned{};
  int deletions = 0;
};

}  // namespace

TEST_CASE("a DLPack tensor is imported, viewed and exported without a copy") {
  EACH_BACKEND(backend);
  const Device& device = device_of(backend);
  const Executable program = compile(backend, host().read(negate));
  Producer producer(backend);
  const DLTensor& given = producer.versioned.dl_tensor;
  const std::vector<float> negated{-5, -3, -1, -10, -8, -6};

  Buffer input = dlpack::take(device, &producer.unversioned);
  DLManagedTensor* result = dlpack::share_unversioned(program.run({&input, 1})[0]);
  CHECK(Ints(result->dl_tensor.strides, 2) == Ints{3, 1});
  CHECK(elements_of<float>(dlpack::take(device, result)) == negated);

  input = dlpack::take(device, &producer.versioned);
  CHECK(producer.deletions == 1);
  DLManagedTensorVersioned* again = dlpack::share(std::exchange(input, {}));
  CHECK(again->version.major == 1);
  CHECK(again->flags == 0);
  CHECK(again->dl_tensor.device.device_type == given.device.device_type);
  CHECK(static_cast<char*>(again->dl_tensor.data) + again->dl_tensor.byte_offset ==
        static_cast<char*>(given.data) + 20);
  CHECK(Ints(again->dl_tensor.strides, 2) == Ints{5, -2});
  CHECK(producer.deletions == 1);
  again->deleter(again);
  CHECK(producer.deletions == 2);

  const accy_array view = dlpack::view(device, given);
  program.run_into({&view}, {&view});
  CHECK(elements_of<float>(producer.memory) == std::vector<float>{0, -1, 2, -3, 4, -5, -6, 7, -8, 9, -10});

  // As for a caller whose header ends the struct earlier.
  accy_array older{offsetof(accy_array, data)};
  check(accy_dlpack_view(device.raw(), &given, &older));
  CHECK(older.size == offsetof(accy_array, data));
  CHECK(older.rank == view.rank);
  CHECK(older.data == nullptr);
}

TEST_CASE("element types have DLPack's codes") {
  std::vector<std::pair<DType, DLDataType>> types{{DType::I8, {kDLInt, 8, 1}},
                                                  {DType::U64, {kDLUInt, 64, 1}},
                                                  {DType::F16, {kDLFloat, 16, 1}},
                                                  {DType::BF16, {kDLBfloat, 16, 1}},
                                                  {DType::C128, {kDLComplex, 128, 1}}};
#if DLPACK_MAJOR_VERSION * 100 + DLPACK_MINOR_VERSION >= 101
  types.insert(types.end(), {{DType::I1, {kDLBool, 8, 1}},
                             {DType::F8E4M3FN, {kDLFloat8_e4m3fn, 8, 1}},
                             {DType::F8E5M2, {kDLFloat8_e5m2, 8, 1}}});
  static_assert(read_only == DLPACK_FLAG_BITMASK_READ_ONLY);
#endif
  for (const auto& [ours, theirs] : types) {
    DLManagedTensor* tensor = dlpack::share_unversioned(Buffer::zeros(device_of(oracle), ours, {0, 2}));
    CHECK(std::bit_cast<uint32_t>(tensor->dl_tensor.dtype) == std::bit_cast<uint32_t>(theirs));
    CHECK(dlpack::take(device_of(oracle), tensor).dtype() == ours);
  }
}

TEST_CASE("a read-only DLPack tensor is never written") {
  Producer producer(oracle);
  producer.versioned.flags = read_only;
  producer.versioned.dl_tensor.strides = nullptr;
  const Buffer input = dlpack::take(device_of(oracle), &producer.versioned);
  const Executable program = compile(oracle, host().read(negate));
  CHECK(elements_of<float>(program.run({&input, 1})[0]).front() == -5);
  const uint32_t first = 0;
  const float one = 1;
  for (const Error& error : {error_of([&] { program.run_with({&input, 1}, {.donated = &first, .donated_count = 1}); }),
                             error_of([&] { copy(input.slice(1, 1), &one, sizeof one); }),
                             error_of([&] { dlpack::share_unversioned(input); })})
    CHECK_THAT(error.message, Catch::Contains("read-only"));
  DLManagedTensorVersioned* again = dlpack::share(input);
  CHECK(again->flags == read_only);
  again->deleter(again);
}

TEST_CASE("a DLPack tensor that does not suit is refused, and stays the caller's") {
  EACH_BACKEND(backend);
  using Managed = DLManagedTensorVersioned;
  const std::pair<const char*, void (*)(Managed&)> faults[] = {
      {"DLPack 2", [](Managed& m) { m.version.major = 2; }},
      {"not the memory of", [](Managed& m) { m.dl_tensor.device.device_type = kDLVulkan; }},
      {"not the memory of",
       [](Managed& m) { m.dl_tensor.device = {kDLCUDA, m.dl_tensor.device.device_type == kDLCUDA ? 1 : 0}; }},
      {"4 lanes", [](Managed& m) { m.dl_tensor.dtype.lanes = 4; }},
      {"rank -1", [](Managed& m) { m.dl_tensor.ndim = -1; }},
      {"shape is null", [](Managed& m) { m.dl_tensor.shape = nullptr; }},
      {"data is null", [](Managed& m) { m.dl_tensor.data = nullptr; }}};
  for (const auto& [words, spoil] : faults) {
    Producer producer(backend);
    spoil(producer.versioned);
    CHECK_THAT(error_of([&] { dlpack::take(device_of(backend), &producer.versioned); }).message,
               Catch::Contains(words));
    CHECK(producer.deletions == 0);
  }
}

}  // namespace accy::test
