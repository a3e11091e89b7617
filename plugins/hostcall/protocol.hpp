// The words that a kernel and the server exchange. Each has one writer, so no read-modify-write crosses the bus.
//
// A caller locks a slot, stores its arguments and then a request with the slot's next sequence number. The server
// answers with a reply of that number's parity. A caller that posts does not wait for it: the slot's next one does.
#pragma once

#include <accy/hostcall.h>

#include <string_view>

namespace accy::hostcall::protocol {

#define ACCY_ROW(Name, text, arguments, traits, summary) Name,
enum CallNumber : int64_t {
  ACCY_HOSTCALL_OPS(ACCY_ROW)
  /// Made in place of a call at kernel scope for which the locks have no room.
  TooMany
};
#undef ACCY_ROW

struct CallInfo {
  std::string_view name;
  size_t argument_count;
  uint32_t traits;
  std::string_view summary;
};

#define ACCY_ROW(Name, text, arguments, traits, summary) {text, arguments, traits, summary},
inline constexpr CallInfo calls[] = {ACCY_HOSTCALL_OPS(ACCY_ROW)};
#undef ACCY_ROW

// ---- The mailbox: each slot's request, then each one's reply, wide result and arguments ----

constexpr int slot_bits = 12;
constexpr int most_arguments = 8;
constexpr int words_per_slot = 3 + most_arguments;

// These and the functions below serve both the server's numbers and a kernel's.
auto reply_word(const auto& slots, const auto& slot) { return slots + slot; }
auto wide_result_word(const auto& slots, const auto& slot) { return slots * 2 + slot; }
auto first_argument_word(const auto& slots, const auto& slot) { return slots * 3 + slot * most_arguments; }

// ---- A ticket names a posted call, and 0 none ----

constexpr int sequence_bits = 22;
constexpr int64_t sequence_mask = (int64_t{1} << sequence_bits) - 1;

auto make_ticket(const auto& slot, const auto& sequence) { return ((slot + 1) << sequence_bits) | sequence; }
constexpr int64_t slot_of(int64_t ticket) { return (ticket >> sequence_bits) - 1; }

// ---- A request. From the lowest bit: the sequence number, the call, whether it is posted, and the ticket of the
// call that must be over first ----

constexpr int call_bits = 5;
constexpr int64_t posted_bit = int64_t{1} << (sequence_bits + call_bits);
constexpr int ticket_shift = sequence_bits + call_bits + 1;
static_assert(ticket_shift + sequence_bits + slot_bits + 1 < 64);

auto make_request(const auto& sequence, const auto& call, bool posted, const auto& after) {
  return sequence | (call << sequence_bits) | (posted ? posted_bit : 0) | (after << ticket_shift);
}
constexpr int64_t call_of(int64_t request) { return (request >> sequence_bits) & ((1 << call_bits) - 1); }

// ---- A reply. It holds the result above these bits, which saves a trip over the bus, unless that is too wide ----

constexpr int64_t parity_bit = 1;
constexpr int64_t serving_bit = 2;  // so that a mailbox of zeros, which has no server, holds up nobody
constexpr int64_t wide_bit = 4;
constexpr int result_shift = 3;

auto answers(const auto& reply, const auto& sequence) { return ((reply ^ sequence) & parity_bit) == 0; }

// ---- The locks: each slot's lock, then a meeting for each call at kernel scope ----

constexpr int64_t held_bit = 1;
constexpr int64_t unanswered_bit = 2;  // its last caller did not see the reply
constexpr int lock_sequence_shift = 2;

constexpr int words_per_meeting = 3;

}  // namespace accy::hostcall::protocol
