// Prints the header of a PTX module and of its entries, and reads the latter back.
#include "ptx_module.hpp"

#include <algorithm>
#include <charconv>

#include "ptx_kernel.hpp"

namespace accy::cuda {
namespace {

constexpr std::string_view entry_directive = "\n.visible .entry ";
constexpr std::string_view threads_directive = "\n.reqntid ";

// Parameters may take 4096 bytes, and from PTX 8.1 on 32764.
constexpr size_t usual_arguments = 4096 / sizeof(uint64_t);
constexpr size_t max_arguments = 32764 / sizeof(uint64_t);
constexpr int version_with_many_arguments = 81;

std::string print_entry(Op kernel, const Goal& goal) {
  const int64_t threads = kernel.integer("threads");
  const size_t arguments = kernel.block().arguments().size();
  if (threads > max_threads)
    kernel.fail(concat("has ", threads, " threads, and a CUDA block has at most ", max_threads), ACCY_ERROR_LIMIT);
  if (arguments > max_arguments)
    kernel.fail(concat("has ", arguments, " arguments, and a CUDA kernel has at most ", max_arguments),
                ACCY_ERROR_LIMIT);

  std::string text = concat(entry_directive, entry_symbol(kernel.attribute("name").text()), '(');
  for (size_t i = 0; i < arguments; ++i) text += concat(i ? "," : "", "\n  .param .b64 ", parameter_name(i));
  // Knowing the block's size, the driver's compiler keeps to the registers that such a block can have.
  return concat(text, ')', threads_directive, threads, "\n{\n", print_body(kernel, goal), "}\n");
}

}  // namespace

std::string print_module(Module module, const Goal& goal) {
  int version = goal.ptx_version;
  std::string entries;
  for (const Op op : module.body()) {
    if (op.code() != Code::Kernel) continue;
    entries += print_entry(op, goal);
    if (op.block().arguments().size() > usual_arguments) version = std::max(version, version_with_many_arguments);
  }
  return concat(".version ", version / 10, '.', version % 10, "\n.target ", goal.name, "\n.address_size 64\n", entries);
}

// The prefix keeps clear of the C identifiers that PTX reserves, such as WARP_SZ.
std::string entry_symbol(std::string_view kernel_name) { return concat("accy_", kernel_name); }

std::vector<Entry> entries_of(std::string_view ptx) {
  const auto skip_past = [&](std::string_view directive) {
    const size_t position = ptx.find(directive);
    ptx.remove_prefix(position == ptx.npos ? ptx.size() : position + directive.size());
    return position != ptx.npos;
  };
  std::vector<Entry> entries;
  while (skip_past(entry_directive)) {
    Entry entry{std::string(ptx.substr(0, ptx.find('('))), 0};
    if (skip_past(threads_directive)) std::from_chars(ptx.data(), ptx.data() + ptx.size(), entry.threads);
    entries.push_back(std::move(entry));
  }
  return entries;
}

}  // namespace accy::cuda
