// The radix sort of thread form, for long rows: Adinets and Merrill's Onesweep. One kernel counts the bytes of all
// keys. Each pass then reads and writes the items once: a block ranks a tile, learns from the tiles before it where
// each digit's run goes, and writes the runs from shared memory.
//
// Tiles are handed out by a counter, so a block waits only for blocks that have started.
#include <algorithm>

#include "radix.hpp"

namespace accy::library {
namespace {

constexpr int64_t digit_bits = 8;
/// A block has a thread for each digit.
constexpr int64_t radix = 1 << digit_bits;
constexpr int64_t most_share = 16;
constexpr int64_t most_counting_blocks = 1024;
constexpr MemoryOrder in_block{.scope = "block"};

/// How a row is cut into tiles, and where the blocks keep what they tell each other. For each row and pass, the state
/// has the count of each digit, the number of the next tile, and each tile's status for each digit.
struct Sweeps {
  Sweeps(const accy_target& target, const Sorting& sorting) : sorting(sorting), subgroup_size(target.subgroup_size) {
    int64_t item_bytes = 0;
    for (const DType dtype : sorting.packed_dtypes()) item_bytes += byte_size(dtype);
    const int64_t counter_bytes = (radix / subgroup_size + 2) * radix * byte_size(DType::I32);
    const int64_t room = static_cast<int64_t>(target.shared_bytes) - counter_bytes;
    share = std::clamp<int64_t>(room / (item_bytes * radix), 1, most_share);
    tiles = divide_up(sorting.length, tile());
    passes = max(divide_up(sorting.bits, digit_bits), 1);
  }

  int64_t tile() const { return share * radix; }
  Extent state_size() const { return (tiles + 2) * (sorting.rows * passes.most() * radix); }
  Workers workers(const Extent& blocks, const Extent& is_needed) const {
    return {.shape = {sorting.rows, blocks},
            .nanoseconds = 4 * static_cast<double>(tile()),
            .team = radix,
            .sizes = {sorting.length, sorting.bits, tiles, passes},
            .is_needed = is_needed};
  }

  Term counts(const Worker& worker, Term pass) const {
    return (worker.place[0] * passes.most() + pass) * (worker.index(tiles) + 2) * radix;
  }
  Term next_tile(const Worker& worker, Term pass) const { return counts(worker, pass) + radix; }
  Term statuses(const Worker& worker, Term pass) const { return counts(worker, pass) + 2 * radix; }

  /// A thread's items of a tile, and whether each exists. A subgroup has consecutive items, and reads them in order.
  std::vector<std::pair<Item, Term>> load(const Worker& worker, const Columns& from, Term tile_number) const {
    const Term length = worker.index(sorting.length);
    const Term first =
        tile_number * tile() + (worker.member & -subgroup_size) * share + (worker.member & (subgroup_size - 1));
    const Term index = worker.place[0] * length + first;
    const Term left = length - first;
    std::vector<std::pair<Item, Term>> items;
    for (int64_t i = 0; i < share * subgroup_size; i += subgroup_size)
      items.emplace_back(from.load(index + i, 1, i < left), i < left);
    return items;
  }

  const Sorting& sorting;
  int64_t subgroup_size;
  int64_t share;  // of a tile, for each thread
  Extent tiles = 0, passes = 0;
};

void count_digits(const Worker& worker, const Sweeps& sweeps, const Extent& blocks) {
  KernelBuilder& k = worker.k;
  const Term counters = k.alloc(DType::I32, sweeps.passes.most() * radix);
  const auto for_passes = [&](Callback<void(Term)> visit) {
    k.loop(worker.index(0), worker.index(sweeps.passes), worker.index(1), visit);
  };
  for_passes([&](Term pass) { k.store(k.number(DType::I32, 0), counters, pass * radix + worker.member); });
  k.barrier();
  k.loop(worker.place[1], worker.index(sweeps.tiles), worker.index(blocks), [&](Term tile) {
    const auto items = sweeps.load(worker, {sweeps.sorting, worker.inputs}, tile);
    for_passes([&](Term pass) {
      const Digit digit(worker, sweeps.sorting, pass * digit_bits, worker.index(digit_bits));
      for (const auto& [item, exists] : items)
        k.atomic("add", convert(exists, DType::I32), counters, convert(pass, DType::I32) * radix + digit.of(item),
                 in_block);
    });
  });
  k.barrier();
  for_passes([&](Term pass) {
    const Term count = k.load(counters, pass * radix + worker.member, 1);
    k.atomic("add", count, worker.outputs[0], sweeps.counts(worker, pass) + worker.member);
  });
}

/// One block of a pass. Its inputs are the pass's number and the items; its outputs are the state and the items.
class Sweep {
 public:
  Sweep(const Worker& worker, const Sweeps& sweeps)
      : worker_(worker),
        k_(worker.k),
        sweeps_(sweeps),
        pass_(convert(worker.scalar(0), worker.index_type)),
        state_(worker.outputs[0]),
        thread_(convert(worker.member, DType::I32)),
        lane_(thread_ & (sweeps.subgroup_size - 1)),
        subgroup_(thread_ >> std::countr_zero<uint64_t>(sweeps.subgroup_size)),
        subgroups_(radix / sweeps.subgroup_size),
        counters_(k_.alloc(DType::I32, subgroups_ * radix)) {}

  void run() const {
    const Sorting& sorting = sweeps_.sorting;
    for (int64_t s = 0; s < subgroups_; ++s) k_.store(k_.number(DType::I32, 0), counters_, thread_ + s * radix);
    const Term tile = take_tile();

    // What fills a row's last tile has the greatest digit, and so stays at its end.
    const Digit digit(worker_, sorting, pass_ * digit_bits, worker_.index(digit_bits));
    const auto items = sweeps_.load(worker_, {sorting, List<Term>(worker_.inputs).subspan(1)}, tile);
    Terms digits;
    Terms ranks;
    for (const auto& [item, exists] : items) {
      digits.push_back(select(exists, digit.of(item), radix - 1));
      ranks.push_back(rank_in_subgroup(digits.back()));
    }
    k_.barrier();

    // From here on, a thread also looks after the digit of its own number.
    Terms before_subgroup{k_.number(DType::I32, 0)};
    for (int64_t s = 0; s < subgroups_; ++s)
      before_subgroup.push_back(before_subgroup.back() + k_.load(counters_, thread_ + s * radix, 1));
    const Term count = before_subgroup.back();
    publish(tile, select(equal(tile, 0), count + 1, ~count));
    const Terms starts = sums_before({count, k_.load(state_, sweeps_.counts(worker_, pass_) + worker_.member, 1)});
    for (int64_t s = 0; s < subgroups_; ++s) k_.store(starts[0] + before_subgroup[s], counters_, thread_ + s * radix);
    k_.barrier();

    const Columns sorted(sorting, k_, sweeps_.tile());
    for (size_t i = 0; i < items.size(); ++i)
      sorted.store(items[i].first, k_.load(counters_, subgroup_ * radix + digits[i], 1) + ranks[i]);
    const Term distances = k_.alloc(DType::I32, radix);
    k_.store(starts[1] + look_back(tile, count) - starts[0], distances, thread_);
    k_.barrier();

    const Columns to(sorting, List<Term>(worker_.outputs).subspan(1));
    const Term length = worker_.index(sorting.length);
    const Term first = worker_.place[0] * length + worker_.member;
    const Term left = length - tile * sweeps_.tile() - worker_.member;
    for (int64_t i = 0; i < sweeps_.tile(); i += radix) {
      const Item item = sorted.load(thread_ + i);
      const Term place = first + i + convert(k_.load(distances, digit.of(item), 1), worker_.index_type);
      k_.when(i < left, [&] { to.store(item, place); });
    }
  }

 private:
  Term take_tile() const {
    const Term shared = k_.alloc(DType::I32, 1);
    k_.when(equal(thread_, 0), [&] {
      k_.store(k_.atomic("add", k_.number(DType::I32, 1), state_, sweeps_.next_tile(worker_, pass_)), shared, thread_);
    });
    k_.barrier();
    return convert(k_.load(shared, worker_.index(0), 1), worker_.index_type);
  }

  /// How many earlier items of the subgroup have this digit. The last thread that has it now counts for all that do.
  Term rank_in_subgroup(Term digit) const {
    const DType dtype = sweeps_.subgroup_size > 32 ? DType::U64 : DType::U32;
    Term peers = k_.bits(dtype, ~uint64_t{0} >> (64 - sweeps_.subgroup_size));
    for (int64_t bit = 1; bit < radix; bit *= 2) {
      const Term is_set = unequal(digit & bit, 0);
      const Term votes = convert(k_.ballot(is_set), dtype);
      peers = peers & select(is_set, votes, ~votes);
    }
    const Term lower_lanes = (k_.number(dtype, 1) << convert(lane_, dtype)) - 1;
    const Term rank = convert(apply(Code::Popcount, {peers & lower_lanes}), DType::I32);
    const Term leader = bit_width(dtype) - 1 - convert(apply(Code::Clz, {peers}), DType::I32);
    const auto add_all = [&] {
      return Terms{k_.atomic("add", rank + 1, counters_, subgroup_ * radix + digit, in_block)};
    };
    const Term earlier = k_.branch(equal(lane_, leader), add_all, [&] { return Terms{rank}; })[0];
    return k_.read_lane(earlier, leader) + rank;
  }

  /// The sums over the block's earlier threads.
  Terms sums_before(const Terms& values) const {
    const Scanned scanned = scan_subgroup(values, lane_, sweeps_.subgroup_size, add_each);
    const int64_t count = std::ssize(values);
    const Term totals = k_.alloc(DType::I32, subgroups_ * count);
    k_.when(equal(lane_, 0), [&] {
      for (int64_t i = 0; i < count; ++i) k_.store(scanned.total[i], totals, subgroup_ * count + i);
    });
    k_.barrier();
    Terms sums;
    for (int64_t i = 0; i < count; ++i) {
      Term sum = scanned.prefix[i] - values[i];
      for (int64_t s = 0; s + 1 < subgroups_; ++s)
        sum = sum + select(s < subgroup_, k_.load(totals, worker_.index(s * count + i), 1), 0);
      sums.push_back(sum);
    }
    return sums;
  }

  /// A status is 0 until the tile has counted, then the complement of its own count, and at last 1 more than the count
  /// of all tiles up to it. It carries all that it says, so nothing needs ordering.
  Term status_index(Term tile) const { return sweeps_.statuses(worker_, pass_) + tile * radix + worker_.member; }
  void publish(Term tile, Term status) const { k_.atomic_store(status, state_, status_index(tile)); }

  /// The count of this thread's digit in all earlier tiles.
  Term look_back(Term tile, Term count) const {
    const Term zero = k_.number(DType::I32, 0);
    const auto add_up = [&] {
      const Term sum = k_.repeat({zero, tile - 1}, [&](const Terms& so_far) {
        const Term status = k_.atomic_load(state_, status_index(so_far[1]));
        k_.when(equal(status, 0), [&] { k_.pause(); });
        const Term more = select(status < 0, ~status, maximum(status - 1, 0));
        return Terms{status <= 0, so_far[0] + more, select(status < 0, so_far[1] - 1, so_far[1])};
      })[0];
      publish(tile, sum + count + 1);
      return Terms{sum};
    };
    return k_.branch(tile > 0, add_up, [&] { return Terms{zero}; })[0];
  }

  const Worker& worker_;
  KernelBuilder& k_;
  const Sweeps& sweeps_;
  Term pass_, state_;
  Term thread_, lane_, subgroup_;
  int64_t subgroups_;
  Term counters_;  // [subgroup, digit]
};

}  // namespace

std::vector<Value> radix_sort_sweeps(const Site& site, const Sorting& sorting, Values from, List<Result> to) {
  Launcher& launcher = site.launcher;
  const Sweeps sweeps(launcher.target, sorting);
  const Extent size = sweeps.state_size();
  Value state = launcher.launch(site.at, "sort_clear", {}, {{DType::I32, size}}, {{size}, 1}, [](const Worker& worker) {
    worker.k.store(worker.k.number(DType::I32, 0), worker.outputs[0], worker.place[0]);
  })[0];
  const Extent blocks = min(sweeps.tiles, most_counting_blocks);
  state = launcher.launch(site.at, "sort_count", {from[0]}, {state}, sweeps.workers(blocks, 1),
                          [&](const Worker& worker) { count_digits(worker, sweeps, blocks); })[0];

  return run_passes(site.at, sorting, sweeps.passes, from, to, [&](const Pass& pass) {
    std::vector<Value> operands{parameter(site.at, pass.number)};
    operands.insert(operands.end(), pass.from.begin(), pass.from.end());
    std::vector<Result> results{state};
    results.insert(results.end(), pass.to.begin(), pass.to.end());
    const std::vector<Value> written =
        launcher.launch(site.at, "sort_sweep", operands, results, sweeps.workers(sweeps.tiles, pass.is_needed),
                        [&](const Worker& worker) { Sweep(worker, sweeps).run(); });
    state = written[0];
    return std::vector(written.begin() + 1, written.end());
  });
}

}  // namespace accy::library
