// The pass accy-product: for a target in thread form, replaces each large dot of floats with a launch of a tiled
// kernel.
#include <algorithm>

#include "common/bodies.hpp"
#include "kernel.hpp"

namespace accy::library {
namespace {

/// A smaller product gains more from fusing with its neighbours, or with the loop around it.
constexpr double fewest_products = 1 << 17;
constexpr int64_t shortest_tile = 32;

/// A matrix whose rows meet one vector is read just as well by a plain reduction.
bool suits(Op dot) {
  const Factor a(dot, 0);
  const Factor b(dot, 1);
  const Factor& wider = a.width() > b.width() ? a : b;
  return a.terms() > short_reduction && wider.width() >= shortest_tile &&
         (std::min(a.width(), b.width()) > 1 || wider.has_terms_first());
}

void replace_by_launch(Launcher& launcher, Op dot) {
  const Builder at(dot);
  const Tiling tiling(dot, launcher.target);
  const Type type = dot.result().type();
  const DType sum = sum_type(tiling.element);
  std::vector<int64_t> stacked = type.shape().copy();
  stacked.insert(stacked.begin(), tiling.parts);

  constexpr double products_a_nanosecond = 32;
  const Workers blocks{
      .shape = {tiling.parts, tiling.a.count(), divide_up(tiling.a.width(), tiling.rows),
                divide_up(tiling.b.width(), tiling.columns)},
      .nanoseconds = static_cast<double>(tiling.rows * tiling.columns * tiling.stages * tiling.stage_terms()) /
                     products_a_nanosecond,
      .team = tiling.threads()};
  Value result = launcher.launch(at, "product", {tiling.a.ordered(at), tiling.b.ordered(at)},
                                 {tiling.parts == 1 ? type : at.tensor(sum, stacked)}, blocks,
                                 [&](const Worker& worker) { multiply_tile(worker, tiling); })[0];
  if (tiling.parts > 1)
    result = at.infer(Code::Reduce, {result, at.constant(at.tensor(sum, {}), 0)}, 1,
                      {named("dimensions", at.integers({0}))}, {combining_body(at, Code::Add, sum)})
                 .result();
  dot.replace_with({at.convert(result, type.dtype())});
}

bool run(const PassContext& context) {
  if (context.target->form != ACCY_FORM_THREAD) return false;
  Launcher launcher(context);
  bool changed = false;
  for (const Op dot : float_dots(context.module.main().block(), fewest_products, 1)) {
    if (!suits(dot)) continue;
    replace_by_launch(launcher, dot);
    changed = true;
  }
  return changed;
}

accy_work estimate(const PassContext& context, const accy_module_size& /*size*/) {
  const bool is_threaded = context.target && context.target->form == ACCY_FORM_THREAD;
  return is_threaded ? estimate_launches(context.module, {Code::Dot}, "product") : accy_work{};
}

void load(Registrar& registrar) {
  registrar.add_pass<run>({.name = "accy-product",
                           .summary = "Turns large dots into tiled kernels, for threads.",
                           .stage = ACCY_STAGE_SCHEDULE,
                           .before = {"accy-fuse"},
                           .estimate = estimate});
}

}  // namespace
}  // namespace accy::library

ACCY_PLUGIN(accy::library::load, "product", ACCY_VERSION, "Matrix products on GPUs.", "tensor", "kernel")
