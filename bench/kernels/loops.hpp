// The benchmark's work as plain loops, for the C++ compiler to vectorise.
#pragma once

#include <cstdint>

namespace accy::bench {

/// Every workload reads x, writes y, and takes the side n of a square of elements.
using Loop = void(const float* x, float* y, int32_t n);

inline constexpr int32_t bins = 256;
inline constexpr int32_t most_escapes = 64;

Loop saxpy_loop, stencil_loop, transpose_loop, product_loop, histogram_loop, sum_loop, mandelbrot_loop, lookup_loop;

}  // namespace accy::bench
