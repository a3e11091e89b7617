// Holds kernels to what kernel.h promises a backend, as far as their text shows it.
#include <algorithm>
#include <bit>

#include "common/features.hpp"
#include "program.hpp"

namespace accy::interp {
namespace {

bool is_among(Code code, List<Code> codes) { return std::ranges::count(codes, code) > 0; }
bool is_half(DType dtype) { return dtype == DType::F16 || dtype == DType::BF16; }

bool converts(const accy_target& target, DType half) {
  return target.features & (half == DType::F16 ? ACCY_TARGET_F16_CONVERSION : ACCY_TARGET_BF16_CONVERSION);
}

bool is_legal_conversion(DType from, DType to, const accy_target& target) {
  if (is_half(from)) return to == DType::F32 && converts(target, from);
  if (is_half(to)) return from == DType::F32 && converts(target, to);
  return is_float(from) == is_float(to) || (byte_size(from) >= 4 && byte_size(to) >= 4);
}

bool is_legal_arithmetic(Op op, const accy_target& target) {
  using enum Code;
  const Code code = op.code();
  const DType dtype = op.operands().back().dtype();
  if (code == Select || code == Bitcast) return true;
  if (code == Convert) return is_legal_conversion(dtype, op.result().dtype(), target);
  if (is_half(dtype)) return false;
  if (is_among(code, {And, Or, Xor, Not})) return true;
  if (dtype == DType::I1) return false;
  if (is_comparison(code) || is_among(code, {Add, Sub, Mul, Div, Max, Min, Neg, Abs})) return true;
  return is_float(dtype) ? is_among(code, {Sqrt, Fma, Floor, Ceil, RoundEven})
                         : is_among(code, {Rem, Shl, Shr, Sar, Popcount, Clz});
}

class Checker {
 public:
  Checker(Op kernel, const accy_target& target) : kernel_(kernel), target_(target) {}

  void check() {
    const int64_t most_threads = target_.form == ACCY_FORM_THREAD ? target_.max_threads : 1;
    if (kernel_.integer("threads") > most_threads)
      refuse(kernel_, concat("a block has at most ", most_threads, " threads, not ", kernel_.integer("threads")));
    walk(kernel_.block(), [this](Op op) { check_op(op); });
    if (shared_bytes_ > target_.shared_bytes)
      refuse(kernel_, concat("it allocates ", shared_bytes_, " bytes, and a block has ", target_.shared_bytes));
  }

 private:
  [[noreturn]] void refuse(Op op, std::string_view cause) const {
    op.fail(concat("the kernel '", kernel_.attribute("name").text(), "' is not legal for the target '", target_.name,
                   "': ", cause),
            ACCY_ERROR_UNSUPPORTED);
  }

  void check_op(Op op) {
    const Code code = op.code();
    if (is_elementwise(code)) {
      if (!is_legal_arithmetic(op, target_))
        refuse(op, concat("it takes ", op.operands().back().type(), " and gives ", op.result().type()));
    } else if (code >= Code::Position || (code <= Code::Kernel && code != Code::Constant && code != Code::Yield)) {
      refuse(op, "this operation cannot stand in a kernel");
    }
    for (const Value result : op.results())
      if (is_float(result.dtype()) && byte_size(result.dtype()) == 1) refuse(op, concat("it gives ", result.type()));
    if (!has_features_for(target_, op)) refuse(op, "the target lacks the feature that this needs");
    if (code == Code::Alloc) shared_bytes_ += op.result().type().bytes();
    if (code == Code::Load && op.result().dtype() == DType::I1) refuse(op, "it loads an i1");
    if (code == Code::Store && op.operand(0).dtype() == DType::I1) refuse(op, "it stores an i1");
    if (code >= Code::Exchange && code <= Code::MultiplyAccumulate) check_subgroup_op(op);
    if (code >= Code::Atomic && code <= Code::AtomicStore) {
      const Value value = code == Code::AtomicLoad ? op.result() : op.operand(0);
      if (!is_integer(value.dtype())) refuse(op, concat("only integers are atomic, not ", value.type()));
    }
    for (const Values values : {op.operands(), op.results()})
      for (const Value value : values)
        if (value.type().kind() == ACCY_TYPE_VECTOR) check_vector(op, value.type());
  }

  void check_subgroup_op(Op op) const {
    if (target_.form != ACCY_FORM_THREAD) refuse(op, "there are no subgroups");
    if (op.code() == Code::Ballot || op.code() == Code::MultiplyAccumulate) return;
    if (!is_integer(op.result().dtype()) || byte_size(op.result().dtype()) != 4)
      refuse(op, concat("only 32-bit integers are exchanged, not ", op.result().type()));
    if (op.integer_or("mask", 0) >= subgroup_size) refuse(op, "its mask leaves the subgroup");
  }

  void check_vector(Op op, Type vector) const {
    if (target_.form == ACCY_FORM_VECTOR) {
      if (vector.size() > kernel_.integer("lanes"))
        refuse(op, concat(vector, " has more than the kernel's ", kernel_.integer("lanes"), " lanes"));
      return;
    }
    if (!std::has_single_bit(static_cast<uint64_t>(vector.size())) || vector.bytes() > target_.vector_bytes)
      refuse(op, concat("a thread cannot hold ", vector));
    if (!takes_a_threads_vector(op)) refuse(op, concat("a thread cannot use ", vector, " in this way"));
  }

  static bool takes_a_threads_vector(Op op) {
    const auto is_scalar = [](Value value) { return value.type().kind() == ACCY_TYPE_SCALAR; };
    const auto is_plain_access = [&](size_t operand_count) {
      return op.operands().size() == operand_count && is_scalar(op.operands().back()) &&
             op.integer_or("stride", 1) == 1;
    };
    switch (op.code()) {
      case Code::Load: return is_plain_access(2);
      case Code::Store: return is_plain_access(3);
      case Code::Pack: return std::ranges::all_of(op.operands(), is_scalar);
      default: return op.code() == Code::Extract;
    }
  }

  Op kernel_;
  const accy_target& target_;
  uint64_t shared_bytes_ = 0;
};

}  // namespace

void check_legal(Op kernel, const accy_target& target) { Checker(kernel, target).check(); }

}  // namespace accy::interp
