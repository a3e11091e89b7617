// The radix sort of vector form. One worker takes a short row through all passes in its own memory. For a longer one,
// each pass has workers count the digits of their chunks, and then move their items to where all the counts say.
#include <algorithm>

#include "counters.hpp"

namespace accy::library {
namespace {

/// Two copies of a row up to this long stay in the nearest caches.
constexpr int64_t local_row = 1 << 12;
/// Rows from this length on take wide digits, and so three passes over 32 bits rather than four.
constexpr int64_t long_row = 1 << 14;
constexpr int64_t narrow_digit = 8;
/// A chunk should be long enough for each digit's items to fill several cache lines. To keep two threads busy, it may
/// be as short as least_chunk.
constexpr int64_t good_chunk = 1 << 16;
constexpr int64_t least_chunk = 1 << 12;
constexpr int64_t wanted_workers = 64;

Extent count_of_chunks(const Sorting& sorting) {
  const Extent wanted = min(divide_up(sorting.length, 2 * good_chunk) * 2, divide_up(wanted_workers, sorting.rows));
  return max(min(wanted, sorting.length / least_chunk), 1);
}

std::vector<Value> sort_locally(const Site& site, const Sorting& sorting, const Digits& digits, int64_t passes,
                                Values from, List<Result> to) {
  const int64_t length = sorting.length.most();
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
  const int64_t pass_nanoseconds = 2 * length + digits.most_counters / 4;
  const auto nanoseconds = static_cast<double>(passes * pass_nanoseconds);
  return site.launcher.launch(site.at, "sort_row", from, to, {{sorting.rows}, nanoseconds, digits.lanes}, body);
}

}  // namespace

ChunkPass::ChunkPass(const Site& site, const Sorting& sorting, const Digits& digits)
    : chunks(count_of_chunks(sorting)),
      site_(site),
      sorting_(sorting),
      digits_(digits),
      chunk_length_(divide_up(sorting.length, chunks)),
      table_(DType::I32, chunks * (sorting.rows * digits.most_counters)) {}

Workers ChunkPass::workers(double item_nanoseconds, const Extent& is_needed) const {
  return {.shape = {sorting_.rows, chunks},
          .nanoseconds = item_nanoseconds * static_cast<double>(chunk_length_.known().value_or(good_chunk)),
          .lanes = digits_.lanes,
          .sizes = {sorting_.length, chunk_length_, sorting_.bits, digits_.bits},
          .is_needed = is_needed};
}

Run ChunkPass::chunk_of(const Worker& worker, const Columns& columns) const {
  const Term length = worker.index(sorting_.length);
  const Term first = minimum(worker.place[1] * worker.index(chunk_length_), length);
  return {columns, worker.place[0] * length + first, minimum(length - first, worker.index(chunk_length_))};
}

Term ChunkPass::counts_of(const Worker& worker, Term chunk) const {
  return (worker.place[0] * worker.index(chunks) + chunk) * digits_.most_counters;
}

void ChunkPass::add_table(const Worker& worker, const Counters& counters, Term table, Term earlier) const {
  worker.k.loop(worker.index(0), worker.index(chunks), worker.index(1), [&](Term chunk) {
    if (earlier) worker.k.when(equal(chunk, worker.place[1]), [&] { counters.write(earlier, worker.index(0)); });
    counters.add_from(table, counts_of(worker, chunk));
  });
}

Value ChunkPass::count(Value shift, Value keys, const Extent& is_needed) {
  const auto body = [&](const Worker& worker) {
    const Counters counters(worker, sorting_, digits_, worker.scalar(0));
    counters.count(chunk_of(worker, {sorting_, {worker.inputs[1]}}));
    counters.write(worker.outputs[0], counts_of(worker, worker.place[1]));
  };
  const Value table =
      site_.launcher.launch(site_.at, "sort_count", {shift, keys}, {table_}, workers(0.5, is_needed), body)[0];
  if (is_in_pipeline(site_.at)) table_ = table;
  return table;
}

std::vector<Value> ChunkPass::move(Value shift, Value table, const Pass& pass) const {
  const auto body = [&](const Worker& worker) {
    const Counters counters(worker, sorting_, digits_, worker.scalar(0));
    const Term earlier = worker.k.alloc(DType::I32, digits_.most_counters);
    add_table(worker, counters, worker.inputs[1], earlier);
    counters.sum_up(earlier);
    const Columns items(sorting_, List<Term>(worker.inputs).subspan(2));
    const Term row = worker.place[0] * worker.index(sorting_.length);
    counters.move(chunk_of(worker, items), {sorting_, worker.outputs}, row, true);
  };
  std::vector<Value> operands{shift, table};
  operands.insert(operands.end(), pass.from.begin(), pass.from.end());
  return site_.launcher.launch(site_.at, "sort_move", operands, pass.to, workers(1.5, pass.is_needed), body);
}

std::vector<Value> radix_sort_chunks(const Site& site, const Sorting& sorting, Values from, List<Result> to) {
  const int64_t length = sorting.length.most();
  const int64_t widest = length < long_row ? narrow_digit : wide_digit;
  const Extent passes = max(divide_up(sorting.bits, widest), 1);
  const Digits digits(site, min(divide_up(sorting.bits, passes), widest));
  const uint64_t local_bytes = 2 * length * sizeof(uint64_t) + digits.most_counters * sizeof(int32_t);
  if (length <= local_row && local_bytes <= site.launcher.target.shared_bytes)
    return sort_locally(site, sorting, digits, passes.most(), from, to);

  ChunkPass launches(site, sorting, digits);
  return run_passes(site.at, sorting, passes, from, to, [&](const Pass& pass) {
    const Value shift = parameter(site.at, digits.bits * pass.number);
    return launches.move(shift, launches.count(shift, pass.from[0], pass.is_needed), pass);
  });
}

}  // namespace accy::library
