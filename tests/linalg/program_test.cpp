// What the linalg operations refuse, and how large the programs are that they become.
#include "numbers.hpp"

namespace accy::test {

TEST_CASE("errors name the operation as it was written, and the shapes", "[errors]") {
  struct Case {
    std::string operation;
    std::vector<std::string> arguments;
    std::vector<std::string> results;
    std::string message;
  };
  const std::string square = "tensor<3x3xf32>";
  const std::string wide = "tensor<2x3xf32>";
  const std::string row = "tensor<3xf32>";
  const std::string spectrum = "tensor<3xcomplex<f32>>";
  const std::string solve =
      "\"stablehlo.triangular_solve\"(%0, %1) {left_side = true, lower = true, unit_diagonal = false, "
      "transpose_a = #stablehlo<transpose NO_TRANSPOSE>}";
  const std::string product = "stablehlo.custom_call @ProductOfElementaryHouseholderReflectors(%0, %1)";
  const Case cases[] = {
      {"stablehlo.cholesky %0", {wide}, {wide}, "stablehlo.cholesky: the matrices of the shape [2, 3] must be square"},
      {"stablehlo.cholesky %0", {row}, {row}, "the shape [3] must have a rank of at least 2"},
      {"stablehlo.cholesky %0", {"tensor<1x1xi32>"}, {"tensor<1x1xi32>"}, "not on a tensor<1x1xi32>"},
      {"stablehlo.cholesky %0", {square}, {wide}, "tensor<3x3xf32>"},
      {solve, {square, wide}, {wide}, "[3, 3] on the left, the shape [2, 3] must have 3 rows"},
      {solve, {square, "tensor<1x3x3xf32>"}, {square}, "[3, 3] and [1, 3, 3] must have the same batch dimensions"},
      {solve, {square, "tensor<3x3xcomplex<f32>>"}, {square}, "must have one element type"},
      {"stablehlo.custom_call @Qr(%0, %1)", {square, square}, {square, row}, "operands must be 1, not 2"},
      {product, {wide, row}, {wide}, "[2, 3] must have no more columns than rows"},
      {product, {square, "tensor<4xf32>"}, {square}, "a length of at most 3, not the shape [4]"},
      {"stablehlo.custom_call @Eigh(%0) {backend_config = \"1,yes\"}", {square}, {square, row}, "not \"1,yes\""},
      {"stablehlo.fft %0, type = FFT, length = [3]", {row}, {spectrum}, "stablehlo.fft: this transform takes complex"},
      {"stablehlo.fft %0, type = DCT, length = [3]", {row}, {row}, "FFT, IFFT, RFFT or IRFFT, not DCT"},
      {"stablehlo.fft %0, type = FFT, length = []", {spectrum}, {spectrum}, "1 to 3 lengths, not []"},
      {"stablehlo.fft %0, type = IRFFT, length = [3]", {spectrum}, {row}, "the shape [3] must end in [2]"},
  };
  for (const Case& bad : cases) {
    const Error error = error_of([&] { run(oracle, program_of(bad.operation, bad.arguments, bad.results), {}); });
    CHECK_THAT(error.message, Catch::Contains(bad.message));
    CHECK(error.location.line == 2);
  }
}

TEST_CASE("a program does not grow with its matrices, nor much with its transform", "[size]") {
  const auto text_size = [](std::string_view operation, const std::string& type) {
    const OwnedModule module = host().read(program_of(operation, {type}, {type}));
    run_passes(module, {"accy-decompose"});
    return module.text().size();
  };
  const auto cholesky = [&](int64_t n) { return text_size("stablehlo.cholesky %0", tensor_of(DType::F32, {n, n})); };
  CHECK(cholesky(100003) < cholesky(1031) * 5 / 4);
  const auto fft = [&](int64_t n) {
    return text_size(concat("stablehlo.fft %0, type = FFT, length = [", n, ']'), tensor_of(DType::C64, {n}));
  };
  CHECK(fft(1 << 20) < 2 << 20);
  CHECK(fft(1000003) < 8 << 20);
}

TEST_CASE("in vector form, a transform is one kernel for each axis, and a factorisation does not grow", "[size]") {
  EACH_BACKEND(backend);
  if (!has_kernels(backend)) return;
  const auto count = [&](std::string_view name, std::string_view operation, const std::string& type) {
    const std::string text = emit(host().read(program_of(operation, {type}, {type})), ACCY_STAGE_KERNEL,
                                  {.backend = backend.name, .target = backend.target});
    size_t found = 0;
    for (size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) ++found;
    return found;
  };
  CHECK(count("plan.launch", "stablehlo.fft %0, type = IFFT, length = [64, 48]", tensor_of(DType::C64, {64, 48})) == 2);
  const auto loads = [&](int64_t n) {
    return count("kernel.load", "stablehlo.cholesky %0", tensor_of(DType::F32, {n, n}));
  };
  CHECK(loads(100007) == loads(1031));
}

}  // namespace accy::test
