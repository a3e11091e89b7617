// The host measures a pass by the module's counters of edits and of memory.
#include "rewrite/ledger.hpp"

#include <accy/plugin.hpp>

#include "support/stopwatch.hpp"

namespace accy::core {
namespace {

accy_work estimate_of(const Pass& pass, const accy_pass_context& context) {
  const accy_module_size& size = context.module->analyses.size();
  accy_work work = per_item<64, 4096>(PassContext(context), size);
  if (pass.estimate) pass.check(pass.estimate(pass.data, &context, &size, &work));
  return work;
}

accy_work work_so_far(const accy_module& module) {
  return {module.revision + module.reported.steps,
          module.arena.bytes() + module.interner.blob_bytes() + module.reported.workspace};
}

}  // namespace

void Ledger::admit(const Pass& pass, accy_work estimate) const {
  const auto refusal = [&](const auto&... cause) {
    Error error(ACCY_ERROR_LIMIT, concat("the pass '", pass.name, "' is refused: it may take ", cause...));
    error.plugin = pass.plugin->name;
    return error;
  };
  const uint64_t steps_left = allowance_.steps - std::min(allowance_.steps, steps_charged_);
  if (allowance_.steps && estimate.steps > steps_left)
    throw refusal(estimate.steps, " steps, and ", steps_left, " of the ", allowance_.steps, " allowed are left");
  if (allowance_.workspace && estimate.workspace > allowance_.workspace)
    throw refusal(estimate.workspace, " bytes of workspace, and ", allowance_.workspace, " are allowed");
}

bool Ledger::run(const Pass& pass, const accy_pass_context& context) {
  const Trace::Span span(context.host->trace, "pass", view(pass.name));
  Stopwatch watch;
  const accy_module& module = *context.module;
  const uint64_t revision = module.revision;
  const accy_work charged = estimate_of(pass, context);
  admit(pass, charged);

  const accy_work before = work_so_far(module);
  uint32_t reported_change = 0;
  stop_if_cancelled(module);
  accy_error* failure = shield([&] { check(pass.run(pass.data, &context, &reported_change)); });
  if ((failure || is_cancelled(module.cancel)) && module.revision != revision) context.module->is_spoilt = true;
  // The pass may have reworded the cancellation, or taken it for a reason to leave something undone.
  if (is_cancelled(module.cancel)) destroy_error(std::exchange(failure, nullptr));
  pass.check(failure);
  stop_if_cancelled(module);
  const accy_work after = work_so_far(module);
  const accy_work used{after.steps - before.steps, after.workspace - before.workspace};
  // A pass that overran its estimate leaves so much less for the others.
  steps_charged_ += std::max(charged.steps, used.steps);

  // The revision also gives away a pass that forgot to report its change.
  const bool changed = module.revision != revision;
  receipts_.push_back({sizeof(accy_receipt), pass.version, pass.name, pass.stage, changed, charged, used, watch.lap()});
  return changed;
}

}  // namespace accy::core
