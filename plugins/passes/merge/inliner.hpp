// Builds one block of a launched kernel into the merged one.
#pragma once

#include "home.hpp"

namespace accy::merge {

/// Which of the launch's threads a thread of the merged kernel stands for.
struct Role {
  Term block;
  Term thread;
  Term is_active = {};  // null if all threads are
};

/// The results of kernel.alloc operations, which all launches of a kernel share.
using Scratch = std::unordered_map<Op, Term, HandleHash>;

void inline_block(KernelBuilder& k, Op launch, const Kernel& kernel, Role role, Homes& homes, const Scratch& scratch);

}  // namespace accy::merge
