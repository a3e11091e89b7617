// Task graphs and executables in Graphviz's language.
#pragma once

#include "runtime/graph_task.hpp"

namespace accy::core {

std::string draw(const GraphTasks& tasks);
std::string draw(const accy_executable& executable);

}  // namespace accy::core
