// Places operations in the open blocks, and shares those that are equal.
#include "kernel_builder/state.hpp"

#include <algorithm>

namespace accy {

KernelBuilder::State::State(KernelBuilder& owner, Block body) : owner(owner), module(body.module()) {
  enter(body, true);
}

Type KernelBuilder::State::type(DType dtype, int64_t lanes) {
  Type& known = types[lanes * 256 + static_cast<int64_t>(dtype)];
  if (!known) known = module.vector(dtype, lanes);
  return known;
}

Node& KernelBuilder::State::record(Value value, uint32_t depth) {
  const auto& info = value.info();
  if (nodes.empty()) first_id = info.id;
  for (; first_id > info.id; --first_id) nodes.emplace_front();
  while (nodes.size() <= info.id - first_id) nodes.emplace_back();
  const auto& type = Type(info.type).info();
  const int64_t lanes = type.kind == ACCY_TYPE_VECTOR ? type.shape[0] : 1;
  return nodes[info.id - first_id] = {
             .dtype = DType{type.dtype}, .lanes = lanes, .depth = depth, .block = scopes[depth].block};
}

Terms KernelBuilder::State::enter(Block block, bool conditional) {
  const auto depth = static_cast<uint32_t>(scopes.size());
  scopes.push_back({block, conditional ? depth : scopes.back().floor});
  Terms arguments;
  for (const Value argument : block.arguments()) {
    record(argument, depth);
    arguments.push_back(term(argument));
  }
  return arguments;
}

void KernelBuilder::State::yield(const Terms& values, List<Type> types) {
  if (values.size() != types.size())
    throw Error(ACCY_ERROR_INTERNAL, concat("a region yields ", values.size(), " values, not ", types.size()),
                location);
  std::vector<Value> yielded;
  for (size_t i = 0; i < values.size(); ++i) yielded.push_back(owner.splat(values[i], types[i].size()).value);
  emit(Code::Yield, yielded, {});
}

Terms KernelBuilder::State::emit(Code code, Values operands, List<Type> results, Attributes attributes,
                                 List<Block> blocks) {
  const Op op = Builder(scopes.back().block, location).create(code, operands, results, attributes, blocks);
  Terms terms;
  for (const Value result : op.results()) {
    record(result, static_cast<uint32_t>(scopes.size() - 1));
    terms.push_back(term(result));
  }
  return terms;
}

Terms KernelBuilder::State::emit_traced(Code code, Values operands, List<Type> results,
                                        std::vector<accy_named_attribute> attributes) {
  if (source) attributes.push_back(named("source", source));
  return emit(code, operands, results, attributes);
}

// A loop or a branch is made only once its regions are complete, so the end of an outer block is in front of it.
Term KernelBuilder::State::emit_at(uint32_t depth, Code code, Values operands, Type type, Attributes attributes) {
  const Value value = Builder(scopes[depth].block, location).create(code, operands, {type}, attributes).result();
  Node& node = record(value, depth);
  node.code = code;
  std::copy_n(operands.begin(), std::min(operands.size(), node.operands.size()), node.operands.begin());
  return term(value);
}

Term KernelBuilder::State::share(Code code, Values operands, Type type, uint64_t tag,
                                 Callback<Term(uint32_t depth)> make) {
  Expression expression{code, type, tag};
  std::copy_n(operands.begin(), std::min(operands.size(), expression.operands.size()), expression.operands.begin());
  Value& known = made[expression];
  if (known) {
    const Node& found = node(known);
    if (found.depth < scopes.size() && scopes[found.depth].block == found.block) return term(known);
  }
  uint32_t depth = operands.empty() ? 0 : scopes.back().floor;
  for (const Value operand : operands) depth = std::max(depth, node(operand).depth);
  if (depth >= scopes.size())
    throw Error(ACCY_ERROR_INTERNAL, concat(op_name(code), " uses a value from a region that has ended"), location);
  known = make(depth).value;
  return term(known);
}

Term KernelBuilder::State::share(Code code, Values operands, Type type, uint64_t tag, Attributes attributes) {
  return share(code, operands, type, tag,
               [&](uint32_t depth) { return emit_at(depth, code, operands, type, attributes); });
}

}  // namespace accy
