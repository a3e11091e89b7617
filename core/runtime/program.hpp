// A scheduled plan on a device, with the contexts that run it: an executable's main, or one of its routines.
#pragma once

#include "runtime/run_context.hpp"

namespace accy::core {

class Program {
 public:
  Program(accy_device& device, Plan plan);

  const Plan& plan() const { return plan_; }
  Shelf<RunContext>::Loan borrow_context() const { return contexts_.borrow(device_, plan_); }
  /// For measuring a run that is not to start yet.
  Shelf<Frame>::Loan borrow_frame() const { return frames_.borrow(device_, plan_); }

 private:
  accy_device& device_;
  Plan plan_;
  mutable Shelf<RunContext> contexts_;
  mutable Shelf<Frame> frames_;
  MemoryPool::Spare idle_arenas_{device_.memory, [this] { contexts_.clear(); }};
};

using ContextLoan = Shelf<RunContext>::Loan;

}  // namespace accy::core
