// The table of exact rules, and what their authors share.
#include "exact_rules/tables.hpp"

namespace accy {

List<ExactRule> exact_rules() {
  static const std::vector<ExactRule> all = [] {
    std::vector<ExactRule> rules = elementwise_rules().copy();
    for (const ExactRule& rule : layout_rules()) rules.push_back(rule);
    return rules;
  }();
  return all;
}

bool counts_up(Ints numbers) {
  for (size_t i = 0; i < numbers.size(); ++i)
    if (numbers[i] != static_cast<int64_t>(i)) return false;
  return true;
}

Value make_slice(const Builder& builder, Value source, Ints starts, Ints strides, Ints shape) {
  Numbers limits;
  for (size_t i = 0; i < shape.size(); ++i) limits.push_back(starts[i] + (shape[i] - 1) * strides[i] + 1);
  return builder.slice(source, starts, limits, strides);
}

bool is_uniform(Value value) {
  return splat_of(value) || (value.op().code() == Code::Broadcast && value.op().operand(0).type().rank() == 0);
}

Value apply_to_sources(Op op, Ints shape) {
  const Builder builder(op);
  std::vector<Value> sources;
  for (const Value operand : op.operands()) {
    if (const auto bits = splat_of(operand)) {
      sources.push_back(make_splat(builder, builder.tensor(operand.dtype(), shape), *bits));
    } else {
      const Value source = operand.op().operand(0);
      sources.push_back(source.shape() == shape ? source : builder.broadcast(source, shape, {}));
    }
  }
  return builder.create(op.code(), sources, {builder.tensor(op.result().dtype(), shape)}, op.attributes()).result();
}

}  // namespace accy
