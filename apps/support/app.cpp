// Boost.Program_options splits a command line and lays out the help. It stays in this file.
#include "support/app.hpp"

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <sstream>
#include <system_error>

namespace accy::app {
namespace {

namespace po = boost::program_options;

constexpr int failed = 1;
constexpr int wrong_command_line = 2;

po::options_description describe(List<Option> options) {
  po::options_description description("Options", 100);
  auto add = description.add_options();
  for (const Option& option : options) {
    if (option.takes == Takes::Nothing)
      add(option.name, option.help);
    else
      add(option.name, po::value<std::string>()->value_name(option.value), option.help);
  }
  return description;
}

std::vector<po::option> split(const Strings& arguments, List<Option> options) {
  // An abbreviation that works today would become ambiguous with tomorrow's option.
  constexpr int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
  try {
    return po::command_line_parser(arguments).options(describe(options)).style(style).run().options;
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
}

/// Boost's own conversion would take -1 for a large number.
template <class T>
T number_in(const std::string& digits, const char* name, T least, T most, std::string_view expected) {
  T value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error == std::errc() && *end == '\0' && value >= least && value <= most) return value;
  throw UsageError(concat("--", name, " must be ", expected, ", not '", digits, "'"));
}

void complain(const char* name, std::string_view report) {
  if (report.ends_with('\n')) report.remove_suffix(1);
  std::fprintf(stderr, "%s: %.*s\n", name, static_cast<int>(report.size()), report.data());
}

}  // namespace

int run_program(const char* name, int argc, char** argv, Callback<void(const Strings&)> body) {
  std::signal(SIGXFSZ, SIG_IGN);  // so that a limit on file sizes is an error, after which we clean up
  try {
    body({argv + 1, argv + argc});
    if (std::fflush(stdout) == 0) return 0;
    complain(name, concat("cannot write standard output: ", std::generic_category().message(errno)));
  } catch (const UsageError& error) {
    complain(name, concat(error.what(), "\nTry '", name, " --help'."));
    return wrong_command_line;
  } catch (const ReportedFailure&) {
    return failed;
  } catch (const std::bad_alloc&) {
    complain(name, "out of memory");
  } catch (const std::exception& error) {
    complain(name, error.what());
  }
  return failed;
}

std::string help_for(List<Option> options) {
  std::ostringstream text;
  text << describe(options);
  return text.str();
}

CommandLine::CommandLine(const Strings& arguments, List<Option> options, size_t leading_words) {
  std::string open_list;
  for (const po::option& item : split(arguments, options)) {
    std::string name = item.string_key;
    if (!name.empty()) {
      const auto repeats = [&](const Option& option) { return option.name == name && option.takes == Takes::Many; };
      open_list = std::ranges::any_of(options, repeats) ? name : "";
      if (open_list.empty() && values_.contains(name))
        throw UsageError(concat("--", name, " cannot be given more than once"));
    } else if (words_.size() >= leading_words && !open_list.empty()) {
      name = open_list;
    } else {
      words_.push_back(item.value.front());
      open_list.clear();
      continue;
    }
    if (std::ranges::count(item.value, "") > 0) throw UsageError(concat("--", name, " must not be empty"));
    Strings& values = values_[name];
    values.insert(values.end(), item.value.begin(), item.value.end());
  }
}

void CommandLine::allow_words(size_t most) const {
  if (words_.size() > most) throw UsageError(concat("unexpected argument '", words_[most], "'"));
}

std::string CommandLine::text(const char* name, std::string_view otherwise) const {
  return has(name) ? values_.at(name).at(0) : std::string(otherwise);
}

uint64_t CommandLine::count(const char* name, uint64_t otherwise, uint64_t least, uint64_t most) const {
  return has(name) ? number_in(text(name), name, least, most, concat("a number from ", least, " to ", most))
                   : otherwise;
}

double CommandLine::seconds(const char* name, double otherwise) const {
  return has(name) ? number_in(text(name), name, 1e-9, 1e6, "a number of seconds from 1e-9 to 1e6") : otherwise;
}

}  // namespace accy::app
