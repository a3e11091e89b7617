// Splits a plan in two: the steps that give the same in every run, and the rest.
#include "runtime/binding.hpp"

#include <algorithm>

#include "runtime/host_memory.hpp"
#include "support/sets.hpp"

namespace accy::core {
namespace {

using SlotKind = SlotInfo::Kind;

std::vector<uint32_t> count_writers(Plan& plan) {
  std::vector<uint32_t> writers(plan.slots.size());
  for_each_region(plan.body, [&](Region& region) {
    for (Step& step : region.steps) {
      make_set(step.writes);
      for (const Slot slot : step.writes) ++writers[slot];
    }
  });
  for (const Preparation& preparation : plan.preparations)
    if (preparation.kind != Preparation::Kind::Require) ++writers[preparation.result];
  return writers;
}

/// Only a step that alone writes its temporaries goes, since then they hold the same for all who read them.
std::vector<Step> take_invariant_steps(Plan& plan, List<Ref<accy_buffer>> bound) {
  const std::vector<uint32_t> writers = count_writers(plan);
  std::vector<bool> is_known(plan.slots.size());
  for (Slot slot = 0; slot < plan.slots.size(); ++slot) {
    const SlotInfo& info = plan.slots[slot];
    const bool is_given = slot < bound.size() ? bound[slot] && info.is_static
                                              : info.kind == SlotKind::Constant || info.kind == SlotKind::Scalar;
    is_known[slot] = is_given && writers[slot] == 0;
  }

  std::vector<Step> invariant;
  std::vector<Step> rest;
  for (Step& step : plan.body.steps) {
    const auto is_own = [&](Slot slot) {
      const SlotInfo& info = plan.slots[slot];
      return info.kind == SlotKind::Temporary && info.is_static && !info.is_swapped && writers[slot] == 1 &&
             std::ranges::binary_search(step.writes, slot);
    };
    const bool goes = (step.kind == Step::Kind::Launch || step.kind == Step::Kind::Copy) && !step.dynamic_count &&
                      !step.writes.empty() && std::ranges::all_of(step.writes, is_own) &&
                      std::ranges::all_of(step.operands, [&](Slot slot) { return is_known[slot] || is_own(slot); });
    if (goes)
      for (const Slot slot : step.writes) is_known[slot] = true;
    (goes ? invariant : rest).push_back(std::move(step));
  }
  plan.body.steps = std::move(rest);
  return invariant;
}

/// Its results are what the rest reads of these steps' work.
Plan plan_for(std::vector<Step> steps, const Plan& rest) {
  std::vector<bool> is_read(rest.slots.size());
  for_each_region(rest.body, [&](const Region& region) {
    for (const Step& step : region.steps)
      for (const Slot slot : step.operands) is_read[slot] = true;
  });
  Plan plan{.slots = rest.slots,
            .argument_count = rest.argument_count,
            .body = {std::move(steps)},
            .region_count = 1,
            .launch_count = rest.launch_count};
  for (const Step& step : plan.body.steps) {
    for (const Slot slot : step.writes) {
      if (!is_read[slot]) continue;
      plan.slots[slot].kind = SlotKind::Pooled;
      plan.pooled.push_back(slot);
      plan.results.push_back({slot, false});
    }
  }
  return plan;
}

}  // namespace

Plan without_invariant_work(accy_device& device, Plan plan, List<Ref<accy_buffer>> bound,
                            std::vector<Ref<accy_buffer>>& kept) {
  for (Slot slot = 0; slot < plan.slots.size(); ++slot) plan.slots[slot].storage = slot;
  std::vector<Step> steps = take_invariant_steps(plan, bound);
  const Program once(device, plan_for(std::move(steps), plan));

  std::vector<Operand> operands;
  for (const Ref<accy_buffer>& input : bound) operands.push_back({input ? to_address(input->array.data) : 0});
  const std::vector<Result>& results = once.plan().results;
  std::vector<accy_buffer*> buffers(results.size());
  kept.reserve(kept.size() + buffers.size());
  const ContextLoan context = once.borrow_context();
  context->frame.measure(operands);
  context->run_and_wait({}, buffers.data());
  for (size_t i = 0; i < results.size(); ++i) {
    kept.emplace_back(buffers[i], false);
    plan.slots[results[i].slot].kind = SlotKind::Constant;
    plan.slots[results[i].slot].value = to_address(buffers[i]->array.data);
  }
  return plan;
}

}  // namespace accy::core
