// Tiled transposes: a block reads a tile along the source's rows into scratch memory, and then
// computes it along the result's.
#include <algorithm>

#include "evaluator.hpp"
#include "grid.hpp"
#include "kernel_builder/transpose.hpp"
#include "prefetch.hpp"
#include "row.hpp"
#include "sweep.hpp"

namespace accy::lower {
namespace {

/// In vector form, a tile has about so many rows and columns: runs long enough to stream on both sides.
constexpr int64_t vector_tile = 128;

class Tiler {
 public:
  explicit Tiler(Frame& frame)
      : frame_(frame),
        k_(frame.k),
        loads_(frame.schedule.transposition->loads),
        along_(frame.schedule.transposition->along),
        across_(frame.schedule.across_rows->axis),
        lanes_(frame.schedule.across_rows->lanes),
        threaded_(frame.target.form == ACCY_FORM_THREAD) {}

  Grid run() {
    int bytes = 0;
    for (const NodeId load : loads_) bytes += byte_size(frame_.program.graph[load].dtype);
    const int64_t piece = square_side();
    if (threaded_) {
      height_ = width_ = frame_.target.subgroup_size;
    } else {
      const auto room = static_cast<int64_t>(frame_.target.shared_bytes) / 2 / bytes;
      width_ = divide_up(std::min<int64_t>({across_.extent, vector_tile, room / piece}), lanes_) * lanes_;
      height_ = std::max(std::min({along_.extent + piece - 1, room / width_, vector_tile}) / piece, int64_t{1}) * piece;
    }
    // The padding keeps a column's elements in different banks and cache sets.
    pitch_ = width_ + piece;
    for (const NodeId load : loads_) tiles_.push_back(k_.alloc(frame_.program.graph[load].dtype, height_ * pitch_));

    std::vector<int64_t> counts;
    for (const Axis axis : frame_.program.row_axes) counts.push_back(divide_up(axis.extent, length_of(axis)));
    const Terms tile = coordinates(k_.block_index(frame_.index_type), counts);
    for (const Axis axis : frame_.program.row_axes) origin_ = origin_.at(axis, tile[axis.slot] * length_of(axis));
    return {product(counts), threaded_ ? emit_with_threads() : emit_with_vectors()};
  }

 private:
  /// Of the squares that are transposed in registers.
  int64_t square_side() const { return std::min<int64_t>(frame_.schedule.register_lanes, 16); }

  int64_t length_of(Axis axis) const {
    return axis.slot == along_.slot ? height_ : axis.slot == across_.slot ? width_ : 1;
  }
  Term begin_of(Axis axis) const { return origin_.counters[axis.slot].value; }
  Term end_of(Axis axis) const { return minimum(begin_of(axis) + length_of(axis), axis.extent); }

  void compute(Place place, Term position) {
    for (size_t i = 0; i < loads_.size(); ++i)
      place.given.emplace_back(loads_[i], k_.load(tiles_[i], position, place.lanes));
    emit_row(frame_, place);
  }

  /// The runs of a tile are too short for the processor to notice them.
  void prefetch_next_strip(const Place& source, NodeId load) {
    const Program& program = frame_.program;
    const auto array = static_cast<ArrayId>(program.graph[load].number);
    const Index& position = program.graph.index_of(load);
    if (is_large(program.arrays[array]))
      Evaluator(frame_, source).prefetch(array, position + *program.stride(position, across_) * square_side());
  }

  int64_t emit_with_vectors() {
    const int64_t piece = square_side();
    // A square that would stick out of the tensor moves back inside.
    const auto inside = [&](Term counter, Axis axis) {
      return axis.extent % piece == 0 ? counter : minimum(counter, axis.extent - piece);
    };
    const auto position = [&](Term row, Term column) {
      return (row - inside(begin_of(along_), along_)) * pitch_ + (column - inside(begin_of(across_), across_));
    };
    const auto transpose_square = [&](Term row, Term column) {
      for (size_t i = 0; i < loads_.size(); ++i) {
        Terms square;
        for (int64_t step = 0; step < piece; ++step) {
          const Place source = origin_.at(across_, column + step).at(along_, row, piece);
          square.push_back(Evaluator(frame_, source).value(loads_[i]));
          prefetch_next_strip(source, loads_[i]);
        }
        square = transpose_registers(k_, std::move(square));
        for (int64_t step = 0; step < piece; ++step)
          k_.store(square[step], tiles_[i], position(row, column) + step * pitch_);
      }
    };
    k_.loop(begin_of(across_), end_of(across_), frame_.index(piece), [&](Term column) {
      k_.loop(begin_of(along_), end_of(along_), frame_.index(piece),
              [&](Term row) { transpose_square(inside(row, along_), inside(column, across_)); });
    });
    k_.loop(begin_of(along_), end_of(along_), frame_.index(1), [&](Term row) {
      sweep(frame_, {across_, begin_of(across_), end_of(across_), lanes_}, origin_.at(along_, row),
            [&](const Place& place) { compute(place, position(row, place.counters[across_.slot].value)); });
    });
    return 1;
  }

  int64_t emit_with_threads() {
    constexpr int64_t subgroups = 8;
    const Terms thread = coordinates(k_.thread_index(frame_.index_type), {subgroups, width_});
    // Calls `body` for this thread's elements of the tile, with neighbouring threads next to each other along `fast`.
    const auto for_elements = [&](Axis fast, Axis slow, Callback<void(const Place&, Term)> body) {
      const Term fast_counter = begin_of(fast) + thread[1];
      k_.when(fast_counter < fast.extent, [&] {
        k_.loop(begin_of(slow) + thread[0], end_of(slow), frame_.index(subgroups), [&](Term slow_counter) {
          const Place place = origin_.at(fast, fast_counter).at(slow, slow_counter);
          const auto offset = [&](Axis axis) { return place.counters[axis.slot].value - begin_of(axis); };
          body(place, offset(along_) * pitch_ + offset(across_));
        });
      });
    };
    for_elements(along_, across_, [&](const Place& place, Term position) {
      for (size_t i = 0; i < loads_.size(); ++i)
        k_.store(Evaluator(frame_, place).value(loads_[i]), tiles_[i], position);
    });
    k_.barrier();
    for_elements(across_, along_, [&](const Place& place, Term position) { compute(place, position); });
    return subgroups * width_;
  }

  Frame& frame_;
  KernelBuilder& k_;
  const std::vector<NodeId>& loads_;
  Axis along_, across_;
  int64_t lanes_;
  bool threaded_;
  int64_t height_ = 0, width_ = 0, pitch_ = 0;  // of a tile, as the result sees it
  Terms tiles_;
  Place origin_;
};

}  // namespace

Grid emit_tiled_grid(Frame& frame) { return Tiler(frame).run(); }

}  // namespace accy::lower
