// Prints a kernel's parameters, memory accesses and control flow, a statement for each operation. Only the values that
// loops carry and that branches yield are variables.
#include "source_kernel.hpp"

#include <algorithm>
#include <unordered_map>

#include "common/rounding.hpp"
#include "gpu/printing.hpp"
#include "source_expression.hpp"

namespace accy::hip {
namespace {

/// A scalar, or the lanes of a vector.
using Lanes = std::vector<Operand>;

struct Buffer {
  std::string name;
  bool is_written;
};

struct Scope {
  std::string_view name;
  std::string_view of_fences;
  std::string_view of_atomics;
};

constexpr Scope scopes[] = {
    {"block", "\"workgroup\"", "__HIP_MEMORY_SCOPE_WORKGROUP"},
    {"device", "\"agent\"", "__HIP_MEMORY_SCOPE_AGENT"},
    {"system", "\"\"", "__HIP_MEMORY_SCOPE_SYSTEM"},
};

const Scope& scope_of(Op op) {
  for (const Scope& scope : scopes)
    if (scope.name == op.attribute("scope").text()) return scope;
  refuse(op);
}

bool has_order(Op op, std::string_view half) {
  const std::string_view order = op.attribute("order").text();
  return order == half || order == "acq_rel";
}

std::string atomic_builtin(Op op) {
  const std::string_view kind = op.attribute("kind").text();
  if (kind == "exchange") return "__hip_atomic_exchange";
  for (const std::string_view known : {"add", "min", "max", "and", "or", "xor"})
    if (kind == known) return concat("__hip_atomic_fetch_", known);
  refuse(op);
}

/// PCIe carries only additions, exchanges and compare-exchanges. Other atomic instructions do nothing to host memory.
bool lacks_pcie_request(Op atomic) {
  const std::string_view kind = atomic.attribute("kind").text();
  return scope_of(atomic).name == "system" && kind != "add" && kind != "exchange";
}

/// What such an operation makes of an element.
std::string updated(Op atomic, const Operand& element, const Operand& value) {
  const std::string_view kind = atomic.attribute("kind").text();
  if (kind == "min" || kind == "max")
    return concat(element, kind == "min" ? " < " : " > ", value, " ? ", element, " : ", value);
  return concat(element, kind == "and" ? " & " : kind == "or" ? " | " : " ^ ", value);
}

class KernelPrinter {
 public:
  KernelPrinter(Op kernel, const Architecture& architecture) : kernel_(kernel), wave_size_(architecture.wave_size) {}

  std::string print() {
    const std::string parameters = read_parameters();
    print_block(kernel_.block());
    return concat('(', parameters, ") {\n", text_, "}\n");
  }

 private:
  void print_block(Block block) {
    for (const Op op : block) print_op(op);
  }

  void print_op(Op op) {
    switch (op.code()) {
      case Code::Yield:             // the operation around it reads what it yields
      case Code::Prefetch: return;  // other waves hide the latency
      case Code::Constant: return constant(op);
      case Code::BlockIndex: return position(op, "__builtin_amdgcn_workgroup_id_x()");
      case Code::BlockCount:
        return position(op, concat("(__builtin_amdgcn_grid_size_x() / ", kernel_.integer("threads"), "u)"));
      case Code::ThreadIndex: return position(op, thread_index);
      case Code::Alloc: return allocate_shared(op);
      case Code::Load: return load(op);
      case Code::Store: return store(op);
      case Code::For: return loop(op);
      case Code::KernelWhile: return repeat(op);
      case Code::If: return branch(op);
      case Code::Pack: return define(op.result(), scalars(op, op.operands()));
      case Code::Extract: return compute(op.result(), values_.at(op.operand(0)).at(op.integer("lane")).text);
      case Code::Barrier: return barrier();
      case Code::Exchange: return read_lane(op, concat('(', thread_index, " ^ ", op.integer("mask"), "u)"));
      case Code::ReadLane: return read_lane(op, cast(DType::U32, scalar(op, op.operand(1))));
      case Code::Ballot: return ballot(op);
      case Code::Atomic:
      case Code::CompareExchange:
      case Code::AtomicLoad:
      case Code::AtomicStore: return ordered_atomic(op);
      case Code::Fence: return fence(op);
      case Code::Pause: return line("__builtin_amdgcn_s_sleep(2);");
      default: break;
    }
    if (!is_elementwise(op.code())) refuse(op);
    compute(op.result(), print_elementwise(op, scalars(op, op.operands())));
  }

  // ---- Text ----

  template <class... Parts>
  void line(const Parts&... parts) {
    text_.append(2 * depth_, ' ');
    text_ += concat(parts..., '\n');
  }

  void indented(Callback<void()> print_lines) {
    ++depth_;
    print_lines();
    --depth_;
  }

  std::string new_name() { return concat('v', name_count_++); }

  Operand declare(std::string_view qualifier, DType dtype, std::string_view initial) {
    Operand declared{dtype, new_name()};
    line(qualifier, type_name(dtype), ' ', declared, initial.empty() ? "" : " = ", initial, ';');
    return declared;
  }
  Operand fixed(DType dtype, std::string_view value) { return declare("const ", dtype, value); }
  Operand variable(DType dtype, std::string_view initial = {}) { return declare("", dtype, initial); }

  // ---- Values ----

  void define(Value value, Lanes lanes) { values_[value] = std::move(lanes); }
  void compute(Value value, std::string_view expression) { define(value, {fixed(value.dtype(), expression)}); }

  const Operand& scalar(Op user, Value value) const {
    if (value.type().kind() != ACCY_TYPE_SCALAR) refuse(user);
    return values_.at(value)[0];
  }

  Lanes scalars(Op user, Values values) const {
    Lanes operands;
    for (const Value value : values) operands.push_back(scalar(user, value));
    return operands;
  }

  void constant(Op op) {
    Lanes lanes;
    for (int64_t lane = 0; lane < op.result().type().size(); ++lane)
      lanes.push_back(literal(op.result().dtype(), op.attribute("value").bits(lane)));
    define(op.result(), std::move(lanes));
  }

  void position(Op op, std::string_view builtin) {
    compute(op.result(), concat('(', type_name(op.result().dtype()), ')', builtin));
  }

  std::string read_parameters() {
    const std::vector<bool> written = gpu::written_arguments(kernel_);
    std::string parameters;
    for (const Value argument : kernel_.block().arguments()) {
      const std::string name = concat('a', argument.index());
      parameters += argument.index() ? ",\n    " : "\n    ";
      if (argument.type().kind() != ACCY_TYPE_BUFFER) {
        parameters += concat("u64 ", name);
        compute(argument, from_bits(argument.dtype(), {DType::U64, name}));
        continue;
      }
      // What other threads or the host may write must not be `restrict`.
      const std::string element = type_name(argument.dtype());
      const bool is_written = written[argument.index()];
      parameters += is_written ? concat(element, "* ", name) : concat("const ", element, "* __restrict__ ", name);
      buffers_[argument] = {name, is_written};
    }
    return parameters;
  }

  // ---- Waves and blocks ----

  void read_lane(Op op, std::string_view lane) {
    const Operand& value = scalar(op, op.operand(0));
    if (!is_integer(value.dtype) || byte_size(value.dtype) != 4) refuse(op);
    // The instruction addresses lanes in bytes.
    const std::string moved = concat("__builtin_amdgcn_ds_bpermute((i32)((", lane, " & ", wave_size_ - 1, "u) << 2), ",
                                     cast(DType::I32, value), ')');
    compute(op.result(), cast(value.dtype, {DType::I32, moved}));
  }

  /// The builtins that are named for it came with LLVM 16.
  void ballot(Op op) {
    constexpr int not_equal = 33;
    compute(op.result(),
            concat("(u64)__builtin_amdgcn_uicmp((u32)", scalar(op, op.operand(0)), ", 0u, ", not_equal, ')'));
  }

  void fence(std::string_view order, const Scope& scope) {
    line("__builtin_amdgcn_fence(__ATOMIC_", order, ", ", scope.of_fences, ");");
  }

  /// LLVM reads a uniform address through the scalar cache, which no fence invalidates, unless it sees something before
  /// that may write there. A fence does not count as that, and the empty statement does.
  void acquire(const Scope& scope) {
    fence("ACQUIRE", scope);
    line("__asm__ volatile(\"\" : : : \"memory\");");
  }

  void fence(Op op) {
    if (has_order(op, "release")) fence("RELEASE", scope_of(op));
    if (has_order(op, "acquire")) acquire(scope_of(op));
  }

  /// The instruction alone orders no memory.
  void barrier() {
    fence("RELEASE", scopes[0]);
    line("__builtin_amdgcn_s_barrier();");
    fence("ACQUIRE", scopes[0]);
  }

  // ---- Memory ----

  void allocate_shared(Op op) {
    const Type type = op.result().type();
    const int64_t size = std::max<int64_t>(type.size(), 1);
    shared_bytes_ += round_up(size * byte_size(type.dtype()), max_access_bytes);
    if (shared_bytes_ > max_shared_bytes)
      op.fail(
          concat("the kernel needs ", shared_bytes_, " bytes of shared memory, and a HIP block has ", max_shared_bytes),
          ACCY_ERROR_LIMIT);
    const Buffer& buffer = buffers_[op.result()] = {new_name(), true};
    line("static __attribute__((shared, aligned(", max_access_bytes, "))) ", type_name(type.dtype()), ' ', buffer.name,
         '[', size, "];");
  }

  /// The element of the buffer that is the operand at `position`, at the index after it. A constant is added with a
  /// sign, which only an index outside the buffer overflows, so that the compiler may move it into the instruction.
  std::string element(Op op, size_t position) const {
    const Value buffer = op.operand(position);
    const Buffer& found = buffers_.at(buffer);
    if (op.code() != Code::Load && !found.is_written) op.fail("the kernel's `writes` does not list this buffer");
    if (buffer.dtype() == DType::I1 || op.operand(position + 1).type().kind() != ACCY_TYPE_SCALAR) refuse(op);
    const auto [variable, offset] = gpu::split_index(op.operand(position + 1), buffer.dtype());
    if (!variable) return concat(found.name, '[', offset, ']');
    return concat(found.name, '[', scalar(op, variable), offset ? concat(" + ", offset) : "", ']');
  }

  /// The name of a vector's type, if one instruction moves it.
  static std::string vector_type(Op op, Type type) {
    if (!gpu::moves_at_once(op, type, max_access_bytes)) refuse(op);
    return type_name(type.dtype(), type.size());
  }

  void load(Op op) {
    const Type type = op.result().type();
    const bool is_masked = op.operands().size() > 2;
    const std::string place = element(op, 0);
    if (type.size() > 1) {
      const std::string name = new_name();
      const std::string vector = vector_type(op, type);
      line("const ", vector, ' ', name, " = *(const ", vector, "*)&", place, ';');
      Lanes lanes;
      for (int64_t lane = 0; lane < type.size(); ++lane)
        lanes.push_back({type.dtype(), concat(name, ".s", "0123456789abcdef"[lane])});
      return define(op.result(), std::move(lanes));
    }
    if (!is_masked) return compute(op.result(), place);
    compute(op.result(), concat(scalar(op, op.operand(2)), " ? ", place, " : ", literal(type.dtype(), 0)));
  }

  void store(Op op) {
    const Lanes& lanes = values_.at(op.operand(0));
    const bool is_masked = op.operands().size() > 3;
    const std::string place = element(op, 1);
    if (lanes.size() == 1)
      return line(is_masked ? concat("if (", scalar(op, op.operand(3)), ") ") : "", place, " = ", lanes[0], ';');
    const std::string vector = vector_type(op, op.operand(0).type());
    std::string items;
    for (const Operand& lane : lanes) items += concat(items.empty() ? "" : ", ", lane);
    line("*(", vector, "*)&", place, " = ", vector, '{', items, "};");
  }

  /// Clang's ordered atomics order only accesses to their own address space, and fences order all.
  void ordered_atomic(Op op) {
    if (op.code() != Code::AtomicLoad && has_order(op, "release")) fence("RELEASE", scope_of(op));
    relaxed_atomic(op);
    ++atomic_count_;
    if (op.code() != Code::AtomicStore && has_order(op, "acquire")) acquire(scope_of(op));
  }

  void relaxed_atomic(Op op) {
    const bool loads = op.code() == Code::AtomicLoad;
    const DType dtype = (loads ? op.result() : op.operand(0)).dtype();
    if (!is_integer(dtype) || byte_size(dtype) < 4) refuse(op);
    // The buffer may hold floats of that width.
    const std::string pointer = concat('(', type_name(dtype), "*)&", element(op, loads ? 0 : 1));
    const std::string ordering = concat("__ATOMIC_RELAXED, ", scope_of(op).of_atomics, ')');
    const std::string loaded = concat("__hip_atomic_load(", pointer, ", ", ordering);
    if (loads) return compute(op.result(), loaded);
    const Operand& value = scalar(op, op.operand(0));
    if (op.code() == Code::AtomicStore) return line("__hip_atomic_store(", pointer, ", ", value, ", ", ordering, ';');
    if (op.code() == Code::Atomic && !lacks_pcie_request(op))
      return compute(op.result(), concat(atomic_builtin(op), '(', pointer, ", ", value, ", ", ordering));
    const Operand seen = variable(dtype, op.code() == Code::Atomic ? loaded : scalar(op, op.operand(3)).text);
    define(op.result(), {seen});
    const auto compare_exchange = [&](const Operand& stored) {
      line("__hip_atomic_compare_exchange_strong(", pointer, ", &", seen, ", ", stored, ", __ATOMIC_RELAXED, ",
           ordering, ';');
    };
    if (op.code() == Code::CompareExchange) return compare_exchange(value);
    const Operand has_lost = variable(DType::I1, "true");
    line("while (", has_lost, ") {");
    indented([&] {
      const Operand expected = fixed(dtype, seen.text);
      compare_exchange(fixed(dtype, updated(op, expected, value)));
      line(has_lost, " = ", seen, " != ", expected, ';');
    });
    line('}');
  }

  // ---- Control flow ----

  /// Declares the variables of a loop, which are the last arguments of its body and its results.
  Lanes carry(Op op, Values initial) {
    const Values arguments = op.block().arguments().last(initial.size());
    Lanes carried;
    for (size_t i = 0; i < initial.size(); ++i) {
      carried.push_back(variable(initial[i].dtype(), scalar(op, initial[i]).text));
      define(arguments[i], {carried[i]});
      define(op.result(i), {carried[i]});
    }
    return carried;
  }

  /// What a loop yields may be one of its variables, so all of those are read before any is written.
  void assign(Op op, const Lanes& variables, Values values) {
    Lanes sources = scalars(op, values);
    for (size_t i = 0; i < sources.size(); ++i)
      if (values[i].block().parent() == op && !values[i].op()) sources[i] = fixed(sources[i].dtype, sources[i].text);
    for (size_t i = 0; i < sources.size(); ++i) line(variables[i], " = ", sources[i], ';');
  }

  void loop(Op op) {
    const Operand end = scalar(op, op.operand(1));
    const Operand step = scalar(op, op.operand(2));
    const Lanes carried = carry(op, op.operands().subspan(3));
    const Operand index = variable(end.dtype, scalar(op, op.operand(0)).text);
    define(op.block().argument(0), {index});
    line("while (", index, " < ", end, ") {");
    indented([&] {
      print_block(op.block());
      assign(op, carried, op.block().yielded());
      if (gpu::step_may_overflow(op)) {
        const DType word = unsigned_of(byte_size(end.dtype));
        line(index, " = ", cast(word, end), " - ", cast(word, index), " > ", cast(word, step), " ? ", index, " + ",
             step, " : ", end, ';');
      } else {
        line(index, " = ", index, " + ", step, ';');
      }
    });
    line('}');
  }

  void repeat(Op op) {
    Lanes carried = carry(op, op.operands());
    carried.insert(carried.begin(), variable(DType::I1, "true"));
    line("while (", carried[0], ") {");
    indented([&] {
      const int atomics_before = atomic_count_;
      print_block(op.block());
      // The lanes must meet on each trip, or LLVM moves what a lane does when it gets a lock out of the loop, where it
      // waits for the lanes that wait for the lock. This barrier is no instruction.
      if (atomic_count_ > atomics_before) line("__builtin_amdgcn_wave_barrier();");
      assign(op, carried, op.block().yielded());
    });
    line('}');
  }

  void branch(Op op) {
    Lanes results;
    for (const Value result : op.results()) define(result, {results.emplace_back(variable(result.dtype()))});
    const auto print_side = [&](Block side) {
      indented([&] {
        print_block(side);
        assign(op, results, side.yielded());
      });
    };
    line("if (", scalar(op, op.operand(0)), ") {");
    print_side(op.block(0));
    if (!results.empty() || op.block(1).first() != op.block(1).last()) {
      line("} else {");
      print_side(op.block(1));
    }
    line('}');
  }

  static constexpr std::string_view thread_index = "__builtin_amdgcn_workitem_id_x()";

  Op kernel_;
  uint32_t wave_size_;
  std::string text_;
  size_t depth_ = 1;
  int name_count_ = 0;
  int atomic_count_ = 0;
  std::unordered_map<Value, Lanes, HandleHash> values_;
  std::unordered_map<Value, Buffer, HandleHash> buffers_;
  int64_t shared_bytes_ = 0;
};

}  // namespace

std::string print_parameters_and_body(Op kernel, const Architecture& architecture) {
  return KernelPrinter(kernel, architecture).print();
}

}  // namespace accy::hip
