// The commands and options of accy-host, and their help. Boost stays in this file.
#include "command_line.hpp"

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/variables_map.hpp>
#include <charconv>
#include <limits>
#include <sstream>

#include "commands.hpp"
#include "files.hpp"

namespace accy::cli {
namespace {

namespace po = boost::program_options;
using Strings = std::vector<std::string>;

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

enum class Takes : uint8_t { Nothing, One, Many };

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

po::options_description describe(Callback<bool(const Option&)> wanted) {
  po::options_description description("Options", 100);
  auto add = description.add_options();
  for (const Option& option : options) {
    if (!wanted(option)) continue;
    switch (option.takes) {
      case Takes::Nothing: add(option.name, option.help); break;
      case Takes::One: add(option.name, po::value<std::string>()->value_name(option.value), option.help); break;
      case Takes::Many: add(option.name, po::value<Strings>()->value_name(option.value), option.help); break;
    }
  }
  return description;
}

po::options_description options_of(const Command& command) {
  return describe([&](const Option& option) { return (option.commands & command.bit) != 0; });
}

std::string text_of(const po::options_description& description) {
  std::ostringstream text;
  text << description;
  return text.str();
}

std::string overall_help() {
  std::string text =
      "accy-host compiles tensor programs and runs them.\n\nUsage: accy-host COMMAND [OPTIONS]\n\nCommands:\n";
  for (const Command& command : commands)
    text += concat("  ", command.name, ' ', command.synopsis, "\n      ", command.summary, ".\n");
  const auto common = describe([](const Option& option) { return (option.commands & with_program) == with_program; });
  return concat(text, '\n', program_help, '\n', text_of(common),
                "\n'accy-host COMMAND --help' lists all of a command's options.\n"
                "Exit status: 0 on success, 1 for bad input or a failed check, 2 for a wrong command line.\n");
}

std::string help_of(const Command& command) {
  return concat("Usage: accy-host ", command.name, ' ', command.synopsis, "\n\n", command.summary, ".\n",
                command.details, '\n', command.bit & with_program ? program_help : "", '\n',
                text_of(options_of(command)), "\nExample: accy-host ", command.name, ' ', command.example, '\n');
}

template <class Row, size_t Count>
std::string names_of(const Row (&rows)[Count]) {
  std::string text;
  for (const Row& row : rows) text += concat(text.empty() ? "" : &row == &rows[Count - 1] ? " or " : ", ", row.name);
  return text;
}

template <class Row, size_t Count>
const Row& choose(const Row (&rows)[Count], std::string_view what, std::string_view name) {
  const Row* found = std::ranges::find(rows, name, &Row::name);
  if (found == std::end(rows)) throw UsageError(concat(what, " must be ", names_of(rows), ", not '", name, "'"));
  return *found;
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

/// The options' values.
class Settings {
 public:
  explicit Settings(const po::parsed_options& parsed) { po::store(parsed, values_); }

  bool has(const char* name) const { return values_.count(name) != 0; }
  Strings list(const char* name) const { return has(name) ? values_[name].as<Strings>() : Strings(); }
  std::string text(const char* name, const char* otherwise = "") const {
    return has(name) ? values_[name].as<std::string>() : otherwise;
  }

  /// Zero if it is absent. Boost's own conversion would take -1 for a large number.
  uint64_t number(const char* name, uint64_t least, uint64_t most) const {
    if (!has(name)) return 0;
    const std::string digits = text(name);
    uint64_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || *end != '\0' || value < least || value > most)
      throw UsageError(concat("--", name, " must be a number from ", least, " to ", most, ", not '", digits, "'"));
    return value;
  }

 private:
  po::variables_map values_;
};

/// Removes the command and the program from `parsed`, and returns them. Words that follow them and
/// a repeatable option are more of its values, as in `--input a.npy b.npy`.
Strings take_words(po::parsed_options& parsed) {
  Strings words;
  std::string open_list;
  for (po::option& item : parsed.options) {
    if (!item.string_key.empty()) {
      const auto repeats = [&](const Option& o) { return o.name == item.string_key && o.takes == Takes::Many; };
      open_list = std::ranges::any_of(options, repeats) ? item.string_key : "";
    } else if (words.size() >= 2 && !open_list.empty()) {
      item.string_key = open_list;
    } else {
      words.push_back(item.value.front());
      open_list.clear();
    }
  }
  std::erase_if(parsed.options, [](const po::option& item) { return item.string_key.empty(); });
  return words;
}

void check_usage(const Command& command, const Strings& words, const po::parsed_options& parsed) {
  const auto allowed = options_of(command);
  for (const po::option& item : parsed.options) {
    if (!allowed.find_nothrow(item.string_key, false))
      throw UsageError(concat(command.name, " has no option --", item.string_key));
    if (std::ranges::count(item.value, "") > 0) throw UsageError(concat("--", item.string_key, " must not be empty"));
  }
  if (command.bit & (in_test | in_check)) {
    if (words.size() < 2)
      throw UsageError(concat(command.name, command.bit == in_test ? " needs a FILE or a DIR" : " needs a LIB"));
    return;
  }
  if (command.bit == in_cache && words.size() < 2) throw UsageError(concat("cache needs ", names_of(cache_actions)));
  const size_t expected = command.bit & (with_program | in_cache) ? 2 : 1;
  if (words.size() < expected) throw UsageError(concat(command.name, " needs a PROGRAM"));
  if (words.size() > expected) throw UsageError(concat("unexpected argument '", words[expected], "'"));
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

Request request_of(const Command& command, const Strings& words, const Settings& settings) {
  Request request;
  request.command = command.function;
  if (command.bit & with_program) request.program = words[1];
  if (command.bit == in_test) request.tests.assign(words.begin() + 1, words.end());
  if (command.bit == in_check) {
    request.checked_plugin = words[1];
    request.tests.assign(words.begin() + 2, words.end());
    request.checks = settings.list("check");
    request.timeout = settings.has("timeout") ? settings.number("timeout", 1, 86'400) : 60;
  }
  request.compile = {settings.text("backend", "cpu"), settings.text("target"),
                     choose(precisions, "--precision", settings.text("precision", "exact")).value};
  request.compile.allowance = {settings.number("max-steps", 1, std::numeric_limits<uint64_t>::max()),
                               settings.number("max-workspace", 1, std::numeric_limits<uint64_t>::max())};
  if (settings.has("print-after-each")) request.compile.after_pass = print_after_pass;
  if (settings.has("trace")) request.trace = settings.text("trace");
  if (settings.has("log")) request.log_level = choose(log_levels, "--log", settings.text("log")).value;
  request.uses_cache = !settings.has("no-cache") && command.bit != in_bench && command.bit != in_test;
  request.cache_dir = settings.text("cache-dir");
  request.plugins = settings.list("plugin");
  request.plugin_dirs = settings.list("plugin-dir");
  request.plugin_options = settings.list("plugin-option");
  request.default_plugins = !settings.has("no-default-plugins");
  request.threads = settings.number("threads", 1, 4096);
  request.inputs = settings.list("input");
  request.random_inputs = settings.has("random-inputs") || command.bit == in_bench;
  request.seed = settings.number("seed", 0, std::numeric_limits<uint64_t>::max());
  if (settings.has("output-dir")) request.output_dir = settings.text("output-dir");
  request.json = settings.has("json");
  request.runs = settings.number("runs", 1, 100'000'000);
  request.passes = settings.list("pass");
  if (settings.has("output")) request.output = settings.text("output");
  request.report = settings.has("report");
  if (settings.has("emit")) request.stage = choose(stages, "--emit", settings.text("emit")).value;
  if (command.bit == in_compile) check_products(request);
  if (command.bit == in_cache) request.clears_cache = choose(cache_actions, "what to do", words[1]).value != 0;
  return request;
}

std::optional<Request> parse(const Strings& arguments) {
  const auto all = describe([](const Option&) { return true; });
  // An abbreviation that works today would become ambiguous with tomorrow's option.
  constexpr int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
  po::parsed_options parsed = po::command_line_parser(arguments).options(all).style(style).run();
  const Strings words = take_words(parsed);
  const Settings settings(parsed);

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
  check_usage(command, words, parsed);
  return request_of(command, words, settings);
}

}  // namespace

std::string stage_name(accy_stage stage) { return std::string(std::ranges::find(stages, stage, &Choice::value)->name); }

std::optional<Request> parse_command_line(const std::vector<std::string>& arguments) {
  try {
    return parse(arguments);
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
}

}  // namespace accy::cli
