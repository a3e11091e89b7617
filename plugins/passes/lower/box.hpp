// A kernel with products of matrices, or with bundles, works on a box of rows at a time: some neighbours along each
// axis of the rows. This is its plan.
#pragma once

#include <accy/backend.h>

#include "common/rounding.hpp"
#include "program.hpp"

namespace accy::lower {

/// An axis, cut into pieces of one length and a last one that may be shorter.
struct Cut {
  Axis axis;
  int64_t length;

  int64_t pieces() const { return divide_up(axis.extent, length); }
  int64_t last_length() const { return axis.extent - (pieces() - 1) * length; }
};

/// How the part of a factor that a box needs for one chunk of terms is copied to scratch memory.
enum class Packing : uint8_t {
  None,
  Rows,              // with the terms side by side
  Columns,           // with the elements of one term side by side
  Panels,            // the same, for one tile after another
  TransposedPanels,  // the same, from a source in which the terms are
};

struct Factor {
  NodeId node;
  /// The axes that only this factor runs along, outermost first. Tiles span the last.
  std::vector<Axis> axes;
  /// The extent of a whole tile along that axis.
  int64_t tile = 1;
  /// The loads that it is computed from, if they all move evenly and are all that varies in it.
  std::optional<std::vector<NodeId>> loads;
  Packing packing = Packing::None;
};

/// A nest that sums products, a tile of results at a time.
struct Product {
  const Reduction* reduction;
  int64_t lanes;
  std::vector<Axis> batch;
  /// The right factor runs along the axis on which results lie side by side.
  Factor left, right;
  /// Each chunk of terms is summed on its own, and then added to the results.
  std::vector<Cut> terms;
  /// Vectors hold neighbouring terms, rather than neighbouring results.
  bool along_terms;
  /// Both factors are packed, two neighbouring terms to a word. The last axis of `terms` counts those words.
  bool in_pairs = false;
};

/// Where a packed factor's elements lie.
struct PackedLayout {
  std::vector<int64_t> strides;  // by slot. Along the tile's axis, they hold only from tile to tile.
  int64_t within_tile;
  int64_t size;
};

struct Box {
  std::vector<Cut> cuts;                         // for each axis of the rows
  std::vector<std::optional<Product>> products;  // for each nest
  /// For each array: whether scratch memory has room for its rows, and whether other rows come between its uses.
  std::vector<bool> holds, outlives_row;
  /// A row's number within its box, plus a term that is the same throughout the box.
  Index row;
  /// Of a register, for the widest type that is summed.
  int64_t lanes = INT64_MAX;

  int64_t length(Axis axis) const { return axis.slot < cuts.size() ? cuts[axis.slot].length : axis.extent; }
  int64_t rows() const;
  bool has_products() const;
  PackedLayout layout(const Product& product, const Factor& factor) const;
};

/// Without products, a box is one bundle. Absent if `bundled_rows` is 0 as well.
std::optional<Box> plan_box(const Program& program, const accy_target& target, int64_t bundled_rows);

}  // namespace accy::lower
