// The passes that turn loops into kernels: accy-split-batches and accy-merge.
#include <accy/plugin.hpp>
#include <unordered_set>

#include "batches/collected.hpp"
#include "batches/split.hpp"
#include "merge.hpp"

namespace accy::merge {
namespace {

Kernels kernels_of(Module module, const accy_target& target) {
  Kernels kernels;
  for (const Op op : module.body())
    if (op.code() == Code::Kernel) kernels.try_emplace(op.attribute("name").text(), op, target);
  return kernels;
}

class LoopMerger {
 public:
  LoopMerger(Module module, const accy_target& target) : module_(module), target_(target) {}

  bool run() {
    const Block plan = module_.main().block();
    const Names launched = launched_by(plan);
    visit(plan);
    if (next_number_ == 0) return false;
    const Names still_launched = launched_by(module_.body());  // by pipelines too
    for (const auto& [name, kernel] : kernels_)
      if (launched.contains(name) && !still_launched.contains(name)) kernel.op.erase();
    return true;
  }

 private:
  using Names = std::unordered_set<std::string_view>;

  static Names launched_by(Block plan) {
    Names names;
    walk(plan, [&](Op step) {
      if (step.code() == Code::PlanLaunch) names.insert(step.attribute("kernel").text());
    });
    return names;
  }

  /// Outer loops go first, and take the inner ones with them.
  void visit(Block block) {
    for (const Op step : block) {
      if ((step.code() == Code::PlanRepeat || step.code() == Code::PlanWhile) && try_to_merge(step)) continue;
      for (const Block region : step.blocks()) visit(region);
    }
  }

  bool try_to_merge(Op loop) {
    if (kernels_.empty()) kernels_ = kernels_of(module_, target_);
    const std::optional<Survey> found = survey(loop, kernels_, target_);
    if (found) merge_loop(loop, *found, fresh_name(), kernels_, target_);
    return found.has_value();
  }

  std::string fresh_name() {
    while (true) {
      std::string name = concat("loop_", next_number_++);
      if (!kernels_.contains(name)) return name;
    }
  }

  Module module_;
  const accy_target& target_;
  Kernels kernels_;  // those from before this pass
  int64_t next_number_ = 0;
};

bool run(const PassContext& context) { return LoopMerger(context.module, *context.target).run(); }

/// Each launch in a loop may become a copy of its kernel, which can be more than the module holds now.
accy_work estimate(const PassContext& context, const accy_module_size& size) {
  constexpr uint64_t steps_for_operation = 16;
  constexpr uint64_t steps_for_buffer = 256;
  constexpr uint64_t bytes_for_step = 512;
  Kernels kernels;
  uint64_t steps = 0;
  walk(context.module.main().block(), [&](Op step) {
    if (step.parent().parent().code() == Code::Func) return;
    steps += steps_for_buffer * step.operands().size();
    if (step.code() != Code::PlanLaunch) return;
    if (kernels.empty()) kernels = kernels_of(context.module, *context.target);
    if (const auto kernel = kernels.find(step.attribute("kernel").text()); kernel != kernels.end())
      steps += steps_for_operation * kernel->second.operations;
  });
  const accy_work walks = per_item<1, 64>(context, size);
  return {walks.steps + steps, walks.workspace + steps * bytes_for_step};
}

bool run_split(const PassContext& context) {
  const Block main = context.module.main().block();
  bool changed = false;
  walk(main, [&](Op op) { changed |= op.code() == Code::While && skip_filling(op); });
  return (context.target->form == ACCY_FORM_VECTOR && split_batches(main, *context.target)) || changed;
}

void load(Registrar& registrar) {
  registrar.add_pass<run_split>(
      {.name = "accy-split-batches",
       .summary = "Runs a loop over a batch part by part, and fills no tensor that a loop overwrites.",
       .stage = ACCY_STAGE_SCHEDULE,
       .after = {"accy-decompose-deferred"},
       .before = {"accy-scatter", "accy-fuse"},
       .estimate = per_item<64, 8192>});
  registrar.add_pass<run>({.name = "accy-merge",
                           .summary = "Turns each loop of cheap launches into one kernel.",
                           .stage = ACCY_STAGE_KERNEL,
                           .after = {"accy-lower"},
                           .before = {"accy-legalize"},
                           .estimate = estimate});
}

}  // namespace
}  // namespace accy::merge

ACCY_PLUGIN(accy::merge::load, "merge", ACCY_VERSION, "Runs small loops as one kernel.", "kernel")
