// A worker goes through a chunk of a line in steps. A step takes either consecutive terms, which a
// vector or a subgroup scans among themselves, or one term of each of several neighbouring lines.
// Long lines take three parts: the totals of the chunks, a scan of those, and the chunks from there.
// No worker waits for another, and how terms are grouped depends on the shape and the target alone.
#include "scan.hpp"

#include <algorithm>
#include <numeric>

#include "combiner.hpp"
#include "common/bodies.hpp"
#include "launcher/steps.hpp"
#include "loops/monoid.hpp"

namespace accy::library {
namespace {

/// Floats accumulate over so many steps from nothing, and only then join what came before. With at
/// most max_rounded_steps in a chunk, no term goes through enough roundings to lose 1e-5 in f32.
constexpr int64_t group_steps = 32;
constexpr int64_t max_rounded_steps = 4096;
/// How many rows ahead a worker asks for memory, where its steps are too far apart for the hardware to guess.
constexpr int64_t prefetched_steps = 8;
constexpr int64_t prefetched_terms = 512;

/// The inputs as [outer, length, inner], scanned along the middle.
struct Lines {
  int64_t outer;
  Extent length;
  int64_t inner;
  bool reverse = false;
  /// Each result leaves its own term out. It needs a plain body.
  bool exclusive = false;
  /// The bits of the initial value, where no operand gives it.
  std::optional<uint64_t> initial = {};
};

struct Schedule {
  Schedule(const Launcher& launcher, const Lines& lines, const Combiner& combiner) {
    const bool threaded = launcher.is_threaded();
    int bytes = 4;
    for (const DType dtype : combiner.dtypes()) bytes = std::max(bytes, byte_size(dtype));
    register_lanes = launcher.lanes_of(bytes);
    if (lines.inner == 1 && lines.length.most() > short_reduction) {
      lanes = register_lanes;
      team = threaded ? launcher.target.subgroup_size : 1;
      terms = lanes * team;
      if (threaded && combiner.is_plain()) batch = 8;
    } else if (!threaded) {
      const int64_t registers = combiner.is_plain() && lines.inner % (4 * register_lanes) == 0 ? 4 : 1;
      lanes = columns = std::min<int64_t>(registers * register_lanes, std::bit_ceil<uint64_t>(lines.inner));
    }
    steps = divide_up(lines.length, terms);
    strips = divide_up(lines.inner, columns);

    const bool is_busy = lines.outer * strips * team >= (threaded ? 1 << 15 : 16);
    const int64_t most = steps.most();
    is_whole =
        most <= (threaded ? 128 : max_rounded_steps) || (is_busy && (combiner.is_exact() || most <= max_rounded_steps));
    chunk_steps = is_whole ? most : threaded ? group_steps : group_steps * group_steps;
    chunks = divide_up(steps, chunk_steps);
    is_ragged = lines.length.known().value_or(1) % terms != 0;
  }

  int64_t register_lanes;
  int64_t lanes = 1;
  int64_t team = 1;
  int64_t terms = 1;    // of each line, in a step
  int64_t columns = 1;  // lines that a worker takes together
  int64_t strips;       // of so many columns
  int64_t batch = 1;    // steps whose loads are under way together, in a whole chunk
  Extent steps = 0, chunks = 0;
  int64_t chunk_steps;
  bool is_whole;   // a line is one chunk
  bool is_ragged;  // a line's last step may lack terms
};

Term reversed(Term vector) {
  std::vector<int64_t> lanes;
  for (int64_t lane = vector.lanes(); lane-- > 0;) lanes.push_back(lane);
  return vector.builder->shuffle(vector, vector, lanes);
}

/// The kernel of one worker, whose place is [outer, chunk, strip]. Its inputs are the terms; when it
/// scans, then also any initial values, and the scanned totals if there are several chunks.
class Chunk {
 public:
  Chunk(const Worker& worker, const Lines& lines, const Schedule& schedule, const Combiner& combiner, bool may_be_last)
      : worker_(worker),
        k_(worker.k),
        lines_(lines),
        schedule_(schedule),
        combine_(combiner),
        count_(combiner.dtypes().size()),
        may_be_last_(may_be_last),
        length_(worker.index(lines.length)),
        column_(worker.place[2] * schedule.columns) {
    if (lines.inner % schedule.columns != 0) column_mask_ = lane_numbers() < as_lane(lines.inner - column_);
  }

  void write_total() const {
    // Terms that may change places meet within a vector or a subgroup only once, at the end.
    const bool commutes = combine_.is_plain();
    const Terms nothing = combine_.identity(k_, schedule_.lanes);
    const Term end = worker_.index(schedule_.chunk_steps);
    Terms total = k_.loop(zero(), end, worker_.index(group()), nothing, [&](Term first, const Terms& before) {
      const Terms part =
          for_steps(first, worker_.index(group()), nothing, [&](Term i, const Terms& terms, const Terms& so_far) {
            return extend(i, so_far, commutes ? terms : scan_step(terms).total);
          });
      return extend(first, before, part);
    });
    if (commutes) total = scan_step(total).total;
    k_.when(equal(worker_.member, 0), [&] {
      for (size_t i = 0; i < count_; ++i)
        k_.store(k_.slice(k_.splat(total[i], schedule_.lanes), 0, schedule_.columns), worker_.outputs[i],
                 total_index(worker_.place[1]), {.mask = column_mask_});
    });
  }

  void write_scan(bool streaming) const {
    const Term left = worker_.index(schedule_.steps) - worker_.place[1] * schedule_.chunk_steps;
    const auto up_to = [&](Term steps, int64_t most) {
      return may_be_last_ ? minimum(steps, most) : worker_.index(most);
    };
    const Term end = up_to(left, schedule_.chunk_steps);
    if (group() == schedule_.chunk_steps) {
      for_steps(zero(), end, start(), [&](Term step, const Terms& terms, const Terms& before) {
        const Scanned scanned = scan_step(terms);
        store(combine_(before, results_of(scanned)), step, streaming);
        return combine_(before, scanned.total);
      });
      return;
    }
    const Terms nothing = combine_.identity(k_, schedule_.lanes);
    k_.loop(zero(), end, worker_.index(group()), start(), [&](Term first, const Terms& before) {
      const Terms part =
          for_steps(first, up_to(end - first, group()), nothing, [&](Term i, const Terms& terms, const Terms& so_far) {
            const Scanned scanned = scan_step(terms);
            store(combine_(before, extend(i, so_far, results_of(scanned))), first + i, streaming);
            return extend(i, so_far, scanned.total);
          });
      return combine_(before, part);
    });
  }

 private:
  Term zero() const { return worker_.index(0); }
  int64_t group() const {
    return combine_.is_exact() ? schedule_.chunk_steps : std::min(group_steps, schedule_.chunk_steps);
  }
  Term lane_numbers() const { return k_.ramp(DType::I32, schedule_.lanes); }
  /// A count of remaining elements, for comparing with lane numbers.
  Term as_lane(Term count) const { return convert(minimum(count, schedule_.lanes), DType::I32); }

  /// Calls `body(i, the terms of step first + i, carried)` for each i below `count`. A batch's loads all come first.
  Terms for_steps(Term first, Term count, const Terms& initial,
                  Callback<Terms(Term, const Terms&, const Terms&)> body) const {
    const int64_t batch = may_be_last_ ? 1 : schedule_.batch;
    return k_.loop(zero(), count, worker_.index(batch), initial, [&](Term i, Terms carried) {
      std::vector<Terms> loaded;
      for (int64_t j = 0; j < batch; ++j) loaded.push_back(load(first + i + j));
      for (int64_t j = 0; j < batch; ++j) carried = body(i + j, loaded[j], carried);
      return carried;
    });
  }

  /// Appends to what has accumulated, which at `turn` 0 is nothing.
  Terms extend(Term turn, const Terms& so_far, const Terms& next) const {
    const Terms both = combine_(so_far, next);
    return combine_.is_plain() ? both : select_each(equal(turn, 0), next, both);
  }

  Term total_index(Term chunk) const {
    return (worker_.place[0] * (worker_.index(schedule_.chunks) - 1) + chunk) * lines_.inner + column_;
  }

  /// What has accumulated before the chunk.
  Terms start() const {
    const Term chunk = worker_.place[1];
    Terms values;
    for (size_t i = 0; i < count_; ++i) {
      const DType dtype = combine_.dtypes()[i];
      const auto initial = [&] {
        return Terms{lines_.initial ? k_.bits(dtype, *lines_.initial) : convert(worker_.scalar(count_ + i), dtype)};
      };
      const auto total = [&] {
        const Term totals = worker_.inputs[worker_.inputs.size() - count_ + i];
        return Terms{k_.load(totals, total_index(chunk - 1), schedule_.columns, {.mask = column_mask_})};
      };
      const Term is_first = schedule_.is_whole ? k_.bits(DType::I1, 1) : equal(chunk, 0);
      values.push_back(k_.splat(k_.branch(is_first, initial, total)[0], schedule_.lanes));
    }
    return values;
  }

  /// Where a step's elements lie. A vector of consecutive terms that run backwards lies there reversed.
  struct Location {
    Term index;
    Term mask;
    /// Whether the mask is all true, where that is worth a branch: masked vectors are slow on some processors.
    Term is_full;
    bool is_reversed;
  };

  Location locate(Term step) const {
    const bool is_run = schedule_.terms > 1 && schedule_.lanes > 1;
    const Term term = (worker_.place[1] * schedule_.chunk_steps + step) * schedule_.terms + worker_.member;
    const Term row = lines_.reverse ? length_ - (is_run ? schedule_.lanes : 1) - term : term;
    Location location{(worker_.place[0] * length_ + row) * lines_.inner + column_, column_mask_, k_.bits(DType::I1, 0),
                      is_run && lines_.reverse};
    if (column_mask_ && schedule_.strips > 1) location.is_full = worker_.place[2] < schedule_.strips - 1;
    if (may_be_last_ && schedule_.is_ragged) {
      const Term numbers = location.is_reversed ? reversed(lane_numbers()) : lane_numbers();
      location.mask = is_run ? numbers < as_lane(length_ - term) : term < length_;
      if (is_run) location.is_full = term <= length_ - schedule_.lanes;
    }
    return location;
  }

  /// Terms past a line's end are zeros. They come after all that count.
  Terms load(Term step) const {
    const Location location = locate(step);
    Terms values;
    for (size_t i = 0; i < count_; ++i) {
      const Term input = worker_.inputs[i];
      if (schedule_.columns > 1 && schedule_.strips > 1 && schedule_.steps.most() > short_reduction) {
        const int64_t ahead = (lines_.reverse ? -prefetched_steps : prefetched_steps) * lines_.inner;
        for (int64_t lane = 0; lane < schedule_.lanes; lane += cache_line_bytes / byte_size(input.dtype()))
          k_.prefetch(input, location.index + (ahead + lane));
      }
      if (schedule_.terms > 1 && schedule_.lanes > 1)
        k_.prefetch(input, location.index + (lines_.reverse ? -prefetched_terms : prefetched_terms));
      const auto read = [&](Term mask) {
        return Terms{k_.load(input, location.index, schedule_.lanes, {.mask = mask})};
      };
      const Terms loaded = k_.branch(location.is_full, [&] { return read({}); }, [&] { return read(location.mask); });
      const Term value = convert(loaded[0], combine_.dtypes()[i]);
      values.push_back(location.is_reversed ? reversed(value) : value);
    }
    return values;
  }

  void store(const Terms& values, Term step, bool streaming) const {
    const Location location = locate(step);
    Terms stored;
    for (size_t i = 0; i < count_; ++i) {
      const Term value = k_.splat(values[i], schedule_.lanes);
      stored.push_back(convert(location.is_reversed ? reversed(value) : value, worker_.outputs[i].dtype()));
    }
    const bool starts_aligned = !schedule_.is_ragged || (lines_.outer == 1 && !lines_.reverse);
    const bool is_whole = !location.mask && schedule_.lanes > 1 && starts_aligned;
    const auto write = [&](Term mask) {
      const Access access{.mask = mask, .aligned = is_whole ? schedule_.lanes : 1, .streaming = streaming && is_whole};
      for (size_t i = 0; i < count_; ++i) k_.store(stored[i], worker_.outputs[i], location.index, access);
      return Terms();
    };
    k_.branch(location.is_full, [&] { return write({}); }, [&] { return write(location.mask); });
  }

  Scanned scan_step(const Terms& values) const {
    if (schedule_.terms == 1) return {values, values};
    if (schedule_.team > 1) return scan_subgroup(values, worker_.member, schedule_.team, combine_);
    return scan_lanes(values, schedule_.lanes, combine_);
  }

  /// What a step contributes to each of its own results.
  Terms results_of(const Scanned& scanned) const {
    if (!lines_.exclusive) return scanned.prefix;
    std::vector<int64_t> previous(schedule_.lanes);
    std::iota(previous.begin() + 1, previous.end(), schedule_.lanes);
    Terms values = combine_.identity(k_, schedule_.lanes);
    for (size_t i = 0; i < count_ && schedule_.terms > 1; ++i) {
      const Term lane = convert(worker_.member, DType::I32);
      values[i] = schedule_.team > 1 ? select(equal(lane, 0), values[i], k_.read_lane(scanned.prefix[i], lane - 1))
                                     : k_.shuffle(values[i], scanned.prefix[i], previous);
    }
    return values;
  }

  const Worker& worker_;
  KernelBuilder& k_;
  const Lines& lines_;
  const Schedule& schedule_;
  const Combiner& combine_;
  size_t count_;
  bool may_be_last_;
  Term length_;
  Term column_;
  Term column_mask_;
};

/// Whether the results would only push the terms out of the cache. A routine's arguments are not aligned for that.
bool should_stream(const Launcher& launcher, const Builder& at, Values inputs) {
  if ((launcher.target.features & ACCY_TARGET_STREAMING_STORES) == 0 || is_in_pipeline(at)) return false;
  uint64_t bytes = 0;
  for (const Value input : inputs) bytes += input.type().bytes();
  return 2 * bytes > launcher.target.cache_bytes * 3 / 4;
}

std::vector<Value> scan_lines(Launcher& launcher, const Builder& at, const Lines& lines, const Combiner& combiner,
                              Values inputs, Values initial, List<Result> results) {
  const Schedule schedule(launcher, lines, combiner);
  const double step_nanoseconds = (1 + combiner.instructions() * (schedule.terms > 1 ? 1.5 : 0.3)) *
                                  static_cast<double>(divide_up(schedule.lanes, schedule.register_lanes));
  const auto workers = [&](const Extent& chunks) {
    return Workers{{lines.outer, chunks, schedule.strips},
                   step_nanoseconds * static_cast<double>(schedule.chunk_steps),
                   schedule.register_lanes,
                   schedule.team,
                   {lines.length, schedule.steps, schedule.chunks}};
  };

  std::vector<Value> operands = inputs.copy();
  operands.insert(operands.end(), initial.begin(), initial.end());
  if (!schedule.is_whole) {
    const Lines shorter{lines.outer, schedule.chunks - 1, lines.inner, false, false, lines.initial};
    std::vector<Result> parts;
    for (const DType dtype : combiner.dtypes()) parts.emplace_back(dtype, shorter.length * lines.outer * lines.inner);
    const std::vector<Value> totals =
        launcher.launch(at, "scan_totals", inputs, parts, workers(shorter.length),
                        [&](const Worker& worker) { Chunk(worker, lines, schedule, combiner, false).write_total(); });
    const std::vector<Value> starts = scan_lines(launcher, at, shorter, combiner, totals, initial, parts);
    operands.insert(operands.end(), starts.begin(), starts.end());
  }
  const bool streaming = should_stream(launcher, at, inputs);
  return launcher.launch(at, "scan", operands, results, workers(schedule.chunks), [&](const Worker& worker) {
    const auto scan = [&](bool may_be_last) {
      Chunk(worker, lines, schedule, combiner, may_be_last).write_scan(streaming);
      return Terms();
    };
    // The other chunks of a long line are spared the test for its end.
    const bool has_others = (schedule.is_ragged || schedule.batch > 1) && !schedule.is_whole;
    const Term is_last = worker.place[1] >= worker.index(schedule.chunks) - 1;
    worker.k.branch(
        has_others ? is_last : worker.k.bits(DType::I1, 1), [&] { return scan(true); }, [&] { return scan(false); });
  });
}

}  // namespace

std::vector<Value> launch_scan(Launcher& launcher, Op scan) {
  const Ints shape = scan.result().shape();
  const auto dimension = static_cast<size_t>(scan.integer("dimension"));
  const Lines lines{product(shape.first(dimension)), shape[dimension], product(shape.subspan(dimension + 1)),
                    scan.integer("reverse") != 0};
  const size_t count = scan.results().size();
  const std::vector<Type> types = types_of(scan.results());
  return scan_lines(launcher, Builder(scan), lines, Combiner(scan.block(), shape[dimension]),
                    scan.operands().first(count), scan.operands().last(count),
                    std::vector<Result>(types.begin(), types.end()));
}

Code combiner_named(std::string_view kind) {
  return kind == "add" ? Code::Add : kind == "min" ? Code::Min : kind == "max" ? Code::Max : Code::Other;
}

void launch_running(Launcher& launcher, Op step) {
  const Builder at(step);
  const Code code = combiner_named(step.attribute("kind").text());
  const Combiner combiner(combining_body(at, code, step.operand(0).dtype()), ACCY_LIBRARY_MAX_LENGTH);
  const bool exclusive = step.integer_or("exclusive", 0) != 0;
  // A sum of no terms is +0, though only -0 changes no other sum.
  const auto initial = exclusive && code == Code::Add ? 0 : loops::identity_of(code, combiner.dtypes()[0]);
  const Lines lines{1, length_of(step, step.operands()), 1, false, exclusive, initial};
  scan_lines(launcher, at, lines, combiner, {step.operand(0)}, {}, {step.operand(1)});
}

}  // namespace accy::library
