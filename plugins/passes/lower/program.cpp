// Expands a fusion over a layout of axes, and refines the layout until no index divides a counter.
#include "program.hpp"

#include <algorithm>

#include "expander.hpp"
#include "loops/costs.hpp"
#include "loops/monoid.hpp"

namespace accy::lower {
namespace {

using loops::Domain;
using loops::Point;

/// Unrolling stops at this many copies of a nest's body, or nodes in all of them.
constexpr int64_t max_copies = 16;
constexpr int64_t max_unrolled_nodes = 1200;

/// The roots that share a nest, and its axes. Each list of extents is in row-major order.
struct NestLayout {
  std::vector<Op> roots;
  Op leader;  // whose order of iteration the others follow
  std::vector<int64_t> kept, serial;
  std::vector<bool> is_unrolled;  // for each kept axis
};

struct Layout {
  std::vector<int64_t> rows;
  std::vector<NestLayout> nests;
};

std::vector<int64_t> axes_of(std::vector<int64_t> extents) {
  std::erase(extents, 1);
  return extents;
}

Layout coarsest_layout(Op fusion) {
  const int64_t rows = fusion.integer("rows");
  Layout layout{axes_of({rows}), {}};
  for (const Op op : fusion.block()) {
    const int64_t number = op.integer_or(loops::marks::loop, -1);
    if (number < 0) continue;
    if (number > std::ssize(layout.nests)) op.fail("has a loop number out of sequence");
    if (number == std::ssize(layout.nests)) layout.nests.push_back({.leader = op});
    NestLayout& nest = layout.nests[number];
    nest.roots.push_back(op);
    if (Domain::kind_of(op) != Domain::Kind::Map) nest.leader = op;
  }
  for (NestLayout& nest : layout.nests) {
    const Domain domain = Domain::of_root(nest.leader);
    const auto tile = loops::tile_of(nest.leader);
    const int64_t tiles = product(domain.kept) / product(tile);
    if (rows < 1 || tiles % rows != 0) fusion.fail("its rows do not divide its results");
    nest.kept = axes_of({tiles / rows, tile[0], tile[1]});
    nest.serial = axes_of({product(domain.serial)});
  }
  return layout;
}

class ProgramBuilder {
 public:
  ProgramBuilder(Op fusion, const Layout& layout) : fusion_(fusion), layout_(layout), expander_(program_.graph) {}

  Program run() && {
    for (const Value argument : fusion_.block().arguments()) {
      expander_.place(argument, add_array(argument));
      if (const Attribute elements = small_constant(fusion_.operand(argument.index())))
        expander_.know(argument, elements);
    }
    for (Op outer = fusion_; outer; outer = outer.parent().parent())
      if (outer.code() == Code::While) program_.runs *= loops::trips_of(outer);
    program_.rows = product(layout_.rows);
    for (const int64_t extent : layout_.rows)
      program_.row = program_.row * extent + add_axis(program_.row_axes, extent);
    for (const NestLayout& nest : layout_.nests) add_nest(nest);
    for (const Value value : fusion_.block().yielded()) {
      const auto array = arrays_.find(value);
      if (array == arrays_.end() || !value.op()) fusion_.fail("must yield the results of its roots");
      program_.arrays[array->second].is_result = true;
      program_.results.push_back(array->second);
    }
    drop_unread_stores();
    return std::move(program_);
  }

 private:
  Graph& graph() { return program_.graph; }
  loops::Indices& indices() { return program_.graph.indices; }

  ArrayId add_array(Value value) {
    program_.arrays.push_back({value, value.dtype(), product(loops::planning_shape(value)), bool(value.op())});
    return arrays_[value] = program_.arrays.size() - 1;
  }

  Index add_axis(std::vector<Axis>& axes, int64_t extent) {
    axes.push_back({next_slot_++, extent});
    return indices().axis(axes.back().slot, extent);
  }

  void add_nest(const NestLayout& layout) {
    Nest& nest = program_.nests.emplace_back();
    nest.is_tiled = loops::tile_of(layout.leader)[1] > 1;
    nest.is_product = layout.leader.find(loops::marks::product) && layout.roots.size() == 1 && !layout.serial.empty();
    nest.along_terms = bool(layout.leader.find(loops::marks::along_terms));
    next_slot_ = program_.row_axes.size();
    std::vector<Index> copies{program_.row};
    for (size_t i = 0; i < layout.kept.size(); ++i) {
      const int64_t extent = layout.kept[i];
      const bool is_unrolled = !layout.is_unrolled.empty() && layout.is_unrolled[i];
      const Index counter = is_unrolled ? 0 : add_axis(nest.kept, extent);
      std::vector<Index> longer;
      for (const Index& copy : copies)
        for (int64_t step = 0; step < (is_unrolled ? extent : 1); ++step)
          longer.push_back(copy * extent + counter + step);
      copies = std::move(longer);
    }
    Index serial;
    for (const int64_t extent : layout.serial) serial = serial * extent + add_axis(nest.serial, extent);

    for (const Op root : layout.roots)
      for (const Value result : root.results()) add_array(result);
    for (const Index& kept : copies) add_iteration(layout, nest, kept, serial);
    // The fields of a record stand together.
    if (copies.size() > 1)
      std::ranges::sort(nest.stores, {},
                        [](const Store& store) { return std::pair(store.array, store.position.offset); });
    for (const Op root : layout.roots)
      for (const Value result : root.results()) expander_.place(result, arrays_.at(result));
  }

  void add_iteration(const NestLayout& layout, Nest& nest, const Index& kept, const Index& serial) {
    const auto read_index = [this](Value value, loops::PointId point, loops::Range clamp) {
      return expander_.index(value, point, clamp);
    };
    const auto iteration_of = [&](Op root) {
      const Domain domain = Domain::of_root(root);
      return loops::iteration_of(root, domain, indices().unflatten(kept, domain.kept),
                                 indices().unflatten(serial, domain.serial), indices(), read_index);
    };
    const bool follows_reduce = Domain::kind_of(layout.leader) == Domain::Kind::Reduce;
    const Index position = follows_reduce ? iteration_of(layout.leader).position : kept;
    nest.position = position;
    for (const Op root : layout.roots) {
      switch (Domain::kind_of(root)) {
        case Domain::Kind::Map: add_stores(root, position, nest); break;
        case Domain::Kind::Reduce: nest.reductions.push_back(reduction_of(root, iteration_of(root))); break;
        case Domain::Kind::Update: nest.updates.push_back(update_of(root, iteration_of(root))); break;
      }
    }
    expander_.end_iteration();
  }

  void add_stores(Op root, const Index& position, Nest& nest) {
    const auto point = indices().intern(indices().unflatten(position, loops::planning_shape(root.result())));
    for (const Value result : root.results()) {
      nest.stores.push_back({arrays_.at(result), position, expander_.element(result, point)});
      expander_.forward(result, nest.stores.back().value);
    }
  }

  std::vector<NodeId> terms_of(const loops::Iteration& iteration) {
    std::vector<NodeId> terms;
    for (const loops::Read& term : iteration.terms) terms.push_back(expander_.element(term.value, term.point));
    return terms;
  }

  std::vector<ArrayId> arrays_of(Op root) const {
    std::vector<ArrayId> arrays;
    for (const Value result : root.results()) arrays.push_back(arrays_.at(result));
    return arrays;
  }

  Combiner combiner_of(Block body) {
    std::vector<NodeId> parameters;
    for (const Value argument : body.arguments())
      parameters.push_back(graph().parameter(argument.index(), argument.dtype()));
    return expander_.call(body, parameters);
  }

  Reduction reduction_of(Op root, const loops::Iteration& iteration) {
    Reduction reduction{.arrays = arrays_of(root), .position = iteration.result_position, .terms = terms_of(iteration)};
    reduction.combiner = combiner_of(root.block());
    const std::vector<uint64_t> identities = loops::identities_of(root.block());
    reduction.is_commutative = !identities.empty();
    for (const Value initial : root.operands().last(reduction.terms.size())) {
      const size_t i = reduction.initial.size();
      reduction.initial.push_back(expander_.element(initial, indices().intern({})));
      reduction.neutral.push_back(identities.empty() ? reduction.initial[i]
                                                     : graph().constant(initial.dtype(), identities[i]));
      reduction.is_float_sum |= loops::combiner_of(root.block(), i) == Code::Add && is_float(initial.dtype());
    }
    const Node& term = graph()[reduction.terms.front()];
    if (root.find(loops::marks::sums_products) && reduction.is_float_sum && term.code == Code::Mul)
      reduction.factors = {term.operands[0], term.operands[1]};
    // A product of integers may have been narrowed, but tiles multiply in the type of their sums.
    if (const Op product = root.operand(0).op(); root.find(loops::marks::product) && product.code() == Code::Mul) {
      const loops::PointId point = iteration.terms.front().point;
      reduction.factors = {expander_.element(product.operand(0), point), expander_.element(product.operand(1), point)};
    }
    return reduction;
  }

  Update update_of(Op root, const loops::Iteration& iteration) {
    return {arrays_of(root), iteration.position, graph().all_of(iteration.conditions), terms_of(iteration),
            root.blocks().empty() ? Combiner{} : combiner_of(root.block())};
  }

  /// Later nests go first, since their loads decide which stores are needed.
  void drop_unread_stores() {
    for (auto nest = program_.nests.rbegin(); nest != program_.nests.rend(); ++nest) {
      std::erase_if(nest->stores, [this](const Store& store) {
        return !program_.arrays[store.array].is_read && !program_.arrays[store.array].is_result;
      });
      std::vector<NodeId> needed;
      for (const Store& store : nest->stores) needed.push_back(store.value);
      for (const Reduction& reduction : nest->reductions) {
        needed.insert(needed.end(), reduction.terms.begin(), reduction.terms.end());
        needed.insert(needed.end(), reduction.factors.begin(), reduction.factors.end());
        needed.insert(needed.end(), reduction.initial.begin(), reduction.initial.end());
      }
      for (const Update& update : nest->updates) {
        needed.insert(needed.end(), update.terms.begin(), update.terms.end());
        needed.push_back(update.condition);
        graph().append_inputs(update.position, needed);
      }
      nest->nodes = graph().closure(std::move(needed));
      for (const NodeId id : nest->nodes)
        if (graph()[id].kind == Node::Kind::Load) program_.arrays[graph()[id].number].is_read = true;
    }
  }

  Op fusion_;
  const Layout& layout_;
  Program program_;
  Expander expander_;
  std::unordered_map<Value, ArrayId, HandleHash> arrays_;
  uint32_t next_slot_ = 0;
};

/// For each slot, the length of an inner axis whose splitting off would remove a division, or 0.
void find_splits(const Program& program, const Nest& nest, std::vector<int64_t>& splits) {
  const loops::Indices& indices = program.graph.indices;
  // A product's tiles need long axes more than its neighbours need to be rid of a division.
  const bool yields = !nest.is_product && std::ranges::any_of(program.nests, &Nest::is_product);
  constexpr int64_t tile_side = 16;
  const auto inspect = [&](const loops::Atom& atom) {
    for (const auto& [id, factor] : atom.dividend.summands) {
      const loops::Atom& axis = indices.atom(id);
      if (axis.kind != loops::Atom::Kind::Axis || atom.divisor % factor != 0) continue;
      const int64_t inner = std::abs(atom.divisor / factor);
      const int64_t extent = axis.range.high + 1;
      if (yields && axis.id < program.row_axes.size() && inner < tile_side) continue;
      if (inner < extent && extent % inner == 0 && splits[axis.id] == 0) splits[axis.id] = inner;
    }
  };
  for (const NodeId id : nest.nodes)
    if (program.graph[id].kind == Node::Kind::Load || program.graph[id].kind == Node::Kind::Position)
      indices.visit_atoms(program.graph.index_of(id), inspect);
  nest.visit_writes([&](ArrayId, const Index& position) { indices.visit_atoms(position, inspect); });
}

bool apply_splits(const std::vector<Axis>& axes, const std::vector<int64_t>& splits, std::vector<int64_t>& extents) {
  extents.clear();
  for (const Axis axis : axes) {
    const int64_t inner = splits[axis.slot];
    extents.push_back(inner ? axis.extent / inner : axis.extent);
    if (inner) extents.push_back(inner);
  }
  return extents.size() > axes.size();
}

bool refine(const Program& program, Layout& layout) {
  bool changed = false;
  std::vector<int64_t> splits(64);
  for (size_t i = 0; i < program.nests.size(); ++i) {
    const Nest& nest = program.nests[i];
    std::fill(splits.begin() + std::ssize(program.row_axes), splits.end(), 0);
    find_splits(program, nest, splits);
    changed |= apply_splits(nest.kept, splits, layout.nests[i].kept);
    changed |= apply_splits(nest.serial, splits, layout.nests[i].serial);
  }
  return apply_splits(program.row_axes, splits, layout.rows) || changed;
}

/// A map that pads or shifts a line of short records may treat all their fields alike, which only shows once the lines
/// have an axis of their own.
std::optional<Program> without_fields(Op fusion, const Program& program, Layout layout) {
  const std::vector<Axis>& axes = program.row_axes;
  const Nest& nest = program.nests.front();
  if (program.nests.size() > 1 || !nest.axes().empty() || axes.size() < 2 || axes.back().extent > loops::short_axis ||
      !program.picks_along(nest, axes[axes.size() - 2]))
    return std::nullopt;
  layout.rows.pop_back();
  layout.rows.back() *= axes.back().extent;
  Program flat = ProgramBuilder(fusion, layout).run();
  return refine(flat, layout) ? std::nullopt : std::optional(std::move(flat));
}

bool unroll_short_axes(const Program& program, Layout& layout) {
  const auto can_copy = [&](size_t nest, int64_t copies) {
    return copies <= max_copies && copies * std::ssize(program.nests[nest].nodes) <= max_unrolled_nodes;
  };
  const bool has_tiles =
      std::ranges::any_of(program.nests, [](const Nest& nest) { return nest.is_tiled || nest.is_product; });
  const bool picks = program.nests.size() == 1 && program.nests[0].axes().empty() && !program.row_axes.empty() &&
                     program.rows >= 4 * max_copies && program.picks_along(program.nests[0], program.row_axes.back());
  const int64_t longest = picks ? max_copies : loops::short_axis;
  // Short axes at the end of the rows move into the nests.
  for (int64_t moved = 1; !has_tiles && layout.rows.size() > 1;) {
    if (layout.rows.back() > (moved == 1 ? longest : loops::short_axis)) break;
    moved *= layout.rows.back();
    bool fits = true;
    for (size_t i = 0; i < layout.nests.size(); ++i) fits &= can_copy(i, moved);
    if (!fits) break;
    for (NestLayout& nest : layout.nests) nest.kept.insert(nest.kept.begin(), layout.rows.back());
    layout.rows.pop_back();
  }
  bool changed = false;
  for (size_t i = 0; i < layout.nests.size(); ++i) {
    NestLayout& nest = layout.nests[i];
    nest.is_unrolled.assign(nest.kept.size(), false);
    if (program.nests[i].is_product) continue;
    int64_t copies = 1;
    const int64_t tile_size = product(loops::tile_of(nest.leader));
    for (size_t axis = nest.kept.size(); axis-- > 0;) {
      const bool is_in_tile = axis + 1 < nest.kept.size() && product(Ints(nest.kept).subspan(axis)) <= tile_size;
      const bool is_short = nest.kept[axis] <= longest && can_copy(i, copies * nest.kept[axis]);
      if (program.nests[i].is_tiled ? !is_in_tile : !is_short) continue;
      copies *= nest.kept[axis];
      nest.is_unrolled[axis] = changed = true;
    }
  }
  return changed;
}

}  // namespace

void Nest::visit_writes(Callback<void(ArrayId, const Index&)> visit) const {
  for (const Store& store : stores) visit(store.array, store.position);
  for (const Reduction& reduction : reductions)
    for (const ArrayId array : reduction.arrays) visit(array, reduction.position);
  for (const Update& update : updates)
    for (const ArrayId array : update.arrays) visit(array, update.position);
}

std::optional<int64_t> Program::stride(const Index& position, Axis axis) const {
  int64_t stride = 0;
  for (const auto& [id, factor] : position.summands) {
    const loops::Atom& atom = graph.indices.atom(id);
    if (!(atom.axes & axis.bit())) continue;
    if (atom.kind != loops::Atom::Kind::Axis) return std::nullopt;
    stride = factor;
  }
  return stride;
}

bool Program::picks_along(const Nest& nest, Axis axis) const {
  return std::ranges::any_of(nest.nodes, [&](NodeId id) {
    return is_comparison(graph[id].code) && graph.axes(id) == axis.bit() && graph.symbolic(graph[id].operands[0]);
  });
}

Program expand_fusion(Op fusion) {
  Layout layout = coarsest_layout(fusion);
  Program program = ProgramBuilder(fusion, layout).run();
  if (!fusion.result().type().is_static()) return program;
  while (refine(program, layout)) program = ProgramBuilder(fusion, layout).run();
  if (auto flat = without_fields(fusion, program, layout)) return std::move(*flat);
  if (unroll_short_axes(program, layout)) program = ProgramBuilder(fusion, layout).run();
  return program;
}

Attribute small_constant(Value operand) {
  constexpr int64_t most_elements = 64;
  const Attribute elements = constant_of(operand);
  return elements && !elements.is_splat() && operand.type().size() <= most_elements ? elements : Attribute();
}

std::optional<size_t> overwritten_operand(Op fusion, size_t result) {
  const Value value = fusion.block().yielded()[result];
  if (!value.op() || !value.op().find(loops::marks::in_place)) return std::nullopt;
  return value.op().operand(value.index()).index();
}

}  // namespace accy::lower
