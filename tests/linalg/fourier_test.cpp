// Fourier transforms, against the sums that define them.
#include <numbers>

#include "numbers.hpp"

namespace accy::test {
namespace {

using enum DType;

struct Transform {
  DType dtype;  // the complex one
  Shape shape;
  size_t rank;

  Ints lengths() const { return Ints(shape).last(rank); }
  /// The error of a fast transform grows with the square root of the logarithm of its length.
  double bound() const { return 1 + std::sqrt(std::log2(static_cast<double>(product(lengths()) + 1))); }
};

// One stage, two and three; a prime radix; Bluestein's convolution; several axes; more lines than lanes; nothing.
const std::vector<Transform> transforms{
    {C64, {3, 1}, 1},   {C128, {2}, 1},        {C64, {2, 5, 7}, 1}, {C128, {61}, 1},  {C64, {3, 100}, 1},
    {C128, {2, 74}, 1}, {C64, {1331}, 1},      {C64, {2, 67}, 1},   {C128, {262}, 1}, {C64, {2, 6, 9}, 2},
    {C64, {66, 4}, 2},  {C128, {3, 4, 10}, 3}, {C64, {19, 32}, 1},  {C64, {0, 8}, 1}, {C64, {3, 0}, 1}};

std::vector<Number> roots_of_unity(int64_t n) {
  std::vector<Number> roots;
  for (int64_t k = 0; k < n; ++k) roots.emplace_back(std::polar(1.0L, -2 * std::numbers::pi_v<long double> * k / n));
  return roots;
}

Numbers naive_transform(Numbers x, size_t rank) {
  for (size_t axis = x.shape.size() - rank; axis < x.shape.size(); ++axis) {
    const int64_t n = x.shape[axis];
    const int64_t stride = product(Ints(x.shape).subspan(axis + 1));
    const std::vector<Number> roots = roots_of_unity(n);
    const std::vector<Number> terms = x.elements;
    for (int64_t i = 0; i < std::ssize(terms); ++i) {
      const int64_t k = i / stride % n;
      std::complex<long double> sum;
      for (int64_t j = 0; j < n; ++j) sum += terms[i + (j - k) * stride] * roots[j * k % n];
      x.elements[i] = Number(sum);
    }
  }
  return x;
}

Numbers first_half(const Numbers& spectrum) {
  Shape shape = spectrum.shape;
  const int64_t n = shape.back();
  shape.back() = n == 0 ? 0 : n / 2 + 1;
  Numbers half(shape);
  for (int64_t i = 0; i < std::ssize(half.elements); ++i)
    half.elements[i] = spectrum.elements[i / shape.back() * n + i % shape.back()];
  return half;
}

void check_transform(const Backend& backend, const Transform& transform, std::string_view type, const Array& input,
                     const Numbers& expected) {
  const std::string operation = concat("stablehlo.fft %0, type = ", type, ", length = ", transform.lengths());
  INFO(operation << " of " << tensor_of(input.dtype, input.shape));
  const DType dtype = type == "IRFFT" ? part_of(transform.dtype) : transform.dtype;
  const Numbers got = apply(backend, operation, {input}, {tensor_of(dtype, expected.shape)})[0];
  CHECK(error_in_epsilons(got, expected, dtype) <= transform.bound());
}

}  // namespace

TEST_CASE("each kind of transform agrees with its definition", "[fft]") {
  const Transform transform = GENERATE(from_range(transforms));
  const Numbers x = random_numbers(transform.dtype, transform.shape);
  const Numbers spectrum = naive_transform(x, transform.rank);
  const Numbers real = random_numbers(part_of(transform.dtype), transform.shape);
  const Numbers half = first_half(naive_transform(real, transform.rank));
  for (const Backend& backend : all_backends()) {  // the definition takes longer than they do
    INFO("on " << backend.name << ' ' << backend.target);
    check_transform(backend, transform, "FFT", x.as(transform.dtype), spectrum);
    check_transform(backend, transform, "IFFT", spectrum.as(transform.dtype), x);
    check_transform(backend, transform, "RFFT", real.as(part_of(transform.dtype)), half);
    check_transform(backend, transform, "IRFFT", half.as(transform.dtype), real);
  }
}

TEST_CASE("a long transform, whose twiddles come from two tables, turns an impulse into a wave", "[fft]") {
  EACH_BACKEND(backend);
  const auto check_impulse = [&](const Transform& transform, int64_t position) {
    const int64_t n = transform.shape[0];
    const int64_t inner = product(transform.shape) / n;
    Numbers impulse(transform.shape);
    impulse.elements[position * inner] = 1;
    Numbers wave(transform.shape);
    const std::vector<Number> roots = roots_of_unity(n);
    for (int64_t i = 0; i < n * inner; ++i) wave.elements[i] = roots[i / inner * position % n];
    check_transform(backend, transform, "FFT", impulse.as(C64), wave);
    if (!has_kernels(backend)) return;  // only kernels take a long one in passes
    check_transform(backend, transform, "IFFT", wave.as(C64), impulse);
    check_transform(backend, transform, "RFFT", impulse.as(F32), first_half(wave));
    check_transform(backend, transform, "IRFFT", first_half(wave).as(C64), impulse);
  };
  check_impulse({C64, {4352}, 1}, 3001);
  if (backend.name != "cpu") return;  // the others interpret
  check_impulse({C64, {6300, 3}, 2}, 1234);
  check_impulse({C64, {59 * 61 * 67}, 1}, 100003);  // no two of its factors fit into one pass
}

TEST_CASE("a transform that is not finite leaves its neighbours alone", "[fft]") {
  EACH_BACKEND(backend);
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const Array x = array(F32, {3, 4}, {nan, 1, 1, 1, 1, 2, 3, 4, 3e38, 3e38, 3e38, 3e38});
  const Numbers got = apply(backend, "stablehlo.fft %0, type = RFFT, length = [4]", {x}, {tensor_of(C64, {3, 3})})[0];
  CHECK(std::isnan(got.elements[0].real()));
  CHECK(std::vector(&got.elements[3], &got.elements[6]) == std::vector<Number>{10, {-2, 2}, -2});
}

TEST_CASE("IRFFT ignores the imaginary parts that a real sequence's spectrum cannot have", "[fft]") {
  EACH_BACKEND(backend);
  Numbers half(Shape{3});
  half.elements = {{10, 1e30}, {-2, 2}, {-2, -1e30}};
  check_transform(backend, {C64, {4}, 1}, "IRFFT", half.as(C64), Numbers(array(F32, {4}, {1, 2, 3, 4})));
}

}  // namespace accy::test
