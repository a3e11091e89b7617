// The builder's operations that move values between lanes, with their folds.
#include <algorithm>

#include "kernel_builder/state.hpp"

namespace accy {
namespace {

bool is_run(Ints lanes) {
  for (size_t i = 1; i < lanes.size(); ++i)
    if (lanes[i] != lanes[i - 1] + 1) return false;
  return true;
}

/// A shuffle of one kernel.pack in terms of its parts, or null if that takes as much work.
Term shuffle_parts(KernelBuilder& k, Op pack, Ints lanes) {
  const Values parts = pack.operands();
  Terms picked;
  if (static_cast<int64_t>(parts.size()) == pack.result().type().size()) {
    for (const int64_t lane : lanes) picked.push_back({&k, parts[lane]});
    return k.pack(picked);
  }
  const auto [lowest, highest] = std::minmax_element(lanes.begin(), lanes.end());
  int64_t begin = 0;
  size_t covered = 0;
  for (const Value value : parts) {
    const Term part{&k, value};
    const int64_t end = begin + part.lanes();
    if (begin <= *lowest && *highest < end) {
      std::vector<int64_t> within = lanes.copy();
      for (int64_t& lane : within) lane -= begin;
      return k.shuffle(part, part, within);
    }
    if (*lowest <= begin && end <= *highest + 1) {
      picked.push_back(part);
      covered += part.lanes();
    }
    begin = end;
  }
  return is_run(lanes) && covered == lanes.size() ? k.pack(picked) : Term{};
}

}  // namespace

Term KernelBuilder::splat(Term value, int64_t lanes) {
  const Node& node = state_->node(value);
  if (node.lanes == lanes || lanes == 1) return value;
  if (node.bits) return bits(node.dtype, *node.bits, lanes);
  if (!node.is_uniform())
    throw Error(ACCY_ERROR_INTERNAL, concat(value.value.type(), " does not have ", lanes, " lanes"), state_->location);
  return state_->share(Code::Splat, {state_->scalar_of(value).value}, state_->type(node.dtype, lanes));
}

Term KernelBuilder::pack(List<Term> parts) {
  if (parts.size() == 1) return parts[0];
  State& state = *state_;
  int64_t lanes = 0;
  bool uniform = true;
  bool constant = true;
  for (const Term part : parts) {
    const Node& node = state.node(part);
    lanes += node.lanes;
    uniform = uniform && node.is_uniform() && state.scalar_of(part).value == state.scalar_of(parts[0]).value;
    constant = constant && node.is_constant();
  }
  if (uniform) return splat(parts[0], lanes);
  if (!constant) return pack_verbatim(parts);
  std::vector<uint64_t> bits;
  for (const Term part : parts)
    for (int64_t lane = 0; lane < state.node(part).lanes; ++lane) bits.push_back(state.bits_of(part, lane));
  return state.constant(parts[0].dtype(), lanes, [&](int64_t lane) { return bits[lane]; });
}

Term KernelBuilder::pack_verbatim(List<Term> parts) {
  std::vector<Value> values;
  std::vector<int64_t> ids;
  int64_t lanes = 0;
  for (const Term part : parts) {
    values.push_back(part.value);
    ids.push_back(part.value.id());
    lanes += state_->node(part).lanes;
  }
  // The interned list stands for the operands that an Expression has no room for.
  const uint64_t tag = HandleHash()(module().integers(ids));
  return state_->share(Code::Pack, values, state_->type(parts[0].dtype(), lanes), tag);
}

Term KernelBuilder::extract(Term vector, int64_t lane) {
  State& state = *state_;
  while (true) {
    const Node& node = state.node(vector);
    if (node.is_uniform()) return state.scalar_of(vector);
    if (node.is_constant()) return bits(node.dtype, state.bits_of(vector, lane));
    if (node.code != Code::Pack && node.code != Code::Shuffle)
      return state.share(Code::Extract, {vector.value}, state.type(node.dtype, 1), lane,
                         {named("lane", module().integer(lane))});
    const Op op = vector.value.op();
    if (node.code == Code::Shuffle) lane = op.integers("lanes")[lane];
    for (const Value part : op.operands()) {
      vector = state.term(part);
      if (lane < state.node(part).lanes) break;
      lane -= state.node(part).lanes;
    }
  }
}

Term KernelBuilder::shuffle(Term a, Term b, Ints lanes) {
  State& state = *state_;
  const int64_t split = state.node(a).lanes;
  const auto count = static_cast<int64_t>(lanes.size());
  std::vector<int64_t> picks = lanes.copy();
  const auto from_a = std::count_if(picks.begin(), picks.end(), [&](int64_t lane) { return lane < split; });
  if (from_a == 0 || from_a == count || a.value == b.value) {
    a = b = from_a == 0 ? b : a;
    for (int64_t& lane : picks) lane -= lane < split ? 0 : split;
  }

  const Node& first = state.node(a);
  const Node& second = state.node(b);
  if (a.value == b.value) {
    if (count == 1 || first.is_uniform()) return splat(extract(a, picks[0]), count);
    if (count == first.lanes && is_run(picks)) return a;
    if (first.code == Code::Pack)
      if (const Term simpler = shuffle_parts(*this, a.value.op(), picks)) return simpler;
  }
  if (first.is_constant() && second.is_constant()) {
    return state.constant(first.dtype, count, [&](int64_t i) {
      return picks[i] < first.lanes ? state.bits_of(a, picks[i]) : state.bits_of(b, picks[i] - first.lanes);
    });
  }
  if (first.lanes == 1 && second.lanes == 1) {
    Terms parts;
    for (const int64_t lane : picks) parts.push_back(lane == 0 ? a : b);
    return pack(parts);
  }
  if (first.lanes != second.lanes) {
    const int64_t width = std::max(first.lanes, second.lanes);
    Term& shorter = first.lanes < width ? a : b;
    std::vector<int64_t> padded(width);
    for (int64_t lane = 0; lane < width; ++lane) padded[lane] = lane % std::min(first.lanes, second.lanes);
    shorter = shuffle(shorter, shorter, padded);
    for (int64_t& lane : picks) lane += lane < split ? 0 : width - split;
  }
  const Attribute listed = module().integers(picks);
  return state.share(Code::Shuffle, {a.value, b.value}, state.type(first.dtype, count), HandleHash()(listed),
                     {named("lanes", listed)});
}

Term KernelBuilder::slice(Term vector, int64_t first_lane, int64_t lanes) {
  std::vector<int64_t> picks(lanes);
  for (int64_t lane = 0; lane < lanes; ++lane) picks[lane] = first_lane + lane;
  return shuffle(vector, vector, picks);
}

Term KernelBuilder::lanewise(Code code, List<Term> operands) {
  const int64_t lanes = std::ranges::max(operands, {}, &Term::lanes).lanes();
  std::vector<Value> values;
  for (const Term operand : operands) values.push_back(splat(operand, lanes).value);
  return state_->share(code, values, values.back().type());
}

Term KernelBuilder::any(Term mask) {
  const Node& node = state_->node(mask);
  if (node.is_uniform()) return state_->scalar_of(mask);
  if (node.is_constant()) return bits(DType::I1, 1);  // its lanes differ
  return state_->share(Code::Any, {mask.value}, state_->type(DType::I1, 1));
}

}  // namespace accy
