// Translates legal kernels in vector form to LLVM IR.
#pragma once

#include <accy/plugin.h>

#include <accy/ir.hpp>

namespace llvm {
class Module;
}

namespace accy::cpu {

/// A compiled kernel runs one block. `scratch` has Scratch::bytes, for it alone.
using KernelFunction = void(const uint64_t* arguments, uint64_t block, uint64_t blocks, void* scratch);

/// Keeps a kernel's name apart from those of LLVM's intrinsics and the C library.
inline std::string symbol_of(std::string_view kernel_name) { return concat("accy_kernel_", kernel_name); }

void translate(Op kernel, const accy_target& target, llvm::Module& module);

}  // namespace accy::cpu
