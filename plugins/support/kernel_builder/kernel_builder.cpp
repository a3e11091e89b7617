// The builder's life cycle, memory operations and control flow.
#include <algorithm>

#include "kernel_builder/state.hpp"

namespace accy {
namespace {

/// Erases what is unused and has no effect. Returns whether anything in the block has one.
bool sweep(Block block) {
  bool any_effect = false;
  for (Op op = block.last(); op;) {
    const auto& info = op.info();
    const Op previous(info.previous);
    const Code code{info.code};
    // Barriers, subgroup operations, atomic operations and fences follow each other in the dialect's table.
    bool effect = code == Code::Store || code == Code::Prefetch || (code >= Code::Barrier && code <= Code::Pause);
    for (size_t i = 0; i < info.block_count; ++i) effect = sweep(Block(info.blocks[i])) || effect;
    const Values results = op.results();
    const bool used = std::any_of(results.begin(), results.end(), [](Value value) { return value.use_count() > 0; });
    if (!effect && !used && code != Code::Yield) op.erase();
    any_effect = any_effect || effect;
    op = previous;
  }
  return any_effect;
}

std::vector<accy_named_attribute> access_attributes(Module module, const Access& access, Term index, int64_t lanes) {
  std::vector<accy_named_attribute> attributes;
  if (index.lanes() > 1) return attributes;
  if (access.aligned != 1) attributes.push_back(named("aligned", module.integer(access.aligned)));
  if (access.stride != 1 && lanes > 1) attributes.push_back(named("stride", module.integer(access.stride)));
  return attributes;
}

std::vector<Type> types_of_terms(const Terms& terms) {
  std::vector<Type> types;
  for (const Term term : terms) types.push_back(term.value.type());
  return types;
}

/// The number of trips of a loop, if it is known to be 0 or 1.
std::optional<int> few_trips(Term begin, Term end, Term step) {
  if (begin.value == end.value) return 0;
  const auto first = begin.constant_bits();
  const auto limit = end.constant_bits();
  if (!first || !limit) return {};
  const DType dtype = signed_of(byte_size(begin.dtype()));
  if (integer_value(dtype, *first) >= integer_value(dtype, *limit)) return 0;
  const auto stride = step.constant_bits();
  if (((*limit - *first) & all_bits(dtype)) <= stride.value_or(1)) return 1;
  return {};
}

}  // namespace

KernelBuilder::KernelBuilder(Block body) : state_(std::make_unique<State>(*this, body)) {}
KernelBuilder::~KernelBuilder() = default;

Module KernelBuilder::module() const { return state_->module; }
Term KernelBuilder::argument(size_t index) { return state_->term(state_->scopes[0].block.argument(index)); }

void KernelBuilder::locate(accy_location location) {
  state_->location = location;
  state_->source = {};
}

void KernelBuilder::locate(Op op) {
  state_->location = op.location();
  state_->source = op.find("source");
}

void KernelBuilder::finish() {
  state_->yield({}, {});
  sweep(state_->scopes[0].block);
}

Term KernelBuilder::block_index(DType dtype) { return state_->share(Code::BlockIndex, {}, state_->type(dtype, 1)); }
Term KernelBuilder::block_count(DType dtype) { return state_->share(Code::BlockCount, {}, state_->type(dtype, 1)); }
Term KernelBuilder::thread_index(DType dtype) { return state_->share(Code::ThreadIndex, {}, state_->type(dtype, 1)); }

Term KernelBuilder::alloc(DType dtype, int64_t size) {
  return state_->emit_at(0, Code::Alloc, {}, module().buffer(dtype, {size}), {});
}

Term KernelBuilder::load(Term buffer, Term index, int64_t lanes, const Access& access) {
  State& state = *state_;
  const DType dtype = state.node(buffer).dtype;
  const Node& indices = state.node(index);
  lanes = std::max(lanes, indices.lanes);
  const auto known_mask = access.mask ? state.node(access.mask).bits : 1;
  if (known_mask == 0U) return bits(dtype, 0, lanes);

  const bool one_element = indices.lanes > 1 ? indices.is_uniform() : access.stride == 0;
  if (lanes > 1 && one_element && (known_mask || state.node(access.mask).is_uniform())) {
    const Access scalar{.mask = known_mask ? Term{} : state.scalar_of(access.mask), .invariant = access.invariant};
    return splat(load(buffer, state.scalar_of(index), 1, scalar), lanes);
  }

  const std::array all{buffer.value, index.value, known_mask ? Value() : splat(access.mask, lanes).value};
  const Values operands(all.data(), known_mask ? 2 : 3);
  const Type type = state.type(dtype, lanes);
  const auto make = [&](uint32_t depth) {
    auto attributes = access_attributes(module(), access, index, lanes);
    if (state.source) attributes.push_back(named("source", state.source));
    return state.emit_at(depth, Code::Load, operands, type, attributes);
  };
  if (!access.invariant) return make(static_cast<uint32_t>(state.scopes.size() - 1));
  return state.share(Code::Load, operands, type, lanes > 1 ? access.stride : 1, make);
}

void KernelBuilder::store(Term value, Term buffer, Term index, const Access& access) {
  State& state = *state_;
  const auto known_mask = access.mask ? state.node(access.mask).bits : 1;
  if (known_mask == 0U) return;
  const int64_t lanes = std::max({value.lanes(), index.lanes(), access.mask ? access.mask.lanes() : 1});
  const std::array all{splat(value, lanes).value, buffer.value, index.value,
                       known_mask ? Value() : splat(access.mask, lanes).value};
  auto attributes = access_attributes(module(), access, index, lanes);
  if (access.streaming) attributes.push_back(named("streaming", module().boolean(true)));
  state.emit_traced(Code::Store, Values(all.data(), known_mask ? 3 : 4), {}, std::move(attributes));
}

void KernelBuilder::prefetch(Term buffer, Term index) { state_->emit(Code::Prefetch, {buffer.value, index.value}, {}); }

Terms KernelBuilder::loop(Term begin, Term end, Term step, const Terms& initial,
                          Callback<Terms(Term, const Terms&)> body, bool overlapping) {
  State& state = *state_;
  const auto trips = few_trips(begin, end, step);
  if (trips == 0) return initial;
  if (trips == 1) {
    Terms results = body(begin, initial);
    for (size_t i = 0; i < results.size(); ++i) results[i] = splat(results[i], initial.at(i).lanes());
    return results;
  }

  const accy_location location = state.location;
  std::vector<Type> types = types_of_terms(initial);
  types.insert(types.begin(), begin.value.type());
  const List<Type> carried = List<Type>(types).subspan(1);
  const Block block = module().block(types);
  const Terms arguments = state.enter(block, false);
  state.yield(body(arguments[0], Terms(arguments.begin() + 1, arguments.end())), carried);
  state.leave();

  std::vector<Value> operands{begin.value, end.value, step.value};
  for (const Term term : initial) operands.push_back(term.value);
  locate(location);
  if (!overlapping) return state.emit(Code::For, operands, carried, {}, {block});
  return state.emit(Code::For, operands, carried, {named("overlapping", module().boolean(true))}, {block});
}

void KernelBuilder::loop(Term begin, Term end, Term step, Callback<void(Term)> body) {
  loop(begin, end, step, {}, [&](Term index, const Terms&) {
    body(index);
    return Terms();
  });
}

Terms KernelBuilder::repeat(const Terms& initial, Callback<Terms(const Terms&)> body) {
  State& state = *state_;
  const accy_location location = state.location;
  const std::vector<Type> carried = types_of_terms(initial);
  std::vector<Type> yielded = carried;
  yielded.insert(yielded.begin(), state.type(DType::I1, 1));
  const Block block = module().block(carried);
  const Terms arguments = state.enter(block, false);
  state.yield(body(arguments), yielded);
  state.leave();

  std::vector<Value> operands;
  for (const Term term : initial) operands.push_back(term.value);
  locate(location);
  return state.emit(Code::KernelWhile, operands, carried, {}, {block});
}

Terms KernelBuilder::branch(Term condition, Callback<Terms()> then, Callback<Terms()> otherwise) {
  State& state = *state_;
  if (const auto known = state.node(condition).bits) return *known ? then() : otherwise();

  const accy_location location = state.location;
  const std::array blocks{module().block(), module().block()};
  std::array<Terms, 2> sides;
  for (size_t side = 0; side < 2; ++side) {
    state.enter(blocks[side], true);
    sides[side] = side == 0 ? then() : otherwise();
    state.leave();
  }
  // Only now is it known where a scalar on one side must meet a vector on the other.
  std::vector<Type> types = types_of_terms(sides[0]);
  for (size_t i = 0; i < std::min(types.size(), sides[1].size()); ++i)
    if (sides[1][i].lanes() > 1) types[i] = sides[1][i].value.type();
  for (size_t side = 0; side < 2; ++side) {
    state.enter(blocks[side], true);
    state.yield(sides[side], types);
    state.leave();
  }
  locate(location);
  return state.emit(Code::If, {condition.value}, types, {}, blocks);
}

void KernelBuilder::when(Term condition, Callback<void()> then) {
  const auto without_results = [&] {
    then();
    return Terms();
  };
  branch(condition, without_results, [] { return Terms(); });
}

}  // namespace accy
