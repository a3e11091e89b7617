// The options of accy-syscall-bench, and which of them go together. Boost stays in this file.
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/positional_options.hpp>
#include <boost/program_options/variables_map.hpp>
#include <cstdio>
#include <sstream>

#include "settings.hpp"

namespace accy::syscall_bench {
namespace {

namespace po = boost::program_options;

constexpr int64_t most_calls = 1 << 22;
constexpr int64_t most_bytes = 1 << 30;

#define ACCY_ROW(Name, text, arguments, traits, summary) std::string_view(text).substr(sizeof "hostcall"),
constexpr std::string_view call_names[] = {ACCY_HOSTCALL_OPS(ACCY_ROW)};
#undef ACCY_ROW
#define ACCY_ROW(Name, text, arguments, traits, summary) traits,
constexpr uint32_t call_traits[] = {ACCY_HOSTCALL_OPS(ACCY_ROW)};
#undef ACCY_ROW
constexpr std::string_view scope_names[] = {"work-item", "work-group", "kernel"};

std::string listed(List<std::string_view> names) {
  std::string text;
  for (const std::string_view name : names)
    text += concat(text.empty() ? "" : name == names.back() ? " or " : ", ", name);
  return text;
}

template <class Choice>
Choice choose(List<std::string_view> names, std::string_view what, std::string_view name) {
  for (size_t i = 0; i < names.size(); ++i)
    if (names[i] == name) return static_cast<Choice>(i);
  throw UsageError(concat(what, " must be ", listed(names), ", not '", name, "'"));
}

void require(bool condition, const auto&... cause) {
  if (!condition) throw UsageError(concat(cause...));
}

po::options_description describe_options() {
  const auto number = [](int64_t usual) { return po::value<int64_t>()->default_value(usual)->value_name("N"); };
  const auto name = [](const char* usual) {
    return po::value<std::string>()->default_value(usual)->value_name("NAME");
  };
  po::options_description options("Options", 110);
  auto add = options.add_options();
  add("backend", name("cpu"), "cpu, cuda, hip or interp");
  add("target", po::value<std::string>()->value_name("NAME"), "what to compile for (default: the device's)");
  add("scope", name("work-item"), "who makes a call: work-item, work-group or kernel");
  add("parallel,p", number(1), "the work-items");
  add("serial,s", number(1), "the calls that each caller makes, one after another");
  add("wg-size,g", number(1), "the work-items of a group; it divides --parallel");
  add("size", number(4096), "the bytes that are read or written for each work-item");
  add("nonblock,n", "post the calls, and wait for no result");
  add("gpu-sync-before,y", "strong ordering: a barrier before and after each call");
  add("gpu-wait-before,w", "with --nonblock: wait for the last call before posting the next");
  add("dont-wait-after,d", "with --nonblock: stop the clock before the calls are drained");
  add("run-on-cpu,c", "the baseline: make the same calls from a loop on the host's threads");
  add("threads", po::value<int64_t>()->value_name("N"), "the host's threads (default: one for each core)");
  add("runs", number(5), "the timed runs, of which it reports the median");
  add("json", "print the figures as one JSON object");
  add("help,h", "print this help");
  return options;
}

void print_help(const po::options_description& options) {
  std::ostringstream text;
  text << "Times host calls from a kernel, and verifies every result and every byte.\n\n"
       << "Usage: accy-syscall-bench CALL [OPTIONS]\n\nCALL is " << listed(call_names) << ".\n\n"
       << options << "\nExample: accy-syscall-bench pread --scope work-group --parallel 4096 --wg-size 64 --serial 8\n"
       << "Exit status: 0 on success, 1 for a failure, 2 for a wrong command line.\n";
  std::fputs(text.str().c_str(), stdout);
}

Settings settings_of(const po::variables_map& values) {
  const auto has = [&](const char* name) { return values.count(name) != 0 && !values[name].defaulted(); };
  const auto number = [&](const char* name, int64_t most) {
    const auto value = values[name].as<int64_t>();
    require(value >= 1 && value <= most, "--", name, " must be from 1 to ", most, ", not ", value);
    return value;
  };
  require(has("call"), "it needs a CALL: ", listed(call_names));

  Settings s;
  s.call_name = values["call"].as<std::string>();
  s.call = choose<Call>(call_names, "CALL", s.call_name);
  s.scope_name = values["scope"].as<std::string>();
  s.mode = {choose<CallScope>(scope_names, "--scope", s.scope_name),
            has("gpu-sync-before") ? hostcall::CallOrder::Strong : hostcall::CallOrder::Relaxed, has("nonblock")};
  s.backend = values["backend"].as<std::string>();
  if (has("target")) s.target = values["target"].as<std::string>();
  s.parallel = number("parallel", most_calls);
  s.serial = number("serial", most_calls);
  s.group_size = number("wg-size", 1024);
  s.size = s.reads() || s.writes() ? number("size", most_bytes) : 0;
  s.runs = number("runs", 1000);
  if (has("threads")) s.threads = number("threads", 4096);
  s.waits_before = has("gpu-wait-before");
  s.waits_after = !has("dont-wait-after");
  s.on_host = has("run-on-cpu");
  s.json = has("json");

  require(s.parallel % s.group_size == 0, "--wg-size ", s.group_size, " does not divide --parallel ", s.parallel);
  require(s.size > 0 || !has("size"), "--size is for reads and writes, not for ", s.call_name);
  require(!s.mode.posted || !(call_traits[static_cast<int>(s.call)] & ACCY_HOSTCALL_NEEDS_RESULT), s.call_name,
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

std::optional<Settings> parse_command_line(int argc, char** argv) {
  const po::options_description visible = describe_options();
  po::options_description all;
  all.add(visible).add_options()("call", po::value<std::string>());
  po::positional_options_description words;
  words.add("call", 1);
  po::variables_map values;
  try {
    const int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    po::store(po::command_line_parser(argc, argv).options(all).positional(words).style(style).run(), values);
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
  if (values.count("help") == 0) return settings_of(values);
  print_help(visible);
  return std::nullopt;
}

}  // namespace accy::syscall_bench
