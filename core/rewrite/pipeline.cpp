// Runs passes stage by stage, and verifies what they leave.
#include "rewrite/pipeline.hpp"

#include <cstdlib>

#include "ir/printer.hpp"
#include "ir/routines.hpp"
#include "ir/verifier.hpp"
#include "rewrite/calls.hpp"
#include "rewrite/pass_order.hpp"

namespace accy::core {
namespace {

std::string_view stage_name(accy_stage stage) {
  constexpr std::string_view names[] = {"semantic", "tensor", "schedule", "kernel", "target"};
  return names[stage - ACCY_STAGE_SEMANTIC];
}

/// By the schedule stage, plugins' types have given way to their storage.
void require_known_types(Op main, const Registry& registry) {
  for (const Value argument : main.block().arguments())
    if (argument.type().kind() == ACCY_TYPE_OPAQUE)
      main.fail(concat("no loaded plugin provides the type ", argument.type(), registry.absent_plugins()),
                ACCY_ERROR_NOT_FOUND);
}

}  // namespace

Verification verification_for_compiling() {
#ifdef NDEBUG
  const char* setting = std::getenv("ACCY_VERIFY");
  if (!setting || std::string_view(setting) != "1") return Verification::TrustingDefaultPlugins;
#endif
  return Verification::AfterEveryPass;
}

Target find_target(const Registry& registry, const accy_compile_options& options, accy_backend_device* device) {
  if (options.backend.size == 0)
    fail(ACCY_ERROR_INVALID_ARGUMENT, "from the schedule stage on, a backend must be named");
  const Backend& backend = registry.backend(view(options.backend));
  backend.plugin->require_dependencies();
  accy_target target{sizeof target};
  backend.check(backend.find_target(backend.data, device, options.target, &target));
  if (target.stage != ACCY_STAGE_SEMANTIC && target.stage != ACCY_STAGE_KERNEL)
    fail(ACCY_ERROR_INTERNAL, "the backend '", backend.name, "' wants programs at the stage ", target.stage,
         ", which is neither semantic nor kernel");
  return {&backend, target};
}

void choose_kernel_target(const Registry& registry, accy_compile_options& options) {
  if (options.backend.size && !options.target.size)
    options.target = registry.backend(view(options.backend)).kernel_target;
}

void check_stage(accy_stage stage) {
  if (stage < ACCY_STAGE_SEMANTIC || stage > ACCY_STAGE_TARGET)
    fail(ACCY_ERROR_INVALID_ARGUMENT, "there is no stage ", stage);
}

void check_precision(accy_precision precision) {
  if (precision > ACCY_PRECISION_FAST) fail(ACCY_ERROR_INVALID_ARGUMENT, "there is no precision ", precision);
}

accy_stage stage_of(accy_module& module) { return Module(&module).main().integer_or("stage", ACCY_STAGE_SEMANTIC); }

Pipeline::Pipeline(accy_module& module, const accy_compile_options& options, Verification verification,
                   accy_backend_device* device)
    : module_(module),
      registry_(module.host->registry),
      options_(options),
      verification_(verification),
      device_(device) {
  check_precision(options.precision);
  verify(module);
  supply_main(Module(&module));
  module.cancel = options.cancel;
}

const accy_target& Pipeline::target() {
  if (target_) return target_->info;
  if (holds_kernels_or_pipelines(Module(&module_))) choose_kernel_target(registry_, options_);
  target_ = find_target(registry_, options_, device_);
  return target_->info;
}

std::string Pipeline::target_title() {
  return concat("the target '", target().name, "' of the backend '", options_.backend, "'");
}

accy_pass_context Pipeline::context(const accy_target* target) const {
  return {sizeof(accy_pass_context), options_.precision, module_.host.get(), &module_, target};
}

void Pipeline::require_kernel_target(accy_stage stage) {
  if (target().stage == ACCY_STAGE_SEMANTIC)
    fail(ACCY_ERROR_UNSUPPORTED, target_title(), " takes programs as they are written, so it has no ",
         stage_name(stage), " stage");
}

void Pipeline::run(const Pass& pass) {
  pass.plugin->require_dependencies();
  const bool knows_target = pass.stage >= ACCY_STAGE_SCHEDULE;
  if (knows_target) require_kernel_target(pass.stage);
  if (!ledger_.run(pass, context(knows_target ? &target() : nullptr))) return;
  verify_after(pass);
  if (options_.after_pass) options_.after_pass(options_.after_pass_context, pass.name, &module_);
}

void Pipeline::verify_after(const Pass& pass) const {
  // Up to the tensor stage, our passes also build what a stranger's operations say of themselves.
  const bool is_ours = pass.plugin->is_default && (pass.stage > ACCY_STAGE_TENSOR || !registry_.has_foreign_ops());
  if (verification_ == Verification::TrustingDefaultPlugins && is_ours) return;
  try {
    verify(module_);
  } catch (const Error& fault) {
    Error error = reworded(fault, concat("the pass '", pass.name, "' left invalid IR: ", fault.message));
    error.plugin = pass.plugin->name;
    throw Error(std::move(error));
  }
}

void Pipeline::advance_to(accy_stage last) {
  if (last >= ACCY_STAGE_SCHEDULE) require_kernel_target(last);
  // Nothing records that the semantic passes have run, since a frontend's output bears no stage either.
  const accy_stage current = stage_of(module_);
  for (accy_stage stage = current == ACCY_STAGE_SEMANTIC ? current : current + 1; stage <= last; ++stage) {
    if (stage == ACCY_STAGE_SCHEDULE) {
      require_known_types(Module(&module_).main(), registry_);
      resolve_calls(Module(&module_).main().block(), *target_->backend);
    }
    for (const Pass* pass : ordered_passes(registry_, stage)) run(*pass);
    if (stage == ACCY_STAGE_KERNEL) require_plan();
    const Module module(&module_);
    if (stage > ACCY_STAGE_SEMANTIC) module.main().set("stage", module.integer(stage));
  }
}

// Without the plugin that lowers programs, the kernel stage would pass in silence.
void Pipeline::require_plan() const {
  const Block body = Module(&module_).main().block();
  for (const Values values : {body.arguments(), body.yielded()})
    for (const Value value : values)
      if (value.type().kind() != ACCY_TYPE_BUFFER)
        fail(ACCY_ERROR_NOT_FOUND, "no pass turned the program into kernels", registry_.absent_plugins());
  for (const Op op : Block(&module_.body))
    if (op.code() == Code::Kernel && is_routine(op))
      fail(ACCY_ERROR_NOT_FOUND, "no pass prepared the authored kernel '", op.attribute("name").text(),
           "' for the target", registry_.absent_plugins());
}

void Pipeline::emit(accy_stage stage, accy_sink sink) {
  check_stage(stage);
  if (!sink.write) fail(ACCY_ERROR_INVALID_ARGUMENT, "the sink has no function to write with");
  if (stage < stage_of(module_))
    fail(ACCY_ERROR_INVALID_ARGUMENT, "the program is already at the ", stage_name(stage_of(module_)),
         " stage, and cannot go back to the ", stage_name(stage), " stage");
  if (stage == ACCY_STAGE_TARGET) {
    const accy_pass_context backend_context = advance_to_backend();
    const Backend& backend = *target_->backend;
    return backend.check(backend.compile(backend.data, &backend_context, ACCY_IMAGE_TEXT, sink));
  }
  advance_to(stage);
  print(module_, sink);
}

accy_pass_context Pipeline::advance_to_backend() {
  if (stage_of(module_) == ACCY_STAGE_KERNEL) require_kernel_target(ACCY_STAGE_KERNEL);
  advance_to(target().stage);
  resolve_calls(Module(&module_).main().block(), *target_->backend);
  return context(&target());
}

}  // namespace accy::core
