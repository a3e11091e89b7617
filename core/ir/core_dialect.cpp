// Verifies functions and the plan's operations.
#include "ir/core_dialect.hpp"

#include <accy/handler.hpp>
#include <algorithm>

#include "ir/routines.hpp"
#include "support/error.hpp"

namespace accy::core {
namespace {

constexpr size_t any = SIZE_MAX;

void expect_counts(Op op, size_t operands, size_t results, size_t regions) {
  const auto expect = [&](size_t expected, size_t actual, std::string_view noun) {
    if (expected != any && expected != actual) op.fail(concat("needs ", counted(expected, noun), ", but has ", actual));
  };
  expect(operands, op.operands().size(), "operand");
  expect(results, op.results().size(), "result");
  expect(regions, op.blocks().size(), "region");
}

bool is_buffer(Value value) { return value.type().kind() == ACCY_TYPE_BUFFER; }

Type expect_buffer(Op op, Value value) {
  if (!is_buffer(value)) op.fail(concat("expected a buffer, got ", value.type()));
  return value.type();
}

Type expect_static_buffer(Op op, Value value) {
  if (!expect_buffer(op, value).is_static()) op.fail(concat("expected a buffer of static size, got ", value.type()));
  return value.type();
}

void expect_i64(Op op, Value value) {
  if (value.type().kind() != ACCY_TYPE_SCALAR || value.dtype() != DType::I64)
    op.fail(concat("expected i64, got ", value.type()));
}

void expect_scalar(Op op, Value value) {
  if (value.type().kind() != ACCY_TYPE_SCALAR) op.fail(concat("expected a scalar, got ", value.type()));
}

void expect_name(Op op, std::string_view name) {
  const accy_attribute_kind kind = op.attribute(name).kind();
  if (kind != ACCY_ATTRIBUTE_STRING && kind != ACCY_ATTRIBUTE_SYMBOL) op.fail(concat("'", name, "' must be a name"));
}

void expect_one_element(Op op, Value value, DType dtype) {
  if (expect_static_buffer(op, value).size() != 1 || value.dtype() != dtype)
    op.fail(concat("expected a buffer of one ", dtype, ", got ", value.type()));
}

int64_t expect_at_least(Op op, std::string_view name, int64_t least) {
  const Attribute attribute = op.attribute(name);
  if (attribute.kind() != ACCY_ATTRIBUTE_ELEMENTS || attribute.type().kind() != ACCY_TYPE_SCALAR ||
      !is_integer(attribute.type().dtype()))
    op.fail(concat("'", name, "' must be an integer"));
  const int64_t value = attribute.integer();
  if (value < least) op.fail(concat("'", name, "' must be at least ", least, ", but is ", value));
  return value;
}

void expect_region(Op op, size_t index, size_t yielded) {
  const Block block = op.block(index);
  if (!block.arguments().empty()) op.fail(concat("region ", index, " must have no arguments"));
  if (block.yielded().size() != yielded) op.fail(concat("region ", index, " must yield ", counted(yielded, "value")));
}

void verify_complex_positions(Op op, std::string_view name, Values values) {
  if (!op.find(name)) return;
  for (int64_t least = 0; const int64_t position : op.integers(name)) {
    if (position < least || position >= std::ssize(values))
      op.fail(concat("'", name, "' must list rising positions below ", values.size()));
    const Type type = values[position].type();
    if (type.rank() == 0 || !type.is_static() || type.shape().back() != 2 ||
        (type.dtype() != DType::F32 && type.dtype() != DType::F64))
      op.fail(concat("'", name, "' lists a ", type, ", which is not a static array of pairs of f32 or f64"));
    least = position + 1;
  }
}

void verify_donors(Op op) {
  const Ints donors = op.integers("donors");
  const Values inputs = op.block().arguments();
  if (donors.size() != op.block().yielded().size()) op.fail("'donors' must have an entry for each result");
  std::vector<bool> is_taken(inputs.size());
  for (const int64_t donor : donors) {
    if (donor == -1) continue;
    if (donor < 0 || donor >= std::ssize(inputs) || !inputs[donor].type().is_static() || is_taken[donor])
      op.fail(concat("'donors' lists ", donor, ", but may list each input of static shape once, and -1"));
    is_taken[donor] = true;
  }
}

void verify_func(Op op) {
  expect_counts(op, 0, 0, 1);
  if (op.parent().parent()) op.fail("must stand in the module's body");
  if (op.attribute("name").kind() != ACCY_ATTRIBUTE_STRING) op.fail("'name' must be a string");
  if (op.find("stage") && expect_at_least(op, "stage", ACCY_STAGE_SEMANTIC) > ACCY_STAGE_KERNEL)
    op.fail(concat("'stage' must be at most ", int{ACCY_STAGE_KERNEL}));
  if (op.find("donors")) verify_donors(op);
  verify_complex_positions(op, "complex_inputs", op.block().arguments());
  verify_complex_positions(op, "complex_results", op.block().yielded());
}

void verify_pipeline(Op op) {
  expect_counts(op, 0, 0, 1);
  if (op.parent().parent()) op.fail("must stand in the module's body");
  if (op.attribute("name").kind() != ACCY_ATTRIBUTE_STRING) op.fail("'name' must be a string");
  if (!op.block().yielded().empty()) op.fail("must yield nothing");
  const Values arguments = op.block().arguments();
  for (const Value argument : arguments)
    if (argument.type().kind() != ACCY_TYPE_SCALAR && !(is_buffer(argument) && argument.type().rank() == 1))
      op.fail(concat("takes scalars and buffers of rank 1, not ", argument.type()));
  for (const int64_t position : op.integers("writes"))
    if (position < 0 || position >= std::ssize(arguments) || !is_buffer(arguments[position]))
      op.fail(concat("'writes' lists ", position, ", which is not the position of a buffer"));
  if (const Attribute names = op.find("parameters")) {
    const auto is_string = [](Attribute name) { return name.kind() == ACCY_ATTRIBUTE_STRING; };
    if (names.list().size() != arguments.size() || !std::ranges::all_of(names.list(), is_string))
      op.fail("'parameters' must have a string for each argument");
  }
  if (!op.find("threads")) return;
  const Ints threads = op.integers("threads");
  if (threads.size() != 3 || std::ranges::min(threads) < 1 || std::ranges::max(threads) > INT32_MAX)
    op.fail("'threads' must be three positive integers");
  if (arguments.size() < 3) op.fail("with 'threads', it takes three numbers of blocks first");
  for (const Value blocks : arguments.first(3)) expect_i64(op, blocks);
}

void verify_scalar(Op op) {
  expect_counts(op, 0, 1, 0);
  expect_scalar(op, op.result());
  const Attribute value = op.attribute("value");
  if (value.kind() != ACCY_ATTRIBUTE_ELEMENTS || value.type() != op.result().type())
    op.fail(concat("'value' must be a number of ", op.result().type()));
}

void verify_compute(Op op) {
  expect_counts(op, 2, 1, 0);
  for (const Value value : {op.operand(0), op.operand(1), op.result()}) expect_i64(op, value);
  compute_kind_of(op);
}

void verify_convert(Op op) {
  expect_counts(op, 1, 1, 0);
  for (const Value value : {op.operand(0), op.result()}) {
    expect_scalar(op, value);
    if (!is_integer(value.dtype())) op.fail(concat("converts between integers, not ", value.type()));
  }
}

void verify_require(Op op) {
  expect_counts(op, 2, 0, 0);
  for (const Value value : op.operands()) expect_i64(op, value);
  if (op.attribute("message").kind() != ACCY_ATTRIBUTE_STRING) op.fail("'message' must be a string");
}

/// verify_routines compares it with its routine.
void verify_dispatch(Op op) {
  expect_counts(op, any, 0, 0);
  expect_name(op, "routine");
}

void verify_alloc(Op op) {
  expect_counts(op, any, 1, 0);
  expect_counts(op, std::ranges::count(expect_buffer(op, op.result()).shape(), ACCY_DYNAMIC), 1, 0);
  for (const Value extent : op.operands()) expect_i64(op, extent);
}

void verify_constant(Op op) {
  expect_counts(op, 0, 1, 0);
  const Type type = expect_static_buffer(op, op.result());
  const Attribute value = op.attribute("value");
  if (value.kind() != ACCY_ATTRIBUTE_ELEMENTS) op.fail("'value' must be elements");
  if (value.type().dtype() != type.dtype() || value.type().size() != type.size())
    op.fail(concat("the elements of ", value.type(), " do not fill ", type));
}

void verify_dimension_query(Op op, size_t operands) {
  expect_counts(op, operands, 1, 0);
  if (op.operands().empty()) op.fail("needs an operand");
  expect_i64(op, op.result());
  const size_t dimension = expect_at_least(op, "dimension", 0);
  for (const Value buffer : op.operands())
    if (dimension >= expect_buffer(op, buffer).rank()) op.fail(concat(buffer.type(), " has no dimension ", dimension));
}

void verify_launch(Op op) {
  expect_counts(op, any, 0, 0);
  expect_name(op, "kernel");
  const size_t extents = op.find("extents") ? expect_at_least(op, "extents", 0) : 0;
  if (extents > op.operands().size()) op.fail(concat("needs at least ", counted(extents, "operand")));
  expect_at_least(op, "blocks", 1);
  expect_at_least(op, "cost", 0);

  const size_t arguments = op.operands().size() - extents;
  for (const Value argument : op.operands().first(arguments))
    if (!is_buffer(argument)) expect_scalar(op, argument);
  for (const Value extent : op.operands().last(extents)) expect_i64(op, extent);
  for (const int64_t position : op.integers("writes")) {
    if (position < 0 || static_cast<size_t>(position) >= arguments)
      op.fail(concat("'writes' lists ", position, ", but the kernel gets ", counted(arguments, "argument")));
    expect_buffer(op, op.operand(position));
    verify_written(op, position);
  }
}

void verify_transfer(Op op) {
  expect_counts(op, 2, 0, 0);
  const Type a = expect_buffer(op, op.operand(0));
  const Type b = expect_buffer(op, op.operand(1));
  if (a.is_static() && b.is_static() && a.bytes() != b.bytes()) op.fail(concat(a, " and ", b, " differ in size"));
  if (op.operand(0) == op.operand(1)) op.fail("needs two distinct buffers");
}

void verify_copy(Op op) {
  verify_transfer(op);
  // A dynamic argument of main may have any strides.
  if (const Value from = op.operand(0); !from.op() && from.block().parent().code() == Code::Func)
    expect_static_buffer(op, from);
  verify_written(op, 1);
}

void verify_swap(Op op) {
  verify_transfer(op);
  for (size_t i = 0; i < 2; ++i) {
    expect_static_buffer(op, op.operand(i));
    if (op.operand(i).op().code() != Code::PlanAlloc)
      op.fail(concat("writes operand ", i, ", which does not come from plan.alloc"));
  }
}

void verify_while(Op op) {
  expect_counts(op, 0, 0, 2);
  expect_region(op, 0, 1);
  expect_region(op, 1, 0);
  expect_one_element(op, op.block(0).yielded()[0], DType::I1);
}

void verify_repeat(Op op) {
  expect_counts(op, 0, 0, 1);
  expect_region(op, 0, 0);
  expect_at_least(op, "count", 0);
}

void verify_case(Op op) {
  expect_counts(op, 1, 0, any);
  if (op.blocks().empty()) op.fail("needs a region");
  expect_one_element(op, op.operand(0), DType::I32);
  for (size_t i = 0; i < op.blocks().size(); ++i) expect_region(op, i, 0);
}

/// What all calls have. `arrays` are the operands and the results.
void verify_call_attributes(Op op, Values arrays, accy_type_kind kind) {
  if (op.attribute("name").kind() != ACCY_ATTRIBUTE_STRING) op.fail("'name' must be a string");
  if (op.attribute("attributes").kind() != ACCY_ATTRIBUTE_DICTIONARY) op.fail("'attributes' must be a dictionary");
  for (const Value array : arrays)
    if (array.type().kind() != kind || !array.type().is_static())
      op.fail(concat("a handler takes ", kind == ACCY_TYPE_TENSOR ? "tensors" : "buffers", " of static shapes, not ",
                     array.type()));
  verify_complex_positions(op, "complex", arrays);
}

void verify_ties(Op op) {
  const Ints ties = op.integers("ties");
  if (ties.size() != op.results().size()) op.fail("'ties' must have an entry for each result");
  std::vector<bool> is_tied(op.operands().size());
  for (const Value result : op.results()) {
    const int64_t tie = ties[result.index()];
    if (tie == -1) continue;
    if (tie < 0 || tie >= std::ssize(is_tied)) op.fail(concat("'ties' lists ", tie, ", which is no operand"));
    if (is_tied[tie]) op.fail(concat("two results alias operand ", tie));
    is_tied[tie] = true;
    if (op.operand(tie).type() != result.type())
      op.fail(concat("result ", result.index(), ", a ", result.type(), ", cannot alias operand ", tie, ", a ",
                     op.operand(tie).type()));
  }
}

void verify_call(Op op) {
  std::vector<Value> arrays = op.operands().copy();
  arrays.insert(arrays.end(), op.results().begin(), op.results().end());
  verify_call_attributes(op, arrays, ACCY_TYPE_TENSOR);
  if (op.find("ties")) verify_ties(op);
  if (const Op owner = op.parent().parent();
      !owner || (owner.code() != Code::Func && owner.has_trait(ACCY_OP_ISOLATED)))
    op.fail("a handler cannot be called outside a function, or for each element in the body of another operation",
            ACCY_ERROR_UNSUPPORTED);
  if (op.blocks().empty()) return;
  expect_counts(op, any, any, 1);
  expect_region(op, 0, op.results().size());
  if (types_of(op.block().yielded()) != types_of(op.results())) op.fail("its region must yield the results' types");
}

void verify_plan_call(Op op) {
  expect_counts(op, any, 0, 0);
  verify_call_attributes(op, op.operands(), ACCY_TYPE_BUFFER);
  expect_at_least(op, "ordered", 0);
  const size_t results = expect_at_least(op, "results", 0);
  if (results > op.operands().size()) op.fail(concat("needs at least ", counted(results, "operand")));
  for (const Value result : op.operands().last(results))
    if (result.op().code() != Code::PlanAlloc) op.fail("writes a buffer that does not come from plan.alloc");
}

void verify_op(Op op) {
  switch (op.code()) {
    case Code::Func: return verify_func(op);
    case Code::Yield: return expect_counts(op, any, 0, 0);
    case Code::PlanAlloc: return verify_alloc(op);
    case Code::PlanConstant: return verify_constant(op);
    case Code::PlanExtent: return verify_dimension_query(op, any);
    case Code::PlanStride: return verify_dimension_query(op, 1);
    case Code::PlanLaunch: return verify_launch(op);
    case Code::PlanCopy: return verify_copy(op);
    case Code::PlanSwap: return verify_swap(op);
    case Code::PlanWhile: return verify_while(op);
    case Code::PlanRepeat: return verify_repeat(op);
    case Code::PlanCase: return verify_case(op);
    case Code::Pipeline: return verify_pipeline(op);
    case Code::PlanScalar: return verify_scalar(op);
    case Code::PlanCompute: return verify_compute(op);
    case Code::PlanConvert: return verify_convert(op);
    case Code::PlanRequire: return verify_require(op);
    case Code::PlanDispatch: return verify_dispatch(op);
    case Code::Other: return is_call(op) ? verify_call(op) : verify_plan_call(op);
    default: op.fail("has no verifier", ACCY_ERROR_INTERNAL);
  }
}

accy_error* verify(void*, accy_op* op) {
  return shield([&] { verify_op(Op(op)); });
}

accy_error* infer_i64(void*, accy_module* module, const accy_op_spec* spec, const accy_type** types) {
  return shield([&] { std::fill_n(types, spec->result_count, Module(module).scalar(DType::I64).raw()); });
}

constexpr accy_op_def define(Code code, accy_string name, uint32_t traits, accy_string summary) {
  const bool gives_i64 = code == Code::PlanExtent || code == Code::PlanStride || code == Code::PlanCompute;
  return {sizeof(accy_op_def),
          static_cast<uint32_t>(code),
          name,
          summary,
          traits,
          nullptr,
          gives_i64 ? infer_i64 : nullptr,
          verify};
}

#define ACCY_ROW(Name, text, code, traits, summary) \
  constexpr accy_op_def define_##Name = define(Code::Name, ACCY_STRING(text), traits, ACCY_STRING(summary));
ACCY_CORE_OPS(ACCY_ROW)
#undef ACCY_ROW

constexpr accy_op_def call =
    define(Code::Other, ACCY_STRING(ACCY_OP_CALL), 0, ACCY_STRING("Calls a handler: see handler.h."));
constexpr accy_op_def ordered_call = define(Code::Other, ACCY_STRING(ACCY_OP_ORDERED_CALL), ACCY_OP_WRITES,
                                            ACCY_STRING("Calls a handler that has side effects: see handler.h."));
constexpr accy_op_def plan_call = define(Code::Other, ACCY_STRING(ACCY_OP_PLAN_CALL), ACCY_OP_READS | ACCY_OP_WRITES,
                                         ACCY_STRING("Calls a handler on buffers: see handler.h."));

#define ACCY_ROW(Name, ...) &define_##Name,
constexpr const accy_op_def* definitions[] = {&call, &ordered_call, &plan_call, ACCY_CORE_OPS(ACCY_ROW)};
#undef ACCY_ROW

}  // namespace

size_t compute_kind_of(Op op) {
  const std::string_view kind = op.attribute("kind").text();
  const auto* found = std::ranges::find(compute_kinds, kind);
  if (found == std::end(compute_kinds)) op.fail(concat("there is no kind '", kind, "'"));
  return found - std::begin(compute_kinds);
}

const accy_dialect_def& core_dialect() {
  static constexpr accy_dialect_def dialect{sizeof dialect, 1, ACCY_STRING("core"), definitions,
                                            std::size(definitions)};
  return dialect;
}

}  // namespace accy::core
