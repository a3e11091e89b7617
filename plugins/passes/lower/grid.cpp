// The grids of kernels that transpose nothing.
#include "grid.hpp"

#include <algorithm>

#include "row.hpp"
#include "sweep.hpp"

namespace accy::lower {
namespace {

/// Less work than this is done before another thread could be told of it.
constexpr double serial_nanoseconds = 8000;
constexpr double block_nanoseconds = 3000;
constexpr int64_t max_blocks = 512;
/// With so many, no further axis is cut.
constexpr int64_t enough_blocks = 64;

int64_t lanes_along(const Schedule& schedule, Axis axis) {
  return schedule.across_rows && schedule.across_rows->axis.slot == axis.slot ? schedule.across_rows->lanes : 1;
}

void sweep_all(Frame& frame, List<Span> spans, const Place& place) {
  if (spans.empty()) return emit_row(frame, place);
  const auto inner = [&](const Place& next) { sweep_all(frame, spans.subspan(1), next); };
  if (spans.front().end) return sweep(frame, spans.front(), place, inner);
  inner(place.at(spans.front().axis, spans.front().begin));
}

Grid emit_shared_rows(Frame& frame) {
  const Schedule& schedule = frame.schedule;
  const Terms in_block =
      coordinates(frame.k.thread_index(frame.index_type), {schedule.rows_in_block, schedule.threads_in_row});
  frame.row_in_block = in_block[0];
  if (schedule.threads_in_row > 1) frame.thread_in_row = in_block[1];
  std::vector<int64_t> extents;
  for (const Axis axis : frame.program.row_axes) extents.push_back(axis.extent);
  const Terms counters =
      coordinates(frame.k.block_index(frame.index_type) * schedule.rows_in_block + in_block[0], extents);
  Place place;
  for (const Axis axis : frame.program.row_axes) place = place.at(axis, counters[axis.slot]);
  emit_row(frame, place);
  return {frame.program.rows / schedule.rows_in_block, schedule.rows_in_block * schedule.threads_in_row};
}

}  // namespace

Terms coordinates(Term number, Ints extents) {
  const DType dtype = number.dtype();
  Term rest = bitcast(number, unsigned_of(byte_size(dtype)));
  int64_t outer = product(extents);
  Terms found(extents.size());
  for (size_t i = extents.size(); i-- > 0;) {
    outer /= extents[i];
    found[i] = bitcast(outer > 1 || extents[i] == 1 ? rest % extents[i] : rest, dtype);
    rest = rest / extents[i];
  }
  return found;
}

int64_t wanted_blocks(const Schedule& schedule) {
  if (schedule.nanoseconds < serial_nanoseconds) return 1;
  const auto wanted = static_cast<int64_t>(schedule.nanoseconds / block_nanoseconds);
  return static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(std::min(wanted, max_blocks))));
}

Grid emit_vector_grid(Frame& frame) {
  const std::vector<Axis>& axes = frame.program.row_axes;
  int64_t wanted = wanted_blocks(frame.schedule);

  // Outer axes are cut first, so that a block's rows lie together.
  std::vector<int64_t> lengths;
  std::vector<int64_t> counts;
  for (const Axis axis : axes) {
    const int64_t lanes = lanes_along(frame.schedule, axis);
    lengths.push_back(divide_up(divide_up(axis.extent, lanes), wanted) * lanes);
    counts.push_back(divide_up(axis.extent, lengths.back()));
    wanted =
        lengths.back() == lanes && product(counts) < enough_blocks ? std::max<int64_t>(wanted / counts.back(), 1) : 1;
  }
  const Terms box = coordinates(frame.k.block_index(frame.index_type), counts);
  std::vector<Span> spans;
  for (const Axis axis : axes) {
    const int64_t length = lengths[axis.slot];
    const Term begin = box[axis.slot] * length;
    const Term end = axis.extent % length == 0 ? begin + length : minimum(begin + length, axis.extent);
    spans.push_back({axis, begin, length == 1 ? Term() : end, lanes_along(frame.schedule, axis)});
  }
  sweep_all(frame, spans, {});
  return {product(counts), 1};
}

Grid emit_thread_grid(Frame& frame) {
  if (!frame.schedule.across_rows) return emit_shared_rows(frame);
  KernelBuilder& k = frame.k;
  const auto [vector_axis, lanes] = *frame.schedule.across_rows;

  // Neighbouring threads take neighbouring vectors.
  std::vector<Axis> axes = frame.program.row_axes;
  axes.erase(axes.begin() + vector_axis.slot);
  std::vector<int64_t> counts;
  for (const Axis axis : axes) counts.push_back(axis.extent);
  counts.push_back(divide_up(vector_axis.extent, lanes));
  const int64_t all = product(counts);
  const int64_t subgroup = frame.target.subgroup_size;
  const int64_t threads = std::clamp(divide_up(all, 256 * subgroup) * subgroup, subgroup, 8 * subgroup);

  const Term number = k.block_index(frame.index_type) * threads + k.thread_index(frame.index_type);
  k.when(all % threads == 0 ? k.number(DType::I1, 1) : number < all, [&, vector_axis = vector_axis, lanes = lanes] {
    const Terms counters = coordinates(number, counts);
    Place place;
    for (size_t i = 0; i < axes.size(); ++i) place = place.at(axes[i], counters[i]);
    const Term first = counters.back() * lanes;
    const int64_t rest = vector_axis.extent % lanes;
    const auto rows = [&](int64_t count) {
      emit_row(frame, place.at(vector_axis, first, count, lanes));
      return Terms();
    };
    k.branch(
        rest ? first < vector_axis.extent - rest : k.number(DType::I1, 1), [&] { return rows(lanes); },
        [&] { return rows(rest); });
  });
  return {divide_up(all, threads), threads};
}

}  // namespace accy::lower
