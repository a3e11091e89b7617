// Fills files and buffers with bytes that depend on their position, and checks all of them.
#include "workload.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <system_error>

namespace accy::syscall_bench {
namespace {

constexpr int64_t bytes_of_unread_file = 12345;

/// No byte is 0, which is what a buffer or a hole in a file starts as.
std::string make_pattern(int64_t bytes) {
  std::string pattern(bytes, '\0');
  for (uint64_t i = 0; i < pattern.size(); ++i) {
    const uint64_t mixed = (i + 1) * 0x9E3779B97F4A7C15;
    pattern[i] = static_cast<char>(1 + (((mixed ^ (mixed >> 32)) * 0xD6E8FEB86659FD93) >> 32) % 255);
  }
  return pattern;
}

std::vector<std::string_view> sorted_pieces(std::string_view bytes, size_t piece) {
  std::vector<std::string_view> pieces;
  for (size_t at = 0; at < bytes.size(); at += piece) pieces.push_back(bytes.substr(at, piece));
  std::ranges::sort(pieces);
  return pieces;
}

void expect(bool condition, const auto&... cause) {
  if (!condition) throw std::runtime_error(concat("verification failed: ", cause...));
}

/// For calls that each have a file open.
void allow_open_files(int64_t count) {
  constexpr int64_t other_files = 256;
  rlimit limit{};
  checked(getrlimit(RLIMIT_NOFILE, &limit), "getrlimit");
  if (static_cast<rlim_t>(count + other_files) > limit.rlim_max)
    throw UsageError(concat("the process may have ", limit.rlim_max, " files open, too few for ", count, " calls"));
  limit.rlim_cur = limit.rlim_max;
  checked(setrlimit(RLIMIT_NOFILE, &limit), "setrlimit");
}

}  // namespace

int64_t checked(int64_t result, std::string_view what) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), std::string(what));
  return result;
}

int64_t memory_per_call(const Settings& settings) {
  return settings.call == Call::Getrusage ? int64_t{sizeof(rusage)} : settings.bytes_per_call();
}

Workload::Scratch::Scratch() : folder(std::filesystem::temp_directory_path() / "accy-syscall-bench-XXXXXX") {
  checked(mkdtemp(folder.data()) ? 0 : -1, "cannot make a temporary folder");
  descriptor = ::open(concat(folder, '/', file_name).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
}

Workload::Scratch::~Scratch() {
  ::close(descriptor);
  std::error_code ignored;
  std::filesystem::remove_all(folder, ignored);
}

Workload::Workload(const Settings& settings, const Device& device)
    : settings_(settings),
      pattern_(make_pattern(settings.size > 0 ? settings.bytes_per_call() * settings.calls() : bytes_of_unread_file)),
      buffer_(Buffer::zeros(
          device, DType::U8,
          {settings.call == Call::Open ? std::ssize(file_name) : memory_per_call(settings) * settings.calls()},
          ACCY_BUFFER_PINNED)) {
  if (settings.call == Call::Open || settings.call == Call::Close) allow_open_files(settings.calls());
  if (settings.call == Call::Open) std::ranges::copy(file_name, memory().begin());
  if (settings.writes()) std::ranges::copy(pattern_, memory().begin());
  for (size_t done = 0; !settings.writes() && done < pattern_.size();)
    done += checked(::write(descriptor(), &pattern_[done], pattern_.size() - done), "cannot write the temporary file");
}

void Workload::reset() {
  checked(::lseek(descriptor(), 0, SEEK_SET), "cannot use the temporary file");
  if (settings_.writes()) checked(::ftruncate(descriptor(), 0), "cannot empty the temporary file");
  if (settings_.reads() || settings_.call == Call::Getrusage) std::ranges::fill(memory(), 0);
}

std::string Workload::read_file() const {
  std::string bytes(pattern_.size() + 1, '\0');
  bytes.resize(checked(::pread(descriptor(), bytes.data(), bytes.size(), 0), "cannot read the temporary file"));
  return bytes;
}

void Workload::verify(Ints results) const {
  if (!settings_.mode.posted) verify_results(results);
  if (settings_.reads()) verify_bytes({memory().data(), memory().size()});
  if (settings_.writes()) verify_bytes(read_file());
  for (int64_t i = 0; settings_.call == Call::Getrusage && i < settings_.calls(); ++i) {
    rusage usage{};
    std::memcpy(&usage, &memory()[i * sizeof usage], sizeof usage);
    expect(usage.ru_maxrss > 0, "call ", i, " stored no usage");
  }
}

void Workload::verify_results(Ints results) const {
  for (int64_t i = 0; i < std::ssize(results); ++i) {
    int64_t expected = settings_.bytes_per_call();
    if (settings_.call == Call::Lseek) expected = i;
    if (settings_.call == Call::Size) expected = std::ssize(pattern_);
    if (settings_.call == Call::Handler) expected = handled(i);
    expect(settings_.call == Call::Open ? results[i] >= 0 : results[i] == expected, "call ", i, " gave ", results[i]);
  }
  if (settings_.call != Call::Open) return;
  std::vector<int64_t> files = results.copy();
  std::ranges::sort(files);
  expect(std::ranges::adjacent_find(files) == files.end(), "two opens gave one file");
}

void Workload::verify_bytes(std::string_view got) const {
  expect(got.size() == pattern_.size(), "the file has ", got.size(), " bytes, not ", pattern_.size());
  // Callers that share the file's position take their turns in any order.
  if (settings_.callers() > 1 && (settings_.call == Call::Read || settings_.call == Call::Write)) {
    const size_t piece = settings_.bytes_per_call();
    expect(sorted_pieces(got, piece) == sorted_pieces(pattern_, piece), "the calls did not move each piece once");
  } else if (got != pattern_) {
    expect(false, "byte ", std::ranges::mismatch(got, pattern_).in1 - got.begin(), " is wrong");
  }
}

}  // namespace accy::syscall_bench
