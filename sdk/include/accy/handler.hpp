// C++ over handler.h.
#pragma once

#include "abi.hpp"
#include "handler.h"
#include "ir.hpp"

namespace accy {

inline const accy_calls_api& calls_api() { return host_interface<accy_calls_api>(ACCY_CALLS_INTERFACE); }

/// Whether an operation on tensors calls a handler.
inline bool is_call(Op op) {
  return op && op.code() == Code::Other && (op.name() == ACCY_OP_CALL || op.name() == ACCY_OP_ORDERED_CALL);
}

/// The operand whose elements and memory a result of a call or an accy.launch starts with, or -1.
inline int64_t tied_operand(Value result) {
  const Attribute ties = result.op().find("ties");
  return ties ? ties.integers()[result.index()] : -1;
}

inline Attributes attributes_of(const accy_call& call) { return {call.attributes, call.attribute_count}; }

/// A handler of a function that fails by throwing. The strings must live as long as the plugin, as literals do.
template <void (*Run)(const accy_call&), uint64_t (*ScratchSize)(const accy_call&) = nullptr>
accy_handler_def make_handler(std::string_view name, std::string_view backend = {}) {
  accy_handler_def handler{sizeof handler, c_string(name), c_string(backend), nullptr, nullptr, nullptr};
  handler.run = [](void*, const accy_call* call) { return guard([&] { Run(*call); }); };
  if constexpr (ScratchSize != nullptr) {
    handler.scratch_size = [](void*, const accy_call* call, uint64_t* bytes) {
      return guard([&] { *bytes = ScratchSize(*call); });
    };
  }
  return handler;
}

}  // namespace accy
