// Checks a module's header, lays out each entry's variables, and decodes its statements.
#include <algorithm>
#include <set>

#include "decoder.hpp"
#include "failure.hpp"

namespace standin {
namespace {

void check_header(const ModuleText& module, int device_capability) {
  static const std::map<int, int> first_versions = {{75, 63},  {80, 70},  {86, 71},  {87, 74},  {89, 78}, {90, 78},
                                                    {100, 86}, {103, 88}, {110, 90}, {120, 87}, {121, 88}};
  expect(module.version <= 90, UNSUPPORTED_PTX_VERSION, "the PTX is newer than the driver");
  const auto first = first_versions.find(module.target);
  const std::string target = "sm_" + std::to_string(module.target);
  if (first == first_versions.end()) reject_ptx(1, "unknown target " + target);
  if (module.version < first->second) reject_ptx(1, "this .version does not know " + target);
  if (module.target > device_capability) reject_ptx(1, target + " is newer than the device");
}

uint64_t round_up(uint64_t value, uint64_t step) { return (value + step - 1) / step * step; }

void lay_out_parameters(const ModuleText& module, const EntryText& entry, Kernel& kernel) {
  uint64_t end = 0;
  for (const Variable& parameter : entry.parameters) {
    if (parameter.type == pred) reject_ptx(entry.line, "a parameter cannot be a predicate");
    const uint64_t size = parameter.type.bits / 8;
    kernel.parameters.push_back({round_up(end, size), size});
    end = kernel.parameters.back().begin + size;
  }
  if (end > (module.version >= 81 ? 32764 : 4096)) reject_ptx(entry.line, "the parameters take too much space");
}

void lay_out_shared(const EntryText& entry, Kernel& kernel) {
  uint64_t used = 0;
  for (const Variable& array : entry.shared) {
    const uint64_t alignment = std::max<uint64_t>({array.alignment, array.type.bits / 8U, 1});
    const uint64_t size = array.count * (array.type.bits / 8);
    used = round_up(used, alignment) + size;
    // Each array follows a gap, and is no better aligned than it asks to be.
    kernel.shared.push_back({round_up(kernel.shared_span + 1024, 1024) + alignment, size});
    kernel.shared_span = kernel.shared.back().begin + size;
  }
  if (used > 48 * 1024) reject_ptx(entry.line, "the entry uses too much shared memory");
}

Instruction decode(Decoder decoder) {
  for (const auto family :
       {decode_control, decode_matrix, decode_access, decode_conversion, decode_logic, decode_float, decode_integer}) {
    decoder.instruction.run = family(decoder);
    if (decoder.instruction.run) return decoder.finish();
  }
  decoder.unknown();
}

Kernel load_kernel(const ModuleText& module, const EntryText& entry) {
  Kernel kernel{entry.name, entry.required_threads, entry.max_threads};
  lay_out_parameters(module, entry, kernel);
  lay_out_shared(entry, kernel);
  for (const Variable& file : entry.registers) kernel.row_count += file.count;
  for (const Statement& statement : entry.statements)
    kernel.instructions.push_back(decode(Decoder(module, entry, kernel, statement)));
  kernel.instructions.push_back({.flow = Instruction::Return});  // as a thread does that runs off the end
  return kernel;
}

}  // namespace

std::vector<std::shared_ptr<const Kernel>> load_kernels(std::string_view ptx, int device_capability) {
  const ModuleText module = parse(ptx);
  check_header(module, device_capability);
  std::vector<std::shared_ptr<const Kernel>> kernels;
  std::set<std::string> names;
  for (const EntryText& entry : module.entries) {
    if (!names.insert(entry.name).second) reject_ptx(entry.line, entry.name + " is defined twice");
    kernels.push_back(std::make_shared<const Kernel>(load_kernel(module, entry)));
  }
  return kernels;
}

}  // namespace standin
