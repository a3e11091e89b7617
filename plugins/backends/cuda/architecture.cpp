// The table of architectures, and what the passes are told about each.
#include "architecture.hpp"

#include <accy/base.hpp>

namespace accy::cuda {
namespace {

// In order of capability.
constexpr Architecture architectures[] = {
    {"sm_75", 75, 63},   {"sm_80", 80, 70},   {"sm_86", 86, 71},   {"sm_87", 87, 74},
    {"sm_89", 89, 78},   {"sm_90", 90, 78},   {"sm_100", 100, 86}, {"sm_103", 103, 88},
    {"sm_110", 110, 90}, {"sm_120", 120, 87}, {"sm_121", 121, 88},
};

}  // namespace

void Architecture::describe(accy_target& target) const {
  target.stage = ACCY_STAGE_KERNEL;
  target.name = c_string(name);
  target.form = ACCY_FORM_THREAD;
  target.features = ACCY_TARGET_F16_CONVERSION | ACCY_TARGET_FMA | ACCY_TARGET_APPROXIMATIONS;
  if (has_tensor_cores()) target.features |= ACCY_TARGET_MATRIX_16_8_16;
  if (has_bf16_conversion()) target.features |= ACCY_TARGET_BF16_CONVERSION;
  target.vector_bytes = max_access_bytes;
  target.subgroup_size = warp_size;
  target.max_threads = max_threads;
  target.shared_bytes = max_shared_bytes;
}

const Architecture& oldest_architecture() { return architectures[0]; }

const Architecture* architecture_of(const accy_target& target) {
  for (const Architecture& architecture : architectures)
    if (architecture.name == view(target.name)) return &architecture;
  return nullptr;
}

const Architecture& architecture_named(std::string_view name) {
  std::string known;
  for (const Architecture& architecture : architectures) {
    if (architecture.name == name) return architecture;
    known += concat(known.empty() ? "" : ", ", architecture.name);
  }
  throw Error(ACCY_ERROR_INVALID_ARGUMENT, concat("the cuda backend has no target '", name, "'; it has ", known));
}

const Architecture& architecture_for(int capability) {
  const Architecture* newest = nullptr;
  for (const Architecture& architecture : architectures)
    if (architecture.capability <= capability) newest = &architecture;
  if (!newest)
    throw Error(ACCY_ERROR_UNAVAILABLE, concat("the GPU is sm_", capability, ", and the cuda backend needs ",
                                               oldest_architecture().name, " or later"));
  return *newest;
}

}  // namespace accy::cuda
