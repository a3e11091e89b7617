// Makes a plan of a module's function "main", or of a pipeline.
#pragma once

#include "runtime/plan.hpp"

namespace accy::core {

/// Where a plan gets the device's objects from.
struct PlanResources {
  Callback<accy_backend_kernel*(std::string_view name)> find_kernel;
  /// The module's kernel of that name. Null if it has none.
  Callback<Op(std::string_view name)> find_definition;
  /// Gives the address of memory that holds these elements.
  Callback<uint64_t(Attribute value)> place_constant;
  Callback<std::shared_ptr<const BoundCall>(Op call)> bind_call;
};

/// For a core.func or a core.pipeline at the kernel stage.
Plan read_plan(Op function, const PlanResources& resources);
/// For a backend that takes whole programs: one launch of "main", with the inputs and then the results.
Plan whole_program_plan(Op main, const PlanResources& resources);

}  // namespace accy::core
