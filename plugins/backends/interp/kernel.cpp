// Runs a kernel block by block. A block's threads go in lockstep, those that take a branch together; races are found
// from what orders their accesses, so the order in which they happen to run hides none.
#include <accy/cancel.hpp>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "kernel_code.hpp"
#include "memory.hpp"
#include "program.hpp"
#include "scheduler.hpp"

namespace accy::interp {
namespace {

int64_t as_signed(DType dtype, uint64_t bits) { return integer_value(signed_of(byte_size(dtype)), bits); }

/// Fails for operands that kernel.h says a backend never gets.
void check_domain(const Arithmetic& arithmetic, uint64_t a, uint64_t b) {
  const DType dtype = arithmetic.operand;
  if (arithmetic.code == Code::Convert) {
    const DType to = arithmetic.result;
    const double whole = std::trunc(float_value(dtype, a));
    const double beyond = std::ldexp(1.0, bit_width(to) - (is_signed(to) ? 1 : 0));
    if (!(whole < beyond && whole >= (is_signed(to) ? -beyond : 0)))
      throw Fault(concat(std::to_string(float_value(dtype, a)), " is out of the range of ", to));
  } else if (arithmetic.code == Code::Div || arithmetic.code == Code::Rem) {
    if (b == 0) throw Fault("the divisor is 0");
    if (is_signed(dtype) && b == all_bits(dtype) && a == all_bits(dtype) / 2 + 1) throw Fault("the division overflows");
  } else if (b >= static_cast<uint64_t>(bit_width(dtype))) {
    throw Fault(concat("the count ", b, " is not below the width of ", dtype));
  }
}

class Launch {
 public:
  Launch(const Image& image, const KernelCode& code, const accy_launch& launch)
      : image_(image),
        code_(code),
        launch_(launch),
        blocks_(launch.blocks),
        words_(code.initial_words.size() * code.threads),
        all_(code.threads),
        order_(code.threads) {
    std::iota(all_.begin(), all_.end(), 0);
    for (const Register reg : code.preset)
      for (const uint32_t thread : all_) std::copy_n(&code.initial_words[reg.offset], reg.lanes, at(reg, thread));
    bind(launch);
  }

  void run() {
    try {
      for (const Memory& memory : memories_)
        for (const Memory& other : memories_)
          if (&memory != &other) memory.check_apart(other);
      for (block_ = 0; block_ < blocks_; ++block_) run_block();
    } catch (const Fault& fault) {
      report(fault);
    }
  }

 private:
  // ---- Reports ----

  /// Empty if the operation has no line.
  std::string place_of(Op op) const {
    const uint32_t line = image_.source_of(op.location()).line;
    if (line == 0) return {};
    const Attribute file = op.find("source") ? op.find("source") : code_.kernel.find("source");
    return file ? concat(file.text(), ':', line) : concat("line ", line);
  }

  [[noreturn]] void report(const Fault& fault) const {
    const Op op = pc_ < code_.instructions.size() ? code_.instructions[pc_].op : code_.kernel;
    const Attribute name = code_.kernel.attribute(code_.kernel.find("routine") ? "routine" : "name");
    std::string message =
        concat("in the kernel '", name.text(), "', block ", block_, ", thread ", thread_, ": ", fault.what());
    if (const std::string other = fault.earlier ? place_of(code_.instructions[fault.earlier.instruction].op) : "";
        !other.empty())
      message += concat(", at ", other);
    if (const std::string place = place_of(op); !place.empty()) message += concat(" (", place, ')');
    op.fail(message, ACCY_ERROR_DEVICE);
  }

  // ---- Registers ----

  void bind(const accy_launch& launch) {
    const Values parameters = code_.kernel.block().arguments();
    if (launch.argument_count != parameters.size())
      code_.kernel.fail(concat("it takes ", parameters.size(), " arguments, and is given ", launch.argument_count));
    for (const Value parameter : parameters) {
      if (parameter.type().kind() == ACCY_TYPE_BUFFER) continue;
      const Register reg = code_.arguments[parameter.index()];
      for (const uint32_t thread : all_) *at(reg, thread) = launch.arguments[parameter.index()] & all_bits(reg.dtype);
    }
    const Ints writes = code_.kernel.integers("writes");
    const bool has_sizes = launch.size >= offsetof(accy_launch, sizes) + sizeof launch.sizes && launch.sizes;
    memories_.reserve(code_.buffers.size());
    for (const Value buffer : code_.buffers) {
      if (buffer.op()) {
        memories_.emplace_back(buffer.op(), order_);
      } else {
        const size_t position = buffer.index();
        const bool is_written = std::ranges::count(writes, static_cast<int64_t>(position)) > 0;
        memories_.emplace_back(buffer, order_, host_address(launch.arguments[position]),
                               has_sizes ? launch.sizes[position] : UINT64_MAX, is_written);
      }
    }
  }

  /// A register's lanes in one thread. Those of the next thread follow them.
  uint64_t* at(Register reg, uint32_t thread) {
    return &words_[size_t{reg.offset} * code_.threads + size_t{thread} * reg.lanes];
  }

  void copy(List<Register> from, List<Register> to, const Threads& threads) {
    for (size_t i = 0; i < from.size(); ++i)
      for (const uint32_t thread : threads) std::copy_n(at(from[i], thread), from[i].lanes, at(to[i], thread));
  }

  /// Calls `body` with `thread_` set to each of the threads in turn.
  template <class Body>
  void for_each(const Threads& threads, Body body) {
    for (const uint32_t thread : threads) {
      thread_ = thread;
      body();
    }
  }
  uint64_t* at(Register reg) { return at(reg, thread_); }

  int64_t number(Register reg) { return as_signed(reg.dtype, *at(reg)); }

  // ---- Control ----

  void run_block() {
    order_.begin_block(static_cast<uint32_t>(block_));
    for (Memory& memory : memories_) memory.begin_block();
    scheduler_ = {};
    scheduler_.put(0, all_);
    const size_t end = code_.instructions.size();
    for (Threads threads; scheduler_.take(pc_, threads);) {
      while (pc_ < end && !threads.empty() && !scheduler_.has_any_up_to(pc_)) pc_ = step(threads);
      if (pc_ < end) scheduler_.put(pc_, std::move(threads));
    }
    if (Threads stuck; scheduler_.take_waiting(pc_, stuck)) fail_divergent(stuck);
  }

  /// Runs an instruction. Leaves in `threads` those that go on at the one that it returns.
  uint32_t step(Threads& threads) {
    const Instruction& instruction = code_.instructions[pc_];
    const Registers& operands = instruction.operands;
    switch (instruction.flow) {
      case Flow::Operation: operate(instruction, threads); break;
      case Flow::Copy: copy(operands, instruction.results, threads); break;
      case Flow::Step:
        check_not_cancelled(launch_);
        for_each(threads, [&] { advance(instruction.results[0], operands[0]); });
        break;
      case Flow::Jump: return instruction.target;
      case Flow::JumpUnless: return fork(threads, pc_ + 1, instruction.target, [&] { return *at(operands[0]) != 0; });
      case Flow::ExitAtEnd:
        return fork(threads, pc_ + 1, instruction.target, [&] { return number(operands[0]) < number(operands[1]); });
      case Flow::JumpIf: {
        check_not_cancelled(launch_);
        const uint32_t next = fork(threads, instruction.target, pc_ + 1, [&] { return *at(operands[0]) != 0; });
        if (instruction.may_spin && next == instruction.target) scheduler_.note_spin(next, threads, instruction.pauses);
        return next;
      }
    }
    return pc_ + 1;
  }

  /// The threads that pass the test go on at `passed`, which is the earlier instruction, and the others at `failed`.
  template <class Test>
  uint32_t fork(Threads& threads, uint32_t passed, uint32_t failed, Test test) {
    Threads others;
    size_t kept = 0;
    for (const uint32_t thread : threads) {
      thread_ = thread;
      if (test())
        threads[kept++] = thread;
      else if (threads.size() > 1)
        others.push_back(thread);
    }
    if (kept == 0) return failed;
    threads.resize(kept);
    scheduler_.put(failed, std::move(others));
    return passed;
  }

  void advance(Register index, Register step) {
    const int64_t before = number(index);
    *at(index) = (*at(index) + *at(step)) & all_bits(index.dtype);
    if (number(step) <= 0) throw Fault("the step is not positive");
    if (number(index) < before) throw Fault(concat("the index overflows ", index.dtype));
  }

  // ---- Operations of each thread ----

  void operate(const Instruction& instruction, Threads& threads) {
    if (is_lanewise(instruction.code)) return compute(instruction, threads);
    switch (instruction.code) {
      case Code::Barrier:
      case Code::Exchange:
      case Code::ReadLane:
      case Code::Ballot:
      case Code::MultiplyAccumulate: return meet(instruction, threads);
      case Code::Load:
      case Code::Store: return for_each(threads, [&] { access(instruction); });
      case Code::Atomic:
      case Code::CompareExchange:
      case Code::AtomicLoad:
      case Code::AtomicStore: return for_each(threads, [&] { access_atomically(instruction); });
      case Code::Fence: return for_each(threads, [&] { order_.fence(thread_, instruction.ordering); });
      default: return for_each(threads, [&] { rearrange(instruction); });
    }
  }

  /// Idle threads between the others compute too, which is harmless: they never read the result.
  void compute(const Instruction& instruction, const Threads& threads) {
    const Register result = instruction.results[0];
    const Registers& operands = instruction.operands;
    if (instruction.is_partial) {
      for_each(threads, [&] {
        for (uint32_t lane = 0; lane < result.lanes; ++lane)
          check_domain(instruction.arithmetic, at(operands.front())[lane], at(operands.back())[lane]);
      });
    }
    const uint32_t first = threads.front();
    Elementwise arrays{at(result, first), {}, size_t{threads.back() - first + 1} * result.lanes};
    for (size_t i = 0; i < operands.size(); ++i) arrays.operands[i] = at(operands[i], first);
    evaluate(instruction.arithmetic, arrays);
  }

  void rearrange(const Instruction& instruction) {
    const Registers& from = instruction.operands;
    const Register result = instruction.results[0];
    uint64_t* to = at(result);
    switch (instruction.code) {
      case Code::BlockIndex: *to = block_ & all_bits(result.dtype); break;
      case Code::BlockCount: *to = blocks_ & all_bits(result.dtype); break;
      case Code::ThreadIndex: *to = thread_; break;
      case Code::Splat: std::fill_n(to, result.lanes, *at(from[0])); break;
      case Code::Any: *to = std::ranges::count(std::span(at(from[0]), from[0].lanes), uint64_t{1}) > 0; break;
      case Code::Pack:
        for (const Register part : from) to = std::copy_n(at(part), part.lanes, to);
        break;
      case Code::Extract:
      case Code::Shuffle:
        for (const int64_t lane : instruction.numbers) *to++ = at(from[lane / from[0].lanes])[lane % from[0].lanes];
        break;
      default: throw Fault("the interpreter does not know this operation");
    }
  }

  void access(const Instruction& instruction) {
    const bool is_store = instruction.code == Code::Store;
    const Register value = is_store ? instruction.operands[0] : instruction.results[0];
    const List<Register> place = std::span(instruction.operands).subspan(is_store ? 1 : 0);
    Memory& memory = memories_[*at(place[0])];
    const Register index = place[1];
    const uint64_t* mask = place.size() > 2 ? at(place[2]) : nullptr;
    const int64_t first = as_signed(index.dtype, *at(index));
    const Access now = order_.access(thread_, pc_);

    // A thread's vector moves as one word.
    const int64_t alignment = std::lcm<int64_t>(instruction.aligned, code_.in_thread_form ? value.lanes : 1);
    const bool is_misaligned = alignment > 1 && index.lanes == 1 && first % alignment != 0;
    uint64_t* lanes = at(value);
    for (uint32_t lane = 0; lane < value.lanes; ++lane) {
      if (mask && !mask[lane]) {
        if (!is_store) lanes[lane] = 0;
        continue;
      }
      if (is_misaligned)
        throw Fault(concat("element ", first, " of ", memory.name(), " is not aligned to ", alignment));
      const int64_t element =
          index.lanes == 1 ? first + lane * instruction.stride : as_signed(index.dtype, at(index)[lane]);
      if (is_store)
        memory.store(element, lanes[lane], now, instruction.streaming);
      else
        lanes[lane] = memory.load(element, now);
    }
  }

  void access_atomically(const Instruction& instruction) {
    const Registers& operands = instruction.operands;
    const Code code = instruction.code;
    const List<Register> place = std::span(operands).subspan(code == Code::AtomicLoad ? 0 : 1);
    const auto update = [&](uint64_t old) -> std::optional<uint64_t> {
      if (code == Code::AtomicLoad || (code == Code::CompareExchange && old != *at(operands[3]))) return {};
      const uint64_t value = *at(operands[0]);
      return instruction.arithmetic.code == Code::Other ? value : evaluate_one(instruction.arithmetic, old, value);
    };
    const bool reads = code != Code::AtomicStore;
    const uint64_t old = memories_[*at(place[0])].update(number(place[1]), order_.access(thread_, pc_),
                                                         instruction.ordering, reads, update);
    if (reads) *at(instruction.results[0]) = old;
  }

  // ---- Operations for which the threads of a block or a subgroup meet ----

  uint32_t meeting_size() const {
    return code_.instructions[pc_].code == Code::Barrier ? code_.threads : subgroup_size;
  }

  /// Removes the threads whose block or subgroup is not all among `threads`, and returns them.
  Threads remove_incomplete(Threads& threads) const {
    const uint32_t size = meeting_size();
    Threads complete;
    Threads incomplete;
    for (auto first = threads.begin(); first != threads.end();) {
      const auto last = std::lower_bound(first, threads.end(), (*first / size + 1) * size);
      Threads& side = last - first == size ? complete : incomplete;
      side.insert(side.end(), first, last);
      first = last;
    }
    threads = std::move(complete);
    return incomplete;
  }

  [[noreturn]] void fail_divergent(const Threads& present) {
    thread_ = present.front();
    uint32_t absent = thread_ / meeting_size() * meeting_size();
    while (std::ranges::binary_search(present, absent)) ++absent;
    const std::string_view name = code_.instructions[pc_].op.name();
    throw Fault(concat("a divergent ", name.substr(name.find('.') + 1), ": thread ", absent, " does not reach it"));
  }

  void meet(const Instruction& instruction, Threads& threads) {
    scheduler_.add_waiting(pc_, threads);
    if (Threads early = remove_incomplete(threads); !early.empty()) {
      if (scheduler_.is_in_lockstep()) fail_divergent(early);
      scheduler_.wait(pc_, std::move(early));
    }
    if (instruction.code == Code::MultiplyAccumulate) {
      for (size_t first = 0; first < threads.size(); first += subgroup_size)
        multiply_accumulate(instruction, threads[first]);
      return;
    }
    if (instruction.code != Code::Barrier)
      return for_each(threads, [&] { *at(instruction.results[0]) = fetch(instruction); });
    if (threads.empty()) return;
    order_.barrier();
    scheduler_ = {};
  }

  uint64_t fetch(const Instruction& instruction) {
    const Register value = instruction.operands[0];
    const uint32_t first = thread_ / subgroup_size * subgroup_size;
    if (instruction.code == Code::Exchange) return *at(value, thread_ ^ instruction.numbers[0]);
    if (instruction.code == Code::ReadLane) return *at(value, first + *at(instruction.operands[1]) % subgroup_size);
    uint64_t votes = 0;
    for (uint32_t lane = 0; lane < subgroup_size; ++lane) votes |= *at(value, first + lane) << lane;
    return votes;
  }

  /// For the subgroup that starts at thread `first`. Each sum is made in f64, and then rounded.
  void multiply_accumulate(const Instruction& instruction, uint32_t first) {
    const Registers& operands = instruction.operands;
    double lines[24][16];  // A's rows, and then B's columns
    for (uint32_t line = 0; line < 24; ++line) {
      for (uint32_t term = 0; term < 16; ++term) {
        const Register pair = operands[line < 16 ? line / 8 + term / 8 * 2 : 4 + term / 8];
        const uint64_t bits = *at(pair, first + line % 8 * 4 + term % 8 / 2) >> (term % 2 * 16);
        lines[line][term] = float_value(instruction.arithmetic.operand, bits & 0xffff);
      }
    }
    for (uint32_t lane = 0; lane < subgroup_size; ++lane) {
      for (uint32_t i = 0; i < 4; ++i) {
        const auto& row = lines[lane / 4 + i / 2 * 8];
        const auto& column = lines[16 + lane % 4 * 2 + i % 2];
        const double before = float_value(DType::F32, *at(operands[6 + i], first + lane));
        *at(instruction.results[i], first + lane) =
            float_bits(DType::F32, std::inner_product(row, row + 16, column, before));
      }
    }
  }

  const Image& image_;
  const KernelCode& code_;
  const accy_launch& launch_;
  const uint64_t blocks_;
  std::vector<uint64_t> words_;
  Threads all_;
  Order order_;
  std::vector<Memory> memories_;
  Scheduler scheduler_;

  // Where the launch is.
  uint64_t block_ = 0;
  uint32_t thread_ = 0;
  uint32_t pc_ = UINT32_MAX;
};

class Kernel : public Program {
 public:
  Kernel(const Image& image, Op kernel, accy_kernel_form form) : image_(image), code_(kernel, form) {}
  void run(const accy_launch& launch) const override { Launch(image_, code_, launch).run(); }

 private:
  const Image& image_;
  KernelCode code_;
};

}  // namespace

std::unique_ptr<Program> make_kernel(const Image& image, Op kernel, accy_kernel_form form) {
  return std::make_unique<Kernel>(image, kernel, form);
}

}  // namespace accy::interp
