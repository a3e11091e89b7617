// Counting digits, and moving items by those counts, in vector form.
#pragma once

#include <algorithm>

#include "radix.hpp"

namespace accy::library {

/// The widest digit whose counters stay in the nearest cache.
inline constexpr int64_t wide_digit = 12;

/// Items are read so many at a time, since a load may have to wait for the addresses of all earlier stores.
inline constexpr int64_t most_batched = 8;

/// A number of 32 bits as an index. Without a sign to extend, this takes no instruction.
inline Term widened(const Worker& worker, Term number) {
  return convert(bitcast(number, DType::U32), worker.index_type);
}

/// The width of digits, and what follows from it.
struct Digits {
  Digits(const Site& site, const Extent& bits)
      : lanes(site.launcher.lanes_of(4)), bits(bits), most_counters(std::max(int64_t{1} << bits.most(), lanes)) {}

  int64_t lanes;
  Extent bits;
  int64_t most_counters;
};

/// Consecutive items.
struct Run {
  const Columns& columns;
  Term first, length;
};

/// A worker's counter for each value of one digit.
class Counters {
 public:
  Counters(const Worker& worker, const Sorting& sorting, const Digits& digits, Term shift)
      : worker_(worker),
        k_(worker.k),
        lanes_(digits.lanes),
        digit_(worker, sorting, shift, worker.index(digits.bits)),
        size_(maximum(worker.index(1) << worker.index(digits.bits), lanes_)),
        memory_(k_.alloc(DType::I32, digits.most_counters)) {
    for_vectors([&](Term digit) { k_.store(k_.number(DType::I32, 0, lanes_), memory_, digit); });
  }

  Term operator[](Term digit) const { return k_.load(memory_, digit, 1); }

  void count(const Run& from) const {
    for_items(
        from, [&](const Item&, Term digit) { add(digit, batch()); },
        [&](const Item&, Term digits) {
          for (int64_t lane = 0; lane < digits.lanes(); ++lane) add(k_.extract(digits, lane), 1);
        });
  }

  void write(Term table, Term first) const {
    for_vectors([&](Term digit) { k_.store(vector_at(digit), table, first + digit); });
  }

  void add_from(Term table, Term first) const {
    for_vectors(
        [&](Term digit) { k_.store(vector_at(digit) + k_.load(table, first + digit, lanes_), memory_, digit); });
  }

  /// Replaces each count by the sum of those before it, plus its entry in `offsets` if there is that.
  void sum_up(Term offsets = {}) const {
    const Term nothing = k_.number(DType::I32, 0, lanes_);
    k_.loop(worker_.index(0), size_, worker_.index(lanes_), {nothing}, [&](Term digit, const Terms& before) {
      const Term counts = vector_at(digit);
      const Scanned sums = scan_lanes({counts}, lanes_, add_each);
      const Term offset = offsets ? k_.load(offsets, digit, lanes_) : nothing;
      k_.store(before[0] + sums.prefix[0] - counts + offset, memory_, digit);
      return add_each(before, sums.total);
    });
  }

  /// Each counter says where its digit's items go, from `first` on.
  void move(const Run& from, const Columns& to, Term first, bool prefetches) const {
    const auto take = [&](Term digit, int64_t count) { return first + widened(worker_, add(digit, count)); };
    const auto put = [&](const Item& items, Term place) {
      to.store(items, place);
      if (prefetches) to.prefetch_after(place);
    };
    for_items(
        from, [&](const Item& items, Term digit) { put(items, take(digit, batch())); },
        [&](const Item& items, Term digits) {
          Terms places;
          for (int64_t lane = 0; lane < digits.lanes(); ++lane) places.push_back(take(k_.extract(digits, lane), 1));
          for (int64_t lane = 0; lane < digits.lanes(); ++lane) put(items.lane(lane), places[lane]);
        });
  }

 private:
  using Visit = Callback<void(const Item&, Term digits)>;

  int64_t batch() const { return std::min(lanes_, most_batched); }
  Term vector_at(Term digit) const { return k_.load(memory_, digit, lanes_); }
  void for_vectors(Callback<void(Term)> visit) const { k_.loop(worker_.index(0), size_, worker_.index(lanes_), visit); }

  /// Returns the count as it was.
  Term add(Term digit, int64_t amount) const {
    const Term count = k_.load(memory_, widened(worker_, digit), 1);
    k_.store(count + amount, memory_, widened(worker_, digit));
    return count;
  }

  /// Visits the items in batches, and the last few alone. Those of a batch with a single digit go to `alike`: one by
  /// one, each would wait for the counter that the one before has just changed.
  void for_items(const Run& run, Visit alike, Visit mixed) const {
    const Term end_of_batches = run.first + (run.length & -batch());
    k_.loop(run.first, end_of_batches, worker_.index(batch()), [&](Term i) {
      const Item items = run.columns.load(i, batch());
      const Term digits = digit_.of(items);
      const Term differ = k_.any(unequal(digits, k_.shuffle(digits, digits, std::vector<int64_t>(batch()))));
      k_.branch(
          differ, [&] { return mixed(items, digits), Terms(); },
          [&] { return alike(items, k_.extract(digits, 0)), Terms(); });
    });
    k_.loop(end_of_batches, run.first + run.length, worker_.index(1), [&](Term i) {
      const Item item = run.columns.load(i);
      mixed(item, digit_.of(item));
    });
  }

  const Worker& worker_;
  KernelBuilder& k_;
  int64_t lanes_;
  Digit digit_;
  Term size_;
  Term memory_;
};

/// The launches of one pass over long rows, which are cut into chunks.
class ChunkPass {
 public:
  ChunkPass(const Site& site, const Sorting& sorting, const Digits& digits);

  /// Gives a table of each chunk's counts of the digit at `shift`, a parameter. In a pipeline it is always the same.
  Value count(Value shift, Value keys, const Extent& is_needed);
  std::vector<Value> move(Value shift, Value table, const Pass& pass) const;

  /// One for each chunk.
  Workers workers(double item_nanoseconds, const Extent& is_needed) const;
  /// Adds the counts of all the row's chunks, and writes those before the worker's own to `earlier`, if there is that.
  void add_table(const Worker& worker, const Counters& counters, Term table, Term earlier = {}) const;

  const Extent chunks;

 private:
  Run chunk_of(const Worker& worker, const Columns& columns) const;
  /// The table is [row, chunk, digit].
  Term counts_of(const Worker& worker, Term chunk) const;

  const Site& site_;
  const Sorting& sorting_;
  const Digits& digits_;
  Extent chunk_length_;
  Result table_;
};

}  // namespace accy::library
