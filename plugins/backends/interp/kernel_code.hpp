// A kernel decoded once, so that running it need not consult the IR.
#pragma once

#include "arithmetic.hpp"
#include "order.hpp"

namespace accy::interp {

/// Where a value lives: each thread has `lanes` words from word `offset` on, as if it were alone. A buffer's value is
/// its number among KernelCode::buffers.
struct Register {
  uint32_t offset;
  uint32_t lanes;
  DType dtype;
};

using Registers = std::vector<Register>;

/// Loops and branches are laid out in the order of their text, so the threads that are furthest behind are those
/// that the others wait for.
enum class Flow {
  Operation,   // what `code` says
  Copy,        // the operands to the results
  Jump,        // to the target
  JumpUnless,  // the operand is true
  JumpIf,      // back, to the start of a kernel.while
  ExitAtEnd,   // unless the first operand is below the second
  Step,        // adds the operand to the result, a kernel.for's index
};

struct Instruction {
  Flow flow = Flow::Operation;
  Code code = Code::Other;
  Op op;
  Registers operands;
  Registers results;
  uint32_t target = 0;
  bool may_spin = false;  // of a JumpIf: its loop may be waiting for another thread or the host
  bool pauses = false;    // and says so

  Arithmetic arithmetic;    // also of a kernel.atomic, unless that exchanges
  bool is_partial = false;  // a backend need not define it for all operands

  // Of a load or a store.
  int64_t stride = 1;
  int64_t aligned = 1;
  bool streaming = false;

  Ordering ordering;             // of an atomic operation or a fence
  std::vector<int64_t> numbers;  // the lanes of an extract or a shuffle, or the mask of an exchange
};

struct KernelCode {
  KernelCode(Op kernel, accy_kernel_form form);

  Op kernel;
  bool in_thread_form;
  uint32_t threads;
  Registers arguments;
  std::vector<Instruction> instructions;
  std::vector<uint64_t> initial_words;  // of one thread: constants and the numbers of buffers
  Registers preset;                     // those that have such a word
  std::vector<Value> buffers;           // the arguments that are buffers, then the allocations
};

}  // namespace accy::interp
