// What converters use: the source operation's attributes and regions, and the check of their results.
#include <accy/types.hpp>
#include <algorithm>

#include "constants.hpp"

namespace accy::stablehlo {
namespace {

/// For tensors of different modules.
bool same_type(Type a, Type b) { return a.kind() == b.kind() && a.dtype() == b.dtype() && a.shape() == b.shape(); }

}  // namespace

void Conversion::run(const Operation& operation) {
  const Values sources = source.operands();
  if (operation.operand_count != variadic) {
    require(std::ssize(sources) == operation.operand_count, "the number of operands must be ", operation.operand_count,
            ", not ", sources.size());
    for (const Value operand : sources)
      require(operand.type().kind() == ACCY_TYPE_TENSOR, "works on tensors, not on ", operand.type());
  }
  if (has_complex(sources) || has_complex(source.results())) return convert_complex(*this, operation);
  operation.convert(*this);
}

void Conversion::run_on_each_part(void (*converter)(Conversion&)) {
  std::array<std::vector<Value>, 2> sides;
  for (size_t next = 0; const Value operand : source.operands()) {
    require(operand.type().kind() == ACCY_TYPE_TENSOR, "works on tensors, not on ", operand.type());
    require(!is_float(operand.dtype()), "a ", operand.type(), " does not go with complex numbers");
    sides[0].push_back(operands[next]);
    next += part_types().count(operand.type());
    sides[1].push_back(operands[next - 1]);
  }
  std::array<Value, 2> results;
  for (size_t i = 0; i < sides.size(); ++i) {
    operands = sides[i];
    given_part_ = &results[i];
    converter(*this);
  }
  given_part_ = nullptr;
  give(results);
}

Values Conversion::parts_of(size_t operand) const {
  size_t first = 0;
  for (size_t i = 0; i < operand; ++i) first += part_types().count(source.operand(i).type());
  return Values(operands).subspan(first, part_types().count(source.operand(operand).type()));
}

Type Conversion::declared() const {
  require(source.results().size() == 1, "the number of results must be 1, not ", source.results().size());
  const Type type = source.result().type();
  require(type.kind() == ACCY_TYPE_TENSOR, "gives a tensor, not a ", type);
  return is_complex(type.dtype()) ? part_type(source.module(), type) : type;
}

std::vector<Type> Conversion::declared_parts() const { return part_types().of(source.results()); }

void Conversion::give(Code code, Attributes attributes, List<Block> blocks) {
  size_t count = 0;
  for (const Value result : source.results()) count += part_types().count(result.type());
  // Without a result nothing is inferred, and so nothing is checked.
  require(count > 0 || code == Code::While || code == Code::Case, "must give a result");
  give(infer(code, operands, given_part_ ? 1 : count, attributes, blocks).results());
}

void Conversion::give(Values results) {
  if (given_part_) {
    *given_part_ = results[0];
    return;
  }
  const std::vector<Type> declared = declared_parts();
  require(results.size() == declared.size(), "the number of results must be ", results.size(), ", not ",
          declared.size());
  for (size_t i = 0; i < results.size(); ++i) {
    if (!same_type(results[i].type(), declared[i]) && !same_type(storage_type(*this, results[i].type()), declared[i]))
      source.fail(concat(results.size() == 1 ? "the result" : concat("result ", i), " is a ", results[i].type(),
                         ", but is declared as a ", declared[i]));
  }
  converter_.bind(source.results(), results);
}

std::vector<int64_t> Conversion::array(std::string_view name) const {
  const Attribute found = source.attribute(name);
  if (found.kind() == ACCY_ATTRIBUTE_INTEGERS) return found.integers().copy();
  require(found.kind() == ACCY_ATTRIBUTE_ELEMENTS && is_integer(found.type().dtype()) && found.type().rank() == 1, name,
          " must be an array of integers");
  return integer_elements(*this, found, name);
}

accy_named_attribute Conversion::array_as(std::string_view new_name, std::string_view name) const {
  return named(new_name, integers(array(name)));
}

Attributes Conversion::entries(std::string_view name) const {
  const Attribute found = source.attribute(name);
  if (found.kind() == ACCY_ATTRIBUTE_DICTIONARY) return found.entries();
  const Module module = source.module();
  mlir_text::AttributeList entries;
  read_fields(name, [&](std::string_view field, mlir_text::Scanner& text) {
    entries.push_back(
        named(field, text.peek() == '[' ? module.integers(text.integer_list()) : module.integer(text.integer())));
  });
  return module.attribute(ACCY_ATTRIBUTE_DICTIONARY, {}, entries.data(), entries.size()).entries();
}

void Conversion::read_attribute(std::string_view name, Callback<void(mlir_text::Scanner&)> read) const {
  const Attribute found = source.attribute(name);
  try {
    mlir_text::Scanner text(found.text());
    text.prefixed_name('#', "a dialect's attribute");
    read(text);
  } catch (const Error& error) {  // its location is within the attribute
    source.fail(concat("in ", name, ": ", error.message));
  }
}

void Conversion::read_fields(std::string_view name, Callback<void(std::string_view, mlir_text::Scanner&)> read) const {
  read_attribute(name, [&](mlir_text::Scanner& text) {
    text.list('<', '>', [&] {
      const std::string_view field = text.word("a name");
      text.expect('=');
      read(field, text);
    });
  });
}

mlir_text::AttributeList Conversion::fields(std::string_view name, List<Field> known) const {
  const Attributes given = entries(name);
  for (const accy_named_attribute& entry : given)
    require(std::ranges::count(known, view(entry.name), &Field::name) == 1, name, " has no field '", entry.name, "'");
  mlir_text::AttributeList renamed;
  for (const Field& field : known) {
    const Attribute value = find(given, field.name);
    const Attribute absent = field.is_array ? integers({}) : integer(0);
    renamed.push_back(named(field.becomes, value ? value : absent));
  }
  return renamed;
}

void in_terms_of(List<Field> fields, Callback<void()> build) {
  try {
    build();
  } catch (Error& error) {
    for (const Field& field : fields) {
      const size_t found = error.message.find(concat(' ', field.becomes, ' '));
      if (found != std::string::npos) error.message.replace(found + 1, field.becomes.size(), field.name);
    }
    throw;
  }
}

std::string_view Conversion::enumerator(std::string_view name) const {
  const Attribute found = source.attribute(name);
  require(found.kind() == ACCY_ATTRIBUTE_OPAQUE && found.text().ends_with('>'), name, " must be a #stablehlo<...>");
  std::string_view text = found.text();
  text = text.substr(0, text.find_last_not_of("> \t\r\n") + 1);
  return text.substr(text.find_last_of("< \t\r\n") + 1);
}

Block Conversion::convert_region(Block region, bool is_scalar_body) {
  const Block block = converter_.block_like(region);
  const Block outer = std::exchange(converter_.scalar_body_, is_scalar_body ? block : Block());
  Builder(block, location).yield(converter_.convert_block(region, block.arguments(), block));
  converter_.scalar_body_ = outer;
  return block;
}

std::vector<Block> Conversion::regions() {
  std::vector<Block> blocks;
  for (const Block region : source.blocks()) blocks.push_back(convert_region(region, false));
  return blocks;
}

Block Conversion::scalar_body() {
  require(source.blocks().size() == 1, "the number of regions must be 1, not ", source.blocks().size());
  return convert_region(source.block(), true);
}

Op Conversion::function_named(Attribute symbol, std::string_view attribute) const {
  require(symbol.kind() == ACCY_ATTRIBUTE_SYMBOL, attribute, " must name a function, as @name does");
  const Op function = converter_.functions_.find(symbol.text());
  require(static_cast<bool>(function), "there is no function @", symbol.text());
  return function;
}

Block Conversion::scalar_function(Attribute symbol) {
  const Op function = function_named(symbol, "a called computation");
  const Block block = converter_.block_like(function.block());
  const Block outer = std::exchange(converter_.scalar_body_, block);
  Builder(block, location).yield(converter_.convert_function(function, block.arguments(), block));
  converter_.scalar_body_ = outer;
  return block;
}

std::vector<Value> Conversion::inline_region(Block region, Values arguments) {
  require(std::ranges::equal(part_types().of(region.arguments()), types_of(arguments), same_type),
          "a region has the wrong arguments");
  return converter_.convert_block(region, arguments, Block(cursor.block));
}

std::vector<Value> Conversion::inline_call(std::string_view attribute, Block into) {
  const Attribute callee = source.attribute(attribute);
  const Op function = function_named(callee, attribute);
  const Values parameters = function.block().arguments();
  // A function without a body has no arguments to compare, and gets its own error.
  if (function.block().first() && !std::ranges::equal(parameters, source.operands(), {}, &Value::type, &Value::type))
    source.fail(
        concat("@", callee.text(), " is a ", function.attribute("function_type").type(), ", but is called as ",
               mlir_text::function_type(source.module(), types_of(source.operands()), types_of(source.results()))));
  return converter_.convert_function(function, operands, into);
}

}  // namespace accy::stablehlo
