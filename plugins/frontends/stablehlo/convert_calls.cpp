// Converts the custom calls and composites that go to a plugin's operation or to a handler.
#include <accy/handler.hpp>
#include <accy/types.hpp>
#include <algorithm>

#include "complex.hpp"
#include "converter.hpp"

namespace accy::stablehlo {
namespace {

using mlir_text::AttributeList;
using mlir_text::Scanner;

bool names_operation(Module module, std::string_view name) {
  const accy_op_def* def = calls_api().find_op(module.raw(), c_string(name));
  return def && (def->code == 0 || name.starts_with("accy."));
}

bool has_handler(Module module, std::string_view name) { return calls_api().has_handler(module.raw(), c_string(name)); }

/// JAX writes a dictionary of attributes as mhlo.backend_config, beside an empty backend_config.
AttributeList own_attributes(Op source) {
  AttributeList attributes;
  for (const std::string_view name : {"backend_config", "mhlo.backend_config", "composite_attributes"}) {
    const Attribute found = source.find(name);
    if (!found || (found.kind() == ACCY_ATTRIBUTE_STRING && found.text().empty())) continue;
    if (found.kind() != ACCY_ATTRIBUTE_DICTIONARY) {
      attributes.push_back(named(name, found));
      continue;
    }
    for (const accy_named_attribute& entry : found.entries()) attributes.push_back(entry);
  }
  return attributes;
}

/// Lets `read` go through an attribute that the IR keeps as text.
void read_item(const Conversion& op, std::string_view list, Attribute item, Callback<void(Scanner&)> read) {
  try {
    Scanner text(item.text());
    read(text);
  } catch (const Error& error) {  // its location is within the attribute
    op.source.fail(concat("in ", list, ": ", error.message));
  }
}

/// A tensor of the program, and how the handler sees it.
struct Array {
  Type type;
  std::vector<int64_t> order;  // of the dimensions in memory, from major to minor

  Value from_parts(const Builder& builder, Values parts) const {
    const auto stored = [&](Value part) { return Tensor{&builder, transposed(builder, part, order)}; };
    return is_complex(type.dtype()) ? join_pairs({stored(parts[0]), stored(parts[1])}) : stored(parts[0]).value;
  }

  void append_parts(const Builder& builder, Value stored, std::vector<Value>& parts) const {
    std::vector<int64_t> inverse(order.size());
    for (int64_t i = 0; i < std::ssize(order); ++i) inverse[order[i]] = i;
    if (!is_complex(type.dtype())) return parts.push_back(transposed(builder, stored, inverse));
    for (const Value part : split_pairs(builder, stored).parts()) parts.push_back(transposed(builder, part, inverse));
  }

  Type stored_type(Module module) const {
    std::vector<int64_t> shape;
    for (const int64_t dimension : order) shape.push_back(type.shape()[dimension]);
    if (is_complex(type.dtype())) shape.push_back(2);
    return module.tensor(part_of(type.dtype()), shape);
  }

  static Value transposed(const Builder& builder, Value value, Ints order) {
    if (std::ranges::is_sorted(order)) return value;
    return builder.apply(Code::Transpose, {value}, {named("permutation", builder.integers(order))});
  }
};

/// The operands or the results of a call. Tuples are flattened, and tokens are left out.
class Side {
 public:
  Side(const Conversion& op, std::vector<Type> items, std::string_view layouts) : op_(op), items_(std::move(items)) {
    for (const Type item : items_)
      for (const Type tensor : op.part_types().tensors(item)) arrays.push_back({tensor, counting(tensor.rank())});
    if (const Attribute given = op.source.find(layouts)) read_layouts(layouts, given.list());
  }

  /// The positions in `arrays` of an item or, with a longer path, of an element of a tuple.
  std::vector<int64_t> positions(Ints path) const {
    std::vector<Type> choices = items_;
    size_t first = 0;
    for (size_t depth = 0; depth < path.size(); ++depth) {
      const int64_t index = path[depth];
      op_.require(index >= 0 && index < std::ssize(choices), "an alias names ", path, ", which does not exist");
      for (int64_t i = 0; i < index; ++i) first += count(choices[i]);
      if (depth + 1 == path.size()) return counting(count(choices[index]), first);
      choices = op_.part_types().elements(choices[index]);
    }
    return counting(arrays.size());
  }

  std::vector<Value> from_parts(const Builder& builder, Values parts) const {
    std::vector<Value> stored;
    for (const Array& array : arrays) {
      stored.push_back(array.from_parts(builder, parts));
      parts = parts.subspan(op_.part_types().count(array.type));
    }
    return stored;
  }

  std::vector<Array> arrays;

 private:
  size_t count(Type type) const { return op_.part_types().tensors(type).size(); }

  /// Each is written as `dense<[0, 1]> : tensor<2xindex>`, from minor to major.
  void read_layouts(std::string_view name, List<Attribute> layouts) {
    op_.require(layouts.size() == items_.size(), name, " must have ", items_.size(), " layouts, not ", layouts.size());
    for (size_t next = 0, i = 0; i < layouts.size(); next += count(items_[i++])) {
      std::vector<int64_t> order;
      read_item(op_, name, layouts[i], [&](Scanner& text) {
        text.expect("dense");
        text.expect('<');
        if (text.peek() != '>') order = text.peek() == '[' ? text.integer_list() : std::vector{text.integer()};
      });
      if (count(items_[i]) == 0) continue;
      op_.require(items_[i].kind() == ACCY_TYPE_TENSOR && std::ranges::is_permutation(order, arrays[next].order), "in ",
                  name, ": ", Ints(order), " is no layout of a ", items_[i]);
      arrays[next].order.assign(order.rbegin(), order.rend());
    }
  }

  const Conversion& op_;
  std::vector<Type> items_;
};

/// Layouts and aliases count a lone tuple's elements as the results.
std::vector<Type> result_items(const Conversion& op) {
  const std::vector<Type> types = types_of(op.source.results());
  return types.size() == 1 && types[0].text().starts_with("tuple") ? op.part_types().elements(types[0]) : types;
}

std::vector<int64_t> read_ties(const Conversion& op, const Side& operands, const Side& results) {
  constexpr std::string_view name = "output_operand_aliases";
  std::vector<int64_t> ties(results.arrays.size(), -1);
  if (!op.source.find(name)) return ties;
  for (const Attribute alias : op.source.attribute(name).list()) {
    std::vector<int64_t> result_path;
    std::vector<int64_t> operand_path{0};
    read_item(op, name, alias, [&](Scanner& text) {
      text.prefixed_name('#', "a #stablehlo.output_operand_alias");
      text.list('<', '>', [&] {
        if (text.accept("operand_index")) {
          text.expect('=');
          operand_path[0] = text.integer();
          return;
        }
        const bool is_of_result = text.accept("output_tuple_indices");
        if (!is_of_result) text.expect("operand_tuple_indices");
        text.expect('=');
        for (const int64_t index : text.integer_list()) (is_of_result ? result_path : operand_path).push_back(index);
      });
    });
    const std::vector<int64_t> from = operands.positions(operand_path);
    const std::vector<int64_t> to = results.positions(result_path);
    op.require(from.size() == to.size(), "an alias joins ", from.size(), " operands with ", to.size(), " results");
    for (size_t i = 0; i < to.size(); ++i) {
      op.require(ties[to[i]] < 0, "result ", to[i], " has two aliases");
      ties[to[i]] = from[i];
    }
  }
  return ties;
}

/// StableHLO knows only tensors, so it declares a result of a plugin's type as that type's storage.
std::vector<Type> result_types(const Conversion& op, std::string_view name, Attributes attributes) {
  std::vector<Type> declared = op.declared_parts();
  const accy_op_def& def = *calls_api().find_op(op.raw(), c_string(name));
  if (!def.infer || def.code != 0) return declared;
  const accy_op_spec spec{.size = sizeof spec,
                          .name = def.name,
                          .location = op.location,
                          .operands = raw_handles(Values(op.operands)),
                          .operand_count = op.operands.size(),
                          .attributes = attributes.data(),
                          .attribute_count = attributes.size(),
                          .result_count = declared.size()};
  std::vector<const accy_type*> inferred(declared.size() + 1);  // one spare, as the verifier has
  check(def.infer(def.data, op.raw(), &spec, inferred.data()));
  for (size_t i = 0; i < declared.size(); ++i)
    if (inferred[i] && storage_type(op, Type(inferred[i])).text() == declared[i].text())
      declared[i] = Type(inferred[i]);
  return declared;
}

void give_operation(Conversion& op, std::string_view name) {
  if (has_complex(op.source.operands()) || has_complex(op.source.results()))
    op.unsupported("the operations of plugins take no complex values");
  const AttributeList attributes = own_attributes(op.source);
  op.give(op.create(name, op.operands, result_types(op, name, attributes), attributes).results());
}

/// `decomposition` is the attribute that names what a backend without the handler runs, if there is one.
void give_call(Conversion& op, std::string_view name, std::string_view decomposition = {}) {
  const Side operands(op, types_of(op.source.operands()), "operand_layouts");
  const Side results(op, result_items(op), "result_layouts");
  const AttributeList own = own_attributes(op.source);
  AttributeList attributes{named("name", op.string(name)),
                           named("attributes", op.attribute(ACCY_ATTRIBUTE_DICTIONARY, {}, own.data(), own.size()))};
  if (const auto ties = read_ties(op, operands, results); std::ranges::count(ties, -1) < std::ssize(ties))
    attributes.push_back(named("ties", op.integers(ties)));
  std::vector<int64_t> complex;
  for (int64_t position = 0; const Side* side : {&operands, &results}) {
    for (const Array& array : side->arrays) {
      if (is_complex(array.type.dtype())) complex.push_back(position);
      ++position;
    }
  }
  if (!complex.empty()) attributes.push_back(named("complex", op.integers(complex)));

  std::vector<Type> types;
  for (const Array& array : results.arrays) types.push_back(array.stored_type(op));
  std::vector<Block> regions;
  if (!decomposition.empty()) {
    const Builder inside(regions.emplace_back(op.block()), op.location);
    inside.yield(results.from_parts(inside, op.inline_call(decomposition, regions[0])));
  }
  // A token leaves nothing behind, so the order that it stands for is kept as that of side effects.
  const auto is_token = [](Type type) { return type.text().find("!stablehlo.token") != std::string_view::npos; };
  bool is_ordered =
      op.source.integer_or("has_side_effect", 0) != 0 || std::ranges::any_of(types_of(op.source.results()), is_token);
  for (const Block region : regions)
    walk(region, [&](Op inner) { is_ordered |= inner.name() == ACCY_OP_ORDERED_CALL; });
  const Op call = op.create(is_ordered ? ACCY_OP_ORDERED_CALL : ACCY_OP_CALL, operands.from_parts(op, op.operands),
                            types, attributes, regions);
  std::vector<Value> parts;
  for (const Value result : call.results()) results.arrays[result.index()].append_parts(op, result, parts);
  op.give(parts);
}

/// Where it can be told without a backend that no handler will be found.
void refuse_if_foreign(const Conversion& op, std::string_view target) {
  std::string_view advice;
  if (target.starts_with("lapack_") || target.starts_with("cusolver_"))
    advice =
        ": it calls a vendor's library; for portable linear algebra, lower with "
        "jit(f, keep_unused=True).trace(...).lower(lowering_platforms=(\"tpu\",))";
  if (target.find("python") != std::string_view::npos && target.find("callback") != std::string_view::npos)
    advice = ": it calls back into Python, as jax.debug.print and jax.pure_callback do; remove that from the function";
  if (!advice.empty() || op.has_platforms())
    op.unsupported(concat("the target @", target, " is not supported", advice));
}

}  // namespace

bool takes_plugin_types(Op source) {
  const std::string_view name = source.name();
  if (name == "stablehlo.custom_call")
    return names_operation(source.module(), source.attribute("call_target_name").text());
  if (name == "stablehlo.composite") return names_operation(source.module(), source.attribute("name").text());
  return source.def() || name.starts_with("func.");
}

void convert_foreign_call(Conversion& op, std::string_view target) {
  if (names_operation(op, target)) return give_operation(op, target);
  if (!has_handler(op, target)) refuse_if_foreign(op, target);
  if (const Attribute called = op.source.find("called_computations"); called && !called.list().empty())
    op.unsupported(concat("the target @", target, " is not supported: a handler takes no called_computations"));
  give_call(op, target);
}

void convert_foreign_composite(Conversion& op, std::string_view name) {
  if (names_operation(op, name)) return give_operation(op, name);
  if (has_handler(op, name) && !op.is_in_scalar_body()) return give_call(op, name, "decomposition");
  op.call("decomposition");
}

}  // namespace accy::stablehlo
