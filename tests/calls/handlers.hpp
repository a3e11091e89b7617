// The handlers that the tests call, each for host memory, cuda and hip, and a dialect of one operation.
#pragma once

#include <accy/plugin.hpp>

#include "support/harness.hpp"

namespace accy::test {

/// What the handlers have seen. Tests empty it.
struct Log {
  std::vector<double> noted;       // by @note
  std::vector<std::string> types;  // of the arrays of @copy
};
Log& call_log();

/// - @scale: multiplies by the attribute `by`, through scratch memory. It refuses a call that lacks the attribute.
/// - @copy: gives each result the bytes of the operand at its position.
/// - @bump: adds 1 to its first result, which must alias its first operand.
/// - @note: logs the first element of its operand.
/// - @fail: fails.
/// - @interp_only: as @copy, on interp alone.
/// - test.negate_if {wanted}: an operation.
const accy_plugin* handlers_plugin();

}  // namespace accy::test
