// Reading and writing files, with errors that name them.
#include "files.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <random>
#include <system_error>
#include <tuple>

namespace accy::cli {
namespace {

namespace fs = std::filesystem;

constexpr int ending_signals[] = {SIGHUP, SIGINT, SIGTERM};
std::atomic<int> deferred_signal = 0;

[[noreturn]] void fail_to(std::string_view verb, std::string_view name, int error = errno) {
  throw Error(ACCY_ERROR_INVALID_ARGUMENT,
              concat("cannot ", verb, ' ', name, ": ", std::generic_category().message(error)));
}

void write_all(std::FILE* file, std::string_view name, std::string_view bytes) {
  constexpr size_t between_signal_checks = size_t{16} << 20;
  while (!bytes.empty()) {
    if (deferred_signal != 0) fail_to("write", name, EINTR);
    const size_t count = std::min(bytes.size(), between_signal_checks);
    if (std::fwrite(bytes.data(), 1, count, file) != count) fail_to("write", name);
    bytes.remove_prefix(count);
  }
}

File open_to_write(const std::string& path, const char* mode, std::string_view name) {
  File file(std::fopen(path.c_str(), mode));
  if (!file) fail_to("write", name);
  return file;
}

std::string path_of(const File& file) { return concat("/proc/self/fd/", fileno(file.get())); }

/// A file that leaves nothing behind if the process is killed. Null where the system has none, as on NFS.
File open_unnamed(const fs::path& folder) {
  const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, DEFFILEMODE);
  File file(descriptor < 0 ? nullptr : fdopen(descriptor, "wb"));
  return file && access(path_of(file).c_str(), F_OK) == 0 ? std::move(file) : nullptr;
}

void write_parts(const File& file, std::string_view name, List<std::string_view> parts) {
  for (const std::string_view part : parts) write_all(file.get(), name, part);
  if (std::fflush(file.get()) != 0) fail_to("write", name);
}

void finish_writing(File file, std::string_view name) {
  if (std::fclose(file.release()) != 0) fail_to("write", name);
}

bool names_descriptor(const fs::path& path) {
  std::error_code error;
  return fs::is_symlink(path, error) && fs::equivalent(path.parent_path(), "/proc/self/fd", error);
}

/// Where symbolic links lead, though nothing may be there yet. /dev/stdout leads to a descriptor, and no further.
fs::path end_of_links(fs::path path) {
  while (!names_descriptor(path) && fs::is_symlink(path)) path = path.parent_path() / fs::read_symlink(path);
  return path;
}

/// It goes on where the descriptor stands. Opening its path anew would empty the file, or fail for a socket.
File open_descriptor(const fs::path& path, std::string_view name) {
  finish_printing();
  File file(fdopen(dup(std::stoi(path.filename())), "wb"));
  if (!file) fail_to("write", name);
  return file;
}

/// A private file stays private, and its owner's.
void inherit_access(const File& file, const struct stat& earlier) {
  const int descriptor = fileno(file.get());
  fchmod(descriptor, earlier.st_mode & ACCESSPERMS);
  // Only root may give a file away.
  if (fchown(descriptor, earlier.st_uid, earlier.st_gid) != 0) std::ignore = fchown(descriptor, -1, earlier.st_gid);
}

/// Such as /dev/zero, which has no end.
bool is_device(std::FILE* file) {
  struct stat status{};
  return fstat(fileno(file), &status) == 0 && S_ISCHR(status.st_mode) && !isatty(fileno(file));
}

/// Without SA_RESTART, so that a write to a stalled pipe ends too.
auto set_handler(int number, void (*handler)(int)) {
  struct sigaction action{};
  struct sigaction earlier{};
  action.sa_handler = handler;
  sigaction(number, &action, &earlier);
  return earlier.sa_handler;
}

}  // namespace

Contents::~Contents() {
  if (data_) munmap(data_, capacity_);
}

bool Contents::reserve(size_t capacity) {
  void* data = data_ ? mremap(data_, capacity_, capacity, MREMAP_MAYMOVE)
                     : mmap(nullptr, capacity, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (data == MAP_FAILED) return false;
  madvise(data, capacity, MADV_HUGEPAGE);
  data_ = static_cast<char*>(data);
  capacity_ = capacity;
  return true;
}

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "<stdin>" : path),
      file_(path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(path.c_str(), "rb")) {
  if (!file_) fail_to("read", name_);
}

size_t InputFile::read(void* to, size_t bytes) {
  const size_t count = std::fread(to, 1, bytes, file_.get());
  if (std::ferror(file_.get())) fail_to("read", name_);
  return count;
}

Contents InputFile::read_all() {
  constexpr uint64_t most_bytes = uint64_t{4} << 30;
  constexpr uint64_t first_guess = 1 << 16;
  Contents contents;
  for (uint64_t size = bytes_left().value_or(first_guess); contents.size_ == contents.capacity_;) {
    if (std::max<uint64_t>(size, contents.size_) > most_bytes)
      fail("a program may have at most 4 GiB: pass its large constants as arguments", ACCY_ERROR_LIMIT);
    if (contents.size_ > 0 && is_device(file_.get())) fail("this is a device, and not a program");
    // The spare byte lets the read find the end.
    if (!contents.reserve(size + 1))
      fail(concat("out of memory for ", size, " bytes of the program"), ACCY_ERROR_OUT_OF_MEMORY);
    contents.size_ += read(contents.data_ + contents.size_, contents.capacity_ - contents.size_);
    size = std::min(2 * size + first_guess, most_bytes);
  }
  return contents;
}

std::optional<uint64_t> InputFile::bytes_left() const {
  struct stat status{};
  if (fstat(fileno(file_.get()), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return std::max<off_t>(status.st_size - ftello(file_.get()), 0);
}

void InputFile::fail(std::string_view cause, accy_error_code code) const {
  throw Error(code, concat(name_, ": ", cause));
}

// A signal that would end the process waits until the destructor has cleaned up.
OutputFiles::OutputFiles() {
  for (const int number : ending_signals) {
    earlier_handlers_.push_back(set_handler(number, [](int received) { deferred_signal = received; }));
    if (earlier_handlers_.back() == SIG_IGN) set_handler(number, SIG_IGN);
  }
}

OutputFiles::~OutputFiles() {
  undo();
  for (size_t i = 0; i < earlier_handlers_.size(); ++i) set_handler(ending_signals[i], earlier_handlers_[i]);
  if (const int number = deferred_signal.exchange(0)) std::raise(number);
}

void OutputFiles::add(const std::string& path, List<std::string_view> parts) {
  struct stat status{};
  const bool exists = stat(path.c_str(), &status) == 0;
  if (!exists && errno != ENOENT) fail_to("write", path);
  const fs::path target = end_of_links(path);
  if (exists && (names_descriptor(target) || !S_ISREG(status.st_mode))) {
    File file = names_descriptor(target) ? open_descriptor(target, path) : open_to_write(path, "wb", path);
    write_parts(file, path, parts);
    finish_writing(std::move(file), path);
    return;
  }
  if (exists && access(path.c_str(), W_OK) != 0) fail_to("write", path);  // which renaming would not ask
  const std::string stem = target.parent_path() / concat(".accy-", getpid(), '-', std::random_device()());
  const std::string temporary = stem + ".new";
  File file = open_unnamed(target.parent_path());
  const bool is_unnamed = file != nullptr;
  if (!is_unnamed) file = open_to_write(temporary, "wbx", path);
  staged_.push_back({target, temporary, stem + ".old"});
  if (exists) inherit_access(file, status);
  write_parts(file, path, parts);
  if (is_unnamed && linkat(AT_FDCWD, path_of(file).c_str(), AT_FDCWD, temporary.c_str(), AT_SYMLINK_FOLLOW) != 0)
    fail_to("write", path);
  finish_writing(std::move(file), path);
}

void OutputFiles::commit() {
  if (deferred_signal != 0) fail_to("write", "the files", EINTR);
  for (Staged& file : staged_) {
    // Nothing can fail after the last file, so that one needs no backup, and is replaced in one step.
    if (&file != &staged_.back()) {
      // With a link, a kill at any moment leaves a whole file at the path. Some file systems have no links.
      file.backed_up =
          link(file.path.c_str(), file.backup.c_str()) == 0 || std::rename(file.path.c_str(), file.backup.c_str()) == 0;
      if (!file.backed_up && errno != ENOENT) fail_to("replace", file.path);
    }
    file.placed = std::rename(file.temporary.c_str(), file.path.c_str()) == 0;
    if (!file.placed) fail_to("write", file.path);
  }
  for (const Staged& file : staged_)
    if (file.backed_up) unlink(file.backup.c_str());
  staged_.clear();
}

void OutputFiles::undo() noexcept {
  for (const Staged& file : staged_) {
    if (!file.placed || !file.backed_up) unlink((file.placed ? file.path : file.temporary).c_str());
    // Renaming leaves both names if they are of one file.
    if (file.backed_up && std::rename(file.backup.c_str(), file.path.c_str()) == 0) unlink(file.backup.c_str());
  }
}

void create_folder(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) fail_to("create the folder", path, error.value());
}

void print(std::string_view text) { write_all(stdout, "standard output", text); }

void finish_printing() {
  if (std::fflush(stdout) != 0) fail_to("write", "standard output");
}

}  // namespace accy::cli
