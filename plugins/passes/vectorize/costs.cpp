// Rough models of a processor that runs independent instructions side by side, and pays for a wrong jump.
#include "costs.hpp"

#include <algorithm>

#include "control.hpp"
#include "loops/costs.hpp"

namespace accy::vectorize {
namespace {

// In simple instructions.
constexpr int64_t wrong_jump = 64;
constexpr int64_t gather = 24;
constexpr int64_t most_unrolled = 128;
constexpr int64_t most_in_wide_group = 320;

/// The index of a load or a store; otherwise null.
Value index_of(Op op) {
  return op.code() == Code::Load ? op.operand(1) : op.code() == Code::Store ? op.operand(2) : Value();
}

bool is_scattered(Op op, const Shapes& shapes) {
  const Value index = index_of(op);
  return index && (!shapes.of(index).linear || std::abs(shapes.of(index).stride) > 4);
}

/// For one register of lanes.
int64_t cost_of(Block block, const Shapes& shapes) {
  int64_t cost = 0;
  walk(block, [&](Op op) {
    if (index_of(op)) cost += is_scattered(op, shapes) ? gather : 1;
    if (is_elementwise(op.code()) && !shapes.of(op.result()).linear)
      cost += loops::instruction_cost(op.code(), op.operands().back().dtype());
  });
  return cost;
}

/// What a phase is like in its likely groups, or without guesses in all.
struct Survey {
  Survey(Block phase, int64_t threads, int64_t subgroup_size, int64_t lanes, bool guesses = true) {
    Shapes shapes(threads, subgroup_size, lanes);
    guesses ? static_cast<void>(shapes.guess(phase)) : shapes.analyse(phase);
    cost = cost_of(phase, shapes);
    walk(phase, [&](Op op) {
      const bool diverges = !op.blocks().empty() && shapes.diverges(op);
      irregular += diverges || (index_of(op) && !shapes.of(index_of(op)).linear) ? 1 : 0;
      needs_few_lanes = needs_few_lanes || is_atomic(op) || op.code() == Code::Pause || shapes.is_overlapped(op) ||
                        is_scattered(op, shapes);
      scattered += is_scattered(op, shapes) ? 1 : 0;
      if (!is_loop(op)) return;
      has_loop = true;
      has_masked_loop = has_masked_loop || shapes.is_overlapped(op) || (diverges && op.code() == Code::KernelWhile);
      int64_t registers = diverges ? 1 : 0;
      for (const Value value : Carried(op).current)
        if (!shapes.of(value).linear) registers += byte_size(value.dtype()) > 4 ? 2 : 1;
      carried = std::max(carried, registers);
    });
  }

  int64_t cost = 0;
  int64_t irregular = 0;  // accesses and jumps that are not the same for a group as for one thread
  int64_t carried = 0;    // registers, in the loop that has most
  int64_t scattered = 0;
  bool needs_few_lanes = false;
  bool has_loop = false;
  bool has_masked_loop = false;
};

}  // namespace

// More lanes hide the latency of what a loop carries, and spread the cost of scalars, until registers run out.
Widths choose_widths(Block phase, int64_t threads, const accy_target& target) {
  const int64_t size = target.subgroup_size;
  const Survey narrow(phase, threads, size, size);
  // Where most time goes under masks anyway, a second version would only double the code.
  const bool guesses =
      !narrow.has_masked_loop || Survey(phase, threads, size, size, false).scattered > narrow.scattered;
  for (int64_t count = most_subgroups_in_group; count > 1 && !narrow.needs_few_lanes; count /= 2) {
    const bool fits = threads % (count * size) == 0 && narrow.cost * count <= most_in_wide_group &&
                      narrow.carried * count <= target.vector_registers * 5 / 8;
    if (!fits || Survey(phase, threads, size, count * size).irregular > narrow.irregular) continue;
    // General code is wide only if it is short, since it seldom runs.
    const Survey general(phase, threads, size, count * size, false);
    if (!guesses && general.scattered == 0) return {count * size, count * size, false};
    const bool is_short = general.cost < gather && !narrow.has_loop;
    return {count * size, is_short ? count * size : size, true, is_short};
  }
  return {size, size, guesses};
}

bool is_worth_skipping(Block side, const Shapes& shapes) {
  bool needs_lane = false;
  walk(side, [&](Op op) {
    const Code code = op.code();
    needs_lane = needs_lane || !(is_pure(op) || code == Code::Load || code == Code::If || code == Code::Yield);
  });
  return needs_lane || cost_of(side, shapes) > wrong_jump;
}

bool is_cheap_atomic(Op op) {
  return op.code() == Code::Atomic && is_integer(op.result().dtype()) &&
         (op.operand(1).op().code() == Code::Alloc || op.attribute("scope").text() == "block");
}

std::optional<int64_t> unrolled_trips(Op loop, const Shapes& shapes) {
  const auto begin = shapes.of(loop.operand(0)).constant();
  const auto end = shapes.of(loop.operand(1)).constant();
  const auto step = shapes.of(loop.operand(2)).constant();
  if (!begin || !end || step.value_or(0) <= 0) return {};
  const int64_t trips = std::max<int64_t>(0, *end - *begin + *step - 1) / *step;
  int64_t size = 0;
  walk(loop.block(),
       [&](Op op) { size += !op.blocks().empty() || is_atomic(op) ? most_unrolled : op.code() != Code::Constant; });
  if (trips * std::max(size, cost_of(loop.block(), shapes)) > most_unrolled) return {};
  return trips;
}

}  // namespace accy::vectorize
