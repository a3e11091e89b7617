// Runs a check in a process of its own, so that nothing a plugin does can take the kit with it.
#pragma once

#include <accy/base.hpp>
#include <optional>

namespace accy::cli::kit {

struct Verdict {
  bool has_passed;
  std::string text;  // what the check returned, or why it failed
};

/// `check` fails by throwing. The calling process must have no other threads.
Verdict run_in_child(uint32_t seconds, Callback<std::string()> check);

/// In a child: says what it is doing, for the report of a failure. Only its main thread may.
void note_activity(std::string_view activity);
/// In a child: ends it as a failure, from where no exception can be thrown.
[[noreturn]] void fail_now(std::string_view cause);

}  // namespace accy::cli::kit
