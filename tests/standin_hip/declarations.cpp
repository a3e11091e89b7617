// Definitions and statements.
#include <algorithm>
#include <utility>

#include "parser.hpp"

namespace hip_standin {
namespace {

constexpr std::pair<std::string_view, Scalar> fundamental_types[] = {
    {"signed char", Scalar::I8}, {"unsigned char", Scalar::U8},
    {"short", Scalar::I16},      {"unsigned short", Scalar::U16},
    {"int", Scalar::I32},        {"unsigned int", Scalar::U32},
    {"long long", Scalar::I64},  {"unsigned long long", Scalar::U64},
    {"float", Scalar::F32},      {"double", Scalar::F64},
};

}  // namespace

std::vector<Kernel> parse_source(std::string_view source, unsigned wave_size) {
  return Parser(source, wave_size).module();
}

std::vector<Kernel> Parser::module() {
  std::vector<Kernel> kernels;
  tokens_.need("namespace");
  tokens_.name();
  tokens_.need("{");
  while (!tokens_.accept("}")) {
    if (tokens_.accept("typedef")) {
      type_definition();
    } else if (tokens_.accept("static")) {
      function_definition();
    } else if (tokens_.need("extern \"C\" __attribute__ ( ("); tokens_.accept("device")) {
      tokens_.need(", const ) ) f64 __ocml_sqrt_f64 ( f64 ) ;");
    } else {
      kernels.push_back(kernel_definition());
    }
  }
  if (!tokens_.peek().empty()) tokens_.reject("expected the end");
  return kernels;
}

void Parser::type_definition() {
  if (types_.contains(tokens_.peek())) {
    Type vector = type();
    const std::string_view name = tokens_.name();
    tokens_.need("__attribute__ ( ( ext_vector_type (");
    vector.lanes = tokens_.number();
    if (!std::has_single_bit(vector.lanes) || vector.lanes > most_lanes)
      tokens_.reject("a vector has 2, 4, 8 or 16 lanes");
    types_[name] = vector;
    return tokens_.need(") ) ) ;");
  }
  std::string words(tokens_.name());
  while (tokens_.peek(1) != ";") words.append(" ").append(tokens_.name());
  const auto found = std::ranges::find(fundamental_types, words, [](const auto& row) { return row.first; });
  if (found == std::end(fundamental_types)) tokens_.reject("'" + words + "' is no type");
  types_[tokens_.name()] = {found->second};
  tokens_.need(";");
}

void Parser::function_definition() {
  tokens_.need("__attribute__ ( ( device , always_inline ) )");
  functions_[tokens_.peek(1)] = tokens_.position;
  while (tokens_.next() != "}") continue;  // it is read where it is called
}

Term Parser::inline_call(size_t definition, const std::vector<Term>& arguments) {
  const size_t caller = std::exchange(tokens_.position, definition);
  Names outer_names = std::exchange(names_, {});
  const size_t outer_count = declared_.size();
  const Scalar result = type().scalar;
  tokens_.name();
  for (const Term& argument : arguments) {
    tokens_.need(&argument == arguments.data() ? "(" : ",");
    const Scalar parameter_type = type().scalar;
    declare(tokens_.name(), value(parameter_type, exactly(parameter_type, argument)));
  }
  tokens_.need(") {");
  while (!tokens_.accept("return")) statement();
  const Slot returned = exactly(result, expression());
  tokens_.need("; }");
  tokens_.position = caller;
  names_ = std::move(outer_names);
  declared_.resize(outer_count);
  return value(result, returned);
}

Kernel Parser::kernel_definition() {
  kernel_ = {.wave_size = wave_size_};
  names_.clear();
  variables_.clear();
  tokens_.need("global , amdgpu_flat_work_group_size (");
  kernel_.threads = tokens_.number();
  tokens_.need(",");
  if (tokens_.number() != kernel_.threads || kernel_.threads < 1 || kernel_.threads > 1024)
    tokens_.reject("a block has one size, from 1 to 1024");
  tokens_.need(") ) ) void");
  kernel_.name = tokens_.name();
  tokens_.need("(");
  for (; !tokens_.accept(")"); ++kernel_.parameter_count) {
    if (kernel_.parameter_count) tokens_.need(",");
    parameter();
  }
  block();

  uint64_t shared_bytes = 0;
  for (const Buffer& buffer : kernel_.buffers) shared_bytes += buffer.shared_bytes;
  if (shared_bytes > 65536) tokens_.reject("a block has 65536 bytes of shared memory");
  return std::move(kernel_);
}

void Parser::parameter() {
  const bool is_constant = tokens_.accept("const");
  const Type element = type();
  if (!tokens_.accept("*")) {
    if (element != Type{Scalar::U64}) tokens_.reject("a parameter is a pointer or a u64");
    kernel_.scalar_parameters[kernel_.parameter_count] = kernel_.slot_count;
    return declare(tokens_.name(), value(Scalar::U64, kernel_.slot_count++));
  }
  const bool is_restricted = tokens_.accept("__restrict__");
  declare(tokens_.name(), {Term::Array, element, {}, static_cast<uint32_t>(kernel_.buffers.size()), is_constant});
  kernel_.buffers.push_back({.parameter = kernel_.parameter_count, .is_restricted = is_restricted});
}

Type Parser::type() {
  const auto found = types_.find(tokens_.peek());
  if (found == types_.end()) tokens_.reject("expected a type");
  tokens_.next();
  return found->second;
}

void Parser::declare(std::string_view name, const Term& term) {
  if (types_.contains(name) || !names_.emplace(name, term).second) tokens_.reject("a name is declared twice");
  declared_.push_back(name);
}

void Parser::block() {
  tokens_.need("{");
  const size_t outer_count = declared_.size();
  while (!tokens_.accept("}")) statement();
  for (; declared_.size() > outer_count; declared_.pop_back()) names_.erase(declared_.back());
}

void Parser::statement() {
  if (tokens_.peek() == "{") return block();
  if (tokens_.accept("if")) return conditional();
  if (tokens_.accept("while")) return loop();
  if (tokens_.accept("static")) {
    shared_declaration();
  } else if (tokens_.peek() == "__asm__" && tokens_.peek(1) == "volatile") {
    tokens_.need("__asm__ volatile ( \"\" : : : \"memory\" )");
  } else if (tokens_.accept("__asm__")) {
    tokens_.need("( \"\" : \"+v\" (");
    exactly(Scalar::F32, primary());
    tokens_.need(") )");
  } else if (const bool is_constant = tokens_.accept("const"); is_constant || types_.contains(tokens_.peek())) {
    local_declaration(is_constant);
  } else if (const Term left = unary(); left.kind != Term::Nothing) {
    tokens_.need("=");
    assignment(left, read(expression()));
  }
  tokens_.need(";");
}

void Parser::local_declaration(bool is_constant) {
  const Type declared = type();
  const std::string_view name = tokens_.name();
  const bool is_initialised = tokens_.accept("=");
  if (is_constant && !is_initialised) tokens_.reject("a constant needs a value");
  const Term initial = is_initialised ? read(expression()) : value(declared.scalar, constant(~uint64_t{0}));
  if (initial.type != declared) tokens_.reject("the value is not of the declared type");
  // A constant shares its registers with its value, unless those may change.
  if (is_constant && !variables_.contains(initial.slots[0])) return declare(name, initial);
  const Term variable{is_constant ? Term::Value : Term::Variable, declared, {kernel_.slot_count++}};
  emit({assign, variable.slots[0], {exactly(declared.scalar, initial)}});
  if (!is_constant) variables_.insert(variable.slots[0]);
  declare(name, variable);
}

void Parser::shared_declaration() {
  tokens_.need("__attribute__ ( ( shared , aligned (");
  const unsigned alignment = tokens_.number();
  tokens_.need(") ) )");
  const Type element = type();
  declare(tokens_.name(), {Term::Array, element, {}, static_cast<uint32_t>(kernel_.buffers.size())});
  tokens_.need("[");
  kernel_.buffers.push_back(
      {.shared_bytes = uint64_t{tokens_.number()} * size_of(element.scalar), .shared_alignment = alignment});
  tokens_.need("]");
}

void Parser::assignment(const Term& to, const Term& from) {
  if (to.type != from.type) tokens_.reject("the two sides of an assignment differ in type");
  if (to.kind == Term::Variable) {
    emit({assign, to.slots[0], {from.slots[0]}});
  } else if (to.kind == Term::Element && !to.is_read_only) {
    Operands operands{to.slots[0]};
    std::copy(from.slots.begin(), from.slots.end(), operands.begin() + 1);
    emit({store, 0, operands, access_of(to)});
  } else {
    tokens_.reject("this cannot be assigned to");
  }
}

void Parser::conditional() {
  emit({remember});
  size_t skip = emit({narrow, 0, {condition()}});
  statement();
  if (tokens_.accept("else")) {
    land(skip);
    skip = emit({flip});
    statement();
  }
  land(skip);
  emit({rejoin});
}

void Parser::loop() {
  const size_t top = emit({remember}) + 1;
  const size_t leave = emit({narrow, 0, {condition()}});
  statement();
  emit({.action = jump, .target = top});
  land(leave);
  emit({rejoin});
}

Slot Parser::condition() {
  tokens_.need("(");
  const Slot slot = exactly(Scalar::Bool, expression());
  tokens_.need(")");
  return slot;
}

}  // namespace hip_standin
