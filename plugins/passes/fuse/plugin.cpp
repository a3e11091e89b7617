// The pass accy-fuse: turns a tensor program into fusions, each of which becomes one kernel.
#include <accy/handler.hpp>
#include <accy/plugin.hpp>

#include "outline.hpp"
#include "prepare.hpp"

namespace accy::fuse {
namespace {

void fuse_block(Block block, const Tuning& tuning) {
  for (const Op op : block) {
    if (is_call(op)) continue;
    if (op.code() == Code::Other) op.fail("must be decomposed before fusion");
    if (op.code() == Code::Sort || op.code() == Code::TopK || op.code() == Code::Scan)
      op.fail(concat("needs the plugin '", op.code() == Code::Scan ? "scan" : "sort", "', which is not loaded"),
              ACCY_ERROR_UNSUPPORTED);
    if (op.code() == Code::While || op.code() == Code::Case) {
      for (const Block region : op.blocks()) fuse_block(region, tuning);
    } else if (op.code() != Code::Constant && op.code() != Code::Yield) {
      for (const Values values : {op.operands(), op.results()})
        for (const Value value : values)
          if (value.type().size() == 0) op.fail("has an empty tensor, which must be simplified away before fusion");
    }
  }
  tuning.threaded ? prepare_dots(block, tuning) : prepare_products(block, tuning);
  hoist_invariants(block);
  prepare_searches(block);
  prepare_reductions(block, tuning);
  prepare_updates(block);
  Roots roots = find_roots(block, tuning);
  outline(block, roots, group_roots(roots, tuning));
}

bool run(const PassContext& context) {
  prepare_accumulations(context.module.main().block());
  fuse_block(context.module.main().block(), Tuning(*context.target));
  return true;
}

void load(Registrar& registrar) {
  registrar.add_pass<run>({.name = "accy-fuse",
                           .summary = "Gathers operations into fusions.",
                           .stage = ACCY_STAGE_SCHEDULE,
                           .estimate = per_item<64, 8192>});
}

}  // namespace
}  // namespace accy::fuse

ACCY_PLUGIN(accy::fuse::load, "fuse", ACCY_VERSION, "Fuses tensor operations into kernels.", "tensor", "simplify")
