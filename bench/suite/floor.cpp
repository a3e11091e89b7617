// What this machine can do at best: moving bytes, and fused multiply-adds. The benchmark compiles it for the host.

#include <immintrin.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

namespace {

#if defined(__AVX512F__)
using Bits = __m512i;
void store_past_cache(Bits* place, Bits bits) { _mm512_stream_si512(place, bits); }
#elif defined(__AVX2__)
using Bits = __m256i;
void store_past_cache(Bits* place, Bits bits) { _mm256_stream_si256(place, bits); }
#else
using Bits = __m128i;
void store_past_cache(Bits* place, Bits bits) { _mm_stream_si128(place, bits); }
#endif

struct alignas(64) Block {
  Bits vectors[128 / sizeof(Bits)];
};

std::vector<Block> inputs;
std::vector<Block> results;

void keep(Bits bits) { asm volatile("" : : "x"(bits)); }

void store(Block& block, Bits bits, bool bypass) {
  if (bypass) {
    for (Bits& vector : block.vectors) store_past_cache(&vector, bits);
  } else {
    for (Bits& vector : block.vectors) vector = bits;
  }
}

// Works at several places in turn, which keeps more lines in flight, and spreads the writes evenly among the reads.
void move_blocks(const Block* from, size_t reads, Block* to, size_t writes, bool bypass) {
  constexpr size_t places = 4;
  reads /= places;
  writes /= places;
  const size_t steps = std::max<size_t>(reads, 1);
  size_t owed = 0;
  Bits bits[places] = {};
  for (size_t step = 0; step < steps; ++step) {
    for (size_t place = 0; place < places && reads > 0; ++place) {
      for (const Bits& vector : from[place * reads + step].vectors) bits[place] ^= vector;
    }
    for (owed += writes; owed >= steps; owed -= steps, ++to) {
      for (size_t place = 0; place < places; ++place) store(to[place * writes], bits[place], bypass);
    }
  }
  for (const Bits& vector : bits) keep(vector);
  _mm_sfence();
}

template <typename Element, typename Vector>
double multiply(int threads) {
  constexpr int chains = 12;  // more than the units times their latency, and few enough for 16 registers
  constexpr int steps = 500'000;
#pragma omp parallel for schedule(static) num_threads(threads)
  for (int thread = 0; thread < threads; ++thread) {
    Vector half = Vector{} + Element{0.5};
    std::array<Vector, chains> sums{};
    for (int step = 0; step < steps; ++step) {
#pragma GCC unroll 12
      for (Vector& sum : sums) {
        sum = sum * half + half;
        asm volatile("" : "+x"(sum));  // or else equal chains would become one
      }
    }
  }
  return 2.0 * threads * steps * chains * sizeof(Vector) / sizeof(Element);
}

using Floats = float __attribute__((vector_size(sizeof(Bits))));
using Doubles = double __attribute__((vector_size(sizeof(Bits))));

}  // namespace

extern "C" {

void allocate(size_t bytes_read, size_t bytes_written) {
  inputs.resize(bytes_read / sizeof(Block));
  results.resize(bytes_written / sizeof(Block));
}

// Each thread keeps its share from call to call, so that what fits its caches stays there.
void move_bytes(int threads, bool bypass) {
  const size_t reads = inputs.size() / threads;
  const size_t writes = results.size() / threads;
#pragma omp parallel for schedule(static) num_threads(threads)
  for (int thread = 0; thread < threads; ++thread) {
    move_blocks(inputs.data() + thread * reads, reads, results.data() + thread * writes, writes, bypass);
  }
}

// These return the number of operations that they did.
double multiply_f32(int threads) { return multiply<float, Floats>(threads); }
double multiply_f64(int threads) { return multiply<double, Doubles>(threads); }
}
