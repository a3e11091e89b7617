// The kernel's side of the protocol, for every backend.
//
// Threads may run in lockstep, and blocks one after another. So a thread waits for its own block only at a barrier, and
// for another block only where that has started and waits for nothing but the host.
#include "expansion.hpp"

#include <cerrno>

namespace accy::hostcall {
namespace {

using namespace kernel;
using namespace protocol;

constexpr Ordering from_host{Order::Acquire, Scope::System};
constexpr Ordering to_host{Order::Release, Scope::System};

/// A thread's use of the mailbox.
struct Caller {
  Caller(const Kernel& k, Op op)
      : k(k),
        mailbox(k.site, op.operand(MailboxOperand)),
        locks(k.site, op.operand(LocksOperand)),
        slots(mailbox.size() / words_per_slot),
        ticket(Long(k.site, op.operand(TicketOperand))),
        result(k.variable<int64_t>(0)) {}

  const Kernel& k;
  const Mailbox mailbox;
  const Locks locks;
  const Int slots;
  Var<int64_t> ticket, result;
};

/// One thread's call. It is a single loop in which each trip takes whatever steps it can, so that a thread that holds a
/// slot gives it back while others in lockstep with it still look for one. Each atomic operation stands only once,
/// since a vector target repeats it for each lane.
class Exchange {
 public:
  Exchange(Caller& caller, const Int& home, const Long& call, Values arguments, bool posted)
      : caller_(caller),
        k_(caller.k),
        call_(call),
        arguments_(arguments),
        posted_(posted),
        slot_(home & (caller.slots - 1)),
        stage_(select((caller.slots > 0) & (caller.locks.size() >= caller.slots), claiming, over)),
        lock_(k_.variable<int64_t>(0)) {}

  void build() {
    caller_.result = -ECANCELED;
    k_.do_while([&] {
      k_.when(stage_ == claiming, [&] { claim(); });
      k_.when((stage_ == checking) | (stage_ == waiting), [&] { look_at_reply(); });
      k_.when(stage_ == sending, [&] { send(); });
      k_.when((stage_ == moving_on) | (stage_ == leaving), [&] { unlock(); });
      slot_ = select(stage_ == claiming, (slot_ + probe_step) & (caller_.slots - 1), slot_);
      const Bool goes_on = stage_ != over;
      k_.when(goes_on, [&] { k_.pause(); });
      return goes_on;
    });
  }

 private:
  static constexpr int32_t claiming = 0;
  static constexpr int32_t checking = 1;  // whether the slot's last request has been answered
  static constexpr int32_t sending = 2;
  static constexpr int32_t waiting = 3;
  static constexpr int32_t moving_on = 4;  // to another slot
  static constexpr int32_t leaving = 5;
  static constexpr int32_t over = 6;
  /// Odd, so that it visits all slots, and past those of the thread's neighbours.
  static constexpr int32_t probe_step = 33;

  Long sequence() const { return lock_ >> lock_sequence_shift; }

  void claim() {
    lock_ = caller_.locks[slot_].atomic_or(held_bit, {Order::Acquire});
    stage_ = select((lock_ & held_bit) != 0, claiming, select((lock_ & unanswered_bit) != 0, checking, sending));
  }

  void look_at_reply() {
    const Long reply = bit_cast<int64_t>(caller_.mailbox[reply_word(caller_.slots, slot_)].atomic_load(from_host));
    const Bool is_answered = answers(reply, sequence());
    const Bool is_own = stage_ == waiting;
    if (!posted_) {
      caller_.result = select(is_answered & is_own, reply >> result_shift, caller_.result);
      k_.when(is_answered & is_own & ((reply & wide_bit) != 0),
              [&] { caller_.result = bit_cast<int64_t>(caller_.mailbox[wide_result_word(caller_.slots, slot_)]); });
    }
    lock_ = select(is_answered, lock_ & ~unanswered_bit, lock_);
    stage_ = select(is_answered, select(is_own, leaving, sending),
                    select((reply & serving_bit) == 0, leaving, select(is_own, waiting, moving_on)));
  }

  void send() {
    const Int first = first_argument_word(caller_.slots, slot_);
    // A thread of the server may still be peeking at the arguments of the request before.
    for (int32_t i = 0; i < std::ssize(arguments_); ++i)
      caller_.mailbox[first + i].atomic_store(bit_cast<uint64_t>(Long(k_.site, arguments_[i])),
                                              {Order::Relaxed, Scope::System});
    const Long next = (sequence() + 1) & sequence_mask;
    caller_.mailbox[slot_].atomic_store(bit_cast<uint64_t>(make_request(next, call_, posted_, caller_.ticket)),
                                        to_host);
    lock_ = (next << lock_sequence_shift) | unanswered_bit;
    stage_ = posted_ ? leaving : waiting;
    caller_.ticket = posted_ ? make_ticket(cast<int64_t>(slot_), next) : k_.constant<int64_t>(0);
    if (posted_) caller_.result = 0;
  }

  /// The lock was held, but a vendor's compiler cannot know that. If it knew that the loop ends here, it could move the
  /// unlocking behind the loop, where a lane waits for the others, which wait for its slot.
  void unlock() {
    const Long old = caller_.locks[slot_].atomic_exchange(lock_, {Order::Release});
    stage_ = select((stage_ == leaving) & ((old & held_bit) != 0), over, claiming);
  }

  Caller& caller_;
  const Kernel& k_;
  const Long call_;
  const Values arguments_;
  const bool posted_;
  Var<int32_t> slot_, stage_;
  Var<int64_t> lock_;  // what the slot's lock becomes when it is given back
};

/// A call in its scope, with the barriers that its ordering asks for.
class Expansion {
 public:
  Expansion(const Kernel& k, Op op, CallNumber call)
      : k_(k),
        op_(op),
        call_(call),
        mode_(mode_of(op)),
        caller_(k, op),
        thread_(k.thread_index(0) + (k.thread_index(1) + k.thread_index(2) * k.shape.y) * k.shape.x),
        block_(k.block_index<int64_t>(0) +
               (k.block_index<int64_t>(1) + k.block_index<int64_t>(2) * k.block_count<int64_t>(1)) *
                   k.block_count<int64_t>(0)) {}

  std::array<Value, 2> build() {
    const bool is_collective = mode_.scope != CallScope::WorkItem;
    const bool barrier_before = is_strong() || (is_collective && has(ACCY_HOSTCALL_GIVES));
    const bool barrier_after = is_strong() || (is_collective && has(ACCY_HOSTCALL_TAKES) && !mode_.posted);

    if (is_strong() || is_made_by_last_block()) finish_posted_calls();
    if (barrier_before) barrier();
    switch (mode_.scope) {
      case CallScope::WorkItem: exchange(thread_home(), k_.constant<int64_t>(call_)); break;
      case CallScope::WorkGroup:
        k_.when(thread_ == 0, [&] { exchange(cast<int32_t>(block_), k_.constant<int64_t>(call_)); });
        break;
      case CallScope::Kernel: k_.when(thread_ == 0, [&] { meet(); }); break;
    }
    if (is_collective && op_.result(0).use_count() > 0) {
      share_result();
      if (!barrier_before) barrier();  // in a loop, the next result must not overtake a reader of this one
    } else if (barrier_after) {
      barrier();
    }
    return {caller_.result.get().value, caller_.ticket.get().value};
  }

 private:
  bool has(uint32_t trait) const { return (calls[call_].traits & trait) != 0; }
  bool is_strong() const { return mode_.order == CallOrder::Strong; }
  bool is_made_by_last_block() const { return hostcall::is_made_by_last_block(calls[call_], mode_); }

  /// Neighbours start at neighbouring slots, where the server looks for reads to merge.
  Int thread_home() const { return cast<int32_t>(block_) * (k_.shape.x * k_.shape.y * k_.shape.z) + thread_; }

  void exchange(const Int& home, const Long& call) {
    Exchange(caller_, home, call, op_.operands().subspan(FirstArgument), mode_.posted).build();
  }

  /// The server answers a nop after the call whose ticket it has. A block's caller passes its own ticket anyway.
  void finish_posted_calls() {
    const Bool passes_ticket = (thread_ == 0) & (mode_.scope == CallScope::WorkGroup);
    k_.when((caller_.ticket != 0) & !passes_ticket,
            [&] { Exchange(caller_, thread_home(), k_.constant<int64_t>(Nop), {}, false).build(); });
  }

  /// Elects the kernel's caller. Each call has a meeting of its own, since one block may pass them all before another
  /// starts. The last to leave clears it for the next launch.
  void meet() {
    const Locks& locks = caller_.locks;
    const Long blocks = k_.block_count<int64_t>(0) * k_.block_count<int64_t>(1) * k_.block_count<int64_t>(2);
    const Long visits = cast<int64_t>(caller_.slots) + Long(k_.site, op_.operand(CountOperand)) * words_per_meeting;
    const Long is_ready = visits + 1;
    const Long result = visits + 2;
    const Bool has_room = (visits >= 0) & (result < locks.size<int64_t>());
    const auto visit = [&] { return locks[visits].atomic_add(1, {Order::AcquireRelease}); };

    Var<bool> is_caller = block_ == 0;
    k_.when(has_room, [&] { is_caller = is_made_by_last_block() ? visit() == blocks - 1 : visit() == 0; });
    caller_.result = select(has_room, elsewhere, -ENOBUFS);
    k_.when(is_caller, [&] { exchange(cast<int32_t>(block_), select(has_room, int64_t{call_}, int64_t{TooMany})); });
    if (is_made_by_last_block()) return k_.when(has_room & is_caller, [&] { locks[visits].atomic_store(0); });

    k_.when(has_room, [&] {
      k_.when(is_caller, [&] {
        locks[result].atomic_store(caller_.result);
        locks[is_ready].atomic_store(1, {Order::Release});
      });
      k_.while_loop([&] { return locks[is_ready].atomic_load({Order::Acquire}) == 0; }, [&] { k_.pause(); });
      caller_.result = locks[result].atomic_load();
      k_.when(visit() == blocks * 2 - 1, [&] {
        locks[is_ready].atomic_store(0);
        locks[visits].atomic_store(0);
      });
    });
  }

  void share_result() {
    const Out<int64_t> shared = k_.shared<int64_t>(1);
    k_.when(thread_ == 0, [&] { shared[0] = caller_.result; });
    barrier();
    caller_.result = shared[0];
  }

  /// It has the call's place in the source, for the report that only some threads reach it.
  void barrier() const {
    const Op barrier = Builder(k_.site.at.cursor, op_.location()).create(Code::Barrier, {}, {});
    if (const Attribute source = op_.find("source")) barrier.set("source", source);
  }

  const Kernel& k_;
  const Op op_;
  const CallNumber call_;
  const Mode mode_;
  Caller caller_;
  const Int thread_;
  const Long block_;
};

template <class Choice>
Choice choose(Op op, std::string_view attribute, List<std::string_view> names) {
  const std::string_view name = op.attribute(attribute).text();
  for (size_t i = 0; i < names.size(); ++i)
    if (names[i] == name) return static_cast<Choice>(i);
  op.fail(concat("there is no ", attribute, " '", name, "'"));
}

}  // namespace

Op kernel_of(Op op) {
  while (op && op.code() != Code::Kernel) op = op.parent().parent();
  return op;
}

Mode mode_of(Op op) {
  return {choose<CallScope>(op, "scope", scope_names), choose<CallOrder>(op, "ordering", order_names),
          op.integer("posted") != 0};
}

bool is_made_by_last_block(const CallInfo& call, const Mode& mode) {
  const bool is_output = (call.traits & ACCY_HOSTCALL_GIVES) && !(call.traits & ACCY_HOSTCALL_NEEDS_RESULT);
  return mode.scope == CallScope::Kernel && (mode.order == CallOrder::Strong || mode.posted || is_output);
}

std::array<Value, 2> expand(Op op, CallNumber call, accy_cursor at) {
  const Op kernel = kernel_of(op);
  const Ints shape = kernel.integers("authored");
  Site site{Builder(kernel.block(), op.location()), {}};
  const Kernel k(site, {shape[0], shape[1], shape[2]});
  site.at.cursor = at;
  return Expansion(k, op, call).build();
}

}  // namespace accy::hostcall
