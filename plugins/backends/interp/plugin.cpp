// The backend "interp": its targets, and the slots through which the host compiles, loads and launches.
#include <accy/abi.hpp>
#include <accy/plugin.hpp>

#include "describe/describe.hpp"
#include "image.hpp"
#include "program.hpp"

namespace accy::interp {
namespace {

constexpr uint64_t kib = 1024;

/// The first is the default. The others stand for a CPU with AVX2 and for a GPU.
constexpr std::array<accy_target, 3> targets{{
    {.size = sizeof(accy_target), .stage = ACCY_STAGE_SEMANTIC, .name = ACCY_STRING("tensor")},
    {.size = sizeof(accy_target),
     .stage = ACCY_STAGE_KERNEL,
     .name = ACCY_STRING("vector"),
     .form = ACCY_FORM_VECTOR,
     .features = ACCY_TARGET_STREAMING_STORES | ACCY_TARGET_SCALING | ACCY_TARGET_BF16_PAIRS | ACCY_TARGET_I16_PAIRS,
     .vector_bytes = 32,
     .vector_registers = 16,
     .subgroup_size = 8,
     .shared_bytes = 128 * kib,
     .cache_bytes = 16 * kib * kib},
    {.size = sizeof(accy_target),
     .stage = ACCY_STAGE_KERNEL,
     .name = ACCY_STRING("thread"),
     .form = ACCY_FORM_THREAD,
     .features =
         ACCY_TARGET_F16_CONVERSION | ACCY_TARGET_BF16_CONVERSION | ACCY_TARGET_FMA | ACCY_TARGET_MATRIX_16_8_16,
     .vector_bytes = 16,
     .subgroup_size = subgroup_size,
     .max_threads = 1024,
     .shared_bytes = 48 * kib,
     .cache_bytes = 16 * kib * kib},
}};

const accy_target& target_named(std::string_view name) {
  for (const accy_target& target : targets)
    if (name.empty() || view(target.name) == name) return target;
  throw Error(ACCY_ERROR_NOT_FOUND,
              concat("the backend 'interp' has no target '", name, "'; it has 'tensor', 'vector' and 'thread'"));
}

}  // namespace
}  // namespace accy::interp

struct accy_backend_device {
  accy_host* host;
};

struct accy_backend_kernel {
  const accy::interp::Image* image;
  std::unique_ptr<accy::interp::Program> program;
};

struct accy_backend_library {
  accy::interp::Image image;
  std::map<std::string_view, accy_backend_kernel> kernels;
};

namespace accy::interp {
namespace {

/// Runs `body`, and moves its error from a place in the image to that in the user's program.
void at_source(const Image& image, Callback<void()> body) {
  try {
    body();
  } catch (const Error& error) {
    const accy_location source = image.source_of(error.location);
    // By the time of a launch, the host may no longer have the program's text to quote.
    // A kernel's report names its own places.
    const bool is_oracle = image.target() == view(targets[0].name);
    const bool names_line = is_oracle && error.code == ACCY_ERROR_DEVICE && source.line != 0;
    throw Error(error.code, names_line ? concat(error.message, " (line ", source.line, ')') : error.message, source);
  }
}

void prepare_programs(accy_backend_library& library) {
  const Module module = library.image.module();
  const accy_target& target = target_named(library.image.target());
  if (target.stage == ACCY_STAGE_SEMANTIC) {
    const Op main = module.main();
    if (expand_described_ops(main.block(), [](Op op) { return op.code() == Code::Other; })) module.verify();
    library.kernels["main"] = {&library.image, make_oracle(main)};
    return;
  }
  for (const Op op : module.body())
    if (op.code() == Code::Kernel)
      library.kernels[op.attribute("name").text()] = {&library.image, make_kernel(library.image, op, target.form)};
}

accy_error* find_target(void*, accy_backend_device*, accy_string name, accy_target* target) {
  return guard([&] { write_sized(target, target_named(view(name))); });
}

accy_error* compile(void*, const accy_pass_context* context, accy_image_format format, accy_sink sink) {
  return guard([&] {
    const Module module(context->module);
    const accy_target& target = context->target ? *context->target : targets[0];
    if (target.stage == ACCY_STAGE_KERNEL)
      for (const Op op : module.body())
        if (op.code() == Code::Kernel) check_legal(op, target);
    const std::string image = format == ACCY_IMAGE_TEXT ? module.text() : write_image(module, view(target.name));
    sink.write(sink.context, image.data(), image.size());
  });
}

accy_error* open_device(void* host, uint32_t ordinal, accy_backend_device** device) {
  return guard([&] {
    if (ordinal != 0)
      throw Error(ACCY_ERROR_UNAVAILABLE, concat("the backend 'interp' has only device 0, not ", ordinal));
    *device = new accy_backend_device{static_cast<accy_host*>(host)};
  });
}

accy_error* load_image(accy_backend_device* device, accy_string image, accy_backend_library** loaded) {
  return guard([&] {
    std::unique_ptr<accy_backend_library> library(new accy_backend_library{Image(device->host, view(image)), {}});
    at_source(library->image, [&] { prepare_programs(*library); });
    *loaded = library.release();
  });
}

accy_error* find_kernel(accy_backend_library* library, accy_string name, accy_backend_kernel** kernel) {
  return guard([&] {
    const auto found = library->kernels.find(view(name));
    if (found == library->kernels.end()) throw Error(ACCY_ERROR_NOT_FOUND, concat("there is no kernel '", name, "'"));
    *kernel = &found->second;
  });
}

accy_error* launch_kernel(accy_backend_device*, accy_backend_stream*, const accy_launch* launch) {
  return guard([&] { at_source(*launch->kernel->image, [&] { launch->kernel->program->run(*launch); }); });
}

void load(Registrar& registrar) {
  registrar.add_backend({.size = sizeof(accy_backend_def),
                         .name = ACCY_STRING("interp"),
                         .summary = ACCY_STRING("Interprets programs as written, or kernels while checking them."),
                         .data = registrar.host(),
                         .find_target = find_target,
                         .compile = compile,
                         .open_device = open_device,
                         .close_device = [](accy_backend_device* device) { delete device; },
                         .load = load_image,
                         .unload = [](accy_backend_library* library) { delete library; },
                         .find_kernel = find_kernel,
                         .launch = launch_kernel,
                         .flags = ACCY_BACKEND_CHECKS_BOUNDS,
                         .kernel_target = ACCY_STRING("thread")});
}

}  // namespace
}  // namespace accy::interp

ACCY_PLUGIN(accy::interp::load, "interp", ACCY_VERSION, "The reference interpreter.", "tensor")
