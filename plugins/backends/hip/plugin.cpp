// The hip backend: fills in the slots of accy_backend_def. It has no graphs, since those of HIP 5.2 cannot hold a
// kernel that was loaded from a module.
#include <accy/plugin.hpp>

#include "compile.hpp"
#include "gpu/slots.hpp"
#include "library.hpp"
#include "source_module.hpp"

namespace accy::hip {
namespace {

accy_error* find_target(void*, accy_backend_device* device, accy_string name, accy_target* target) {
  return guard([&] {
    const Architecture& fallback = device ? device->architecture() : default_architecture();
    (name.size ? architecture_named(view(name)) : fallback).describe(*target);
    target->fingerprint = c_string(compiler_fingerprint());
  });
}

accy_error* compile(void*, const accy_pass_context* context, accy_image_format format, accy_sink image) {
  return guard([&] {
    const auto make = format == ACCY_IMAGE_TEXT ? print_module : make_image;
    const std::string bytes = make(Module(context->module), architecture_named(view(context->target->name)));
    image.write(image.context, bytes.data(), bytes.size());
  });
}

accy_error* launch(accy_backend_device*, accy_backend_stream* stream, const accy_launch* launch) {
  return guard([&] { stream->launch(*launch); });
}

void provide(Registrar& registrar) {
  registrar.add_backend(gpu::with_device_slots({
      .size = sizeof(accy_backend_def),
      .name = ACCY_STRING("hip"),
      .summary = ACCY_STRING("AMD GPUs from gfx900 on, through HIP C++ and hipRTC."),
      .find_target = find_target,
      .compile = compile,
      .launch = launch,
  }));
  registrar.provide(ACCY_CALLER_INTERFACE,
                    accy_caller_def{sizeof(accy_caller_def), ACCY_STRING("hip"), gpu::call_handler<>});
}

}  // namespace
}  // namespace accy::hip

ACCY_PLUGIN(accy::hip::provide, "hip", ACCY_VERSION, "Runs programs on AMD GPUs.", "tensor", "kernel", "simplify",
            "fuse", "lower", "legalize")
