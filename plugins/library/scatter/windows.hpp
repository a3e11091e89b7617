// A scatter with its windows in one list for each batch, and the forms that run such lists in parallel.
#pragma once

#include <accy/builder.hpp>

#include "common/dimensions.hpp"

namespace accy::scatter {

using Shape = std::vector<int64_t>;

/// What a scatter's attributes and types say of its windows.
struct Geometry {
  explicit Geometry(Op scatter);

  /// Of the indices' dimensions: the batch dimensions, in the operand's order, and then the others.
  Shape index_order;
  Shape update_order;  // the same of the updates, and then the window's dimensions
  Shape batch_shape;
  int64_t windows = 1;  // of a batch
  Shape window_shape;
  /// For each component of an index, at how many places a window can start.
  Shape starts;
  /// How many elements can be updated at once whatever the indices are.
  int64_t independent = 1;
  /// Whether two windows with different starts may share an element.
  bool may_overlap = false;
};

struct Windows : Geometry {
  /// Builds the reshaped operands in front of the scatter.
  Windows(Op scatter, Geometry geometry);

  /// The batch shape, then `middle`, then `rest`.
  Shape shape(Ints middle, Ints rest = {}) const;
  int64_t list_dimension() const { return std::ssize(batch_shape); }
  /// Adds elements of `filler` at the ends of each list, or crops it where the number is negative.
  Value pad(Value lists, Value filler, int64_t low, int64_t high) const;
  /// A scatter with the same body, of lists in this form. If the inputs have one more dimension, it is their
  /// first, and is matched with a batch dimension that follows the list's.
  Values scatter_into(Values inputs, Value new_indices, Values new_updates, bool unique) const;

  Op op;
  Builder at;
  Value indices;               // batch x list x components
  std::vector<Value> updates;  // batch x list x window
};

/// How a scatter's body combines the elements of one input: a code that has an identity, or Code::Other if it
/// overwrites them. Empty if it does anything else to any input.
std::vector<Code> combiners_of(Op scatter);

/// Deals the windows out to private copies of the destination, and then reduces those. Nothing may overwrite.
/// A copy takes a run of neighbouring windows, as suits a core, or else every so many, as suits threads side by side.
std::vector<Value> scatter_into_copies(const Windows& windows, int64_t copies, bool in_runs);

/// Sorts the windows by their starts, combines each run in a scan, and scatters the runs' totals. Windows
/// must not overlap.
std::vector<Value> scatter_sorted(const Windows& windows);

}  // namespace accy::scatter
