// Cuts axes where a comparison changes its result, and branches to a copy of the step for each large piece.
#include "pieces.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

namespace accy::lower {
namespace {

using loops::Atom;
using loops::Range;

/// A piece is large if it has this part of its axis.
constexpr int64_t most_pieces = 8;
constexpr size_t most_copies = 8;
/// Fewer iterations do not repay the time that compiling the copies takes.
constexpr double fewest_iterations = 4096;

bool holds(Code comparison, int64_t difference) {
  switch (comparison) {
    case Code::Lt: return difference > 0;
    case Code::Le: return difference >= 0;
    default: return (difference == 0) == (comparison == Code::Eq);
  }
}

struct CutAxis {
  uint32_t slot;
  int64_t extent;
  std::vector<Range> pieces;  // the large ones, from the largest on
};

/// The vector axis comes last.
std::vector<CutAxis> cut_axes(const Graph& graph, const Nest& nest, const Place& place) {
  std::map<uint32_t, std::set<int64_t>> starts;  // of the pieces, and the axis's end
  for (const NodeId id : nest.nodes) {
    const auto difference = difference_of(graph, id);
    if (!difference || difference->summands.size() != 1) continue;
    const auto [atom_id, factor] = difference->summands.front();
    const Atom& atom = graph.indices.atom(atom_id);
    if (atom.kind != Atom::Kind::Axis) continue;
    const auto holds_at = [&, factor = factor](int64_t counter) {
      return holds(graph[id].code, counter * factor + difference->offset);
    };
    const int64_t root = -difference->offset / factor;
    for (int64_t start = std::max<int64_t>(root - 1, 1); start <= std::min(root + 1, atom.range.high); ++start)
      if (holds_at(start - 1) != holds_at(start)) starts[atom.id].insert({0, start, atom.range.high + 1});
  }

  std::vector<CutAxis> axes;
  for (const auto& [slot, cuts] : starts) {
    const int64_t lanes = place.vector_axis >> slot & 1 ? place.lanes : 1;
    const int64_t step = lanes > 1 ? place.counters[slot].multiple : 1;
    CutAxis axis{slot, *cuts.rbegin(), {}};
    for (auto start = cuts.begin(), end = std::next(start); end != cuts.end(); start = end++) {
      const int64_t first = divide_up(*start, step) * step;
      const int64_t last = *end - (*end == axis.extent ? 0 : *end % step);
      if ((last - first) * most_pieces >= axis.extent) axis.pieces.push_back({first, last - 1});
    }
    std::ranges::sort(axis.pieces, {}, [](Range piece) { return std::pair(piece.low - piece.high, piece.low); });
    if (!axis.pieces.empty()) axes.push_back(std::move(axis));
  }
  std::ranges::sort(axes, {},
                    [&](const CutAxis& axis) { return std::pair(place.vector_axis >> axis.slot & 1, axis.slot); });

  size_t copies = 1;
  for (CutAxis& axis : axes) {
    axis.pieces.resize(std::min(axis.pieces.size(), most_copies / copies));
    copies *= axis.pieces.size();
  }
  return axes;
}

class Brancher {
 public:
  Brancher(Frame& frame, const Nest& nest, Callback<void(const Place&)> body)
      : frame_(frame), k_(frame.k), nest_(nest), body_(body) {}

  /// The edges of the other axes share one copy. Those of the vector axis, which come far more often, have one each.
  void run(std::vector<CutAxis> axes, const Place& place) const {
    std::vector<CutAxis> vector;
    if (place.vector_axis >> axes.back().slot & 1) {
      vector.push_back(std::move(axes.back()));
      axes.pop_back();
      keep_loads_inside(axes, place);
    }
    choose(axes, place, [&](const Place& outer) { choose(vector, outer, body_); });
  }

 private:
  struct Box {
    Place place;
    Term is_inside;
  };

  /// A vector that reaches over the end of a line reads the next, unless there is none. So the first and the last
  /// lines become edges, if the others then need no masks.
  void keep_loads_inside(std::vector<CutAxis>& axes, const Place& place) const {
    const std::vector<Axis>& rows = frame_.program.row_axes;
    const Axis outermost = rows.empty() ? nest_.kept.front() : rows.front();
    if (outermost.bit() == place.vector_axis || outermost.extent < 4 * most_pieces) return;
    Place inner = place;
    for (const CutAxis& axis : axes) inner.counters[axis.slot].range = axis.pieces.front();
    if (!masks_loads(inner)) return;
    std::optional<Range>& range = inner.counters.front().range;
    const auto [low, high] = range.value_or(Range{0, outermost.extent - 1});
    range = {low + 1, high - 1};
    if (masks_loads(inner)) return;
    if (axes.empty() || axes.front().slot != 0) axes.insert(axes.begin(), {0, outermost.extent, {{}}});
    axes.front().pieces.front() = {low + 1, high - 1};
  }

  void choose(List<CutAxis> axes, const Place& place, Callback<void(const Place&)> inside) const {
    std::vector<Box> boxes{{place, k_.number(DType::I1, 1)}};
    bool has_edges = false;
    for (const CutAxis& axis : axes) {
      std::vector<Box> smaller;
      int64_t covered = 0;
      for (const Range piece : axis.pieces) {
        covered += piece.high - piece.low + 1;
        for (const Box& box : boxes) smaller.push_back(narrowed(box, axis, piece));
      }
      has_edges |= covered < axis.extent;
      boxes = std::move(smaller);
    }
    branch(boxes, inside, has_edges ? &place : nullptr);
  }

  Box narrowed(Box box, const CutAxis& axis, Range piece) const {
    Place::Counter& counter = box.place.counters[axis.slot];
    counter.range = piece;
    if (piece.low > 0) box.is_inside = box.is_inside & (counter.value >= piece.low);
    if (piece.high + 1 < axis.extent) box.is_inside = box.is_inside & (counter.value <= piece.high);
    return box;
  }

  void branch(List<Box> boxes, Callback<void(const Place&)> inside, const Place* edge) const {
    if (boxes.empty()) return at_edge(*edge);
    if (boxes.size() == 1 && !edge) return inside(boxes.front().place);
    k_.branch(
        boxes.front().is_inside, [&] { return inside(boxes.front().place), Terms(); },
        [&] { return branch(boxes.subspan(1), inside, edge), Terms(); });
  }

  /// An edge takes a register at a time, to stay small.
  void at_edge(const Place& place) const {
    const int64_t piece = frame_.schedule.register_lanes;
    if (place.lanes <= piece || place.lanes % piece != 0) return body_(place);
    const auto slot = static_cast<size_t>(std::countr_zero(place.vector_axis));
    const Term first = place.counters[slot].value;
    k_.loop(first, first + place.lanes, frame_.index(piece), [&](Term counter) {
      Place part = place;
      part.counters[slot].value = counter;
      part.counters[slot].multiple = std::gcd(part.counters[slot].multiple, piece);
      part.lanes = piece;
      body_(part);
    });
  }

  bool masks_loads(const Place& place) const {
    const Program& program = frame_.program;
    const Graph& graph = program.graph;
    std::vector<NodeId> pending;
    for (const Store& store : nest_.stores) pending.push_back(store.value);
    std::set<NodeId> seen;
    while (!pending.empty()) {
      const NodeId id = pending.back();
      pending.pop_back();
      const Node& node = graph[id];
      if (!seen.insert(id).second) continue;
      if (node.kind == Node::Kind::Load && (graph.axes(id) & place.vector_axis) &&
          !range_at(graph, place, graph.index_of(id)).within({0, program.arrays[node.number].size - 1}))
        return true;
      const auto outcome = node.code == Code::Select ? outcome_at(graph, place, node.operands[0]) : std::nullopt;
      outcome ? pending.push_back(node.operands[*outcome ? 1 : 2]) : graph.append_inputs(id, pending);
    }
    return false;
  }

  Frame& frame_;
  KernelBuilder& k_;
  const Nest& nest_;
  Callback<void(const Place&)> body_;
};

/// A copy of a step cannot leave values in registers, and a part of one has no place in scratch memory across rows.
/// Pieces end where steps do, so a vector must lie within one step.
bool can_branch(const Frame& frame, const Nest& nest, const Place& place) {
  if (place.lanes > 1 && place.counters[std::countr_zero(place.vector_axis)].multiple < place.lanes) return false;
  const Schedule& schedule = frame.schedule;
  const auto stays_in_registers = [&](const Store& store) {
    return schedule.storage[store.array] == Storage::Registers;
  };
  return frame.target.form == ACCY_FORM_VECTOR && nest.updates.empty() && place.given.empty() &&
         frame.program.runs * static_cast<double>(frame.program.iterations(nest)) >= fewest_iterations &&
         std::ranges::none_of(nest.stores, stays_in_registers) &&
         (!schedule.across_rows || frame.program.nests.size() == 1);
}

}  // namespace

std::optional<Index> difference_of(const Graph& graph, NodeId id) {
  const Node& node = graph[id];
  if (node.kind != Node::Kind::Apply || !is_comparison(node.code)) return std::nullopt;
  const auto a = graph.symbolic(node.operands[0]);
  const auto b = graph.symbolic(node.operands[1]);
  constexpr Range safe{-(int64_t{1} << 60), int64_t{1} << 60};
  if (!a || !b || !graph.indices.range(*a).within(safe) || !graph.indices.range(*b).within(safe)) return std::nullopt;
  return *b - *a;
}

Range range_at(const Graph& graph, const Place& place, const Index& index) {
  return graph.indices.range(index, [&](const Atom& atom) {
    const bool is_counted = atom.kind == Atom::Kind::Axis && atom.id < place.counters.size();
    return is_counted ? place.counters[atom.id].range.value_or(atom.range) : atom.range;
  });
}

std::optional<bool> outcome_at(const Graph& graph, const Place& place, NodeId id) {
  const auto difference = difference_of(graph, id);
  if (!difference) return std::nullopt;
  const Code code = graph[id].code;
  const auto [low, high] = range_at(graph, place, *difference);
  const bool outcome = holds(code, low);
  if (outcome != holds(code, high) || outcome != holds(code, std::clamp<int64_t>(0, low, high))) return std::nullopt;
  return outcome;
}

void in_pieces(Frame& frame, const Nest& nest, const Place& place, Callback<void(const Place&)> body) {
  const auto axes =
      can_branch(frame, nest, place) ? cut_axes(frame.program.graph, nest, place) : std::vector<CutAxis>();
  axes.empty() ? body(place) : Brancher(frame, nest, body).run(axes, place);
}

}  // namespace accy::lower
