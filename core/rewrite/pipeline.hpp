// The pass manager: takes a module through its stages, and at last to a backend's image.
#pragma once

#include <optional>

#include "rewrite/ledger.hpp"
#include "support/float_mode.hpp"

namespace accy::core {

enum class Verification { AfterEveryPass, TrustingDefaultPlugins };

struct Target {
  const Backend* backend;
  accy_target info;
};

/// `device`, which may be null, gives the default.
Target find_target(const Registry& registry, const accy_compile_options& options, accy_backend_device* device);
/// For a module that holds kernels or pipelines: names the backend's target for those, unless one is named.
void choose_kernel_target(const Registry& registry, accy_compile_options& options);

// These throw if there is none of that number.
void check_stage(accy_stage stage);
void check_precision(accy_precision precision);

accy_stage stage_of(accy_module& module);

/// It lives on one thread's stack, and keeps that thread in the default floating-point mode.
class Pipeline {
 public:
  /// Verifies the module, and gives it a main if it needs none. `device`, which may be null, gives the default target.
  Pipeline(accy_module& module, const accy_compile_options& options, Verification verification,
           accy_backend_device* device = nullptr);
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  ~Pipeline() { module_.cancel = nullptr; }

  void run(const Pass& pass);
  /// Takes the module to `stage` and writes its text.
  void emit(accy_stage stage, accy_sink sink);
  void advance_to(accy_stage last);
  /// Takes the module to the stage at which the backend wants it, and returns what to call the backend with.
  accy_pass_context advance_to_backend();

  const std::vector<accy_receipt>& receipts() const { return ledger_.receipts(); }

 private:
  /// Looked up when it is first needed.
  const accy_target& target();
  void verify_after(const Pass& pass) const;
  void require_kernel_target(accy_stage stage);
  void require_plan() const;
  std::string target_title();
  accy_pass_context context(const accy_target* target) const;

  DefaultFloatMode mode_;
  accy_module& module_;
  const Registry& registry_;
  accy_compile_options options_;
  Verification verification_;
  accy_backend_device* device_;
  std::optional<Target> target_;
  Ledger ledger_{options_.allowance};
};

/// What accy_compile does: it verifies after every pass only in debug builds, or with ACCY_VERIFY=1.
Verification verification_for_compiling();

}  // namespace accy::core
