// The radix sort of thread form, for short rows and top-k. A block sorts a tile in shared memory, four bits a round,
// with a counter for each thread and digit, so that it needs no atomics.
#include <algorithm>

#include "radix.hpp"

namespace accy::library {
namespace {

constexpr int round_bits = 4;
constexpr int64_t round_radix = 1 << round_bits;
/// A thread's share of a tile is odd, so that threads reach different banks.
constexpr int64_t max_share = 15;
constexpr int64_t max_tile = max_share * block_threads;

struct Tiling {
  explicit Tiling(Value items)
      : rows(items),
        share(std::min(max_share, divide_up(rows.length, block_threads) | 1)),
        length(share * block_threads),
        count(divide_up(rows.length, length)) {}

  Workers workers(int rounds) const {
    return {{rows.count, count}, 2 * static_cast<double>(rounds * length), 1, block_threads};
  }

  Rows rows;
  int64_t share;
  int64_t length;
  int64_t count;  // in a row
};

/// A block's tile of its first input, sorted on construction by the bits of so many rounds.
class Tile {
 public:
  Tile(const Worker& worker, const Tiling& tiling, int64_t subgroup_size, int rounds)
      : worker_(worker),
        k_(worker.k),
        tiling_(tiling),
        subgroup_size_(subgroup_size),
        sorted_(rounds % 2 * tiling.length),
        items_(k_.alloc(DType::U64, 2 * tiling.length)),
        counters_(k_.alloc(DType::I32, (round_radix + 1) * block_threads)),
        totals_(k_.alloc(DType::I32, block_threads / subgroup_size)),
        length_(minimum(tiling.rows.length - worker.place[1] * tiling.length, tiling.length)) {
    const Term first = worker.place[0] * tiling.rows.length + worker.place[1] * tiling.length;
    // What fills a row's last tile has the greatest digits, and so stays at its end.
    k_.loop(worker.member, worker.index(tiling.length), worker.index(block_threads), [&](Term i) {
      const Term is_there = i < length_;
      const Term item = k_.load(worker.inputs[0], first + i, 1, {.mask = is_there});
      k_.store(select(is_there, item, k_.bits(DType::U64, UINT64_MAX)), items_, i);
    });
    k_.barrier();
    worker.loop(rounds, [&](Term round) {
      const Term from = (round & 1) * tiling.length;
      sort_round(from, tiling.length - from, convert(round * round_bits + position_bits, DType::U64));
    });
  }

  Term item(Term i) const { return k_.load(items_, i + sorted_, 1); }

  /// Writes up to `keep` items, as this tile's part of a row of the first result.
  void write(int64_t keep, int64_t row_length) const {
    const Term first = worker_.place[0] * row_length + worker_.place[1] * keep;
    k_.loop(worker_.member, minimum(length_, keep), worker_.index(block_threads),
            [&](Term i) { k_.store(item(i), worker_.outputs[0], first + i); });
  }

 private:
  /// Counters are in the order [digit, thread], with a gap after each run that one thread scans.
  static Term slot(Term counter) { return counter + (counter >> round_bits); }

  void sort_round(Term from, Term to, Term shift) const {
    const Term thread = worker_.member;
    // Visits this thread's items, each with the value of its counter, which then goes up.
    const auto count_items = [&](Callback<void(Term, Term)> visit) {
      worker_.loop(tiling_.share, [&](Term i) {
        const Term item = k_.load(items_, from + thread * tiling_.share + i, 1);
        const Term digit = convert((item >> (shift & 63)) & (round_radix - 1), worker_.index_type);
        const Term counter = slot(digit * block_threads + thread);
        const Term count = k_.load(counters_, counter, 1);
        k_.store(count + 1, counters_, counter);
        visit(item, count);
      });
      k_.barrier();
    };
    worker_.loop(round_radix, [&](Term digit) {
      k_.store(k_.number(DType::I32, 0), counters_, slot(digit * block_threads + thread));
    });
    count_items([](Term, Term) {});
    scan_counters();
    count_items([&](Term item, Term place) { k_.store(item, items_, to + convert(place, worker_.index_type)); });
  }

  /// Replaces each counter by the sum of those before it.
  void scan_counters() const {
    const Term thread = worker_.member;
    const Term first = slot(thread * round_radix);
    const auto add_up = [&](Term start, bool writes) {
      return k_.loop(first, first + round_radix, worker_.index(1), {start}, [&](Term counter, const Terms& sum) {
        const Term count = k_.load(counters_, counter, 1);
        if (writes) k_.store(sum[0], counters_, counter);
        return Terms{sum[0] + count};
      })[0];
    };
    const Term own = add_up(k_.number(DType::I32, 0), false);
    const Term lane = thread & (subgroup_size_ - 1);
    const Term subgroup = thread >> std::countr_zero<uint64_t>(subgroup_size_);
    const Scanned scanned = scan_subgroup({own}, lane, subgroup_size_, add_each);
    k_.when(equal(lane, 0), [&] { k_.store(scanned.total[0], totals_, subgroup); });
    k_.barrier();
    const Term before =
        k_.loop(worker_.index(0), subgroup, worker_.index(1), {scanned.prefix[0] - own},
                [&](Term earlier, const Terms& sum) { return Terms{sum[0] + k_.load(totals_, earlier, 1)}; })[0];
    add_up(before, true);
    k_.barrier();
  }

  const Worker& worker_;
  KernelBuilder& k_;
  const Tiling& tiling_;
  int64_t subgroup_size_;
  int64_t sorted_;  // where in `items_` the last round leaves the tile
  Term items_, counters_, totals_;
  Term length_;  // without what fills it
};

/// The least `keep` items of each tile, in order.
Value sort_each_tile(const Site& site, Value items, int bits, int64_t keep) {
  const Tiling tiling(items);
  const int rounds = static_cast<int>(divide_up(bits, round_bits));
  const int64_t full_tiles = tiling.count - 1;
  const int64_t kept = full_tiles * keep + std::min(keep, tiling.rows.length - full_tiles * tiling.length);
  const auto body = [&](const Worker& worker) {
    Tile(worker, tiling, site.launcher.target.subgroup_size, rounds).write(keep, kept);
  };
  return site.launcher.launch(site.at, "sort_tiles", {items}, {tiling.rows.type(DType::U64, kept)},
                              tiling.workers(rounds), body)[0];
}

}  // namespace

bool suits_tiles(int64_t length, int64_t keep) { return length <= max_tile || 4 * keep <= max_tile; }

Value radix_sort_tiles(const Site& site, Value items, int bits, int64_t keep) {
  if (items.shape().back() <= max_tile) return sort_each_tile(site, items, bits, keep);
  return sort_items(site, sort_each_tile(site, items, bits, keep), bits, keep);
}

}  // namespace accy::library
