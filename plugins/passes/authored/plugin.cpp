// The plugin "authored": the passes that take authored kernels and pipelines to plain kernels and plans.
#include <unordered_map>

#include "describe.hpp"
#include "nodes.hpp"
#include "routines.hpp"

namespace accy::authored {
namespace {

// A subgroup's scan is the largest expansion of one operation.
constexpr uint64_t steps_for_operation = 256;
constexpr uint64_t bytes_for_step = 512;

accy_work with_operations(const PassContext& context, const accy_module_size& size, uint64_t operations) {
  const accy_work walks = per_item<1, 64>(context, size);
  return {walks.steps + operations * steps_for_operation,
          walks.workspace + operations * steps_for_operation * bytes_for_step / 8};
}

/// The number of operations of each authored kernel, by name.
std::unordered_map<std::string_view, uint64_t> kernel_sizes(Module module) {
  std::unordered_map<std::string_view, uint64_t> sizes;
  for (const Op op : module.body()) {
    if (!is_authored(op)) continue;
    uint64_t& size = sizes[name_of(op)] = op.block().arguments().size();
    walk(op.block(), [&](Op) { ++size; });
  }
  return sizes;
}

accy_work estimate_nodes(const PassContext& context, const accy_module_size& size) {
  const auto sizes = kernel_sizes(context.module);
  uint64_t operations = 0;
  if (!sizes.empty()) {
    walk(context.module.main().block(), [&](Op op) {
      if (op.code() != Code::Launch) return;
      if (const auto found = sizes.find(op.attribute("kernel").text()); found != sizes.end())
        operations += found->second;
    });
  }
  return with_operations(context, size, operations);
}

accy_work estimate_routines(const PassContext& context, const accy_module_size& size) {
  constexpr uint64_t steps_for_copy = 16;
  uint64_t operations = 0;
  for (const auto& [name, count] : kernel_sizes(context.module)) operations += count;
  accy_work work = with_operations(context, size, operations);
  const uint64_t inlined = count_inlined(context.module);
  work.steps += inlined * steps_for_copy;
  work.workspace += inlined * 2 * bytes_for_step;
  return work;
}

bool run_calls(const PassContext& context) { return prepare_nodes(context.module); }
bool run_nodes(const PassContext& context) { return specialise_nodes(context.module, *context.target); }

bool run_routines(const PassContext& context) {
  Expander expander(context.module, *context.target);
  bool changed = false;
  for (const Op op : context.module.body()) {
    if (!is_authored(op)) continue;
    wrap_kernel(op, expander);
    changed = true;
  }
  return inline_dispatches(context.module) || changed;
}

void load(Registrar& registrar) {
  registrar.add_pass<run_calls>({.name = "accy-authored-calls",
                                 .summary = "Checks a tensor program's calls of authored kernels.",
                                 .after = {"accy-decompose"},
                                 .before = {"accy-choir-saturate", "accy-simplify"},
                                 .estimate = per_item<16, 1024>});
  registrar.add_pass<run_nodes>({.name = "accy-authored-nodes",
                                 .summary = "Makes a plain kernel for each call of an authored one on tensors.",
                                 .stage = ACCY_STAGE_SCHEDULE,
                                 .before = {"accy-fuse"},
                                 .estimate = estimate_nodes});
  registrar.add_pass<run_routines>({.name = "accy-authored",
                                    .summary = "Turns authored kernels into plain ones, and inlines pipelines' calls.",
                                    .stage = ACCY_STAGE_KERNEL,
                                    .before = {"accy-vectorize", "accy-lower", "accy-merge", "accy-legalize"},
                                    .estimate = estimate_routines});
}

}  // namespace
}  // namespace accy::authored

ACCY_PLUGIN(accy::authored::load, "authored", ACCY_VERSION, "Compiles authored kernels and pipelines.", "kernel")
