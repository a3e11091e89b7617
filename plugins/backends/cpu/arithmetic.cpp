// Most lanewise operations are one LLVM instruction or intrinsic. The others are built on those of x86.
#include "arithmetic.hpp"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicsX86.h>

namespace accy::cpu {
namespace {

using llvm::CmpInst;
using llvm::Instruction;
using Operands = llvm::ArrayRef<llvm::Value*>;
namespace intrinsics = llvm::Intrinsic;

template <class T>
T by_kind(DType dtype, T on_float, T on_signed, T on_unsigned) {
  return is_float(dtype) ? on_float : is_signed(dtype) ? on_signed : on_unsigned;
}

/// The intrinsics of x86 take whole registers, so operands are cut into those, or filled up with zeros.
llvm::Value* in_registers(llvm::IRBuilder<>& builder, unsigned bytes, Operands operands,
                          Callback<llvm::Value*(Operands)> compute) {
  const unsigned lanes = lanes_of(operands.front());
  const unsigned width = 8 * bytes / operands.front()->getType()->getScalarSizeInBits();
  if (lanes == width) return compute(operands);
  llvm::SmallVector<llvm::Value*> results;
  for (unsigned first = 0; first < lanes; first += width) {
    llvm::SmallVector<int> picks;
    for (unsigned lane = first; lane < first + width; ++lane) picks.push_back(static_cast<int>(std::min(lane, lanes)));
    llvm::SmallVector<llvm::Value*> pieces;
    for (llvm::Value* operand : operands) {
      llvm::Value* vector = lanes == 1 ? builder.CreateVectorSplat(1, operand) : operand;
      pieces.push_back(builder.CreateShuffleVector(vector, llvm::Constant::getNullValue(vector->getType()), picks));
    }
    results.push_back(compute(pieces));
  }
  llvm::Value* all = results.size() == 1 ? results.front() : llvm::concatenateVectors(builder, results);
  return lanes == 1 ? builder.CreateExtractElement(all, uint64_t{0})
                    : builder.CreateShuffleVector(all, llvm::createSequentialMask(0, lanes, 0));
}

/// The operand with which an intrinsic of AVX-512 rounds as usual.
constexpr int current_rounding = 4;

llvm::Value* scale(llvm::IRBuilder<>& builder, Operands operands) {
  return in_registers(builder, 64, operands, [&](Operands x) {
    const unsigned lanes = lanes_of(x[0]);
    return builder.CreateIntrinsic(
        lanes == 16 ? intrinsics::x86_avx512_mask_scalef_ps_512 : intrinsics::x86_avx512_mask_scalef_pd_512,
        {x[0], x[1], x[0], builder.getInt(llvm::APInt::getAllOnes(lanes)), builder.getInt32(current_rounding)});
  });
}

llvm::Value* multiply_pairs(llvm::IRBuilder<>& builder, unsigned bytes, Operands operands) {
  return in_registers(builder, bytes, operands, [&](Operands x) -> llvm::Value* {
    const bool is_real = x[2]->getType()->isFPOrFPVectorTy();
    llvm::Type* halves = llvm::FixedVectorType::get(is_real ? builder.getBFloatTy() : builder.getInt16Ty(), bytes / 2);
    llvm::Value* a = builder.CreateBitCast(x[0], halves);
    llvm::Value* b = builder.CreateBitCast(x[1], halves);
    if (is_real) return builder.CreateIntrinsic(intrinsics::x86_avx512bf16_dpbf16ps_512, {x[2], a, b});
    const intrinsics::ID id = bytes == 64   ? intrinsics::x86_avx512_pmaddw_d_512
                              : bytes == 32 ? intrinsics::x86_avx2_pmadd_wd
                                            : intrinsics::x86_sse2_pmadd_wd;
    return builder.CreateAdd(x[2], builder.CreateIntrinsic(id, {a, b}));
  });
}

/// AVX-512's `range` orders the zeros, but passes over a NaN.
llvm::Value* range_or_nan(llvm::IRBuilder<>& builder, bool is_maximum, Operands operands) {
  constexpr int sign_of_the_chosen = 4;
  return in_registers(builder, 64, operands, [&](Operands x) {
    const unsigned lanes = lanes_of(x[0]);
    return builder.CreateIntrinsic(
        lanes == 16 ? intrinsics::x86_avx512_mask_range_ps_512 : intrinsics::x86_avx512_mask_range_pd_512,
        {x[0], x[1], builder.getInt32(sign_of_the_chosen + is_maximum), llvm::ConstantFP::getQNaN(x[0]->getType()),
         builder.CreateBitCast(builder.CreateFCmpORD(x[0], x[1]), builder.getIntNTy(lanes)),
         builder.getInt32(current_rounding)});
  });
}

/// The processor's own instructions give their second operand for a NaN and for two zeros.
/// Asking for the minimum both ways round and merging the bits gives the right NaN and the right zero.
llvm::Value* float_extreme(llvm::IRBuilder<>& builder, unsigned register_bytes, bool is_maximum, llvm::Value* a,
                           llvm::Value* b) {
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
  if (register_bytes == 64 && a->getType()->getPrimitiveSizeInBits() > 256)
    return range_or_nan(builder, is_maximum, {a, b});
  if (is_maximum)
    return builder.CreateFNeg(
        float_extreme(builder, register_bytes, false, builder.CreateFNeg(a), builder.CreateFNeg(b)));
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

llvm::Value* emit_lanewise(llvm::IRBuilder<>& builder, const accy_target& target, Op op, Operands operands) {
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
      if (is_float(dtype)) return float_extreme(builder, target.vector_bytes, true, a, b);
      return intrinsic(is_signed(dtype) ? intrinsics::smax : intrinsics::umax);
    case Code::Min:
      if (is_float(dtype)) return float_extreme(builder, target.vector_bytes, false, a, b);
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
    case Code::Scale: return scale(builder, operands);
    case Code::MultiplyPairs: return multiply_pairs(builder, target.vector_bytes, operands);
    case Code::Select: return builder.CreateSelect(a, operands[1], b);
    case Code::Convert: return convert(builder, a, dtype, op.result().dtype(), type);
    case Code::Bitcast: return builder.CreateBitCast(a, type);
    default: op.fail("is not legal in a kernel for the cpu backend", ACCY_ERROR_UNSUPPORTED);
  }
}

}  // namespace accy::cpu
