// Sizes a part to fill the vectors and stay in the cache, and checks that parts repeat little of each other's work.
#include "cuts.hpp"

#include <algorithm>
#include <optional>

#include "common/rounding.hpp"
#include "loops/costs.hpp"

namespace accy::merge {
namespace {

using loops::trips_of;

/// A shorter loop is not worth spreading over the cores.
constexpr double shortest_nanoseconds = 20'000;
/// With fewer parts than this, launches that are long enough to be spread are better than a core for each part.
constexpr int64_t several_parts = 8;
constexpr double spread_nanoseconds = 30'000;
constexpr int64_t enough_parts = 16;
/// Each part reads all of a dot's weights on each trip, so they should stay in the core's own cache.
constexpr int64_t most_weight_bytes = 512 << 10;
/// One kernel compiles on one thread.
constexpr int64_t most_operations = 4000;

int64_t lanes_of(DType dtype, const accy_target& target) { return target.vector_bytes / std::max(byte_size(dtype), 4); }

/// In vector instructions.
double work_of(Block block, const LoopAxes& axes, const Cuts& cuts, const accy_target& target) {
  double work = 0;
  for (const Op op : block) {
    const auto vectors = [&](size_t operand) {
      const Value value = op.operand(operand);
      const int64_t size = product(cut_shape(value, axes.of_operand(op, operand), cuts));
      return std::max(static_cast<double>(size) / static_cast<double>(lanes_of(value.dtype(), target)), 1.0);
    };
    const Code code = op.code();
    if (code == Code::While || code == Code::Case) {
      for (const Block region : op.blocks())
        work += (code == Code::While ? trips_of(op) : 1) * work_of(region, axes, cuts, target);
    } else if (is_elementwise(code)) {
      work += vectors(op.operands().size() - 1) * loops::instruction_cost(code, op.operands().back().dtype());
    } else if (code == Code::Dot) {
      const std::vector<int64_t> shape = cut_shape(op.result(), axes.of_value(op.result()), cuts);
      const size_t own = op.operand(1).shape().size() - op.integers("rhs_contracting_dims").size() -
                         op.integers("rhs_batch_dims").size();
      work += vectors(0) * static_cast<double>(product(Ints(shape).last(own)));
    } else if (code == Code::Reduce || code == Code::DynamicUpdateSlice) {
      work += vectors(code == Code::Reduce ? 0 : 1);
    } else if (code == Code::Gather || code == Code::Scatter) {
      work += vectors(op.results().size()) * static_cast<double>(2 * lanes_of(DType::F32, target));
    }
  }
  return work;
}

/// What a loop has that bears on the size of its parts.
struct Traits {
  Traits(Op loop, const LoopAxes& axes, AxisId axis) {
    const auto has_axis = [&](Op op, size_t operand) {
      return std::ranges::count(axes.of_operand(op, operand), axis) != 0;
    };
    walk(loop.block(1), [&](Op op) {
      const bool moves_window = op.code() == Code::DynamicSlice || op.code() == Code::DynamicUpdateSlice;
      streams |= moves_window && has_axis(op, 0);
      for (size_t side = 0; side < 2 && op.code() == Code::Dot; ++side)
        if (has_axis(op, 1 - side) && !has_axis(op, side)) weight_bytes += op.operand(side).type().bytes();
    });
  }

  bool streams = false;  // each trip takes its own line of a larger tensor
  int64_t weight_bytes = 0;
};

/// A length near `wanted` that divides the extent, if there is one, and preferably a multiple of `unit`.
int64_t even_length(int64_t extent, int64_t least, int64_t wanted, int64_t unit) {
  wanted = round_up(wanted, unit);
  for (const int64_t step : {unit, int64_t{1}}) {
    for (int64_t length = wanted; length < 2 * wanted && length < extent; length += step)
      if (extent % length == 0) return length;
    for (int64_t length = wanted; 2 * length >= wanted && length >= least; length -= step)
      if (extent % length == 0) return length;
  }
  return std::min(wanted, extent);
}

class Chooser {
 public:
  Chooser(Op loop, const LoopAxes& axes, const accy_target& target) : loop_(loop), axes_(axes), target_(target) {}

  Cuts run() && {
    const Cuts candidates = shared_axes();
    for (const Cut& candidate : candidates) {
      cuts_.push_back({candidate.axis, candidate.extent, 1});
      const int64_t length = length_of_last();
      cuts_.back() = {candidate.axis, candidate.extent, length};
      if (length > 1) break;
    }
    return !cuts_.empty() && pays() ? std::move(cuts_) : Cuts();
  }

 private:
  /// The independent axes that all the needed tensors have, from the outermost on.
  Cuts shared_axes() const {
    std::optional<Cuts> shared;
    for (const Value result : loop_.results()) {
      if (!is_needed(loop_, result.index())) continue;
      const std::vector<AxisId> own = axes_.of_value(result);
      if (!shared) {
        shared.emplace();
        for (size_t d = 0; d < own.size(); ++d)
          if (axes_.is_independent(own[d])) shared->push_back({own[d], result.shape()[d], 1});
      }
      std::erase_if(*shared, [&](const Cut& cut) { return std::ranges::count(own, cut.axis) == 0; });
    }
    return shared.value_or(Cuts());
  }

  int64_t parts() const {
    int64_t count = 1;
    for (const Cut& cut : cuts_) count *= cut.count;
    return count;
  }

  /// The elements of the largest tensor that a trip hands on, and how many of them a vector holds.
  std::pair<int64_t, int64_t> state_size() const {
    std::pair<int64_t, int64_t> largest{1, 1};
    for (const Value result : loop_.results()) {
      const bool collects = is_collected(loop_, result.index());
      const Value next = loop_.block(1).yielded()[result.index()];
      const std::vector<AxisId> own = axes_.of_value(result);
      if (std::ranges::count(own, cuts_.back().axis) == 0) continue;
      const int64_t size = product(cut_shape(collects ? next.op().operand(1) : result, own, cuts_));
      largest = std::max(largest, {size, lanes_of(result.dtype(), target_)});
    }
    return largest;
  }

  int64_t length_of_last() {
    const int64_t extent = cuts_.back().extent;
    const Traits traits(loop_, axes_, cuts_.back().axis);
    weight_bytes_ = std::max(weight_bytes_, traits.weight_bytes);
    const auto [row, lanes] = state_size();
    // Several vectors hide each other's latency. Memory wants long runs, and a part that may stop early few elements.
    const double nanoseconds = nanoseconds_of_trip(loop_, axes_, {}, target_);
    const bool waits_for_memory =
        traits.streams && nanoseconds * static_cast<double>(lanes) < 3.0 * static_cast<double>(row * parts());
    const int64_t fewest_vectors = waits_for_memory ? 64 : 4;
    const int64_t most_vectors = traits.streams ? 256 : loop_.find("trip_count") ? 32 : 8;
    // Short rows fill the vectors only together.
    const int64_t unit = row < 2 * lanes ? lanes : 1;
    int64_t least = std::max(unit, divide_up(fewest_vectors * lanes, row));
    int64_t most = std::max(least, most_vectors * lanes / row);
    int64_t wanted = parts() / enough_parts;  // the last axis is cut into single rows so far
    if (traits.weight_bytes > 0) {
      // Rows share the loads of the weights.
      constexpr int64_t tile_rows = 6;
      least = std::max<int64_t>(least, 2);
      most = std::max(most, 4 * tile_rows);
      const bool needs_more_parts = nanoseconds >= spread_nanoseconds && extent >= 4 * several_parts;
      wanted = std::max(wanted, std::min(extent / (needs_more_parts ? several_parts : 4), tile_rows));
    }
    return even_length(extent, least, std::clamp(wanted, least, most), unit);
  }

  bool pays() const {
    int64_t operations = 0;
    walk(loop_.block(1), [&](Op) { ++operations; });
    const double whole = nanoseconds_of_trip(loop_, axes_, {}, target_);
    const double part = nanoseconds_of_trip(loop_, axes_, cuts_, target_);
    constexpr double most_repeated = 1.5;
    return parts() >= (whole < spread_nanoseconds ? 2 : several_parts) && weight_bytes_ <= most_weight_bytes &&
           operations <= most_operations && trips_of(loop_) > 1 && whole * trips_of(loop_) >= shortest_nanoseconds &&
           part * trips_of(loop_) <= longest_part_nanoseconds &&
           part * static_cast<double>(parts()) <= most_repeated * whole;
  }

  Op loop_;
  const LoopAxes& axes_;
  const accy_target& target_;
  Cuts cuts_;
  int64_t weight_bytes_ = 0;
};

}  // namespace

std::vector<int64_t> cut_shape(Value value, List<AxisId> axes, const Cuts& cuts) {
  std::vector<int64_t> shape = value.shape().copy();
  for (const Cut& cut : cuts)
    for (size_t d = 0; d < shape.size(); ++d)
      if (axes[d] == cut.axis) shape[d] = cut.length;
  return shape;
}

bool is_needed(Op loop, size_t position) {
  return loop.result(position).use_count() > 0 || is_collected(loop, position) || !loop.find("trip_count");
}

double nanoseconds_of_trip(Op loop, const LoopAxes& axes, const Cuts& cuts, const accy_target& target) {
  constexpr double instructions_a_nanosecond = 6;
  return (1 + work_of(loop.block(1), axes, cuts, target)) / instructions_a_nanosecond;
}

Cuts choose_cuts(Op loop, const LoopAxes& axes, const accy_target& target) {
  if (!axes.is_understood() || (!loop.find("trip_count") && !stops_by_element(loop))) return {};
  return Chooser(loop, axes, target).run();
}

}  // namespace accy::merge
