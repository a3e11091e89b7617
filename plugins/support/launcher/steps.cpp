// What all steps have in common.
#include "launcher/steps.hpp"

#include <algorithm>

namespace accy::library {

Op routine_of(Block block) {
  const Block top = block.module().body();
  Op op = block.parent();
  while (op && op.parent() != top) op = op.parent().parent();
  return op;
}

void require_step(const OpCheck& op, size_t scalars, size_t read, size_t written) {
  op.require_counts(scalars + read + written, 0);
  require_operands(op, scalars, read);
}

void require_operands(const OpCheck& op, size_t scalars, size_t read) {
  const Op pipeline = routine_of(op.op.parent());
  op.require(pipeline.code() == Code::Pipeline, "must stand in a core.pipeline");
  for (size_t i = 0; i < op.operands.size(); ++i) {
    const Value operand = op.operands[i];
    const Type type = operand.type();
    if (i < scalars)
      op.require(type.kind() == ACCY_TYPE_SCALAR, "operand ", i, " must be a scalar, not ", type);
    else
      op.require(type.kind() == ACCY_TYPE_BUFFER && type.rank() == 1, "operand ", i,
                 " must be a buffer of rank 1, not ", type);
    if (i < scalars + read) continue;
    op.require(std::ranges::count(op.operands, operand) == 1, "cannot work in place: operand ", i,
               " is written, and is also another operand");
    const bool is_writable = operand.op()
                                 ? operand.op().code() == Code::PlanAlloc
                                 : is_among(pipeline.integers("writes"), static_cast<int64_t>(operand.index()));
    op.require(is_writable, "writes operand ", i, ", which the pipeline may only read");
  }
}

void require_dtype(const OpCheck& op, size_t operand, DType dtype) {
  op.require(op.operand(operand).dtype() == dtype, "operand ", operand, " must be of ", dtype, ", not ",
             op.operand(operand));
}

bool is_step(Op op, std::string_view dialect) {
  return op.code() == Code::Other && op.name().substr(0, op.name().find('.')) == dialect;
}

bool replace_steps(Module module, std::string_view dialect, Callback<void(Op)> expand) {
  bool changed = false;
  for (const Op routine : module.body()) {
    if (routine.code() != Code::Pipeline) continue;
    walk(routine.block(), [&](Op op) {
      if (!is_step(op, dialect)) return;
      expand(op);
      op.erase();
      changed = true;
    });
  }
  return changed;
}

std::optional<int64_t> known_integer(Value scalar) {
  if (scalar.op().code() != Code::PlanScalar) return {};
  return scalar.op().integer("value");
}

Extent extent_of(Op step, Value scalar, int64_t most) {
  if (const auto known = known_integer(scalar)) return *known;
  const Builder at(step);
  const bool is_wide = scalar.dtype() == DType::I64;
  return {at, is_wide ? scalar : at.create(Code::PlanConvert, {scalar}, {at.scalar(DType::I64)}).result(), most};
}

void require_at_most(Op step, const Extent& a, const Extent& b, std::string_view cause) {
  if (a.known() && b.known() && a.most() <= b.most()) return;
  const Builder at(step);
  at.create(Code::PlanRequire, {a.in(at), b.in(at)}, {},
            {named("message", at.string(concat(step.name(), ": ", cause)))});
}

Extent length_of(Op step, Values buffers) {
  const Builder at(step);
  const Op query = at.create(Code::PlanExtent, buffers, {at.scalar(DType::I64)}, {named("dimension", at.integer(0))});
  const Extent length(at, query.result(), ACCY_LIBRARY_MAX_LENGTH);
  require_at_most(step, length, ACCY_LIBRARY_MAX_LENGTH, "a buffer has too many elements");
  return length;
}

void require_length(Op step, Value buffer, const Extent& length, std::string_view cause) {
  const Extent actual = length_of(step, {buffer});
  require_at_most(step, actual, length, cause);
  require_at_most(step, length, actual, cause);
}

}  // namespace accy::library
