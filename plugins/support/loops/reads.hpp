// Which elements of its operands an operation reads. Fusion plans by this, and lowering builds by it.
#pragma once

#include <accy/ir.hpp>

#include "index.hpp"

namespace accy::loops {

/// Attributes that the schedule stage leaves for the kernel stage.
namespace marks {
/// On a scatter or a dynamic_update_slice that writes only its windows, into its input's memory.
inline constexpr std::string_view in_place = "in_place";
/// On a constant whose elements are all overwritten before any is read.
inline constexpr std::string_view unread = "unread";
/// On each root of a fusion: the number of the loop nest that computes it, within a row.
inline constexpr std::string_view loop = "loop";
/// On an operation that must be a root.
inline constexpr std::string_view kept = "kept";
/// On the reduce of a dot, whose multiplications and additions may round together.
inline constexpr std::string_view sums_products = "sums_products";
/// On such a reduce that multiplies matrices, for a target in vector form: the most results that a row may have.
inline constexpr std::string_view product = "product";
/// On a product whose vectors are to hold neighbouring terms.
inline constexpr std::string_view along_terms = "along_terms";
/// In thread form, on a dot's reduce whose result is batch x blocks x tiles x rows x panels x columns. A block goes
/// through its panels, and for each through its tiles, whose rows x columns are held in registers.
inline constexpr std::string_view tiled = "tiled";
/// On a while, and on its plan.repeat, whose trips can run at once. It carries their number and tensors into which each
/// writes its own windows. The loops in it are short.
inline constexpr std::string_view independent = "independent";
}  // namespace marks

/// Axes up to this long are unrolled, so that values are shared along them.
inline constexpr int64_t short_axis = 4;

/// A value's shape, with a stand-in for each dynamic extent.
std::vector<int64_t> planning_shape(Value value);

/// `index` is at least 0, or exactly 0.
struct Condition {
  Index index;
  bool is_zero = false;
};

/// An element that counts only where all its conditions hold. Elsewhere its point may be out of range.
struct Read {
  Value value;
  PointId point;
  std::vector<Condition> conditions = {};
};

/// Gives the element of an integer tensor as an index, clamped to a range.
using IndexReader = Callback<Index(Value indices, PointId point, Range clamp)>;

/// What the results' elements at `point` are made of. Reads that can never count are left out.
/// - elementwise, map: one read for each operand;
/// - short reduce: the initial values, then each term's elements;
/// - scatter: the inputs, then the updates if they may land there;
/// - the others only move elements: the result is the first read whose conditions hold, or the last.
std::vector<Read> reads_of(Op op, PointId point, Indices& indices, IndexReader read_index);

inline bool is_in_tiles(Op root) { return root.find(marks::tiled) || root.find(marks::product); }

/// The rows and columns of a root's tile: 1 x 1 unless it is marked as tiled.
std::array<int64_t, 2> tile_of(Op root);

/// Into how many contiguous parts, at most, a root's results can be cut that it computes one after another.
int64_t contiguous_parts(Op root);

/// The loops of an operation whose results are computed whole: a root.
struct Domain {
  enum class Kind : uint8_t {
    Map,     // one iteration for each element
    Reduce,  // too long to be written out
    Update,  // one iteration for each element that it writes in place
  };

  Domain(Kind kind, Ints shape, std::vector<size_t> serial_dimensions);
  static Kind kind_of(Op op);
  static Domain of_root(Op root);
  /// The terms of a reduce, be it long or short.
  static Domain of_terms(Op reduce);

  Kind kind;
  std::vector<int64_t> kept;    // extents whose iterations are independent
  std::vector<int64_t> serial;  // extents whose iterations combine, inside those
  /// The dimensions of the reduced or the written tensor that these run over.
  std::vector<size_t> kept_dimensions, serial_dimensions;
};

/// One iteration of a Reduce or an Update.
struct Iteration {
  std::vector<Read> terms;  // one for each result
  Index position;           // of a Reduce, the terms' own; of an Update, where they go
  std::vector<Condition> conditions;
  Index result_position;  // of a Reduce
};

Iteration iteration_of(Op root, const Domain& domain, const Point& kept, const Point& serial, Indices& indices,
                       IndexReader read_index);

/// Of a gather, a scatter or their dynamic slices, along each dimension of the operand.
std::vector<int64_t> window_sizes(Op op);

/// Whether no two windows of a scatter or a dynamic_update_slice share a batch.
bool has_lone_windows(Op op);

}  // namespace accy::loops
