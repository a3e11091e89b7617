// These patterns defeat a processor's own prefetcher: rows that are read in bursts, columns, tiles and lookups.
#include "prefetch.hpp"

#include <algorithm>
#include <bit>

#include "estimate.hpp"

namespace accy::lower {
namespace {

/// Visits the accesses of a nest to large arrays that lie in memory as a whole, and are not streamed.
void visit_large_accesses(const Program& program, const Schedule& schedule, const Nest& nest,
                          Callback<void(ArrayId, const Index&)> visit) {
  for (const NodeId id : nest.nodes) {
    if (program.graph[id].kind != Node::Kind::Load) continue;
    const auto array = static_cast<ArrayId>(program.graph[id].number);
    if (!program.arrays[array].is_written && is_large(program.arrays[array])) visit(array, program.graph.index_of(id));
  }
  nest.visit_writes([&](ArrayId array, const Index& position) {
    const Array& written = program.arrays[array];
    if (written.is_result && is_large(written) && !schedule.streams_results) visit(array, position);
  });
}

/// A row's first nest would wait for memory, and the others leave it idle. So the busiest one fetches the next row.
std::vector<Prefetch> next_rows(const Program& program, const Schedule& schedule) {
  const auto cost = [&](const Nest& nest) {
    return nest.axes().empty() ? 0 : iteration_cost(program, nest, ~AxisSet{0});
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
      prefetches.push_back(
          {&*busiest, id, busiest->position + program.row_size(id) * (schedule.box ? schedule.box->rows() : 1)});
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

/// What is not transposed is fetched a few lines of the tile ahead.
std::vector<Prefetch> next_lines(const Program& program, const Schedule& schedule) {
  constexpr int64_t lines = 4;
  const Nest& nest = program.nests.front();
  std::vector<Prefetch> prefetches;
  visit_large_accesses(program, schedule, nest, [&](ArrayId array, const Index& position) {
    const int64_t pitch = program.stride(position, schedule.transposition->along).value_or(0);
    if (pitch != 0 && program.stride(position, schedule.across_rows->axis) == 1)
      prefetches.push_back({&nest, array, position + lines * pitch});
  });
  return prefetches;
}

/// A run of memory whose start comes from data is fetched for a later iteration of the outermost loop that picks it.
void add_lookups(const Program& program, const Schedule& schedule, const Nest& nest, VectorAxis vector,
                 std::vector<Prefetch>& prefetches) {
  const Graph& graph = program.graph;
  std::vector<Axis> axes = program.row_axes;
  std::ranges::copy(nest.axes(), std::back_inserter(axes));
  visit_large_accesses(program, schedule, nest, [&](ArrayId array, const Index& position) {
    std::vector<NodeId> starts;
    graph.append_inputs(position, starts);
    AxisSet picking = 0;
    int cost = 0;
    for (const NodeId id : graph.closure(starts)) {
      if (graph[id].kind == Node::Kind::Load && program.arrays[graph[id].number].is_written) return;
      picking |= graph.axes(id);
      cost += node_cost(graph, id);
    }
    constexpr int highest_cost = 24;
    if (picking == 0 || cost > highest_cost || program.stride(position, vector.axis) != 1) return;
    const Axis outermost = axes[std::countr_zero(picking)];
    int64_t bytes = byte_size(program.arrays[array].dtype);
    for (const Axis inner : List<Axis>(axes).subspan(outermost.slot + 1)) bytes *= inner.extent;
    constexpr int64_t lead = 2 << 10;
    constexpr int64_t longest_lead = 128 << 10;
    if (outermost.slot < vector.axis.slot && bytes <= longest_lead)
      prefetches.push_back({&nest, array, position, outermost, divide_up(lead, bytes)});
  });
}

}  // namespace

std::vector<Prefetch> choose_prefetches(const Program& program, const Schedule& schedule) {
  if (schedule.transposition) return next_lines(program, schedule);
  auto prefetches = schedule.across_rows ? next_strips(program, *schedule.across_rows) : next_rows(program, schedule);
  for (size_t i = 0; i < program.nests.size(); ++i)
    if (const auto vector = schedule.across_rows ? schedule.across_rows : schedule.along_rows[i])
      add_lookups(program, schedule, program.nests[i], *vector, prefetches);
  return prefetches;
}

}  // namespace accy::lower
