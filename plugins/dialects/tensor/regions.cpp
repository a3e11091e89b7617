// The rules of reduce, map, control flow and fusion.
#include <algorithm>

#include "common/index_maps.hpp"
#include "rules.hpp"

namespace accy::tensor {

std::vector<Type> elements_of(const OpCheck& op, Values values) {
  std::vector<Type> types;
  for (const Value value : values) types.push_back(op.module.tensor(value.dtype(), {}));
  return types;
}

void verify_scalar_body(const OpCheck& op, List<Type> arguments, List<Type> results) {
  op.require_region(0, arguments, results);
  for (const Op inner : op.blocks[0]) {
    const Code code = inner.code();
    if (code != Code::Constant && code != Code::Yield && code != Code::Other && !is_elementwise(code))
      op.fail(concat("the body may hold only constants and elementwise operations, not ", inner.name()),
              ACCY_ERROR_UNSUPPORTED);
    for (const Value result : inner.results()) {
      const Type type = result.type();
      if (type.kind() != ACCY_TYPE_TENSOR || type.rank() != 0)
        op.fail(concat("the body may compute only rank-0 tensors, not a ", type), ACCY_ERROR_UNSUPPORTED);
    }
  }
}

namespace {

void infer_reduce(OpCheck& op) {
  const size_t count = op.operands.size() / 2;
  op.require(count > 0 && op.operands.size() % 2 == 0, "needs inputs, and an initial value for each");
  op.require_counts(OpCheck::any, count, 1);
  const Ints input_shape = common_shape(op, 0, count);
  const Values inputs = op.operands.first(count);
  op.require_types(op.operands.last(count), elements_of(op, inputs), "the initial values");
  const Ints dimensions = op.positions("dimensions", input_shape.size());
  std::vector<int64_t> shape;
  for (int64_t i = 0; i < std::ssize(input_shape); ++i)
    if (!is_among(dimensions, i)) shape.push_back(input_shape[i]);
  for (const Value input : inputs) op.give(op.module.tensor(input.dtype(), shape));
}

void verify_map(const OpCheck& op) {
  op.require_counts(OpCheck::any, 1, 1);
  const Type result = static_tensor(op, op.result());
  const List<Attribute> maps = op.attribute("maps", ACCY_ATTRIBUTE_LIST, "a list").list();
  op.require(maps.size() == op.operands.size(), "needs one of `maps` for each operand");
  const size_t row_length = result.rank() + 1;
  for (size_t i = 0; i < maps.size(); ++i) {
    const Type operand = tensor_operand(op, i);
    const size_t length = operand.rank() * row_length;
    op.require(maps[i].kind() == ACCY_ATTRIBUTE_INTEGERS && maps[i].integers().size() == length, "the map from ",
               result, " to ", operand, " must be an array of ", length, " integers");
    const Ints map = maps[i].integers();
    for (size_t row = 0; row < operand.rank() && result.size() > 0; ++row)
      op.require(stays_within(map.subspan(row * row_length, row_length), result.shape(), operand.shape()[row]),
                 "the map ", map, " from ", result, " leaves dimension ", row, " of ", operand);
  }
  verify_scalar_body(op, elements_of(op, op.operands), elements_of(op, op.op.results()));
}

void infer_while(OpCheck& op) {
  op.require_counts(OpCheck::any, op.operands.size(), 2);
  for (const Value carried : op.operands) op.give(static_tensor(op, carried.type()));
}

void verify_while(const OpCheck& op) {
  if (op.has("trip_count")) op.integer("trip_count", 0);
  const std::vector<Type> carried = types_of(op.operands);
  op.require_region(0, carried, {op.module.tensor(DType::I1, {})});
  op.require_region(1, carried, carried);
}

void infer_case(OpCheck& op) {
  op.require_counts(1, OpCheck::any, OpCheck::any);
  op.require_types(op.operands, {op.module.tensor(DType::I32, {})}, "the index");
  op.give_branch_results();
  for (const Value result : op.yielded(0)) static_tensor(op, result.type());
}

void infer_fusion(OpCheck& op) {
  op.require_counts(OpCheck::any, OpCheck::any, 1);
  op.integer("rows", 0);
  for (const Value operand : op.operands) any_tensor(op, operand.type());
  op.require_types(op.blocks[0].arguments(), types_of(op.operands), "the arguments of the body");
  for (const Value result : op.yielded(0)) op.give(any_tensor(op, result.type()));
}

}  // namespace

void verify_combiner(const OpCheck& op) {
  const std::vector<Type> elements = elements_of(op, op.op.results());
  std::vector<Type> pairs = elements;
  pairs.insert(pairs.end(), elements.begin(), elements.end());
  verify_scalar_body(op, pairs, elements);
}

template <>
OpRules rules<Code::Reduce>() {
  return {.infer = infer_reduce, .verify = verify_combiner};
}
template <>
OpRules rules<Code::Map>() {
  return {.verify = verify_map};
}
template <>
OpRules rules<Code::While>() {
  return {.infer = infer_while, .verify = verify_while};
}
template <>
OpRules rules<Code::Case>() {
  return {.infer = infer_case};
}
template <>
OpRules rules<Code::Fusion>() {
  return {.infer = infer_fusion};
}

}  // namespace accy::tensor
