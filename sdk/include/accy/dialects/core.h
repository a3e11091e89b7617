/* The operations that the core itself defines: functions, and the plan that an executable follows.
 * Each row is X(Name, text, code, traits, summary). A region's last operation is a core.yield.
 *
 * A module's body holds the core.func "main", whose arguments and yielded values are tensors. At
 * the kernel stage they are buffers of the same shapes, main holds plan operations alone, and the
 * kernels stand beside it. The module's stage is main's integer attribute `stage`, if it has one.
 *
 * A complex input or result is, to main, its real and imaginary parts along a last dimension of 2.
 * Main's integer arrays `complex_inputs` and `complex_results`, if it has them, list their positions.
 *
 * Plan operations take effect as if in order. The runtime overlaps those that touch no common
 * buffer, and gives the memory of a buffer that is no longer used to a later one. A plan never
 * writes to a plan.constant, nor to an argument of main that main's `donors` does not list.
 *
 * Beside main, or without it, a module may hold routines (launch.h): authored kernels (kernel.h) and pipelines. A
 * pipeline is a plan from the start. It may also hold a plugin's operations, which that plugin's pass or `decompose`
 * turns into plan operations. At the kernel stage no plan.dispatch is left, and each authored kernel has become a
 * plain one and a pipeline of its name that launches it. */
#ifndef ACCY_DIALECTS_CORE_H
#define ACCY_DIALECTS_CORE_H

/* clang-format off */
#define ACCY_CORE_OPS(X) \
  X(Func, "core.func", 0x001, ACCY_OP_WRITES | ACCY_OP_ISOLATED, "{name}, one region: a function.") \
  X(Yield, "core.yield", 0x002, ACCY_OP_WRITES, "(values...): ends a region and gives its results.") \
  X(Pipeline, "core.pipeline", 0x003, ACCY_OP_WRITES | ACCY_OP_ISOLATED, \
    "{name, writes, parameters?, threads?}, body (buffers of rank 1, and scalars): a routine. `writes` lists the " \
    "positions of the buffers that it may write, and `parameters` the arguments' names. With `threads`, three " \
    "integers, it stands for a kernel: its first three arguments, of i64, are the numbers of blocks.") \
  X(PlanAlloc, "plan.alloc", 0x010, ACCY_OP_WRITES, \
    "(extents...) -> buffer: uninitialised, row-major memory; one i64 operand for each dynamic extent.") \
  X(PlanConstant, "plan.constant", 0x011, 0, "{value} -> buffer: memory that holds these elements.") \
  X(PlanExtent, "plan.extent", 0x012, 0, \
    "(buffers...) {dimension} -> i64: that extent of the buffers. The run fails if they disagree.") \
  X(PlanStride, "plan.stride", 0x013, 0, \
    "(buffer) {dimension} -> i64: in elements. Only an argument with a dynamic extent may be other than row-major.") \
  X(PlanLaunch, "plan.launch", 0x014, ACCY_OP_READS | ACCY_OP_WRITES, \
    "(arguments..., extents...) {kernel, writes, blocks, cost, extents?}: runs a kernel, which may read every " \
    "buffer and write those whose positions `writes` lists. `cost` estimates its time on one core, in nanoseconds. " \
    "With `extents` = n, the last n operands are not passed: the kernel gets one block for each `blocks` of their " \
    "product, rounded up, `cost` is for one block, and a product of 0 skips it.") \
  X(PlanCopy, "plan.copy", 0x015, ACCY_OP_READS | ACCY_OP_WRITES, \
    "(from, to): copies between distinct buffers of the same size in bytes.") \
  X(PlanSwap, "plan.swap", 0x016, ACCY_OP_READS | ACCY_OP_WRITES, \
    "(a, b): two plan.alloc buffers of the same static size in bytes exchange their contents, in constant time.") \
  X(PlanWhile, "plan.while", 0x017, ACCY_OP_READS | ACCY_OP_WRITES, \
    "Two regions: runs the first, which yields a buffer of one i1, and while that is true the second, then again.") \
  X(PlanRepeat, "plan.repeat", 0x018, ACCY_OP_READS | ACCY_OP_WRITES, "{count}, one region: runs it so many times.") \
  X(PlanCase, "plan.case", 0x019, ACCY_OP_READS | ACCY_OP_WRITES, \
    "(index), regions: runs the region that a buffer of one i32 picks, or the last if it is out of range.") \
  X(PlanScalar, "plan.scalar", 0x01a, 0, "{value} -> scalar.") \
  X(PlanCompute, "plan.compute", 0x01b, 0, \
    "(a, b: i64) {kind} -> i64: \"add\", \"sub\", \"mul\", \"div\" (rounded down), \"div_up\", \"min\" or " \
    "\"max\". The run fails before anything is launched if it overflows or divides by 0.") \
  X(PlanConvert, "plan.convert", 0x01c, 0, \
    "(integer scalar) -> one of another integer type. The run fails likewise if it does not fit.") \
  X(PlanRequire, "plan.require", 0x01d, ACCY_OP_WRITES, \
    "(a, b: i64) {message}: unless a <= b, the run fails likewise, with the message and both numbers.") \
  X(PlanDispatch, "plan.dispatch", 0x01e, ACCY_OP_READS | ACCY_OP_WRITES, \
    "(arguments...) {routine}: runs a routine of the module. A kernel takes three more arguments first, of i64: " \
    "its numbers of blocks.")
/* clang-format on */

#endif
