// Splits loops over a host's TBB arena. Each thread starts on its own part of a loop, and then helps with the others.
#include "runtime/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <pthread.h>

#include <boost/container/small_vector.hpp>
#include <optional>

#include "runtime/pace.hpp"
#include "support/error.hpp"
#include "support/float_mode.hpp"
#include "support/stopwatch.hpp"

namespace accy::core {
namespace {

constexpr uint32_t most_threads = 4096;
constexpr auto parallelism = tbb::global_control::max_allowed_parallelism;
constexpr uint64_t most_units_per_part = 64;
constexpr double most_inline_nanoseconds = 4'000;

thread_local Pace* next_pace = nullptr;

bool are_workers_lost = false;

void before_waking_workers() {
  [[maybe_unused]] static const int once = pthread_atfork(nullptr, nullptr, [] { are_workers_lost = true; });
}

uint32_t core_count() { return tbb::info::default_concurrency(); }

/// Where the `index`th of `pieces` nearly equal pieces of [0, count) starts.
uint64_t start_of(uint64_t index, uint64_t pieces, uint64_t count) {
  return count / pieces * index + std::min(index, count % pieces);
}

/// A loop, cut into units, and those into a part for each thread.
class SharedLoop {
 public:
  SharedLoop(uint64_t count, uint64_t parts, Threads::RangeBody body, void* context)
      : count_(count), units_(std::min(count, parts * most_units_per_part)), body_(body), context_(context) {
    for (uint64_t part = 0; part < parts; ++part)
      parts_.push_back({{static_cast<uint32_t>(start_of(part, parts, units_)),
                         static_cast<uint32_t>(start_of(part + 1, parts, units_))}});
  }

  /// Runs a quarter of what is left of a part: its owner from the front, and a helper from the back, so that most
  /// units stay with one thread from loop to loop. Returns false if nothing is left.
  bool run_some(size_t part, bool is_owner) {
    const std::atomic_ref<Units> left(parts_[part].left);
    Units seen = left.load(std::memory_order_relaxed);
    Units taken;
    Units rest;
    do {
      if (seen.begin == seen.end || error_.load(std::memory_order_relaxed)) return false;
      const uint32_t size = (seen.end - seen.begin + 3) / 4;
      taken = is_owner ? Units{seen.begin, seen.begin + size} : Units{seen.end - size, seen.end};
      rest = is_owner ? Units{taken.end, seen.end} : Units{seen.begin, taken.begin};
    } while (!left.compare_exchange_weak(seen, rest, std::memory_order_relaxed));

    accy_error* error = body_(context_, start_of(taken.begin, units_, count_), start_of(taken.end, units_, count_));
    accy_error* none = nullptr;
    if (error && !error_.compare_exchange_strong(none, error)) destroy_error(error);
    return true;
  }

  void run_all(size_t own_part) {
    for (size_t distance = 0; distance < parts_.size();)
      if (!run_some((own_part + distance) % parts_.size(), distance == 0)) ++distance;
  }

  accy_error* error() const { return error_; }

 private:
  struct alignas(uint64_t) Units {
    uint32_t begin;
    uint32_t end;
  };
  /// No two share a cache line.
  struct Part {
    Units left;
    char padding[64 - sizeof(Units)] = {};
  };

  uint64_t count_;
  uint64_t units_;
  Threads::RangeBody body_;
  void* context_;
  std::atomic<accy_error*> error_ = nullptr;
  [[maybe_unused]] Part spacing_{};
  boost::container::small_vector<Part, 16> parts_;
};

}  // namespace

bool has_lost_workers() { return are_workers_lost; }

Pace::Scope::Scope(Pace& pace) { next_pace = &pace; }
Pace::Scope::~Scope() { next_pace = nullptr; }

struct Threads::Arena {
  explicit Arena(uint32_t threads) {
    if (threads > core_count()) more_than_cores.emplace(parallelism, threads);
    // TBB prints a warning for an arena that is wider than the process's limit.
    width = static_cast<int>(std::min<size_t>(threads, tbb::global_control::active_value(parallelism)));
    arena.initialize(width);
  }

  /// Returns the nanoseconds that the threads worked, if `is_timed`.
  uint64_t share(SharedLoop& loop, uint64_t parts, bool is_timed) {
    // The blocks that fill the arena may be waiting for this very caller, who therefore must not wait for a place.
    for (size_t part = 0; busy.load(std::memory_order_relaxed) >= width;) {
      if (part == parts) return UINT64_MAX;
      if (!loop.run_some(part, true)) ++part;
    }

    std::atomic<uint64_t> work = 0;
    const bool has_part_for_each = std::cmp_equal(parts, width);
    const auto take_part = [&](const tbb::blocked_range<uint64_t>& range) {
      std::optional<Stopwatch> watch;
      if (is_timed) watch.emplace();
      busy.fetch_add(1, std::memory_order_relaxed);
      loop.run_all(has_part_for_each ? tbb::this_task_arena::current_thread_index() : range.begin());
      busy.fetch_sub(1, std::memory_order_relaxed);
      if (watch) work.fetch_add(watch->lap(), std::memory_order_relaxed);
    };
    before_waking_workers();
    arena.execute([&] {
      // While it waits, the caller takes up no other loop, for the same reason.
      tbb::this_task_arena::isolate([&] {
        // An isolated group is not cancelled along with a task of the embedder's that called accy.
        tbb::task_group_context group(tbb::task_group_context::isolated);
        tbb::parallel_for(tbb::blocked_range<uint64_t>(0, parts), take_part, tbb::static_partitioner(), group);
      });
    });
    return work;
  }

  std::optional<tbb::global_control> more_than_cores;
  int width;
  tbb::task_arena arena;
  alignas(64) std::atomic<int> busy = 0;  // the threads that are in a loop
};

Threads::Threads(uint32_t count) : count_(count ? count : core_count()) {
  if (count > most_threads) fail(ACCY_ERROR_LIMIT, "a host has at most ", most_threads, " threads, not ", count);
  const DefaultFloatMode mode;  // the arena hands the mode that it was made in to its workers
  if (!has_lost_workers()) arena_ = std::make_unique<Arena>(count_);
}

Threads::~Threads() {
  if (has_lost_workers()) std::ignore = arena_.release();
}

void Threads::enter(Callback<void()> work) const {
  before_waking_workers();
  arena_->arena.execute(work);
}

accy_error* Threads::parallel_for(uint64_t count, RangeBody body, void* context) const {
  const uint64_t parts = std::min<uint64_t>(count, count_);
  if (parts <= 1 || has_lost_workers()) return count ? body(context, 0, count) : nullptr;

  Pace* const pace = std::exchange(next_pace, nullptr);
  const auto blocks = static_cast<double>(count);
  accy_error* error = nullptr;
  uint64_t work = 0;
  if (pace && pace->nanoseconds_per_block * blocks < most_inline_nanoseconds) {
    Stopwatch watch;
    error = body(context, 0, count);
    work = watch.lap();
  } else {
    SharedLoop loop(count, parts, body, context);
    work = arena_->share(loop, parts, pace != nullptr);
    error = loop.error();
  }
  if (pace) pace->nanoseconds_per_block = static_cast<double>(work) / blocks;
  return error;
}

}  // namespace accy::core
