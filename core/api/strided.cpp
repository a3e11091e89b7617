// The exported functions for strided plans.
#include "api/arrays.hpp"
#include "strided/plan.hpp"

using namespace accy;
using namespace accy::core;

accy_error* accy_strided_create(accy_device* device, const accy_strided_def* def, const accy_compile_options* options,
                                accy_strided_plan** plan) {
  return shield([&] {
    required(plan, "the place for the plan");
    *plan = new accy_strided_plan(required(device, "the device"), widen(def, "the plan"), widen_options(options));
  });
}

void accy_strided_release(accy_strided_plan* plan) { delete plan; }

const accy_signature* accy_strided_get_signature(const accy_strided_plan* plan) {
  return plan ? &plan->signature() : nullptr;
}

size_t accy_strided_get_layout_count(const accy_strided_plan* plan) { return plan ? plan->layout_count() : 0; }

accy_error* accy_strided_run(accy_strided_plan* plan, const accy_run_options* options, const accy_array* const* inputs,
                             size_t input_count, const accy_array* const* outputs, size_t output_count) {
  return shield([&] {
    const Few<accy_array> sources = checked_arrays(inputs, input_count, "input ");
    const Few<accy_array> destinations = checked_arrays(outputs, output_count, "output ");
    required(plan, "the plan").run(widen_options(options), list_of(sources), list_of(destinations));
  });
}
