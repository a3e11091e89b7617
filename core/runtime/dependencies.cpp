// Orders the steps that touch the same memory, and estimates when each can run.
#include <algorithm>
#include <optional>
#include <unordered_map>

#include "runtime/schedule.hpp"
#include "runtime/strided_copy.hpp"
#include "support/sets.hpp"

namespace accy::core {
namespace {

constexpr Nanoseconds copy_cost_per_byte = 0.1;
constexpr double assumed_while_trips = 16;
constexpr Nanoseconds assumed_call_cost = 10'000;

// Wide steps gain nothing from overlapping each other, and would lose their threads' caches. So they all "write" this.
constexpr Slot whole_device = UINT32_MAX;
// Calls with side effects all "write" this, and so keep their order.
constexpr Slot outside_world = UINT32_MAX - 1;

/// The storages that a step or a region touches.
struct Accesses {
  std::vector<Slot> reads;
  std::vector<Slot> writes;

  void add(const Accesses& other) {
    reads.insert(reads.end(), other.reads.begin(), other.reads.end());
    writes.insert(writes.end(), other.writes.begin(), other.writes.end());
  }
};

/// What the steps so far have done to a storage.
struct History {
  std::optional<uint32_t> writer;
  std::vector<uint32_t> later_readers;
};

Nanoseconds work_of(const Region& region) {
  Nanoseconds work = 0;
  for (const Step& step : region.steps) work += step.duration;
  return work;
}

class Linker {
 public:
  Linker(const Plan& plan, Capacity capacity) : plan_(plan), capacity_(capacity) {}

  Accesses link(Region& region) const {
    Accesses all;
    std::unordered_map<Slot, History> histories;
    for (uint32_t index = 0; index < region.steps.size(); ++index) {
      Step& step = region.steps[index];
      const Accesses accesses = examine(step);
      step.predecessors.clear();
      for (const Slot storage : accesses.reads) {
        History& history = histories[storage];
        if (history.writer) step.predecessors.push_back(*history.writer);
        history.later_readers.push_back(index);
      }
      for (const Slot storage : accesses.writes) {
        const History history = std::exchange(histories[storage], {index});
        if (history.writer) step.predecessors.push_back(*history.writer);
        step.predecessors.insert(step.predecessors.end(), history.later_readers.begin(), history.later_readers.end());
      }
      std::erase(step.predecessors, index);
      make_set(step.predecessors);

      step.start = 0;
      for (const uint32_t earlier : step.predecessors)
        step.start = std::max(step.start, region.steps[earlier].finish());
      all.add(accesses);
    }
    make_set(all.reads);
    make_set(all.writes);
    return all;
  }

 private:
  /// Links the step's regions, and sets its duration.
  Accesses examine(Step& step) const {
    Accesses accesses;
    for (const Slot slot : step.operands) accesses.reads.push_back(plan_.slots[slot].storage);
    for (const Slot slot : step.writes) accesses.writes.push_back(plan_.slots[slot].storage);
    Nanoseconds inner_work = 0;
    for (Region& region : step.regions) {
      accesses.add(link(region));
      inner_work += work_of(region);
    }

    uint64_t blocks = 1;
    Nanoseconds work = 0;
    switch (step.kind) {
      case Step::Kind::Launch:
        // A launch of unknown size is taken to be large.
        blocks = step.dynamic_count ? capacity_.wide_blocks : step.count;
        work = step.cost;
        break;
      case Step::Kind::Call: work = assumed_call_cost; break;
      case Step::Kind::Copy:
        blocks = !step.dynamic_count && step.count < fewest_threaded_bytes ? 1 : capacity_.wide_blocks;
        work = copy_cost_per_byte * static_cast<double>(step.count);
        break;
      case Step::Kind::While: work = inner_work * assumed_while_trips; break;
      case Step::Kind::Repeat: work = inner_work * static_cast<double>(step.count); break;
      case Step::Kind::Case: work = inner_work / static_cast<double>(step.regions.size()); break;
      case Step::Kind::Swap:
      case Step::Kind::ReadBack: break;
    }
    step.duration = work / static_cast<double>(std::min<uint64_t>(blocks, capacity_.lanes));
    if (step.has_side_effects) accesses.writes.push_back(outside_world);
    if (blocks >= capacity_.wide_blocks) accesses.writes.push_back(whole_device);
    return accesses;
  }

  const Plan& plan_;
  Capacity capacity_;
};

}  // namespace

void link_steps(Plan& plan, Capacity capacity) { Linker(plan, capacity).link(plan.body); }

}  // namespace accy::core
