// Builds the plan's steps as kernel operations. In thread form, every step ends with a barrier.
#include "merge.hpp"

#include <accy/builder.hpp>
#include <algorithm>

#include "inliner.hpp"
#include "pauses.hpp"

namespace accy::merge {
namespace {

using Storage = Group::Storage;

/// The buffers that the merged kernel takes.
struct Arguments {
  void add(Value buffer, bool is_written) {
    if (is_written) writes.push_back(std::ssize(buffers));
    buffers.push_back(buffer);
  }

  std::vector<Value> buffers;
  std::vector<int64_t> writes;
};

bool comes_from_outside(Value buffer, Op loop, const Survey& survey) {
  return buffer != survey.trip_counter && !is_local_to(loop, buffer);
}

/// Makes those in front of the loop that are not there yet. Merger::settle takes them in the same order.
Arguments gather_arguments(Op loop, const Survey& survey, const std::vector<Group>& groups) {
  const Builder before(loop);
  Arguments arguments;
  for (const Group& group : groups) {
    if (group.storage == Storage::Temporary) {
      const Type type = before.buffer(group.dtype(), {survey.blocks * group.total_size()});
      arguments.add(before.create(Code::PlanAlloc, {}, {type}).result(), true);
    }
    for (const Value member : group.members)
      if (group.storage == Storage::Itself || comes_from_outside(member, loop, survey))
        arguments.add(member, group.is_written);
  }
  return arguments;
}

class Merger {
 public:
  Merger(Block body, const Survey& survey, const Kernels& kernels, const accy_target& target)
      : k_(body),
        kernels_(kernels),
        survey_(survey),
        pausing_(survey.pausing),
        threads_(survey.threads),
        threaded_(target.form == ACCY_FORM_THREAD),
        vector_bytes_(target.vector_bytes),
        index_type_(threaded_ ? DType::I32 : DType::I64) {}

  /// `progress` is Progress::saved, or null if the loop never pauses.
  void run(Op loop, const std::vector<Group>& groups, Value progress) {
    k_.locate(loop.location());
    thread_ = threaded_ ? k_.thread_index(index_type_) : index(0);
    for (const Group& group : groups) settle(loop, group);
    Terms shared;
    for (const Type type : survey_.scratch) shared.push_back(k_.alloc(type.dtype(), type.size()));
    for (const auto& [allocation, place] : survey_.scratch_places) scratch_[allocation] = shared[place];
    for (const auto& [buffer, outside] : moved_in_) copy(outside, homes_.at(buffer));
    if (progress) start_or_resume(progress);
    synchronise();
    survey_.trip_counter ? build_own_trip(loop) : build(loop);
    if (progress) save_place();
    for (auto& [buffer, outside] : moved_in_) copy(homes_.at(buffer), outside);
    k_.finish();
  }

 private:
  Term index(int64_t number) { return k_.number(index_type_, number); }
  Term number(int64_t value) { return k_.number(DType::I64, value); }
  void synchronise() {
    if (threaded_) k_.barrier();
  }

  // ---- Buffers ----

  void settle(Op loop, const Group& group) {
    Term memory;
    if (group.storage == Storage::Scratch) memory = k_.alloc(group.dtype(), group.total_size());
    if (group.storage == Storage::Temporary || group.storage == Storage::Itself) memory = k_.argument(next_argument_++);
    const bool is_per_block = group.storage == Storage::Temporary && survey_.blocks > 1;
    const Term first = is_per_block ? k_.block_index(index_type_) * group.total_size() : index(0);
    for (size_t i = 0; i < group.members.size(); ++i) {
      const Value member = group.members[i];
      Home& home = homes_[member] = {&group, memory};
      if (!memory) home.state.assign(group.size() / group.grain, k_.bits(group.dtype(), 0, group.grain));
      if (memory && (group.members.size() > 1 || is_per_block))
        home.state = {first + static_cast<int64_t>(i) * group.pitch()};
      if (group.storage != Storage::Itself && comes_from_outside(member, loop, survey_))
        moved_in_.emplace_back(member, Home{&group, k_.argument(next_argument_++)});
    }
  }

  void copy(const Home& from, Home& to) {
    const int64_t size = from.group->size();
    const auto move = [&](Term first, int64_t lanes) { to.store(k_, from.load(k_, first, lanes, {}), first, {}); };
    if (!from.memory && !to.memory) return move(index(0), size);
    if (!from.memory || !to.memory) {
      const int64_t grain = (from.memory ? to : from).group->grain;
      for (int64_t first = 0; first < size; first += grain) move(index(first), grain);
      return;
    }
    const int64_t lanes = threaded_ ? 1 : vector_bytes_ / byte_size(from.group->dtype());
    const int64_t whole = size - size % lanes;
    k_.loop(thread_, index(whole), index(lanes * threads_), [&](Term first) { move(first, lanes); });
    if (whole < size) move(index(whole), size - whole);
  }

  /// All threads have read it before any goes on to overwrite it.
  Term read_scalar(Value buffer) {
    const Term scalar = homes_.at(buffer).load(k_, index(0), 1, {});
    synchronise();
    return scalar;
  }

  // ---- Control flow ----

  /// The buffers whose state a loop or a case changes for what follows it.
  std::vector<Value> changed_by(Op control) const {
    std::vector<Value> changed;
    const auto note = [&](Op step) {
      for (const Value buffer : written_by(step)) {
        // A local buffer's elements are dead outside, but its place may have gone to another.
        const bool matters = homes_.at(buffer).memory ? step.code() == Code::PlanSwap : !is_local_to(control, buffer);
        if (matters && std::ranges::count(changed, buffer) == 0) changed.push_back(buffer);
      }
    };
    for (const Block region : control.blocks()) walk(region, note);
    if (pausing_.contains(control)) changed.push_back(progress_);
    return changed;
  }

  Terms state_of(Values buffers) const {
    Terms state;
    for (const Value buffer : buffers) std::ranges::copy(homes_.at(buffer).state, std::back_inserter(state));
    return state;
  }

  void set_state(Values buffers, const Terms& state) {
    auto next = state.begin();
    for (const Value buffer : buffers)
      for (Term& term : homes_.at(buffer).state) term = *next++;
  }

  /// Builds a region from a state of the changed buffers, and returns the state after it.
  Terms build(Block region, Values changed, const Terms& state) {
    if (const auto found = pausing_.find(region.parent()); found != pausing_.end() && found->second.holds_others())
      return build_resumably(region, changed, state);
    return build(region.first(), Op(), changed, state);
  }

  Terms build(Op first, Op end, Values changed, const Terms& state) {
    set_state(changed, state);
    for (Op step = first; step != end; step = step.next()) {
      if (step.code() == Code::PlanAlloc) forget(step.result());
      build(step);
    }
    return state_of(changed);
  }

  void forget(Value buffer) {
    const auto home = homes_.find(buffer);
    if (home == homes_.end() || home->second.memory) return;
    for (Term& piece : home->second.state) piece = k_.bits(buffer.dtype(), 0, home->second.group->grain);
  }

  void build(Op step) {
    k_.locate(step.location());
    switch (step.code()) {
      case Code::PlanLaunch: return launch(step);
      case Code::PlanCopy: copy(homes_.at(step.operand(0)), homes_.at(step.operand(1))); return synchronise();
      case Code::PlanSwap: return std::swap(homes_.at(step.operand(0)), homes_.at(step.operand(1)));
      default: break;
    }
    if (step.blocks().empty()) return;
    const std::vector<Value> changed = changed_by(step);
    const Terms before = state_of(changed);
    if (const auto found = pausing_.find(step); found != pausing_.end())
      return set_state(changed, build_pausing(step, found->second, changed, before));
    set_state(changed, step.code() == Code::PlanRepeat ? repeat(step, changed, before)
                       : step.code() == Code::PlanWhile
                           ? loop(step, changed, before)
                           : pick(step.blocks(), 0, read_scalar(step.operand(0)), changed, before));
  }

  void build_own_trip(Op loop) {
    homes_.at(survey_.trip_counter).store(k_, k_.block_index(survey_.trip_counter.dtype()), index(0), {});
    build(loop.block(), {}, {});
  }

  Terms repeat(Op step, Values changed, const Terms& before) {
    return k_.loop(number(0), number(step.integer("count")), number(1), before,
                   [&](Term, const Terms& state) { return build(step.block(), changed, state); });
  }

  Terms loop(Op step, Values changed, const Terms& before) {
    return k_.repeat(before, [&](const Terms& state) {
      Terms tested = build(step.block(0), changed, state);
      const Term goes_on = read_scalar(step.block(0).yielded()[0]);
      Terms next = k_.branch(goes_on, [&] { return build(step.block(1), changed, tested); }, [&] { return tested; });
      next.insert(next.begin(), goes_on);
      return next;
    });
  }

  /// Picks among the regions from `first` on.
  Terms pick(List<Block> regions, size_t first, Term choice, Values changed, const Terms& before) {
    const auto this_one = [&] { return build(regions[first], changed, before); };
    if (first + 1 == regions.size()) return this_one();
    return k_.branch(equal(choice, first), this_one, [&] { return pick(regions, first + 1, choice, changed, before); });
  }

  // ---- Pauses ----

  // The state of a pausing step ends with the place and the time that is left. The place is 0 while steps run, a loop's
  // number on the way back to that loop, and that negated on the way out. While it is 0 there is time left.
  static Term& place_in(Terms& state) { return state[state.size() - 2]; }
  static Term& time_in(Terms& state) { return state.back(); }

  void start_or_resume(Value progress) {
    progress_ = progress;
    saved_ = k_.argument(next_argument_++);
    for (int64_t i = 0; i < progress.type().size(); ++i) resumed_.push_back(k_.load(saved_, index(i), 1));
    homes_[progress].state = {resumed_[0], number(nanoseconds_between_pauses)};
  }

  void save_place() {
    const Term place = place_in(homes_.at(progress_).state);
    k_.when(equal(thread_, 0), [&] {
      k_.store(-place, saved_, index(0));
      k_.store(place < 0, k_.argument(next_argument_), index(0));
    });
  }

  /// Passes over the steps before the place to resume at, and those after a pause.
  Terms build_resumably(Block region, Values changed, Terms state) {
    for (Op first = region.first(), end; first != region.last(); first = end) {
      Term is_due = equal(place_in(state), 0);
      end = first.next();
      if (const auto found = pausing_.find(first); found != pausing_.end())
        is_due = is_due | ((found->second.first <= place_in(state)) & (place_in(state) <= found->second.last));
      else
        while (end != region.last() && !pausing_.contains(end)) end = end.next();
      state = k_.branch(is_due, [&] { return build(first, end, changed, state); }, [&] { return state; });
    }
    set_state(changed, state);
    return state;
  }

  /// The buffer's one element while steps run, and otherwise what leads to the place.
  Term read_unless_passing(Value buffer, Term place, Term otherwise) {
    return k_.branch(equal(place, 0), [&] { return Terms{read_scalar(buffer)}; }, [&] { return Terms{otherwise}; })[0];
  }

  Terms build_pausing(Op step, const Pausing& pausing, Values changed, Terms state) {
    const Term place = place_in(state);
    if (step.code() == Code::PlanCase) {
      Term holder = k_.number(DType::I32, 0);
      for (const int64_t end : pausing.ends) holder = holder + convert(place > end, DType::I32);
      return pick(step.blocks(), 0, read_unless_passing(step.operand(0), place, holder), changed, state);
    }
    place_in(state) = pausing.holds_others() ? select(equal(place, pausing.last), 0, place) : number(0);
    Term trips = select(place > 0, resumed_[pausing.last], 0);
    state = step.code() == Code::PlanWhile ? pausing_while(step, pausing, changed, state)
                                           : pausing_repeat(step, pausing, changed, state, trips);
    Term& reached = place_in(state);
    reached = select(equal(reached, 0) & (time_in(state) <= 0), -pausing.last, reached);
    if (step.code() == Code::PlanRepeat)
      k_.when((reached < 0) & equal(thread_, 0), [&] { k_.store(trips, saved_, index(pausing.last)); });
    return state;
  }

  /// Builds the body if the loop goes on. Returns whether another trip may follow, and then the state.
  Terms trip(Block body, const Pausing& pausing, Term goes_on, Values changed, const Terms& before) {
    const auto led_by = [](Term first, Terms state) {
      state.insert(state.begin(), first);
      return state;
    };
    const auto work = [&] {
      Terms next = build(body, changed, before);
      time_in(next) = time_in(next) - pausing.trip_nanoseconds;
      return led_by(equal(place_in(next), 0) & (time_in(next) > 0), next);
    };
    return k_.branch(goes_on, work, [&] { return led_by(k_.bits(DType::I1, 0), before); });
  }

  Terms pausing_while(Op step, const Pausing& pausing, Values changed, const Terms& before) {
    return k_.repeat(before, [&](Terms state) {
      if (!pausing.holds_others()) place_in(state) = number(0);
      Terms tested = build(step.block(0), changed, state);
      const Term goes_on = read_unless_passing(step.block(0).yielded()[0], place_in(tested), place_in(tested) > 0);
      return trip(step.block(1), pausing, goes_on, changed, tested);
    });
  }

  /// `trips` counts those that are over.
  Terms pausing_repeat(Op step, const Pausing& pausing, Values changed, Terms before, Term& trips) {
    const int64_t count = step.integer("count");
    if (!pausing.holds_others()) {
      const Term more = minimum(count - trips, (time_in(before) - 1) / pausing.trip_nanoseconds + 1);
      Terms after = k_.loop(number(0), more, number(1), before,
                            [&](Term, const Terms& state) { return build(step.block(), changed, state); });
      place_in(after) = number(0);
      time_in(after) = time_in(before) - more * pausing.trip_nanoseconds;
      trips = trips + more;
      return after;
    }
    before.push_back(trips);
    Terms after = k_.repeat(before, [&](const Terms& carried) {
      Terms next = trip(step.block(), pausing, carried.back() < count, changed, {carried.begin(), carried.end() - 1});
      next.push_back(carried.back() + convert(equal(place_in(next), 0), DType::I64));
      return next;
    });
    trips = after.back();
    after.pop_back();
    return after;
  }

  // ---- Launches ----

  void launch(Op step) {
    const Kernel& kernel = kernel_of(step, kernels_);
    const int64_t blocks = step.integer("blocks");
    const auto play = [&](Role role) { inline_block(k_, step, kernel, role, homes_, scratch_); };
    if (!threaded_ || kernel.is_cooperative) {
      const Term is_active = kernel.threads < threads_ ? thread_ < kernel.threads : Term();
      k_.loop(index(0), index(blocks), index(1), [&](Term block) {
        play({block, thread_, is_active});
        synchronise();
      });
      return;
    }
    // Whole subgroups of the launch are dealt out to those of the block, so that exchanges find their partners.
    const int64_t all = blocks * kernel.threads;
    const auto play_thread = [&](Term number) {
      const Term bits = bitcast(number, DType::U32);
      play(blocks == 1 ? Role{index(0), number} : Role{bits / kernel.threads, bits % kernel.threads});
    };
    if (all > threads_) {
      k_.loop(thread_, index(all), index(threads_), play_thread);
    } else {
      k_.when(all == threads_ ? k_.number(DType::I1, 1) : thread_ < all, [&] { play_thread(thread_); });
    }
    synchronise();
  }

  KernelBuilder k_;
  const Kernels& kernels_;
  const Survey& survey_;
  const decltype(Survey::pausing)& pausing_;
  int64_t threads_;
  bool threaded_;
  int64_t vector_bytes_;
  DType index_type_;
  Term thread_;
  Homes homes_;
  Scratch scratch_;
  /// The buffers from outside the loop that live elsewhere while it runs, each with its own memory.
  std::vector<std::pair<Value, Home>> moved_in_;
  size_t next_argument_ = 0;
  Value progress_;
  Term saved_;     // that buffer in the kernel
  Terms resumed_;  // what it held at the start
};

}  // namespace

void merge_loop(Op loop, const Survey& survey, std::string_view name, const Kernels& kernels,
                const accy_target& target) {
  hoist_buffers_that_span_pauses(loop, survey);
  const std::vector<Group> groups = lay_out(loop, survey, kernels, target);
  Arguments arguments = gather_arguments(loop, survey, groups);

  const Builder b(loop);
  const Progress progress = survey.pausing.empty() ? Progress() : make_progress(b, survey.pausing.at(loop).last);
  if (progress.saved)
    for (const Value buffer : {progress.saved, progress.has_paused}) arguments.add(buffer, true);
  std::vector<Type> types;
  for (const Value buffer : arguments.buffers) types.push_back(b.buffer(buffer.dtype(), {buffer.type().size()}));
  const Block body = b.block(types);
  Merger(body, survey, kernels, target).run(loop, groups, progress.saved);

  const accy_named_attribute writes = named("writes", b.integers(arguments.writes));
  Op function = loop;
  while (function.code() != Code::Func) function = function.parent().parent();
  Builder before_function(function);
  before_function.location = loop.location();
  before_function.create(Code::Kernel, {}, {},
                         {named("name", b.string(name)), named("threads", b.integer(survey.threads)),
                          named("lanes", b.integer(survey.lanes)), writes},
                         {body});

  for (const Block region : loop.blocks()) {
    walk(region, [&](Op step) {
      if (!step.results().empty() && std::ranges::count(arguments.buffers, step.result()) != 0) b.move_here(step);
    });
  }
  const Op launch = b.create(Code::PlanLaunch, arguments.buffers, {},
                             {named("kernel", b.string(name)), writes, named("blocks", b.integer(survey.blocks)),
                              named("cost", b.integer(survey.cost))});
  if (progress.saved) repeat_while_paused(launch, progress);
  loop.erase();
}

}  // namespace accy::merge
