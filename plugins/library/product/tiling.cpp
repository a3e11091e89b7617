// Picks the tile and the number of parts by a rough count of cycles. The choice depends on the shapes and the target
// alone, so the results do too.
#include "tiling.hpp"

#include <algorithm>
#include <cmath>

#include "launcher/extent.hpp"

namespace accy::library {
namespace {

/// A device is taken to have so many processors, and each to do so much in a cycle.
constexpr double processors = 128;
constexpr double bytes_a_cycle = 48;
constexpr double products_a_cycle = 128;
constexpr double matrix_products_a_cycle = 1024;
/// A stage lasts at least as long as the loads of the next.
constexpr double load_cycles = 600;
constexpr double barrier_cycles = 100;
/// For the launch that adds up the parts.
constexpr double launch_cycles = 4000;

double cycles_of(const Tiling& tiling) {
  const auto real = [](int64_t number) { return static_cast<double>(number); };
  const double matrices = real(tiling.parts) * real(tiling.a.count());
  const double blocks =
      matrices * real(divide_up(tiling.a.width(), tiling.rows)) * real(divide_up(tiling.b.width(), tiling.columns));
  const double rate = tiling.uses_matrices ? matrix_products_a_cycle : products_a_cycle * 4 / byte_size(tiling.unit);
  const double stage = real(tiling.rows * tiling.columns * tiling.stage_terms()) / rate +
                       real((tiling.rows + tiling.columns) * words_in_stage * word_bytes) / bytes_a_cycle;
  const double turns = std::ceil(blocks / processors);
  const double storing = real(tiling.rows * tiling.columns * byte_size(tiling.unit)) / bytes_a_cycle;
  const double cycles = real(tiling.stages) * (barrier_cycles + std::max(load_cycles, turns * stage)) + turns * storing;
  return tiling.parts == 1 ? cycles : cycles + launch_cycles + 2 * turns * storing;
}

}  // namespace

Tiling::Tiling(Op dot, const accy_target& target)
    : a(dot, 0),
      b(dot, 1),
      element(dot.operand(0).dtype()),
      uses_matrices(is_narrow_float(element) && (target.features & ACCY_TARGET_MATRIX_16_8_16)),
      unit(uses_matrices ? DType::U32 : sum_type(element)) {
  const int64_t all_stages = divide_up(a.terms(), stage_terms());
  const int64_t longest_side = element == DType::F64 ? 64 : 128;  // that the registers hold
  Tiling tried = *this;
  for (int64_t wanted = divide_up(a.terms(), block_terms * block_sums); wanted <= all_stages; wanted *= 2) {
    tried.stages = divide_up(all_stages, wanted);
    tried.parts = divide_up(all_stages, tried.stages);
    for (tried.rows = 32; tried.rows <= longest_side; tried.rows *= 2)
      for (tried.columns = 32; tried.columns <= longest_side; tried.columns *= 2)
        if (parts == 0 || cycles_of(tried) < cycles_of(*this)) *this = tried;
  }
}

}  // namespace accy::library
