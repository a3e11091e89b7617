// Estimates how many instructions a nest takes with a given vector axis.
#pragma once

#include "program.hpp"

namespace accy::lower {

/// In simple instructions.
int node_cost(const Graph& graph, NodeId id);

/// The accesses of an iteration whose lanes along an axis do not lie side by side.
int scattered_accesses(const Program& program, const Nest& nest, Axis axis);

/// Of one iteration, counting only the nodes that vary along `axes`.
int iteration_cost(const Program& program, const Nest& nest, AxisSet axes);

/// Of the costliest chain of such nodes, each of which waits for the one before.
int chain_cost(const Program& program, const Nest& nest, AxisSet axes);

/// Of all rows, with `lanes` iterations of `vector_axis` at a time.
double nest_cost(const Program& program, const Nest& nest, std::optional<Axis> vector_axis, int64_t lanes,
                 bool is_bundled = false);

}  // namespace accy::lower
