// Finds the variables that each loop and branch of a kernel must carry as values.
#pragma once

#include <accy/ir.hpp>
#include <unordered_map>

namespace accy::authored {

/// The variables from outside an operation that its regions set, in the order in which they were declared.
struct Assigned {
  std::vector<Value> carried;  // something may get what it sets
  std::vector<Value> dropped;
};

using Assignments = std::unordered_map<Op, Assigned, HandleHash>;

/// It has an entry for each operation with regions.
Assignments find_assignments(Block body);

}  // namespace accy::authored
