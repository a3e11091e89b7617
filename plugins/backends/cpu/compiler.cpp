// Runs LLVM's code generator, without the passes that cost a kernel more than they give it.
#include "compiler.hpp"

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Pass.h>
#include <llvm/PassInfo.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>

#include "translate.hpp"

namespace accy::cpu {
namespace {

bool is_superfluous(llvm::StringRef pass) {
  // clang-format off
  static const llvm::StringSet<> passes{
      // Optimisations that the kernel stage has done, or that find nothing in its loops.
      "loop-simplify", "canon-freeze", "loop-reduce", "mergeicmps", "expand-memcmp", "consthoist",
      "replace-with-veclib", "partially-inline-libcalls", "interleaved-access", "x86-partial-reduction",
      "codegenprepare", "tbaa", "scoped-noalias-aa", "basic-aa", "x86-domain-reassignment", "early-tailduplication",
      "opt-phis", "stack-coloring", "early-ifcvt", "machine-combiner", "x86-cmov-conversion", "machine-sink",
      "lrshrink", "x86-optimize-leas", "x86-cf-opt", "x86-avoid-sfb", "detect-dead-lanes",
      "rename-independent-subregs", "machine-scheduler", "stack-slot-coloring", "machine-cp", "machinelicm",
      "postra-machine-sink", "shrink-wrap", "machine-latecleanup", "branch-folder", "tailduplication",
      "post-RA-sched", "x86-fixup-bw-insts", "x86-fixup-leas", "x86-fixup-setcc", "machine-cse",
      // Lowering of what kernels never contain: exceptions, garbage collection, tiles, instrumentation, debug data.
      "x86-lower-amx-intrinsics", "x86-lower-amx-type", "gc-lowering", "shadow-stack-gc-lowering",
      "post-inline-ee-instrument", "indirectbr-expand", "dwarf-eh-prepare", "objc-arc-contract", "callbrprepare",
      "safe-stack", "x86-slh", "tilepreconfig", "x86-tile-config", "x86-lower-tile-copy", "x86-lvi-load",
      "removeredundantdebugvalues", "fixup-statepoint-caller-saved", "kcfi", "gc-analysis", "fentry-insert",
      "xray-instrumentation", "patchable-function", "funclet-layout", "remove-loads-into-fake-uses",
      "stackmap-liveness", "livedebugvalues", "machine-sanmd", "stack-frame-layout", "x86-seses",
      "x86-return-thunks", "cfi-instr-inserter", "x86-lvi-ret", "pseudo-probe-inserter", "regallocscoringpass"};
  // clang-format on
  return passes.contains(pass);
}

class Passes : public llvm::legacy::PassManager {
 public:
  void add(llvm::Pass* pass) override {
    std::unique_ptr<llvm::Pass> owned(pass);
    const llvm::PassInfo* info = llvm::Pass::lookupPassInfo(pass->getPassID());
    if (!info || !is_superfluous(info->getPassArgument())) PassManager::add(owned.release());
  }
};

std::unique_ptr<llvm::TargetMachine> make_machine(const Processor& processor) {
  static std::once_flag once;
  std::call_once(once, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
  });
  const llvm::Triple triple(llvm::sys::getProcessTriple());
  std::string error;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, error);
  if (!target) throw Error(ACCY_ERROR_UNSUPPORTED, error);
  llvm::TargetOptions options;
  options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
  return std::unique_ptr<llvm::TargetMachine>(
      target->createTargetMachine(triple, processor.model, processor.features, options, llvm::Reloc::PIC_,
                                  llvm::CodeModel::Small, llvm::CodeGenOptLevel::Less));
}

}  // namespace

/// A code generator for one processor and one format, which serves one thread at a time.
class Compiler::Pipeline {
 public:
  Pipeline(const Processor& processor, bool as_text) : processor_(&processor), machine_(make_machine(processor)) {
    const auto format = as_text ? llvm::CodeGenFileType::AssemblyFile : llvm::CodeGenFileType::ObjectFile;
    if (machine_->addPassesToEmitFile(passes_, stream_, nullptr, format))
      throw Error(ACCY_ERROR_INTERNAL, "LLVM cannot generate code for this processor");
  }

  bool serves(const Processor& processor) const { return processor_ == &processor; }

  std::string run(List<Op> kernels) {
    llvm::LLVMContext context;
    context.setDiscardValueNames(true);
    llvm::Module module("accy", context);
    module.setTargetTriple(machine_->getTargetTriple());
    module.setDataLayout(machine_->createDataLayout());
    for (const Op kernel : kernels) translate(kernel, processor_->target, module);
    bytes_.clear();
    passes_.run(module);
    return std::string(bytes_);
  }

 private:
  const Processor* processor_;

  std::unique_ptr<llvm::TargetMachine> machine_;
  llvm::SmallString<0> bytes_;
  llvm::raw_svector_ostream stream_{bytes_};
  Passes passes_;
};

Compiler::Compiler() = default;
Compiler::~Compiler() = default;

std::string Compiler::assembly(List<Op> kernels, const Processor& processor) {
  return Pipeline(processor, true).run(kernels);
}

std::string Compiler::object(List<Op> kernels, const Processor& processor) {
  std::unique_ptr<Pipeline> pipeline;
  {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(idle_, [&](const auto& idle) { return idle->serves(processor); });
    if (found != idle_.end()) {
      pipeline = std::move(*found);
      idle_.erase(found);
    }
  }
  if (!pipeline) pipeline = std::make_unique<Pipeline>(processor, false);
  std::string object = pipeline->run(kernels);
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(pipeline));
  return object;
}

}  // namespace accy::cpu
