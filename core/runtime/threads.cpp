// A caller posts its loop and starts on it at once. Tasks of the host's TBB arena help with what is posted, and then
// look out for more, so that a loop which follows closely costs neither a task nor a wake-up.
#include "runtime/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <pthread.h>

#include <array>
#include <chrono>
#include <optional>
#include <thread>

#include "runtime/shared_loop.hpp"
#include "support/float_mode.hpp"
#include "support/ordering.hpp"

namespace accy::core {
namespace {

constexpr uint32_t most_threads = 4096;
constexpr auto parallelism = tbb::global_control::max_allowed_parallelism;

bool are_workers_lost = false;

void before_waking_workers() {
  [[maybe_unused]] static const int once = pthread_atfork(nullptr, nullptr, [] { are_workers_lost = true; });
}

uint32_t core_count() { return tbb::info::default_concurrency(); }

/// Waits without sleeping, for about as long as TBB's idle workers do. Returns whether it was not in vain.
template <class Condition>
bool spin_until(const Condition& is_met) {
  using namespace std::chrono;
  if (is_met()) return true;
  const auto start = steady_clock::now();
  for (nanoseconds waited{}; waited < 100us; waited = steady_clock::now() - start) {
    // The thread that is awaited may need this very core.
    if (waited > 10us) std::this_thread::yield();
    if (is_met()) return true;
  }
  return false;
}

/// Where one caller at a time shows its loop to the helpers.
class alignas(64) Post {
 public:
  bool try_open(SharedLoop& loop, bool is_step) {
    if (state_.fetch_or(taken, std::memory_order_acquire) & taken) return false;
    loop_ = &loop;
    state_ |= is_step ? open | open_to_caller : open;
    return true;
  }

  /// `place` is the helper's in the arena. The first is that of a flow graph's caller, who helps only with its own
  /// steps: a block of another loop might wait for the graph to end.
  bool is_open_to(int place) const { return state_ & flag_for(place); }

  void visit(int place, int width) {
    const uint32_t seen = state_.fetch_add(visitor, std::memory_order_acquire);
    const bool is_admitted = seen & flag_for(place);
    if (is_admitted) {
      const bool has_own_part = place > 0 && std::cmp_equal(loop_->parts(), width);
      loop_->run_all(has_own_part ? place : seen / visitor + 1);
    }
    // Nothing is left of a loop that was visited, and the post cannot pass to another before its visitors are gone.
    const uint32_t kept = is_admitted ? ~(open | open_to_caller) : ~uint32_t{0};
    uint32_t state = seen + visitor;
    while (!state_.compare_exchange_weak(state, (state - visitor) & kept, std::memory_order_release)) {
    }
    if (state & sleeping) state_.notify_one();
  }

  /// Returns when no helper is in the loop any more.
  void close() {
    state_.fetch_and(~(open | open_to_caller), std::memory_order_relaxed);
    if (!spin_until([&] { return state_.load(std::memory_order_acquire) < visitor; }))
      for (uint32_t state = state_ |= sleeping; state >= visitor; state = state_) state_.wait(state);
    state_.fetch_and(~(taken | sleeping), std::memory_order_release);
  }

 private:
  static constexpr uint32_t taken = 1;
  static constexpr uint32_t open = 2;
  static constexpr uint32_t open_to_caller = 4;
  static constexpr uint32_t sleeping = 8;
  static constexpr uint32_t visitor = 16;  // the bits from here on count them

  static uint32_t flag_for(int place) { return place == 0 ? open_to_caller : open; }

  std::atomic<uint32_t> state_ = 0;
  SharedLoop* loop_ = nullptr;
};

}  // namespace

bool has_lost_workers() { return are_workers_lost; }

struct Threads::Arena {
  explicit Arena(uint32_t threads) {
    if (threads > core_count()) more_than_cores.emplace(parallelism, threads);
    // TBB prints a warning for an arena that is wider than the process's limit.
    width = static_cast<int>(std::min<size_t>(threads, tbb::global_control::active_value(parallelism)));
    arena.initialize(width);
  }

  ~Arena() {
    is_closing = true;
    if (has_recruited) arena.execute([&] { helpers.wait(); });
    note_after(&helpers);
  }

  /// The caller needs no place in the arena, whose threads may all be in blocks or handlers that wait for it.
  void share(SharedLoop& loop) {
    const void* const own = steps;
    const bool is_step = own && tbb::task::current_context() == own;
    const auto opens = [&](Post& post) { return post.try_open(loop, is_step); };
    Post* post = nullptr;
    for (size_t part = 0; (post = std::ranges::find_if(posts, opens)) == posts.end();) {
      if (part == loop.parts()) return;
      if (!loop.run_some(part, true)) ++part;
    }
    // A second loop cannot count on the helpers of the first.
    recruit(post == posts.begin() ? std::min(static_cast<int>(loop.parts()), width) - 1 : width - 1);
    loop.run_all(0);
    post->close();
  }

  /// Each new helper recruits two more, until there are so many. A loop does without those that cannot be had.
  void recruit(int wanted) noexcept {
    for (int recruited = 0, count = helper_count; recruited < 2 && count < wanted;) {
      if (!helper_count.compare_exchange_weak(count, count + 1)) continue;
      try {
        before_waking_workers();
        has_recruited = true;
        note_before(this);
        arena.enqueue(helpers.defer([this, wanted]() ACCY_ONLY_FORWARDS { help(wanted); }));
        ++recruited;
      } catch (...) {
        --helper_count;
        return;
      }
    }
  }

  void help(int wanted) noexcept {
    note_after(this);
    const DefaultFloatMode mode;
    const int place = tbb::this_task_arena::current_thread_index();
    Post* post = nullptr;
    const auto is_open = [&](const Post& other) { return other.is_open_to(place); };
    const auto finds_work = [&] { return (post = std::ranges::find_if(posts, is_open)) != posts.end(); };
    // A flow graph needs the arena's threads back, and one of them is its caller's.
    const auto must_leave = [&] { return is_entered || is_closing; };
    if (finds_work()) recruit(wanted);
    while (spin_until([&] { return finds_work() || must_leave(); })) {
      if (post != posts.end()) post->visit(place, width);
      if (must_leave()) break;
    }
    --helper_count;
    // A caller may have counted on this helper just now.
    if (finds_work()) recruit(width - 1);
    note_before(&helpers);
  }

  std::optional<tbb::global_control> more_than_cores;
  int width;
  tbb::task_arena arena;
  // An isolated group is not cancelled along with a task of the embedder's that called accy.
  tbb::task_group_context context{tbb::task_group_context::isolated};
  tbb::task_group helpers{context};

  std::array<Post, 16> posts;
  std::atomic<int> helper_count = 0;  // with those that have yet to start
  std::atomic<bool> has_recruited = false;
  std::atomic<bool> is_entered = false;
  std::atomic<const void*> steps = nullptr;
  std::atomic<bool> is_closing = false;
};

Threads::Threads(uint32_t count) : count_(count ? count : core_count()) {
  if (count > most_threads) fail(ACCY_ERROR_LIMIT, "a host has at most ", most_threads, " threads, not ", count);
  const DefaultFloatMode mode;  // the arena hands the mode that it was made in to its workers
  if (!has_lost_workers()) arena_ = std::make_unique<Arena>(count_);
}

Threads::~Threads() {
  if (has_lost_workers()) std::ignore = arena_.release();
}

// TBB keeps one place for callers. A second caller might wait for ever, or take up a task that is waiting for it.
bool Threads::try_enter(Callback<void()> work) const {
  if (has_lost_workers() || arena_->is_entered.exchange(true)) return false;
  const auto leave = [](Arena* arena) {
    arena->steps = nullptr;
    arena->is_entered = false;
  };
  const std::unique_ptr<Arena, decltype(leave)> entered(arena_.get(), leave);
  before_waking_workers();
  arena_->arena.execute(work);
  return true;
}

void Threads::own_steps(const void* context) const { arena_->steps = context; }

accy_error* Threads::parallel_for(uint64_t count, RangeBody body, void* context) const {
  const uint64_t parts = std::min<uint64_t>(count, count_);
  if (parts <= 1 || has_lost_workers()) return count ? body(context, 0, count) : nullptr;
  SharedLoop loop(count, parts, body, context);
  arena_->share(loop);
  return loop.error();
}

}  // namespace accy::core
