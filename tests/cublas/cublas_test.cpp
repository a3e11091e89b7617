// Which dots the cuda backend hands to cuBLASLt, what it passes, and what happens without the library.
#include <accy/publication.hpp>

#include "standin/controls.hpp"
#include "support/harness.hpp"

namespace accy::test {
namespace {

using Catch::Contains;
using Shape = std::vector<int64_t>;

struct Dot {
  DType dtype;
  Shape a, b, result;
  std::string dimensions;

  std::string program() const {
    const auto type = [&](const Shape& shape) {
      std::string text = "tensor<";
      for (const int64_t extent : shape) text += concat(extent, 'x');
      return concat(text, dtype, '>');
    };
    return concat("func.func @main(%a: ", type(a), ", %b: ", type(b), ") -> ", type(result),
                  " {\n%r = stablehlo.dot_general %a, %b, ", dimensions, " : (", type(a), ", ", type(b), ") -> ",
                  type(result), "\nreturn %r : ", type(result), "\n}");
  }

  /// Small integers, whose sums are exact in any order.
  Arrays inputs() const {
    const auto integers = [&](const Shape& shape, uint32_t seed) {
      const Array picked = random_array(DType::I8, shape, -3, 4, seed);
      std::vector<double> numbers(picked.size());
      for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = picked.number(i);
      return array(dtype, shape, numbers);
    };
    return {integers(a, 1), integers(b, 2)};
  }
};

Dot plain(DType dtype = DType::F32) {
  return {dtype, {288, 256}, {256, 240}, {288, 240}, "contracting_dims = [1] x [0]"};
}

bool calls_library(const Host& compiler, const Dot& dot, const CompileOptions& options = {"cuda", "sm_90"}) {
  return emit(compiler.read(dot.program()), ACCY_STAGE_SCHEDULE, options).find("accy.cublas_matmul") !=
         std::string::npos;
}

TEST_CASE("large products go through the library, in any layout") {
  const Dot dot = GENERATE(plain(), plain(DType::F64), plain(DType::F16), plain(DType::BF16),
                           Dot{DType::F32, {256, 288}, {240, 256}, {288, 240}, "contracting_dims = [0] x [1]"},
                           Dot{DType::F32, {288, 256}, {240, 256}, {288, 240}, "contracting_dims = [1] x [1]"},
                           Dot{DType::F32,
                               {160, 3, 16, 12},
                               {3, 12, 16, 8, 25},
                               {3, 160, 8, 25},
                               "batching_dims = [1] x [0], contracting_dims = [3, 2] x [1, 2]"});
  INFO(dot.program());
  const int before = standin_cublas().products;
  const Arrays inputs = dot.inputs();
  check_equal(run({"cuda"}, dot.program(), inputs), run({"cpu"}, dot.program(), inputs));
  CHECK(standin_cublas().products == before + 1);
}

TEST_CASE("the algorithm is chosen before the first run, and takes TF32 only if the precision is fast") {
  const auto [precision, names_f32, tf32] = GENERATE(table<accy_precision, bool, int>(
      {{ACCY_PRECISION_EXACT, false, 0}, {ACCY_PRECISION_FAST, false, 1}, {ACCY_PRECISION_FAST, true, 0}}));
  Dot dot = plain();
  if (names_f32)
    dot.dimensions +=
        ", algorithm = <lhs_precision_type = f32, rhs_precision_type = f32, accumulation_type = f32, "
        "lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, "
        "allow_imprecise_accumulation = false>";
  const Host other;
  const Device device(other, "cuda");
  const StandinCublas before = standin_cublas();
  const Executable executable(device, other.read(dot.program()), {"cuda", "", precision});
  CHECK(standin_cublas().choices == before.choices + 1);
  std::vector<Buffer> inputs;
  for (const Array& input : plain().inputs())
    inputs.push_back(Buffer::upload(device, make_array(input.dtype, input.shape, input.bytes.data())));
  executable.run(inputs);
  CHECK(standin_cublas().choices == before.choices + 1);
  CHECK(standin_cublas().tf32_products == before.tf32_products + tf32);
}

TEST_CASE("other products, and those of other backends, do not") {
  CHECK(calls_library(host(), plain()));
  CHECK_FALSE(calls_library(host(), plain(DType::I32)));
  CHECK_FALSE(calls_library(host(), plain(DType::BF16), {"cuda", "sm_75"}));
  CHECK_FALSE(calls_library(host(), plain(), {"interp", "thread"}));
  CHECK_FALSE(calls_library(host(), {DType::F32, {64, 64}, {64, 64}, {64, 64}, "contracting_dims = [1] x [0]"}));
  CHECK_FALSE(calls_library(host(), {DType::F32, {8192, 8192}, {8192}, {8192}, "contracting_dims = [1] x [0]"}));
}

TEST_CASE("where the library cannot start, kernels are generated, for a saved program too") {
  const std::string file = Publication(host().read(plain().program()), {"cuda", "sm_90"}).save();
  CHECK_FALSE(open_executable(Device(host(), "cuda"), file).is_recompiled);
  standin_cublas().can_start = false;
  const Host other;
  CHECK_FALSE(calls_library(other, plain()));
  CHECK(open_executable(Device(other, "cuda"), file).is_recompiled);
  standin_cublas().can_start = true;
}

TEST_CASE("a saved program that calls the library needs the cuda plugin alone") {
  const std::string file = Publication(host().read(plain().program()), {"cuda", "sm_90"}).save();
  const Host alone(0, ACCY_HOST_NO_DEFAULT_PLUGINS);
  for (const accy_plugin_info* plugin : host().plugins())
    if (view(plugin->name) == "cuda") alone.load_plugin(view(plugin->path));
  CHECK_FALSE(open_executable(Device(alone, "cuda"), file).is_recompiled);
}

TEST_CASE("the library's failure is reported, and all its objects are given back") {
  CHECK(calls_library(host(), plain()));
  const int before = standin_cublas().live_objects;
  standin_cublas().can_multiply = false;
  CHECK_THAT(error_of([] { run({"cuda"}, plain().program(), plain().inputs()); }).message,
             Contains("cublasLtMatmul failed with the status 13"));
  standin_cublas().can_multiply = true;
  CHECK(calls_library(Host(), plain()));
  CHECK(standin_cublas().live_objects == before);
}

}  // namespace
}  // namespace accy::test
