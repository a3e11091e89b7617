// The pass accy-vectorize: turns a kernel of many threads on scalars into one of one thread on vectors.
#include <accy/builder.hpp>
#include <accy/plugin.hpp>

#include "control.hpp"
#include "group.hpp"
#include "phases.hpp"

namespace accy::vectorize {
namespace {

bool has_threads(Op op, const accy_target* target) {
  return target && target->form == ACCY_FORM_VECTOR && op.code() == Code::Kernel && op.integer("threads") > 1;
}

[[noreturn]] void refuse(Op kernel, Op culprit, std::string_view cause) {
  culprit.fail(concat("the kernel '", kernel.attribute("name").text(), "' ", cause), ACCY_ERROR_UNSUPPORTED);
}

void check_threads(Op kernel, const accy_target& target) {
  const int64_t threads = kernel.integer("threads");
  const int64_t size = target.subgroup_size;
  walk(kernel.block(), [&](Op op) {
    if (!op.results().empty() && op.result().type().kind() == ACCY_TYPE_VECTOR)
      refuse(kernel, op, "has both several threads and vectors, which this target does not allow");
    if (op.code() >= Code::Exchange && op.code() <= Code::Ballot && threads % size != 0)
      refuse(kernel, op, concat("has ", threads, " threads, which are not whole subgroups of ", size));
    if (op.code() == Code::MultiplyAccumulate) refuse(kernel, op, "needs matrix instructions, which this target lacks");
    if (op.code() == Code::Exchange && op.integer("mask") >= size)
      refuse(kernel, op, concat("exchanges beyond its subgroups of ", size));
  });
}

uint64_t allocated_bytes(Block body) {
  uint64_t bytes = 0;
  for (const Op op : body)
    if (op.code() == Code::Alloc) bytes += op.result().type().bytes();
  return bytes;
}

/// The side of a branch in `block` that holds all the value's uses, if there is one.
Block side_that_uses(Value value, Block block) {
  Block side;
  for (const Op user : value.users()) {
    Block region = user.parent();
    while (region != block && region.parent().parent() != block) region = region.parent().parent();
    if (region == block || region.parent().code() != Code::If || (side && side != region)) return {};
    side = region;
  }
  return side;
}

/// Moves arithmetic into the one side of a branch that needs it, so that likely groups do not pay for the others.
void sink(Block block) {
  for (Op op = block.last(); op;) {
    const Op previous = op.previous();
    const bool computes = is_lanewise(op.code()) || (op.code() >= Code::Splat && op.code() <= Code::Any);
    if (const Block side = computes ? side_that_uses(op.result(), block) : Block()) Builder(side.first()).move_here(op);
    op = previous;
  }
  for (const Op op : block)
    for (const Block region : op.blocks()) sink(region);
}

void vectorize(Op kernel, const accy_target& target) {
  check_threads(kernel, target);
  const uint64_t declared_bytes = allocated_bytes(kernel.block());
  const Builder builder(kernel);
  const Block body = builder.block(types_of(kernel.block().arguments()));
  KernelBuilder k(body);
  Output output{k, target, kernel.integer("threads")};
  for (const Value argument : kernel.block().arguments()) output.terms[argument] = k.argument(argument.index());
  build_block(output, split_into_phases(kernel));
  k.finish();
  sink(body);

  const Op replacement = builder.create(Code::Kernel, {}, {}, kernel.attributes(), {body});
  kernel.erase();
  replacement.set("threads", builder.integer(1));
  replacement.set("lanes", builder.integer(target.subgroup_size));
  if (const uint64_t bytes = allocated_bytes(body); bytes > target.shared_bytes)
    refuse(replacement, replacement,
           concat("needs ", bytes, " bytes for a block, and the target has ", target.shared_bytes, ": it declares ",
                  declared_bytes, " of shared memory, and the rest keeps its threads' values across barriers"));
}

bool run(const PassContext& context) {
  bool changed = false;
  for (const Op op : context.module.body()) {
    if (!has_threads(op, context.target)) continue;
    vectorize(op, *context.target);
    changed = true;
  }
  return changed;
}

/// An operation is built in a few versions. A short loop may be unrolled, and so may the lanes of an atomic operation.
accy_work estimate(const PassContext& context, const accy_module_size& size) {
  constexpr uint64_t steps_for_operation = 32;
  constexpr uint64_t bytes_for_step = 512;
  uint64_t steps = 0;
  for (const Op kernel : context.module.body()) {
    if (!has_threads(kernel, context.target)) continue;
    walk(kernel.block(), [&](Op op) {
      const uint64_t copies = is_atomic(op) || is_loop(op) ? 16 : 1;
      steps += steps_for_operation * copies * std::max<uint64_t>(1, op.results().size());
    });
  }
  return {size.items + steps, steps * bytes_for_step};
}

void load(Registrar& registrar) {
  registrar.add_pass<run>({.name = "accy-vectorize",
                           .summary = "Turns the threads of kernels into the lanes of vectors.",
                           .stage = ACCY_STAGE_KERNEL,
                           .after = {"accy-authored"},
                           .before = {"accy-lower", "accy-merge", "accy-legalize"},
                           .estimate = estimate});
}

}  // namespace
}  // namespace accy::vectorize

ACCY_PLUGIN(accy::vectorize::load, "vectorize", ACCY_VERSION, "Runs a block's threads as the lanes of vectors.",
            "kernel")
