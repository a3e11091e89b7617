// Moves a kernel's operations into phases. A thread's value that a later phase needs is computed again there if it
// is a cheap function of the thread's index, and otherwise waits in a slot: scratch memory with an element for each
// thread.
#include "phases.hpp"

#include <accy/builder.hpp>
#include <algorithm>
#include <deque>
#include <map>
#include <unordered_map>

#include "control.hpp"
#include "sharing.hpp"

namespace accy::vectorize {
namespace {

constexpr std::string_view phase_marker = "phase";
constexpr int most_recomputed_operations = 32;

struct Slot {
  Value memory;
  int first_phase, last_phase;
};

/// Where a value of each thread can be had.
struct Home {
  int phase = -1;      // in which it is at hand
  int operations = 0;  // that computing it again takes, or 0 if that is not done
  Slot* slot = nullptr;
};

class Splitter {
 public:
  explicit Splitter(Op kernel)
      : threads_(kernel.integer("threads")), module_(kernel.module()), sharing_(kernel.block()), top_(module_.block()) {
    level_ = top_;
    split(kernel.block());
    end_phase();
    Builder(top_).yield();
    share_slots();
    hold(Builder(kernel.block()), top_);
  }

  Block result() const { return top_; }

 private:
  /// A loop that holds barriers, and the slots from before it that it uses.
  struct OpenLoop {
    int first_phase;
    std::vector<Slot*> slots = {};
  };

  // ---- Places ----

  Block empty_region() const {
    const Block block = module_.block();
    Builder(block).yield();
    return block;
  }

  Op hold(const Builder& at, Block body) const {
    return at.create(Code::If, {at.constant(module_.boolean(true))}, {}, {}, {body, empty_region()});
  }

  /// For what the block does before the current phase.
  Builder once() const { return phase_op_ ? Builder(phase_op_) : Builder(level_); }

  /// For what each thread does next.
  Builder each() {
    if (phase_op_) return Builder(phase_body_.last());
    phase_body_ = empty_region();
    phase_op_ = hold(Builder(level_), phase_body_);
    phase_op_.set(phase_marker, module_.boolean(true));
    if (way_ != 0) {
      const Builder at(phase_body_.last());
      phase_body_ = empty_region();
      at.create(Code::If, {is_on(at, way_)}, {}, {}, {phase_body_, empty_region()});
    }
    return Builder(phase_body_.last());
  }

  void end_phase() {
    phase_op_ = {};
    copies_ = {};
    ++phase_;
  }

  /// Builds a region of an operation of the whole block. `fill` returns what it yields.
  Block region(List<Type> arguments, Callback<std::vector<Value>(Block)> fill) {
    end_phase();
    const Block outer = std::exchange(level_, module_.block(arguments));
    const std::vector<Value> yielded = fill(level_);
    end_phase();
    Builder(level_).yield(yielded);
    return std::exchange(level_, outer);
  }

  Block loop_body(List<Type> arguments, Callback<std::vector<Value>(Block)> fill) {
    loops_.push_back({phase_ + 1});
    const Block body = region(arguments, fill);
    for (Slot* slot : loops_.back().slots) slot->last_phase = phase_;
    loops_.pop_back();
    return body;
  }

  // ---- Slots ----

  Value integer(const Builder& at, int value) const { return at.constant(module_.scalar(DType::I32), value); }
  Value thread(const Builder& at) const {
    return at.create(Code::ThreadIndex, {}, {module_.scalar(DType::I32)}).result();
  }
  Value load(const Builder& at, Value memory, Value index) const {
    return at.create(Code::Load, {memory, index}, {module_.scalar(memory.dtype())}).result();
  }
  Value allocate(DType dtype, int64_t size) const {
    const Builder at(accy_cursor{top_.raw(), top_.first().raw()});
    return at.create(Code::Alloc, {}, {module_.buffer(dtype, {size})}).result();
  }

  /// A boolean takes a whole lane there too.
  Slot* new_slot(DType dtype, int phase) {
    return &slots_.emplace_back(Slot{allocate(dtype == DType::I1 ? DType::I32 : dtype, threads_), phase, phase});
  }

  /// Notes a use in this phase. A slot from before a loop is needed in all its trips.
  Value use(Slot* slot) {
    slot->last_phase = phase_;
    const auto loop = std::ranges::upper_bound(loops_, slot->first_phase, {}, &OpenLoop::first_phase);
    if (loop != loops_.end()) loop->slots.push_back(slot);
    return slot->memory;
  }

  void store(const Builder& at, Value value, Slot* slot) {
    at.create(Code::Store, {at.convert(value, slot->memory.dtype()), use(slot), thread(at)}, {});
  }

  /// Gives slots that are never needed in the same phase the same memory.
  void share_slots() {
    std::multimap<int, Slot*> order;
    for (Slot& slot : slots_) order.emplace(slot.first_phase, &slot);
    std::map<DType, std::multimap<int, Value>> taken_until;
    for (const auto& [first_phase, slot] : order) {
      auto& taken = taken_until[slot->memory.dtype()];
      if (!taken.empty() && taken.begin()->first < first_phase) {
        slot->memory.replace_with(taken.begin()->second);
        slot->memory = taken.begin()->second;
        taken.erase(taken.begin());
      }
      taken.emplace(slot->last_phase, slot->memory);
    }
  }

  /// The value, as the current phase can use it.
  Value local(Value value) {
    const auto found = homes_.find(value);
    if (found == homes_.end() || found->second.phase == phase_) return value;
    if (const auto known = copies_.find(value); known != copies_.end()) return known->second;
    Home& home = found->second;
    Value copy;
    if (home.operations > 0) {
      const std::vector<Value> operands = local(value.op().operands());
      copy = each().clone(value.op(), operands).result();
    } else {
      if (!home.slot) {
        home.slot = new_slot(value.dtype(), home.phase);
        store(Builder(value.op().next()), value, home.slot);
      }
      const Builder at = each();
      copy = at.convert(load(at, use(home.slot), thread(at)), value.dtype());
    }
    homes_[copy] = {phase_, home.operations, home.slot};
    return copies_[value] = copy;
  }

  std::vector<Value> local(Values values) {
    std::vector<Value> copies;
    for (const Value value : values) copies.push_back(local(value));
    return copies;
  }

  int operations_to_recompute(Op op) const {
    if (!is_pure(op) || is_float(op.result().dtype()) || op.code() == Code::Pow) return 0;
    int operations = 1;
    for (const Value operand : op.operands()) {
      const auto found = homes_.find(operand);
      if (found == homes_.end()) continue;
      if (found->second.operations == 0) return 0;
      operations += found->second.operations;
    }
    return operations <= most_recomputed_operations ? operations : 0;
  }

  // ---- Operations ----

  void split(Block block) {
    for (const Op op : block) {
      if (op.code() == Code::Yield) break;
      if (op.code() == Code::Barrier) {
        end_phase();
      } else if (sharing_.holds_barrier(op)) {
        is_loop(op) ? split_loop(op) : split_branch(op);
      } else if (!op.results().empty() && sharing_.is_shared(op.result())) {
        once().move_here(op);
      } else {
        give_to_threads(op);
      }
    }
  }

  void give_to_threads(Op op) {
    const auto localise = [&](Op user) {
      for (size_t i = 0; i < user.operands().size(); ++i) user.set_operand(i, local(user.operand(i)));
    };
    localise(op);
    for (const Block region : op.blocks()) walk(region, localise);
    each().move_here(op);
    for (const Value result : op.results()) homes_[result] = {phase_, operations_to_recompute(op)};
  }

  /// A slot for each result of a loop or a branch that is not shared, and null for the others.
  std::vector<Slot*> slots_for_results(Op op) {
    std::vector<Slot*> slots;
    for (const Value result : op.results())
      slots.push_back(sharing_.is_shared(result) ? nullptr : new_slot(result.dtype(), phase_));
    return slots;
  }

  /// Stores the values that have slots, all at once, and returns the others.
  std::vector<Value> hand_over(Values values, const std::vector<Slot*>& slots) {
    std::vector<Value> shared;
    const std::vector<Value> copies = local(values);
    for (size_t i = 0; i < slots.size(); ++i) {
      if (slots[i]) {
        store(each(), copies[i], slots[i]);
      } else {
        shared.push_back(copies[i]);
      }
    }
    return shared;
  }

  /// The inverse of hand_over.
  void receive(Values values, const std::vector<Slot*>& slots, Values shared) {
    auto next = shared.begin();
    for (size_t i = 0; i < slots.size(); ++i) {
      if (slots[i]) {
        homes_[values[i]] = {.slot = slots[i]};
      } else {
        values[i].replace_with(*next++);
      }
    }
  }

  void split_branch(Op op) {
    const std::vector<Slot*> slots = slots_for_results(op);
    const auto side = [&](size_t index) {
      split(op.block(index));
      return hand_over(op.block(index).yielded(), slots);
    };
    if (sharing_.diverges(op)) {
      const std::array ways{++ways_made_, ++ways_made_};
      choose_way(local(op.operand(0)), ways[0], ways[1]);
      const int outer = way_;
      for (size_t index = 0; index < 2; ++index) {
        follow(ways[index], [&] {
          side(index);
          set_way(integer(each(), outer));
        });
      }
      return receive(op.results(), slots, {});
    }
    const Block then = region({}, [&](Block) { return side(0); });
    const Block otherwise = region({}, [&](Block) { return side(1); });
    const Op made = once().create(Code::If, op.operands(), types_of(then.yielded()), {}, {then, otherwise});
    receive(op.results(), slots, made.results());
  }

  void split_loop(Op op) {
    const std::vector<Slot*> slots = slots_for_results(op);
    const Carried carried(op);
    std::vector<Value> operands = hand_over(carried.initial, slots);
    if (sharing_.diverges(op)) return split_divergent_loop(op, slots);

    const std::vector<Type> results = types_of(operands);
    std::vector<Type> arguments = results;
    if (carried.counted) {
      operands.insert(operands.begin(), op.operands().begin(), op.operands().begin() + 3);
      arguments.insert(arguments.begin(), op.operand(0).type());
    }
    const Block body = loop_body(arguments, [&](Block block) {
      if (carried.counted) op.block().argument(0).replace_with(block.argument(0));
      receive(carried.current, slots, block.arguments().last(results.size()));
      split(op.block());
      std::vector<Value> yielded = hand_over(Carried(op).next, slots);
      if (!carried.counted) yielded.insert(yielded.begin(), deciders_of(op)[0]);
      return yielded;
    });
    receive(op.results(), slots, once().create(op.code(), operands, results, {}, {body}).results());
  }

  // ---- Where threads may part ----
  // Each side of such a branch, and each such loop, is a numbered way. Scratch memory says which a thread is on, and
  // a phase runs the threads on its own.

  Value is_on(const Builder& at, int way) const {
    return at.apply(Code::Eq, {load(at, ways_, thread(at)), integer(at, way)});
  }

  void set_way(Value way) {
    if (!ways_) ways_ = allocate(DType::I32, threads_);
    const Builder at = each();
    at.create(Code::Store, {way, ways_, thread(at)}, {});
  }

  void choose_way(Value condition, int if_true, int if_false) {
    const Builder at = each();
    set_way(at.apply(Code::Select, {condition, integer(at, if_true), integer(at, if_false)}));
  }

  Value is_taken(int way) {
    end_phase();
    if (!taken_) taken_ = allocate(DType::I32, 1);
    const Value zero = integer(once(), 0);
    once().create(Code::Store, {zero, taken_, zero}, {});
    const int outer = std::exchange(way_, way);
    const Builder at = each();
    at.create(Code::Store, {integer(at, 1), taken_, zero}, {});
    way_ = outer;
    end_phase();
    return once().apply(Code::Ne, {load(once(), taken_, zero), zero});
  }

  /// What `fill` builds runs for the threads on that way, if there are any.
  void follow(int way, Callback<void()> fill) {
    const Value taken = is_taken(way);
    const int outer = std::exchange(way_, way);
    const Block then = region({}, [&](Block) {
      fill();
      return std::vector<Value>();
    });
    way_ = outer;
    once().create(Code::If, {taken}, {}, {}, {then, empty_region()});
  }

  void split_divergent_loop(Op op, const std::vector<Slot*>& slots) {
    const int outer = way_;
    const int way = ++ways_made_;
    const bool counted = op.code() == Code::For;
    Slot* const counter = counted ? new_slot(op.operand(0).dtype(), phase_) : nullptr;
    const auto count = [&](Value index) {
      const Value end = local(op.operand(1));
      store(each(), index, counter);
      choose_way(each().apply(Code::Lt, {index, end}), way, outer);
    };
    counted ? count(local(op.operand(0))) : set_way(integer(each(), way));

    const auto trip = [&](Block) {
      if (counted) homes_[op.block().argument(0)] = {.slot = counter};
      receive(Carried(op).current, slots, {});
      split(op.block());
      if (counted) {
        const std::vector<Value> terms = local({op.block().argument(0), op.operand(2)});
        local(op.block().yielded());  // before the counter, which may be among them, changes
        count(each().apply(Code::Add, terms));
      } else {
        choose_way(local(deciders_of(op)[0]), way, outer);
      }
      hand_over(Carried(op).next, slots);
      return std::vector{is_taken(way)};
    };
    follow(way, [&] {
      const Block body = loop_body({}, trip);
      once().create(Code::KernelWhile, {}, {}, {}, {body});
    });
    receive(op.results(), slots, {});
  }

  int64_t threads_;
  Module module_;
  Sharing sharing_;
  Block top_;
  Block level_;  // where the block's own operations go

  int phase_ = 0;
  Op phase_op_;  // null until the phase has an operation
  Block phase_body_;
  std::unordered_map<Value, Home, HandleHash> homes_;
  std::unordered_map<Value, Value, HandleHash> copies_;  // in this phase
  std::deque<Slot> slots_;
  std::vector<OpenLoop> loops_;

  int way_ = 0;  // all threads start on this one
  int ways_made_ = 0;
  Value ways_, taken_;
};

}  // namespace

Block split_into_phases(Op kernel) { return Splitter(kernel).result(); }

bool is_phase(Op op) { return op.code() == Code::If && op.find(phase_marker); }

}  // namespace accy::vectorize
