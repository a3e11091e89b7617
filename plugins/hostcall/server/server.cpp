// Serves the mailbox.
#include "server.hpp"

#include <algorithm>
#include <bit>
#include <system_error>

namespace accy::hostcall::server {
namespace {

constexpr uint32_t most_slots = 1 << protocol::slot_bits;
constexpr uint32_t most_threads = 4096;
constexpr uint32_t most_kernel_calls = 1 << 24;
/// Past this, two threads that copy are worth more than the system call that merging saves.
constexpr int64_t most_merged_bytes = 128 << 10;
constexpr size_t most_merged_reads = 256;

void wait_until(Callback<bool()> condition) {
  while (!condition()) std::this_thread::sleep_for(std::chrono::microseconds(20));
}

bool is_small_pread(const Request& request) {
  const Transfer read(request);
  return request.call() == protocol::Pread && !request.is_posted() && read.bytes > 0 &&
         read.bytes <= most_merged_bytes / 2 && read.position >= 0 && read.position <= INT64_MAX - read.bytes;
}

/// What is wrong with the result of a posted call, or nothing.
std::string complaint_about(const Request& request, int64_t result) {
  constexpr int64_t most_errno = 4095;
  const int64_t call = request.call();
  const bool is_short = (call == protocol::Write || call == protocol::Pwrite) && result < Transfer(request).bytes;
  const bool is_errno = result < 0 && result >= -most_errno;
  if (!is_short && !is_errno) return {};
  if (call == protocol::TooMany) return "a launch made more calls at kernel scope than the option kernel_calls allows";
  return concat("a posted ", call < protocol::TooMany ? protocol::calls[call].name : "call", " failed: ",
                is_errno ? std::generic_category().message(static_cast<int>(-result))
                         : concat("it wrote ", result, " of ", Transfer(request).bytes, " bytes"));
}

}  // namespace

accy_hostcall_options with_defaults(accy_hostcall_options options) {
  const auto require = [](bool condition, const auto&... cause) {
    if (!condition) throw Error(ACCY_ERROR_INVALID_ARGUMENT, concat("a server's option ", cause...));
  };
  const cpu_set_t cores = allowed_cores();
  if (options.slots == 0) options.slots = 256;
  if (options.threads == 0) options.threads = std::clamp(CPU_COUNT(&cores), 1, 4);
  if (options.open_files == 0) options.open_files = 64;
  if (options.kernel_calls == 0) options.kernel_calls = 1024;
  if (options.timeout == 0) options.timeout = 60;
  require(std::has_single_bit(options.slots) && options.slots <= most_slots, "slots must be a power of two up to ",
          most_slots, ", not ", options.slots);
  require(options.threads <= most_threads, "threads must be at most ", most_threads);
  require(options.kernel_calls <= most_kernel_calls, "kernel_calls must be at most ", most_kernel_calls);
  require(options.timeout > 0, "timeout must be positive");
  return options;
}

Server::Server(const accy_hostcall_options& options, void* mailbox)
    : timeout_(options.timeout),
      mailbox_(mailbox, options.slots),
      executor_(grants, options),
      sightings_(options.slots),
      crew_({std::bind_front(&Server::serve, this), std::bind_front(&Server::survey, this)}, options.threads,
            options.slots) {}

// ---- On the server's threads ----

bool Server::serve(size_t& cursor, Callback<void()> on_taken) {
  for (size_t i = 0; i < mailbox_.slots(); ++i) {
    const size_t slot = (cursor + i) & (mailbox_.slots() - 1);
    const std::optional<Request> request = mailbox_.peek(slot);
    if (!request || !mailbox_.take(*request)) continue;
    cursor = slot + 1;
    std::vector<Request> reads;
    try {
      reads = take_adjacent_reads(*request);
      on_taken();
      reads.empty() ? serve_alone(*request) : serve_together(reads);
    } catch (const std::bad_alloc&) {
      mailbox_.answer(*request, -ENOMEM);
      for (const Request& read : reads) mailbox_.answer(read, -ENOMEM);
    }
    return true;
  }
  return false;
}

void Server::serve_alone(const Request& request) {
  // Its kernel has been told that it failed.
  const auto is_abandoned = [&] { return mailbox_.is_answered(request) || (is_stopping_ && !request.is_posted()); };
  try {
    answer(request, is_abandoned() ? -ECANCELED : executor_.execute(request, is_abandoned));
  } catch (const Error& failure) {
    answer(request, -EIO, &failure);
  }
}

std::vector<Request> Server::take_adjacent_reads(const Request& first) {
  std::vector<Request> reads;
  if (!is_small_pread(first)) return reads;
  int64_t begin = Transfer(first).position;
  int64_t end = begin + Transfer(first).bytes;
  for (size_t i = 1; i < std::min(mailbox_.slots(), most_merged_reads); ++i) {
    const std::optional<Request> next = mailbox_.peek((first.slot + i) & (mailbox_.slots() - 1));
    if (!next || !is_small_pread(*next)) break;
    const Transfer read(*next);
    const bool is_adjacent = read.position == end || read.position + read.bytes == begin;
    if (read.file != Transfer(first).file || !is_adjacent || end - begin + read.bytes > most_merged_bytes) break;
    reads.reserve(most_merged_reads);  // a read that is taken must not be lost
    if (!mailbox_.take(*next)) break;
    reads.push_back(*next);
    begin = std::min(begin, read.position);
    end = std::max(end, read.position + read.bytes);
  }
  if (!reads.empty()) reads.push_back(first);
  std::ranges::sort(reads, {}, [](const Request& read) { return Transfer(read).position; });
  return reads;
}

void Server::serve_together(List<Request> reads) {
  const size_t whole = is_stopping_ ? 0 : executor_.read_together(reads);
  if (whole > 1) merged_reads_ += whole;
  for (const Request& read : reads.first(whole)) answer(read, Transfer(read).bytes);
  for (const Request& read : reads.subspan(whole)) serve_alone(read);
}

void Server::answer(const Request& request, int64_t result, const Error* failure) {
  const std::string complaint = request.is_posted() && !failure ? complaint_about(request, result) : std::string();
  const bool has_failed = failure || !complaint.empty();
  // Whoever has seen the answer finds it counted, and finds its failure.
  std::unique_lock lock(failure_mutex_, std::defer_lock);
  if (has_failed) lock.lock();
  ++answers_;
  if (!mailbox_.answer(request, result))
    --answers_;
  else if (has_failed && failures_++ == 0)
    first_failure_ = failure ? *failure : Error(ACCY_ERROR_DEVICE, complaint);
}

Work::Survey Server::survey() {
  const Clock::time_point now = Clock::now();
  bool has_waiting_requests = false;
  for (size_t slot = 0; slot < mailbox_.slots(); ++slot) {
    const std::optional<Request> request = mailbox_.unanswered(slot);
    if (!request) continue;
    Sighting& sighting = sightings_[slot];
    if (sighting.word != request->word) sighting = {request->word, now};
    if (now - sighting.time > timeout_) {
      mailbox_.take(*request);
      answer(*request, -ETIMEDOUT);
    }
    has_waiting_requests |= mailbox_.peek(slot).has_value();
  }
  return {has_waiting_requests, answers_};
}

// ---- On the embedder's threads ----

void Server::wait_for_posted_calls() {
  std::vector<Request> posted;
  for (size_t slot = 0; slot < mailbox_.slots(); ++slot)
    if (const std::optional<Request> request = mailbox_.unanswered(slot); request && request->is_posted())
      posted.push_back(*request);
  if (!posted.empty()) wake();
  for (const Request& request : posted) {
    wait_until([&] { return mailbox_.is_answered(request) || is_stopped_; });
    if (is_stopped_ && mailbox_.take(request)) answer(request, -ECANCELED);
  }
}

void Server::drain() {
  wait_for_posted_calls();
  const std::scoped_lock lock(failure_mutex_);
  if (const uint64_t count = std::exchange(failures_, 0))
    throw Error(first_failure_->code,
                concat(first_failure_->message, count > 1 ? concat(" (the first of ", count, " failures)") : ""));
}

void Server::revoke(int64_t handle) {
  wait_for_posted_calls();
  Held grant = executor_.remove_file(handle);
  if (!grant) grant = grants.remove(Grant::Kind::Folder, handle);
  if (!grant) grant = grants.remove(Grant::Kind::Memory, handle);
  if (!grant) throw Error(ACCY_ERROR_NOT_FOUND, concat("the server has no file, folder or memory ", handle));
  const auto is_gone = grant->is_gone = std::make_shared<std::atomic<bool>>(false);
  grant.reset();
  wait_until([&] { return is_gone->load(); });
}

void Server::stop() {
  const std::scoped_lock lock(stop_mutex_);
  if (is_stopping_.exchange(true)) return;
  mailbox_.close();
  wait_for_posted_calls();
  crew_.dismiss();
  is_stopped_ = true;
}

}  // namespace accy::hostcall::server
