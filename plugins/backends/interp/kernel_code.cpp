// Decodes a kernel into instructions on registers.
#include "kernel_code.hpp"

#include <algorithm>
#include <unordered_map>

namespace accy::interp {
namespace {

bool is_partial(const Arithmetic& arithmetic) {
  switch (arithmetic.code) {
    case Code::Div:
    case Code::Rem:
    case Code::Shl:
    case Code::Shr:
    case Code::Sar: return is_integer(arithmetic.operand);
    case Code::Convert: return is_float(arithmetic.operand) && is_integer(arithmetic.result);
    default: return false;
  }
}

Ordering ordering_of(Op op) {
  const std::string_view order = op.attribute("order").text();
  const std::string_view scope = op.attribute("scope").text();
  return {order == "acquire" || order == "acq_rel", order == "release" || order == "acq_rel", scope == "block",
          scope == "system"};
}

Arithmetic update_of(Op atomic) {
  constexpr std::pair<std::string_view, Code> kinds[] = {{"add", Code::Add}, {"min", Code::Min}, {"max", Code::Max},
                                                         {"and", Code::And}, {"or", Code::Or},   {"xor", Code::Xor}};
  for (const auto& [kind, code] : kinds)
    if (kind == atomic.attribute("kind").text()) return {code, atomic.result().dtype(), atomic.result().dtype()};
  return {};
}

class Decoder {
 public:
  explicit Decoder(KernelCode& code) : code_(code) {
    code.arguments = define(code.kernel.block().arguments());
    decode(code.kernel.block());
  }

 private:
  /// Returns what the block yields.
  Registers decode(Block block) {
    for (const Op op : block) {
      switch (op.code()) {
        case Code::Constant: define_constant(op); break;
        case Code::Alloc: define(op.results()); break;
        case Code::For: decode_for(op); break;
        case Code::KernelWhile: decode_while(op); break;
        case Code::If: decode_if(op); break;
        case Code::Pause: ++pauses_; break;
        case Code::Prefetch:
        case Code::Yield: break;
        default: code_.instructions.push_back(decode_operation(op));
      }
    }
    return find(block.yielded());
  }

  uint32_t here() const { return static_cast<uint32_t>(code_.instructions.size()); }

  /// Returns the instruction's number.
  uint32_t add(Flow flow, Op op, List<Register> operands = {}, List<Register> results = {}, uint32_t target = 0) {
    code_.instructions.push_back(
        {.flow = flow, .op = op, .operands = operands.copy(), .results = results.copy(), .target = target});
    return here() - 1;
  }

  void copy(Op op, List<Register> from, List<Register> to) {
    if (!to.empty()) add(Flow::Copy, op, from, to);
  }

  // A loop's results hold the carried values between trips, so that these may change places.

  void decode_for(Op op) {
    const Registers operands = find(op.operands());
    const Registers results = define(op.results());
    const Registers arguments = define(op.block().arguments());
    const Register index = arguments[0];
    copy(op, {operands[0]}, {index});
    copy(op, std::span(operands).subspan(3), results);
    const uint32_t test = add(Flow::ExitAtEnd, op, {index, operands[1]});
    copy(op, results, std::span(arguments).subspan(1));
    copy(op, decode(op.block()), results);
    add(Flow::Step, op, {operands[2]}, {index});
    add(Flow::Jump, op, {}, {}, test);
    code_.instructions[test].target = here();
  }

  void decode_while(Op op) {
    const Registers results = define(op.results());
    copy(op, find(op.operands()), results);
    const uint32_t start = here();
    const size_t atomics_before = atomics_;
    const size_t pauses_before = pauses_;
    copy(op, results, define(op.block().arguments()));
    const Registers yielded = decode(op.block());
    copy(op, std::span(yielded).subspan(1), results);
    add(Flow::JumpIf, op, {yielded[0]}, {}, start);
    code_.instructions.back().may_spin = atomics_ != atomics_before;
    code_.instructions.back().pauses = pauses_ != pauses_before;
  }

  void decode_if(Op op) {
    const Registers results = define(op.results());
    const uint32_t test = add(Flow::JumpUnless, op, find(op.operands()));
    copy(op, decode(op.block(0)), results);
    const uint32_t skip = add(Flow::Jump, op);
    code_.instructions[test].target = here();
    copy(op, decode(op.block(1)), results);
    code_.instructions[skip].target = here();
  }

  Registers define(Values values) {
    std::vector<uint64_t>& words = code_.initial_words;
    Registers defined;
    for (const Value value : values) {
      const bool is_buffer = value.type().kind() == ACCY_TYPE_BUFFER;
      const auto lanes = static_cast<uint32_t>(is_buffer ? 1 : value.type().size());
      defined.push_back(registers_[value] = {static_cast<uint32_t>(words.size()), lanes, value.dtype()});
      words.resize(words.size() + lanes, is_buffer ? code_.buffers.size() : 0);
      if (is_buffer || value.op().code() == Code::Constant) code_.preset.push_back(defined.back());
      if (is_buffer) code_.buffers.push_back(value);
    }
    return defined;
  }

  void define_constant(Op op) {
    const Register constant = define(op.results())[0];
    for (uint32_t lane = 0; lane < constant.lanes; ++lane)
      code_.initial_words[constant.offset + lane] = op.attribute("value").bits(lane);
  }

  Registers find(Values values) const {
    Registers found;
    for (const Value value : values) found.push_back(registers_.at(value));
    return found;
  }

  Instruction decode_operation(Op op) {
    Instruction instruction{
        .code = op.code(), .op = op, .operands = find(op.operands()), .results = define(op.results())};
    if (op.code() >= Code::Atomic && op.code() <= Code::Fence) {
      instruction.ordering = ordering_of(op);
      ++atomics_;
    }
    switch (op.code()) {
      case Code::Load:
      case Code::Store:
        instruction.stride = op.integer_or("stride", 1);
        instruction.aligned = std::max<int64_t>(op.integer_or("aligned", 1), 1);
        instruction.streaming = op.integer_or("streaming", 0) != 0;
        break;
      case Code::Atomic: instruction.arithmetic = update_of(op); break;
      case Code::Extract: instruction.numbers = {op.integer("lane")}; break;
      case Code::Shuffle: instruction.numbers = op.integers("lanes").copy(); break;
      case Code::MultiplyAccumulate:
        instruction.arithmetic.operand = op.attribute("type").text() == "f16" ? DType::F16 : DType::BF16;
        break;
      case Code::Exchange: instruction.numbers = {op.integer("mask")}; break;
      default:
        if (!is_lanewise(op.code())) break;
        instruction.arithmetic = Arithmetic(op);
        instruction.is_partial = is_partial(instruction.arithmetic);
    }
    return instruction;
  }

  KernelCode& code_;
  std::unordered_map<Value, Register, HandleHash> registers_;
  size_t atomics_ = 0;
  size_t pauses_ = 0;
};

}  // namespace

KernelCode::KernelCode(Op kernel, accy_kernel_form form)
    : kernel(kernel),
      in_thread_form(form == ACCY_FORM_THREAD),
      threads(static_cast<uint32_t>(kernel.integer("threads"))) {
  const Decoder decoded(*this);
}

}  // namespace accy::interp
