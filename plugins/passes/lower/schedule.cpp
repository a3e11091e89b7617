// Tries each axis as the vector axis, and sizes vectors, blocks and scratch memory for the best.
#include "schedule.hpp"

#include <algorithm>
#include <bit>

#include "bundle.hpp"
#include "estimate.hpp"
#include "prefetch.hpp"

namespace accy::lower {
namespace {

/// Subgroups that a device is taken to run at once.
constexpr double busy_subgroups = 2048;
constexpr int64_t threads_in_block = 256;

class Scheduler {
 public:
  Scheduler(const Program& program, const accy_target& target)
      : program_(program), graph_(program.graph), target_(target), threaded_(target.form == ACCY_FORM_THREAD) {}

  Schedule run() && {
    schedule_.register_lanes = threaded_ ? 1 : target_.vector_bytes / dominant_bytes();
    if (!threaded_) choose_box();
    const double instructions = choose_axes();
    if (!schedule_.across_rows && threaded_) share_rows_among_threads();
    choose_storage();

    double moved = 0;  // bytes, which may overflow an integer
    const std::vector<int64_t> accesses = count_accesses();
    for (const Array& array : program_.arrays)
      if (array.is_result || !array.is_written)
        moved += static_cast<double>(accesses[&array - program_.arrays.data()] * byte_size(array.dtype));
    // Results that would be evicted before anyone could read them need not pass through the cache.
    schedule_.streams_results = (target_.features & ACCY_TARGET_STREAMING_STORES) && !has_updates() && !has_tiles() &&
                                moved > static_cast<double>(target_.cache_bytes);
    if (!threaded_ && !has_products()) schedule_.prefetches = choose_prefetches(program_, schedule_);
    constexpr double instructions_a_nanosecond = 6;
    constexpr double bytes_a_nanosecond = 40;
    constexpr double longest = 1e15;  // so that costs and their sums fit integers
    schedule_.nanoseconds = std::min(instructions / instructions_a_nanosecond + moved / bytes_a_nanosecond, longest);
    return std::move(schedule_);
  }

 private:
  void choose_box() {
    schedule_.bundled_rows = rows_in_bundle(program_, target_, schedule_.register_lanes);
    schedule_.box = plan_box(program_, target_, schedule_.bundled_rows);
    if (!has_products()) return;
    const int64_t lanes = std::exchange(schedule_.register_lanes, schedule_.box->lanes);
    if (schedule_.bundled_rows == 0 || (lanes == schedule_.box->lanes && schedule_.box->cuts.back().length >= lanes))
      return;
    schedule_.bundled_rows = 0;
    schedule_.box = plan_box(program_, target_, 0);
  }

  bool has_products() const { return schedule_.box && schedule_.box->has_products(); }
  bool has_tiles() const { return has_products() || std::ranges::any_of(program_.nests, &Nest::is_tiled); }
  bool has_updates() const { return !program_.nests.front().updates.empty(); }

  /// For each array. A kernel that takes one row of a large array moves only that.
  std::vector<int64_t> count_accesses() const {
    std::vector<int64_t> counts(program_.arrays.size());
    for (const Nest& nest : program_.nests) {
      const auto add = [&](ArrayId array) {
        counts[array] += std::min(program_.iterations(nest), program_.arrays[array].size - counts[array]);
      };
      for (const NodeId id : nest.nodes)
        if (graph_[id].kind == Node::Kind::Load) add(static_cast<ArrayId>(graph_[id].number));
      nest.visit_writes([&](ArrayId array, const Index&) { add(array); });
    }
    return counts;
  }

  /// The element size that most of the arithmetic has. Narrow floats are computed in f32.
  int dominant_bytes() const {
    std::array<int, 9> counts{};
    for (const Nest& nest : program_.nests) {
      for (const NodeId id : nest.nodes) {
        const DType dtype = graph_[id].dtype;
        if (graph_.axes(id) == 0 || dtype == DType::I1) continue;
        counts[is_float(dtype) ? std::max(byte_size(dtype), 4) : byte_size(dtype)] += is_float(dtype) ? 4 : 1;
      }
    }
    return *std::ranges::max_element(counts) ? static_cast<int>(std::ranges::max_element(counts) - counts.begin()) : 4;
  }

  int64_t parallel_lanes() const { return threaded_ ? target_.subgroup_size : schedule_.register_lanes; }

  /// A cost, raised where too few subgroups share it.
  double with_occupancy(double cost, double subgroups) const {
    return threaded_ ? cost * busy_subgroups / std::clamp(subgroups, 1.0, busy_subgroups) : cost;
  }

  /// Masked gathers and scatters cost a core more than scalar updates do.
  bool updates_lane_by_lane(Axis axis) const {
    return !threaded_ && std::ranges::any_of(program_.nests.front().updates, [&](const Update& update) {
      return !update.combiner.empty() && !program_.stride(update.position, axis);
    });
  }

  /// Returns the chosen cost.
  double choose_axes() {
    const auto rows = static_cast<double>(program_.rows);
    double best = 0;
    for (const Nest& nest : program_.nests) {
      if (schedule_.box && schedule_.box->products[schedule_.along_rows.size()]) {
        constexpr double tile_cost = 1.5;  // of a vector of terms
        best += tile_cost * static_cast<double>(program_.iterations(nest)) / static_cast<double>(parallel_lanes());
        schedule_.along_rows.emplace_back();
        continue;
      }
      std::optional<Axis> chosen;
      double least = 0;
      // Updates that may collide stay in order.
      for (const Axis axis : nest.updates.empty() ? nest.axes() : nest.kept) {
        if (nest.is_tiled && axis.slot != nest.kept.back().slot) continue;
        const double cost =
            nest_cost(program_, nest, axis, parallel_lanes(), schedule_.bundled_rows > 0 && folds_rows(nest));
        if (chosen && cost > least) continue;
        chosen = axis;
        least = cost;
      }
      const double subgroups = rows * (chosen ? std::clamp(static_cast<double>(chosen->extent) / 128, 1.0, 32.0) : 1);
      if (!chosen && schedule_.box && !program_.row_axes.empty()) {
        best += nest_cost(program_, nest, program_.row_axes.back(), parallel_lanes());
      } else {
        best += with_occupancy(chosen ? least : nest_cost(program_, nest, std::nullopt, 1), subgroups);
      }
      schedule_.along_rows.push_back(chosen ? std::optional(vectorise(*chosen, {&nest, 1})) : std::nullopt);
    }

    std::optional<Axis> across;
    if (has_tiles()) return best;
    for (const Axis axis : program_.row_axes) {
      if (updates_lane_by_lane(axis)) continue;
      double cost = 0;
      for (const Nest& nest : program_.nests) cost += nest_cost(program_, nest, axis, parallel_lanes());
      cost = with_occupancy(cost, rows / static_cast<double>(parallel_lanes()));
      if (cost > best) continue;
      across = axis;
      best = cost;
    }
    schedule_.transposition = find_transposition();
    if (schedule_.transposition) across = program_.row_axes.back();
    if (across) {
      schedule_.across_rows = vectorise(*across, program_.nests);
      std::ranges::fill(schedule_.along_rows, std::nullopt);
      schedule_.bundled_rows = 0;
      schedule_.box.reset();
    }
    return best;
  }

  VectorAxis vectorise(Axis axis, List<Nest> nests) const {
    return {axis, threaded_ ? lanes_of_a_thread(axis, nests) : interleaved_lanes(axis, nests)};
  }

  /// Several registers a step hide latency, as far as code size and the register file allow.
  int64_t interleaved_lanes(Axis axis, List<Nest> nests) const {
    int cost = 0;
    int chain = 0;
    int64_t nodes = 0;
    int scattered = 0;
    size_t accumulators = 0;
    for (const Nest& nest : nests) {
      scattered += scattered_accesses(program_, nest, axis);
      cost += iteration_cost(program_, nest, axis.bit());
      chain += chain_cost(program_, nest, axis.bit());
      nodes += std::ssize(nest.nodes);
      size_t of_nest = 0;
      for (const Reduction& reduction : nest.reductions) of_nest += reduction.terms.size();
      accumulators = std::max(accumulators, of_nest);
    }
    // A body that is mostly one chain keeps few values alive, and waits most.
    const bool is_serial = 5 * chain > 2 * cost;
    int64_t most = cost > 400 ? 1 : cost <= 48 || is_serial ? 4 : 2;
    // A long chain of plain instructions waits longer still, and is quick to compile.
    if (is_serial && most == 4 && chain >= 96 && cost < 2 * nodes && target_.vector_registers >= 32) most = 8;
    while (most > 1 && 2 * most * accumulators > target_.vector_registers) most /= 2;
    // Moving lanes about takes many instructions, which wait for nothing and are slow to compile.
    constexpr int scattered_cost = 16;
    while (most > 1 && scattered * scattered_cost * most > cost + 2 * scattered_cost) most /= 2;
    // A step that holds an edge is slow as a whole.
    constexpr int64_t steps_between_edges = 12;
    if (cost <= 48 && nests.front().reductions.empty() && program_.picks_along(nests.front(), axis))
      while (most > 1 && most * schedule_.register_lanes * steps_between_edges > axis.extent) most /= 2;
    // A small kernel takes longer to compile than it will run in a thousand calls.
    if (program_.runs * static_cast<double>(program_.iterations(nests.front())) < 1024) most = 1;

    const int64_t lanes = schedule_.register_lanes;
    for (const int64_t count : {most, most + 1, most - 1, most / 2})
      if (count > 0 && (most > 1 || count == 1) && axis.extent % (count * lanes) == 0) return count * lanes;
    return std::min(most * lanes, axis.extent < 2 * lanes ? axis.extent : axis.extent / lanes * lanes);
  }

  /// As many as one access moves, where every step is aligned and enough threads remain.
  int64_t lanes_of_a_thread(Axis axis, List<Nest> nests) const {
    int bytes = 4;
    for (const Array& array : program_.arrays) bytes = std::max(bytes, byte_size(array.dtype));
    int64_t lanes = target_.vector_bytes / bytes;
    const bool is_across = axis.slot < program_.row_axes.size();
    const bool has_inner_loops = std::ranges::any_of(nests, [](const Nest& nest) { return !nest.axes().empty(); });
    if (is_across && (schedule_.transposition || (has_inner_loops && program_.rows < lanes << 15))) return 1;
    if (axis.extent < lanes * (is_across ? 1 : target_.subgroup_size)) return 1;
    while (bytes == 4 && may_double(lanes, axis, nests)) lanes *= 2;
    if (is_across && program_.row_axes.size() == 1) return lanes;
    while (axis.extent % lanes != 0) lanes /= 2;
    return lanes;
  }

  /// Whether all that is streamed is so narrow that one access moves twice the lanes, with threads and registers to
  /// spare.
  bool may_double(int64_t lanes, Axis axis, List<Nest> nests) const {
    constexpr int64_t fewest_threads = 1 << 16;
    constexpr int64_t most_instructions = 512;
    int64_t iterations = 0;
    for (const Nest& nest : nests) {
      if (2 * lanes * iteration_cost(program_, nest, axis.bit()) > most_instructions) return false;
      iterations = std::max(iterations, program_.iterations(nest));
    }
    int widest = 0;
    for (const Array& array : program_.arrays)
      if (array.size >= iterations / 2) widest = std::max(widest, byte_size(array.dtype));
    return widest > 0 && 2 * lanes * widest <= target_.vector_bytes && iterations >= 2 * lanes * fewest_threads &&
           axis.extent >= 2 * lanes * target_.subgroup_size;
  }

  std::optional<Transposition> find_transposition() const {
    const Nest& nest = program_.nests.front();
    if (program_.nests.size() > 1 || !nest.axes().empty() || has_updates() || program_.row_axes.size() < 2)
      return std::nullopt;
    const int64_t shortest = threaded_ ? target_.subgroup_size / 2 : schedule_.register_lanes;
    const Axis across = program_.row_axes.back();
    if (across.extent < shortest) return std::nullopt;
    // In thread form a tile is a subgroup square and a column of padding, of up to 8 bytes each.
    const uint64_t tile_bytes = threaded_ ? target_.subgroup_size * (target_.subgroup_size + 1) * 8 : 1;
    const size_t max_tiles = std::min<uint64_t>(2, target_.shared_bytes / tile_bytes);
    for (const Axis along : List<Axis>(program_.row_axes).first(program_.row_axes.size() - 1)) {
      Transposition found{along, {}};
      for (const NodeId id : nest.nodes)
        if (along.extent >= shortest && found.loads.size() < max_tiles && is_transposed(id, along, across))
          found.loads.push_back(id);
      if (!found.loads.empty()) return found;
    }
    return std::nullopt;
  }

  bool is_transposed(NodeId id, Axis along, Axis across) const {
    if (graph_[id].kind != Node::Kind::Load) return false;
    const Index& position = graph_.index_of(id);
    return program_.stride(position, along) == 1 && std::abs(program_.stride(position, across).value_or(0)) > 4;
  }

  /// Each subgroup is whole, and each block has whole rows, so that no thread sits out a barrier or an exchange.
  void share_rows_among_threads() {
    int64_t steps = 1;
    for (const auto& vector : schedule_.along_rows)
      if (vector) steps = std::max(steps, vector->axis.extent / vector->lanes);
    const int64_t subgroup = target_.subgroup_size;
    const int64_t steps_of_a_thread =
        !has_tiles() && program_.rows * steps > subgroup * static_cast<int64_t>(busy_subgroups) * 8 ? 4 : 1;
    auto threads = static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(divide_up(steps, steps_of_a_thread))));
    threads = std::min<int64_t>(threads, program_.rows >= 1024 ? threads_in_block : target_.max_threads);
    while (threads < subgroup && program_.rows % (subgroup / threads) != 0) threads *= 2;
    int64_t rows = std::max<int64_t>(threads_in_block / threads, 1);
    while (program_.rows % rows != 0) rows /= 2;
    schedule_.threads_in_row = threads;
    schedule_.rows_in_block = rows;
  }

  /// Whether each element of the row is written and read outside any loop over the array.
  bool fits_registers(ArrayId array) const {
    bool fits = !schedule_.box || !schedule_.box->outlives_row[array];
    for (const Nest& nest : program_.nests) {
      nest.visit_writes([&](ArrayId written, const Index& position) {
        if (written == array) fits &= nest.updates.empty() && program_.within_row(array, position).is_constant();
      });
      for (const NodeId id : nest.nodes)
        if (graph_[id].kind == Node::Kind::Load && graph_[id].number == array)
          fits &= program_.within_row(array, graph_.index_of(id)).is_constant();
    }
    return fits;
  }

  void choose_storage() {
    const int64_t rows_at_once = schedule_.across_rows ? schedule_.across_rows->lanes : schedule_.rows_in_block;
    // A thread of its own for each row has no scratch memory.
    auto room = static_cast<int64_t>(threaded_ && schedule_.across_rows ? 0 : target_.shared_bytes * 3 / 4);
    for (ArrayId id = 0; id < program_.arrays.size(); ++id) {
      const Array& array = program_.arrays[id];
      const int64_t bytes = program_.row_size(id) * rows_at_once * byte_size(array.dtype) + ACCY_BUFFER_ALIGNMENT;
      Storage storage = Storage::Memory;
      if (array.is_written && array.is_read && fits_registers(id)) {
        storage = Storage::Registers;
      } else if (array.is_written && !array.is_result && !array.is_read) {
        storage = Storage::Nowhere;
      } else if (schedule_.box ? schedule_.box->holds[id] : array.is_written && !array.is_result && bytes <= room) {
        storage = Storage::Scratch;
        room -= bytes;
      }
      schedule_.storage.push_back(storage);
    }
  }

  const Program& program_;
  const Graph& graph_;
  const accy_target& target_;
  bool threaded_;
  Schedule schedule_;
};

}  // namespace

Schedule choose_schedule(const Program& program, const accy_target& target) { return Scheduler(program, target).run(); }

}  // namespace accy::lower
