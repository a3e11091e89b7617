// The pass accy-straighten.
#pragma once

#include <accy/plugin.hpp>

namespace accy::cuda {

void provide_straight_plans(Registrar& registrar);

}  // namespace accy::cuda
