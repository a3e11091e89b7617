// The rules of the kernel dialect's operations.
#include "rules.hpp"

#include <algorithm>
#include <unordered_set>

namespace accy::kernel {
namespace {

/// Far above what any device has, and low enough that products with an index cannot overflow.
constexpr int64_t max_threads = 1 << 16;
constexpr int64_t max_lanes = 1 << 16;

// ---- Types ----

bool is_scalar(Type type) { return type.kind() == ACCY_TYPE_SCALAR; }
bool is_vector(Type type) { return type.kind() == ACCY_TYPE_VECTOR; }
bool is_data(Type type) { return is_scalar(type) || is_vector(type); }
bool is_buffer(Type type) { return type.kind() == ACCY_TYPE_BUFFER && type.rank() == 1; }
bool holds_indices(Type type) { return is_data(type) && (type.dtype() == DType::I32 || type.dtype() == DType::I64); }

/// Returns the type, which must pass the test.
Type checked(const OpCheck& op, Type type, bool (*test)(Type), std::string_view what) {
  op.require(test(type), "needs ", what, ", not ", type);
  return type;
}
Type scalar(const OpCheck& op, Type type) { return checked(op, type, is_scalar, "a scalar"); }
Type vector(const OpCheck& op, Type type) { return checked(op, type, is_vector, "a vector"); }
Type data(const OpCheck& op, Type type) { return checked(op, type, is_data, "a scalar or a vector"); }
Type buffer(const OpCheck& op, Type type) { return checked(op, type, is_buffer, "a buffer of rank 1"); }
Type indices(const OpCheck& op, Type type) { return checked(op, type, holds_indices, "an index of i32 or i64"); }
Type index(const OpCheck& op, Type type) { return scalar(op, indices(op, type)); }

/// The value of a string attribute, which must be one of `choices`.
std::string_view choice(const OpCheck& op, std::string_view name, List<std::string_view> choices) {
  const std::string_view value = op.attribute(name, ACCY_ATTRIBUTE_STRING, "a string").text();
  if (std::ranges::count(choices, value) > 0) return value;
  std::string listed;
  for (const std::string_view one : choices) listed += concat(listed.empty() ? "\"" : ", \"", one, '"');
  op.fail(concat(name, " must be one of ", listed, ", not \"", value, '"'));
}

// ---- Kernels ----

bool is_c_identifier(std::string_view name) {
  constexpr std::string_view allowed = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  return !name.empty() && name[0] > '9' && name.find_first_not_of(allowed) == std::string_view::npos;
}

/// The kernel.func that an operation stands in.
Op enclosing_kernel(const OpCheck& op) {
  Op outer = op.op.parent().parent();
  while (outer && outer.code() != Code::Kernel) outer = outer.parent() ? outer.parent().parent() : Op();
  op.require(static_cast<bool>(outer), "must stand in a kernel.func");
  return outer;
}

void verify_in_kernel(const OpCheck& op) { enclosing_kernel(op); }

void verify_kernel_member(Op op, bool is_authored) {
  const Code code = op.code();
  if (const Attribute source = op.find("source"); source && source.kind() != ACCY_ATTRIBUTE_STRING)
    op.fail("the attribute 'source' must be a string");
  if (code >= Code::Position && !is_authored) op.fail("may stand only in a kernel that has the attribute 'authored'");
  for (const Value result : op.results())
    if (is_authored && is_vector(result.type()))
      op.fail(concat("an authored kernel computes with scalars, not with ", result.type()));
  if (code == Code::Other || code == Code::Yield || code > Code::Kernel) return;
  if (code != Code::Constant && !is_elementwise(code)) op.fail("cannot stand in a kernel");
  for (const Value result : op.results())
    if (!is_data(result.type())) op.fail(concat("in a kernel, needs a scalar or a vector, not ", result.type()));
}

void verify_block_shape(const OpCheck& op) {
  const Ints shape = op.integers("authored", 3);
  for (const int64_t extent : shape)
    op.require(extent >= 1 && extent <= max_threads, "a block has from 1 to ", max_threads,
               " threads along each dimension, not ", shape);
  op.require(product(shape) <= max_threads, "a block has at most ", max_threads, " threads, not ", shape);
  op.require(product(shape) == op.integer("threads"), "threads must be the product of authored = ", shape);
  op.integer("lanes", 1, 1);
}

void verify_parameter_names(const OpCheck& op) {
  const List<Attribute> names = op.attribute("parameters", ACCY_ATTRIBUTE_LIST, "a list of names").list();
  const size_t count = op.blocks[0].arguments().size();
  op.require(names.size() == count, "there are ", names.size(), " names for ", count, " parameters");
  for (const Attribute name : names) op.require(name.kind() == ACCY_ATTRIBUTE_STRING, "parameters must list strings");
}

/// The module's last kernel checks for all of them. The core checks the authored ones, which are routines.
void verify_distinct_names(Op kernel) {
  for (Op later = kernel.next(); later; later = later.next())
    if (later.code() == Code::Kernel) return;
  std::unordered_set<std::string_view> names;
  for (const Op op : kernel.parent())
    if (op.code() == Code::Kernel && !op.find("authored") && !names.insert(op.attribute("name").text()).second)
      op.fail(concat("there is already a kernel '", op.attribute("name").text(), "'"));
}

void verify_kernel(const OpCheck& op) {
  op.require_counts(0, 0, 1);
  op.require(op.op.parent() == op.module.body(), "must stand directly in the module");
  const std::string_view name = op.attribute("name", ACCY_ATTRIBUTE_STRING, "a string").text();
  op.require(is_c_identifier(name), "the name must be a C identifier, not '", name, "'");
  const bool is_authored = op.has("authored");
  if (is_authored) verify_block_shape(op);
  if (op.has("parameters")) verify_parameter_names(op);
  if (op.has("source")) op.attribute("source", ACCY_ATTRIBUTE_STRING, "a string");
  op.integer("threads", 1, max_threads);
  op.integer("lanes", 1, max_lanes);
  const Values arguments = op.blocks[0].arguments();
  for (const Value argument : arguments)
    op.require(is_scalar(argument.type()) || is_buffer(argument.type()),
               "an argument must be a scalar or a buffer of rank 1, not ", argument.type());
  for (const int64_t position : op.positions("writes", arguments.size()))
    op.require(is_buffer(arguments[position].type()), "`writes` lists argument ", position, ", which is no buffer");
  op.require_types(op.yielded(0), {}, "the results");
  walk(op.blocks[0], [&](Op inner) { verify_kernel_member(inner, is_authored); });
  verify_distinct_names(op.op);
}

void verify_position(const OpCheck& op) {
  op.require_counts(0, 1);
  verify_in_kernel(op);
  index(op, op.result());
}

void verify_dimension_position(const OpCheck& op) {
  verify_position(op);
  choice(op, "kind", {"thread", "block", "blocks"});
  op.integer("dimension", 0, 2);
}

// ---- Memory ----

void verify_alloc(const OpCheck& op) {
  op.require_counts(0, 1);
  op.require(op.op.parent().parent().code() == Code::Kernel, "must stand directly in the body of a kernel.func");
  op.require(buffer(op, op.result()).is_static(), "needs a static size, not ", op.result());
}

/// Checks the operands (buffer, index, mask?) from `first` on, through which `value` is read or written.
void verify_access(const OpCheck& op, size_t first, Type value) {
  const Type memory = buffer(op, op.operand(first));
  op.require(data(op, value).dtype() == memory.dtype(), value, " and ", memory, " must have the same element type");
  const Type where = indices(op, op.operand(first + 1));
  op.require(is_scalar(where) || where.size() == value.size(), "the index ", where, " must have the lanes of ", value);
  if (op.operands.size() > first + 2) {
    op.require_counts(first + 3, OpCheck::any);
    op.require_types(op.operands.last(1), {op.module.with_dtype(value, DType::I1)}, "the mask");
  }
  if (op.has("stride")) op.integer("stride");
  if (op.has("aligned")) op.integer("aligned", 1);
}

void verify_load(const OpCheck& op) {
  op.require_counts(OpCheck::any, 1);
  verify_in_kernel(op);
  verify_access(op, 0, op.result());
}

void verify_writable(const OpCheck& op, Value memory) {
  const Op kernel = enclosing_kernel(op);
  op.require(memory.op() || is_among(kernel.integers("writes"), static_cast<int64_t>(memory.index())),
             "the kernel's `writes` does not list argument ", memory.index());
}

void verify_store(const OpCheck& op) {
  op.require_counts(OpCheck::any, 0);
  verify_access(op, 1, op.operand(0));
  if (op.has("streaming")) op.boolean("streaming");
  verify_writable(op, op.operands[1]);
}

void verify_prefetch(const OpCheck& op) {
  op.require_counts(2, 0);
  verify_in_kernel(op);
  buffer(op, op.operand(0));
  index(op, op.operand(1));
}

void verify_size(const OpCheck& op) {
  op.require_counts(1, 1);
  verify_in_kernel(op);
  buffer(op, op.operand(0));
  index(op, op.result());
}

// ---- Atomics ----

std::string_view verify_order(const OpCheck& op) {
  choice(op, "scope", {"block", "device", "system"});
  return choice(op, "order", {"relaxed", "acquire", "release", "acq_rel"});
}

/// Checks the operands (buffer, index) from `first` on, and returns the order.
std::string_view verify_atomic_access(const OpCheck& op, size_t first, Type value) {
  const Type memory = buffer(op, op.operand(first));
  const DType dtype = scalar(op, value).dtype();
  op.require(byte_size(dtype) >= 4, "needs a number of 32 or 64 bits, not ", value);
  const bool stands_for_bits = is_integer(dtype) && byte_size(dtype) == byte_size(memory.dtype());
  op.require(dtype == memory.dtype() || (stands_for_bits && is_float(memory.dtype())), value, " and ", memory,
             " must have the same element type");
  index(op, op.operand(first + 1));
  verify_writable(op, op.operands[first]);
  return verify_order(op);
}

void require_kind_suits(const OpCheck& op, std::string_view kind, DType dtype) {
  const bool is_bitwise = kind == "and" || kind == "or" || kind == "xor";
  op.require(is_bitwise ? !is_float(dtype) : dtype != DType::I1, '"', kind, "\" is not for ", dtype);
}

void infer_atomic(OpCheck& op) {
  op.require_counts(3, 1);
  op.give(op.operand(0));
}

void verify_atomic(const OpCheck& op) {
  verify_atomic_access(op, 1, op.operand(0));
  const std::string_view kind = choice(op, "kind", {"add", "min", "max", "and", "or", "xor", "exchange"});
  require_kind_suits(op, kind, op.operand(0).dtype());
}

void infer_compare_exchange(OpCheck& op) {
  op.require_counts(4, 1);
  op.require_types(op.operands.last(1), {op.operand(0)}, "the expected value");
  op.give(op.operand(0));
}

void verify_compare_exchange(const OpCheck& op) { verify_atomic_access(op, 1, op.operand(0)); }

void verify_atomic_load(const OpCheck& op) {
  op.require_counts(2, 1);
  const std::string_view order = verify_atomic_access(op, 0, op.result());
  op.require(order == "relaxed" || order == "acquire", "the order of a load is relaxed or acquire, not ", order);
}

void verify_atomic_store(const OpCheck& op) {
  op.require_counts(3, 0);
  const std::string_view order = verify_atomic_access(op, 1, op.operand(0));
  op.require(order == "relaxed" || order == "release", "the order of a store is relaxed or release, not ", order);
}

void verify_fence(const OpCheck& op) {
  op.require_counts(0, 0);
  verify_in_kernel(op);
  verify_order(op);
}

// ---- Variables ----

void infer_variable(OpCheck& op) {
  op.require_counts(1, 1);
  op.give(op.module.buffer(scalar(op, op.operand(0)).dtype(), {1}));
}

void verify_variable(const OpCheck& op) {
  verify_in_kernel(op);
  for (const Op user : op.op.result().users())
    if (user.code() != Code::Get && user.code() != Code::Set)
      user.fail("a variable is only for kernel.get and kernel.set");
}

/// The type of what a variable holds.
Type held_by(const OpCheck& op, Value variable) {
  op.require(variable.op().code() == Code::Variable, "needs the result of a kernel.variable");
  return op.module.scalar(variable.dtype());
}

void infer_get(OpCheck& op) {
  op.require_counts(1, 1);
  op.give(held_by(op, op.operands[0]));
}

void verify_set(const OpCheck& op) {
  op.require_counts(2, 0);
  op.require_types(op.operands.first(1), {held_by(op, op.operands[1])}, "the value");
}

// ---- Control flow ----

void infer_for(OpCheck& op) {
  op.require_counts(OpCheck::any, OpCheck::any, 1);
  const Type counter = index(op, op.operand(2));
  op.require_types(op.operands.first(3), {counter, counter, counter}, "begin, end and step");
  for (const Value carried : op.operands.subspan(3)) op.give(data(op, carried.type()));
}

void verify_for(const OpCheck& op) {
  verify_in_kernel(op);
  if (op.has("overlapping")) op.boolean("overlapping");
  const Values step_and_carried = op.operands.subspan(2);
  if (const Attribute step = constant_of(step_and_carried[0]))
    op.require(step.integer() > 0, "the step must be positive, not ", step.integer());
  op.require_region(0, types_of(step_and_carried), types_of(step_and_carried.subspan(1)));
}

void infer_while(OpCheck& op) {
  op.require_counts(OpCheck::any, op.operands.size(), 1);
  for (const Value carried : op.operands) op.give(data(op, carried.type()));
}

void verify_while(const OpCheck& op) {
  verify_in_kernel(op);
  std::vector<Type> yielded = types_of(op.operands);
  yielded.insert(yielded.begin(), op.module.scalar(DType::I1));
  op.require_region(0, types_of(op.operands), yielded);
}

void infer_if(OpCheck& op) {
  op.require_counts(1, OpCheck::any, 2);
  op.require_types(op.operands, {op.module.scalar(DType::I1)}, "the condition");
  op.give_branch_results();
  for (const Value result : op.yielded(0)) data(op, result.type());
}

// ---- Lanes and threads ----

void verify_splat(const OpCheck& op) {
  op.require_counts(1, 1);
  verify_in_kernel(op);
  op.require_types(op.operands, {op.module.scalar(vector(op, op.result()).dtype())}, "the operand");
}

void give_vector(OpCheck& op, DType dtype, int64_t lanes) {
  op.require(lanes >= 2, "a vector needs two lanes or more, not ", lanes);
  op.give(op.module.vector(dtype, lanes));
}

void infer_pack(OpCheck& op) {
  op.require_counts(OpCheck::any, 1);
  const Type first = op.operand(0);
  int64_t lanes = 0;
  for (const Value operand : op.operands) {
    const Type part = data(op, operand.type());
    op.require(part.dtype() == first.dtype(), first, " and ", part, " must have the same element type");
    op.require(part.size() <= max_lanes - lanes, "the result has more than ", max_lanes, " lanes");
    lanes += part.size();
  }
  give_vector(op, first.dtype(), lanes);
}

void infer_extract(OpCheck& op) {
  op.require_counts(1, 1);
  const Type source = vector(op, op.operand(0));
  op.integer("lane", 0, source.size() - 1);
  op.give(op.module.scalar(source.dtype()));
}

void infer_shuffle(OpCheck& op) {
  op.require_counts(2, 1);
  const Type source = vector(op, op.operand(0));
  op.require_types(op.operands, {source, source}, "the operands");
  const Ints lanes = op.integers("lanes");
  for (const int64_t lane : lanes)
    op.require(lane >= 0 && lane / 2 < source.size(), "two ", source, " have no lane ", lane);
  give_vector(op, source.dtype(), std::ssize(lanes));
}

void infer_any(OpCheck& op) {
  op.require_counts(1, 1);
  op.require(vector(op, op.operand(0)).dtype() == DType::I1, "needs a vector of i1, not ", op.operand(0));
  op.give(op.module.scalar(DType::I1));
}

void infer_scale(OpCheck& op) {
  op.require_counts(2, 1);
  const Type type = data(op, op.operand(0));
  op.require(type.dtype() == DType::F32 || type.dtype() == DType::F64, "needs f32 or f64, not ", type);
  op.require_types(op.operands, {type, type}, "the operands");
  op.give(type);
}

void infer_multiply_pairs(OpCheck& op) {
  op.require_counts(3, 1);
  const Type sum = data(op, op.operand(2));
  op.require(sum.dtype() == DType::F32 || sum.dtype() == DType::I32, "needs a sum of f32 or i32, not ", sum);
  op.require_types(op.operands.first(2), std::vector(2, op.module.with_dtype(sum, DType::U32)), "the factors");
  op.give(sum);
}

void verify_for_a_target(const OpCheck& op) {
  op.require(!enclosing_kernel(op).find("authored"),
             "cannot stand in an authored kernel, which is written for no target");
}

void verify_barrier(const OpCheck& op) {
  op.require_counts(0, 0);
  verify_in_kernel(op);
}

void infer_exchange(OpCheck& op) {
  constexpr int64_t widest_subgroup = 64;
  op.require_counts(1, 1);
  op.integer("mask", 0, widest_subgroup - 1);
  op.give(scalar(op, op.operand(0)));
}

void infer_read_lane(OpCheck& op) {
  op.require_counts(2, 1);
  op.require_types(op.operands.last(1), {op.module.scalar(DType::I32)}, "the lane");
  op.give(scalar(op, op.operand(0)));
}

void infer_ballot(OpCheck& op) {
  op.require_counts(1, 1);
  op.require_types(op.operands, {op.module.scalar(DType::I1)}, "the condition");
  op.give(op.module.scalar(DType::U64));
}

void infer_multiply_accumulate(OpCheck& op) {
  op.require_counts(10, 4);
  const Type sum = op.module.scalar(DType::F32);
  op.require_types(op.operands.first(6), std::vector(6, op.module.scalar(DType::U32)), "the factors");
  op.require_types(op.operands.last(4), std::vector(4, sum), "the sums");
  for (int result = 0; result < 4; ++result) op.give(sum);
}

void verify_multiply_accumulate(const OpCheck& op) {
  choice(op, "type", {"f16", "bf16"});
  verify_for_a_target(op);
  op.require(enclosing_kernel(op).integer("threads") % 32 == 0, "needs whole subgroups of 32 threads");
}

void infer_subgroup_size(OpCheck& op) {
  op.require_counts(0, 1);
  op.give(op.module.scalar(DType::I32));
}

void infer_subgroup_fold(OpCheck& op) {
  op.require_counts(1, 1);
  const Type type = scalar(op, op.operand(0));
  require_kind_suits(op, choice(op, "kind", {"add", "min", "max", "and", "or", "xor"}), type.dtype());
  op.give(type);
}

}  // namespace

OpRules rules_for(Code code) {
  switch (code) {
    case Code::Kernel: return {nullptr, verify_kernel};
    case Code::BlockIndex:
    case Code::BlockCount:
    case Code::ThreadIndex: return {nullptr, verify_position};
    case Code::Alloc: return {nullptr, verify_alloc};
    case Code::Load: return {nullptr, verify_load};
    case Code::Store: return {nullptr, verify_store};
    case Code::Prefetch: return {nullptr, verify_prefetch};
    case Code::For: return {infer_for, verify_for};
    case Code::KernelWhile: return {infer_while, verify_while};
    case Code::If: return {infer_if, verify_in_kernel};
    case Code::Splat: return {nullptr, verify_splat};
    case Code::Pack: return {infer_pack, verify_in_kernel};
    case Code::Extract: return {infer_extract, verify_in_kernel};
    case Code::Shuffle: return {infer_shuffle, verify_in_kernel};
    case Code::Any: return {infer_any, verify_in_kernel};
    case Code::Scale: return {infer_scale, verify_for_a_target};
    case Code::MultiplyPairs: return {infer_multiply_pairs, verify_for_a_target};
    case Code::Barrier:
    case Code::Pause: return {nullptr, verify_barrier};
    case Code::Exchange: return {infer_exchange, verify_in_kernel};
    case Code::ReadLane: return {infer_read_lane, verify_in_kernel};
    case Code::Ballot: return {infer_ballot, verify_in_kernel};
    case Code::MultiplyAccumulate: return {infer_multiply_accumulate, verify_multiply_accumulate};
    case Code::Atomic: return {infer_atomic, verify_atomic};
    case Code::CompareExchange: return {infer_compare_exchange, verify_compare_exchange};
    case Code::AtomicLoad: return {nullptr, verify_atomic_load};
    case Code::AtomicStore: return {nullptr, verify_atomic_store};
    case Code::Fence: return {nullptr, verify_fence};
    case Code::Position: return {nullptr, verify_dimension_position};
    case Code::BufferSize: return {nullptr, verify_size};
    case Code::Variable: return {infer_variable, verify_variable};
    case Code::Get: return {infer_get, nullptr};
    case Code::Set: return {nullptr, verify_set};
    case Code::SubgroupSize: return {infer_subgroup_size, verify_in_kernel};
    case Code::SubgroupReduce:
    case Code::SubgroupScan: return {infer_subgroup_fold, verify_in_kernel};
    default: throw Error(ACCY_ERROR_INTERNAL, concat(op_name(code), " has no rules"));
  }
}

}  // namespace accy::kernel
