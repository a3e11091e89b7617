// The commands and options of accy-host, and their help.
#include "command_line.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "commands.hpp"
#include "files.hpp"

namespace accy::cli {
namespace {

using app::choose;
using app::CommandLine;
using app::names_of;
using app::Strings;
using app::Takes;

// Sets of commands.
constexpr unsigned in_run = 1;
constexpr unsigned in_bench = 2;
constexpr unsigned in_opt = 4;
constexpr unsigned in_compile = 8;
constexpr unsigned in_plugins = 16;
constexpr unsigned in_test = 32;
constexpr unsigned in_graph = 64;
constexpr unsigned in_cache = 128;
constexpr unsigned in_check = 256;
constexpr unsigned with_inputs = in_run | in_bench;
constexpr unsigned with_program = with_inputs | in_opt | in_compile | in_graph;
constexpr unsigned in_all = with_program | in_plugins | in_test;
constexpr unsigned with_plugins = in_all | in_check;

struct Command {
  std::string_view name;
  unsigned bit;
  void (*function)(const Request&);
  std::string_view synopsis;
  std::string_view summary;
  std::string_view details;
  std::string_view example;
};

constexpr Command commands[] = {
    {"run", in_run, on_host<run_command>, "PROGRAM [--input X.npy]... [--random-inputs] [--output-dir DIR]",
     "Compile a program and run it", "Without --output-dir, it prints a short summary of each result.",
     "softmax.mlir --input x.npy --output-dir out"},
    {"bench", in_bench, on_host<bench_command>, "PROGRAM [--input X.npy]... [--json]",
     "Time a program's compilation and runs",
     "Inputs that are not given are random. Runs are timed with their inputs already on the device.",
     "softmax.mlir --threads 1 --json"},
    {"test", in_test, on_host<test_command>, "FILE_OR_DIR...", "Run programs that check themselves",
     "A folder stands for the .mlir files within it, and a line '// -----' parts the cases of a file.",
     "checks/ --backend cuda"},
    {"opt", in_opt, on_host<opt_command>, "PROGRAM --pass NAME...", "Print the IR after some passes",
     "Without --pass, it prints the program as read. 'accy-host plugins' lists the passes.",
     "softmax.mlir --pass accy-decompose --pass accy-simplify"},
    {"compile", in_compile, on_host<compile_command>, "PROGRAM [--target NAME] [--emit STAGE | --report] [-o FILE]",
     "Compile a program into a .accy file, or print one stage of its compilation",
     "It needs no device. 'run' and 'bench' take the .accy file as their PROGRAM.",
     "softmax.mlir --backend cuda --target sm_90 -o softmax.accy"},
    {"graph", in_graph, on_host<graph_command>, "PROGRAM [-o FILE]",
     "Print a run's steps and their dependencies, for Graphviz",
     "It compiles the program for the device, as 'run' does.", "softmax.mlir -o softmax.dot"},
    {"cache", in_cache, cache_command, "stats|clear [--cache-dir DIR]", "Show or empty the cache of compiled code",
     "'clear' removes accy's entries, and nothing else in the folder.", "stats"},
    {"plugins", in_plugins, on_host<plugins_command>, "[--plugin LIB]...", "List the plugins and what each provides",
     "A default plugin, or one of ACCY_PLUGIN_PATH, that is missing or refused is listed with the reason.",
     "--plugin ./libmine.so"},
    {"check-plugin", in_check, check_plugin_command, "LIB [PROGRAM]...", "Run the conformance kit on a plugin",
     "Each check runs in a process of its own, on built-in programs and on these files, with random inputs.",
     "./libmine.so uses_mine.mlir"},
};

struct Option {
  const char* name;
  unsigned commands;
  Takes takes;
  const char* value;
  const char* help;
};

constexpr Option options[] = {
    {"input", with_inputs, Takes::Many, "X.npy", "the program's next input"},
    {"random-inputs", with_inputs, Takes::Nothing, "",
     "fill the other inputs: floats from 0 to 1, integers from 0 to 99"},
    {"seed", with_inputs, Takes::One, "N", "of the random inputs (default: 0)"},
    {"output-dir", in_run, Takes::One, "DIR", "write the results to DIR/0.npy, DIR/1.npy, ..."},
    {"json", in_bench, Takes::Nothing, "", "print the figures as one JSON object"},
    {"runs", in_bench, Takes::One, "N", "how many runs to time (default: a second's worth, and at least 3)"},
    {"pass", in_opt, Takes::Many, "NAME", "the next pass to run"},
    {"emit", in_compile, Takes::One, "STAGE", "semantic, tensor, schedule, kernel or target"},
    {"report", in_compile, Takes::Nothing, "", "print each stage's outcome and time, and each pass's work"},
    {"check", in_check, Takes::Many, "NAME", "run only this check, after abi/loading"},
    {"timeout", in_check, Takes::One, "SECONDS", "after which a check has failed (default: 60)"},
    {"output,o", in_opt | in_compile | in_graph, Takes::One, "FILE", "write the text or the .accy file to FILE"},
    {"backend", with_plugins, Takes::One, "NAME", "cpu (default), cuda, hip, interp, or a plugin's"},
    {"target", with_program | in_test | in_check, Takes::One, "NAME",
     "such as x86-64-v3 or sm_90 (default: the device's)"},
    {"precision", with_program | in_test, Takes::One, "MODE", "exact (default), or fast to let a backend approximate"},
    {"max-steps", with_program, Takes::One, "N", "refuse a pass that may take all passes past N steps"},
    {"max-workspace", with_program, Takes::One, "BYTES", "refuse a pass that may need more memory"},
    {"cache-dir", in_all | in_cache, Takes::One, "DIR", "where compiled code is kept (default: $XDG_CACHE_HOME/accy)"},
    {"no-cache", in_all, Takes::Nothing, "", "neither read nor write the cache"},
    {"plugin", with_plugins, Takes::Many, "LIB", "load a plugin"},
    {"plugin-dir", with_plugins, Takes::Many, "DIR", "load each plugin in a folder"},
    {"plugin-option", with_plugins, Takes::Many, "NAME.KEY=VALUE", "set an option of a plugin"},
    {"no-default-plugins", in_all, Takes::Nothing, "", "load neither accy's own plugins nor ACCY_PLUGIN_PATH's"},
    {"threads", in_all, Takes::One, "N", "how many threads to use (default: one for each core)"},
    {"print-after-each", with_program, Takes::Nothing, "",
     "print the IR to standard error after each pass that changes it"},
    {"trace", with_program | in_test, Takes::One, "FILE", "write the passes, launches and copies, for Perfetto"},
    {"log", with_plugins, Takes::One, "LEVEL", "print the log to standard error: warning, info or debug"},
    {"help,h", with_plugins | in_cache, Takes::Nothing, "", "print this help"},
    {"version", with_plugins, Takes::Nothing, "", "print accy's version"},
};

constexpr std::string_view program_help =
    "PROGRAM is a file of StableHLO text or of accy's IR, or - for standard input.\n";

/// Those that each of these commands has.
std::vector<app::Option> options_of(unsigned bits) {
  std::vector<app::Option> chosen;
  for (const Option& option : options)
    if ((option.commands & bits) == bits) chosen.push_back({option.name, option.takes, option.value, option.help});
  return chosen;
}

std::string overall_help() {
  std::string text =
      "accy-host compiles tensor programs and runs them.\n\nUsage: accy-host COMMAND [OPTIONS]\n\nCommands:\n";
  for (const Command& command : commands)
    text += concat("  ", command.name, ' ', command.synopsis, "\n      ", command.summary, ".\n");
  return concat(text, '\n', program_help, '\n', app::help_for(options_of(with_program)),
                "\n'accy-host COMMAND --help' lists all of a command's options.\n"
                "Exit status: 0 on success, 1 for bad input or a failed check, 2 for a wrong command line.\n");
}

std::string help_of(const Command& command) {
  return concat("Usage: accy-host ", command.name, ' ', command.synopsis, "\n\n", command.summary, ".\n",
                command.details, '\n', command.bit & with_program ? program_help : "", '\n',
                app::help_for(options_of(command.bit)), "\nExample: accy-host ", command.name, ' ', command.example,
                '\n');
}

struct Choice {
  std::string_view name;
  uint32_t value;
};

constexpr Choice precisions[] = {{"exact", ACCY_PRECISION_EXACT}, {"fast", ACCY_PRECISION_FAST}};
constexpr Choice log_levels[] = {{"warning", ACCY_LOG_WARNING}, {"info", ACCY_LOG_INFO}, {"debug", ACCY_LOG_DEBUG}};
constexpr Choice cache_actions[] = {{"stats", 0}, {"clear", 1}};
constexpr Choice stages[] = {{"semantic", ACCY_STAGE_SEMANTIC},
                             {"tensor", ACCY_STAGE_TENSOR},
                             {"schedule", ACCY_STAGE_SCHEDULE},
                             {"kernel", ACCY_STAGE_KERNEL},
                             {"target", ACCY_STAGE_TARGET}};

void check_usage(const Command& command, const CommandLine& line) {
  const Strings& words = line.words();
  for (const Option& option : options) {
    const std::string name(option.name, std::strcspn(option.name, ","));
    if (line.has(name.c_str()) && !(option.commands & command.bit))
      throw UsageError(concat(command.name, " has no option --", name));
  }
  if (command.bit & (in_test | in_check)) {
    if (words.size() < 2)
      throw UsageError(concat(command.name, command.bit == in_test ? " needs a FILE or a DIR" : " needs a LIB"));
    return;
  }
  if (command.bit == in_cache && words.size() < 2) throw UsageError(concat("cache needs ", names_of(cache_actions)));
  const size_t expected = command.bit & (with_program | in_cache) ? 2 : 1;
  if (words.size() < expected) throw UsageError(concat(command.name, " needs a PROGRAM"));
  line.allow_words(expected);
}

void check_products(const Request& request) {
  if (!request.stage && !request.output && !request.report)
    throw UsageError(concat("compile needs -o FILE, --report or --emit STAGE (", names_of(stages), ")"));
  if (request.report && (request.stage || request.output == "-"))
    throw UsageError("--report goes with neither --emit nor -o -");
}

void print_after_pass(void* /*context*/, accy_string pass, const accy_module* module) {
  const accy_sink sink{[](void*, const char* data, size_t size) { print_aside({data, size}); }, nullptr};
  print_aside(concat("// after ", pass, '\n'));
  accy_error_destroy(api.ir->print(module, sink));
}

Request request_of(const Command& command, const CommandLine& settings) {
  const Strings& words = settings.words();
  Request request;
  request.command = command.function;
  if (command.bit & with_program) request.program = words[1];
  if (command.bit == in_test) request.tests.assign(words.begin() + 1, words.end());
  if (command.bit == in_check) {
    request.checked_plugin = words[1];
    request.tests.assign(words.begin() + 2, words.end());
    request.checks = settings.list("check");
    request.timeout = settings.count("timeout", 60, 1, 86'400);
  }
  request.compile = {settings.text("backend", "cpu"), settings.text("target"),
                     choose(precisions, "--precision", settings.text("precision", "exact")).value};
  request.compile.allowance = {settings.count("max-steps", 0, 1, std::numeric_limits<uint64_t>::max()),
                               settings.count("max-workspace", 0, 1, std::numeric_limits<uint64_t>::max())};
  if (settings.has("print-after-each")) request.compile.after_pass = print_after_pass;
  if (settings.has("trace")) request.trace = settings.text("trace");
  if (settings.has("log")) request.log_level = choose(log_levels, "--log", settings.text("log")).value;
  request.uses_cache = !settings.has("no-cache") && command.bit != in_bench && command.bit != in_test;
  request.cache_dir = settings.text("cache-dir");
  request.plugins = settings.list("plugin");
  request.plugin_dirs = settings.list("plugin-dir");
  request.plugin_options = settings.list("plugin-option");
  request.default_plugins = !settings.has("no-default-plugins");
  request.threads = settings.count("threads", 0, 1, 4096);
  request.inputs = settings.list("input");
  request.random_inputs = settings.has("random-inputs") || command.bit == in_bench;
  request.seed = settings.count("seed", 0, 0, std::numeric_limits<uint64_t>::max());
  if (settings.has("output-dir")) request.output_dir = settings.text("output-dir");
  request.json = settings.has("json");
  request.runs = settings.count("runs", 0, 1, 100'000'000);
  request.passes = settings.list("pass");
  if (settings.has("output")) request.output = settings.text("output");
  request.report = settings.has("report");
  if (settings.has("emit")) request.stage = choose(stages, "--emit", settings.text("emit")).value;
  if (command.bit == in_compile) check_products(request);
  if (command.bit == in_cache) request.clears_cache = choose(cache_actions, "what to do", words[1]).value != 0;
  return request;
}

}  // namespace

std::string stage_name(accy_stage stage) { return std::string(std::ranges::find(stages, stage, &Choice::value)->name); }

std::optional<Request> parse_command_line(const Strings& arguments) {
  constexpr size_t command_and_program = 2;
  const CommandLine settings(arguments, options_of(0), command_and_program);
  const Strings& words = settings.words();
  if (settings.has("version")) {
    print(concat("accy-host ", accy_version(), '\n'));
    return std::nullopt;
  }
  if (settings.has("help")) {
    print(words.empty() ? overall_help() : help_of(choose(commands, "the command", words[0])));
    return std::nullopt;
  }
  if (words.empty()) throw UsageError(concat("give a command: ", names_of(commands)));
  const Command& command = choose(commands, "the command", words[0]);
  check_usage(command, settings);
  return request_of(command, settings);
}

}  // namespace accy::cli
