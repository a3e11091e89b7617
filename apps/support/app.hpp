// What accy's programs share: reading a command line, and turning a failure into a message and an exit status.
#pragma once

#include <accy/base.hpp>
#include <algorithm>
#include <map>

namespace accy::app {

using Strings = std::vector<std::string>;

/// A wrong command line, as opposed to bad input.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A failure that the program has already described on standard output.
class ReportedFailure : public std::exception {};

/// Calls `body` with the arguments. The exit status is 0, or 2 if it throws a UsageError, or 1 for any other failure.
int run_program(const char* name, int argc, char** argv, Callback<void(const Strings&)> body);

enum class Takes : uint8_t { Nothing, One, Many };

struct Option {
  const char* name;  // "output", or with a short form "output,o"
  Takes takes;
  const char* value;  // what the help calls it
  const char* help;
};

std::string help_for(List<Option> options);

/// All that is wrong with one is thrown as a UsageError.
class CommandLine {
 public:
  /// After `leading_words` words, those that follow a repeatable option are more of its values: `--input a.npy b.npy`.
  CommandLine(const Strings& arguments, List<Option> options, size_t leading_words = 0);

  /// The arguments that belong to no option.
  const Strings& words() const { return words_; }
  void allow_words(size_t most) const;

  bool has(const char* name) const { return values_.contains(name); }
  Strings list(const char* name) const { return has(name) ? values_.at(name) : Strings(); }
  std::string text(const char* name, std::string_view otherwise = {}) const;
  uint64_t count(const char* name, uint64_t otherwise, uint64_t least, uint64_t most) const;
  double seconds(const char* name, double otherwise) const;

 private:
  Strings words_;
  std::map<std::string, Strings> values_;  // by the long name
};

/// "a, b or c", of rows that have a `name`.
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

}  // namespace accy::app
