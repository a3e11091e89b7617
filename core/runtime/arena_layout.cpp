// Lets temporaries share memory by liveness, wherever that does not hold a step back.
#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <unordered_map>

#include "runtime/host_memory.hpp"
#include "runtime/schedule.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"

namespace accy::core {
namespace {

constexpr uint64_t negligible_bytes = 32 << 10;
constexpr ptrdiff_t most_candidates = 64;

/// When a group of swap partners, or a lone temporary, is live. The steps are those of the outermost region that
/// defines a member, so that a use inside a loop keeps it live through the loop.
struct Lifetime {
  std::vector<Slot> members;
  uint32_t depth = UINT32_MAX;
  Step* first = nullptr;
  Step* last = nullptr;
  Nanoseconds over_at = 0;
};

struct Vacancy {
  Slot storage;
  Nanoseconds since;
};

/// The vacant storages of one region. One inside a step borrows from the region around it, for all of that step.
struct Scope {
  Scope* outer = nullptr;
  Nanoseconds outer_start = 0;
  std::map<int, std::vector<Vacancy>> by_magnitude = {};
};

/// Temporaries of dynamic size count as 0 bytes. Their magnitude is far from all others, so they share only among
/// themselves.
int magnitude_of(uint64_t bytes) { return bytes ? static_cast<int>(std::bit_width(bytes - 1)) : -64; }

class ArenaLayout {
 public:
  ArenaLayout(Plan& plan, Capacity capacity)
      : plan_(plan), lanes_(capacity.lanes), lifetimes_(plan.slots.size()), storage_bytes_(plan.slots.size()) {}

  void run() {
    find_lifetimes();
    Scope scope;
    assign_storages(plan_.body, scope);
    assign_offsets();
  }

 private:
  bool is_temporary(Slot slot) const { return plan_.slots[slot].kind == SlotInfo::Kind::Temporary; }

  void find_lifetimes() {
    for (Slot slot = 0; slot < plan_.slots.size(); ++slot) {
      if (!is_temporary(slot)) continue;
      Lifetime& lifetime = lifetimes_[plan_.slots[slot].group];
      lifetime.members.push_back(slot);
      lifetime.depth = std::min(lifetime.depth, plan_.slots[slot].depth);
    }
    note_uses(plan_.body);
    for (const Lifetime& lifetime : lifetimes_) {
      if (!lifetime.first) continue;
      beginning_at_[lifetime.first].push_back(&lifetime);
      ending_at_[lifetime.last].push_back(&lifetime);
      // Any partner may hold any of the group's storages. So all earlier and later tenants are ordered against all.
      if (lifetime.members.size() == 1) continue;
      for (Step* step : {lifetime.first, lifetime.last})
        step->writes.insert(step->writes.end(), lifetime.members.begin(), lifetime.members.end());
    }
  }

  void note_uses(Region& region) {
    for (Step& step : region.steps) {
      path_.push_back(&step);
      for (const Slot slot : step.operands) {
        if (!is_temporary(slot)) continue;
        Lifetime& lifetime = lifetimes_[plan_.slots[slot].group];
        lifetime.last = path_[lifetime.depth];
        if (!lifetime.first) lifetime.first = lifetime.last;
        lifetime.over_at = std::max(lifetime.over_at, lifetime.last->finish());
      }
      for (Region& inner : step.regions) note_uses(inner);
      path_.pop_back();
    }
  }

  void assign_storages(const Region& region, Scope& scope) {
    for (const Step& step : region.steps) {
      for (const Lifetime* lifetime : beginning_at_[&step])
        for (const Slot slot : lifetime->members) occupy(slot, scope, step.start);

      // The regions of one step never overlap, so each finds vacant all that the others used.
      Scope inner{&scope, step.start};
      for (const Region& inner_region : step.regions) {
        assign_storages(inner_region, inner);
        for (auto& [magnitude, vacancies] : inner.by_magnitude)
          for (Vacancy& vacancy : vacancies) vacancy.since = 0;
      }
      for (const auto& [magnitude, vacancies] : inner.by_magnitude)
        for (const Vacancy& vacancy : vacancies) vacate(vacancy.storage, scope, step.finish());

      for (const Lifetime* lifetime : ending_at_[&step]) {
        for (const Slot slot : lifetime->members) {
          vacate(plan_.slots[slot].storage, scope, lifetime->over_at);
          live_bytes_ -= room_for(slot);
        }
      }
    }
  }

  void vacate(Slot storage, Scope& scope, Nanoseconds since) {
    scope.by_magnitude[magnitude_of(storage_bytes_[storage])].push_back({storage, since});
  }

  void occupy(Slot slot, Scope& scope, Nanoseconds start) {
    SlotInfo& info = plan_.slots[slot];
    const uint64_t bytes = room_for(slot);
    live_bytes_ += bytes;
    peak_live_bytes_ = std::max(peak_live_bytes_, live_bytes_);

    std::optional<Slot> storage = take_vacant(scope, bytes, start, false);
    // Overlap is worth as much memory as each lane would need on its own. Beyond that, the step waits.
    const bool is_over_budget = (total_bytes_ + bytes) / lanes_ > peak_live_bytes_ + negligible_bytes;
    if (!storage && (is_over_budget || !info.is_static)) storage = take_vacant(scope, bytes, start, true);
    info.storage = storage.value_or(slot);

    const uint64_t growth = bytes - std::min(bytes, storage_bytes_[info.storage]);
    storage_bytes_[info.storage] += growth;
    total_bytes_ += growth;
    if (total_bytes_ > most_bytes) fail(ACCY_ERROR_LIMIT, "the program's temporary buffers take over 2^62 bytes");
  }

  uint64_t room_for(Slot slot) const {
    const SlotInfo& info = plan_.slots[slot];
    return info.is_static ? round_up(std::max<uint64_t>(info.bytes, 1), ACCY_BUFFER_ALIGNMENT) : 0;
  }

  /// A storage of about this size that is vacant by `start`, or if the step may wait, the one that is so soonest.
  static std::optional<Slot> take_vacant(Scope& scope, uint64_t bytes, Nanoseconds start, bool may_wait) {
    for (const int difference : {0, 1, -1, 2, -2}) {
      const auto found = scope.by_magnitude.find(magnitude_of(bytes) + difference);
      if (found == scope.by_magnitude.end()) continue;
      // The latest come first, as they are the likeliest to be in a cache.
      std::vector<Vacancy>& vacancies = found->second;
      const auto begin = vacancies.rbegin();
      const auto end = begin + std::min(std::ssize(vacancies), most_candidates);
      const auto is_in_time = [&](const Vacancy& vacancy) { return vacancy.since <= start + grain; };
      const auto choice =
          may_wait ? std::ranges::min_element(begin, end, {}, &Vacancy::since) : std::find_if(begin, end, is_in_time);
      if (choice == end) continue;
      const Slot storage = choice->storage;
      vacancies.erase(std::next(choice).base());
      return storage;
    }
    return scope.outer ? take_vacant(*scope.outer, bytes, scope.outer_start, may_wait) : std::nullopt;
  }

  void assign_offsets() {
    uint64_t end = 0;
    uint64_t staggered = 0;
    for (Slot storage = 0; storage < plan_.slots.size(); ++storage) {
      const uint64_t bytes = storage_bytes_[storage];
      if (bytes == 0) continue;
      plan_.slots[storage].offset = place_after(end, bytes, staggered);
      end = plan_.slots[storage].offset + bytes;
    }
    for (SlotInfo& slot : plan_.slots) slot.offset = plan_.slots[slot.storage].offset;
    plan_.arena_bytes = end;
  }

  Plan& plan_;
  size_t lanes_;
  std::vector<Lifetime> lifetimes_;      // by group
  std::vector<uint64_t> storage_bytes_;  // by storage; 0 for a slot that names none
  uint64_t total_bytes_ = 0;
  uint64_t live_bytes_ = 0;
  uint64_t peak_live_bytes_ = 0;
  std::vector<Step*> path_;  // the step at each depth around the one being visited
  std::unordered_map<const Step*, std::vector<const Lifetime*>> beginning_at_;
  std::unordered_map<const Step*, std::vector<const Lifetime*>> ending_at_;
};

}  // namespace

void lay_out_arena(Plan& plan, Capacity capacity) { ArenaLayout(plan, capacity).run(); }

}  // namespace accy::core
