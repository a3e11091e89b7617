// The system calls behind the host calls, and the checks in front of them.
#include "calls.hpp"

#include <fcntl.h>
#include <linux/openat2.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstring>

namespace accy::hostcall::server {
namespace {

using Kind = Grant::Kind;

int64_t or_errno(int64_t result) { return result < 0 ? -errno : result; }

// ---- Opening ----

/// Negative if they make no sense.
int system_flags(int64_t flags) {
  constexpr std::pair<int64_t, int> of_writing[] = {{ACCY_OPEN_CREATE, O_CREAT},
                                                    {ACCY_OPEN_EXCLUSIVE, O_EXCL},
                                                    {ACCY_OPEN_TRUNCATE, O_TRUNC},
                                                    {ACCY_OPEN_APPEND, O_APPEND}};
  if (flags == ACCY_OPEN_READ) return O_RDONLY;
  if (!(flags & ACCY_OPEN_WRITE)) return -1;
  int result = flags & ACCY_OPEN_READ ? O_RDWR : O_WRONLY;
  flags &= ~int64_t{ACCY_OPEN_READ | ACCY_OPEN_WRITE};
  for (const auto& [ours, theirs] : of_writing) {
    if (flags & ours) result |= theirs;
    flags &= ~ours;
  }
  return flags == 0 ? result : -1;
}

/// Sets errno if it fails. The system asks for another try where a rename may have misled it.
Descriptor open_beneath(const Descriptor& folder, const std::string& path, int flags) {
  constexpr int most_tries = 16;
  const open_how how{.flags = static_cast<uint64_t>(flags | O_CLOEXEC),
                     .mode = flags & O_CREAT ? 0666U : 0U,
                     .resolve = RESOLVE_BENEATH | RESOLVE_NO_MAGICLINKS};
  for (int tries = 1;; ++tries) {
    const auto number = static_cast<int>(::syscall(SYS_openat2, folder.number(), path.c_str(), &how, sizeof how));
    if (number >= 0 || errno != EAGAIN || tries == most_tries) return Descriptor(number);
  }
}

/// 0 for a regular file.
int64_t refusal_of(const Descriptor& file) {
  struct stat status{};
  if (::fstat(file.number(), &status) != 0) return -errno;
  return S_ISREG(status.st_mode) ? 0 : S_ISDIR(status.st_mode) ? -EISDIR : -EACCES;
}

/// Merely opening a FIFO or a device can block or have an effect, so this looks first. It looks again afterwards, as
/// the name may have come to mean another file.
int64_t open_regular(const Descriptor& folder, const std::string& path, int flags, Descriptor& file) {
  if (const Descriptor seen = open_beneath(folder, path, O_PATH))
    if (const int64_t refusal = refusal_of(seen)) return refusal;
  file = open_beneath(folder, path, flags | O_NONBLOCK | O_NOCTTY);
  return file ? refusal_of(file) : -errno;
}

// ---- Streams ----

bool is_ready(const Grant& stream, short event, int milliseconds) {
  pollfd wanted{stream.descriptor.number(), event, 0};
  return ::poll(&wanted, 1, milliseconds) != 0;
}

/// Runs `action` once it will not block. Under the lock, no other caller uses up what this one has found.
int64_t when_ready(Grant& stream, short event, Callback<bool()> is_abandoned, Callback<int64_t()> action) {
  constexpr int patience_milliseconds = 20;
  while (!is_abandoned()) {
    if (const std::scoped_lock lock(stream.stream_mutex); is_ready(stream, event, 0)) return or_errno(action());
    is_ready(stream, event, patience_milliseconds);
  }
  return -ECANCELED;
}

/// A pipe that is ready takes PIPE_BUF bytes without blocking.
int64_t write_stream(Grant& stream, std::span<char> bytes, Callback<bool()> is_abandoned) {
  size_t done = 0;
  while (done < bytes.size()) {
    const int64_t written = when_ready(stream, POLLOUT, is_abandoned, [&] {
      return ::write(stream.descriptor.number(), &bytes[done], std::min<size_t>(bytes.size() - done, PIPE_BUF));
    });
    if (written <= 0) return done == 0 ? written : static_cast<int64_t>(done);
    done += written;
  }
  return static_cast<int64_t>(done);
}

bool may_block(const Grant& file) {
  return file.is_stream && !(::fcntl(file.descriptor.number(), F_GETFL) & O_NONBLOCK);
}

}  // namespace

int64_t Executor::execute(const Request& request, Callback<bool()> is_abandoned) {
  switch (request.call()) {
    case protocol::Nop: return 0;
    case protocol::Open: return open(request);
    case protocol::Close: return close(request);
    case protocol::Read:
    case protocol::Write:
    case protocol::Pread:
    case protocol::Pwrite: return transfer(request, is_abandoned);
    case protocol::Lseek: return lseek(request);
    case protocol::Size: return size(request);
    case protocol::Getrusage: return getrusage(request);
    case protocol::Handler: return run_handler(request);
    case protocol::TooMany: return -ENOBUFS;
    default: return -ENOSYS;
  }
}

Executor::Range Executor::range_of(const Request& request, size_t first, accy_access access) const {
  Held grant = grants_.find(Kind::Memory, request.arguments[first]);
  const auto offset = static_cast<uint64_t>(request.arguments[first + 1]);
  const auto bytes = static_cast<uint64_t>(request.arguments[first + 2]);
  if (!grant || !grant->allows(access) || offset > grant->memory.size() || bytes > grant->memory.size() - offset)
    return {};
  const std::span<char> range = grant->memory.subspan(offset, bytes);
  return {std::move(grant), range};
}

Held Executor::file_of(const Request& request, accy_access access) const {
  const Held file = grants_.find(Kind::File, request.arguments[0]);
  return file && file->allows(access) ? file : nullptr;
}

int64_t Executor::open(const Request& request) {
  static_assert(int{ACCY_OPEN_READ} == ACCY_READ && int{ACCY_OPEN_WRITE} == ACCY_WRITE);
  const Held folder = grants_.find(Kind::Folder, request.arguments[0]);
  const Range name = range_of(request, 1, ACCY_READ);
  const int flags = system_flags(request.arguments[4]);
  const auto access = static_cast<accy_access>(request.arguments[4] & ACCY_READ_WRITE);
  if (!folder) return -EBADF;
  if (!name.grant) return -EFAULT;
  if (flags < 0) return -EINVAL;
  if (!folder->allows(access)) return -EACCES;
  if (name.bytes.size() >= PATH_MAX) return -ENAMETOOLONG;
  const std::string path(name.bytes.begin(), name.bytes.end());
  if (path.find('\0') != std::string::npos) return -EINVAL;

  Held file = std::make_shared<Grant>(Kind::File, access);
  file->was_opened_by_kernel = true;
  const bool has_room = open_files_++ < options_.open_files;
  if (const int64_t refusal = has_room ? open_regular(folder->descriptor, path, flags, file->descriptor) : -EMFILE) {
    --open_files_;
    return refusal;
  }
  return grants_.add(std::move(file));
}

Held Executor::remove_file(int64_t handle) {
  Held file = grants_.remove(Kind::File, handle);
  if (file && file->was_opened_by_kernel) --open_files_;
  return file;
}

int64_t Executor::close(const Request& request) {
  const Held file = remove_file(request.arguments[0]);
  if (!file) return -EBADF;
  // Other calls may still be using the descriptor. Closing a duplicate flushes the file, and gives the same errors.
  const int duplicate = ::fcntl(file->descriptor.number(), F_DUPFD_CLOEXEC, 0);
  return duplicate < 0 ? 0 : or_errno(::close(duplicate));
}

int64_t Executor::transfer(const Request& request, Callback<bool()> is_abandoned) const {
  const bool reads = request.call() == protocol::Read || request.call() == protocol::Pread;
  const Held file = file_of(request, reads ? ACCY_READ : ACCY_WRITE);
  const Range range = range_of(request, 1, reads ? ACCY_WRITE : ACCY_READ);
  if (!file) return -EBADF;
  if (!range.grant) return -EFAULT;

  const int descriptor = file->descriptor.number();
  char* const data = range.bytes.data();
  const size_t bytes = range.bytes.size();
  const auto read = [&] { return ::read(descriptor, data, bytes); };
  switch (request.call()) {
    case protocol::Pread: return or_errno(::pread(descriptor, data, bytes, Transfer(request).position));
    case protocol::Pwrite: return or_errno(::pwrite(descriptor, data, bytes, Transfer(request).position));
    case protocol::Read:
      return bytes > 0 && may_block(*file) ? when_ready(*file, POLLIN, is_abandoned, read) : or_errno(read());
    default:
      return may_block(*file) ? write_stream(*file, range.bytes, is_abandoned)
                              : or_errno(::write(descriptor, data, bytes));
  }
}

size_t Executor::read_together(List<Request> reads) const {
  const Held file = file_of(reads.front(), ACCY_READ);
  if (!file || file->is_stream) return 0;
  std::vector<Held> held;
  std::vector<iovec> pieces;
  for (const Request& read : reads) {
    Range range = range_of(read, 1, ACCY_WRITE);
    if (!range.grant) break;
    held.push_back(std::move(range.grant));
    if (!pieces.empty() && static_cast<char*>(pieces.back().iov_base) + pieces.back().iov_len == range.bytes.data())
      pieces.back().iov_len += range.bytes.size();
    else
      pieces.push_back({range.bytes.data(), range.bytes.size()});
  }

  int64_t got = ::preadv(file->descriptor.number(), pieces.data(), static_cast<int>(pieces.size()),
                         Transfer(reads.front()).position);
  size_t whole = 0;
  while (whole < held.size() && (got -= Transfer(reads[whole]).bytes) >= 0) ++whole;
  return whole;
}

int64_t Executor::lseek(const Request& request) const {
  const Held file = file_of(request, 0);
  const int64_t whence = request.arguments[2];
  if (!file) return -EBADF;
  if (whence < 0 || whence > INT_MAX) return -EINVAL;
  return or_errno(::lseek(file->descriptor.number(), request.arguments[1], static_cast<int>(whence)));
}

int64_t Executor::size(const Request& request) const {
  const Held file = file_of(request, 0);
  if (!file) return -EBADF;
  struct stat status{};
  return ::fstat(file->descriptor.number(), &status) == 0 ? status.st_size : -errno;
}

int64_t Executor::getrusage(const Request& request) const {
  if (!(options_.flags & ACCY_HOSTCALL_ALLOW_GETRUSAGE)) return -EPERM;
  const Range range = range_of(request, 0, ACCY_WRITE);
  rusage usage{};
  if (!range.grant || range.bytes.size() < sizeof usage) return -EFAULT;
  if (::getrusage(RUSAGE_SELF, &usage) != 0) return -errno;
  std::memcpy(range.bytes.data(), &usage, sizeof usage);
  return 0;
}

int64_t Executor::run_handler(const Request& request) const {
  const auto& arguments = request.arguments;
  const Held handler = grants_.find(Kind::Handler, arguments[0]);
  const Range range = range_of(request, 1, 0);
  if (!handler) return -ENOSYS;
  if (!range.grant && (arguments[1] != 0 || arguments[3] != 0)) return -EFAULT;
  try {
    return handler->run({sizeof(accy_hostcall_request),
                         range.grant ? range.grant->access : 0,
                         range.bytes.data(),
                         range.bytes.size(),
                         {arguments[4], arguments[5], arguments[6], arguments[7]}});
  } catch (const Error& error) {
    throw Error(error.code, concat("the handler '", handler->name, "' failed: ", error.message));
  }
}

}  // namespace accy::hostcall::server
