// Reads loops, indices and arguments for the printers.
#include "gpu/printing.hpp"

#include <bit>

namespace accy::gpu {

bool step_may_overflow(Op loop) {
  const Attribute end = constant_of(loop.operand(1));
  const Attribute step = constant_of(loop.operand(2));
  if (!step) return true;
  const auto largest = static_cast<int64_t>(all_bits(loop.operand(1).dtype()) >> 1);
  return (end ? end.integer() : largest) > largest - (step.integer() - 1);
}

Index split_index(Value index, DType element) {
  const auto fits = [&](Value term) {
    // The hardware's offsets have at most 24 bits. A negative one could undo a wrap-around of the rest.
    const Attribute number = constant_of(term);
    return number && number.integer() >= 0 && number.integer() < (1 << 23) / byte_size(element);
  };
  if (fits(index)) return {{}, constant_of(index).integer()};
  if (const Op sum = index.op(); sum.code() == Code::Add)
    for (const size_t side : {0, 1})
      if (fits(sum.operand(side))) return {sum.operand(1 - side), constant_of(sum.operand(side)).integer()};
  return {index};
}

bool moves_at_once(Op access, Type vector, int64_t most_bytes) {
  const bool is_masked = access.operands().size() > (access.code() == Code::Load ? 2 : 3);
  return !is_masked && access.integer_or("stride", 1) == 1 && vector.bytes() <= most_bytes &&
         std::has_single_bit(static_cast<uint64_t>(vector.size()));
}

std::vector<bool> written_arguments(Op kernel) {
  std::vector<bool> written(kernel.block().arguments().size());
  for (const int64_t position : kernel.integers("writes")) written.at(position) = true;
  return written;
}

void refuse(Op op, std::string_view lack) {
  std::string types;
  for (const Value operand : op.operands()) types += concat(types.empty() ? " on " : ", ", operand.type());
  op.fail(concat(lack, " for this", types, "; it takes only what accy-legalize leaves"), ACCY_ERROR_UNSUPPORTED);
}

}  // namespace accy::gpu
