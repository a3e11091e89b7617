// The builder's operations between threads: barriers, subgroups and atomics. None is ever shared or moved.
#include "kernel_builder/state.hpp"

namespace accy {
namespace {

std::vector<accy_named_attribute> attributes_of(Module module, MemoryOrder order) {
  return {named("order", module.string(order.order)), named("scope", module.string(order.scope))};
}

}  // namespace

void KernelBuilder::barrier() { state_->emit_traced(Code::Barrier, {}, {}); }

Term KernelBuilder::exchange(Term scalar, int64_t mask) {
  if (mask == 0 || state_->node(scalar).is_constant()) return scalar;
  const Attribute partner = module().integer(mask);
  return state_->emit_traced(Code::Exchange, {scalar.value}, {scalar.value.type()}, {named("mask", partner)})[0];
}

Term KernelBuilder::read_lane(Term scalar, Term lane) {
  if (state_->node(scalar).is_constant()) return scalar;
  return state_->emit_traced(Code::ReadLane, {scalar.value, lane.value}, {scalar.value.type()})[0];
}

Term KernelBuilder::ballot(Term condition) {
  return state_->emit_traced(Code::Ballot, {condition.value}, {state_->type(DType::U64, 1)})[0];
}

Terms KernelBuilder::multiply_accumulate(std::string_view type, List<Term> operands) {
  std::vector<Value> values;
  for (const Term operand : operands) values.push_back(operand.value);
  return state_->emit_traced(Code::MultiplyAccumulate, values, std::vector(4, state_->type(DType::F32, 1)),
                             {named("type", module().string(type))});
}

Term KernelBuilder::atomic(std::string_view kind, Term value, Term buffer, Term index, MemoryOrder order) {
  auto attributes = attributes_of(module(), order);
  attributes.push_back(named("kind", module().string(kind)));
  return state_->emit_traced(Code::Atomic, {value.value, buffer.value, index.value}, {value.value.type()},
                             std::move(attributes))[0];
}

Term KernelBuilder::compare_exchange(Term value, Term buffer, Term index, Term expected, MemoryOrder order) {
  return state_->emit_traced(Code::CompareExchange, {value.value, buffer.value, index.value, expected.value},
                             {value.value.type()}, attributes_of(module(), order))[0];
}

Term KernelBuilder::atomic_load(Term buffer, Term index, MemoryOrder order, std::optional<DType> dtype) {
  return state_->emit_traced(Code::AtomicLoad, {buffer.value, index.value},
                             {state_->type(dtype.value_or(buffer.dtype()), 1)}, attributes_of(module(), order))[0];
}

void KernelBuilder::atomic_store(Term value, Term buffer, Term index, MemoryOrder order) {
  state_->emit_traced(Code::AtomicStore, {value.value, buffer.value, index.value}, {}, attributes_of(module(), order));
}

void KernelBuilder::fence(MemoryOrder order) { state_->emit(Code::Fence, {}, {}, attributes_of(module(), order)); }
void KernelBuilder::pause() { state_->emit(Code::Pause, {}, {}); }

}  // namespace accy
