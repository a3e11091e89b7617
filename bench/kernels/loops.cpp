// Each loop is written as one who cares for speed would write it, without intrinsics.
#include "loops.hpp"

#include <algorithm>
#include <array>

namespace accy::bench {

void saxpy_loop(const float* __restrict x, float* __restrict y, int32_t n) {
  for (int32_t i = 0; i < n * n; ++i) y[i] = 2 * x[i] + y[i];
}

void stencil_loop(const float* __restrict x, float* __restrict y, int32_t n) {
  for (int32_t row = 1; row < n - 1; ++row)
    for (int32_t i = row * n + 1; i < row * n + n - 1; ++i) y[i] = (x[i - 1] + x[i + 1] + x[i - n] + x[i + n]) * 0.25F;
}

void transpose_loop(const float* __restrict x, float* __restrict y, int32_t n) {
  constexpr int32_t tile = 32;
  for (int32_t top = 0; top < n; top += tile)
    for (int32_t left = 0; left < n; left += tile)
      for (int32_t row = top; row < top + tile; ++row)
        for (int32_t column = left; column < left + tile; ++column) y[row * n + column] = x[column * n + row];
}

void product_loop(const float* __restrict x, float* __restrict y, int32_t n) {
  std::fill_n(y, n * n, 0.0F);
  for (int32_t row = 0; row < n; ++row)
    for (int32_t k = 0; k < n; ++k)
      for (int32_t column = 0; column < n; ++column) y[row * n + column] += x[row * n + k] * x[k * n + column];
}

void histogram_loop(const float* __restrict x, float* __restrict y, int32_t n) {
  std::array<int32_t, bins> counts{};
  for (int32_t i = 0; i < n * n; ++i) ++counts[static_cast<int32_t>(x[i] * bins) & (bins - 1)];
  for (int32_t bin = 0; bin < bins; ++bin) y[bin] += static_cast<float>(counts[bin]);
}

void sum_loop(const float* __restrict x, float* __restrict y, int32_t n) {
  std::array<float, 32> sums{};
  for (int32_t i = 0; i < n * n; i += sums.size())
    for (size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += x[i + lane];
  for (const float sum : sums) y[0] += sum;
}

void mandelbrot_loop(const float* /*x*/, float* y, int32_t n) {
  const float step = 3 / static_cast<float>(n);
  for (int32_t row = 0; row < n; ++row) {
    for (int32_t column = 0; column < n; ++column) {
      float a = 0;
      float b = 0;
      int32_t count = 0;
      do {
        const float next = a * a - b * b + (static_cast<float>(column) * step - 2);
        b = 2 * a * b + (static_cast<float>(row) * step - 1.5F);
        a = next;
      } while (++count < most_escapes && a * a + b * b < 4);
      y[row * n + column] = static_cast<float>(count);
    }
  }
}

void lookup_loop(const float* __restrict x, float* __restrict y, int32_t n) {
  for (int32_t i = 0; i < n * n; ++i) y[i] = x[static_cast<int32_t>(x[i] * 4096)];
}

}  // namespace accy::bench
