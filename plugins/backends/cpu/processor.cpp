// Describes this machine and the x86-64 levels.
#include "processor.hpp"

#include <llvm/ADT/StringMap.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/X86TargetParser.h>
#include <unistd.h>

#include <accy/base.hpp>
#include <algorithm>

namespace accy::cpu {
namespace {

using Features = llvm::StringMap<bool>;

constexpr uint64_t typical_cache_bytes = 32 << 20;

Processor describe(std::string name, std::string model, const Features& features, uint64_t cache_bytes) {
  std::vector<std::string> flags;
  for (const auto& feature : features) flags.push_back(concat(feature.getValue() ? '+' : '-', feature.getKey().str()));
  std::ranges::sort(flags);
  Processor processor{.name = std::move(name), .model = std::move(model), .runs_here = true};
  for (const std::string& flag : flags) processor.features += concat(processor.features.empty() ? "" : ",", flag);
  processor.fingerprint = concat("LLVM " LLVM_VERSION_STRING " ", processor.model, ' ', processor.features);

  const auto only_if = [](bool condition, uint32_t feature) { return condition ? feature : 0; };
  const bool has_512_bits = features.lookup("avx512bw") && features.lookup("avx512dq") && features.lookup("avx512vl");
  // On Intel's processors the instruction for pairs of bf16 is no faster than two FMAs.
  const bool pairs_bf16 = has_512_bits && features.lookup("avx512bf16") && processor.model.starts_with("znver");
  processor.target = {
      .size = sizeof(accy_target),
      .stage = ACCY_STAGE_KERNEL,
      .form = ACCY_FORM_VECTOR,
      .features = ACCY_TARGET_STREAMING_STORES | ACCY_TARGET_I16_PAIRS |
                  only_if(features.lookup("fma"), ACCY_TARGET_FMA) |
                  only_if(features.lookup("f16c"), ACCY_TARGET_F16_CONVERSION) |
                  only_if(has_512_bits, ACCY_TARGET_SCALING) | only_if(pairs_bf16, ACCY_TARGET_BF16_PAIRS),
      .vector_bytes = has_512_bits              ? 64U
                      : features.lookup("avx2") ? 32U
                                                : 16U,
      .vector_registers = has_512_bits ? 32U : 16U,
      .shared_bytes = 256 << 10,  // well within a core's second cache, and within Scratch::bytes
      .cache_bytes = cache_bytes,
  };
  processor.target.subgroup_size = processor.target.vector_bytes / 4;
  return processor;
}

}  // namespace

std::vector<Processor> known_processors() {
  const Features here = llvm::sys::getHostCPUFeatures();
  const long cache_bytes = sysconf(_SC_LEVEL3_CACHE_SIZE);
  // The C library reports the caches of all the chips of a package, of which a core uses one.
  std::vector<Processor> processors{
      describe("native", llvm::sys::getHostCPUName().str(), here,
               cache_bytes > 0 ? std::min<uint64_t>(cache_bytes, typical_cache_bytes) : typical_cache_bytes)};
  for (const char* level : {"x86-64", "x86-64-v2", "x86-64-v3", "x86-64-v4"}) {
    llvm::SmallVector<llvm::StringRef> names;
    llvm::X86::getFeaturesForCPU(level, names);
    Features features;
    for (const llvm::StringRef name : names) features[name] = true;
    processors.push_back(describe(level, level, features, typical_cache_bytes));
    processors.back().runs_here =
        std::ranges::all_of(names, [&](llvm::StringRef name) { return !here.contains(name) || here.lookup(name); });
  }
  return processors;
}

const Processor& find_processor(const std::vector<Processor>& processors, std::string_view name) {
  std::string names;
  for (const Processor& processor : processors) {
    if (name.empty() || processor.name == name) return processor;
    names += concat(names.empty() ? "" : ", ", processor.name);
  }
  throw Error(ACCY_ERROR_INVALID_ARGUMENT, concat("the cpu backend has no target '", name, "'; it has ", names));
}

}  // namespace accy::cpu
