// Two patterns defeat a processor's own prefetcher: rows that are read in bursts, and columns.
#include "prefetch.hpp"

#include <algorithm>

#include "estimate.hpp"

namespace accy::lower {
namespace {

/// A smaller array is probably in the core's own cache already.
bool is_large(const Array& array) { return array.size * byte_size(array.dtype) >= 512 << 10; }

/// A row's first nest would wait for memory, and the others leave it idle. So the busiest one fetches the next row.
std::vector<Prefetch> next_rows(const Program& program, const Schedule& schedule) {
  const auto cost = [&](const Nest& nest) {
    return nest.axes().empty() || nest.is_tiled ? 0 : iteration_cost(program, nest, ~AxisSet{0});
  };
  const auto busiest = std::ranges::max_element(program.nests, {}, cost);
  const auto vector = schedule.along_rows[busiest - program.nests.begin()];
  if (std::ranges::count_if(program.nests, cost) < 2 || !vector || program.stride(busiest->position, vector->axis) != 1)
    return {};
  constexpr int64_t longest_row = 128 << 10;
  std::vector<Prefetch> prefetches;
  for (ArrayId id = 0; id < program.arrays.size(); ++id) {
    const Array& array = program.arrays[id];
    const bool is_fetched = array.is_result ? !schedule.streams_results : !array.is_written && array.is_read;
    if (is_fetched && is_large(array) && array.size == program.iterations(*busiest) &&
        program.row_size(id) * byte_size(array.dtype) <= longest_row)
      prefetches.push_back({&*busiest, id, busiest->position + program.row_size(id)});
  }
  return prefetches;
}

/// While a contiguous band of rows is read strip by strip, the next band is fetched in the order of its addresses.
Index in_next_band(const Program& program, const Index& position, VectorAxis vector, Axis down) {
  Index ahead = position + vector.axis.extent * down.extent;
  for (auto& [atom, factor] : ahead.summands) {
    const AxisSet axes = program.graph.indices.atom(atom).axes;
    if (axes == down.bit()) factor = vector.lanes;
    if (axes == vector.axis.bit()) factor = down.extent;
  }
  return ahead;
}

/// A reduction that goes down a strip of columns fetches the next band, or further down, or else the next strip.
std::vector<Prefetch> next_strips(const Program& program, VectorAxis vector) {
  std::vector<Prefetch> prefetches;
  for (const Nest& nest : program.nests) {
    if (nest.reductions.empty()) continue;
    for (const NodeId id : nest.nodes) {
      if (program.graph[id].kind != Node::Kind::Load) continue;
      const auto array = static_cast<ArrayId>(program.graph[id].number);
      const Array& source = program.arrays[array];
      const Index& position = program.graph.index_of(id);
      const Axis down = nest.serial.back();
      const int64_t pitch = program.stride(position, down).value_or(0);
      if (source.is_written || !is_large(source) || program.stride(position, vector.axis) != 1 || pitch <= vector.lanes)
        continue;
      constexpr int64_t largest_band = 1 << 20;
      if (pitch == vector.axis.extent && pitch * down.extent * byte_size(source.dtype) <= largest_band &&
          2 * pitch * down.extent <= source.size) {
        prefetches.push_back({&nest, array, in_next_band(program, position, vector, down)});
        continue;
      }
      // Lines that lie a page apart would evict each other before their turn.
      const bool is_narrow = pitch * byte_size(source.dtype) < 4096;
      prefetches.push_back({&nest, array, position + (is_narrow ? 16 * pitch : vector.lanes)});
    }
  }
  return prefetches;
}

}  // namespace

std::vector<Prefetch> choose_prefetches(const Program& program, const Schedule& schedule) {
  return schedule.across_rows ? next_strips(program, *schedule.across_rows) : next_rows(program, schedule);
}

}  // namespace accy::lower
