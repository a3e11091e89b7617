// The form of all kernels in these tests.
#pragma once

#include <accy/kernel.hpp>

#include "support/routines.hpp"

namespace accy::test {

using Ins = kernel::In<int32_t>;
using Outs = kernel::Out<int32_t>;
using Body = std::function<void(kernel::Kernel& k, Ins x, Outs y, kernel::Int n)>;

/// The elements of x and of y.
inline constexpr int32_t elements = 4096;

inline OwnedModule module_of(kernel::BlockShape shape, const Body& body) {
  OwnedModule module(host().raw());
  kernel::define(module, "subject", shape, body);
  return module;
}

}  // namespace accy::test
