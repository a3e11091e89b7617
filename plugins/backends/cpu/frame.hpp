// The function that a kernel is becoming: its values, and its stack.
#pragma once

#include <accy/plugin.h>
#include <llvm/IR/IRBuilder.h>

#include <accy/ir.hpp>
#include <algorithm>

#include "arithmetic.hpp"

namespace accy::cpu {

using LlvmValues = llvm::SmallVector<llvm::Value*, 8>;

/// Without mask registers, LLVM packs a vector of i1 that leaves its basic block into narrow lanes, and unpacks it at
/// each use. So between blocks a mask is held *wide*, as comparisons give it: all bits of a full lane set, or none.
class Frame {
 public:
  Frame(llvm::LLVMContext& context, const accy_target& target, int64_t lanes)
      : builder(context),
        has_mask_registers(target.vector_bytes == 64),
        has_gathers(target.vector_bytes >= 32),
        wide_lane_(builder.getIntNTy(std::bit_floor(std::clamp<uint64_t>(8 * target.vector_bytes / lanes, 8, 64)))) {}

  /// A mask may be given in either form.
  void define(Value value, llvm::Value* translated) { values_[value.raw()] = translated; }

  /// As an instruction in the current block takes it.
  llvm::Value* use(Value value) {
    llvm::Value* known = values_.at(value.raw());
    if (!is_held_wide(value) || is_at_hand(known)) return known;
    return builder.CreateIsNeg(held(value));
  }
  LlvmValues use(Values values) {
    LlvmValues translated;
    for (const Value value : values) translated.push_back(use(value));
    return translated;
  }

  /// A mask as an integer, with a bit for each lane.
  llvm::Value* bits_of(Value mask) { return builder.CreateBitCast(use(mask), builder.getIntNTy(mask.type().size())); }

  llvm::Type* held_type(Value value) const {
    llvm::Type* type = llvm_type(builder.getContext(), value.dtype(), value.type().size());
    return is_held_wide(value) ? type->getWithNewType(wide_lane_) : type;
  }
  /// As it goes from block to block.
  llvm::Value* held(Value value) {
    llvm::Value* known = values_.at(value.raw());
    if (!is_held_wide(value) || !known->getType()->isIntOrIntVectorTy(1)) return known;
    llvm::Value*& wide = widened_[known];
    if (wide) return wide;
    llvm::IRBuilder<> after(builder.getContext());
    if (auto* source = llvm::dyn_cast<llvm::Instruction>(known))
      after.SetInsertPoint(source->getParent(), std::next(source->getIterator()));
    wide = after.CreateSExt(known, held_type(value));
    return wide;
  }
  LlvmValues held(Values values) {
    LlvmValues translated;
    for (const Value value : values) translated.push_back(held(value));
    return translated;
  }

  /// Whether this is logic on masks of which one is wide already.
  bool keeps_wide(Op op) const {
    const Code code = op.code();
    if (code != Code::And && code != Code::Or && code != Code::Xor && code != Code::Not) return false;
    return is_held_wide(op.result()) &&
           !std::ranges::all_of(op.operands(), [&](Value value) { return is_at_hand(values_.at(value.raw())); });
  }

  llvm::Value* allocate(uint64_t bytes, uint64_t alignment) const {
    llvm::BasicBlock& first = builder.GetInsertBlock()->getParent()->getEntryBlock();
    llvm::IRBuilder<> entry(&first, first.begin());
    llvm::AllocaInst* memory = entry.CreateAlloca(llvm::ArrayType::get(entry.getInt8Ty(), bytes));
    memory->setAlignment(llvm::Align(alignment));
    return memory;
  }

  llvm::IRBuilder<> builder;
  const bool has_mask_registers;
  const bool has_gathers;

 private:
  bool is_held_wide(Value value) const {
    const auto& type = value.type().info();
    return !has_mask_registers && type.dtype == ACCY_I1 && type.kind == ACCY_TYPE_VECTOR;
  }

  bool is_at_hand(llvm::Value* mask) const {
    const auto* source = llvm::dyn_cast<llvm::Instruction>(mask);
    return mask->getType()->isIntOrIntVectorTy(1) && (!source || source->getParent() == builder.GetInsertBlock());
  }

  llvm::Type* wide_lane_;
  llvm::DenseMap<const void*, llvm::Value*> values_;
  llvm::DenseMap<llvm::Value*, llvm::Value*> widened_;
};

}  // namespace accy::cpu
