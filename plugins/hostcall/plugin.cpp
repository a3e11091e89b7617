// Registers the hostcall dialect, from the table of hostcall.h, and the server as a service.
#include <accy/plugin.hpp>

#include "expansion.hpp"
#include "op_check/op_check.hpp"
#include "service.hpp"

namespace accy::hostcall {
namespace {

using protocol::CallInfo;

/// Null unless the operation is a call whose first argument is a file.
const CallInfo* call_on_file(Op op) {
  using enum protocol::CallNumber;
  for (const protocol::CallNumber number : {Close, Read, Write, Pread, Pwrite, Lseek, Size})
    if (op.name() == protocol::calls[number].name && op.operands().size() > FirstArgument)
      return &protocol::calls[number];
  return nullptr;
}

/// Visits the operations of its kernel that a thread may have passed when it reaches this one.
void walk_earlier(Op op, Callback<void(Op)> visit) {
  for (Op at = op; at.code() != Code::Kernel; at = at.parent().parent()) {
    const Code around = at.parent().parent().code();
    const bool repeats = around == Code::For || around == Code::KernelWhile;
    for (const Op other : at.parent()) {
      if (other == at && !repeats) break;
      for (const Block region : other.blocks()) walk(region, visit);
      visit(other);
    }
  }
}

/// The first block cannot wait for the last, so its call would silently come before one that stands before it.
/// Which handles name the same file is known only at run time.
void check_overtaking(const CallInfo& call, const OpCheck& op) {
  const Mode mode = mode_of(op.op);
  if (mode.scope != CallScope::Kernel || is_made_by_last_block(call, mode) || !call_on_file(op.op)) return;
  walk_earlier(op.op, [&](Op other) {
    const CallInfo* earlier = call_on_file(other);
    if (earlier && is_made_by_last_block(*earlier, mode_of(other)))
      op.op.fail(concat("at kernel scope would overtake the ", earlier->name, " in line ", other.location().line,
                        ", which the last block makes: give it strong ordering"));
  });
}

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
  check_overtaking(call, op);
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
