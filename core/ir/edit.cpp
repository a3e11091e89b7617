// Keeps blocks' lists of operations and values' lists of uses in step with each edit.
#include "ir/edit.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include "support/abi.hpp"

namespace accy::core {
namespace {

/// What errors may quote. The rest of a long line is the elements of a constant.
std::string starts_of_lines(std::string_view text) {
  constexpr size_t longest_line = 16 << 10;
  std::string kept;
  while (!text.empty()) {
    const size_t length = std::min(text.find('\n'), text.size());
    kept.append(text.substr(0, std::min(length, longest_line))).push_back('\n');
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return kept;
}

void link(Use& use, accy_value& value) {
  use.next = value.first_use;
  use.link = &value.first_use;
  if (use.next) use.next->link = &use.next;
  value.first_use = &use;
  ++value.use_count;
}

void unlink(Use& use, accy_value& value) {
  if (!use.link) return;
  *use.link = use.next;
  if (use.next) use.next->link = use.link;
  use.link = nullptr;
  --value.use_count;
}

void insert(accy_op& op, accy_cursor at) {
  op.parent = at.block;
  op.next = at.before;
  op.previous = at.before ? at.before->previous : at.block->last;
  (op.previous ? op.previous->next : at.block->first) = &op;
  (op.next ? op.next->previous : at.block->last) = &op;
  ++op.module->revision;
}

void detach(accy_op& op) {
  if (!op.parent) return;
  (op.previous ? op.previous->next : op.parent->first) = op.next;
  (op.next ? op.next->previous : op.parent->last) = op.previous;
  op.parent = nullptr;
  op.previous = op.next = nullptr;
  ++op.module->revision;
}

void drop_operands(accy_op& op) {
  for (size_t i = 0; i < op.operand_count; ++i) unlink(op.uses[i], *op.operands[i]);
  for (size_t i = 0; i < op.block_count; ++i)
    for (accy_op* inner = op.blocks[i]->first; inner; inner = inner->next) drop_operands(*inner);
}

/// The results of `op`, or the arguments of `block`.
accy_value** make_values(accy_module& module, List<const accy_type*> types, accy_op* op, accy_block* block) {
  auto** values = module.arena.allocate<accy_value*>(types.size());
  for (uint32_t i = 0; i < types.size(); ++i) {
    const accy_type* type = module.interner.own(types[i]);
    values[i] = module.arena.copy(accy_value{{sizeof(accy_value_info), module.value_count++, type, op, block, i, 0}});
  }
  return values;
}

template <class T>
T* copy_list(accy_module& module, const T* items, size_t count) {
  T* copy = module.arena.allocate<T>(count);
  std::copy_n(items, count, copy);
  return copy;
}

void check_parts(accy_cursor at, const accy_op_spec& spec) {
  const accy_module* module = at.block->module;
  if (spec.name.size == 0) fail(ACCY_ERROR_INVALID_ARGUMENT, "an operation has no name");
  if (at.before && at.before->parent != at.block)
    fail(ACCY_ERROR_INVALID_ARGUMENT, "the cursor stands before an operation that is erased or in another block");
  for (const accy_value* operand : required_list(spec.operands, spec.operand_count, "the list of operands")) {
    if ((required(operand, "an operand").op ? operand->op->module : operand->block->module) != module)
      fail(ACCY_ERROR_INVALID_ARGUMENT, "an operand belongs to another module");
  }
  for (const accy_block* block : required_list(spec.blocks, spec.block_count, "the list of blocks")) {
    if (required(block, "a block").parent || block->module != module || block == &module->body || block == at.block)
      fail(ACCY_ERROR_INVALID_ARGUMENT, "a block to adopt must be detached, and of the same module");
  }
  required_list(spec.attributes, spec.attribute_count, "the list of attributes");
}

// All that can fail comes before the operation is linked to anything.
accy_op* build(accy_cursor at, const accy_op_spec& spec, const OpDef* definition) {
  check_parts(at, spec);
  accy_module& module = *at.block->module;
  const accy_type* const* types = spec.result_types;
  if (!types && spec.result_count) {
    if (!definition)
      fail(ACCY_ERROR_NOT_FOUND, "no plugin defines this operation", module.host->registry.absent_plugins());
    if (!definition->infer) fail(ACCY_ERROR_INVALID_PROGRAM, "its result types must be given");
    auto** inferred = module.arena.allocate<const accy_type*>(spec.result_count);
    infer_types(module, *definition, spec, inferred);
    types = inferred;
  }

  accy_op* op = module.arena.allocate<accy_op>();
  auto* attributes = module.arena.allocate<accy_named_attribute>(spec.attribute_count);
  new (op) accy_op{
      {.size = sizeof(accy_op_info),
       .code = definition ? definition->code : 0,
       .def = definition,
       .name = definition ? definition->name : module.interner.bytes(view(spec.name)),
       .location = spec.location,
       .module = &module,
       .operands = copy_list(module, spec.operands, spec.operand_count),
       .operand_count = spec.operand_count,
       .results = make_values(module, {types, spec.result_count}, op, nullptr),
       .result_count = spec.result_count,
       .attributes = attributes,
       .attribute_count = attributes ? module.interner.own({spec.attributes, spec.attribute_count}, attributes) : 0,
       .blocks = copy_list(module, spec.blocks, spec.block_count),
       .block_count = spec.block_count},
      module.arena.allocate<Use>(spec.operand_count)};

  for (size_t i = 0; i < op->operand_count; ++i) link(*new (&op->uses[i]) Use{op}, *op->operands[i]);
  for (size_t i = 0; i < op->block_count; ++i) op->blocks[i]->parent = op;
  insert(*op, at);
  return op;
}

std::vector<const accy_type*> value_types(accy_value* const* values, size_t count) {
  std::vector<const accy_type*> types(count);
  for (size_t i = 0; i < count; ++i) types[i] = values[i]->type;
  return types;
}

class Cloner {
 public:
  accy_op* clone(accy_cursor at, const accy_op& op, accy_value* const* operands) {
    std::vector<accy_block*> blocks(op.block_count);
    for (size_t i = 0; i < op.block_count; ++i) blocks[i] = clone(*at.block->module, *op.blocks[i]);
    const auto types = value_types(op.results, op.result_count);
    accy_op_spec spec = spec_of(op);
    spec.operands = operands;
    spec.blocks = blocks.data();
    spec.result_types = types.data();
    return make_op(at, spec);
  }

 private:
  accy_block* clone(accy_module& module, const accy_block& block) {
    accy_block* copy = make_block(module, value_types(block.arguments, block.argument_count));
    for (size_t i = 0; i < block.argument_count; ++i) copies_.emplace(block.arguments[i], copy->arguments[i]);
    std::vector<accy_value*> operands;
    for (const accy_op* op = block.first; op; op = op->next) {
      operands.assign(op->operands, op->operands + op->operand_count);
      for (accy_value*& operand : operands)
        if (const auto found = copies_.find(operand); found != copies_.end()) operand = found->second;
      const accy_op* made = clone({copy, nullptr}, *op, operands.data());
      for (size_t i = 0; i < op->result_count; ++i) copies_.emplace(op->results[i], made->results[i]);
    }
    return copy;
  }

  boost::unordered_flat_map<const accy_value*, accy_value*> copies_;
};

}  // namespace

void blame(accy_string name, accy_location location, const Error& error) {
  const bool is_named =
      error.message.starts_with(view(name)) || (error.location.line && error.location.line != location.line);
  Error blamed = reworded(error, is_named ? error.message : concat(name, ": ", error.message));
  if (blamed.location.line == 0) blamed.location = location;
  throw Error(std::move(blamed));
}

accy_op_spec spec_of(const accy_op& op) {
  return {sizeof(accy_op_spec), op.name,   op.location,    op.operands, op.operand_count, op.attributes,
          op.attribute_count,   op.blocks, op.block_count, nullptr,     op.result_count};
}

void infer_types(accy_module& module, const OpDef& definition, const accy_op_spec& spec, const accy_type** types) {
  std::fill_n(types, spec.result_count, nullptr);
  definition.check(definition.infer(definition.data, &module, &spec, types));
  for (size_t i = 0; i < spec.result_count; ++i)
    if (!types[i]) fail(ACCY_ERROR_INVALID_PROGRAM, "cannot have ", counted(spec.result_count, "result"));
}

accy_block* make_block(accy_module& module, List<const accy_type*> argument_types) {
  accy_block* block = module.arena.copy(accy_block{{sizeof(accy_block_info), &module}});
  block->arguments = make_values(module, argument_types, nullptr, block);
  block->argument_count = argument_types.size();
  return block;
}

accy_op* make_op(accy_cursor at, const accy_op_spec& spec) {
  const accy_module& module = *required(at.block, "the cursor's block").module;
  stop_if_cancelled(module);
  try {
    return build(at, spec, module.host->registry.find_op(view(spec.name)));
  } catch (const Error& error) {
    blame(spec.name, spec.location, error);
  }
}

accy_op* clone_op(accy_cursor at, const accy_op& op, accy_value* const* operands) {
  required(at.block, "the cursor's block");
  return Cloner().clone(at, op, operands);
}

void set_attribute(accy_op& op, std::string_view name, const accy_attribute* value) {
  // The old list stays as it is, for those who are reading it.
  auto* entries = op.module->arena.allocate<accy_named_attribute>(op.attribute_count + 1);
  size_t count = 0;
  for (const accy_named_attribute& entry : Attributes(op.attributes, op.attribute_count))
    if (view(entry.name) != name) entries[count++] = entry;
  entries[count++] = {c_string(name), value};
  op.attribute_count = op.module->interner.own({entries, count}, entries);
  op.attributes = entries;
  ++op.module->revision;
}

void set_operand(accy_op* op, size_t index, accy_value* value) {
  Use& use = op->uses[index];
  if (!use.link) return;
  unlink(use, *op->operands[index]);
  const_cast<accy_value**>(op->operands)[index] = value;
  link(use, *value);
  ++op->module->revision;
}

void replace_uses(accy_value* value, accy_value* replacement) {
  if (value == replacement) return;
  while (const Use* use = value->first_use) set_operand(use->user, use - use->user->uses, replacement);
}

void move_op(accy_op* op, accy_cursor to) {
  if (to.before == op) return;
  detach(*op);
  insert(*op, to);
}

void erase_op(accy_op& op) {
  for (size_t i = 0; i < op.result_count; ++i)
    if (const Use* use = op.results[i]->first_use)
      Op(&op).fail(concat("cannot be erased while ", use->user->name, " uses its result"), ACCY_ERROR_INVALID_ARGUMENT);
  drop_operands(op);
  detach(op);
}

}  // namespace accy::core

accy_module::accy_module(accy_host& host, accy_source source)
    : host(&host),
      name(accy::view(source.name)),
      text(accy::core::starts_of_lines(accy::view(source.text))),
      body{{sizeof(accy_block_info), this}} {}
