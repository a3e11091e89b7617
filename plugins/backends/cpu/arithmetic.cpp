// Each elementwise operation is one LLVM instruction or intrinsic, but for maximum and minimum.
#include "arithmetic.hpp"

#include <llvm/IR/Intrinsics.h>

namespace accy::cpu {
namespace {

using llvm::CmpInst;
using llvm::Instruction;

template <class T>
T by_kind(DType dtype, T on_float, T on_signed, T on_unsigned) {
  return is_float(dtype) ? on_float : is_signed(dtype) ? on_signed : on_unsigned;
}

/// The processor's own instructions give their second operand for a NaN and for two zeros.
/// Asking for the minimum both ways round and merging the bits gives the right NaN and the right zero.
llvm::Value* float_extreme(llvm::IRBuilder<>& builder, bool is_maximum, llvm::Value* a, llvm::Value* b) {
  const auto pick = [&](llvm::Value* first, llvm::Value* second) {
    return builder.CreateSelect(builder.CreateFCmp(is_maximum ? CmpInst::FCMP_OGT : CmpInst::FCMP_OLT, first, second),
                                first, second);
  };
  if (llvm::isa<llvm::Constant>(a)) std::swap(a, b);
  if (auto* constant = llvm::dyn_cast<llvm::Constant>(b)) {
    auto* number = llvm::dyn_cast_or_null<llvm::ConstantFP>(b->getType()->isVectorTy() ? constant->getSplatValue() : b);
    if (number && !number->isNaN() && (!number->isZero() || number->isNegative() == is_maximum)) return pick(b, a);
    if (number && number->isZero())
      return builder.CreateSelect(builder.CreateFCmp(is_maximum ? CmpInst::FCMP_OLE : CmpInst::FCMP_OGE, a, b), b, a);
  }
  if (is_maximum)
    return builder.CreateFNeg(float_extreme(builder, false, builder.CreateFNeg(a), builder.CreateFNeg(b)));
  llvm::Type* bits = a->getType()->getWithNewType(builder.getIntNTy(a->getType()->getScalarSizeInBits()));
  llvm::Value* one_way = builder.CreateBitCast(pick(a, b), bits);
  return builder.CreateBitCast(builder.CreateOr(one_way, builder.CreateBitCast(pick(b, a), bits)), a->getType());
}

llvm::Value* convert(llvm::IRBuilder<>& builder, llvm::Value* value, DType from, DType to, llvm::Type* type) {
  llvm::Type* half = type->getWithNewType(builder.getHalfTy());
  if (from == DType::F16) return builder.CreateFPExt(builder.CreateBitCast(value, half), type);
  if (to == DType::F16) return builder.CreateBitCast(builder.CreateFPTrunc(value, half), type);
  if (to == DType::I1) return builder.CreateIsNotNull(value);
  return builder.CreateCast(llvm::CastInst::getCastOpcode(value, is_signed(from), type, is_signed(to)), value, type);
}

}  // namespace

llvm::Type* llvm_type(llvm::LLVMContext& context, DType dtype, int64_t lanes) {
  llvm::Type* element = dtype == DType::F32   ? llvm::Type::getFloatTy(context)
                        : dtype == DType::F64 ? llvm::Type::getDoubleTy(context)
                                              : llvm::Type::getIntNTy(context, bit_width(dtype));
  return lanes == 1 ? element : llvm::FixedVectorType::get(element, lanes);
}

llvm::Constant* llvm_constant(llvm::LLVMContext& context, Attribute elements) {
  const DType dtype = elements.type().dtype();
  llvm::SmallVector<llvm::Constant*, 16> lanes;
  for (int64_t lane = 0; lane < (elements.is_splat() ? 1 : elements.type().size()); ++lane) {
    llvm::Constant* bits = llvm::ConstantInt::get(context, llvm::APInt(bit_width(dtype), elements.bits(lane)));
    lanes.push_back(llvm::ConstantExpr::getBitCast(bits, llvm_type(context, dtype)));
  }
  lanes.resize(elements.type().size(), lanes.front());
  return lanes.size() == 1 ? lanes.front() : llvm::ConstantVector::get(lanes);
}

llvm::Value* emit_elementwise(llvm::IRBuilder<>& builder, Op op, llvm::ArrayRef<llvm::Value*> operands) {
  namespace intrinsics = llvm::Intrinsic;
  const DType dtype = op.operands().back().dtype();
  llvm::Type* type = llvm_type(builder.getContext(), op.result().dtype(), op.result().type().size());
  llvm::Value* a = operands.front();
  llvm::Value* b = operands.back();
  const auto binary = [&](Instruction::BinaryOps on_float, Instruction::BinaryOps on_signed,
                          Instruction::BinaryOps on_unsigned) {
    return builder.CreateBinOp(by_kind(dtype, on_float, on_signed, on_unsigned), a, b);
  };
  const auto compare = [&](CmpInst::Predicate on_float, CmpInst::Predicate on_signed, CmpInst::Predicate on_unsigned) {
    return builder.CreateCmp(by_kind(dtype, on_float, on_signed, on_unsigned), a, b);
  };
  const auto intrinsic = [&](intrinsics::ID id) { return builder.CreateIntrinsic(id, {type}, operands); };
  switch (op.code()) {
    case Code::Add: return binary(Instruction::FAdd, Instruction::Add, Instruction::Add);
    case Code::Sub: return binary(Instruction::FSub, Instruction::Sub, Instruction::Sub);
    case Code::Mul: return binary(Instruction::FMul, Instruction::Mul, Instruction::Mul);
    case Code::Div: return binary(Instruction::FDiv, Instruction::SDiv, Instruction::UDiv);
    case Code::Rem: return binary(Instruction::FRem, Instruction::SRem, Instruction::URem);
    case Code::And: return builder.CreateAnd(a, b);
    case Code::Or: return builder.CreateOr(a, b);
    case Code::Xor: return builder.CreateXor(a, b);
    case Code::Not: return builder.CreateNot(a);
    case Code::Shl: return builder.CreateShl(a, b);
    case Code::Shr: return builder.CreateLShr(a, b);
    case Code::Sar: return builder.CreateAShr(a, b);
    case Code::Eq: return compare(CmpInst::FCMP_OEQ, CmpInst::ICMP_EQ, CmpInst::ICMP_EQ);
    case Code::Ne: return compare(CmpInst::FCMP_UNE, CmpInst::ICMP_NE, CmpInst::ICMP_NE);
    case Code::Lt: return compare(CmpInst::FCMP_OLT, CmpInst::ICMP_SLT, CmpInst::ICMP_ULT);
    case Code::Le: return compare(CmpInst::FCMP_OLE, CmpInst::ICMP_SLE, CmpInst::ICMP_ULE);
    case Code::Max:
      if (is_float(dtype)) return float_extreme(builder, true, a, b);
      return intrinsic(is_signed(dtype) ? intrinsics::smax : intrinsics::umax);
    case Code::Min:
      if (is_float(dtype)) return float_extreme(builder, false, a, b);
      return intrinsic(is_signed(dtype) ? intrinsics::smin : intrinsics::umin);
    case Code::Neg: return is_float(dtype) ? builder.CreateFNeg(a) : builder.CreateNeg(a);
    case Code::Abs:
      if (is_float(dtype)) return intrinsic(intrinsics::fabs);
      return is_signed(dtype) ? builder.CreateBinaryIntrinsic(intrinsics::abs, a, builder.getFalse()) : a;
    case Code::Popcount: return intrinsic(intrinsics::ctpop);
    case Code::Clz: return builder.CreateBinaryIntrinsic(intrinsics::ctlz, a, builder.getFalse());
    case Code::Floor: return intrinsic(intrinsics::floor);
    case Code::Ceil: return intrinsic(intrinsics::ceil);
    case Code::RoundEven: return intrinsic(intrinsics::nearbyint);  // kernels run in the default rounding mode
    case Code::Sqrt: return intrinsic(intrinsics::sqrt);
    case Code::Fma: return intrinsic(intrinsics::fma);
    case Code::Select: return builder.CreateSelect(a, operands[1], b);
    case Code::Convert: return convert(builder, a, dtype, op.result().dtype(), type);
    case Code::Bitcast: return builder.CreateBitCast(a, type);
    default: op.fail("is not legal in a kernel for the cpu backend", ACCY_ERROR_UNSUPPORTED);
  }
}

}  // namespace accy::cpu
