// Finds what a block can do once for all its threads.
#pragma once

#include <accy/ir.hpp>
#include <unordered_set>

namespace accy::vectorize {

/// It speaks only of the kernel's body and of the regions of operations that hold a barrier.
class Sharing {
 public:
  explicit Sharing(Block body);

  bool holds_barrier(Op op) const { return with_barrier_.contains(op); }
  /// Whether threads may take different ways through an operation that holds a barrier.
  bool diverges(Op op) const { return divergent_.contains(op); }
  /// Whether all threads have the same value, which is known at the start of its phase.
  bool is_shared(Value value) const { return !per_thread_.contains(value); }

 private:
  bool find_barriers(Block block);
  void seed(Block block);
  void mark(Value value);
  void mark_results(Op op);
  void mark_carried(Op op, size_t position);
  void reach(Op user, Value value);

  std::unordered_set<Op, HandleHash> with_barrier_, divergent_;
  std::unordered_set<Value, HandleHash> per_thread_;
  std::vector<Value> pending_;
};

}  // namespace accy::vectorize
