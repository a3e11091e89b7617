// Translates loads, stores, atomic operations and fences.
#pragma once

#include "frame.hpp"

namespace accy::cpu {

class Memory {
 public:
  explicit Memory(Frame& frame) : frame_(frame), builder_(frame.builder) {}

  llvm::Value* load(Op op);
  void store(Op op);
  void prefetch(Op op);
  /// Any atomic operation. Returns the element as it was, or for a store null.
  llvm::Value* atomic(Op op);
  void fence(Op op);
  /// At the end of the kernel.
  void finish();

 private:
  struct Place;

  llvm::Value* address_of(Value buffer, Value index);
  Place place_of(Op op, Values operands, Value value);
  llvm::Value* lane_address(const Place& place, unsigned lane);
  llvm::Value* lane_addresses(const Place& place);
  llvm::Value* masked_load(const Place& place, llvm::Type* type);
  llvm::Value* gather(const Place& place, llvm::Type* type);
  llvm::Value* load_and_shuffle(const Place& place, llvm::Type* type);
  void masked_store(const Place& place, llvm::Value* value);
  void make_streaming(llvm::StoreInst* store, Op op);
  llvm::Value* unless_full(const Place& place, Callback<llvm::Value*()> masked, Callback<llvm::Value*()> full);

  Frame& frame_;
  llvm::IRBuilder<>& builder_;
  bool has_streamed_ = false;
};

}  // namespace accy::cpu
