// Copies a module through its encoding.
#include "publication/working_copy.hpp"

#include "ir/encoding.hpp"
#include "ir/routines.hpp"
#include "ir/verifier.hpp"

namespace accy::core {

std::unique_ptr<accy_module> working_copy(accy_module& module) {
  const Block body = Module(&module).body();
  bool has_routines = false;
  for (const Op op : body) has_routines = has_routines || is_routine(op);
  if (!has_routines) return nullptr;

  verify(module);
  const Encoding encoding = encode(module);
  std::unique_ptr<accy_module> copy = decode(*module.host, encoding.bytes, encoding.blobs);
  copy->name = module.name;
  copy->text = module.text;
  std::vector<accy_location> locations;
  walk(body, [&](Op op) { locations.push_back(op.location()); });
  auto location = locations.begin();
  walk(Module(copy.get()).body(), [&](Op op) { op.raw()->location = *location++; });
  return copy;
}

}  // namespace accy::core
