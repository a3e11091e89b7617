// The command test: finds the cases in files and folders, runs them in parallel, and counts.
#include <unistd.h>

#include <accy/plugin.hpp>
#include <algorithm>
#include <atomic>
#include <filesystem>
#include <mutex>

#include "commands.hpp"
#include "files.hpp"
#include "self_check.hpp"

namespace accy::cli {
namespace {

namespace fs = std::filesystem;

/// How the frontend's refusals of what docs/operations.md lists as unsupported begin, or what they say.
constexpr std::string_view unsupported_features[] = {
    ": the type ",
    ": the symbolic shape of ",
    " is recursive",
    "stablehlo.infeed: ",
    "stablehlo.outfeed: ",
    "stablehlo.recv: ",
    "stablehlo.send: ",
    "stablehlo.rng: ",
    "stablehlo.uniform_dequantize: ",
    "stablehlo.uniform_quantize: ",
    " more than one device",
};

enum class Outcome : uint8_t { Passed, Failed, Skipped };

struct Case {
  std::string file;
  size_t lines_before = 0;
  std::string text;
  Outcome outcome = Outcome::Passed;
  std::string report = {};
};

std::vector<std::string> files_in(const std::string& path) {
  if (!fs::is_directory(path)) return {path};
  std::vector<std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path))
    if (entry.path().extension() == ".mlir" && !entry.is_directory()) files.push_back(entry.path());
  if (files.empty()) throw Error(ACCY_ERROR_NOT_FOUND, concat(path, ": the folder has no .mlir files"));
  std::ranges::sort(files);
  return files;
}

std::string_view trimmed(std::string_view line) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  constexpr std::string_view blank = " \t\r\n";
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  line.remove_prefix(std::min(line.find_first_not_of(blank), line.size()));
  return line.substr(0, line.find_last_not_of(blank) + 1);
}

/// Splits at each comment line that ends in `// -----`. A part with only comments is no case.
void add_cases(const std::string& path, std::vector<Case>& cases) {
  InputFile file(path);
  const Contents contents = file.read_all();
  const std::string_view text = contents.bytes();
  const size_t earlier = cases.size();
  Case current{file.name(), 0, {}};
  bool has_code = false;
  size_t lines = 0;
  for (size_t start = 0; start < text.size(); ++lines) {
    const std::string_view line = text.substr(start, text.find('\n', start) - start);
    start += line.size() + 1;
    const std::string_view content = trimmed(line);
    if (content.starts_with("//") && content.ends_with("// -----")) {
      if (std::exchange(has_code, false)) cases.push_back(std::move(current));
      current = {file.name(), lines + 1, {}};
      continue;
    }
    has_code |= !content.empty() && !content.starts_with("//");
    current.text.append(line).push_back('\n');
  }
  if (has_code) cases.push_back(std::move(current));
  if (cases.size() == earlier) file.fail("the file holds no program");
}

bool is_listed_as_unsupported(const Error& error) {
  const auto says = [&](std::string_view feature) { return error.message.find(feature) != std::string::npos; };
  return error.code == ACCY_ERROR_UNSUPPORTED && std::ranges::any_of(unsupported_features, says);
}

void run_case(const Host& host, const Device& device, const CompileOptions& options, Case& test) {
  bool is_read = false;
  try {
    // Blank lines keep the numbers of the others as they are in the file.
    const OwnedModule module = host.read(std::string(test.lines_before, '\n') + test.text, test.file);
    is_read = true;
    run_self_check(device, module, options);
  } catch (const Error& error) {
    test.outcome = !is_read && is_listed_as_unsupported(error) ? Outcome::Skipped : Outcome::Failed;
    const size_t line = error.location.line > 0 ? error.location.line : test.lines_before + 1;
    test.report =
        concat(test.outcome == Outcome::Failed ? "FAIL " : "SKIP ", test.file, ':', line, ": ", error.message, '\n');
  }
}

/// One line on a terminal's standard error, rewritten as cases end, and gone afterwards.
class Progress {
 public:
  explicit Progress(size_t total) : total_(total) {}
  Progress(const Progress&) = delete;
  ~Progress() {
    if (is_shown_) std::fputs("\r\033[K", stderr);
  }

  void count(Outcome outcome) {
    if (!is_shown_) return;
    const std::scoped_lock lock(mutex_);
    failed_ += outcome == Outcome::Failed ? 1 : 0;
    std::fprintf(stderr, "\r%zu of %zu cases, %zu failed", ++done_, total_, failed_);
  }

 private:
  bool is_shown_ = isatty(STDERR_FILENO) != 0;
  std::mutex mutex_;
  size_t total_;
  size_t done_ = 0;
  size_t failed_ = 0;
};

void run_cases(const Host& host, const Request& request, std::vector<Case>& cases) {
  const Device device(host, request.compile.backend);
  Progress progress(cases.size());
  // Cases differ widely in length, so each thread takes the next one.
  std::atomic<size_t> next = 0;
  parallel_for(host.raw(), api.host->thread_count(host.raw()), [&](uint64_t /*begin*/, uint64_t /*end*/) {
    for (size_t i = next++; i < cases.size(); i = next++) {
      run_case(host, device, request.compile, cases[i]);
      progress.count(cases[i].outcome);
    }
  });
}

}  // namespace

void test_command(const Host& host, const Request& request) {
  std::vector<Case> cases;
  for (const std::string& path : request.tests)
    for (const std::string& file : files_in(path)) add_cases(file, cases);
  run_cases(host, request, cases);

  for (const Case& test : cases) print(test.report);
  const auto count = [&](Outcome outcome) { return std::ranges::count(cases, outcome, &Case::outcome); };
  print(concat(count(Outcome::Passed), " passed, ", count(Outcome::Failed), " failed, ", count(Outcome::Skipped),
               " skipped\n"));
  if (count(Outcome::Failed) == 0) return;
  finish_printing();
  throw ReportedFailure();
}

}  // namespace accy::cli
