// What a host call becomes in the kernel dialect.
#pragma once

#include <accy/hostcall.hpp>

#include "protocol.hpp"

namespace accy::hostcall {

/// The operands in front of a call's own arguments.
enum Operand : size_t { MailboxOperand, LocksOperand, TicketOperand, CountOperand, FirstArgument };

/// The kernel that holds an operation, or null.
Op kernel_of(Op op);
/// Throws if an attribute is missing or has no meaning.
Mode mode_of(Op op);
/// Any other call at kernel scope is made by the first block to arrive.
bool is_made_by_last_block(const protocol::CallInfo& call, const Mode& mode);

/// Builds the call at `at`, and returns its result and the thread's ticket.
std::array<Value, 2> expand(Op op, protocol::CallNumber call, accy_cursor at);

}  // namespace accy::hostcall
