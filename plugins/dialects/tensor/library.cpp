// The rules of the operations that the library plugins implement, and of the launches that they become.
#include "rules.hpp"

namespace accy::tensor {
namespace {

/// Checks the first `count` operands, which are sorted or scanned along `dimension`, and returns their shape.
std::vector<int64_t> input_shape(const OpCheck& op, size_t count) {
  const Ints shape = common_shape(op, 0, count);
  const int64_t dimension = op.integer("dimension");
  op.require(static_cast<uint64_t>(dimension) < shape.size(), op.operand(0), " has no dimension ", dimension);
  return shape.copy();
}

void infer_sort(OpCheck& op) {
  op.require(!op.operands.empty(), "needs inputs");
  op.require_counts(OpCheck::any, op.operands.size(), 1);
  input_shape(op, op.operands.size());
  op.give_types_of(op.operands);
}

void infer_top_k(OpCheck& op) {
  op.require(!op.operands.empty(), "needs inputs");
  op.require_counts(OpCheck::any, op.operands.size(), 1);
  std::vector<int64_t> shape = input_shape(op, op.operands.size());
  int64_t& extent = shape[op.integer("dimension")];
  extent = op.integer("k", 0, extent);
  for (const Value input : op.operands) op.give(op.module.tensor(input.dtype(), shape));
}

void verify_comparator(const OpCheck& op) {
  std::vector<Type> pairs;
  for (const Type element : elements_of(op, op.operands)) pairs.insert(pairs.end(), 2, element);
  verify_scalar_body(op, pairs, {op.module.tensor(DType::I1, {})});
}

void infer_scan(OpCheck& op) {
  const size_t count = op.operands.size() / 2;
  op.require(count > 0 && op.operands.size() % 2 == 0, "needs inputs, and an initial value for each");
  op.require_counts(OpCheck::any, count, 1);
  input_shape(op, count);
  op.boolean("reverse");
  const Values inputs = op.operands.first(count);
  op.require_types(op.operands.last(count), elements_of(op, inputs), "the initial values");
  op.give_types_of(inputs);
}

void verify_launch(const OpCheck& op) {
  op.require_counts(OpCheck::any, OpCheck::any);
  op.attribute("kernel", ACCY_ATTRIBUTE_STRING, "a string");
  if (op.has("blocks") && op.op.find("blocks").kind() == ACCY_ATTRIBUTE_INTEGERS) {
    op.integers("blocks", 3);  // of an authored kernel
  } else {
    op.integer("blocks", 1);
    op.integer("cost", 0);
  }
  for (const Values values : {op.operands, op.op.results()})
    for (const Value value : values) static_tensor(op, value.type());
  if (!op.has("ties")) return;
  const Ints ties = op.integers("ties", op.result_count);
  for (size_t i = 0; i < ties.size(); ++i) {
    if (ties[i] == -1) continue;
    op.require(static_cast<uint64_t>(ties[i]) < op.operands.size() && op.operand(ties[i]) == op.result(i), "result ", i,
               " must be tied to an operand that is a ", op.result(i), ", or to -1");
  }
}

}  // namespace

template <>
OpRules rules<Code::Sort>() {
  return {.infer = infer_sort, .verify = verify_comparator};
}
template <>
OpRules rules<Code::TopK>() {
  return {.infer = infer_top_k, .verify = verify_comparator};
}
template <>
OpRules rules<Code::Scan>() {
  return {.infer = infer_scan, .verify = verify_combiner};
}
template <>
OpRules rules<Code::Launch>() {
  return {.verify = verify_launch};
}

}  // namespace accy::tensor
