// Prints a kernel's parameters, memory accesses and control flow. The driver's compiler allocates
// registers and removes copies, so every value simply gets a register of its own.
#include "ptx_kernel.hpp"

#include <algorithm>
#include <unordered_map>

#include "common/rounding.hpp"
#include "gpu/printing.hpp"
#include "ptx_elementwise.hpp"

namespace accy::cuda {
namespace {

constexpr std::string_view whole_warp = "0xffffffff";
/// Short beside a trip over the bus, which is what a paused thread most often waits for.
constexpr std::string_view pause_nanoseconds = "100";

/// A scalar, or the lanes of a vector.
using Lanes = std::vector<Operand>;

struct Buffer {
  Operand base;
  std::string_view space;
  bool is_written;
};

/// An operation's order and scope, as modifiers.
std::string ordering_of(Op op) {
  const std::string_view scope = op.attribute("scope").text();
  return concat('.', op.attribute("order").text(), scope == "block" ? ".cta" : scope == "device" ? ".gpu" : ".sys");
}

/// What an atom instruction does, and to which type.
std::string atomic_operation(Op op) {
  const DType dtype = op.result().dtype();
  if (op.code() == Code::CompareExchange) return concat(".cas", bits_type(dtype));
  const std::string_view kind = op.attribute("kind").text();
  if (kind == "add") return concat(".add", register_type(unsigned_of(byte_size(dtype))));
  if (kind == "min" || kind == "max") return concat('.', kind, register_type(dtype));
  return concat('.', kind == "exchange" ? "exch" : kind, bits_type(dtype));
}

/// A scalar as itself, and a vector in braces.
std::string text_of(const Lanes& lanes) {
  if (lanes.size() == 1) return lanes[0].text;
  std::string text;
  for (const Operand& lane : lanes) text += concat(text.empty() ? "{" : ", ", lane.text);
  return text + '}';
}

class KernelPrinter {
 public:
  KernelPrinter(Op kernel, const Goal& goal) : kernel_(kernel), goal_(goal) {}

  std::string print() {
    read_parameters();
    print_block(kernel_.block());
    writer_.emit("ret");
    return writer_.body();
  }

 private:
  void print_block(Block block) {
    Op last_barrier;
    for (const Op op : block)
      if (op.code() == Code::Barrier && block.parent().code() == Code::For) last_barrier = op;
    for (const Op op : block) {
      if (op == last_barrier) last_barrier = {};
      keeps_loads_in_place_ = static_cast<bool>(last_barrier);
      print_op(op);
    }
  }

  void print_op(Op op) {
    switch (op.code()) {
      case Code::Yield:             // the operation around it reads what it yields
      case Code::Prefetch: return;  // other warps hide the latency
      case Code::Constant: return constant(op);
      case Code::BlockIndex: return read_special(op, "%ctaid.x");
      case Code::BlockCount: return read_special(op, "%nctaid.x");
      case Code::ThreadIndex: return read_special(op, "%tid.x");
      case Code::Alloc: return allocate_shared(op);
      case Code::Load: return load(op);
      case Code::Store: return store(op);
      case Code::For: return loop(op);
      case Code::KernelWhile: return repeat(op);
      case Code::If: return branch(op);
      case Code::Pack: return define(op.result(), scalars(op, op.operands()));
      case Code::Extract: return define(op.result(), {lanes_of(op.operand(0)).at(op.integer("lane"))});
      case Code::Barrier: return writer_.emit("bar.sync", {"0"});
      case Code::Exchange: return shuffle(op, "shfl.sync.bfly.b32", concat(op.integer("mask")));
      case Code::ReadLane: return shuffle(op, "shfl.sync.idx.b32", scalar(op, op.operand(1)));
      case Code::Ballot: return ballot(op);
      case Code::MultiplyAccumulate: return multiply_accumulate(op);
      case Code::Atomic:
      case Code::CompareExchange: return atomic(op);
      case Code::AtomicLoad: return load(op);
      case Code::AtomicStore: return store(op);
      case Code::Fence: return fence(op);
      case Code::Pause: return writer_.emit("nanosleep.u32", {pause_nanoseconds});
      default: break;
    }
    if (!is_elementwise(op.code())) refuse(op);
    define(op.result(), {print_elementwise(writer_, goal_, op, scalars(op, op.operands()))});
  }

  // ---- Values ----

  void define(Value value, Lanes lanes) { values_[value] = std::move(lanes); }
  void define_each(Values values, const std::vector<Operand>& operands) {
    for (size_t i = 0; i < values.size(); ++i) define(values[i], {operands[i]});
  }
  const Lanes& lanes_of(Value value) const { return values_.at(value); }

  const Operand& scalar(Op user, Value value) const {
    if (value.type().kind() != ACCY_TYPE_SCALAR) refuse(user);
    return lanes_of(value)[0];
  }

  std::vector<Operand> scalars(Op user, Values values) const {
    std::vector<Operand> operands;
    operands.reserve(values.size());
    for (const Value value : values) operands.push_back(scalar(user, value));
    return operands;
  }

  void constant(Op op) {
    const Type type = op.result().type();
    const Attribute elements = op.attribute("value");
    Lanes lanes;
    for (int64_t lane = 0; lane < type.size(); ++lane) {
      const Operand number = immediate(type.dtype(), elements.bits(lane));
      lanes.push_back(type.dtype() == DType::I1 ? writer_.copy(number) : number);  // a guard must be a register
    }
    define(op.result(), std::move(lanes));
  }

  void read_special(Op op, std::string_view name) {
    const DType dtype = op.result().dtype();
    Operand value = writer_.compute(DType::I32, "mov.u32", {name});
    if (byte_size(dtype) == 8) value = writer_.compute(dtype, "cvt.u64.u32", {value});
    define(op.result(), {{dtype, value.text}});
  }

  void read_parameters() {
    const Values arguments = kernel_.block().arguments();
    const std::vector<bool> written = gpu::written_arguments(kernel_);
    for (size_t i = 0; i < arguments.size(); ++i) {
      const std::string place = concat('[', parameter_name(i), ']');
      const DType dtype = arguments[i].dtype();
      if (arguments[i].type().kind() == ACCY_TYPE_BUFFER) {
        const Operand generic = writer_.compute(DType::U64, "ld.param.u64", {place});
        const Operand base = writer_.compute(DType::U64, "cvta.to.global.u64", {generic});
        buffers_[arguments[i]] = {base, ".global", written[i]};
      } else if (dtype == DType::I1) {
        const Operand byte = writer_.compute(DType::U8, "ld.param.u8", {place});
        define(arguments[i], {writer_.compute(dtype, "setp.ne.u32", {byte, "0"})});
      } else {
        define(arguments[i], {writer_.compute(dtype, concat("ld.param", memory_type(dtype)), {place})});
      }
    }
  }

  // ---- Warps ----

  void shuffle(Op op, std::string_view instruction, std::string_view source) {
    const Operand& value = scalar(op, op.operand(0));
    if (byte_size(value.dtype) != 4) refuse(op);
    const std::string last_lane = concat(warp_size - 1);
    define(op.result(), {writer_.compute(value.dtype, instruction, {value, source, last_lane, whole_warp})});
  }

  void ballot(Op op) {
    const Operand bits = writer_.compute(DType::U32, "vote.sync.ballot.b32", {scalar(op, op.operand(0)), whole_warp});
    define(op.result(), {writer_.compute(DType::U64, "cvt.u64.u32", {bits})});
  }

  /// The operation's fragments are laid out as this instruction's are.
  void multiply_accumulate(Op op) {
    if (!goal_.has_tensor_cores()) op.fail("needs sm_80 or later", ACCY_ERROR_UNSUPPORTED);
    const auto fragment = [&](size_t first, size_t count) {
      Lanes registers = scalars(op, op.operands().subspan(first, count));
      for (Operand& operand : registers) operand = writer_.in_register(operand);
      return text_of(registers);
    };
    Lanes sums;
    for (const Value result : op.results()) sums.push_back(writer_.new_register(result.dtype()));
    const std::string_view type = op.attribute("type").text();
    writer_.emit(concat("mma.sync.aligned.m16n8k16.row.col.f32.", type, '.', type, ".f32"),
                 {text_of(sums), fragment(0, 4), fragment(4, 2), fragment(6, 4)});
    define_each(op.results(), sums);
  }

  // ---- Memory ----

  void allocate_shared(Op op) {
    constexpr int64_t alignment = max_access_bytes;
    const int64_t bytes = round_up(std::max<int64_t>(op.result().type().bytes(), 1), alignment);
    shared_bytes_ += bytes;
    if (shared_bytes_ > max_shared_bytes)
      op.fail(concat("the kernel needs ", shared_bytes_, " bytes of shared memory, and a CUDA block has ",
                     max_shared_bytes),
              ACCY_ERROR_LIMIT);
    const std::string name = writer_.new_label("shared");
    writer_.declare(concat(".shared .align ", alignment, " .b8 ", name, '[', bytes, ']'));
    buffers_[op.result()] = {writer_.compute(DType::U64, "mov.u64", {name}), ".shared", true};
  }

  /// A small constant in the index moves into the address, so that neighbouring accesses share a register.
  std::string address(Op op, Value buffer, Value index) {
    const int64_t size = byte_size(buffer.dtype());
    if (index.type().kind() != ACCY_TYPE_SCALAR) refuse(op);
    const gpu::Index parts = gpu::split_index(index, buffer.dtype());
    const auto place = [&](const Operand& base) {
      return parts.offset ? concat('[', base.text, '+', parts.offset * size, ']') : concat('[', base.text, ']');
    };
    const Operand& base = buffers_.at(buffer).base;
    if (!parts.variable) return place(base);

    // The product has 64 bits. ptxas makes shorter code of these two instructions than of mad.wide.
    const std::string_view scale = byte_size(index.dtype()) == 8 ? "mul.lo.s64" : "mul.wide.s32";
    const Operand bytes = writer_.compute(DType::I64, scale, {scalar(op, parts.variable), concat(size)});
    return place(writer_.compute(DType::U64, "add.s64", {base, bytes}));
  }

  /// An instruction takes at most four registers, so more lanes travel in words.
  Type moved_type(Value value) const {
    const Type type = value.type();
    const bool fills_words =
        type.size() > 4 && type.bytes() % 4 == 0 && byte_size(type.dtype()) < 4 && type.dtype() != DType::I1;
    return fills_words ? kernel_.module().vector(DType::U32, type.bytes() / 4) : type;
  }

  /// The instruction that moves a value of `type`, guarded by the mask if the operation has that operand.
  std::string access(Op op, std::string_view name, Type type, size_t mask_position) const {
    const int64_t lanes = type.size();
    const bool masked = op.operands().size() > mask_position;
    if (type.dtype() == DType::I1) refuse(op);
    if (lanes == 1)
      return concat(masked ? concat('@', scalar(op, op.operand(mask_position)).text, ' ') : "", name,
                    memory_type(type.dtype()));
    if (!gpu::moves_at_once(op, type, max_access_bytes)) refuse(op);
    return concat(name, ".v", lanes, memory_type(type.dtype()));
  }

  void load(Op op) {
    constexpr size_t mask_position = 2;
    const Type type = moved_type(op.result());
    const Buffer& buffer = buffers_.at(op.operand(0));
    // The non-coherent cache never sees a store, so it serves only what nothing writes.
    const std::string name = op.code() == Code::AtomicLoad
                                 ? concat("ld", ordering_of(op), buffer.space)
                                 : concat("ld", buffer.space, buffer.is_written || keeps_loads_in_place_ ? "" : ".nc");
    const std::string instruction = access(op, name, type, mask_position);
    Lanes lanes;
    for (int64_t lane = 0; lane < type.size(); ++lane) lanes.push_back(writer_.new_register(type.dtype()));
    if (op.operands().size() > mask_position) writer_.move(lanes[0], immediate(type.dtype(), 0));
    writer_.emit(instruction, {text_of(lanes), address(op, op.operand(0), op.operand(1))});
    define(op.result(), type == op.result().type() ? lanes : split_words(writer_, lanes, op.result().dtype()));
  }

  /// That of the buffer which a store or an atomic operation writes.
  std::string_view written_space(Op op) const {
    const Buffer& buffer = buffers_.at(op.operand(1));
    if (!buffer.is_written) op.fail("the kernel's `writes` does not list this buffer");
    return buffer.space;
  }

  void store(Op op) {
    constexpr size_t mask_position = 3;
    const std::string name = concat("st", op.code() == Code::AtomicStore ? ordering_of(op) : "", written_space(op));
    const Type type = moved_type(op.operand(0));
    const std::string instruction = access(op, name, type, mask_position);
    Lanes lanes = lanes_of(op.operand(0));
    for (Operand& lane : lanes) lane = writer_.in_register(lane);
    if (type != op.operand(0).type()) lanes = join_into_words(writer_, lanes);
    writer_.emit(instruction, {address(op, op.operand(1), op.operand(2)), text_of(lanes)});
  }

  void atomic(Op op) {
    const Operand& value = scalar(op, op.operand(0));
    if (!is_integer(value.dtype) || is_narrow(value.dtype)) refuse(op);
    const std::string instruction = concat("atom", ordering_of(op), written_space(op), atomic_operation(op));
    const std::string place = address(op, op.operand(1), op.operand(2));
    define(op.result(), {op.code() == Code::Atomic
                             ? writer_.compute(value.dtype, instruction, {place, value})
                             : writer_.compute(value.dtype, instruction, {place, scalar(op, op.operand(3)), value})});
  }

  /// Fences that only acquire or only release need sm_90.
  void fence(Op op) {
    if (op.attribute("order").text() == "relaxed") return;
    const std::string ordering = ordering_of(op);
    writer_.emit(concat("fence.acq_rel", ordering.substr(ordering.rfind('.'))));
  }

  // ---- Control flow ----

  void jump_if(const Operand& condition, std::string_view label) {
    writer_.emit(concat('@', condition.text, " bra"), {label});
  }
  void jump_unless(const Operand& condition, std::string_view label) {
    writer_.emit(concat("@!", condition.text, " bra"), {label});
  }

  std::vector<Operand> copies(std::vector<Operand> operands) {
    for (Operand& operand : operands) operand = writer_.copy(operand);
    return operands;
  }
  void assign(const std::vector<Operand>& to, const std::vector<Operand>& from) {
    for (size_t i = 0; i < to.size(); ++i) writer_.move(to[i], from[i]);
  }

  void loop(Op op) {
    const Block body = op.block();
    const Operand index = writer_.copy(scalar(op, op.operand(0)));
    const Operand end = scalar(op, op.operand(1));
    const Operand step = scalar(op, op.operand(2));
    const std::vector<Operand> carried = copies(scalars(op, op.operands().subspan(3)));
    define(body.argument(0), {index});
    define_each(body.arguments().subspan(1), carried);
    define_each(op.results(), carried);

    const int bytes = byte_size(index.dtype);
    const std::string_view type = register_type(signed_of(bytes));
    const auto is_below_end = [&] { return writer_.compute(DType::I1, concat("setp.lt", type), {index, end}); };
    const std::string again = writer_.new_label("loop");
    const std::string done = writer_.new_label("done");
    jump_unless(is_below_end(), done);
    writer_.place(again);
    print_block(body);
    // What is yielded may be another carried value, so all are read before any is written.
    assign(carried, copies(scalars(op, body.yielded())));

    if (gpu::step_may_overflow(op)) {
      const Operand distance = writer_.compute(index.dtype, concat("sub", type), {end, index});
      writer_.emit(concat("add", type), {index, index, step});
      jump_if(writer_.compute(DType::I1, concat("setp.lt", register_type(unsigned_of(bytes))), {step, distance}),
              again);
    } else {
      writer_.emit(concat("add", type), {index, index, step});
      jump_if(is_below_end(), again);
    }
    writer_.place(done);
  }

  void repeat(Op op) {
    const std::vector<Operand> carried = copies(scalars(op, op.operands()));
    define_each(op.block().arguments(), carried);
    define_each(op.results(), carried);
    const std::string again = writer_.new_label("loop");
    writer_.place(again);
    print_block(op.block());
    const std::vector<Operand> yielded = copies(scalars(op, op.block().yielded()));
    assign(carried, {yielded.begin() + 1, yielded.end()});
    jump_if(yielded[0], again);
  }

  void branch(Op op) {
    std::vector<Operand> results;
    for (const Value result : op.results()) results.push_back(writer_.new_register(result.dtype()));
    const auto print_side = [&](Block side) {
      print_block(side);
      assign(results, scalars(op, side.yielded()));
    };
    const std::string otherwise = writer_.new_label("else");
    const std::string done = writer_.new_label("done");
    jump_unless(scalar(op, op.operand(0)), otherwise);
    print_side(op.block(0));
    writer_.emit("bra", {done});
    writer_.place(otherwise);
    print_side(op.block(1));
    writer_.place(done);
    define_each(op.results(), results);
  }

  Op kernel_;
  const Goal& goal_;
  Writer writer_;
  std::unordered_map<Value, Lanes, HandleHash> values_;
  std::unordered_map<Value, Buffer, HandleHash> buffers_;
  int64_t shared_bytes_ = 0;
  /// Before a barrier in a loop. ptxas would move a non-coherent load past that to its use, and hide none of its
  /// latency.
  bool keeps_loads_in_place_ = false;
};

}  // namespace

std::string parameter_name(size_t position) { return concat("$argument", position); }

std::string print_body(Op kernel, const Goal& goal) { return KernelPrinter(kernel, goal).print(); }

}  // namespace accy::cuda
