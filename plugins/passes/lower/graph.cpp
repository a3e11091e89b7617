// Makes and simplifies the nodes of an expression graph.
#include "graph.hpp"

#include <algorithm>

namespace accy::lower {

using loops::Range;

namespace {

/// Sums and products of two numbers within this stay far from overflow.
constexpr Range small{-(int64_t{1} << 30), int64_t{1} << 30};

/// Turns a bound on the number of a short record into one on the place of its fields, which then need no axis.
Index by_fields(const loops::Indices& indices, const Index& at_least_zero) {
  if (at_least_zero.summands.size() != 1) return at_least_zero;
  const auto [id, factor] = at_least_zero.summands.front();
  const loops::Atom& atom = indices.atom(id);
  if (atom.kind != loops::Atom::Kind::Quotient || atom.divisor > loops::short_axis || std::abs(factor) != 1)
    return at_least_zero;
  return atom.dividend * factor + (at_least_zero.offset * atom.divisor + (factor < 0 ? atom.divisor - 1 : 0));
}

/// Whether an operation on integers gives the same in any type that holds its operands and its result.
bool ignores_width(Code code) {
  constexpr Code codes[] = {Code::Add, Code::Sub, Code::Mul, Code::Div, Code::Rem, Code::Min,
                            Code::Max, Code::Abs, Code::And, Code::Or,  Code::Xor, Code::Select};
  return is_comparison(code) || std::ranges::count(codes, code) != 0;
}

}  // namespace

size_t Graph::NodeHash::operator()(const Node& node) const {
  uint64_t hash = node.number;
  for (const uint32_t part : {static_cast<uint32_t>(node.code), node.index, node.operands[0], node.operands[1]})
    hash = (hash ^ hash >> 29 ^ part) * 0x9e3779b97f4a7c15;
  return hash;
}

NodeId Graph::add(const Node& node) {
  const auto [entry, is_new] = ids_.try_emplace(node, entries_.size());
  if (!is_new) return entry->second;
  const bool is_indexed = node.kind == Node::Kind::Position || node.kind == Node::Kind::Load;
  AxisSet used = is_indexed ? indices.axes(indices.point(node.index)) : 0;
  for (size_t i = 0; i < node.operand_count; ++i) used |= axes(node.operands[i]);
  entries_.push_back({node, used, find_bounds(node), current_location});
  return entry->second;
}

Bounds Graph::find_bounds(const Node& node) const {
  if (node.kind == Node::Kind::Position) return indices.range(indices.point(node.index).front());
  if (node.kind == Node::Kind::Constant && !is_float(node.dtype)) {
    const int64_t value = integer_value(node.dtype, node.number);
    if (Range{value, value}.within(range_of(node.dtype))) return Range{value, value};
  }
  if (node.kind != Node::Kind::Apply) return bounds_of(node.dtype);
  std::array<Bounds, 3> operands;
  for (size_t i = 0; i < node.operand_count; ++i) operands[i] = bounds(node.operands[i]);
  return bounds_of(node.code, node.dtype, {operands.data(), node.operand_count});
}

NodeId Graph::constant(DType dtype, uint64_t bits) {
  return add({.kind = Node::Kind::Constant, .dtype = dtype, .number = bits & all_bits(dtype)});
}

NodeId Graph::position(const Index& index, DType dtype) {
  const Range range = indices.range(index);
  if (!is_integer(dtype) || !range.within(range_of(dtype))) {
    const DType wide = range.within(range_of(DType::I32)) ? DType::I32 : DType::I64;
    if (dtype != wide) return apply(Code::Convert, dtype, {position(index, wide)});
  }
  if (index.is_constant()) return constant(dtype, index.offset);
  return add({.kind = Node::Kind::Position, .dtype = dtype, .index = indices.intern({index})});
}

NodeId Graph::load(ArrayId array, DType dtype, const Index& position) {
  loads_.emplace(array, position);
  return add({.kind = Node::Kind::Load, .dtype = dtype, .number = array, .index = indices.intern({position})});
}

NodeId Graph::parameter(size_t number, DType dtype) {
  return add({.kind = Node::Kind::Parameter, .dtype = dtype, .number = number});
}

std::optional<Index> Graph::symbolic(NodeId id) const {
  const Node& node = (*this)[id];
  if (node.kind == Node::Kind::Position) return index_of(id);
  if (node.kind != Node::Kind::Constant || !is_integer(node.dtype) || !bounds(id)) return std::nullopt;
  return bounds(id)->low;
}

std::optional<NodeId> Graph::apply_symbolically(Code code, DType dtype, List<NodeId> operands) {
  const auto a = symbolic(operands.front());
  const auto b = a ? symbolic(operands.back()) : std::nullopt;
  if (!a || !b || !indices.range(*a).within(small) || !indices.range(*b).within(small)) return std::nullopt;
  const auto if_it_fits = [&](const Index& index) -> std::optional<NodeId> {
    if (!is_integer(dtype) || !indices.range(index).within(range_of(dtype))) return std::nullopt;
    return position(index, dtype);
  };
  const Range difference = indices.range(*b - *a);
  switch (code) {
    case Code::Convert: return if_it_fits(*a);
    case Code::Add: return if_it_fits(*a + *b);
    case Code::Sub: return if_it_fits(*a - *b);
    case Code::Mul:
      if (a->is_constant()) return if_it_fits(*b * a->offset);
      if (b->is_constant()) return if_it_fits(*a * b->offset);
      break;
    case Code::Lt:
      if (difference.low > 0 || difference.high <= 0) return constant(dtype, difference.low > 0);
      break;
    case Code::Le:
      if (difference.low >= 0 || difference.high < 0) return constant(dtype, difference.low >= 0);
      break;
    default: break;
  }
  return std::nullopt;
}

std::optional<NodeId> Graph::apply_within_bounds(const Node& node) {
  const Bounds result = find_bounds(node);
  if (result && result->low == result->high) return constant(node.dtype, result->low);
  const size_t first = node.code == Code::Select ? 1 : 0;
  const NodeId a = node.operands[first];
  const NodeId b = node.operands[node.operand_count - 1];
  if (!bounds(a) || !bounds(b)) return std::nullopt;

  if (const Node inner = (*this)[a]; node.code == Code::Convert && inner.code == Code::Convert) {
    const Bounds before = bounds(inner.operands[0]);
    if (before && before->within(range_of(inner.dtype))) return apply(Code::Convert, node.dtype, {inner.operands[0]});
  }
  if (node.code == Code::Min || node.code == Code::Max) {
    if (bounds(a)->high <= bounds(b)->low) return node.code == Code::Min ? a : b;
    if (bounds(b)->high <= bounds(a)->low) return node.code == Code::Min ? b : a;
  }

  return result ? apply_narrower(node, *result) : std::nullopt;
}

/// 16 bits are taken only for what comes from as few, since other values would have to be packed for it.
std::optional<NodeId> Graph::apply_narrower(const Node& node, Range result) {
  const bool shifts = node.code == Code::Shl || node.code == Code::Shr || node.code == Code::Sar;
  if ((!shifts && !ignores_width(node.code)) || (node.code == Code::Sar && !is_signed(node.dtype))) return std::nullopt;
  const size_t first = node.code == Code::Select ? 1 : 0;
  const NodeId last = node.operands[node.operand_count - 1];
  Range all = result;
  bool are_short = true;
  for (size_t i = first; i < node.operand_count; ++i) {
    const Node& operand = (*this)[node.operands[i]];
    all = {std::min(all.low, bounds(node.operands[i])->low), std::max(all.high, bounds(node.operands[i])->high)};
    const DType source = operand.code == Code::Convert ? (*this)[operand.operands[0]].dtype : DType::I1;
    are_short &= operand.kind == Node::Kind::Constant || (is_integer(source) && byte_size(source) <= 2);
  }
  for (const DType narrow : {DType::U16, DType::I16, DType::I32}) {
    // MIN is left out, for its quotient and its magnitude.
    const int64_t most = range_of(narrow).high;
    if (byte_size(narrow) >= byte_size((*this)[last].dtype) || (byte_size(narrow) == 2 && !are_short) ||
        !all.within({is_signed(narrow) ? -most : 0, most}) ||
        (shifts && (all.low < 0 || bounds(last)->high >= bit_width(narrow))))
      continue;
    std::array<NodeId, 3> operands = node.operands;
    for (size_t i = first; i < node.operand_count; ++i) operands[i] = apply(Code::Convert, narrow, {operands[i]});
    // All is natural, but an unsigned value may have its top bit set.
    const Code code = node.code == Code::Sar ? Code::Shr : node.code;
    const NodeId narrower =
        apply(code, is_comparison(code) ? DType::I1 : narrow, {operands.data(), node.operand_count});
    return apply(Code::Convert, node.dtype, {narrower});
  }
  return std::nullopt;
}

NodeId Graph::apply(Code code, DType dtype, List<NodeId> operands) {
  const Node& first = (*this)[operands.front()];
  if (code == Code::Convert && first.dtype == dtype) return operands.front();
  if (code == Code::Select && first.kind == Node::Kind::Constant) return operands[first.number ? 1 : 2];
  if (const auto simpler = apply_symbolically(code, dtype, operands)) return *simpler;
  Node node{.kind = Node::Kind::Apply, .dtype = dtype, .code = code};
  for (const NodeId operand : operands) node.operands[node.operand_count++] = operand;
  if (const auto simpler = apply_within_bounds(node)) return *simpler;
  return add(node);
}

NodeId Graph::all_of(List<loops::Condition> conditions) {
  std::optional<NodeId> all;
  for (const auto& [given, is_zero] : conditions) {
    const Index index = is_zero ? given : by_fields(indices, given);
    // The offset goes to the other side, so that the conditions on one index share their arithmetic.
    const bool is_falling = !index.is_constant() && index.summands.front().factor < 0;
    const Index rising = is_falling ? index * -1 : index;
    const Index moving = rising - rising.offset;
    const bool is_small = indices.range(moving).within(small) && indices.range(rising).within(small);
    const DType dtype = is_small ? DType::I32 : DType::I64;
    const NodeId value = position(moving, dtype);
    const auto bound = [&](int64_t shift) { return constant(dtype, shift - rising.offset); };
    const NodeId holds = is_zero      ? apply(Code::Eq, DType::I1, {value, bound(0)})
                         : is_falling ? apply(Code::Lt, DType::I1, {value, bound(1)})
                                      : apply(Code::Lt, DType::I1, {bound(-1), value});
    all = all ? apply(Code::And, DType::I1, {*all, holds}) : holds;
  }
  return all ? *all : constant(DType::I1, 1);
}

Index Graph::as_index(NodeId node, Range clamp) {
  if (const auto index = symbolic(node)) {
    if (index->is_constant()) return std::clamp(index->offset, clamp.low, clamp.high);
    if (indices.range(*index).within(clamp)) return *index;
  }
  const DType given = (*this)[node].dtype;
  const int bytes = byte_size(given) <= 4 && clamp.within(range_of(DType::I32)) ? 4 : 8;
  const DType dtype = is_signed(given) && clamp.low >= 0 ? signed_of(bytes) : unsigned_of(bytes);
  node = apply(Code::Min, dtype, {apply(Code::Convert, dtype, {node}), constant(dtype, clamp.high)});
  if (is_signed(dtype)) node = apply(Code::Max, dtype, {node, constant(dtype, clamp.low)});
  const Range known = bounds(node).value_or(clamp);
  return indices.data(node, {std::max(known.low, clamp.low), std::min(known.high, clamp.high)}, axes(node));
}

void Graph::append_inputs(const Index& index, std::vector<NodeId>& inputs) const {
  indices.visit_atoms(index, [&](const loops::Atom& atom) {
    if (atom.kind == loops::Atom::Kind::Data) inputs.push_back(atom.id);
  });
}

void Graph::append_inputs(NodeId id, std::vector<NodeId>& inputs) const {
  const Node& node = (*this)[id];
  inputs.insert(inputs.end(), node.operands.begin(), node.operands.begin() + node.operand_count);
  if (node.kind == Node::Kind::Position || node.kind == Node::Kind::Load) append_inputs(index_of(id), inputs);
}

std::vector<NodeId> Graph::closure(std::vector<NodeId> nodes) const {
  std::vector<bool> is_found(entries_.size());
  std::vector<NodeId> found;
  while (!nodes.empty()) {
    const NodeId id = nodes.back();
    nodes.pop_back();
    if (is_found[id]) continue;
    is_found[id] = true;
    found.push_back(id);
    append_inputs(id, nodes);
  }
  return found;
}

}  // namespace accy::lower
