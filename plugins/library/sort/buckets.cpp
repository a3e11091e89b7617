// Sorts small keys, and finds where each value begins.
//
// In thread form that is a radix sort and a search for each value. In vector form, one pass deals the items into bins
// by their highest bits, which for nearly sorted keys is little more than a copy. A counting sort of each bin then
// stays in the cache, and its counters are the starts.
#include "counters.hpp"

namespace accy::library {
namespace {

/// So that there are bins for all threads, also where most are empty.
constexpr int64_t least_bin_bits = 6;
/// So many starts take about as long as one item.
constexpr int64_t starts_for_item = 8;

/// How many bits the numbers below `count` have.
Extent bits_below(const Extent& count) {
  Extent bits = 0;
  for (int64_t power = 1; power < count.most(); power *= 2) bits = bits + is_above(count, power);
  return bits;
}

/// The first index below `count` at which `is_past` holds, as it does from there on; or else `count`.
Term search(const Worker& worker, Term count, Callback<Term(Term)> is_past) {
  KernelBuilder& k = worker.k;
  const auto halve = [&](const Terms& range) {
    const Term middle = (range[0] + range[1]) >> 1;
    const Term goes_down = is_past(middle);
    const Term low = select(goes_down, range[0], middle + 1);
    const Term high = select(goes_down, middle, range[1]);
    return Terms{low < high, low, high};
  };
  const auto whole = [&] { return Terms{worker.index(0), count}; };
  return k.branch(count > 0, [&] { return k.repeat(whole(), halve); }, whole)[0];
}

void sort_and_search(const Site& site, const Sorting& sorting, const Buckets& buckets) {
  const Value sorted = allocate(site.at, DType::U32, buckets.key_count);
  radix_sort(site, sorting, {buckets.keys}, {sorted, buckets.order});
  const Workers workers{.shape = {buckets.start_count}, .nanoseconds = 20, .sizes = {buckets.key_count}};
  site.launcher.launch(site.at, "sort_search", {sorted}, {buckets.starts}, workers, [&](const Worker& worker) {
    const Term start = search(worker, worker.index(buckets.key_count), [&](Term i) {
      return worker.k.load(worker.inputs[0], i, 1) >= convert(worker.place[0], DType::U32);
    });
    worker.k.store(convert(start, DType::I32), worker.outputs[0], worker.place[0]);
  });
}

/// The counting sort of the items whose keys are from `first_key` on, and below `end_key`.
class Bin {
 public:
  Bin(const Worker& worker, int64_t lanes, const Run& items, Term first_key, Term end_key)
      : worker_(worker), k_(worker.k), lanes_(lanes), items_(items), first_key_(first_key), end_key_(end_key) {}

  void sort(Term order, Term starts) const {
    for_keys({}, [&](Term key, int64_t lanes, const Terms&) {
      k_.store(k_.number(DType::I32, 0, lanes), starts, key);
      return Terms();
    });
    const auto add = [&](Term key, int amount) {
      const Term count = k_.load(starts, key, 1) + amount;
      k_.store(count, starts, key);
      return count;
    };
    for_items_backwards([&](const Item&, Term key) { add(key, 1); });
    const Term first = k_.splat(convert(items_.first, DType::I32), lanes_);
    for_keys({first}, [&](Term key, int64_t lanes, const Terms& before) {
      const Scanned sums = scan_lanes({k_.load(starts, key, lanes)}, lanes, add_each);
      k_.store(k_.slice(before[0], 0, lanes) + sums.prefix[0], starts, key);
      return add_each(before, sums.total);
    });
    // Each counter goes down from the end of its key's items to their start.
    for_items_backwards([&](const Item& item, Term key) {
      k_.store(bitcast(item.payload, DType::I32), order, widened(worker_, add(key, -1)));
    });
  }

 private:
  /// Goes through the keys by vectors, and through the last few alone.
  void for_keys(const Terms& initial, Callback<Terms(Term, int64_t lanes, const Terms&)> body) const {
    const auto sweep = [&](Term begin, Term end, int64_t lanes, const Terms& carried) {
      return k_.loop(begin, end, worker_.index(lanes), carried,
                     [&](Term key, const Terms& so_far) { return body(key, lanes, so_far); });
    };
    const Term end_of_vectors = first_key_ + ((end_key_ - first_key_) & -lanes_);
    sweep(end_of_vectors, end_key_, 1, sweep(first_key_, end_of_vectors, lanes_, initial));
  }

  /// A key that is too great counts as the bin's last.
  void for_items_backwards(Callback<void(const Item&, Term key)> visit) const {
    const Term last = items_.first + items_.length - 1;
    const auto sweep = [&](Term begin, Term end, int64_t lanes) {
      k_.loop(begin, end, worker_.index(lanes), [&](Term i) {
        const Item items = items_.columns.load(last - i - (lanes - 1), lanes);
        const Term keys = minimum(items.key, convert(end_key_ - 1, DType::U32));
        for (int64_t lane = lanes; lane-- > 0;) visit(items.lane(lane), widened(worker_, k_.extract(keys, lane)));
      });
    };
    sweep(worker_.index(0), items_.length & -lanes_, lanes_);
    sweep(items_.length & -lanes_, items_.length, 1);
  }

  const Worker& worker_;
  KernelBuilder& k_;
  int64_t lanes_;
  const Run& items_;
  Term first_key_, end_key_;
};

void deal_and_count(const Site& site, const Sorting& sorting, const Buckets& buckets) {
  const Digits digits(site, min(min(max(sorting.bits - wide_digit, least_bin_bits), wide_digit), sorting.bits));
  ChunkPass pass(site, sorting, digits);
  const Value shift = parameter(site.at, sorting.bits - digits.bits);
  const Value table = pass.count(shift, buckets.keys, 1);
  const Value dealt = pass.move(shift, table, {{buckets.keys}, {{DType::U64, sorting.length}}, 0, 1})[0];

  // The workers take about equal parts of the items and the starts together.
  const Extent part = divide_up(sorting.length + buckets.start_count / starts_for_item + 1, pass.chunks);
  Workers workers = pass.workers(2.5, 1);
  workers.sizes.insert(workers.sizes.end(), {part, buckets.start_count});
  const auto body = [&](const Worker& worker) {
    KernelBuilder& k = worker.k;
    const Counters firsts(worker, sorting, digits, worker.scalar(0));
    pass.add_table(worker, firsts, worker.inputs[1]);
    firsts.sum_up();
    const Columns items(sorting, {worker.inputs[2]});
    const Term bins = worker.index(1) << worker.index(digits.bits);
    const Term own = worker.place[1] * worker.index(part);
    k.loop(worker.index(0), bins, worker.index(1), [&](Term bin) {
      const auto key_of = [&](Term number) {
        return minimum(number << worker.scalar(0), worker.index(buckets.start_count));
      };
      const Term first = widened(worker, firsts[bin]);
      const Term end =
          select(bin + 1 < bins, widened(worker, firsts[minimum(bin + 1, bins - 1)]), worker.index(sorting.length));
      const Term place = first + key_of(bin) / starts_for_item;
      const Run run{items, first, end - first};
      const auto sort = [&] {
        Bin(worker, std::min(digits.lanes, most_batched), run, key_of(bin), key_of(bin + 1))
            .sort(worker.outputs[0], worker.outputs[1]);
      };
      // Only keys that are too great can be in a bin that has no starts.
      const auto copy = [&] {
        k.loop(first, end, worker.index(1),
               [&](Term i) { k.store(bitcast(items.load(i).payload, DType::I32), worker.outputs[0], i); });
      };
      k.when((place >= own) & (place < own + worker.index(part)), [&] {
        k.when(key_of(bin) < key_of(bin + 1), sort);
        k.when(equal(key_of(bin), key_of(bin + 1)), copy);
      });
    });
  };
  site.launcher.launch(site.at, "sort_bins", {shift, table, dealt}, {buckets.order, buckets.starts}, workers, body);
}

}  // namespace

void sort_into_buckets(const Site& site, const Buckets& buckets) {
  const Sorting sorting{1, buckets.key_count, bits_below(buckets.start_count)};
  (site.launcher.is_threaded() ? sort_and_search : deal_and_count)(site, sorting, buckets);
}

}  // namespace accy::library
