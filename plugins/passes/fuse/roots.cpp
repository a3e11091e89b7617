// Walks a block backwards, tracking at which points of which roots each operation is needed, and
// makes a root of any that would be computed too often.
#include "roots.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "loops/costs.hpp"

namespace accy::fuse {
namespace {

using loops::Domain;
using loops::Index;
using loops::PointId;

/// Splat constants up to this size are stored with the program rather than written by a kernel.
constexpr int64_t stored_constant = 1024;
/// Deeper nests of divisions cost more than a copy that removes them.
constexpr int max_division_depth = 6;
constexpr size_t max_demands = 512;

bool is_fusable(Op op) {
  switch (op.code()) {
    case Code::While:
    case Code::Case:
    case Code::Fusion:
    case Code::Launch:
    case Code::Other:  // a call
    case Code::Yield: return false;
    case Code::Constant: return is_splat_constant(op.result());
    default: return true;
  }
}

/// The instructions that an operation adds for one element.
int own_cost(Op op) {
  if (is_elementwise(op.code())) return loops::instruction_cost(op.code(), op.operands().back().dtype());
  int body = 0;
  for (const Block block : op.blocks())
    for (const Op step : block) body += is_elementwise(step.code()) ? own_cost(step) : 0;
  switch (op.code()) {
    case Code::Reduce:
      if (Domain::kind_of(op) == Domain::Kind::Reduce) return body;
      return std::max(body, 1) * static_cast<int>(op.operand(0).type().size() / op.result().type().size());
    case Code::Concatenate: return 3 * static_cast<int>(op.operands().size() - 1);
    case Code::Pad:
    case Code::Gather:
    case Code::Scatter:
    case Code::DynamicUpdateSlice: return body + 3;
    default: return body;
  }
}

/// How many elements lie in the last dimensions of a pad, which it leaves as they are.
int64_t untouched_run(Op pad) {
  size_t first = pad.result().type().rank();
  while (first > 0 && pad.integers("low")[first - 1] == 0 && pad.integers("high")[first - 1] == 0) --first;
  return product(pad.result().shape().subspan(first));
}

/// An element of an operation that an iteration of a root needs.
struct Demand {
  size_t root;
  PointId point;
  friend auto operator<=>(const Demand&, const Demand&) = default;
};

struct Node {
  /// Of one element, with all that it would bring into a root.
  double cost = 0;
  /// The size of the largest tensor in memory that it is computed from.
  int64_t source_size = 0;
  bool must_be_root = false;
  /// An integer that is a linear function of its position. As an index it keeps an access strided.
  bool counts = false;
  std::vector<Demand> demands;
  /// Those that end in a read of the results, should the operation become a root.
  std::vector<std::pair<Demand, Value>> reads;
};

class RootFinder {
 public:
  RootFinder(Block block, const Tuning& tuning) : block_(block), tuning_(tuning) {}

  Roots run() && {
    for (const Op op : block_) describe(op);
    for (Op op = block_.last(); op; op = op.previous()) {
      visit(op);
      nodes_.erase(op);
    }
    std::ranges::reverse(roots_.all);
    std::unordered_map<Op, size_t, HandleHash> numbers(roots_.all.size());
    for (Root& root : roots_.all) {
      for (Input& input : root.inputs)
        if (const auto found = numbers.find(input.value.op()); found != numbers.end()) input.producer = found->second;
      numbers.emplace(root.op, numbers.size());
    }
    return std::move(roots_);
  }

 private:
  Node* node_of(Value value) {
    const auto found = nodes_.find(value.op());
    return found == nodes_.end() ? nullptr : &found->second;
  }

  void describe(Op op) {
    if (!is_fusable(op)) return;
    Node node{.must_be_root = Domain::kind_of(op) != Domain::Kind::Map || op.find(loops::marks::kept)};
    const auto size = static_cast<double>(product(loops::planning_shape(op.result())));
    double shared = 0;
    for (const Value operand : op.operands()) {
      const Node* producer = node_of(operand);
      const bool is_computed = producer && !producer->must_be_root;
      const int64_t operand_size = product(loops::planning_shape(operand));
      node.source_size = std::max(node.source_size, is_computed ? producer->source_size : operand_size);
      if (!is_computed) continue;
      // A much smaller operand becomes a root of its own if it is costly. Operands with other uses
      // often share their producers, so only the costliest of them counts.
      const double ratio = static_cast<double>(operand_size) / size;
      const double cost = producer->cost * (op.code() == Code::Reduce ? ratio : std::min(ratio, 1.0));
      if (operand.use_count() == 1) node.cost += cost;
      if (operand.use_count() > 1) shared = std::max(shared, cost);
    }
    node.cost =
        std::min<double>(node.cost + shared + (is_chosen_by_pieces(op) ? 0 : own_cost(op)), tuning_.max_instructions);
    node.counts = counts(op);
    if (node.counts) node.cost = 0;
    nodes_.emplace(op, std::move(node));
    if (Domain::kind_of(op) == Domain::Kind::Update) isolate_destinations(op);
  }

  bool counts(Op op) {
    if (!is_integer(op.result().dtype())) return false;
    const auto operand_counts = [this](Value value) {
      return is_splat_constant(value) || (node_of(value) && node_of(value)->counts);
    };
    switch (op.code()) {
      case Code::Mul:
        return std::ranges::any_of(op.operands(), is_splat_constant) &&
               std::ranges::all_of(op.operands(), operand_counts);
      case Code::Iota:
      case Code::Broadcast:
      case Code::Convert:
      case Code::Add:
      case Code::Sub: return std::ranges::all_of(op.operands(), operand_counts);
      default: return false;
    }
  }

  /// A core chooses among the parts of a large pad or concatenation once for each piece of a map's axes.
  bool is_chosen_by_pieces(Op op) const {
    if (tuning_.threaded || (op.code() != Code::Pad && op.code() != Code::Concatenate)) return false;
    if (op.code() == Code::Pad && std::ranges::any_of(op.integers("interior"), std::identity())) return false;
    constexpr int64_t long_line = 128;
    const Ints shape = op.result().shape();
    if (op.code() == Code::Pad && untouched_run(op) >= long_line / 4) return true;
    const bool has_fields = shape.size() > 1 && shape.back() <= loops::short_axis;
    return product(shape.last(std::min<size_t>(has_fields ? 2 : 1, shape.size()))) >= long_line;
  }

  /// An update in place needs its destinations in memory, and must have read them before it writes.
  void isolate_destinations(Op op) {
    const Values destinations = op.operands().first(op.results().size());
    for (const Value destination : destinations) exposed_.insert(destination.op());
    for (const Value operand : op.operands().subspan(destinations.size()))
      if (Node* node = node_of(operand); node && may_read(operand, destinations)) node->must_be_root = true;
  }

  bool may_read(Value start, Values targets) {
    std::vector<Value> found{start};
    for (size_t next = 0; next < found.size(); ++next) {
      if (std::ranges::count(targets, found[next]) != 0 || found.size() > 128) return true;
      const Node* node = node_of(found[next]);
      if (!node || node->must_be_root) continue;
      for (const Value operand : found[next].op().operands())
        if (std::ranges::count(found, operand) == 0) found.push_back(operand);
    }
    return false;
  }

  void visit(Op op) {
    if (!is_fusable(op)) return add_outsider(op);
    Node& node = nodes_.at(op);
    const bool is_exposed = exposed_.contains(op);
    if (op.code() == Code::Constant) {
      const bool is_small = op.result().type().is_static() && op.result().type().size() <= stored_constant;
      if (is_exposed && !is_small) add_root(op, true);
      return;
    }
    std::ranges::sort(node.demands);
    node.demands.erase(std::ranges::unique(node.demands).begin(), node.demands.end());
    if (!is_exposed && node.demands.empty()) return;
    if (is_exposed || node.must_be_root || is_too_costly_inline(op, node)) {
      for (const auto& [demand, value] : node.reads) add_input(demand, value);
      is_exposed&& only_renames(op) ? add_outsider(op) : add_root(op, is_exposed);
    } else {
      for (const Demand demand : node.demands) {
        std::vector<Op>& inlined = roots_.all[demand.root].inlined;
        if (inlined.empty() || inlined.back() != op) inlined.push_back(op);
        pass_on(op, demand);
      }
    }
  }

  /// A reshape that is the only use of a reduction's result takes over its memory.
  bool only_renames(Op op) const {
    if (op.code() != Code::Reshape) return false;
    const Value source = op.operand(0);
    return source.op() && source.block() == block_ && source.use_count() == 1 &&
           Domain::kind_of(source.op()) == Domain::Kind::Reduce;
  }

  bool is_too_costly_inline(Op op, const Node& node) const {
    if (!op.result().type().is_static() || op.operands().empty()) return false;
    const auto size = static_cast<double>(op.result().type().size());
    const bool is_view = own_cost(op) == 0;
    double evaluations = 0;
    double cost = node.cost;
    for (const Demand demand : node.demands) {
      for (const Index& index : roots_.indices.point(demand.point))
        if (roots_.indices.depth(index) > max_division_depth) return true;
      if (!is_view && roots_.all[demand.root].instructions > tuning_.max_instructions) return true;
      evaluations += evaluations_of(demand) / lanes_that_share(op, demand);
      if (is_chosen_by_pieces(op) && !roots_.all[demand.root].domain->serial.empty()) cost = node.cost + own_cost(op);
    }
    if (node.demands.size() > max_demands) return true;
    if (is_view) return false;
    if (static_cast<double>(node.demands.size() - 1) * cost > tuning_.max_repeated_instructions) return true;
    // A tensor far larger than its sources would turn work in the cache into traffic to memory.
    const double growth = size > 16.0 * static_cast<double>(node.source_size) && size > tuning_.tiny_work ? 4 : 1;
    const double memory_cost = tuning_.memory_cost * growth * std::max(byte_size(op.result().dtype()) / 4, 1);
    return (evaluations - size) * (cost - 1) > size * memory_cost + tuning_.loop_cost;
  }

  /// The index of a long run is worked out once for each step of vectors. Left beside the access, it can be read ahead.
  double lanes_that_share(Op op, Demand demand) const {
    constexpr int64_t step = 32;
    const std::vector<int64_t>& kept = roots_.all[demand.root].domain->kept;
    if (tuning_.threaded || !is_integer(op.result().dtype()) || kept.empty() || kept.back() < step) return 1;
    const auto slot = std::ranges::count_if(kept, [](int64_t n) { return n > 1; }) - 1;
    const loops::AxisSet used = roots_.indices.axes(roots_.indices.point(demand.point));
    return used == 0 || used >> slot & 1 ? 1 : step;
  }

  /// How often a root's loops would compute the element.
  double evaluations_of(Demand demand) const {
    const Domain& domain = *roots_.all[demand.root].domain;
    const loops::AxisSet used = roots_.indices.axes(roots_.indices.point(demand.point));
    auto count = static_cast<double>(roots_.all[demand.root].iterations());
    // What no loop changes is computed once by each thread.
    if (used == 0) return tuning_.threaded ? std::max(1.0, count / 256) : 1;
    if (roots_.all[demand.root].op.find(loops::marks::product)) return count / spared_by_packing(domain, used);
    auto slot = std::ranges::count_if(domain.kept, [](int64_t n) { return n > 1; });
    const int64_t longest = makes_records(roots_.all[demand.root].op) ? most_fields : loops::short_axis;
    for (size_t d = domain.kept.size(); d > 0 && domain.kept[d - 1] <= longest; --d) {
      if (domain.kept[d - 1] == 1) continue;
      --slot;
      if (!(used >> slot & 1)) count /= static_cast<double>(domain.kept[d - 1]);
    }
    return count;
  }

  /// A product computes a factor while it packs it: once for each box of its results. The right factor, which runs
  /// along the last axis, is mostly packed anyway.
  static double spared_by_packing(const Domain& domain, loops::AxisSet used) {
    double uses = 1;
    size_t slot = 0;
    for (const int64_t extent : domain.kept)
      if (extent > 1 && !(used >> slot++ & 1)) uses *= static_cast<double>(extent);
    const bool is_right = slot > 0 && used >> (slot - 1) & 1;
    return uses / std::clamp(uses / 128, 1.0, is_right ? 3.0 : 16.0);
  }

  void add_outsider(Op op) {
    if (op.code() == Code::Constant) return;
    Root root{.op = op};
    const auto take_operands = [&](Op user) {
      for (const Value operand : user.operands()) {
        if (operand.block() != block_) continue;
        exposed_.insert(operand.op());
        root.inputs.push_back({operand, std::nullopt});
      }
    };
    take_operands(op);
    for (const Block region : op.blocks()) walk(region, take_operands);
    if (op.code() != Code::Yield) roots_.all.push_back(std::move(root));
  }

  void add_root(Op op, bool is_exposed) {
    loops::Indices& indices = roots_.indices;
    const size_t number = roots_.all.size();
    Root& root = roots_.all.emplace_back(Root{.op = op, .domain = Domain::of_root(op), .is_exposed = is_exposed});
    const Domain& domain = *root.domain;
    uint32_t slot = 0;
    const auto counters = [&](Ints extents) {
      loops::Point point;
      for (const int64_t extent : extents) point.push_back(extent == 1 ? 0 : indices.axis(slot++, extent));
      return point;
    };
    const loops::Point kept = counters(domain.kept);
    root.position = root.result_position = indices.flatten(kept, domain.kept);
    if (domain.kind == Domain::Kind::Map) return pass_on(op, {number, indices.intern(kept)});

    const auto read_index = [&](Value value, PointId point, loops::Range range) {
      return need_index(value, {number, point}, range);
    };
    const auto iteration = loops::iteration_of(op, domain, kept, counters(domain.serial), indices, read_index);
    root.position = iteration.position;
    root.instructions += own_cost(op);
    for (const loops::Read& term : iteration.terms) need(term.value, {number, term.point});
    const size_t count = op.results().size();
    for (size_t i = 0; i < count; ++i) {
      if (domain.kind == Domain::Kind::Update) root.inputs.push_back({op.operand(i), std::nullopt});
      if (domain.kind == Domain::Kind::Reduce) need(op.operand(count + i), {number, indices.intern({})});
    }
  }

  void pass_on(Op op, Demand demand) {
    roots_.all[demand.root].instructions += own_cost(op);
    const auto read_index = [&](Value value, PointId point, loops::Range range) {
      return need_index(value, {demand.root, point}, range);
    };
    for (const loops::Read& read : loops::reads_of(op, demand.point, roots_.indices, read_index))
      need(read.value, {demand.root, read.point});
  }

  Index need_index(Value value, Demand demand, loops::Range range) {
    if (is_splat_constant(value)) {
      const int64_t number = constant_of(value).integer();
      return number < 0 && is_unsigned(value.dtype()) ? range.high : std::clamp(number, range.low, range.high);
    }
    need(value, demand);
    const auto id = index_ids_.try_emplace({value.id(), demand.point}, index_ids_.size()).first->second;
    return roots_.indices.data(id, range, roots_.indices.axes(roots_.indices.point(demand.point)));
  }

  void need(Value value, Demand demand) {
    if (is_splat_constant(value)) return;
    Node* node = node_of(value);
    if (!node) return add_input(demand, value);
    node->demands.push_back(demand);
    node->reads.emplace_back(demand, value);
  }

  void add_input(Demand demand, Value value) {
    const loops::Indices& indices = roots_.indices;
    Root& root = roots_.all[demand.root];
    Index position = indices.flatten(indices.point(demand.point), loops::planning_shape(value));
    if (!root.inputs.empty() && root.inputs.back().value == value && root.inputs.back().position == position) return;
    root.inputs.push_back({value, std::move(position)});
    ++root.instructions;
  }

  Block block_;
  const Tuning& tuning_;
  Roots roots_;
  std::unordered_map<Op, Node, HandleHash> nodes_;
  std::unordered_set<Op, HandleHash> exposed_;
  std::map<std::pair<uint32_t, PointId>, uint32_t> index_ids_;
};

}  // namespace

bool Roots::streams(const Root& root, const Input& input) const {
  if (!input.position || input.position == root.position) return input.position.has_value();
  const auto is_counter = [this](Index::Summand part) {
    return indices.atom(part.atom).kind == loops::Atom::Kind::Axis;
  };
  return root.domain->kind == Domain::Kind::Map && indices.axes(*input.position) == indices.axes(root.position) &&
         std::ranges::all_of(input.position->summands, is_counter);
}

Roots find_roots(Block block, const Tuning& tuning) { return RootFinder(block, tuning).run(); }

}  // namespace accy::fuse
