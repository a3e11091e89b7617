// The table of architectures, and what the passes are told about each.
#include "architecture.hpp"

#include <accy/base.hpp>

namespace accy::hip {
namespace {

constexpr Architecture architectures[] = {
    {"gfx900", 64},  {"gfx902", 64},  {"gfx906", 64},  {"gfx908", 64},  {"gfx90a", 64},  {"gfx90c", 64},
    {"gfx942", 64},  {"gfx950", 64},  {"gfx1010", 32}, {"gfx1011", 32}, {"gfx1012", 32}, {"gfx1030", 32},
    {"gfx1031", 32}, {"gfx1032", 32}, {"gfx1033", 32}, {"gfx1034", 32}, {"gfx1035", 32}, {"gfx1036", 32},
    {"gfx1100", 32}, {"gfx1101", 32}, {"gfx1102", 32}, {"gfx1103", 32}, {"gfx1150", 32}, {"gfx1151", 32},
    {"gfx1152", 32}, {"gfx1153", 32}, {"gfx1200", 32}, {"gfx1201", 32},
};

}  // namespace

void Architecture::describe(accy_target& target) const {
  target.stage = ACCY_STAGE_KERNEL;
  target.name = c_string(name);
  target.form = ACCY_FORM_THREAD;
  target.features = ACCY_TARGET_F16_CONVERSION | ACCY_TARGET_FMA;
  target.vector_bytes = max_access_bytes;
  target.subgroup_size = wave_size;
  target.max_threads = max_threads;
  target.shared_bytes = max_shared_bytes;
}

const Architecture& default_architecture() { return architecture_named("gfx90a"); }

const Architecture& architecture_named(std::string_view name) {
  for (const Architecture& architecture : architectures)
    if (architecture.name == name) return architecture;
  std::string message = concat("the hip backend has no target '", name, "'; it has");
  for (const Architecture& architecture : architectures)
    message += concat(&architecture == architectures ? " " : ", ", architecture.name);
  throw Error(ACCY_ERROR_INVALID_ARGUMENT, message);
}

}  // namespace accy::hip
