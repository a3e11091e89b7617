// Chooses between computing an updated tensor element by element, which fuses, and writing only
// the update into the memory of the old one.
#include <accy/builder.hpp>
#include <accy/handler.hpp>
#include <algorithm>
#include <unordered_set>

#include "loops/reads.hpp"
#include "prepare.hpp"
#include "roots.hpp"

namespace accy::fuse {
namespace {

/// Up to this size, choosing at each element costs less than a kernel of its own.
constexpr int64_t small_tensor = 256;
/// How many alternatives an element may be chosen from.
constexpr int max_alternatives = 4;

bool is_update(Op op) { return op.code() == Code::Scatter || op.code() == Code::DynamicUpdateSlice; }

bool is_donor(Value input) {
  const Attribute donors = input.block().parent().find("donors");
  return donors && std::ranges::count(donors.integers(), static_cast<int64_t>(input.index())) > 0;
}

/// Whether a value lies in memory that its last reader may overwrite.
bool is_in_own_memory(Value value) {
  const Op op = value.op();
  if (!op) return value.block().parent().code() != Code::Func || is_donor(value);
  return op.code() == Code::While || op.code() == Code::Case || op.code() == Code::Launch || is_call(op) ||
         op.find(loops::marks::in_place);
}

bool is_better_in_place(Op op) {
  if (!loops::has_lone_windows(op)) return true;
  const int64_t size = op.result().type().size();
  const Value update = op.code() == Code::Scatter ? op.operands().back() : op.operand(1);
  if (size <= small_tensor || 2 * update.type().size() >= size) return false;
  Value base = op.operand(0);
  if (is_in_own_memory(base)) return true;
  for (int depth = 1; depth < max_alternatives; ++depth) {
    if (!is_update(base.op())) return false;
    base = base.op().operand(0);
  }
  return true;
}

/// A small part of a tensor that is about to be overwritten is read into memory of its own. Were it read where it
/// is used, which may be after the overwriting, the whole tensor would have to be copied.
void keep_small_reads(Value tensor) {
  const int64_t size = tensor.type().size();
  if (size <= small_tensor || !is_in_own_memory(tensor)) return;
  for (const Op user : tensor.users()) {
    const bool reads_part =
        user.code() == Code::DynamicSlice || user.code() == Code::Gather || user.code() == Code::Slice;
    if (reads_part && user.operand(0) == tensor && 8 * user.result().type().size() <= size)
      user.set(loops::marks::kept, user.module().boolean(true));
  }
}

/// Writes each part of a concatenation into their place.
void write_parts_in_place(Op op) {
  const Builder builder(op);
  const Type type = op.result().type();
  const int64_t dimension = op.integer("dimension");
  const Type index = builder.tensor(DType::I64, {});
  Value whole = builder.constant(type, 0);
  whole.op().set(loops::marks::unread, builder.boolean(true));
  int64_t offset = 0;
  for (const Value part : op.operands()) {
    std::vector<Value> operands(2 + type.rank(), builder.constant(index, 0));
    operands[0] = whole;
    operands[1] = part;
    operands[2 + dimension] = builder.constant(builder.splat(index, offset));
    whole = builder.apply(Code::DynamicUpdateSlice, operands, {named(loops::marks::in_place, builder.boolean(true))});
    offset += part.shape()[dimension];
  }
  op.replace_with({whole});
}

}  // namespace

void prepare_updates(Block block) {
  std::unordered_set<Value, HandleHash> overwritten;
  for (const Op op : block) {
    if (is_update(op) && is_better_in_place(op)) op.set(loops::marks::in_place, op.module().boolean(true));
    if (op.code() == Code::While || op.find(loops::marks::in_place))
      for (const Value tensor : op.operands().first(op.results().size()))
        if (overwritten.insert(tensor).second) keep_small_reads(tensor);
    if (op.code() == Code::Concatenate && op.operands().size() > max_alternatives && !makes_records(op) &&
        op.result().type().size() * std::ssize(op.operands()) > 128 * small_tensor)
      write_parts_in_place(op);
  }
}

}  // namespace accy::fuse
