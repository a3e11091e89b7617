// A kernel's record has the kernel's digest for a predecessor, and its whole IR at the end of the manifest.
#include "publication/kernels.hpp"

#include <accy/plugin.hpp>
#include <unordered_map>

#include "ir/routines.hpp"
#include "support/bytes.hpp"

namespace accy::core {
namespace {

struct Kernel {
  Op op;
  Digest key;
  std::string inputs;
  std::vector<SharedBlob> blobs;
  Record record = {};

  bool accept(const Record& found) {
    if (found->manifest() == inputs && have_equal_bytes(found->blobs(), blobs)) record = found;
    return record != nullptr;
  }
};

std::vector<Op> kernels_of(Module module) {
  std::vector<Op> kernels;
  for (const Op op : module.body())
    if (is_kernel(op)) kernels.push_back(op);
  return kernels;
}

/// Renames the kernels and their launches, and erases each kernel that repeats an earlier one.
std::vector<Kernel> distinct_kernels(Module module, std::string_view manifest) {
  const std::vector<Op> ops = kernels_of(module);
  std::vector<Encoding> encodings = encode_kernels(*module.raw(), ops);
  std::vector<Kernel> kernels;
  std::unordered_map<std::string_view, Attribute> name_by_contents;
  std::unordered_map<std::string_view, Attribute> new_names;
  for (size_t i = 0; i < ops.size(); ++i) {
    const std::string_view old_name = ops[i].attribute("name").text();
    Attribute& name = name_by_contents[encodings[i].bytes];
    if (name) {
      ops[i].erase();
    } else {
      std::string inputs = concat(manifest, encodings[i].bytes);
      const Digest key = digest_of({inputs});
      name = module.string(concat('k', hex_of(key.view())));
      ops[i].set("name", name);
      kernels.push_back({ops[i], key, std::move(inputs), std::move(encodings[i].blobs)});
    }
    new_names.emplace(old_name, name);
  }
  const auto rename = [&](Op op) {
    if (op.code() != Code::PlanLaunch) return;
    const auto found = new_names.find(op.attribute("kernel").text());
    if (found == new_names.end()) return;
    if (!op.find("title")) op.set("title", op.attribute("kernel"));  // for traces and drawings
    op.set("kernel", found->second);
  };
  for (const Op op : module.body())
    if (op.code() == Code::Func || op.code() == Code::Pipeline) walk(op.block(), rename);
  return kernels;
}

/// Returns those that are nowhere to be found.
std::vector<Kernel*> find_records(std::vector<Kernel>& kernels, const KernelSources& sources) {
  std::unordered_map<std::string_view, const Record*> candidates;
  for (const Record& record : sources.candidates) candidates.emplace(record->predecessor(), &record);
  std::vector<Kernel*> missing;
  for (Kernel& kernel : kernels) {
    const auto found = candidates.find(kernel.key.view());
    if (found != candidates.end() && kernel.accept(*found->second)) continue;
    const std::vector<Record> entry = sources.cache ? sources.cache->find(kernel.key) : std::vector<Record>();
    if (entry.empty() || !kernel.accept(entry[0])) missing.push_back(&kernel);
  }
  return missing;
}

void compile_all(const Backend& backend, const accy_pass_context& context, std::vector<Kernel*> kernels) {
  // The largest go first, and each thread takes the next as it becomes free.
  std::ranges::sort(kernels, std::greater(), [](const Kernel* kernel) { return kernel->inputs.size(); });
  std::vector<std::exception_ptr> failures(kernels.size());
  std::atomic<size_t> next = 0;
  parallel_for(context.host, kernels.size(), [&](uint64_t, uint64_t) {
    const DefaultFloatMode mode;
    for (size_t i = next++; i < kernels.size(); i = next++) {
      try {
        stop_if_cancelled(*context.module);
        Kernel& kernel = *kernels[i];
        const Trace::Span span(context.host->trace, "compile", kernel.op.attribute("name").text());
        Collector piece;
        backend.check(backend.compile_kernel(backend.data, &context, kernel.op.raw(), piece.sink()));
        kernel.record = std::make_shared<accy_record>(ACCY_STAGE_TARGET, kernel.key.view(), kernel.inputs, piece.take(),
                                                      kernel.blobs);
      } catch (...) {
        failures[i] = std::current_exception();
      }
    }
  });
  for (const std::exception_ptr& failure : failures)
    if (failure) std::rethrow_exception(failure);
}

}  // namespace

CompiledKernels compile_kernels(const Backend& backend, const accy_pass_context& context, std::string_view manifest,
                                const KernelSources& sources) {
  std::vector<Kernel> kernels = distinct_kernels(Module(context.module), manifest);
  const std::vector<Kernel*> missing = find_records(kernels, sources);
  compile_all(backend, context, missing);

  CompiledKernels compiled;
  for (const Kernel* kernel : missing) compiled.fresh.push_back({kernel->key, {kernel->record}});
  std::vector<accy_string> pieces;
  for (const Kernel& kernel : kernels) pieces.push_back(compiled.records.emplace_back(kernel.record)->info().image);
  Collector image;
  backend.check(backend.join_kernels(backend.data, &context, pieces.data(), pieces.size(), image.sink()));
  compiled.code = image.take();
  return compiled;
}

}  // namespace accy::core
