// LLVM IR for the types and the lanewise operations of legal kernels.
#pragma once

#include <accy/plugin.h>
#include <llvm/IR/IRBuilder.h>

#include <accy/ir.hpp>

namespace accy::cpu {

/// f16 and bf16 are held as integers, since kernels only move them.
llvm::Type* llvm_type(llvm::LLVMContext& context, DType dtype, int64_t lanes = 1);
inline unsigned lanes_of(const llvm::Value* value) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(value->getType());
  return vector ? vector->getNumElements() : 1;
}
llvm::Constant* llvm_constant(llvm::LLVMContext& context, Attribute elements);
llvm::Value* emit_lanewise(llvm::IRBuilder<>& builder, const accy_target& target, Op op,
                           llvm::ArrayRef<llvm::Value*> operands);

}  // namespace accy::cpu
