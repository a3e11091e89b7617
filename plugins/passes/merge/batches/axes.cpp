// Joins the dimensions that each operation passes through, and pins all others that it has.
#include "axes.hpp"

#include <algorithm>
#include <set>

#include "loops/monoid.hpp"
#include "loops/reads.hpp"

namespace accy::merge {
namespace {

/// An operand's dimension whose index is that of a dimension of the results.
struct Passage {
  size_t operand;
  int64_t from, to;
};

bool contains(Ints list, int64_t item) { return std::ranges::count(list, item) != 0; }

std::vector<int64_t> all_but(size_t rank, Ints left_out, Ints also_left_out = {}) {
  std::vector<int64_t> rest;
  for (int64_t d = 0; d < static_cast<int64_t>(rank); ++d)
    if (!contains(left_out, d) && !contains(also_left_out, d)) rest.push_back(d);
  return rest;
}

/// For each dimension of a gather's or a scatter's indices but the vector's, the one that goes with it in the windows.
std::vector<std::pair<int64_t, int64_t>> windows_by_index(Op op, Value indices, Value windows) {
  const std::vector<int64_t> listed = all_but(indices.shape().size(), {op.integer("index_vector_dim")});
  std::vector<std::pair<int64_t, int64_t>> pairs;
  for (const int64_t d : all_but(windows.shape().size(), op.integers("window_dims")))
    pairs.emplace_back(listed[pairs.size()], d);
  return pairs;
}

void add_indexed_passages(Op op, std::vector<Passage>& passages) {
  const size_t count = op.results().size();
  const bool gathers = op.code() == Code::Gather;
  const Ints shared = op.integers("index_batch_dims");
  for (const auto& [listed, windowed] :
       windows_by_index(op, op.operand(count), gathers ? op.result() : op.operands().back())) {
    const size_t place = std::ranges::find(shared, listed) - shared.begin();
    if (gathers) passages.push_back({count, listed, windowed});
    if (place == shared.size()) continue;
    const int64_t own = op.integers("operand_batch_dims")[place];
    for (size_t i = 0; i < count; ++i) passages.push_back({i, own, gathers ? windowed : own});
    if (gathers) continue;
    passages.push_back({count, listed, own});
    for (size_t i = 0; i < count; ++i) passages.push_back({count + 1 + i, windowed, own});
  }
}

void add_dot_passages(Op op, std::vector<Passage>& passages) {
  auto next = std::ssize(op.integers("lhs_batch_dims"));
  for (const size_t side : {0, 1}) {
    const Ints batch = op.integers(side == 0 ? "lhs_batch_dims" : "rhs_batch_dims");
    const Ints contracting = op.integers(side == 0 ? "lhs_contracting_dims" : "rhs_contracting_dims");
    for (int64_t i = 0; i < std::ssize(batch); ++i) passages.push_back({side, batch[i], i});
    for (const int64_t d : all_but(op.operand(side).shape().size(), batch, contracting))
      passages.push_back({side, d, next++});
  }
}

/// Those between different extents do not count.
std::vector<Passage> passages_of(Op op) {
  std::vector<Passage> passages;
  const Ints shape = op.result().shape();
  const auto straight = [&](size_t operands, auto passes) {
    for (size_t i = 0; i < operands; ++i)
      for (int64_t d = 0; d < std::ssize(shape); ++d)
        if (passes(d)) passages.push_back({i, d, d});
  };
  const auto always = [](int64_t) { return true; };
  if (is_elementwise(op.code())) straight(op.operands().size(), always);
  switch (op.code()) {
    case Code::Slice:
    case Code::DynamicSlice: straight(1, always); break;
    case Code::DynamicUpdateSlice: straight(2, [&](int64_t d) { return op.operand(1).shape()[d] == shape[d]; }); break;
    case Code::Concatenate:
      straight(op.operands().size(), [&](int64_t d) { return d != op.integer("dimension"); });
      break;
    case Code::Reverse: straight(1, [&](int64_t d) { return !contains(op.integers("dimensions"), d); }); break;
    case Code::Pad:
      straight(1, [&](int64_t d) { return op.integers("low")[d] == 0 && op.integers("interior")[d] == 0; });
      break;
    case Code::Broadcast:
      for (const int64_t to : op.integers("dimensions")) passages.push_back({0, std::ssize(passages), to});
      break;
    case Code::Transpose:
      for (const int64_t from : op.integers("permutation")) passages.push_back({0, from, std::ssize(passages)});
      break;
    case Code::Reshape:
      for (int64_t from = 0; from < std::ssize(op.operand(0).shape()); ++from)
        for (int64_t to = 0; to < std::ssize(shape); ++to)
          if (product(op.operand(0).shape().first(from)) == product(shape.first(to))) passages.push_back({0, from, to});
      break;
    case Code::Reduce: {
      const std::vector<int64_t> kept = all_but(op.operand(0).shape().size(), op.integers("dimensions"));
      for (size_t i = 0; i < op.results().size(); ++i)
        for (int64_t to = 0; to < std::ssize(kept); ++to) passages.push_back({i, kept[to], to});
      break;
    }
    case Code::Dot: add_dot_passages(op, passages); break;
    case Code::Gather:
    case Code::Scatter: add_indexed_passages(op, passages); break;
    default: break;
  }
  std::erase_if(passages, [&](const Passage& passage) {
    return op.operand(passage.operand).shape()[passage.from] != shape[passage.to];
  });
  return passages;
}

/// Whether two copies of an operation might group its terms differently, and so round differently.
bool may_regroup(Op op) {
  if (!is_float(op.result().dtype())) return false;
  const Code combiner = op.code() == Code::Reduce ? loops::combiner_of(op.block(), 0) : Code::Max;
  if (combiner == Code::Max || combiner == Code::Min) return op.code() == Code::Dot;
  return loops::Domain::kind_of(op) == loops::Domain::Kind::Reduce;
}

/// Whether a value of the condition and one of the body are the same function of the carried values, to the bit.
bool are_alike(Value tested, Value used) {
  std::vector<std::pair<Value, Value>> pending{{tested, used}};
  std::set<std::pair<uint32_t, uint32_t>> seen;
  const auto are_same = [](accy_named_attribute a, accy_named_attribute b) {
    return view(a.name) == view(b.name) && a.value == b.value;
  };
  while (!pending.empty()) {
    const auto [a, b] = pending.back();
    pending.pop_back();
    if (a == b || !seen.emplace(a.id(), b.id()).second) continue;
    if (a.type() != b.type() || a.index() != b.index() || a.op().code() != b.op().code()) return false;
    if (!a.op() || !b.op()) {
      if (a.op() || b.op() || a.block() != tested.block() || b.block() != used.block()) return false;
      continue;
    }
    if (a.op().code() == Code::Other || may_regroup(a.op()) || a.op().operands().size() != b.op().operands().size() ||
        !std::ranges::equal(a.op().attributes(), b.op().attributes(), are_same))
      return false;
    if (!a.op().blocks().empty()) {
      const bool are_plain = a.op().code() == Code::Reduce && a.op().results().size() == 1;
      const Code combiner = are_plain ? loops::combiner_of(a.op().block(), 0) : Code::Other;
      if (combiner == Code::Other || combiner != loops::combiner_of(b.op().block(), 0)) return false;
    }
    for (size_t i = 0; i < a.op().operands().size(); ++i) pending.emplace_back(a.op().operand(i), b.op().operand(i));
  }
  return true;
}

}  // namespace

bool stops_by_element(Op loop) {
  const Op any = loop.block(0).yielded()[0].op();
  if (any.code() != Code::Reduce || any.parent() != loop.block(0) || any.results().size() != 1 ||
      loops::combiner_of(any.block(), 0) != Code::Or || !constant_of(any.operand(1)) ||
      constant_of(any.operand(1)).bits() != 0 || any.operand(0).block() != loop.block(0))
    return false;
  const Block body = loop.block(1);
  return std::ranges::all_of(body.arguments(), [&](Value before) {
    const Op choice = body.yielded()[before.index()].op();
    if (choice.code() != Code::Select || choice.operand(2) != before) return false;
    const Value flags = choice.operand(0);
    const Value source = flags.op().code() == Code::Broadcast ? flags.op().operand(0) : flags;
    return source.block() == body && are_alike(any.operand(0), source);
  });
}

LoopAxes::LoopAxes(Op loop) : loop_(loop) {
  visit_control(loop);
  for (const auto& [op, firsts] : operands_) {
    for (size_t i = 0; i < firsts.size(); ++i) {
      const std::vector<AxisId> axes = of_operand(op, i);
      for (const AxisId axis : axes)
        if (std::ranges::count(axes, axis) > 1) is_pinned_[axis] = true;
    }
  }
}

LoopAxes::Node LoopAxes::add_nodes(Value value) {
  is_understood_ &= value.type().kind() == ACCY_TYPE_TENSOR && value.type().is_static();
  const auto first = static_cast<Node>(parents_.size());
  for (const int64_t extent : value.shape()) {
    parents_.push_back(static_cast<Node>(parents_.size()));
    is_pinned_.push_back(extent <= 1);
  }
  return first;
}

AxisId LoopAxes::find(Node node) const {
  while (parents_[node] != node) node = parents_[node] = parents_[parents_[node]];
  return node;
}

std::vector<AxisId> LoopAxes::axes_from(Node first, Value value) const {
  std::vector<AxisId> axes;
  for (size_t d = 0; d < value.shape().size(); ++d) axes.push_back(find(first + d));
  return axes;
}

void LoopAxes::tie(Node a, Node b) {
  if (is_pinned_[find(a)]) is_pinned_[find(b)] = true;
  parents_[find(a)] = find(b);
}

void LoopAxes::tie_all(Node a, Value b) {
  for (size_t d = 0; d < b.shape().size(); ++d) tie(a + d, values_.at(b) + d);
}

void LoopAxes::enter(Op op) {
  std::vector<Node>& firsts = operands_[op];
  for (const Value operand : op.operands())
    firsts.push_back(is_source(operand) ? add_nodes(operand) : values_.at(operand));
  for (const Value result : op.results()) values_[result] = add_nodes(result);
}

void LoopAxes::visit_control(Op op) {
  const bool is_loop = op.code() == Code::While;
  is_understood_ &= !is_loop || op == loop_ || op.find("trip_count");
  enter(op);
  for (size_t i = 0; is_loop && i < op.results().size(); ++i) tie_all(operands_.at(op)[i], op.result(i));
  for (const Block region : op.blocks()) {
    for (const Value argument : region.arguments()) values_[argument] = values_.at(op.result(argument.index()));
    for (Op inner = region.first(); inner != region.last() && is_understood_; inner = inner.next()) visit(inner);
    if (!is_understood_) return;
    enter(region.last());
    if (is_loop && region == op.block(0)) continue;
    for (const Value result : op.results()) tie_all(operands_.at(region.last())[result.index()], result);
  }
}

void LoopAxes::visit(Op op) {
  const Code code = op.code();
  if (code == Code::Constant || code == Code::Iota) return;
  if (code == Code::While || code == Code::Case) return visit_control(op);
  is_understood_ &= is_elementwise(code) || (code >= Code::Broadcast && code <= Code::Dot);
  if (!is_understood_) return;
  enter(op);
  if (op.parent() == loop_.block(0) && op.result() == op.parent().yielded()[0] && stops_by_element(loop_)) return;

  const std::vector<Node>& firsts = operands_.at(op);
  const std::vector<Passage> passages = passages_of(op);
  for (const auto& [operand, from, to] : passages)
    for (const Value result : op.results()) tie(firsts[operand] + from, values_.at(result) + to);
  const auto pin_unless = [&](Node node, auto is_its_passage) {
    if (std::ranges::none_of(passages, is_its_passage)) is_pinned_[find(node)] = true;
  };
  for (size_t i = 0; i < firsts.size(); ++i)
    for (int64_t d = 0; d < std::ssize(op.operand(i).shape()); ++d)
      pin_unless(firsts[i] + d, [&](const Passage& passage) { return passage.operand == i && passage.from == d; });
  if (code == Code::Broadcast) return;
  for (const Value result : op.results())
    for (int64_t d = 0; d < std::ssize(result.shape()); ++d)
      pin_unless(values_.at(result) + d, [&](const Passage& passage) { return passage.to == d; });
}

}  // namespace accy::merge
