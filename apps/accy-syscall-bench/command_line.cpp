// The options of accy-syscall-bench, and which of them go together.
#include <cstdio>

#include "settings.hpp"

namespace accy::syscall_bench {
namespace {

using app::Takes;

constexpr int64_t most_calls = 1 << 22;
constexpr int64_t most_bytes = 1 << 30;

struct CallRow {
  std::string_view name;
  Call call;
  uint32_t traits;
};
#define ACCY_ROW(Name, text, arguments, traits, summary) \
  {std::string_view(text).substr(sizeof "hostcall"), Call::Name, traits},
constexpr CallRow calls[] = {ACCY_HOSTCALL_OPS(ACCY_ROW)};
#undef ACCY_ROW

struct ScopeRow {
  std::string_view name;
  CallScope scope;
};
constexpr ScopeRow scopes[] = {
    {"work-item", CallScope::WorkItem}, {"work-group", CallScope::WorkGroup}, {"kernel", CallScope::Kernel}};

void require(bool condition, const auto&... cause) {
  if (!condition) throw UsageError(concat(cause...));
}

constexpr app::Option options[] = {
    {"backend", Takes::One, "NAME", "cpu (default), cuda, hip or interp"},
    {"target", Takes::One, "NAME", "what to compile for (default: the device's)"},
    {"scope", Takes::One, "NAME", "who makes a call: work-item (default), work-group or kernel"},
    {"parallel,p", Takes::One, "N", "the work-items (default: 1)"},
    {"serial,s", Takes::One, "N", "the calls that each caller makes, one after another (default: 1)"},
    {"wg-size,g", Takes::One, "N", "the work-items of a group; it divides --parallel (default: 1)"},
    {"size", Takes::One, "N", "the bytes that are read or written for each work-item (default: 4096)"},
    {"nonblock,n", Takes::Nothing, "", "post the calls, and wait for no result"},
    {"gpu-sync-before,y", Takes::Nothing, "", "strong ordering: a barrier before and after each call"},
    {"gpu-wait-before,w", Takes::Nothing, "", "with --nonblock: wait for the last call before posting the next"},
    {"dont-wait-after,d", Takes::Nothing, "", "with --nonblock: stop the clock before the calls are drained"},
    {"run-on-cpu,c", Takes::Nothing, "", "the baseline: make the same calls from a loop on the host's threads"},
    {"threads", Takes::One, "N", "the host's threads (default: one for each core)"},
    {"runs", Takes::One, "N", "the timed runs, of which it reports the median (default: 5)"},
    {"json", Takes::Nothing, "", "print the figures as one JSON object"},
    {"help,h", Takes::Nothing, "", "print this help"},
};

void print_help() {
  std::printf(
      "Times host calls from a kernel, and verifies every result and every byte.\n\n"
      "Usage: accy-syscall-bench CALL [OPTIONS]\n\nCALL is %s.\n\n%s\n"
      "Example: accy-syscall-bench pread --scope work-group --parallel 4096 --wg-size 64 --serial 8\n"
      "Exit status: 0 on success, 1 for a failure, 2 for a wrong command line.\n",
      app::names_of(calls).c_str(), app::help_for(options).c_str());
}

Settings settings_of(const app::CommandLine& line) {
  const auto has = [&](const char* name) { return line.has(name); };
  const auto number = [&](const char* name, int64_t otherwise, int64_t most) {
    return static_cast<int64_t>(line.count(name, otherwise, 1, most));
  };
  require(!line.words().empty(), "it needs a CALL: ", app::names_of(calls));
  line.allow_words(1);
  const CallRow& call = app::choose(calls, "CALL", line.words()[0]);

  Settings s;
  s.call_name = call.name;
  s.call = call.call;
  s.scope_name = line.text("scope", scopes[0].name);
  s.mode = {app::choose(scopes, "--scope", s.scope_name).scope,
            has("gpu-sync-before") ? hostcall::CallOrder::Strong : hostcall::CallOrder::Relaxed, has("nonblock")};
  s.backend = line.text("backend", "cpu");
  s.target = line.text("target");
  s.parallel = number("parallel", 1, most_calls);
  s.serial = number("serial", 1, most_calls);
  s.group_size = number("wg-size", 1, 1024);
  s.size = s.reads() || s.writes() ? number("size", 4096, most_bytes) : 0;
  s.runs = number("runs", 5, 1000);
  s.threads = number("threads", 0, 4096);
  s.waits_before = has("gpu-wait-before");
  s.waits_after = !has("dont-wait-after");
  s.on_host = has("run-on-cpu");
  s.json = has("json");

  require(s.parallel % s.group_size == 0, "--wg-size ", s.group_size, " does not divide --parallel ", s.parallel);
  require(s.size > 0 || !has("size"), "--size is for reads and writes, not for ", s.call_name);
  require(!s.mode.posted || !(call.traits & ACCY_HOSTCALL_NEEDS_RESULT), s.call_name,
          " is of no use without its result, so it cannot be --nonblock");
  for (const char* name : {"gpu-wait-before", "dont-wait-after"})
    require(s.mode.posted || !has(name), "--", name, " needs --nonblock");
  require(!s.waits_before || !has("gpu-sync-before"),
          "--gpu-sync-before already waits, so --gpu-wait-before adds nothing");
  for (const char* name : {"nonblock", "gpu-sync-before", "target"})
    require(!s.on_host || !has(name), "--run-on-cpu runs no kernel, so it takes no --", name);
  require(!s.on_host || s.backend == "cpu", "--run-on-cpu runs no kernel, so it cannot run on ", s.backend);
  require(!s.on_host || (s.call != Call::Nop && s.call != Call::Handler), s.call_name,
          " makes no system call, so there is nothing for --run-on-cpu to do");
  require(s.calls() <= most_calls, "a run makes at most ", most_calls, " calls, not ", s.calls());
  require(s.size * s.parallel <= most_bytes / s.serial, "a run moves at most ", most_bytes,
          " bytes: lower --size, --parallel or --serial");
  return s;
}

}  // namespace

std::optional<Settings> parse_command_line(const app::Strings& arguments) {
  const app::CommandLine line(arguments, options);
  if (!line.has("help")) return settings_of(line);
  print_help();
  return std::nullopt;
}

}  // namespace accy::syscall_bench
