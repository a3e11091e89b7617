// A record is reused only if its manifest is equal and its predecessor was reused too, back to a source that is equal
// byte for byte. So no digest is ever trusted alone.
#include "publication/publisher.hpp"

#include <boost/container/static_vector.hpp>

#include "ir/plugin_types.hpp"
#include "ir/routines.hpp"
#include "ir/verifier.hpp"
#include "publication/kernels.hpp"
#include "publication/manifest.hpp"
#include "runtime/device.hpp"
#include "support/abi.hpp"
#include "support/bytes.hpp"
#include "support/stopwatch.hpp"

namespace accy::core {
namespace {

class Publisher {
 public:
  Publisher(accy_host& host, const Request& request)
      : result_(std::make_unique<accy_publication>(host)),
        options_(request.compiling),
        last_(request.publishing.last_stage ? request.publishing.last_stage : accy_stage{ACCY_STAGE_TARGET}),
        candidate_(request.publishing.candidate),
        refreshes_cache_(request.refreshes_cache) {
    if (options_.after_pass) {  // it is to see every pass
      candidate_ = nullptr;
      options_.cache = nullptr;
    }
    check_not_cancelled(options_.cancel, "the compilation");
    check_stage(last_);
    check_precision(options_.precision);
    if (const accy_device* device = request.publishing.device) use_device(*device);
  }

  void seal_source(accy_module& draft) {
    verify(draft);
    supply_main(Module(&draft));
    draft_ = &draft;
    result_->holds_kernels = holds_kernels_or_pipelines(Module(&draft));
    result_->given_stage = stage_of(draft);
    Encoding encoding = encode(draft);
    if (const Record known = candidate_ ? candidate_->source() : nullptr;
        known && known->image() == encoding.bytes && have_equal_bytes(known->blobs(), encoding.blobs))
      return add(known, ACCY_OUTCOME_REUSED);
    add(std::make_shared<accy_record>(ACCY_STAGE_SEMANTIC, Digest().view(), "", encoding.bytes,
                                      std::move(encoding.blobs)),
        ACCY_OUTCOME_RAN);
  }

  void retain_source(const accy_publication& earlier) {
    result_->given_stage = earlier.given_stage;
    result_->holds_kernels = earlier.holds_kernels;
    add(earlier.source(), ACCY_OUTCOME_REUSED);
  }

  std::unique_ptr<accy_publication> finish() && {
    plan_stages();
    if (candidate_) adopt(candidate_->records, ACCY_OUTCOME_REUSED);
    if (is_complete()) {
      if (candidate_ && last_ == ACCY_STAGE_TARGET) result_->kernels = candidate_->kernels;
      return std::move(result_);
    }

    // A backend that takes programs as they are written has next to nothing to save.
    if (options_.cache && last_ == ACCY_STAGE_TARGET && target_->info.stage == ACCY_STAGE_KERNEL) {
      cache_.emplace(widen(options_.cache, "the cache's options"));
      cache_key_ = make_cache_key();
      if (!refreshes_cache_) adopt(cache_->find(cache_key_), ACCY_OUTCOME_CACHED);
      if (is_complete()) {
        result_->host->log.write(ACCY_LOG_INFO, "found the program in the cache ", cache_->folder());
        return std::move(result_);
      }
    }
    if (draft_ && done_ == 0)
      run_stages(*draft_);
    else
      resume();
    if (cache_) store();
    return std::move(result_);
  }

 private:
  struct Stage {
    accy_stage stage;
    std::string manifest;
  };

  void use_device(const accy_device& device) {
    if (&device.host != result_->host)
      fail(ACCY_ERROR_INVALID_ARGUMENT, "the module and the device have different hosts");
    if (options_.backend.size && view(options_.backend) != view(device.info.backend))
      fail(ACCY_ERROR_INVALID_ARGUMENT, "the options name the backend '", options_.backend, "', but the device is ",
           device.title());
    options_.backend = device.info.backend;
    device_ = device.raw.get();
  }

  void plan_stages() {
    const Registry& registry = result_->host->registry;
    result_->precision = options_.precision;
    if (last_ >= ACCY_STAGE_SCHEDULE) {
      if (result_->holds_kernels) choose_kernel_target(registry, options_);
      target_ = find_target(registry, options_, device_);
      result_->backend = target_->backend;
      result_->target_name = view(target_->info.name);
    }
    const bool is_direct = last_ == ACCY_STAGE_TARGET && target_->info.stage == ACCY_STAGE_SEMANTIC;
    for (accy_stage stage = is_direct ? last_ : result_->given_stage + 1; stage <= last_; ++stage)
      stages_.push_back({stage, manifest_of(stage, registry, options_.precision, target_ ? &*target_ : nullptr)});
  }

  bool is_complete() const { return done_ == stages_.size(); }

  void add(const Record& record, accy_outcome outcome) {
    const accy_stage stage = record->info().stage;
    result_->records[stage] = record;
    result_->reports[stage] = {sizeof(accy_stage_report), stage, outcome, watch_.lap(), record.get()};
    latest_ = record.get();
  }

  /// Takes the records of another publication for as long as they continue this one's. `others` starts with its source,
  /// and may have gaps.
  void adopt(List<Record> others, accy_outcome outcome) {
    for (const Record& other : others) {
      if (!other) continue;
      if (const Record& own = result_->records[other->info().stage]) {
        if (own != other && *own != *other) return;
        continue;
      }
      if (is_complete() || other->info().stage != stages_[done_].stage || other->predecessor() != latest_->address() ||
          other->manifest() != stages_[done_].manifest)
        return;
      add(other, outcome);
      ++done_;
    }
  }

  Digest make_cache_key() const {
    std::vector<std::string_view> parts{result_->source()->address()};
    for (const Stage& stage : stages_) parts.push_back(stage.manifest);
    // The code of a backend that checks kernels names their lines, which records lack.
    std::string locations;
    if (draft_ && result_->holds_kernels && (target_->backend->flags & ACCY_BACKEND_CHECKS_BOUNDS)) {
      walk(Module(draft_).body(),
           [&](Op op) { locations += concat(op.location().line, ':', op.location().column, ' '); });
      parts.push_back(locations);
    }
    return digest_of(parts);
  }

  void store() {
    DiskCache::Entry whole{cache_key_};
    for (const Record& record : result_->records)
      if (record) whole.records.push_back(record);
    to_store_.insert(to_store_.begin(), std::move(whole));
    cache_->store(to_store_);
    if (!cache_->refusal().empty()) result_->host->log.write(ACCY_LOG_WARNING, cache_->refusal());
  }

  /// Goes on from the latest record.
  void resume() {
    try {
      run_stages(*decode(*result_->host, latest_->image(), latest_->blobs()));
    } catch (const Error& error) {
      if (!draft_ || error.code == ACCY_ERROR_LIMIT || error.code == ACCY_ERROR_CANCELLED) throw;
      // Records have no locations. The draft fails in the same way, and says where.
      Pipeline(*draft_, options_, verification_for_compiling(), device_).advance_to_backend();
      throw;
    }
  }

  void run_stages(accy_module& module) {
    Pipeline pipeline(module, options_, verification_for_compiling(), device_);
    for (; !is_complete(); ++done_) {
      if (stages_[done_].stage == ACCY_STAGE_TARGET) {
        run_backend(pipeline, module);
      } else {
        pipeline.advance_to(stages_[done_].stage);
        Encoding encoding = encode(module);
        seal(encoding.bytes, std::move(encoding.blobs));
      }
    }
    result_->receipts = pipeline.receipts();
  }

  void run_backend(Pipeline& pipeline, const accy_module& module) {
    const Backend& backend = *target_->backend;
    const accy_pass_context context = pipeline.advance_to_backend();
    const Trace::Span span(module.host->trace, "compile", view(backend.name));
    CompiledKernels compiled;
    if (backend.compile_kernel && target_->info.stage == ACCY_STAGE_KERNEL) {
      const List<Record> known = candidate_ && candidate_->kernels ? *candidate_->kernels : List<Record>();
      compiled = compile_kernels(backend, context, stages_[done_].manifest,
                                 {known, cache_ && !refreshes_cache_ ? &*cache_ : nullptr});
    } else {
      Collector image;
      backend.check(backend.compile(backend.data, &context, ACCY_IMAGE_CODE, image.sink()));
      compiled.code = image.take();
    }
    Encoding plan = plan_of(module);
    seal(TargetImage{target_->info.stage, plan.bytes, compiled.code}.write(), std::move(plan.blobs));

    accy_stage_report& report = result_->reports[ACCY_STAGE_TARGET];
    report.kernels_compiled = compiled.fresh.size();
    report.kernels_reused = compiled.records.size() - compiled.fresh.size();
    result_->kernels = std::make_shared<std::vector<Record>>(std::move(compiled.records));
    to_store_ = std::move(compiled.fresh);
  }

  /// A program that is still as it was written may have plugins' types, and its callers see their storage.
  Encoding plan_of(const accy_module& module) const {
    if (!may_have_plugin_types(*module.host, target_->info.stage)) return encode_plan(module);
    const Encoding whole = encode(module);
    const std::unique_ptr<accy_module> copy = decode(*module.host, whole.bytes, whole.blobs);
    replace_plugin_types(copy->body);
    return encode_plan(*copy);
  }

  void seal(std::string_view image, std::vector<SharedBlob> blobs) {
    const Stage& stage = stages_[done_];
    add(std::make_shared<accy_record>(stage.stage, latest_->address(), stage.manifest, image, std::move(blobs)),
        ACCY_OUTCOME_RAN);
  }

  Stopwatch watch_;
  std::unique_ptr<accy_publication> result_;
  accy_compile_options options_;
  accy_stage last_;
  const accy_publication* candidate_;
  accy_backend_device* device_ = nullptr;
  accy_module* draft_ = nullptr;
  std::optional<Target> target_;
  std::optional<DiskCache> cache_;
  Digest cache_key_;
  bool refreshes_cache_;
  std::vector<DiskCache::Entry> to_store_;

  boost::container::static_vector<Stage, ACCY_STAGE_TARGET> stages_;  // those after the source
  size_t done_ = 0;
  const accy_record* latest_ = nullptr;
};

}  // namespace

std::unique_ptr<accy_publication> publish(accy_module& draft, const Request& request) {
  Publisher publisher(*draft.host, request);
  publisher.seal_source(draft);
  return std::move(publisher).finish();
}

std::unique_ptr<accy_publication> republish(const accy_publication& earlier, Request request) {
  if (!request.publishing.candidate) request.publishing.candidate = &earlier;
  Publisher publisher(*earlier.host, request);
  publisher.retain_source(earlier);
  return std::move(publisher).finish();
}

}  // namespace accy::core
