// The server's side of the protocol: finding, taking and answering requests, from any number of threads.
#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <vector>

#include "../protocol.hpp"

namespace accy::hostcall::server {

/// A copy of what a kernel asks for, which it can no longer change. Nothing in it has been checked.
struct Request {
  int64_t call() const { return protocol::call_of(word); }
  bool is_posted() const { return (word & protocol::posted_bit) != 0; }

  size_t slot = 0;
  int64_t word = 0;
  int64_t previous = 0;  // the slot's request before it
  std::array<int64_t, protocol::most_arguments> arguments{};
};

class Mailbox {
 public:
  Mailbox(void* words, size_t slots) : words_(static_cast<int64_t*>(words)), states_(slots) {
    for (size_t slot = 0; slot < slots; ++slot) reply(slot).store(protocol::serving_bit);
  }

  size_t slots() const { return states_.size(); }

  /// The slot's request that has no answer yet, taken or not.
  std::optional<Request> unanswered(size_t slot) const {
    // In this order, the word is never older than `previous`.
    const int64_t previous = states_[slot].answered.load(std::memory_order_acquire);
    const int64_t word = at(slot).load(std::memory_order_acquire);
    if (word == previous) return std::nullopt;
    return Request{slot, word, previous};
  }

  /// The slot's request with its arguments, if nobody has taken it and it is its turn.
  std::optional<Request> peek(size_t slot) const {
    std::optional<Request> request = unanswered(slot);
    if (!request || is_taken(*request) || is_held_back(*request)) return std::nullopt;
    const size_t first = protocol::first_argument_word(slots(), slot);
    for (size_t i = 0; i < protocol::most_arguments; ++i)
      request->arguments[i] = at(first + i).load(std::memory_order_relaxed);
    return request;
  }

  /// Succeeds for one thread.
  bool take(const Request& request) {
    int64_t expected = request.previous;
    return states_[request.slot].taken.compare_exchange_strong(expected, request.word);
  }

  bool is_answered(const Request& request) const { return states_[request.slot].answered != request.previous; }

  /// Of a request that has been taken. Only the first answer counts, and is told so.
  bool answer(const Request& request, int64_t result) {
    int64_t expected = request.previous;
    if (!states_[request.slot].answered.compare_exchange_strong(expected, request.word)) return false;

    int64_t word = (result << protocol::result_shift) | (request.word & protocol::parity_bit);
    if (word >> protocol::result_shift != result) {
      at(protocol::wide_result_word(slots(), request.slot)).store(result, std::memory_order_relaxed);
      word |= protocol::wide_bit;
    }
    const std::atomic_ref<int64_t> place = reply(request.slot);
    for (int64_t old = place.load(); !place.compare_exchange_weak(old, word | (old & protocol::serving_bit));) {
    }
    return true;
  }

  /// From now on, no kernel waits for an answer.
  void close() {
    for (size_t slot = 0; slot < slots(); ++slot) reply(slot).fetch_and(~protocol::serving_bit);
  }

 private:
  /// The last request of a slot to get so far.
  struct State {
    std::atomic<int64_t> taken = 0;
    std::atomic<int64_t> answered = 0;
  };

  std::atomic_ref<int64_t> at(size_t word) const { return std::atomic_ref(words_[word]); }
  std::atomic_ref<int64_t> reply(size_t slot) const { return at(protocol::reply_word(slots(), slot)); }

  bool is_taken(const Request& request) const { return states_[request.slot].taken != request.previous; }

  /// Whether the call that its thread posted before it is still under way.
  bool is_held_back(const Request& request) const {
    const int64_t ticket = request.word >> protocol::ticket_shift;
    const auto slot = static_cast<size_t>(protocol::slot_of(ticket));
    if (slot >= slots() || slot == request.slot) return false;
    const std::optional<Request> earlier = unanswered(slot);
    return earlier && ((earlier->word ^ ticket) & protocol::sequence_mask) == 0;
  }

  int64_t* words_;
  std::vector<State> states_;
};

}  // namespace accy::hostcall::server
