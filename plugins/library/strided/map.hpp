// A strided.map as its kernel sees it. Each block takes a tile: some columns, along the first extent, of some rows.
#pragma once

#include <accy/dialects/strided.h>

#include <algorithm>

#include "launcher/launcher.hpp"

namespace accy::library {

inline size_t buffer_count(Op map) { return std::ranges::max(map.integers("places")) + 1; }

/// What the kernel's shape follows from.
struct Map {
  Map(Op op, const accy_target& target);

  size_t scalar_count() const { return rank + steps.size() * (1 + rank); }
  size_t operand_of(size_t array) const { return scalar_count() + op.integers("places")[array]; }
  DType dtype_of(size_t array) const { return op.operand(operand_of(array)).dtype(); }
  bool is_tiled() const { return tile_height > 0; }

  Op op;
  bool is_threaded;
  /// Only the arrays for which there is scratch memory stay transposed.
  std::vector<int64_t> steps;
  size_t rank;
  size_t first_written;
  /// Of a register, for the widest value.
  int64_t lanes = 1;
  /// Simple instructions for one element.
  int64_t cost = 0;
  /// Of the tiles through which transposed arrays go; 0 without any.
  int64_t tile_width = 0, tile_height = 0, tile_pitch = 0;
};

/// How the plan has cut the work. Rows are numbered through all planes, each of which may have some more than it needs.
template <class Number>
struct Tiling {
  Number width, height, tiles_across, rows_in_plane, rows;
};

/// An array in the kernel.
struct Strided {
  Term buffer;
  int64_t step;
  Term origin;
  Terms strides;
  Term tile;  // scratch memory, if it is transposed

  Term column_stride() const { return step <= ACCY_STEP_MOST ? origin.builder->number(DType::I64, step) : strides[0]; }
};

/// What both forms of the kernel start from.
struct MapKernel {
  MapKernel(KernelBuilder& k, const Map& map);

  /// For each array, where the plane of this number begins.
  Terms plane_origins(Term plane) const;
  /// `load` gives an array's elements. Returns those of the written arrays.
  Terms compute(Callback<Term(size_t)> load) const;

  KernelBuilder& k;
  const Map& map;
  Terms extents;
  std::vector<Strided> arrays;
  Tiling<Term> tiling;
  Term first_column, first_row;
};

inline constexpr int64_t map_threads = 256;
inline constexpr int64_t elements_for_thread = 4;

/// Of integers that are not negative.
Term quotient(Term a, Term b);

void emit_with_vectors(const MapKernel& kernel);
void emit_with_threads(const MapKernel& kernel);

}  // namespace accy::library
