/* The kernel dialect: what a backend compiles. Kernels compute with accy.constant and the
 * elementwise operations of tensor.h, on scalars and vectors. A buffer has rank 1, and an index
 * counts elements and is i32 or i64. Each row is X(Name, text, code, traits, summary).
 *
 * An authored kernel (docs/kernels.md) is written for no target: in threads, on scalars, with buffers of any size.
 * The pass accy-authored makes of it the plain kernel NAME_kernel, with its name as `routine` and without the
 * operations of ACCY_AUTHORED_OPS. For a target in vector form, accy-vectorize then turns any kernel's threads into
 * lanes.
 *
 * An `order` is "relaxed", "acquire", "release" or "acq_rel", as in C++. A `scope` is "block", "device" or "system",
 * which includes the host. A subgroup is consecutive threads. A kernel that has subgroup operations has whole
 * subgroups, and all threads of one reach such an operation together.
 *
 * The pass accy-legalize leaves a backend only this:
 * - constant, add, sub, mul, div, max, min, neg, abs, eq, ne, lt, le, select, convert and bitcast;
 *   on floats sqrt, fma, floor, ceil and round_even; on integers rem, and, or, xor, not, shl, shr,
 *   sar, popcount and clz; on i1 only constant, and, or, xor, not, select and convert to and from
 *   integers. With ACCY_PRECISION_FAST and ACCY_TARGET_APPROXIMATIONS, also exp and rsqrt on f32.
 * - kernel.scale and kernel.multiply_pairs, where the target has their features.
 * - No integer divisor is 0, no division overflows, and every shift count is below the width.
 * - A float that converts to an integer is in its range, and that integer has 32 or 64 bits, as
 *   has one that converts to a float.
 * - f16 and bf16 values are only constants, loaded, stored, selected, moved between lanes or
 *   threads, bitcast, and converted to and from f32 where the target has that feature.
 * - No value or buffer is of an 8-bit float type: they have become u8.
 * - No i1 is loaded or stored: a buffer of i1 has become one of u8.
 * - Atomic operations are on scalar integers of 32 or 64 bits, though their buffer may hold floats of that width.
 * - In vector form, no vector has more lanes than its kernel's `lanes`. A kernel has one thread, and no subgroup
 *   operations.
 * - In thread form, a vector is only the result of an unmasked, contiguous kernel.load or of a
 *   kernel.pack of scalars, and only the operand of kernel.extract or of an unmasked, contiguous
 *   kernel.store. Its lanes are a power of two, and take at most vector_bytes, to all of which it is aligned.
 *   kernel.exchange and kernel.read_lane are on 32-bit integers. */
#ifndef ACCY_DIALECTS_KERNEL_H
#define ACCY_DIALECTS_KERNEL_H

/* clang-format off */
#define ACCY_KERNEL_OPS(X) \
  X(Kernel, "kernel.func", 0x200, ACCY_OP_WRITES | ACCY_OP_ISOLATED, \
    "{name, threads, lanes, writes}, body (buffers and scalars): run by each of `threads` threads of each block. " \
    "`name` is a C identifier. `writes` lists the positions of the buffers that it may write; those overlap no " \
    "other argument. `lanes` is the vector length that suits its arithmetic: 1 in thread form. An " \
    "authored kernel has `authored`, three integers whose product is `threads`: the shape of its blocks. It may " \
    "have `parameters`, a list of its arguments' names, and `source`, the file that its locations refer to.") \
  X(BlockIndex, "kernel.block_index", 0x201, 0, "-> index: this block's number.") \
  X(BlockCount, "kernel.block_count", 0x202, 0, "-> index: the number of blocks.") \
  X(ThreadIndex, "kernel.thread_index", 0x203, 0, "-> index: this thread's number in its block.") \
  X(Alloc, "kernel.alloc", 0x204, ACCY_OP_WRITES, \
    "-> buffer: uninitialised memory of a static size that a block's threads share, aligned like any that is " \
    "written. It stands directly in the kernel's body.") \
  X(Load, "kernel.load", 0x210, ACCY_OP_READS, \
    "(buffer, index, mask?) {stride?, aligned?} -> scalar or vector: lane l reads index + l * stride (default 1), " \
    "or index[l] if that is a vector. The mask has the result's shape; a lane that it turns off reads nothing " \
    "and is zero. A scalar index is a multiple of `aligned` (default 1).") \
  X(Store, "kernel.store", 0x211, ACCY_OP_WRITES, \
    "(value, buffer, index, mask?) {stride?, aligned?, streaming? (i1)}: as kernel.load, lower lanes first. A " \
    "streaming store may bypass the caches, and the kernel does not read it back.") \
  X(Prefetch, "kernel.prefetch", 0x212, ACCY_OP_WRITES, \
    "(buffer, scalar index): a hint that this element, which need not exist, will be read.") \
  X(For, "kernel.for", 0x220, 0, \
    "(begin, end, step, initial values...) {overlapping? (i1)}, body (index, carried values) -> the final values: " \
    "runs while the index is below `end`, as signed numbers. The step is positive. `overlapping` is a hint that " \
    "neighbouring threads go over much the same indices.") \
  X(If, "kernel.if", 0x221, 0, "(scalar i1), two regions -> what the first yields if it is true, else the second.") \
  X(KernelWhile, "kernel.while", 0x222, 0, \
    "(initial values...), body (carried values) -> the final values: the body yields a scalar i1 and the next " \
    "values. It runs once, and again while that i1 is true.") \
  X(Splat, "kernel.splat", 0x230, 0, "(scalar) -> vector: the same in every lane.") \
  X(Pack, "kernel.pack", 0x231, 0, "(scalars and vectors...) -> vector: their lanes, one after another.") \
  X(Extract, "kernel.extract", 0x232, 0, "(vector) {lane} -> scalar.") \
  X(Shuffle, "kernel.shuffle", 0x233, 0, \
    "(a, b of one type) {lanes} -> vector: the listed lanes of a followed by b.") \
  X(Any, "kernel.any", 0x234, 0, "(vector of i1) -> i1: whether any lane is true.") \
  X(Scale, "kernel.scale", 0x238, 0, \
    "(x, n of one type, f32 or f64) -> x 2^n in each lane, rounded once. n is a whole number, or both are NaN. It " \
    "needs ACCY_TARGET_SCALING.") \
  X(MultiplyPairs, "kernel.multiply_pairs", 0x239, 0, \
    "(a, b: ui32, c: f32 or i32, all of one shape) -> in each lane, c plus the product of the high halves of a and " \
    "b, plus that of the low ones. With f32 the halves are bf16, the target chooses how the sum rounds, subnormal " \
    "numbers may count as 0, and it needs ACCY_TARGET_BF16_PAIRS. With i32 they are i16, and it needs " \
    "ACCY_TARGET_I16_PAIRS.") \
  X(Barrier, "kernel.barrier", 0x240, ACCY_OP_READS | ACCY_OP_WRITES, \
    "All threads of the block wait here for each other, and then see each other's stores.") \
  X(Exchange, "kernel.exchange", 0x241, ACCY_OP_WRITES, \
    "(scalar) {mask} -> that of the thread whose number is this one's xor `mask`, which is below the subgroup " \
    "size.") \
  X(ReadLane, "kernel.read_lane", 0x242, ACCY_OP_WRITES, \
    "(scalar, lane: i32) -> that of the subgroup's thread of this number, modulo the subgroup size.") \
  X(Ballot, "kernel.ballot", 0x243, ACCY_OP_WRITES, "(i1) -> ui64: bit l is that of the subgroup's thread l.") \
  X(MultiplyAccumulate, "kernel.multiply_accumulate", 0x244, ACCY_OP_WRITES, \
    "(a0 to a3, b0, b1: ui32, c0 to c3: f32) {type} -> four f32: a subgroup of 32 computes A B + C, where A is 16 x " \
    "16 and B is 16 x 8, of the `type` \"f16\" or \"bf16\". Each ui32 holds two terms, the first in its low half. " \
    "Thread 4 g + t has the terms from 2 t + 8 (i / 2) of A's row g + 8 (i % 2) in ai, those from 2 t + 8 i of B's " \
    "column g in bi, and the element at row g + 8 (i / 2) and column 2 t + i % 2 in ci and result i. Products are " \
    "exact, and the target chooses how their sum rounds. It needs ACCY_TARGET_MATRIX_16_8_16.") \
  X(Atomic, "kernel.atomic", 0x250, ACCY_OP_READS | ACCY_OP_WRITES, \
    "(value, buffer, index) {kind, order, scope} -> the element as it was: \"add\", \"min\", \"max\", " \
    "\"and\", \"or\", \"xor\" or \"exchange\", on a scalar of 32 or 64 bits.") \
  X(CompareExchange, "kernel.compare_exchange", 0x251, ACCY_OP_READS | ACCY_OP_WRITES, \
    "(value, buffer, index, expected) {order, scope} -> the element as it was: stores the value if the element " \
    "has the bits of `expected`.") \
  X(AtomicLoad, "kernel.atomic_load", 0x252, ACCY_OP_READS | ACCY_OP_WRITES, \
    "(buffer, index) {order, scope} -> scalar. `writes` lists the buffer, as for every atomic operation.") \
  X(AtomicStore, "kernel.atomic_store", 0x253, ACCY_OP_READS | ACCY_OP_WRITES, \
    "(value, buffer, index) {order, scope}.") \
  X(Fence, "kernel.fence", 0x254, ACCY_OP_READS | ACCY_OP_WRITES, "{order, scope}: as std::atomic_thread_fence.") \
  X(Pause, "kernel.pause", 0x255, ACCY_OP_WRITES, "A hint that the thread is waiting for the host or another block.") \
  ACCY_AUTHORED_OPS(X)

#define ACCY_AUTHORED_OPS(X) \
  X(Position, "kernel.position", 0x260, 0, \
    "{kind, dimension} -> index: along one of three dimensions, of which the first varies fastest, the \"thread\" " \
    "in its block, the \"block\", or the number of \"blocks\".") \
  X(BufferSize, "kernel.size", 0x261, 0, "(buffer) -> index: its number of elements.") \
  X(Variable, "kernel.variable", 0x262, ACCY_OP_WRITES, \
    "(scalar) -> a buffer of one element, which starts so, is the thread's own, and is only got and set.") \
  X(Get, "kernel.get", 0x263, ACCY_OP_READS, "(variable) -> scalar.") \
  X(Set, "kernel.set", 0x264, ACCY_OP_WRITES, "(scalar, variable).") \
  X(SubgroupSize, "kernel.subgroup_size", 0x265, 0, "-> i32: a power of two, from 4 to 64.") \
  X(SubgroupReduce, "kernel.subgroup_reduce", 0x266, ACCY_OP_WRITES, \
    "(scalar) {kind} -> the \"add\", \"min\", \"max\", \"and\", \"or\" or \"xor\" of the subgroup's.") \
  X(SubgroupScan, "kernel.subgroup_scan", 0x267, ACCY_OP_WRITES, \
    "(scalar) {kind} -> likewise, of the subgroup's threads up to and including this one.")
/* clang-format on */

#endif
