// How the plugin uses HIP: finding it, its devices, failures, and giving everything back.
#include <dlfcn.h>

#include <accy/launch.hpp>
#include <accy/publication.hpp>
#include <cstdlib>

#include "standin_hip/api.hpp"
#include "support/harness.hpp"

namespace accy::test {
namespace {

using Catch::Contains;

constexpr std::string_view total_of_roots = R"(func.func @main(%x: tensor<256xf32>) -> tensor<f32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %roots = stablehlo.sqrt %x : tensor<256xf32>
  %total = stablehlo.reduce(%roots init: %zero) applies stablehlo.add across dimensions = [0]
      : (tensor<256xf32>, tensor<f32>) -> tensor<f32>
  return %total : tensor<f32>
})";

/// A host of its own, so that the device is opened afresh.
struct Machine {
  explicit Machine(std::string_view backend = "hip", uint32_t ordinal = 0) : device(host, backend, ordinal) {}

  Executable compile(const std::string& target = {}) const { return {device, host.read(total_of_roots), {{}, target}}; }

  void check_runs(const Executable& executable) const {
    const std::vector<float> nines(256, 9);
    const Buffer input = Buffer::upload(device, make_array(DType::F32, {256}, nines.data()));
    const double total = download(executable.run({&input, 1}).at(0)).number(0);
    CHECK(total == 768);
  }

  Host host;
  Device device;
};

/// A function of the library that the plugin has opened.
template <class Function>
Function* function_of_hip(const char* name) {
  for (const int version : {7, 6, 5})
    if (void* library = dlopen(concat("libamdhip64.so.", version).c_str(), RTLD_NOW))
      if (void* found = dlsym(library, name)) return reinterpret_cast<Function*>(found);
  throw std::runtime_error("LD_LIBRARY_PATH must lead to the build's lib/standin");
}

#define STANDIN(name) function_of_hip<decltype(hip_standin::name)>(#name)

/// Gives the stand-in these devices, for a scope.
struct Devices {
  explicit Devices(const char* architectures) { setenv("ACCY_STANDIN_GFX", architectures, 1); }
  Devices(const Devices&) = delete;
  Devices& operator=(const Devices&) = delete;
  ~Devices() { unsetenv("ACCY_STANDIN_GFX"); }
};

void check_one_line(accy_error_code code, const char* cause, Callback<void()> action) {
  const Error error = error_of(action);
  CHECK(error.code == code);
  CHECK_THAT(error.message, Contains(cause) && !Contains("\n"));
}

/// What accy does with the real hipRTC, which needs no device.
void check_compiles(const Host& host) {
  const Publication compiled(host.read(total_of_roots), {"hip", "gfx90a"});
  CHECK(compiled.save().find("amdgcn-amd-amdhsa--gfx90a") != std::string::npos);
}

}  // namespace

// ctest runs the cases with hidden tags in processes of their own, which find other libraries.

TEST_CASE("without HIP, opening and compiling fail in one line and printing works", "[.no-hip]") {
  check_one_line(ACCY_ERROR_UNAVAILABLE, "needs AMD's HIP runtime", [] { Machine(); });
  check_one_line(ACCY_ERROR_UNAVAILABLE, "needs hipRTC", [] { check_compiles(host()); });
  CHECK_THAT(emit(host().read(total_of_roots), ACCY_STAGE_TARGET, {"hip"}), Contains("For gfx90a"));
}

TEST_CASE("hipRTC's LLVM comes after the cpu plugin's", "[.cpu-first]") {
  const Machine cpu("cpu");
  cpu.check_runs(cpu.compile());
  check_compiles(cpu.host);
  cpu.check_runs(cpu.compile("x86-64"));
}

TEST_CASE("hipRTC's LLVM comes before the cpu plugin's", "[.hip-first]") {
  // At worst, another library has made its symbols global.
  REQUIRE((dlopen("libamd_comgr.so.2", RTLD_NOW | RTLD_GLOBAL) || dlopen("libamd_comgr.so.3", RTLD_NOW | RTLD_GLOBAL)));
  const Machine cpu("cpu");
  check_compiles(cpu.host);
  cpu.check_runs(cpu.compile());
  check_compiles(Host());
}

TEST_CASE("a missing or unknown GPU is reported in one line") {
  check_one_line(ACCY_ERROR_UNAVAILABLE, "there is no HIP device 3", [] { Machine("hip", 3); });
  const auto [architectures, cause] =
      GENERATE(table<const char*, const char*>({{"none", "finds no AMD GPU"}, {"gfx803", "no target 'gfx803'"}}));
  const Devices devices(architectures);
  check_one_line(ACCY_ERROR_UNAVAILABLE, cause, [] { Machine(); });
}

TEST_CASE("each device gets its own code, and the thread keeps its device") {
  const Devices devices("gfx90a,gfx1030");
  const Machine wide("hip", 0);
  const Machine narrow("hip", 1);
  const int chosen = GENERATE(1, 0);
  REQUIRE(function_of_hip<int(int)>("hipSetDevice")(chosen) == 0);
  for (const Machine* machine : {&wide, &narrow}) machine->check_runs(machine->compile());
  check_one_line(ACCY_ERROR_INVALID_ARGUMENT, "compiled for gfx90a, and the GPU is a gfx1030",
                 [&] { narrow.compile("gfx90a"); });
  int current = -1;
  function_of_hip<int(int*)>("hipGetDevice")(&current);
  CHECK(current == chosen);
}

TEST_CASE("a failure of HIP reaches the caller, and the device stays usable") {
  const char* function =
      GENERATE("hipGetDevice", "hipModuleLoadData", "hipModuleGetFunction", "hipMalloc", "hipHostMalloc",
               "hipHostGetDevicePointer", "hipStreamCreateWithFlags", "hipMemcpyAsync", "hipModuleLaunchKernel",
               "hipStreamSynchronize", "hipEventCreateWithFlags", "hipEventRecord", "hipStreamWaitEvent",
               "hipEventSynchronize", "hipEventElapsedTime");
  const auto status = GENERATE(hip_standin::OutOfMemory, hip_standin::LaunchFailure);
  INFO(function);
  const size_t live = STANDIN(hip_standin_live_objects)();
  {
    const Machine machine;
    const auto use_all = [&] {
      machine.check_runs(machine.compile());
      Buffer::zeros(machine.device, DType::F32, {1}, ACCY_BUFFER_PINNED);
      const Stream stream(machine.device);
      const Event event(machine.device);
      event.record(stream);
      event.hold_back(Stream(machine.device));
      event.synchronize();
      event.seconds_since(event);
    };
    STANDIN(hip_standin_fail)(function, status);
    const Error error = error_of(use_all);
    STANDIN(hip_standin_fail)(function, hip_standin::Success);
    CHECK(error.code == (status == hip_standin::OutOfMemory ? ACCY_ERROR_OUT_OF_MEMORY : ACCY_ERROR_DEVICE));
    CHECK_THAT(error.message, Contains(concat(function, " failed: an injected failure")));
    CHECK(function_of_hip<int()>("hipGetLastError")() == 0);
    use_all();
  }
  CHECK(STANDIN(hip_standin_live_objects)() == live);
}

TEST_CASE("a wrapped stream takes the work, and stays the embedder's") {
  const Machine machine;
  void* native = nullptr;
  REQUIRE(function_of_hip<int(void**, unsigned)>("hipStreamCreateWithFlags")(&native, 1) == 0);
  const Buffer pinned = Buffer::zeros(machine.device, DType::I32, {1}, ACCY_BUFFER_PINNED);
  const int32_t seven = 7;
  const Buffer source = Buffer::upload(machine.device, make_array(DType::I32, {1}, &seven));
  {
    const Stream wrapped(machine.device, native);
    CHECK(wrapped.native() == native);
    copy(pinned, source, sizeof seven, &wrapped);
    REQUIRE(function_of_hip<int(void*)>("hipStreamSynchronize")(native) == 0);
    CHECK(*static_cast<const int32_t*>(accy_buffer_get_host_data(pinned.raw())) == seven);
  }
  CHECK(function_of_hip<int(void*)>("hipStreamDestroy")(native) == 0);
}

// The stand-in's square root is as wrong as the instruction may be.
TEST_CASE("square roots are correctly rounded at every exponent") {
  constexpr int64_t count = 1 << 16;
  std::vector<uint64_t> bits(count);
  for (int64_t i = 0; i < count; ++i) bits[i] = i % 2 ? i * 32749 : (i >> 8 << 23) + (i & 255) / 2 - (i >> 8 ? 64 : 0);
  check_against_oracle({"hip"}, R"(func.func @main(%x: tensor<65536xf32>) -> tensor<65536xf32> {
    %roots = stablehlo.sqrt %x : tensor<65536xf32>
    return %roots : tensor<65536xf32>
  })",
                       {array_of_bits(DType::F32, {count}, bits)});
}

}  // namespace accy::test
