// Registers the hostcall dialect, from the table of hostcall.h, and the server as a service.
#include <accy/plugin.hpp>

#include "expansion.hpp"
#include "op_check/op_check.hpp"
#include "service.hpp"

namespace accy::hostcall {
namespace {

using protocol::CallInfo;

void verify(const CallInfo& call, const OpCheck& op) {
  const Op kernel = kernel_of(op.op);
  op.require(kernel && kernel.find("authored"), "must stand in an authored kernel");
  op.require_counts(FirstArgument + call.argument_count, 2);

  const Module module = op.module;
  std::vector<Type> types(op.operands.size(), module.scalar(DType::I64));
  types[MailboxOperand] = module.buffer(DType::U64, {ACCY_DYNAMIC});
  types[LocksOperand] = module.buffer(DType::I64, {ACCY_DYNAMIC});
  op.require_types(op.operands, types, "its operands");
  op.require_types(op.op.results(), {types[TicketOperand], types[TicketOperand]}, "its results");
  op.require(!mode_of(op.op).posted || !(call.traits & ACCY_HOSTCALL_NEEDS_RESULT),
             "cannot be posted, since its result is needed");
}

accy_op_def define(const CallInfo& call) {
  return {.size = sizeof(accy_op_def),
          .name = c_string(call.name),
          .summary = c_string(call.summary),
          .traits = ACCY_OP_READS | ACCY_OP_WRITES,
          .data = const_cast<CallInfo*>(&call),
          .verify = [](void* data,
                       accy_op* op) { return guard([&] { verify(*static_cast<CallInfo*>(data), OpCheck(Op(op))); }); },
          .decompose =
              [](void* data, accy_op* op, accy_cursor at, accy_value** results) {
                return guard([&] {
                  const protocol::CallNumber number{static_cast<const CallInfo*>(data) - protocol::calls};
                  const auto [result, ticket] = expand(Op(op), number, at);
                  results[0] = result.raw();
                  results[1] = ticket.raw();
                });
              }};
}

void load(Registrar& registrar) {
  std::vector<accy_op_def> ops;
  for (const CallInfo& call : protocol::calls) ops.push_back(define(call));
  registrar.add_dialect("hostcall", 1, std::move(ops));
  registrar.add_service(ACCY_HOSTCALL_SERVICE, &service());
}

}  // namespace
}  // namespace accy::hostcall

ACCY_PLUGIN(accy::hostcall::load, "hostcall", ACCY_VERSION,
            "Calls from kernels to files and to the embedder, and their server.", "kernel")
