// Control flow and lanes. The IR goes straight to instruction selection, so it is written
// the way it should run.
#include "translate.hpp"

#include <accy/backend.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Local.h>

#include <numeric>

#include "arithmetic.hpp"
#include "common/features.hpp"
#include "memory.hpp"
#include "scratch.hpp"
#include "waiting.hpp"

namespace accy::cpu {
namespace {

class Translator {
 public:
  Translator(Op kernel, const accy_target& target, llvm::Module& module)
      : kernel_(kernel),
        target_(target),
        context_(module.getContext()),
        frame_(context_, target, kernel.integer("lanes")) {
    if (kernel.integer("threads") != 1) kernel.fail("the cpu backend runs one thread a block", ACCY_ERROR_UNSUPPORTED);
    llvm::Type* word = builder_.getInt64Ty();
    auto* type =
        llvm::FunctionType::get(builder_.getVoidTy(), {builder_.getPtrTy(), word, word, builder_.getPtrTy()}, false);
    function_ = llvm::Function::Create(type, llvm::Function::ExternalLinkage,
                                       symbol_of(kernel.attribute("name").text()), module);
    function_->setDoesNotThrow();
    function_->addFnAttr("prefer-vector-width", "512");
    function_->addFnAttr("probe-stack", "inline-asm");
  }

  void run() {
    builder_.SetInsertPoint(new_block());
    for (const Value argument : kernel_.block().arguments()) {
      llvm::Value* slot = builder_.CreateConstGEP1_64(builder_.getInt64Ty(), function_->getArg(0), argument.index());
      const bool is_buffer = argument.type().kind() == ACCY_TYPE_BUFFER;
      define(argument, builder_.CreateLoad(is_buffer ? builder_.getPtrTy() : type_of(argument), slot));
    }
    emit_block(kernel_.block());
    memory_.finish();
    builder_.CreateRetVoid();
    // Where regions end together, blocks are left that only jump.
    for (llvm::BasicBlock& block : llvm::make_early_inc_range(llvm::drop_begin(*function_))) {
      const auto* jump = llvm::dyn_cast<llvm::BranchInst>(block.getFirstNonPHIIt());
      if (jump && jump->isUnconditional()) llvm::TryToSimplifyUncondBranchFromEmptyBlock(&block);
    }
  }

 private:
  llvm::BasicBlock* new_block() { return llvm::BasicBlock::Create(context_, "", function_); }
  llvm::Type* type_of(Value value) { return llvm_type(context_, value.dtype(), value.type().size()); }
  void define(Value value, llvm::Value* translated) { frame_.define(value, translated); }

  /// The stack may be a small one of the embedder's, so it takes only the first few buffers.
  llvm::Value* allocate(Op op) {
    constexpr uint64_t most_stack_bytes = 8 << 10;
    const uint64_t bytes = llvm::alignTo(op.result().type().bytes(), ACCY_BUFFER_ALIGNMENT);
    if (stack_bytes_ + bytes <= most_stack_bytes) {
      stack_bytes_ += bytes;
      return frame_.allocate(bytes, ACCY_BUFFER_ALIGNMENT);
    }
    if (scratch_bytes_ + bytes > Scratch::bytes)
      op.fail(concat("the kernel's buffers take over ", Scratch::bytes, " bytes"), ACCY_ERROR_LIMIT);
    const uint64_t offset = std::exchange(scratch_bytes_, scratch_bytes_ + bytes);
    return builder_.CreateConstInBoundsGEP1_64(builder_.getInt8Ty(), function_->getArg(3), offset);
  }

  /// Returns what the block yields, as it is held between blocks.
  LlvmValues emit_block(Block block) {
    for (const Op op : block) {
      switch (op.code()) {
        case Code::For: emit_for(op); break;
        case Code::KernelWhile: emit_while(op); break;
        case Code::If: emit_if(op); break;
        case Code::Store: memory_.store(op); break;
        case Code::Prefetch: memory_.prefetch(op); break;
        case Code::AtomicStore: memory_.atomic(op); break;
        case Code::Fence: memory_.fence(op); break;
        case Code::Pause: emit_pause(); break;
        case Code::Barrier:
        case Code::Yield: break;
        default: define(op.result(), emit_value(op));
      }
    }
    return frame_.held(block.yielded());
  }

  llvm::Value* emit_value(Op op) {
    switch (op.code()) {
      case Code::Load: return memory_.load(op);
      case Code::Atomic:
      case Code::CompareExchange:
      case Code::AtomicLoad: return memory_.atomic(op);
      default: return emit_computed(op, frame_.keeps_wide(op) ? frame_.held(op.operands()) : frame_.use(op.operands()));
    }
  }

  llvm::Value* emit_computed(Op op, const LlvmValues& operands) {
    switch (op.code()) {
      case Code::Constant: return llvm_constant(context_, op.attribute("value"));
      case Code::BlockIndex: return builder_.CreateZExtOrTrunc(function_->getArg(1), type_of(op.result()));
      case Code::BlockCount: return builder_.CreateZExtOrTrunc(function_->getArg(2), type_of(op.result()));
      case Code::ThreadIndex: return llvm::Constant::getNullValue(type_of(op.result()));
      case Code::Alloc: return allocate(op);
      case Code::Splat: {
        llvm::Value* lane = builder_.CreateSExt(operands[0], frame_.held_type(op.result())->getScalarType());
        return builder_.CreateVectorSplat(op.result().type().size(), lane);
      }
      case Code::Pack: return emit_pack(type_of(op.result()), operands);
      case Code::Extract:
        if (op.result().dtype() != DType::I1) return builder_.CreateExtractElement(operands[0], op.integer("lane"));
        return builder_.CreateTrunc(builder_.CreateLShr(frame_.bits_of(op.operand(0)), op.integer("lane")),
                                    builder_.getInt1Ty());
      case Code::Shuffle: {
        const Ints lanes = op.integers("lanes");
        return builder_.CreateShuffleVector(operands[0], operands[1],
                                            llvm::SmallVector<int>(lanes.begin(), lanes.end()));
      }
      case Code::Any: return builder_.CreateIsNotNull(frame_.bits_of(op.operand(0)));
      default:
        if (operands.empty() || !has_features_for(target_, op))
          op.fail("is not legal in a kernel for this processor", ACCY_ERROR_UNSUPPORTED);
        return emit_lanewise(builder_, target_, op, operands);
    }
  }

  llvm::Value* emit_pack(llvm::Type* type, llvm::ArrayRef<llvm::Value*> parts) {
    llvm::Value* packed = llvm::PoisonValue::get(type);
    const int all = static_cast<int>(lanes_of(packed));
    int first = 0;
    for (llvm::Value* part : parts) {
      const int count = static_cast<int>(lanes_of(part));
      llvm::SmallVector<int> widen(all, llvm::PoisonMaskElem);
      llvm::SmallVector<int> blend(all);
      std::iota(widen.begin(), widen.begin() + count, 0);
      std::iota(blend.begin(), blend.end(), 0);
      std::iota(blend.begin() + first, blend.begin() + first + count, all);
      packed = count == 1 ? builder_.CreateInsertElement(packed, part, first)
                          : builder_.CreateShuffleVector(packed, builder_.CreateShuffleVector(part, widen), blend);
      first += count;
    }
    return packed;
  }

  /// Starts a block, with a phi for each value that its predecessors bring.
  llvm::SmallVector<llvm::PHINode*> start_with_phis(llvm::BasicBlock* block, Values values) {
    builder_.SetInsertPoint(block);
    llvm::SmallVector<llvm::PHINode*> phis;
    for (const Value value : values) define(value, phis.emplace_back(builder_.CreatePHI(frame_.held_type(value), 2)));
    return phis;
  }

  static void bring(llvm::ArrayRef<llvm::PHINode*> phis, llvm::ArrayRef<llvm::Value*> values, llvm::BasicBlock* from) {
    for (size_t i = 0; i < phis.size(); ++i) phis[i]->addIncoming(values[i], from);
  }

  LlvmValues emit_body(Op loop, llvm::BasicBlock* before) {
    before_loops_.push_back(before);
    LlvmValues leaving = emit_block(loop.block());
    before_loops_.pop_back();
    return leaving;
  }

  /// The test stands at the bottom, and is repeated in front only where the loop may not run.
  void emit_for(Op op) {
    LlvmValues entering = frame_.held(op.operands());
    llvm::Value* end = entering[1];
    llvm::Value* step = entering[2];
    entering.erase(entering.begin() + 1, entering.begin() + 3);
    llvm::BasicBlock* before = builder_.GetInsertBlock();
    llvm::Value* runs = builder_.CreateICmpSLT(entering[0], end);
    const bool always_runs = runs == builder_.getTrue();

    llvm::BasicBlock* head = new_block();
    const auto carried = start_with_phis(head, op.block().arguments());
    bring(carried, entering, before);
    LlvmValues leaving = emit_body(op, before);
    leaving.insert(leaving.begin(), builder_.CreateNSWAdd(carried[0], step));
    llvm::BasicBlock* tail = builder_.GetInsertBlock();
    bring(carried, leaving, tail);
    llvm::BasicBlock* after = new_block();
    builder_.CreateCondBr(builder_.CreateICmpSLT(leaving[0], end), head, after);

    builder_.SetInsertPoint(before);
    always_runs ? builder_.CreateBr(head) : builder_.CreateCondBr(runs, head, after);
    const auto results = start_with_phis(after, op.results());
    bring(results, llvm::ArrayRef(leaving).drop_front(), tail);
    if (!always_runs) bring(results, llvm::ArrayRef(entering).drop_front(), before);
  }

  void emit_while(Op op) {
    const LlvmValues entering = frame_.held(op.operands());
    llvm::BasicBlock* before = builder_.GetInsertBlock();
    llvm::BasicBlock* head = new_block();
    builder_.CreateBr(head);
    const auto carried = start_with_phis(head, op.block().arguments());
    bring(carried, entering, before);
    const LlvmValues leaving = emit_body(op, before);
    bring(carried, llvm::ArrayRef(leaving).drop_front(), builder_.GetInsertBlock());
    llvm::BasicBlock* after = new_block();
    builder_.CreateCondBr(leaving[0], head, after);
    builder_.SetInsertPoint(after);
    for (const Value result : op.results()) define(result, leaving[result.index() + 1]);
  }

  void emit_if(Op op) {
    llvm::BasicBlock* before = builder_.GetInsertBlock();
    std::array<llvm::BasicBlock*, 2> firsts{};
    std::array<llvm::BasicBlock*, 2> lasts{};
    std::array<LlvmValues, 2> yielded;
    for (size_t side = 0; side < 2; ++side) {
      builder_.SetInsertPoint(firsts[side] = new_block());
      yielded[side] = emit_block(op.block(side));
      lasts[side] = builder_.GetInsertBlock();
    }
    llvm::BasicBlock* after = new_block();
    llvm::BranchInst* branch = llvm::BranchInst::Create(firsts[0], firsts[1], frame_.use(op.operand(0)), before);
    if (op.find("rare"))
      branch->setMetadata(llvm::LLVMContext::MD_prof,
                          llvm::MDBuilder(builder_.getContext()).createUnlikelyBranchWeights());
    const auto results = start_with_phis(after, op.results());
    for (size_t side = 0; side < 2; ++side) {
      llvm::BranchInst::Create(after, lasts[side]);
      bring(results, yielded[side], lasts[side]);
    }
  }

  /// Each wait counts its own pauses, from the start of its loop.
  void emit_pause() {
    llvm::Value* count = frame_.allocate(sizeof(uint32_t), alignof(uint32_t));
    llvm::BasicBlock* start = before_loops_.empty() ? builder_.GetInsertBlock() : before_loops_.back();
    llvm::Instruction* last = start->getTerminator();
    llvm::IRBuilder<>(start, last ? last->getIterator() : start->end()).CreateStore(builder_.getInt32(0), count);
    builder_.CreateCall(
        function_->getParent()->getOrInsertFunction(pause_symbol, builder_.getVoidTy(), builder_.getPtrTy()), {count});
  }

  Op kernel_;
  const accy_target& target_;
  uint64_t stack_bytes_ = 0;
  uint64_t scratch_bytes_ = 0;
  llvm::LLVMContext& context_;
  Frame frame_;
  llvm::IRBuilder<>& builder_ = frame_.builder;
  Memory memory_{frame_};
  llvm::Function* function_;
  std::vector<llvm::BasicBlock*> before_loops_;  // of those that are open
};

}  // namespace

void translate(Op kernel, const accy_target& target, llvm::Module& module) { Translator(kernel, target, module).run(); }

}  // namespace accy::cpu
