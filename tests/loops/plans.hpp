// Looks into what a program has become at the kernel stage.
#pragma once

#include "support/graph.hpp"

namespace accy::test {

class Lowered {
 public:
  /// `target` is one of interp's: "vector" or "thread".
  Lowered(const Program& program, const std::string& target) : module_(host().read(program.text)) {
    emit(module_, ACCY_STAGE_KERNEL, {.backend = "interp", .target = target});
  }

  int count(Callback<bool(Op)> matches) const {
    int found = 0;
    walk(module_.body(), [&](Op op) { found += matches(op) ? 1 : 0; });
    return found;
  }
  int count(Code code) const {
    return count([code](Op op) { return op.code() == code; });
  }
  /// Not those that only launch a merged loop again after it has paused.
  int plan_loops() const {
    return count(Code::PlanRepeat) +
           count([](Op op) { return op.code() == Code::PlanWhile && op.block(1).first().code() != Code::Yield; });
  }
  /// Of the plan's steps, those that are not directly in main.
  int nested(Code code) const {
    return count([code](Op op) { return op.code() == code && op.parent().parent().code() != Code::Func; });
  }

 private:
  OwnedModule module_;
};

}  // namespace accy::test
