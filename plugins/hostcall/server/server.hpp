// The server: answers every request once, in time, and keeps the failures that no kernel sees.
#pragma once

#include "calls.hpp"
#include "crew.hpp"

namespace accy::hostcall::server {

/// Throws if an option is out of its range.
accy_hostcall_options with_defaults(accy_hostcall_options options);

/// accy_hostcall_api describes its functions.
class Server {
 public:
  /// The options have their defaults.
  Server(const accy_hostcall_options& options, void* mailbox);
  ~Server() { stop(); }

  void revoke(int64_t handle);
  void wake() { crew_.wake(); }
  void drain();
  void stop();
  accy_hostcall_counts counts() const { return {sizeof(accy_hostcall_counts), answers_, merged_reads_}; }

  Grants grants;

 private:
  using Clock = std::chrono::steady_clock;

  /// When the watchman first saw a slot's request.
  struct Sighting {
    int64_t word = 0;
    Clock::time_point time;
  };

  bool serve(size_t& cursor, Callback<void()> on_taken);
  Work::Survey survey();

  void serve_alone(const Request& request);
  /// The pread and those adjacent to it that it could take, in the order of the file.
  std::vector<Request> take_adjacent_reads(const Request& first);
  void serve_together(List<Request> reads);
  void answer(const Request& request, int64_t result, const Error* failure = nullptr);
  void wait_for_posted_calls();

  const std::chrono::duration<double> timeout_;
  Mailbox mailbox_;
  Executor executor_;
  std::vector<Sighting> sightings_;
  std::atomic<uint64_t> answers_ = 0;
  std::atomic<uint64_t> merged_reads_ = 0;

  std::mutex failure_mutex_;
  std::optional<Error> first_failure_;
  uint64_t failures_ = 0;

  std::mutex stop_mutex_;
  std::atomic<bool> is_stopping_ = false;
  std::atomic<bool> is_stopped_ = false;

  Crew crew_;  // last, since its threads use all the rest
};

}  // namespace accy::hostcall::server
