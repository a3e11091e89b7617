// The parts of loops and branches, whichever operation they are.
#pragma once

#include <accy/ir.hpp>

namespace accy::vectorize {

inline bool is_loop(Op op) { return op.code() == Code::For || op.code() == Code::KernelWhile; }

/// Whether the operation only computes, and so may run anywhere and any number of times.
inline bool is_pure(Op op) {
  const Code code = op.code();
  return is_elementwise(code) || code == Code::Constant || (code >= Code::BlockIndex && code <= Code::ThreadIndex);
}

inline bool is_atomic(Op op) { return op.code() >= Code::Atomic && op.code() <= Code::AtomicStore; }

/// The values that a kernel.for or a kernel.while carries.
struct Carried {
  explicit Carried(Op loop)
      : counted(loop.code() == Code::For),
        initial(loop.operands().subspan(counted ? 3 : 0)),
        current(loop.block().arguments().subspan(counted ? 1 : 0)),
        next(loop.block().yielded().subspan(counted ? 0 : 1)) {}

  size_t size() const { return initial.size(); }

  bool counted;
  Values initial, current, next;
};

/// What decides where a loop or a branch goes.
inline Values deciders_of(Op op) {
  if (op.code() == Code::KernelWhile) return op.block().yielded().first(1);
  return op.operands().first(op.code() == Code::For ? 3 : 1);
}

}  // namespace accy::vectorize
