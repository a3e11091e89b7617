// Takes the work that depends on bound inputs and constants alone out of a plan, and does it once.
#pragma once

#include "runtime/program.hpp"

namespace accy::core {

/// `bound` has a buffer that suits the plan, or null, for each argument. In the returned plan, which is not scheduled,
/// that work's results are constants. They are added to `kept`.
Plan without_invariant_work(accy_device& device, Plan plan, List<Ref<accy_buffer>> bound,
                            std::vector<Ref<accy_buffer>>& kept);

}  // namespace accy::core
