// The walk over functions and blocks, and the wording of its errors.
#include "converter.hpp"

namespace accy::stablehlo {
namespace {

/// An operation that a plugin defines stays as it is.
void keep_operation(Conversion& op) {
  const Op source = op.source;
  if (has_complex(source.operands()) || has_complex(source.results()))
    op.unsupported("the operations of plugins take no complex values");
  const std::vector<Block> regions = op.regions();
  op.give(op.create(source.name(), op.operands, types_of(source.results()), source.attributes(), regions).results());
}

}  // namespace

void Converter::convert_program() {
  try {
    convert_entry(current_ = functions_.entry());
    target_.verify();
  } catch (const Error& error) {
    throw blamed_on_source(error);
  }
}

Error Converter::blamed_on_source(const Error& error) const {
  Op culprit = error.location.line == 0 ? current_ : Op();
  walk(source_.body(), [&](Op op) {
    if (!culprit && op.location().line == error.location.line && op.location().column == error.location.column)
      culprit = op;
  });
  if (!culprit) return error;

  std::string_view cause = error.message;
  const size_t colon = cause.find(": ");
  const bool names_own_op = cause.starts_with("accy.") || cause.starts_with("linalg.") || cause.starts_with("core.");
  if (colon != std::string_view::npos && (names_own_op || cause.substr(0, colon) == culprit.name()))
    cause.remove_prefix(colon + 2);
  return {error.code, concat(culprit.name(), ": ", cause), culprit.location()};
}

Block Converter::block_like(Block source) { return target_.block(parts_.of(source.arguments())); }

std::vector<Value> Converter::convert_function(Op function, Values arguments, Block into) {
  const Block body = function.block();
  if (const auto unread = unread_bodies_.find(body); unread != unread_bodies_.end())
    throw Error(unread->second.code, unread->second.message, unread->second.location);
  if (!body.first()) function.fail(concat("@", function.attribute("sym_name").text(), " has no body"));
  const size_t outer_most = most_size_;
  most_size_ = std::min(most_size_, size() + max_operations / functions_.copies_of(function));
  std::vector<Value> results = convert_block(body, arguments, into);
  most_size_ = outer_most;

  const Attribute declared = function.attribute("function_type");
  const Type actual = mlir_text::function_type(source_, types_of(body.arguments()), types_of(body.last().operands()));
  if (actual != declared.type())
    body.last().fail(concat("the function is declared as ", declared.type(), ", but this makes it ", actual));
  return results;
}

std::vector<Value> Converter::convert_block(Block source, Values arguments, Block into) {
  const Op last = source.last();
  if (!last || !is_return(last.name())) source.parent().fail("each region must end in a return");
  bind(source.arguments(), arguments);
  const Op outer = current_;
  for (Op op = source.first(); op != last; op = op.next()) convert_operation(current_ = op, into);
  current_ = outer;
  return converted_operands(last, into);
}

void Converter::convert_operation(Op op, Block into) {
  static constexpr Operation kept{{}, variadic, keep_operation};
  const Operation* operation = find_operation(op.name());
  if (!operation && op.def() && op.code() == Code::Other) operation = &kept;
  if (!operation && is_return(op.name())) op.fail("must be the last operation of its region");
  if (!operation) throw unsupported_operation(op.name(), op.location());
  // What a custom call names says more than its types do.
  if (operation->form != form::custom_call)
    for (const Value result : op.results()) parts_.count(result.type());
  Conversion(*this, op, into).run(*operation);
  if (size() > most_size_) fail_as_too_long(op);
}

std::vector<Value> Converter::converted_operands(Op op, Block into) {
  std::vector<Value> operands;
  operands.reserve(op.operands().size());
  for (const Value operand : op.operands()) {
    const Binding binding = operand.id() < bindings_.size() ? bindings_[operand.id()] : Binding();
    if (binding.first == Binding().first) op.fail("uses a value from outside its function");
    operands.insert(operands.end(), values_.begin() + binding.first, values_.begin() + binding.first + binding.count);
  }
  passed_ += operands.size();
  for (Value& value : operands) {
    if (value.type().kind() == ACCY_TYPE_OPAQUE && !takes_plugin_types(op))
      op.fail(concat("an operand is a ", value.type(), ", which only the operations of plugins take"));
    if (into == scalar_body_ && value.block() != into) {
      const Attribute constant = constant_of(value);
      if (!constant)
        op.fail("the body of a reduce, scatter or map may use only constants from outside", ACCY_ERROR_UNSUPPORTED);
      value = Builder(into, op.location()).constant(constant);
    }
  }
  return operands;
}

void Converter::bind(Values sources, Values parts) {
  auto first = static_cast<uint32_t>(values_.size());
  values_.insert(values_.end(), parts.begin(), parts.end());
  passed_ += parts.size();
  for (const Value part : parts) made_ = std::max<size_t>(made_, part.id());  // ids count the target's values
  for (const Value source : sources) {
    if (source.id() >= bindings_.size()) bindings_.resize(2 * size_t{source.id()} + 1);
    const auto count = static_cast<uint32_t>(parts_.count(source.type()));
    bindings_[source.id()] = {first, count};
    first += count;
  }
}

}  // namespace accy::stablehlo
