// Makes an operation of another kernel again, through the builder's folds.
#include "kernel_builder/kernel_builder.hpp"

namespace accy {
namespace {

/// `rest` is the mask, if there is one.
Access access_of(Op op, List<Term> rest) {
  return {.mask = rest.empty() ? Term{} : rest[0],
          .stride = op.integer_or("stride", 1),
          .aligned = op.integer_or("aligned", 1),
          .streaming = op.integer_or("streaming", 0) != 0};
}

}  // namespace

Terms KernelBuilder::remake(Op op, List<Term> operands) {
  const List<Term> x = operands;
  switch (const Code code = op.code()) {
    case Code::Constant: return {constant(op.attribute("value"))};
    case Code::Convert: return {convert(x[0], op.result().dtype())};
    case Code::Bitcast: return {bitcast(x[0], op.result().dtype())};
    case Code::BlockIndex: return {block_index(op.result().dtype())};
    case Code::BlockCount: return {block_count(op.result().dtype())};
    case Code::ThreadIndex: return {thread_index(op.result().dtype())};
    case Code::Alloc: return {alloc(op.result().dtype(), op.result().type().size())};
    case Code::Load: return {load(x[0], x[1], op.result().type().size(), access_of(op, x.subspan(2)))};
    case Code::Store: store(x[0], x[1], x[2], access_of(op, x.subspan(3))); return {};
    case Code::Prefetch: prefetch(x[0], x[1]); return {};
    case Code::Splat: return {splat(x[0], op.result().type().size())};
    case Code::Pack: return {pack(x)};
    case Code::Extract: return {extract(x[0], op.integer("lane"))};
    case Code::Shuffle: return {shuffle(x[0], x[1], op.integers("lanes"))};
    case Code::Any: return {any(x[0])};
    case Code::Scale:
    case Code::MultiplyPairs: return {lanewise(code, x)};
    case Code::Barrier: barrier(); return {};
    case Code::Exchange: return {exchange(x[0], op.integer("mask"))};
    case Code::ReadLane: return {read_lane(x[0], x[1])};
    case Code::Ballot: return {ballot(x[0])};
    case Code::MultiplyAccumulate: return multiply_accumulate(op.attribute("type").text(), x);
    case Code::Atomic: return {atomic(op.attribute("kind").text(), x[0], x[1], x[2], MemoryOrder::of(op))};
    case Code::CompareExchange: return {compare_exchange(x[0], x[1], x[2], x[3], MemoryOrder::of(op))};
    case Code::AtomicLoad: return {atomic_load(x[0], x[1], MemoryOrder::of(op), op.result().dtype())};
    case Code::AtomicStore: atomic_store(x[0], x[1], x[2], MemoryOrder::of(op)); return {};
    case Code::Fence: fence(MemoryOrder::of(op)); return {};
    case Code::Pause: pause(); return {};
    default:
      if (!is_elementwise(code)) op.fail("cannot stand in a plain kernel", ACCY_ERROR_UNSUPPORTED);
      return {apply(code, std::vector<Operand>(x.begin(), x.end()))};
  }
}

}  // namespace accy
