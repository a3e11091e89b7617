// Calls of builtins and of the source's own functions, from after their opening parenthesis.
#include <utility>

#include "parser.hpp"

namespace hip_standin {
namespace {

constexpr std::string_view atomic_prefix = "__hip_atomic_";

constexpr std::pair<std::string_view, Slot> positions[] = {{"__builtin_amdgcn_workitem_id_x", thread_slot},
                                                           {"__builtin_amdgcn_workgroup_id_x", block_slot},
                                                           {"__builtin_amdgcn_grid_size_x", grid_size_slot}};

}  // namespace

Term Parser::call(std::string_view name) {
  if (name == "__builtin_bit_cast") return bit_cast();
  if (name.starts_with(atomic_prefix)) return atomic(name.substr(atomic_prefix.size()));
  if (name == "__builtin_amdgcn_fence") return fence();
  if (name == "__builtin_amdgcn_wave_barrier") return tokens_.need(")"), Term{};
  if (name == "__builtin_amdgcn_s_barrier" || name == "__builtin_amdgcn_s_sleep") {
    const bool sleeps = name.ends_with("sleep");
    if (sleeps && tokens_.number() > 127) tokens_.reject("a wave cannot sleep so long");
    tokens_.need(")");
    emit({sleeps ? rest : barrier});
    kernel_.waits = true;
    return {};
  }
  if (name == "__builtin_amdgcn_uicmp") {
    const Term number = value(Scalar::U32, exactly(Scalar::U32, expression()));
    tokens_.need(", 0u , 33 )");  // unequal to zero
    return compute(vote, Scalar::U64, {convert(number, Scalar::Bool)});
  }
  for (const auto& [builtin, slot] : positions)
    if (name == builtin) return tokens_.need(")"), value(Scalar::U32, slot);

  std::vector<Term> arguments{read(expression())};
  while (tokens_.accept(",")) arguments.push_back(read(expression()));
  tokens_.need(")");
  if (const auto found = functions_.find(name); found != functions_.end()) return inline_call(found->second, arguments);
  const Builtin* const builtin = arithmetic_builtin(name);
  if (!builtin || builtin->parameter_count != arguments.size())
    tokens_.reject("the subset has no such function '" + std::string(name) + "'");
  Operands operands{};
  for (size_t i = 0; i < arguments.size(); ++i) operands[i] = convert(arguments[i], builtin->parameter);
  return compute(builtin->action, builtin->result, operands);
}

Term Parser::bit_cast() {
  const Scalar to = type().scalar;
  tokens_.need(",");
  const Term from = expression();
  if (size_of(to) != size_of(from.type.scalar)) tokens_.reject("a bit cast changes the size");
  tokens_.need(")");
  return value(to, exactly(from.type.scalar, from));
}

/// The interpreter's memory is sequentially consistent, so only the spelling matters.
Term Parser::fence() {
  if (!tokens_.accept("__ATOMIC_ACQUIRE")) tokens_.need("__ATOMIC_RELEASE");
  tokens_.need(",");
  if (!tokens_.accept("\"workgroup\"") && !tokens_.accept("\"agent\"")) tokens_.need("\"\"");
  tokens_.need(")");
  return {};
}

Term Parser::atomic(std::string_view name) {
  const Term element = unary();
  if (element.kind != Term::ElementAddress || element.is_read_only || element.type.lanes != 1)
    tokens_.reject("an atomic operation needs the address of an element that may be written");
  const Scalar type = element.type.scalar;
  const bool compares = name == "compare_exchange_strong";
  Term expected;
  if (compares) {
    tokens_.need(",");
    expected = unary();
    if (expected.kind != Term::VariableAddress || expected.type != element.type)
      tokens_.reject("expected the address of a variable of the element's type");
  }
  Slot operand = 0;
  if (name != "load") {
    tokens_.need(",");
    operand = exactly(type, expression());
  }
  tokens_.need(compares ? ", __ATOMIC_RELAXED , __ATOMIC_RELAXED ," : ", __ATOMIC_RELAXED ,");
  if (!tokens_.accept("__HIP_MEMORY_SCOPE_WORKGROUP") && !tokens_.accept("__HIP_MEMORY_SCOPE_AGENT")) {
    tokens_.need("__HIP_MEMORY_SCOPE_SYSTEM");
    if (name != "load" && name != "store") emit({.action = check_bus, .access = access_of(element)});
  }
  tokens_.need(")");

  kernel_.waits = true;
  const Term old =
      compute(atomic_action(name, type), type, {element.slots[0], operand, expected.slots[0]}, access_of(element));
  if (compares) emit({assign, expected.slots[0], {old.slots[0]}});
  return compares || name == "store" ? Term{} : old;
}

}  // namespace hip_standin
