// The plugin "simplify": the passes that take a program from the semantic to the tensor stage.
#include <accy/plugin.hpp>
#include <algorithm>

#include "describe/describe.hpp"
#include "simplify.hpp"

namespace accy {
namespace {

// Standard operations wait for the schedule stage, where the target is known.
constexpr auto is_composite = [](Op op) { return op.code() == Code::Other; };

/// Allows each decomposition some thousands of operations, and tables as long as its longest dimension.
accy_work estimate_decompose(const PassContext& context, const accy_module_size& size) {
  constexpr uint64_t steps = 8192;
  constexpr uint64_t bytes_per_step = 512;
  constexpr uint64_t table_bytes_per_index = 512;
  accy_work work = per_item<4, 64>(context, size);
  walk(context.module.body(), [&](Op op) {
    if (!is_composite(op)) return;
    int64_t longest = 0;
    for (const Values values : {op.operands(), op.results()})
      for (const Value value : values)
        for (const int64_t extent : value.shape()) longest = std::clamp<int64_t>(extent, longest, INT32_MAX);
    work.steps += steps;
    work.workspace += steps * bytes_per_step + longest * table_bytes_per_index;
  });
  return work;
}

accy_work estimate_simplify(const PassContext& context, const accy_module_size& size) {
  constexpr uint64_t items_per_operation = 4;
  accy_module_size unrolled = size;
  bool has_loops = false;
  walk(context.module.body(), [&](Op op) { has_loops |= op.code() == Code::While; });
  if (has_loops) unrolled.items += unroll_budget * items_per_operation;
  return per_item<16, 2048>(context, unrolled);
}

/// Whether it is a step of a pipeline that has no decomposition, and so is left to a pass of its own plugin.
bool awaits_its_pass(Op op) {
  if (!op.def() || op.def()->decompose) return false;
  while (op && op.code() != Code::Pipeline) op = op.parent().parent();
  return static_cast<bool>(op);
}

/// A function that holds a deferred operation gets that attribute too, since it will need simplifying again.
bool run_decompose(const PassContext& context) {
  return expand_described_ops(context.module.body(), [&](Op op) {
    if (!is_composite(op) || awaits_its_pass(op)) return false;
    if (!op.find(deferred)) return true;
    context.module.main().set(deferred, op.find(deferred));
    return false;
  });
}

bool has_deferred(const PassContext& context) {
  for (const Op op : context.module.body())
    if (op.code() == Code::Func && op.find(deferred)) return true;
  return false;
}

accy_work estimate_deferred(const PassContext& context, const accy_module_size& size) {
  constexpr uint64_t rewrites = 16;  // of what a decomposition makes
  if (!has_deferred(context)) return {};
  const accy_work expanding = estimate_decompose(context, size);
  const accy_work simplifying = estimate_simplify(context, size);
  return {expanding.steps * rewrites + simplifying.steps, expanding.workspace * rewrites + simplifying.workspace};
}

bool run_deferred(const PassContext& context) {
  if (!has_deferred(context)) return false;
  const Op main = context.module.main();
  main.set(deferred, {});
  expand_described_ops(main.block(), is_composite);
  simplify(main.block());
  return true;
}

bool run_simplify(const PassContext& context) {
  bool changed = false;
  for (const Op op : context.module.body())
    if (op.code() == Code::Func) changed |= simplify(op.block());
  return changed;
}

void load(Registrar& registrar) {
  registrar.add_pass<run_decompose>({.name = "accy-decompose",
                                     .summary = "Replaces operations that describe themselves by standard ones.",
                                     .estimate = estimate_decompose});
  registrar.add_pass<run_simplify>(
      {.name = "accy-simplify",
       .summary = "Folds constants, applies exact identities, unrolls short loops and removes repeated and dead work.",
       .after = {"accy-decompose"},
       .estimate = estimate_simplify});
  registrar.add_pass<run_deferred>(
      {.name = "accy-decompose-deferred",
       .summary = "Decomposes the operations that waited for the target, and simplifies again.",
       .stage = ACCY_STAGE_SCHEDULE,
       .before = {"accy-authored-nodes", "accy-scatter", "accy-sort", "accy-scan", "accy-cublas", "accy-fuse"},
       .estimate = estimate_deferred});
}

}  // namespace
}  // namespace accy

ACCY_PLUGIN(accy::load, "simplify", ACCY_VERSION, "Decomposes and simplifies tensor programs.", "tensor")
