// The radix sort of vector form. One worker takes a short row through all passes in its own memory. For a longer one,
// each pass has workers count the digits of their chunks, and then move their items to where all the counts say.
#include <algorithm>

#include "radix.hpp"

namespace accy::library {
namespace {

/// Two copies of a row up to this long stay in the nearest caches.
constexpr int64_t local_row = 1 << 12;
/// Rows from this length on take wide digits, and so three passes over 32 bits rather than four.
constexpr int64_t long_row = 1 << 14;
constexpr int64_t narrow_digit = 8;
constexpr int64_t wide_digit = 12;
/// A chunk should be long enough for each digit's items to fill several cache lines. To keep two threads busy, it may
/// be as short as least_chunk.
constexpr int64_t good_chunk = 1 << 16;
constexpr int64_t least_chunk = 1 << 12;
constexpr int64_t wanted_workers = 64;
/// Items are read so many at a time, since a load may have to wait for the addresses of all earlier stores.
constexpr int64_t most_batched = 8;

struct Digits {
  Digits(const Site& site, const Sorting& sorting) : lanes(site.launcher.lanes_of(4)) {
    const int64_t widest = sorting.length.most() < long_row ? narrow_digit : wide_digit;
    passes = max(divide_up(sorting.bits, widest), 1);
    bits = min(divide_up(sorting.bits, passes), widest);
    most_counters = std::max(int64_t{1} << bits.most(), lanes);
  }

  int64_t lanes;
  Extent passes = 0, bits = 0;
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
    const auto take = [&](Term digit, int64_t count) { return first + widened(add(digit, count)); };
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
  /// Without a sign to extend, this takes no instruction.
  Term widened(Term number) const { return convert(bitcast(number, DType::U32), worker_.index_type); }

  /// Returns the count as it was.
  Term add(Term digit, int64_t amount) const {
    const Term count = k_.load(memory_, widened(digit), 1);
    k_.store(count + amount, memory_, widened(digit));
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

std::vector<Value> sort_locally(const Site& site, const Sorting& sorting, const Digits& digits, Values from,
                                List<Result> to) {
  const int64_t length = sorting.length.most();
  const int64_t passes = digits.passes.most();
  const auto body = [&](const Worker& worker) {
    const Columns copies(sorting, worker.k, 2 * length);
    const auto copy = [&](const Columns& source, Term source_first, const Columns& target, Term target_first) {
      const int64_t width = site.launcher.lanes_of(8);
      worker.k.loop(worker.index(0), worker.index(length), worker.index(width), [&](Term next) {
        const Term i = minimum(next, length - width);
        target.store(source.load(source_first + i, width), target_first + i);
      });
    };
    const Term row = worker.place[0] * length;
    copy({sorting, worker.inputs}, row, copies, worker.index(0));
    worker.loop(passes, [&](Term pass) {
      const Run run{copies, (pass & 1) * length, worker.index(length)};
      const Counters counters(worker, sorting, digits, pass * digits.bits.most());
      counters.count(run);
      counters.sum_up();
      counters.move(run, copies, length - run.first, false);
    });
    copy(copies, worker.index(passes % 2 * length), {sorting, worker.outputs}, row);
  };
  const auto nanoseconds = static_cast<double>(passes * (2 * length + digits.most_counters / 4));
  return site.launcher.launch(site.at, "sort_row", from, to, {{sorting.rows}, nanoseconds, digits.lanes}, body);
}

std::vector<Value> sort_in_chunks(const Site& site, const Sorting& sorting, const Digits& digits, Values from,
                                  List<Result> to) {
  const Extent& length = sorting.length;
  const Extent wanted = min(divide_up(length, 2 * good_chunk) * 2, divide_up(wanted_workers, sorting.rows));
  const Extent chunks = max(min(wanted, length / least_chunk), 1);
  const Extent chunk_length = divide_up(length, chunks);
  const auto typical_length = static_cast<double>(chunk_length.known().value_or(good_chunk));
  const auto workers = [&](double item_nanoseconds, const Pass& pass) {
    return Workers{.shape = {sorting.rows, chunks},
                   .nanoseconds = item_nanoseconds * typical_length,
                   .lanes = digits.lanes,
                   .sizes = {length, chunk_length, sorting.bits, digits.bits},
                   .is_needed = pass.is_needed};
  };
  const auto chunk_of = [&](const Worker& worker, const Columns& columns) {
    const Term first = minimum(worker.place[1] * worker.index(chunk_length), worker.index(length));
    return Run{columns, worker.place[0] * worker.index(length) + first,
               minimum(worker.index(length) - first, worker.index(chunk_length))};
  };
  // The table of counts is [row, chunk, digit].
  const auto counts_of = [&](const Worker& worker, Term chunk) {
    return (worker.place[0] * worker.index(chunks) + chunk) * digits.most_counters;
  };

  // Its inputs are the shift and the keys.
  const auto count = [&](const Worker& worker) {
    const Counters counters(worker, sorting, digits, worker.scalar(0));
    counters.count(chunk_of(worker, {sorting, {worker.inputs[1]}}));
    counters.write(worker.outputs[0], counts_of(worker, worker.place[1]));
  };
  // Its inputs are the shift, the table and the items.
  const auto move = [&](const Worker& worker) {
    KernelBuilder& k = worker.k;
    const Counters counters(worker, sorting, digits, worker.scalar(0));
    const Term earlier = k.alloc(DType::I32, digits.most_counters);
    k.loop(worker.index(0), worker.index(chunks), worker.index(1), [&](Term chunk) {
      k.when(equal(chunk, worker.place[1]), [&] { counters.write(earlier, worker.index(0)); });
      counters.add_from(worker.inputs[1], counts_of(worker, chunk));
    });
    counters.sum_up(earlier);
    const Columns items(sorting, List<Term>(worker.inputs).subspan(2));
    counters.move(chunk_of(worker, items), {sorting, worker.outputs}, worker.place[0] * worker.index(length), true);
  };

  Result table(DType::I32, chunks * (sorting.rows * digits.most_counters));
  return run_passes(site.at, sorting, digits.passes, from, to, [&](const Pass& pass) {
    const Value shift = parameter(site.at, digits.bits * pass.number);
    const Value counts =
        site.launcher.launch(site.at, "sort_count", {shift, pass.from[0]}, {table}, workers(0.5, pass), count)[0];
    if (is_in_pipeline(site.at)) table = counts;
    std::vector<Value> operands{shift, counts};
    operands.insert(operands.end(), pass.from.begin(), pass.from.end());
    return site.launcher.launch(site.at, "sort_move", operands, pass.to, workers(1.5, pass), move);
  });
}

}  // namespace

std::vector<Value> radix_sort_chunks(const Site& site, const Sorting& sorting, Values from, List<Result> to) {
  const Digits digits(site, sorting);
  const int64_t length = sorting.length.most();
  const uint64_t local_bytes = 2 * length * sizeof(uint64_t) + digits.most_counters * sizeof(int32_t);
  const bool is_local = length <= local_row && local_bytes <= site.launcher.target.shared_bytes;
  return (is_local ? sort_locally : sort_in_chunks)(site, sorting, digits, from, to);
}

}  // namespace accy::library
