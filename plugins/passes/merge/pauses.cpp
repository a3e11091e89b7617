// Makes the buffers and the loop of the plan that a pausing kernel needs.
#include "pauses.hpp"

#include <algorithm>

namespace accy::merge {
namespace {

/// A buffer stays if it is used only in its own run of steps that never pause.
void hoist_from(Block region, const Builder& to, const Survey& survey) {
  std::unordered_map<Op, int64_t, HandleHash> runs;
  int64_t run = 0;
  for (const Op step : region) {
    const bool stands_alone = survey.pausing.contains(step) || step == region.last();
    runs[step] = stands_alone ? ++run : run;
    if (stands_alone) ++run;
  }
  for (const Op step : region) {
    const auto is_beside = [&](Op user) {
      while (user.parent() != region) user = user.parent().parent();
      return runs.at(user) == runs.at(step);
    };
    if (step.code() == Code::PlanAlloc && !std::ranges::all_of(step.result().users(), is_beside)) to.move_here(step);
  }
}

}  // namespace

Progress make_progress(const Builder& at, int64_t loop_count) {
  const Type type = at.buffer(DType::I64, {1 + loop_count});
  const Attribute zeros = at.splat(at.tensor(DType::I64, type.shape()), 0);
  const Value start = at.create(Code::PlanConstant, {}, {type}, {named("value", zeros)}).result();
  const Progress progress{at.create(Code::PlanAlloc, {}, {type}).result(),
                          at.create(Code::PlanAlloc, {}, {at.buffer(DType::I1, {})}).result()};
  at.create(Code::PlanCopy, {start, progress.saved}, {});
  return progress;
}

void repeat_while_paused(Op launch, const Progress& progress) {
  const Builder at(launch.next());
  const Block condition = at.block();
  const Block nothing = at.block();
  Builder(condition).move_here(launch);
  Builder(condition, launch.location()).yield({progress.has_paused});
  Builder(nothing, launch.location()).yield();
  at.create(Code::PlanWhile, {}, {}, {}, {condition, nothing});
}

void hoist_buffers_that_span_pauses(Op loop, const Survey& survey) {
  const auto hoist = [&](Op control) {
    if (const auto found = survey.pausing.find(control); found != survey.pausing.end() && found->second.holds_others())
      for (const Block region : control.blocks()) hoist_from(region, Builder(loop), survey);
  };
  for (const Block region : loop.blocks()) walk(region, hoist);
  hoist(loop);
}

}  // namespace accy::merge
