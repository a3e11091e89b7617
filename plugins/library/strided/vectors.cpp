// A map in vector form. A block goes along each row of its tile; transposed arrays pass through scratch memory.
#include "kernel_builder/transpose.hpp"
#include "map.hpp"

namespace accy::library {
namespace {

/// A costlier body has enough to do at once without being unrolled.
constexpr int64_t most_unrolled_cost = 400;
constexpr int64_t interleaved_registers = 4;

class VectorEmitter {
 public:
  explicit VectorEmitter(const MapKernel& kernel)
      : kernel_(kernel),
        k_(kernel.k),
        map_(kernel.map),
        columns_(minimum(kernel.tiling.width, kernel.extents[0] - kernel.first_column)) {}

  void run() {
    const Tiling<Term>& tiling = kernel_.tiling;
    const Term begin = kernel_.first_row;
    const Term end = minimum(begin + tiling.height, tiling.rows);
    if (map_.rank == 2) return run_plane(index(0), begin, end);
    const Term last_plane = quotient(end - 1, tiling.rows_in_plane);
    k_.loop(quotient(begin, tiling.rows_in_plane), last_plane + 1, index(1), [&](Term plane) {
      const Term passed = plane * tiling.rows_in_plane;
      run_plane(plane, maximum(begin - passed, 0), end - passed);
    });
  }

 private:
  Term index(int64_t number) { return k_.number(DType::I64, number); }

  void run_plane(Term plane, Term begin, Term end) {
    const Term rows = minimum(end, kernel_.extents[1]) - begin;
    Terms corners = kernel_.plane_origins(plane);
    for (size_t i = 0; i < corners.size(); ++i) {
      const Strided& strided = kernel_.arrays[i];
      corners[i] = corners[i] + begin * strided.strides[1] + kernel_.first_column * strided.column_stride();
      if (strided.tile && i < map_.first_written)
        transpose({strided.buffer, corners[i], strided.strides[0]}, tile_of(strided), columns_, rows);
    }
    k_.loop(index(0), rows, index(1), [&](Term row) { run_row(corners, row); });
    for (size_t i = map_.first_written; i < corners.size(); ++i)
      if (const Strided& strided = kernel_.arrays[i]; strided.tile)
        transpose(tile_of(strided), {strided.buffer, corners[i], strided.strides[0]}, rows, columns_);
  }

  // ---- Tiles ----

  /// Lines of neighbouring elements.
  struct Lines {
    Term at(Term line, Term element) const { return first + line * pitch + element; }

    Term memory, first, pitch;
  };

  Lines tile_of(const Strided& strided) { return {strided.tile, index(0), index(map_.tile_pitch)}; }

  /// `from` has so many lines of this length.
  void transpose(const Lines& from, const Lines& to, Term count, Term length) {
    const int64_t side = byte_size(from.memory.dtype()) == 8 ? std::min<int64_t>(map_.lanes, 8) : 8;
    const auto move_squares = [&](int64_t size, Term first_line, Term lines, Term first_element, Term elements) {
      k_.loop(first_line, lines, index(size), [&](Term line) {
        k_.loop(first_element, elements, index(size), [&](Term element) {
          Terms square;
          for (int64_t i = 0; i < size; ++i) square.push_back(k_.load(from.memory, from.at(line + i, element), size));
          square = transpose_registers(k_, std::move(square));
          for (int64_t i = 0; i < size; ++i) k_.store(square[i], to.memory, to.at(element + i, line));
        });
      });
    };
    const Term whole_lines = count & -side;
    const Term whole_length = length & -side;
    move_squares(side, index(0), whole_lines, index(0), whole_length);
    move_squares(1, index(0), whole_lines, whole_length, length);
    move_squares(1, whole_lines, count, index(0), length);
  }

  // ---- Rows ----

  /// A row of a buffer, or of its tile.
  struct Row {
    Term memory, first, stride;
    int64_t step;
    Term repeated = {};  // its only element, where the step is 0
  };

  void run_row(const Terms& corners, Term number) {
    std::vector<Row> rows;
    for (size_t i = 0; i < corners.size(); ++i) {
      const Strided& strided = kernel_.arrays[i];
      Row& row = rows.emplace_back(strided.tile ? Row{strided.tile, number * map_.tile_pitch, index(1), 1}
                                                : Row{strided.buffer, corners[i] + number * strided.strides[1],
                                                      strided.column_stride(), strided.step});
      if (row.step == 0) row.repeated = k_.load(row.memory, row.first, 1);
    }
    // No element is computed twice, since an output may be an input.
    Term done = index(0);
    const auto sweep = [&](int64_t lanes) {
      const Term end = columns_ & -lanes;
      k_.loop(done, end, index(lanes), [&](Term column) {
        const Terms results = kernel_.compute([&](size_t i) { return load(rows[i], column, lanes); });
        for (size_t i = 0; i < results.size(); ++i)
          store(k_.splat(results[i], lanes), rows[map_.first_written + i], column);
      });
      done = end;
    };
    if (map_.cost <= most_unrolled_cost) sweep(interleaved_registers * map_.lanes);
    sweep(map_.lanes);
    sweep(1);
  }

  Term load(const Row& row, Term column, int64_t lanes) {
    if (row.repeated) return row.repeated;
    const Term first = row.first + column * row.stride;
    if (row.step != ACCY_STEP_ANY) return k_.load(row.memory, first, lanes, {.stride = lanes > 1 ? row.step : 1});
    Terms elements;
    for (Term at = first; std::ssize(elements) < lanes; at = at + row.stride)
      elements.push_back(k_.load(row.memory, at, 1));
    return k_.pack(elements);
  }

  void store(Term value, const Row& row, Term column) {
    const int64_t lanes = value.lanes();
    Term at = row.first + column * row.stride;
    if (row.step == 1 || lanes == 1) return k_.store(value, row.memory, at);
    if (row.step == -1) {
      std::vector<int64_t> backwards(lanes);
      for (int64_t lane = 0; lane < lanes; ++lane) backwards[lane] = lanes - 1 - lane;
      return k_.store(k_.shuffle(value, value, backwards), row.memory, at - (lanes - 1));
    }
    for (int64_t lane = 0; lane < lanes; ++lane, at = at + row.stride)
      k_.store(k_.extract(value, lane), row.memory, at);
  }

  const MapKernel& kernel_;
  KernelBuilder& k_;
  const Map& map_;
  Term columns_;  // of this block's tile
};

}  // namespace

void emit_with_vectors(const MapKernel& kernel) { VectorEmitter(kernel).run(); }

}  // namespace accy::library
