// mma.sync.aligned.m16n8k16, with the fragments that the PTX ISA gives for .f16 and .bf16.
#include "failure.hpp"
#include "half.hpp"
#include "lanewise.hpp"

namespace standin {
namespace {

/// PTX leaves the rounding open. This is the least accurate that a GPU is known to use.
float toward_zero(double sum) {
  const auto nearest = static_cast<float>(sum);
  return std::isfinite(nearest) && std::abs(nearest) > std::abs(sum) ? std::nextafter(nearest, 0.0F) : nearest;
}

template <class Format>
void multiply_accumulate(const Instruction& instruction, Warp& warp, Mask lanes) {
  expect(lanes == ~Mask{0}, LAUNCH_FAILED, "an mma is divergent: only part of a warp reaches it");
  float a[16][16];
  float b[16][8];
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const unsigned group = lane >> 2;
    const unsigned pair = lane % 4 * 2;
    const auto element = [&](unsigned first_input, unsigned i) {
      return Format::widen(
          static_cast<uint16_t>(warp.rows[instruction.inputs[first_input + i / 2]][lane] >> (i & 1) * 16));
    };
    for (unsigned i = 0; i < 8; ++i) {
      const bool is_upper = i < 2 || (i >= 4 && i < 6);
      a[is_upper ? group : group + 8][pair + (i & 1) + (i < 4 ? 0 : 8)] = element(0, i);
    }
    for (unsigned i = 0; i < 4; ++i) b[pair + (i & 1) + (i < 2 ? 0 : 8)][group] = element(4, i);
  }
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    float sums[4];
    for (unsigned i = 0; i < 4; ++i) {
      const unsigned row = (lane >> 2) + (i < 2 ? 0 : 8);
      const unsigned column = lane % 4 * 2 + (i & 1);
      double sum = from_bits<float>(warp.rows[instruction.inputs[6 + i]][lane]);
      for (unsigned term = 0; term < 16; ++term) sum += static_cast<double>(a[row][term]) * b[term][column];
      sums[i] = toward_zero(sum);
    }
    for (unsigned i = 0; i < 4; ++i) warp.rows[instruction.outputs[i]][lane] = to_bits(sums[i]);
  }
}

}  // namespace

Handler decode_matrix(Decoder& decoder) {
  if (decoder.opcode() != "mma") return nullptr;
  for (const std::string_view modifier : {"sync", "aligned", "m16n8k16", "row", "col", "f32"}) decoder.need(modifier);
  const Type type = decoder.type();
  decoder.check((type == f16 || type == bf16) && decoder.type() == type, "its factors are both .f16 or both .bf16");
  decoder.need("f32");
  decoder.needs_target(80, 70);
  decoder.output(f32, Decoder::Exact, 4);
  decoder.input(b32, Decoder::Exact, 4);
  decoder.input(b32, Decoder::Exact, 2);
  decoder.input(f32, Decoder::Exact, 4);
  return type == f16 ? multiply_accumulate<Half<10>> : multiply_accumulate<Half<7>>;
}

}  // namespace standin
