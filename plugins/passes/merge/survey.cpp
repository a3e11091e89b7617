// Weighs each step of a loop against what launching it costs, and picks the merged kernel's shape.
#include "survey.hpp"

#include <algorithm>
#include <unordered_set>

#include "common/rounding.hpp"
#include "layout.hpp"
#include "loops/reads.hpp"

namespace accy::merge {
namespace {

/// In vector form: a longer launch is worth spreading over the cores, or overlapping with another.
constexpr int64_t cheap_nanoseconds = 10'000;
/// In thread form: the instructions, each for one subgroup, that one block may take over from several.
constexpr double cheap_instructions = 40'000;
/// More threads would each have too few registers.
constexpr int64_t usual_threads = 512;

constexpr int64_t max_copied_bytes = 128 << 10;
/// Buffers that change places are copied in before the loop, and out after it.
constexpr int64_t max_swapped_bytes = 512 << 10;
/// One kernel compiles on one thread, and its arguments must fit a device's parameter space.
constexpr int64_t max_operations = 6000;
constexpr size_t max_buffers = 400;
constexpr size_t max_branches = 32;
/// Taken for a loop whose length depends on data.
constexpr double unknown_trips = 16;
/// A loop of a known length that takes less than this need not pause.
constexpr double long_nanoseconds = 100e6;

double trips_of(Op op) {
  if (op.code() == Code::If) return 1;
  if (op.code() != Code::For || !constant_of(op.operand(1)) || !constant_of(op.operand(2))) return unknown_trips;
  const auto number = [&](size_t operand) {
    const Attribute known = constant_of(op.operand(operand));
    return known ? static_cast<double>(known.integer()) : 0;
  };
  return std::max(1.0, (number(1) - number(0)) / number(2));
}

/// Roughly how many a thread executes.
double instructions_of(Block block) {
  double count = 0;
  for (const Op op : block) {
    count += is_approximate(op.code()) ? 20 : op.code() == Code::Constant ? 0 : 1;
    for (const Block region : op.blocks()) count += trips_of(op) * instructions_of(region);
  }
  return count;
}

bool have_same_elements(Type a, Type b) { return a.dtype() == b.dtype() && a.size() == b.size(); }

/// Null unless the loop is independent, and all else that it changes outside itself is written in place.
Value trip_counter_of(Op loop) {
  if (!loop.find(loops::marks::independent)) return {};
  std::vector<Value> replaced;
  walk(loop.block(), [&](Op step) {
    if (step.code() == Code::PlanLaunch) return;
    for (const Value buffer : written_by(step))
      if (!is_local_to(loop, buffer)) replaced.push_back(buffer);
  });
  return replaced.size() == 1 && replaced[0].shape().empty() ? replaced[0] : Value();
}

class Surveyor {
 public:
  Surveyor(const Kernels& kernels, const accy_target& target)
      : kernels_(kernels), target_(target), threaded_(target.form == ACCY_FORM_THREAD) {}

  std::optional<Survey> run(Op loop) {
    if (!threaded_) survey_.trip_counter = trip_counter_of(loop);
    if (survey_.trip_counter) survey_.blocks = loop.integer("count");
    const std::optional<double> cost = cost_of(loop);
    if (!cost || survey_.scratch_bytes > static_cast<int64_t>(target_.shared_bytes)) return std::nullopt;
    if (threaded_ && !choose_threads()) return std::nullopt;
    constexpr double longest = 1e15;
    survey_.cost = static_cast<int64_t>(std::min(*cost, longest));
    return survey_;
  }

 private:
  /// Its launches would be far too small in the plan, and its blocks keep the cores busy, so no weighing applies.
  bool is_independent() const { return static_cast<bool>(survey_.trip_counter); }

  /// In nanoseconds; nothing if the step cannot be merged.
  std::optional<double> cost_of(Op step) {
    for (const Value buffer : step.operands()) {
      if (buffer.type().kind() != ACCY_TYPE_BUFFER || !buffer.type().is_static() || buffer.type().size() == 0)
        return std::nullopt;
      buffers_.insert(buffer);
    }
    const bool is_too_large =
        ++operations_ > max_operations || buffers_.size() > max_buffers || step.blocks().size() > max_branches;
    if (!is_independent() && (is_too_large || step.find(loops::marks::independent))) return std::nullopt;
    switch (step.code()) {
      case Code::Yield:
      case Code::PlanAlloc:
      case Code::PlanConstant: return 0;
      case Code::PlanLaunch: return cost_of_launch(step);
      case Code::PlanCopy: return cost_of_move(step, max_copied_bytes);
      case Code::PlanSwap: return cost_of_move(step, max_swapped_bytes);
      case Code::PlanRepeat: return cost_of_regions(step, static_cast<double>(step.integer("count")));
      case Code::PlanWhile: return cost_of_regions(step, unknown_trips);
      case Code::PlanCase: return cost_of_regions(step, 1 / static_cast<double>(step.blocks().size()));
      default: return std::nullopt;
    }
  }

  std::optional<double> cost_of_regions(Op step, double trips) {
    double trip = 0;
    Pausing pausing{.first = pause_count_ + 1};
    for (const Block region : step.blocks()) {
      for (const Op inner : region) {
        const std::optional<double> cost = cost_of(inner);
        if (!cost) return std::nullopt;
        trip += *cost;
      }
      pausing.ends.push_back(pause_count_);
    }
    // However little a trip computes, it takes a jump, or some barriers.
    const double whole_trip = std::max(trip, threaded_ ? 250.0 : 10.0);
    const bool is_long = step.code() == Code::PlanWhile || whole_trip * trips > long_nanoseconds;
    if (step.code() != Code::PlanCase && !is_independent() && (is_long || pausing.holds_others())) ++pause_count_;
    pausing.last = pause_count_;
    pausing.trip_nanoseconds = static_cast<int64_t>(std::min<double>(whole_trip, nanoseconds_between_pauses));
    if (pausing.first <= pausing.last) survey_.pausing.emplace(step, std::move(pausing));
    return trip * trips;
  }

  std::optional<double> cost_of_move(Op step, int64_t max_bytes) {
    const Type type = step.operand(0).type();
    if ((type.bytes() > max_bytes && !is_independent()) || !have_same_elements(type, step.operand(1).type()))
      return std::nullopt;
    if (step.code() == Code::PlanSwap) return 0;
    busy_threads_ = std::max(busy_threads_, type.size());
    constexpr double bytes_a_nanosecond = 20;
    return static_cast<double>(type.bytes()) / bytes_a_nanosecond;
  }

  std::optional<double> cost_of_launch(Op launch) {
    const auto found = kernels_.find(launch.attribute("kernel").text());
    if (found == kernels_.end() || !fits(launch, found->second) || !is_cheap(launch, found->second))
      return std::nullopt;
    const Kernel& kernel = found->second;
    operations_ += kernel.operations;
    if (std::ranges::count(launched_, &kernel) == 0) {
      launched_.push_back(&kernel);
      share_scratch(kernel);
    }
    busy_threads_ = std::max(busy_threads_, kernel.threads * (kernel.is_cooperative ? 1 : launch.integer("blocks")));
    const int64_t cost = launch.integer("cost");
    if (cost > highest_cost_) {
      highest_cost_ = cost;
      survey_.lanes = kernel.op.integer("lanes");
    }
    return threaded_ ? time_in_one_block(launch, kernel) : static_cast<double>(cost);
  }

  void share_scratch(const Kernel& kernel) {
    std::vector<Type>& shared = survey_.scratch;
    std::vector<bool> is_taken(shared.size() + kernel.allocations.size());
    for (const Op allocation : kernel.allocations) {
      const Type type = allocation.result().type();
      size_t place = 0;
      while (place < shared.size() && (is_taken[place] || shared[place].dtype() != type.dtype())) ++place;
      const int64_t before = place < shared.size() ? shared[place].bytes() : 0;
      if (place == shared.size()) shared.push_back(type);
      if (type.bytes() > before) shared[place] = type;
      survey_.scratch_bytes += padded(shared[place].bytes()) - padded(before);
      survey_.scratch_places[allocation] = place;
      is_taken[place] = true;
    }
  }

  /// A launch's own estimate is for a CPU. A lone subgroup waits for each instruction, and several hide that.
  double time_in_one_block(Op launch, const Kernel& kernel) const {
    constexpr double latency = 2;
    constexpr double subgroups_a_nanosecond = 4;
    const double subgroups = static_cast<double>(launch.integer("blocks") * kernel.threads) / target_.subgroup_size;
    return instructions_of(kernel.op.block()) * std::max(latency, subgroups / subgroups_a_nanosecond);
  }

  /// Whether the kernel sees its buffers as the plan does.
  bool fits(Op launch, const Kernel& kernel) const {
    return !kernel.stays_whole && (threaded_ || kernel.threads == 1) &&
           std::ranges::equal(launch.operands(), kernel.op.block().arguments(), [](Value given, Value taken) {
             return taken.type().kind() == ACCY_TYPE_BUFFER && given.dtype() == taken.dtype();
           });
  }

  bool is_cheap(Op launch, const Kernel& kernel) const {
    if (!threaded_) return is_independent() || launch.integer("cost") <= cheap_nanoseconds;
    const int64_t blocks = launch.integer("blocks");
    // A cooperative kernel's block takes as long however few threads it has.
    const int64_t threads = std::max(kernel.threads, kernel.is_cooperative ? usual_threads : 1);
    const double subgroups = static_cast<double>(blocks) * static_cast<double>(threads) / target_.subgroup_size;
    return blocks == 1 || subgroups * instructions_of(kernel.op.block()) <= cheap_instructions;
  }

  bool choose_threads() {
    const int64_t subgroup = target_.subgroup_size;
    const int64_t wanted = std::min({busy_threads_, usual_threads, int64_t{target_.max_threads}});
    int64_t& threads = survey_.threads;
    threads = round_up(wanted, subgroup);
    for (const Kernel* kernel : launched_)
      if (kernel->is_cooperative) threads = std::max(threads, kernel->threads);
    for (const Kernel* kernel : launched_)
      if (!kernel->allows_idle_threads) threads = kernel->threads;
    return threads % subgroup == 0 && std::ranges::all_of(launched_, [&](const Kernel* kernel) {
             return !kernel->is_cooperative || kernel->threads == threads ||
                    (kernel->threads < threads && kernel->allows_idle_threads);
           });
  }

  const Kernels& kernels_;
  const accy_target& target_;
  bool threaded_;
  Survey survey_;
  std::vector<const Kernel*> launched_;
  std::unordered_set<Value, HandleHash> buffers_;
  int64_t operations_ = 0;
  int64_t pause_count_ = 0;
  int64_t highest_cost_ = -1;
  int64_t busy_threads_ = 1;  // the most that any step has work for
};

}  // namespace

Kernel::Kernel(Op op, const accy_target& target)
    : op(op), threads(op.integer("threads")), stays_whole(op.find("routine")) {
  bool has_barrier = false;
  bool has_uncounted_barrier = false;
  walk(op.block(), [&](Op inner) {
    ++operations;
    stays_whole |= inner.code() > Code::Exchange;
    if (inner.code() == Code::Alloc) allocations.push_back(inner);
    if (inner.code() != Code::Barrier) return;
    has_barrier = true;
    for (Op outer = inner.parent().parent(); outer != op; outer = outer.parent().parent())
      has_uncounted_barrier |= outer.code() != Code::For ||
                               !std::ranges::all_of(outer.operands().first(3),
                                                    [](Value bound) { return static_cast<bool>(constant_of(bound)); });
  });
  std::ranges::sort(allocations, {}, [](Op allocation) {
    return std::pair(-allocation.result().type().bytes(), allocation.result().id());
  });
  if (target.form != ACCY_FORM_THREAD) return;
  is_cooperative = has_barrier || !allocations.empty() || threads % target.subgroup_size != 0;
  allows_idle_threads = !has_uncounted_barrier;
}

bool holds_barrier(Op op) {
  bool found = false;
  for (const Block region : op.blocks()) walk(region, [&](Op inner) { found |= inner.code() == Code::Barrier; });
  return found;
}

std::vector<Value> written_by(Op step) {
  if (step.code() == Code::PlanSwap) return step.operands().copy();
  if (step.code() == Code::PlanCopy) return {step.operand(1)};
  std::vector<Value> written;
  if (step.code() == Code::PlanLaunch)
    for (const int64_t position : step.integers("writes")) written.push_back(step.operand(position));
  return written;
}

std::optional<Survey> survey(Op loop, const Kernels& kernels, const accy_target& target) {
  return Surveyor(kernels, target).run(loop);
}

}  // namespace accy::merge
