// The pass accy-legalize, which leaves a backend only what the top of dialects/kernel.h lists.
#include <accy/plugin.hpp>
#include <algorithm>

#include "rebuild.hpp"
#include "scalar_rules.hpp"

namespace accy {
namespace {

int64_t most_lanes(Op kernel) {
  int64_t lanes = 1;
  walk(kernel.block(), [&](Op op) {
    for (const Value result : op.results())
      if (const Type type = result.type(); type.kind() == ACCY_TYPE_VECTOR) lanes = std::max(lanes, type.size());
  });
  return lanes;
}

Widths widths_of(Op kernel, const accy_target& target) {
  const Widths widths =
      target.form == ACCY_FORM_THREAD ? Widths{1, target.vector_bytes} : Widths{kernel.integer("lanes")};
  if (widths.lanes < 1) kernel.fail("needs at least one lane");
  return widths;
}

/// How many operations one may become, before its vectors are split.
uint64_t most_expansion(Op op) {
  constexpr uint64_t plain = 8;
  constexpr uint64_t compound = 512;
  constexpr Code basic[] = {Code::Add, Code::Sub, Code::Mul, Code::Min, Code::Max, Code::Select};
  if (!op.has_trait(ACCY_OP_ELEMENTWISE)) return plain;
  return std::ranges::count(basic, op.code()) > 0 && !is_narrow_float(op.result().dtype()) ? plain : compound;
}

accy_work estimate(const PassContext& context, const accy_module_size& size) {
  constexpr uint64_t bytes_per_step = 512;
  uint64_t steps = 0;
  for (const Op kernel : context.module.body()) {
    if (kernel.code() != Code::Kernel || !context.target) continue;
    const uint64_t copies = 2 + most_lanes(kernel) / widths_of(kernel, *context.target).lanes;
    walk(kernel.block(), [&](Op op) { steps += copies * most_expansion(op); });
  }
  const accy_work walks = per_item<1, 256>(context, size);
  return {walks.steps + steps, walks.workspace + steps * bytes_per_step};
}

void legalize(Op kernel, const accy_target& target, accy_precision precision) {
  const Widths widths = widths_of(kernel, target);
  const bool too_wide = most_lanes(kernel) > widths.lanes;
  ScalarRules scalar_rules(target, precision);
  kernel = rebuild(kernel, scalar_rules, {});
  // Splitting after expanding puts the pieces of each step side by side, so that their latencies overlap.
  Rules unchanged;
  if (too_wide) rebuild(kernel, unchanged, widths);
}

bool run(const PassContext& context) {
  bool changed = false;
  for (const Op op : context.module.body()) {
    if (op.code() != Code::Kernel) continue;
    if (!context.target) op.fail("accy-legalize needs a target", ACCY_ERROR_INVALID_ARGUMENT);
    legalize(op, *context.target, context.precision);
    changed = true;
  }
  return changed;
}

void load(Registrar& registrar) {
  registrar.add_pass<run>({.name = "accy-legalize",
                           .summary = "Expands compound operations and splits vectors to suit the target.",
                           .stage = ACCY_STAGE_KERNEL,
                           .after = {"accy-lower"},
                           .estimate = estimate});
}

}  // namespace
}  // namespace accy

ACCY_PLUGIN(accy::load, "legalize", ACCY_VERSION, "Reduces kernels to the operations that backends print.", "kernel")
