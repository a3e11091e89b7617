// Every value becomes an array of its lanes, and every operation a loop over them, so scalars and vectors are alike.
#include "printer.hpp"

#include <map>

namespace c_backend {
namespace {

using namespace accy;

constexpr std::string_view prelude = R"(#include <stdint.h>
#define EACH(count) for (int l = 0; l < (count); ++l)
#define BITS(From, To, x) (((union { From from; To to; }){.from = (x)}).to)
)";

// $0, $1 and $2 stand for a lane of each operand, $T and $R for the types of the last operand and of the result, $U and
// $S for the unsigned and the signed integer of that operand's width $W, and $F for the suffix of its functions.
const std::map<Code, std::string_view> on_any_type{
    {Code::Add, "$0 + $1"},    {Code::Sub, "$0 - $1"},
    {Code::Mul, "$0 * $1"},    {Code::Div, "$0 / $1"},
    {Code::Neg, "-$0"},        {Code::Eq, "$0 == $1"},
    {Code::Ne, "$0 != $1"},    {Code::Lt, "$0 < $1"},
    {Code::Le, "$0 <= $1"},    {Code::Select, "$0 ? $1 : $2"},
    {Code::Convert, "($R)$0"}, {Code::Bitcast, "BITS($T, $R, $0)"},
    {Code::Splat, "$0"},
};
const std::map<Code, std::string_view> on_floats{
    // A NaN wins, and -0 is below +0.
    {Code::Max, "$0 != $0 || $0 > $1 || ($0 == $1 && !__builtin_signbit($0)) ? $0 : $1"},
    {Code::Min, "$0 != $0 || $0 < $1 || ($0 == $1 && __builtin_signbit($0)) ? $0 : $1"},
    {Code::Abs, "__builtin_fabs$F($0)"},
    {Code::Sqrt, "__builtin_sqrt$F($0)"},
    {Code::Fma, "__builtin_fma$F($0, $1, $2)"},
    {Code::Floor, "__builtin_floor$F($0)"},
    {Code::Ceil, "__builtin_ceil$F($0)"},
    {Code::RoundEven, "__builtin_nearbyint$F($0)"},
};
const std::map<Code, std::string_view> on_integers{
    {Code::Max, "$0 > $1 ? $0 : $1"},
    {Code::Min, "$0 < $1 ? $0 : $1"},
    {Code::Abs, "$0 < 0 ? -$0 : $0"},
    {Code::Rem, "$0 % $1"},
    {Code::And, "$0 & $1"},
    {Code::Or, "$0 | $1"},
    {Code::Xor, "$0 ^ $1"},
    {Code::Not, "$0 ^ ($T)-1"},
    {Code::Shl, "(uint64_t)$0 << $1"},
    {Code::Shr, "($U)$0 >> $1"},
    {Code::Sar, "($S)$0 >> $1"},
    {Code::Popcount, "__builtin_popcountll(($U)$0)"},
    {Code::Clz, "$0 ? __builtin_clzll(($U)$0) - 64 + $W : $W"},
};

/// The target has no conversions of f16 and bf16, so those are only moved, as bits.
std::string c_type(DType dtype) {
  if (dtype == DType::I1) return "_Bool";
  if (dtype == DType::F32) return "float";
  if (dtype == DType::F64) return "double";
  return concat(is_signed(dtype) ? "int" : "uint", bit_width(dtype), "_t");
}

std::string bits_type(DType dtype) { return concat("uint", 8 * byte_size(dtype), "_t"); }

class Printer {
 public:
  std::string print(Module module) {
    for (const Op op : module.body())
      if (op.code() == Code::Kernel) print_kernel(op);
    return std::move(text_);
  }

 private:
  template <class... Parts>
  void line(const Parts&... parts) {
    text_ += concat(std::string(2 * depth_, ' '), parts..., '\n');
  }
  template <class... Parts>
  void open(const Parts&... parts) {
    line(parts..., '{');
    ++depth_;
  }
  void close() {
    --depth_;
    line('}');
  }

  /// Numbers count from each kernel's start, so that equal kernels print alike.
  std::string name(Value value) { return concat('v', numbers_.try_emplace(value.id(), numbers_.size()).first->second); }
  std::string lane(Value value) { return concat(name(value), value.type().size() > 1 ? "[l]" : "[0]"); }
  static std::string each(Value value) { return concat("EACH(", value.type().size(), ") "); }

  void declare(Value value) { line(c_type(value.dtype()), ' ', name(value), '[', value.type().size(), "];"); }
  void define(Value value, const std::string& expression) {
    declare(value);
    line(each(value), lane(value), " = ", expression, ';');
  }
  void define(Values values, Values from) {
    for (size_t i = 0; i < values.size(); ++i) define(values[i], lane(from[i]));
  }
  void assign(Values values, Values from) {
    for (size_t i = 0; i < values.size(); ++i) line(each(values[i]), lane(values[i]), " = ", lane(from[i]), ';');
  }

  void print_kernel(Op kernel) {
    numbers_.clear();
    line();
    open("void ", symbol_of(kernel.attribute("name").text()),
         "(const uint64_t* arguments, uint64_t block, uint64_t blocks) ");
    for (const Value argument : kernel.block().arguments()) {
      const std::string type = c_type(argument.dtype());
      const std::string word = concat("arguments[", argument.index(), ']');
      if (argument.type().kind() == ACCY_TYPE_BUFFER)
        line(type, "* ", name(argument), " = (", type, "*)", word, ';');
      else
        define(argument, concat("BITS(", bits_type(argument.dtype()), ", ", type, ", ", word, ')'));
    }
    print_block(kernel.block());
    close();
  }

  void print_block(Block block) {
    for (const Op op : block) print_op(op);
  }

  void print_op(Op op) {
    const Values in = op.operands();
    switch (op.code()) {
      case Code::Yield:
      case Code::Barrier:  // a block has one thread
      case Code::Prefetch:
      case Code::Pause: return;
      case Code::Constant: return print_constant(op);
      case Code::BlockIndex: return define(op.result(), "block");
      case Code::BlockCount: return define(op.result(), "blocks");
      case Code::ThreadIndex: return define(op.result(), "0");
      case Code::Alloc: return declare(op.result());
      case Code::Load: return define(op.result(), concat(mask(in), " ? ", element(op, in), " : 0"));
      case Code::Store:
        return line(each(in[0]), "if (", mask(in.subspan(1)), ") ", element(op, in.subspan(1)), " = ", lane(in[0]),
                    ';');
      case Code::Extract: return print_lanes(op, {op.integer("lane")});
      case Code::Shuffle: return print_lanes(op, op.integers("lanes"));
      case Code::Pack: return print_lanes(op, {});
      case Code::Any: define(op.result(), "0"); return line(each(in[0]), lane(op.result()), " |= ", lane(in[0]), ';');
      case Code::For: return print_for(op);
      case Code::KernelWhile: return print_while(op);
      case Code::If: return print_if(op);
      case Code::Fence: return line("__atomic_thread_fence(__ATOMIC_SEQ_CST);");
      case Code::Atomic:
      case Code::CompareExchange:
      case Code::AtomicLoad:
      case Code::AtomicStore: return print_atomic(op);
      default: return define(op.result(), elementwise(op));
    }
  }

  std::string elementwise(Op op) {
    const DType dtype = op.operands().empty() ? DType::I1 : op.operands().back().dtype();
    const auto& table = on_any_type.contains(op.code()) ? on_any_type : is_float(dtype) ? on_floats : on_integers;
    if (!table.contains(op.code())) op.fail("is not legal in a kernel for the backend 'c'", ACCY_ERROR_UNSUPPORTED);
    const std::string_view pattern = table.at(op.code());
    std::string text;
    for (size_t i = 0; i < pattern.size(); ++i) {
      if (pattern[i] != '$') {
        text += pattern[i];
        continue;
      }
      switch (pattern[++i]) {
        case 'T': text += c_type(dtype); break;
        case 'R': text += c_type(op.result().dtype()); break;
        case 'U': text += bits_type(dtype); break;
        case 'S': text += bits_type(dtype).substr(1); break;
        case 'W': text += concat(bit_width(dtype)); break;
        case 'F': text += dtype == DType::F32 ? "f" : ""; break;
        default: text += lane(op.operand(pattern[i] - '0'));
      }
    }
    return text;
  }

  void print_constant(Op op) {
    const Attribute elements = op.attribute("value");
    const DType dtype = op.result().dtype();
    std::string lanes;
    for (int64_t l = 0; l < (elements.is_splat() ? 1 : elements.type().size()); ++l)
      lanes += concat(elements.bits(l), "u, ");
    define(op.result(), concat("BITS(", bits_type(dtype), ", ", c_type(dtype), ", ((uint64_t[]){", lanes,
                               elements.is_splat() ? "})[0])" : "})[l])"));
  }

  /// The result takes these of its operands' lanes, or all of them.
  void print_lanes(Op op, Ints picks) {
    std::vector<std::string> all;
    for (const Value operand : op.operands())
      for (int64_t l = 0; l < operand.type().size(); ++l) all.push_back(concat(name(operand), '[', l, ']'));
    std::string lanes;
    for (int64_t l = 0; l < op.result().type().size(); ++l) lanes += concat(all[picks.empty() ? l : picks[l]], ", ");
    line(c_type(op.result().dtype()), ' ', name(op.result()), "[] = {", lanes, "};");
  }

  // A place is (buffer, index, mask?).
  std::string mask(Values place) { return place.size() > 2 ? lane(place[2]) : "1"; }
  std::string element(Op op, Values place) {
    const bool is_gathered = place[1].type().size() > 1;
    return concat(name(place[0]), '[', lane(place[1]),
                  is_gathered ? "" : concat(" + l * ", op.integer_or("stride", 1), "ll"), ']');
  }

  // A loop's results also carry its values, so that a trip reads the last trip's alone.
  void print_for(Op op) {
    const Block body = op.block();
    const std::string index = lane(body.argument(0));
    define(op.results(), op.operands().subspan(3));
    define(body.argument(0), lane(op.operand(0)));
    open("for (; ", index, " < ", lane(op.operand(1)), "; ", index, " += ", lane(op.operand(2)), ") ");
    define(body.arguments().subspan(1), op.results());
    print_block(body);
    assign(op.results(), body.yielded());
    close();
  }

  void print_while(Op op) {
    const Block body = op.block();
    define(op.results(), op.operands());
    open("for (;;) ");
    define(body.arguments(), op.results());
    print_block(body);
    assign(op.results(), body.yielded().subspan(1));
    line("if (!", lane(body.yielded()[0]), ") break;");
    close();
  }

  void print_if(Op op) {
    for (const Value result : op.results()) declare(result);
    for (const Block side : op.blocks()) {
      open(side == op.block(0) ? concat("if (", lane(op.operand(0)), ") ") : "else ");
      print_block(side);
      assign(op.results(), side.yielded());
      close();
    }
  }

  /// The strongest order serves for all. The value's type counts, since the buffer may be of floats.
  void print_atomic(Op op) {
    const Values in = op.operands();
    const bool is_load = op.code() == Code::AtomicLoad;
    const Values place = in.subspan(is_load ? 0 : 1);
    const std::string address =
        concat('(', c_type((is_load ? op.result() : in[0]).dtype()), "*)&", name(place[0]), '[', lane(place[1]), ']');
    const std::string load = concat("__atomic_load_n(", address, ", __ATOMIC_SEQ_CST)");
    if (is_load) return define(op.result(), load);
    const std::string value = lane(in[0]);
    if (op.code() == Code::AtomicStore) return line("__atomic_store_n(", address, ", ", value, ", __ATOMIC_SEQ_CST);");
    if (op.code() == Code::CompareExchange)
      return define(op.result(), concat("__sync_val_compare_and_swap(", address, ", ", lane(in[3]), ", ", value, ')'));

    const std::string_view kind = op.attribute("kind").text();
    if (kind != "min" && kind != "max") {
      const std::string function = kind == "exchange" ? "exchange_n" : concat("fetch_", kind);
      return define(op.result(), concat("__atomic_", function, '(', address, ", ", value, ", __ATOMIC_SEQ_CST)"));
    }
    define(op.result(), load);
    line("while (", value, kind == "min" ? " < " : " > ", lane(op.result()), " && !__atomic_compare_exchange_n(",
         address, ", ", name(op.result()), ", ", value, ", 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) {}");
  }

  std::string text_{prelude};
  size_t depth_ = 0;
  std::map<uint32_t, size_t> numbers_;
};

}  // namespace

std::string print_c(Module module) { return Printer().print(module); }

}  // namespace c_backend
