// A map in thread form. Neighbouring threads take neighbouring columns; transposed arrays pass through shared memory.
#include "map.hpp"
#include "op_check/op_check.hpp"

namespace accy::library {
namespace {

/// A costlier body hides the time of its loads without being unrolled.
constexpr int64_t most_unrolled_cost = 100;

class ThreadEmitter {
 public:
  explicit ThreadEmitter(const MapKernel& kernel) : kernel_(kernel), k_(kernel.k), map_(kernel.map) {}

  void run() {
    if (map_.is_tiled()) {
      move_tiles(true);
      k_.barrier();
    }
    const int64_t batch = map_.cost <= most_unrolled_cost ? elements_for_thread : 1;
    k_.loop(number(0), number(elements_for_thread), number(batch), [&](Term turn) { compute(turn, batch); });
    if (has_written_tile()) {
      k_.barrier();
      move_tiles(false);
    }
  }

 private:
  /// An element of the block's tile.
  struct Element {
    Term is_inside;
    Term in_tile;
    Terms in_arrays;
  };

  Term number(int64_t value) { return k_.number(DType::I32, value); }

  bool has_written_tile() const { return is_among(Ints(map_.steps).subspan(map_.first_written), ACCY_STEP_TRANSPOSED); }

  /// This thread's element of that turn. Tiles in shared memory are square, so `is_across` may go down their columns.
  Element element_of(Term turn, bool is_across) {
    const Tiling<Term>& tiling = kernel_.tiling;
    const Term width = map_.is_tiled() ? number(map_.tile_width) : convert(tiling.width, DType::I32);
    const Term flat = k_.thread_index(DType::I32) + turn * map_threads;
    Term y = quotient(flat, width);
    Term x = flat - y * width;
    if (is_across) std::swap(x, y);
    const Term column = kernel_.first_column + convert(x, DType::I64);
    const Term through_planes = kernel_.first_row + convert(y, DType::I64);
    const Term plane = map_.rank == 2 ? k_.number(DType::I64, 0) : quotient(through_planes, tiling.rows_in_plane);
    const Term row = through_planes - plane * tiling.rows_in_plane;
    const Term end = minimum(kernel_.first_row + tiling.height, tiling.rows);

    Element element{(column < kernel_.extents[0]) & (row < kernel_.extents[1]) & (through_planes < end),
                    y * map_.tile_pitch + x, kernel_.plane_origins(plane)};
    for (size_t i = 0; i < kernel_.arrays.size(); ++i) {
      const Strided& strided = kernel_.arrays[i];
      element.in_arrays[i] = element.in_arrays[i] + row * strided.strides[1] + column * strided.column_stride();
    }
    return element;
  }

  void move_tiles(bool is_inwards) {
    for (int64_t turn = 0; turn < elements_for_thread; ++turn) {
      const Element element = element_of(number(turn), true);
      const Access masked{.mask = element.is_inside};
      for (size_t i = 0; i < kernel_.arrays.size(); ++i) {
        const Strided& strided = kernel_.arrays[i];
        if (!strided.tile) continue;
        if (is_inwards && i < map_.first_written)
          k_.store(k_.load(strided.buffer, element.in_arrays[i], 1, masked), strided.tile, element.in_tile);
        if (!is_inwards && i >= map_.first_written)
          k_.store(k_.load(strided.tile, element.in_tile, 1), strided.buffer, element.in_arrays[i], masked);
      }
    }
  }

  /// All loads of the batch go before its stores, so that they overlap.
  void compute(Term first_turn, int64_t batch) {
    std::vector<std::pair<Element, Terms>> computed;
    for (int64_t turn = 0; turn < batch; ++turn) {
      const Element element = element_of(first_turn + turn, false);
      computed.emplace_back(element, kernel_.compute([&](size_t i) {
        const Strided& strided = kernel_.arrays[i];
        return strided.tile ? k_.load(strided.tile, element.in_tile, 1)
                            : k_.load(strided.buffer, element.in_arrays[i], 1, {.mask = element.is_inside});
      }));
    }
    for (const auto& [element, results] : computed) {
      for (size_t i = map_.first_written; const Term result : results) {
        if (const Strided& strided = kernel_.arrays[i]; strided.tile)
          k_.store(result, strided.tile, element.in_tile);
        else
          k_.store(result, strided.buffer, element.in_arrays[i], {.mask = element.is_inside});
        ++i;
      }
    }
  }

  const MapKernel& kernel_;
  KernelBuilder& k_;
  const Map& map_;
};

}  // namespace

void emit_with_threads(const MapKernel& kernel) { ThreadEmitter(kernel).run(); }

}  // namespace accy::library
