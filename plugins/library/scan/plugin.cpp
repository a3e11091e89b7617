// The pass accy-scan: replaces each accy.scan and scan.running with launches of its kernels.
#include "launcher/steps.hpp"
#include "scan.hpp"

namespace accy::library {
namespace {

void verify_running(const OpCheck& op) {
  require_step(op, 0, 1, 1);
  const DType dtype = op.operand(0).dtype();
  op.require(is_integer(dtype) || is_float(dtype), "needs integers or floats, not ", op.operand(0));
  require_dtype(op, 1, dtype);
  const std::string_view kind = op.attribute("kind", ACCY_ATTRIBUTE_STRING, "a string").text();
  op.require(combiner_named(kind) != Code::Other, "the kind must be 'add', 'min' or 'max', not '", kind, "'");
  if (op.has("exclusive")) op.boolean("exclusive");
}

bool run(const PassContext& context) {
  Launcher launcher(context);
  bool changed = replace_steps(context.module, "scan", [&](Op step) { launch_running(launcher, step); });
  walk(context.module.body(), [&](Op op) {
    if (op.code() != Code::Scan) return;
    op.replace_with(launch_scan(launcher, op));
    changed = true;
  });
  return changed;
}

accy_work estimate(const PassContext& context, const accy_module_size& /*size*/) {
  return estimate_launches(context.module, {Code::Scan}, "scan");
}

void load(Registrar& registrar) {
  registrar.add_dialect(
      "scan", 1,
      {define_step<verify_running>(ACCY_SCAN_RUNNING,
                                   "(terms, results) {kind, exclusive?}: running sums, minima or maxima.")});
  registrar.add_pass<run>({.name = "accy-scan",
                           .summary = "Turns scans into kernels.",
                           .stage = ACCY_STAGE_SCHEDULE,
                           .before = {"accy-fuse"},
                           .estimate = estimate});
}

}  // namespace
}  // namespace accy::library

ACCY_PLUGIN(accy::library::load, "scan", ACCY_VERSION, "Cumulative sums and other scans.", "tensor", "kernel")
