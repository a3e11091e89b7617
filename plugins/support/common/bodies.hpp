// The bodies that passes and frontends give to the operations that they build.
#pragma once

#include <accy/builder.hpp>
#include <unordered_map>

namespace accy {

/// That of a reduce, a scan or a scatter of one input, whose elements are combined by one operation.
inline Block combining_body(const Builder& at, Code combiner, DType dtype) {
  const Type element = at.tensor(dtype, {});
  const Block body = at.block({element, element});
  const Builder inside(body, at.location);
  inside.yield({inside.apply(combiner, body.arguments())});
  return body;
}

/// A detached copy of a body that uses nothing from outside.
inline Block copy_of_body(const Builder& at, Block original) {
  const Block body = at.block(types_of(original.arguments()));
  std::unordered_map<Value, Value, HandleHash> copies;
  for (const Value argument : original.arguments()) copies[argument] = body.argument(argument.index());
  for (const Op op : original) {
    std::vector<Value> operands = op.operands().copy();
    for (Value& operand : operands) operand = copies.at(operand);
    const Op copy = Builder(body).clone(op, operands);
    for (const Value result : op.results()) copies[result] = copy.result(result.index());
  }
  return body;
}

}  // namespace accy
