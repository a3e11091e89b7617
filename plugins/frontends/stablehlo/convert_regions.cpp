// Converts the operations that have regions or call something.
#include <algorithm>

#include "common/index_maps.hpp"
#include "converter.hpp"

namespace accy::stablehlo {
namespace {

void reduce(Conversion& op) {
  const Block body = op.scalar_body();
  const size_t count = op.operands.size() / 2;
  widen_for_body(op, 0, count, body);
  widen_for_body(op, count, count, body);
  op.give(Code::Reduce, {op.array_as("dimensions", "dimensions")}, {body});
}

void scatter(Conversion& op) {
  static constexpr Field fields[] = {
      {"update_window_dims", "window_dims"},         {"inserted_window_dims", "collapsed_dims"},
      {"input_batching_dims", "operand_batch_dims"}, {"scatter_indices_batching_dims", "index_batch_dims"},
      {"scatter_dims_to_operand_dims", "index_map"}, {"index_vector_dim", "index_vector_dim", false}};
  const Block body = op.scalar_body();
  const size_t count = op.operands.size() / 2;
  widen_for_body(op, 0, count, body);
  widen_for_body(op, count + 1, count, body);
  mlir_text::AttributeList attributes = op.fields("scatter_dimension_numbers", fields);
  attributes.push_back(named("unique", op.boolean(op.source.integer_or("unique_indices", 0) != 0)));
  in_terms_of(fields, [&] { op.give(Code::Scatter, attributes, {body}); });
}

void map(Conversion& op) {
  const Type result = op.declared();
  const size_t rank = result.rank();
  op.require(Ints(op.array("dimensions")) == counting(rank), "dimensions must list those of ", result, " in order");
  for (const Value operand : op.operands)
    op.require(operand.shape() == result.shape(), operand.type(), " and ", result, " must have the same shape");
  const std::vector<Attribute> maps(op.operands.size(), op.integers(identity_map(rank, rank)));
  // An accy.map has one result, so each part of a complex one gets its own.
  std::vector<Value> parts(op.declared_parts().size());
  for (size_t i = 0; i < parts.size(); ++i) {
    const Block body = op.scalar_body();
    if (const Op yield = body.last(); parts.size() > 1 && yield.operands().size() == parts.size()) {
      Builder(yield).yield({yield.operand(i)});
      yield.erase();
    }
    parts[i] = op.create(Code::Map, op.operands, {result}, {named("maps", op.list(maps))}, {body}).result();
  }
  op.give(parts);
}

void while_loop(Conversion& op) { op.give(Code::While, {}, op.regions()); }

void case_of(Conversion& op) {
  // Only the branch for one platform of an export need be convertible.
  const List<Block> branches = op.source.blocks();
  if (const Value index = op.operands[0];
      constant_of(index) && index.type() == op.tensor(DType::I32, {}) && !branches.empty()) {
    const uint64_t chosen = std::min<uint64_t>(constant_of(index).bits(), branches.size() - 1);
    return op.give(op.inline_region(branches[chosen], {}));
  }
  op.give(Code::Case, {}, op.regions());
}

void if_else(Conversion& op) {
  const Type condition = op.operands[0].type();
  op.require(condition == op.tensor(DType::I1, {}), "the condition must be a tensor<i1>, not a ", condition);
  const std::vector<Block> branches = op.regions();
  op.require(branches.size() == 2, "the number of regions must be 2, not ", branches.size());
  op.operands[0] = op.convert(op.apply(Code::Not, op.operands), DType::I32);
  op.give(Code::Case, {}, branches);
}

void identity(Conversion& op) { op.give(op.operands); }
void call(Conversion& op) { op.call("callee"); }

void composite(Conversion& op) {
  const std::string_view name = op.source.attribute("name").text();
  if (const Operation* known = name.starts_with("chlo.") ? find_operation(name) : nullptr) return op.run(*known);
  convert_foreign_composite(op, name);
}

void custom_call(Conversion& op) {
  const std::string_view target = op.source.attribute("call_target_name").text();
  if (target.starts_with("check.")) return convert_check_call(op, target);
  for (const std::string_view annotation :
       {"Sharding", "xla.sdy.FuncResultSharding", "annotate_device_placement", "LayoutConstraint"})
    if (target == annotation) return identity(op);
  if (const Operation* known = find_linalg_call(target)) return known->convert(op);
  if (target == "ApproxTopK") return approx_top_k(op);
  convert_foreign_call(op, target);
}

constexpr Operation operations[] = {
    {"func.call", variadic, call, form::call},
    {"sdy.reshard", 1, identity, form::sharding},
    {"sdy.sharding_constraint", 1, identity, form::sharding},
    {"stablehlo.case", 1, case_of},
    {"stablehlo.composite", variadic, composite, form::composite},
    {"stablehlo.custom_call", variadic, custom_call, form::custom_call},
    {"stablehlo.if", 1, if_else},
    {"stablehlo.map", variadic, map},
    {"stablehlo.optimization_barrier", variadic, identity},
    {"stablehlo.reduce", variadic, reduce, form::reduce},
    {"stablehlo.scatter", variadic, scatter},
    {"stablehlo.while", variadic, while_loop, form::while_loop},
};

}  // namespace

void widen_for_body(Conversion& op, size_t first, size_t count, Block body) {
  const Values arguments = body.arguments();
  for (size_t i = 0; i < count && i < arguments.size() && first + i < op.operands.size(); ++i) {
    Value& operand = op.operands[first + i];
    const DType narrow = operand.dtype();
    const DType wide = arguments[i].dtype();
    const bool same_class = is_float(narrow) ? is_float(wide) : is_integer(narrow) && is_integer(wide);
    if (same_class && byte_size(narrow) <= byte_size(wide)) operand = op.convert(operand, wide);
  }
}

List<Operation> region_operations() { return operations; }

}  // namespace accy::stablehlo
