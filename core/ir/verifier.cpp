// One walk over a module: scopes and terminators, then what each operation's definition demands.
#include "ir/verifier.hpp"

#include <unordered_set>

#include "ir/edit.hpp"
#include "ir/plugin_types.hpp"
#include "ir/routines.hpp"
#include "support/limits.hpp"

namespace accy::core {
namespace {

/// `inferred` is scratch space.
void check_definition(accy_op& op, std::vector<const accy_type*>& inferred) {
  const OpDef& definition = *op.definition();
  definition.plugin->require_dependencies();
  if (definition.infer) {
    // One spare, for a definition that writes its only type without looking at the count.
    inferred.resize(op.result_count + 1);
    infer_types(*op.module, definition, spec_of(op), inferred.data());
    for (size_t i = 0; i < op.result_count; ++i)
      if (inferred[i] != op.results[i]->type)
        fail(ACCY_ERROR_INVALID_PROGRAM, op.result_count == 1 ? "the result" : concat("result ", i), " must be ",
             Type(inferred[i]), ", but is declared as ", Type(op.results[i]->type));
  }
  if (definition.verify) definition.check(definition.verify(definition.data, &op));
}

class Verifier {
 public:
  // Inference takes a module that it may add types to. For a valid operation they all exist.
  explicit Verifier(const accy_module& module)
      : module_(const_cast<accy_module&>(module)), scope_of_(module.value_count, out_of_scope) {}

  void verify_module() {
    verify_block(module_.body, 1, 0);
    std::unordered_set<std::string_view> functions;
    for (const Op op : Block(&module_.body))
      if (op.code() == Code::Func && !functions.insert(op.attribute("name").text()).second)
        op.fail(concat("there is already a function '", op.attribute("name").text(), "'"));
    verify_routines(Module(&module_));
  }

 private:
  static constexpr uint32_t out_of_scope = 0;

  /// `scope` grows by one inside each isolated operation. A value is visible in its own scope alone.
  void verify_block(const accy_block& block, uint32_t scope, size_t depth) {
    set_scope(block.arguments, block.argument_count, scope);
    for (accy_op* op = block.first; op; op = op->next) {
      verify_op(*op, scope, depth);
      set_scope(op->results, op->result_count, scope);
    }
    set_scope(block.arguments, block.argument_count, out_of_scope);
    for (const accy_op* op = block.first; op; op = op->next) set_scope(op->results, op->result_count, out_of_scope);
  }

  void set_scope(accy_value* const* values, size_t count, uint32_t scope) {
    for (size_t i = 0; i < count; ++i) scope_of_[values[i]->id] = scope;
  }

  void verify_op(accy_op& op, uint32_t scope, size_t depth) {
    if (!op.def) fail_unknown(op);
    verify_types(op, Op(&op).results());
    for (const Block block : Op(&op).blocks()) verify_types(op, block.arguments());
    for (size_t i = 0; i < op.operand_count; ++i) verify_operand(op, i, scope);
    if (Code{op.code} == Code::Yield && (op.next || depth == 0)) Op(&op).fail("may stand only at the end of a region");

    if (op.block_count && depth == deepest_nesting)
      Op(&op).fail(concat("regions nest more than ", deepest_nesting, " deep"), ACCY_ERROR_LIMIT);
    for (size_t i = 0; i < op.block_count; ++i) {
      const accy_block& block = *op.blocks[i];
      verify_block(block, op.def->traits & ACCY_OP_ISOLATED ? scope + 1 : scope, depth + 1);
      if (Op(block.last).code() != Code::Yield) Op(&op).fail(concat("region ", i, " does not end in core.yield"));
    }

    try {
      check_definition(op, inferred_);
    } catch (const Error& error) {
      blame(op.name, op.location, error);
    }
  }

  void verify_types(accy_op& op, Values values) const {
    for (const Value value : values) {
      const accy_type& type = *value.raw()->type;
      if (type.dtype == ACCY_C64 || type.dtype == ACCY_C128)
        Op(&op).fail(concat("no value may be a ", value.type(), ": a complex number is carried as two real ones"),
                     ACCY_ERROR_UNSUPPORTED);
      try {
        if (type.kind == ACCY_TYPE_OPAQUE) storage_type(module_, &type);
      } catch (const Error& error) {
        blame(op.name, op.location, error);
      }
    }
  }

  void verify_operand(accy_op& op, size_t index, uint32_t scope) const {
    const accy_value& value = *op.operands[index];
    const accy_module* owner = value.op ? value.op->module : value.block->module;
    const uint32_t found = owner == &module_ ? scope_of_[value.id] : out_of_scope;
    if (found == scope) return;
    if (found == out_of_scope)
      Op(&op).fail(concat("operand ", index, value.op ? concat(", from ", value.op->name, ",") : "",
                          " is not defined before this use, in this block or one around it"));
    const accy_op* barrier = op.parent->parent;
    while (!(barrier->def->traits & ACCY_OP_ISOLATED)) barrier = barrier->parent->parent;
    Op(&op).fail(concat("operand ", index, " comes from outside ", barrier->name, ", whose regions are isolated"));
  }

  [[noreturn]] void fail_unknown(const accy_op& op) const {
    const Registry& registry = module_.host->registry;
    const std::string_view dialect = view(op.name).substr(0, view(op.name).find('.'));
    const std::string unknown = concat("unknown operation '", op.name, "': ");
    if (registry.find_dialect(dialect))
      throw Error(ACCY_ERROR_UNSUPPORTED, concat(unknown, "the dialect '", dialect, "' does not have it"), op.location);
    throw Error(
        ACCY_ERROR_NOT_FOUND,
        concat(unknown, "no loaded plugin provides the dialect '", dialect, "'", registry.absent_plugins(dialect)),
        op.location);
  }

  accy_module& module_;
  std::vector<uint32_t> scope_of_;  // by value id
  std::vector<const accy_type*> inferred_;
};

}  // namespace

void verify_definition(accy_op& op) {
  std::vector<const accy_type*> inferred;
  check_definition(op, inferred);
}

void verify(const accy_module& module) {
  if (module.is_spoilt)
    fail(ACCY_ERROR_INVALID_ARGUMENT,
         "a pass failed or was cancelled while it changed this module: read or build it again");
  if (module.verified_revision == module.revision) return;
  Verifier(module).verify_module();
  module.verified_revision = module.revision;
}

}  // namespace accy::core
