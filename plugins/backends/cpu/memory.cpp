// Picks for each access the instructions that are fastest for its pattern.
#include "memory.hpp"

#include <accy/backend.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

namespace accy::cpu {
namespace {

/// Up to this stride, loading the gaps too and shuffling beats loading each lane.
constexpr int64_t max_shuffled_stride = 4;

llvm::AtomicOrdering ordering_of(Op op) {
  using enum llvm::AtomicOrdering;
  const std::string_view order = op.attribute("order").text();
  if (order == "relaxed") return Monotonic;
  const bool acquires = order != "release" && op.code() != Code::AtomicStore;
  const bool releases = order != "acquire" && op.code() != Code::AtomicLoad;
  return acquires && releases ? AcquireRelease : acquires ? Acquire : releases ? Release : Monotonic;
}

llvm::AtomicRMWInst::BinOp update_of(Op op) {
  using enum llvm::AtomicRMWInst::BinOp;
  const std::string_view kind = op.attribute("kind").text();
  if (kind == "min") return is_signed(op.result().dtype()) ? Min : UMin;
  if (kind == "max") return is_signed(op.result().dtype()) ? Max : UMax;
  return kind == "add" ? Add : kind == "and" ? And : kind == "or" ? Or : kind == "xor" ? Xor : Xchg;
}

}  // namespace

/// The operands of a load or a store.
struct Memory::Place {
  llvm::Type* element;
  llvm::Value* address;  // of the first lane, or with `indices` of the buffer
  llvm::Value* indices;  // a vector, or null
  Value mask;
  int64_t stride;
  unsigned lanes;
  llvm::Align alignment;

  bool is_contiguous() const { return !indices && (stride == 1 || lanes == 1); }
};

llvm::Value* Memory::address_of(Value buffer, Value index) {
  llvm::Type* element = llvm_type(builder_.getContext(), buffer.dtype());
  // A constant offset is added last, where it becomes part of the instruction. If it is positive, a sum that has
  // wrapped is negative, and so no index.
  const Op sum = index.op();
  const Attribute offset = sum.code() == Code::Add ? constant_of(sum.operand(1)) : Attribute();
  if (offset && (index.dtype() == DType::I64 || offset.integer() > 0))
    return builder_.CreateGEP(element, address_of(buffer, sum.operand(0)), frame_.use(sum.operand(1)));
  return builder_.CreateGEP(element, frame_.use(buffer), frame_.use(index));
}

Memory::Place Memory::place_of(Op op, Values operands, Value value) {
  const bool is_listed = operands[1].type().kind() == ACCY_TYPE_VECTOR;
  return {llvm_type(builder_.getContext(), value.dtype()),
          is_listed ? frame_.use(operands[0]) : address_of(operands[0], operands[1]),
          is_listed ? frame_.use(operands[1]) : nullptr,
          operands.size() > 2 ? operands[2] : Value(),
          op.integer_or("stride", 1),
          static_cast<unsigned>(value.type().size()),
          llvm::Align(byte_size(value.dtype()))};
}

/// Of a lane that is on, whose index is therefore not negative.
llvm::Value* Memory::lane_address(const Place& place, unsigned lane) {
  llvm::Value* index =
      place.indices ? builder_.CreateZExt(builder_.CreateExtractElement(place.indices, lane), builder_.getInt64Ty())
                    : builder_.getInt64(lane * place.stride);
  return builder_.CreateGEP(place.element, place.address, index);
}

llvm::Value* Memory::lane_addresses(const Place& place) {
  if (place.indices) return builder_.CreateGEP(place.element, place.address, place.indices);
  llvm::SmallVector<uint64_t> offsets;
  for (unsigned lane = 0; lane < place.lanes; ++lane) offsets.push_back(lane * place.stride);
  return builder_.CreateGEP(place.element, place.address,
                            llvm::ConstantDataVector::get(builder_.getContext(), offsets));
}

/// Goes one of two ways, by whether all the mask's lanes are on. Both give a value, or neither.
llvm::Value* Memory::unless_full(const Place& place, Callback<llvm::Value*()> masked, Callback<llvm::Value*()> full) {
  llvm::Value* bits = frame_.bits_of(place.mask);
  const auto new_block = [&] {
    return llvm::BasicBlock::Create(builder_.getContext(), "", builder_.GetInsertBlock()->getParent());
  };
  const std::array sides{new_block(), new_block()};
  llvm::BasicBlock* after = new_block();
  builder_.CreateCondBr(builder_.CreateIsNull(builder_.CreateNot(bits)), sides[0], sides[1]);
  std::array<llvm::Value*, 2> values{};
  for (size_t side = 0; side < 2; ++side) {
    builder_.SetInsertPoint(sides[side]);
    values[side] = side == 0 ? full() : masked();
    builder_.CreateBr(after);
  }
  builder_.SetInsertPoint(after);
  if (values[0]->getType()->isVoidTy()) return nullptr;
  llvm::PHINode* phi = builder_.CreatePHI(values[0]->getType(), 2);
  for (size_t side = 0; side < 2; ++side) phi->addIncoming(values[side], sides[side]);
  return phi;
}

/// The processor's own gather, or null. LLVM would instead jump round each lane on the processors where gathers are
/// slow, which is slower still.
llvm::Value* Memory::gather(const Place& place, llvm::Type* type) {
  const unsigned bits = place.element->getScalarSizeInBits();
  const bool has_short_indices = place.indices ? place.indices->getType()->isIntOrIntVectorTy(32)
                                               : std::abs(place.stride) < std::numeric_limits<int32_t>::max() / 8;
  if (!frame_.has_gathers || frame_.has_mask_registers || place.lanes != 8 || bits != 32 || !has_short_indices)
    return nullptr;
  llvm::SmallVector<uint32_t> offsets;
  for (unsigned lane = 0; lane < place.lanes; ++lane) offsets.push_back(lane * place.stride);
  llvm::Value* indices = place.indices ? place.indices : llvm::ConstantDataVector::get(builder_.getContext(), offsets);
  llvm::Type* words = indices->getType();
  llvm::Value* mask = builder_.CreateSExt(frame_.use(place.mask), words);
  return builder_.CreateBitCast(builder_.CreateIntrinsic(llvm::Intrinsic::x86_avx2_gather_d_d_256,
                                                         {llvm::Constant::getNullValue(words), place.address, indices,
                                                          mask, builder_.getInt8(4)}),
                                type);
}

llvm::Value* Memory::masked_load(const Place& place, llvm::Type* type) {
  llvm::Constant* zero = llvm::Constant::getNullValue(type);
  if (place.lanes == 1) {
    // Without a jump, which would often go the wrong way.
    llvm::Module& module = *builder_.GetInsertBlock()->getModule();
    llvm::Value* nothing = module.getOrInsertGlobal("nothing", builder_.getInt64Ty(), [&] {
      return new llvm::GlobalVariable(module, builder_.getInt64Ty(), true, llvm::GlobalValue::PrivateLinkage,
                                      builder_.getInt64(0), "nothing");
    });
    return builder_.CreateLoad(type, builder_.CreateSelect(frame_.use(place.mask), place.address, nothing));
  }
  if (!place.is_contiguous()) {
    if (llvm::Value* gathered = gather(place, type)) return gathered;
    return builder_.CreateMaskedGather(type, lane_addresses(place), place.alignment, frame_.use(place.mask), zero);
  }
  const auto masked = [&] {
    return builder_.CreateMaskedLoad(type, place.address, place.alignment, frame_.use(place.mask), zero);
  };
  if (frame_.has_mask_registers || (frame_.has_gathers && place.alignment >= 4)) return masked();
  return unless_full(place, masked, [&] { return builder_.CreateAlignedLoad(type, place.address, place.alignment); });
}

llvm::Value* Memory::load(Op op) {
  const Place place = place_of(op, op.operands(), op.result());
  llvm::Type* type = llvm_type(builder_.getContext(), op.result().dtype(), place.lanes);
  if (place.mask) return masked_load(place, type);
  if (place.is_contiguous()) return builder_.CreateAlignedLoad(type, place.address, place.alignment);
  if (!place.indices && std::abs(place.stride) <= max_shuffled_stride) return load_and_shuffle(place, type);
  llvm::Value* gathered = llvm::PoisonValue::get(type);
  for (unsigned lane = 0; lane < place.lanes; ++lane) {
    llvm::Value* element = builder_.CreateAlignedLoad(place.element, lane_address(place, lane), place.alignment);
    gathered = builder_.CreateInsertElement(gathered, element, lane);
  }
  return gathered;
}

/// Covers the lanes with whole vectors, the last of which overlaps so that none reads past them.
llvm::Value* Memory::load_and_shuffle(const Place& place, llvm::Type* type) {
  const int lanes = static_cast<int>(place.lanes);
  const int stride = static_cast<int>(place.stride);
  if (stride == 0) return builder_.CreateVectorSplat(lanes, builder_.CreateLoad(place.element, place.address));
  const int lowest = std::min(0, (lanes - 1) * stride);
  const int highest = std::max(0, (lanes - 1) * stride);
  llvm::Value* gathered = llvm::PoisonValue::get(type);
  for (int next = lowest; next <= highest; next += lanes) {
    const int first = std::min(next, highest + 1 - lanes);
    llvm::SmallVector<int> picks;
    for (int lane = 0; lane < lanes; ++lane) {
      const int offset = lane * stride - first;
      picks.push_back(offset >= 0 && offset < lanes ? lanes + offset : lane);
    }
    llvm::Value* address = builder_.CreateGEP(place.element, place.address, builder_.getInt64(first));
    gathered =
        builder_.CreateShuffleVector(gathered, builder_.CreateAlignedLoad(type, address, place.alignment), picks);
  }
  return gathered;
}

void Memory::masked_store(const Place& place, llvm::Value* value) {
  if (!place.is_contiguous()) {
    builder_.CreateMaskedScatter(value, lane_addresses(place), place.alignment, frame_.use(place.mask));
    return;
  }
  // LLVM's masked accesses take vectors, of one lane if need be.
  const auto as_vector = [&](llvm::Value* part) {
    return place.lanes > 1 ? part : builder_.CreateVectorSplat(1, part);
  };
  const auto masked = [&] {
    return builder_.CreateMaskedStore(as_vector(value), place.address, place.alignment,
                                      as_vector(frame_.use(place.mask)));
  };
  if (frame_.has_mask_registers || place.lanes == 1 || constant_of(place.mask)) {
    masked();
  } else {
    unless_full(place, masked, [&] { return builder_.CreateAlignedStore(value, place.address, place.alignment); });
  }
}

void Memory::store(Op op) {
  const Place place = place_of(op, op.operands().subspan(1), op.operand(0));
  llvm::Value* value = frame_.use(op.operand(0));
  if (place.mask) return masked_store(place, value);
  if (place.is_contiguous()) {
    llvm::StoreInst* store = builder_.CreateAlignedStore(value, place.address, place.alignment);
    if (op.integer_or("streaming", 0)) make_streaming(store, op);
    return;
  }
  for (unsigned lane = 0; lane < place.lanes; ++lane)
    builder_.CreateAlignedStore(builder_.CreateExtractElement(value, lane), lane_address(place, lane), place.alignment);
}

void Memory::make_streaming(llvm::StoreInst* store, Op op) {
  const Type type = op.operand(0).type();
  const bool is_aligned = op.integer_or("aligned", 1) % type.size() == 0 && ACCY_BUFFER_ALIGNMENT % type.bytes() == 0;
  if (!is_aligned || type.bytes() < 16) return;
  store->setAlignment(llvm::Align(type.bytes()));
  store->setMetadata(llvm::LLVMContext::MD_nontemporal,
                     llvm::MDNode::get(builder_.getContext(), llvm::ConstantAsMetadata::get(builder_.getInt32(1))));
  has_streamed_ = true;
}

void Memory::prefetch(Op op) {
  llvm::Value* for_reading = builder_.getInt32(0);
  llvm::Value* into_all_caches = builder_.getInt32(3);
  llvm::Value* of_data = builder_.getInt32(1);
  builder_.CreateIntrinsic(llvm::Intrinsic::prefetch, {builder_.getPtrTy()},
                           {address_of(op.operand(0), op.operand(1)), for_reading, into_all_caches, of_data});
}

// A block is one thread, so what only the block takes part in needs no lock.
llvm::Value* Memory::atomic(Op op) {
  const size_t position = op.code() == Code::AtomicLoad ? 0 : 1;
  const Value buffer = op.operand(position);
  const bool is_private = op.attribute("scope").text() == "block" || buffer.op().code() == Code::Alloc;
  const llvm::AtomicOrdering ordering = is_private ? llvm::AtomicOrdering::NotAtomic : ordering_of(op);
  llvm::Value* address = address_of(buffer, op.operand(position + 1));
  llvm::Type* type = builder_.getIntNTy(bit_width(buffer.dtype()));
  if (op.code() == Code::AtomicLoad) {
    llvm::LoadInst* load = builder_.CreateLoad(type, address);
    load->setAtomic(ordering);
    return load;
  }
  llvm::Value* value = frame_.use(op.operand(0));
  if (op.code() == Code::AtomicStore) {
    builder_.CreateStore(value, address)->setAtomic(ordering);
    return nullptr;
  }
  llvm::Value* expected = op.code() == Code::CompareExchange ? frame_.use(op.operand(3)) : nullptr;
  if (is_private) {
    llvm::Value* old = builder_.CreateLoad(type, address);
    builder_.CreateStore(expected ? builder_.CreateSelect(builder_.CreateICmpEQ(old, expected), value, old)
                                  : llvm::buildAtomicRMWValue(update_of(op), builder_, old, value),
                         address);
    return old;
  }
  if (!expected) return builder_.CreateAtomicRMW(update_of(op), address, value, {}, ordering);
  const llvm::AtomicOrdering on_failure = llvm::AtomicCmpXchgInst::getStrongestFailureOrdering(ordering);
  return builder_.CreateExtractValue(builder_.CreateAtomicCmpXchg(address, expected, value, {}, ordering, on_failure),
                                     0);
}

void Memory::fence(Op op) {
  const llvm::AtomicOrdering ordering = ordering_of(op);
  if (ordering != llvm::AtomicOrdering::Monotonic) builder_.CreateFence(ordering);
}

void Memory::finish() {
  // Streaming stores are not ordered by the locks that publish the block's end.
  if (has_streamed_) builder_.CreateIntrinsic(llvm::Intrinsic::x86_sse_sfence, {});
}

}  // namespace accy::cpu
