// The backend's image: one PTX module, with an entry for each kernel.
#pragma once

#include <accy/ir.hpp>

#include "architecture.hpp"

namespace accy::cuda {

std::string print_module(Module module, const Goal& goal);

/// The name of a kernel's entry.
std::string entry_symbol(std::string_view kernel_name);

struct Entry {
  std::string symbol;
  unsigned threads;
};

/// Reads back what launching needs from the text that print_module wrote.
std::vector<Entry> entries_of(std::string_view ptx);

}  // namespace accy::cuda
