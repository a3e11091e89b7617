// Prints legal kernels (accy/dialects/kernel.h) as C.
#pragma once

#include <accy/ir.hpp>

namespace c_backend {

/// Runs one block.
using KernelFunction = void(const uint64_t* arguments, uint64_t block, uint64_t blocks);

inline std::string symbol_of(std::string_view kernel) { return accy::concat("kernel_", kernel); }

/// A file with one KernelFunction for each kernel. It must be compiled with -fwrapv and -ffp-contract=off.
std::string print_c(accy::Module module);

}  // namespace c_backend
