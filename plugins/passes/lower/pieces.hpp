// Pads, concatenations and updates compare loop counters with constants. Between those constants a nest is plain code.
#pragma once

#include "frame.hpp"

namespace accy::lower {

/// The values of an index at a place, whose counters may be known to lie in a part of their axes.
loops::Range range_at(const Graph& graph, const Place& place, const Index& index);

/// For a comparison of two indices, the second less the first.
std::optional<Index> difference_of(const Graph& graph, NodeId id);

/// The result of a comparison of counters, if it is the same throughout the place's parts of the axes.
std::optional<bool> outcome_at(const Graph& graph, const Place& place, NodeId id);

/// Runs one step of a nest through `body`, which is built once for each large piece of its axes, and once for the
/// edges.
void in_pieces(Frame& frame, const Nest& nest, const Place& place, Callback<void(const Place&)> body);

}  // namespace accy::lower
