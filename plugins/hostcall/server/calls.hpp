// Carrying out a request, as far as the grants allow.
#pragma once

#include "grants.hpp"
#include "mailbox.hpp"

namespace accy::hostcall::server {

/// Any thread may use it.
class Executor {
 public:
  Executor(Grants& grants, const accy_hostcall_options& options) : grants_(grants), options_(options) {}

  /// Returns the result or a negated errno, and throws if a handler fails. A call that waits for a stream ends once
  /// `is_abandoned`.
  int64_t execute(const Request& request, Callback<bool()> is_abandoned);

  /// Carries out preads of one file, each of which starts where the one before ends, with one system call. Returns how
  /// many of them got all their bytes; the others are left to `execute`.
  size_t read_together(List<Request> reads) const;

  /// Null if there is no such file.
  Held remove_file(int64_t handle);

 private:
  /// A checked part of granted memory.
  struct Range {
    Held grant;  // null if the check failed
    std::span<char> bytes;
  };

  /// From the three arguments that start at `first`.
  Range range_of(const Request& request, size_t first, accy_access access) const;
  Held file_of(const Request& request, accy_access access) const;

  int64_t open(const Request& request);
  int64_t close(const Request& request);
  int64_t transfer(const Request& request, Callback<bool()> is_abandoned) const;
  int64_t lseek(const Request& request) const;
  int64_t size(const Request& request) const;
  int64_t getrusage(const Request& request) const;
  int64_t run_handler(const Request& request) const;

  Grants& grants_;
  const accy_hostcall_options options_;
  std::atomic<int64_t> open_files_ = 0;
};

/// The arguments of a read or a write.
struct Transfer {
  explicit Transfer(const Request& request)
      : file(request.arguments[0]), bytes(request.arguments[3]), position(request.arguments[4]) {}

  int64_t file, bytes, position;
};

}  // namespace accy::hostcall::server
