// Counts a kernel's instructions, erring on the high side: too much parallelism costs less than too little.
#include "cost.hpp"

#include <algorithm>
#include <cmath>

#include "common/rounding.hpp"
#include "loops/costs.hpp"

namespace accy::authored {
namespace {

constexpr double unknown_trips = 64;
/// So that sums and products stay finite, and the estimate times a launch's blocks fits an i64.
constexpr double most_instructions = 1e9;

double trips_of(Op op) {
  if (op.code() == Code::If) return 1;
  if (op.code() != Code::For ||
      !std::ranges::all_of(op.operands().first(3), [](Value bound) { return static_cast<bool>(constant_of(bound)); }))
    return unknown_trips;
  const auto number = [&](size_t operand) { return static_cast<double>(constant_of(op.operand(operand)).integer()); };
  return std::max(1.0, (number(1) - number(0)) / std::max(1.0, number(2)));
}

double instructions_of(Op op) {
  constexpr double access = 4;
  constexpr double atomic = 256;  // lane by lane
  const Code code = op.code();
  if (is_elementwise(code)) return loops::instruction_cost(code, op.operands().back().dtype());
  if (code == Code::Load || code == Code::Store) return access;
  if (code >= Code::Atomic && code <= Code::Pause) return atomic;
  return code == Code::Constant ? 0 : 1;
}

double instructions_of(Block block) {
  double count = 0;
  for (const Op op : block) {
    count += instructions_of(op);
    for (const Block region : op.blocks()) count += trips_of(op) * instructions_of(region);
  }
  return std::min(count, most_instructions);
}

}  // namespace

int64_t estimate_block(Op kernel, int64_t lanes) {
  constexpr double nanoseconds_each = 0.3;
  const int64_t steps = divide_up(kernel.integer("threads"), lanes);
  const double instructions = std::min(static_cast<double>(steps) * instructions_of(kernel.block()), most_instructions);
  return std::llround(std::ceil(instructions * nanoseconds_each));
}

}  // namespace accy::authored
