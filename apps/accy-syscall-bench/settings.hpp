// What the command line asks for.
#pragma once

#include <accy/hostcall.hpp>

#include "support/app.hpp"

namespace accy::syscall_bench {

using app::UsageError;
using hostcall::Call;
using hostcall::CallScope;

struct Settings {
  /// The work-items for which one call is made.
  int64_t items_per_caller() const {
    return mode.scope == CallScope::WorkItem ? 1 : mode.scope == CallScope::WorkGroup ? group_size : parallel;
  }
  int64_t callers() const { return parallel / items_per_caller(); }
  /// Call number `round * callers() + caller` has its own part of the file and of the buffer.
  int64_t calls() const { return callers() * serial; }
  int64_t bytes_per_call() const { return size * items_per_caller(); }

  bool reads() const { return call == Call::Read || call == Call::Pread; }
  bool writes() const { return call == Call::Write || call == Call::Pwrite; }

  Call call = Call::Nop;
  std::string call_name, scope_name, backend, target;
  hostcall::Mode mode;
  int64_t parallel = 1, serial = 1, group_size = 1, size = 0, runs = 1;
  uint32_t threads = 0;
  bool waits_before = false, waits_after = true, on_host = false, json = false;
};

/// Nothing if it has printed the help. Throws a UsageError for a wrong or senseless command line.
std::optional<Settings> parse_command_line(const app::Strings& arguments);

}  // namespace accy::syscall_bench
