// Finds where each key's run starts among ascending keys. A thread searches for its own. A worker of vector form takes
// an equal part of the keys and the starts together, so that neither empty nor crowded stretches hold it up.
#include "radix.hpp"

namespace accy::library {
namespace {

constexpr int64_t part_length = 1 << 12;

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
  const Terms whole{worker.index(0), count};
  return k.branch(count > 0, [&] { return k.repeat(whole, halve); }, [&] { return whole; })[0];
}

/// Think of keys and starts merged into one sequence, in which a key follows the start of its run.
void find_part(const Worker& worker, Term key_count, Term start_count, int64_t lanes) {
  KernelBuilder& k = worker.k;
  const auto starts_before = [&](Term i) {
    return minimum(convert(k.load(worker.inputs[0], i, 1), worker.index_type) + 1, start_count);
  };
  const auto keys_before = [&](Term place) {
    return search(worker, key_count, [&](Term i) { return i + starts_before(i) >= place; });
  };
  // The limits only matter for keys that do not ascend, which must not lead outside any buffer.
  const auto within = [](Term number, Operand most) { return minimum(maximum(number, 0), most); };
  const Term begin = worker.place[0] * part_length;
  const Term first_key = keys_before(begin);
  const Term end_key = keys_before(begin + part_length);
  const Term first = within(begin - first_key, start_count);
  const Term count = within(minimum(begin + part_length - end_key, start_count) - first, part_length);

  // Each key marks the start that follows it, and the last mark stays.
  const Term marks = k.alloc(DType::I32, part_length + lanes);
  k.loop(worker.index(0), count + 1, worker.index(lanes),
         [&](Term i) { k.store(k.number(DType::I32, 0, lanes), marks, i); });
  const auto mark = [&](Term begin_key, Term end, int64_t batch) {
    k.loop(begin_key, end, worker.index(batch), [&](Term i) {
      const Term keys = minimum(k.load(worker.inputs[0], i, batch), convert(start_count, DType::U32));
      const Term places = minimum(keys - convert(first - 1, DType::U32), convert(count, DType::U32));
      for (int64_t lane = 0; lane < batch; ++lane)
        k.store(convert(i, DType::I32) + (lane + 1), marks, convert(k.extract(places, lane), worker.index_type));
    });
  };
  const Term end_of_batches = first_key + (maximum(end_key - first_key, 0) & -lanes);
  mark(first_key, end_of_batches, lanes);
  mark(end_of_batches, end_key, 1);

  const auto greatest = [](const Terms& a, const Terms& b) { return Terms{maximum(a[0], b[0])}; };
  const Term earliest = k.splat(convert(first_key, DType::I32), lanes);
  k.loop(worker.index(0), count, worker.index(lanes), {earliest}, [&](Term i, const Terms& before) {
    const Scanned scanned = scan_lanes({k.load(marks, i, lanes)}, lanes, greatest);
    const auto write = [&](Term mask) {
      k.store(greatest(before, scanned.prefix)[0], worker.outputs[0], first + i, {.mask = mask});
      return Terms();
    };
    k.branch(
        i + lanes <= count, [&] { return write({}); },
        [&] { return write(k.ramp(DType::I32, lanes) < convert(count - i, DType::I32)); });
    return greatest(before, scanned.total);
  });
}

}  // namespace

void find_starts(const Site& site, Value keys, const Extent& key_count, Value starts, const Extent& start_count) {
  const bool is_threaded = site.launcher.is_threaded();
  const int64_t lanes = site.launcher.lanes_of(4);
  const Workers workers{.shape = {is_threaded ? start_count : divide_up(key_count + start_count, part_length)},
                        .nanoseconds = 0.5 * part_length,
                        .lanes = lanes,
                        .sizes = {key_count, start_count}};
  site.launcher.launch(site.at, "sort_starts", {keys}, {starts}, workers, [&](const Worker& worker) {
    if (!is_threaded) return find_part(worker, worker.index(key_count), worker.index(start_count), lanes);
    const Term start = search(worker, worker.index(key_count), [&](Term i) {
      return worker.k.load(worker.inputs[0], i, 1) >= convert(worker.place[0], DType::U32);
    });
    worker.k.store(convert(start, DType::I32), worker.outputs[0], worker.place[0]);
  });
}

}  // namespace accy::library
