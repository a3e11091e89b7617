// The cpu backend: compiles kernels, and runs their blocks on the host's threads.
#include <accy/abi.hpp>
#include <accy/plugin.hpp>
#include <algorithm>
#include <unordered_map>

#include "compiler.hpp"
#include "kernel.hpp"
#include "linker.hpp"

namespace accy::cpu {
namespace {

struct Backend {
  explicit Backend(accy_host* host) : host(host) {}

  accy_host* host;
  std::vector<Processor> processors = known_processors();
  Compiler compiler;
};

}  // namespace
}  // namespace accy::cpu

struct accy_backend_device {
  accy::cpu::Backend& backend;
  accy::cpu::Linker linker = {};
  accy::cpu::Scratch scratch = {};
};

struct accy_backend_kernel : accy::cpu::Kernel {
  using Kernel::Kernel;
};

struct accy_backend_library : accy::cpu::Library {
  using Library::Library;

  std::mutex mutex;
  std::unordered_map<accy::cpu::KernelFunction*, accy_backend_kernel> kernels;
};

namespace accy::cpu {
namespace {

/// An image is a sequence of parts, each after its size: the processor's features, then object files.
void append_part(std::string& image, std::string_view part) {
  const uint64_t size = part.size();
  image.append(reinterpret_cast<const char*>(&size), sizeof size).append(part);
}

std::vector<std::string_view> parts_of(std::string_view image) {
  std::vector<std::string_view> parts;
  do {
    const uint64_t size = image.size() < sizeof(uint64_t) ? image.size() + 1 : load_bits(DType::U64, image.data());
    if (size > image.size() || size + sizeof size > image.size())
      throw Error(ACCY_ERROR_INVALID_ARGUMENT, "the image is not one of the cpu backend's");
    parts.push_back(image.substr(sizeof size, size));
    image.remove_prefix(sizeof size + size);
  } while (!image.empty());
  return parts;
}

accy_error* find_target(void* data, accy_backend_device* /*device*/, accy_string name, accy_target* target) {
  return guard([&] {
    const Processor& processor = find_processor(static_cast<Backend*>(data)->processors, view(name));
    accy_target whole = processor.target;
    whole.name = c_string(processor.name);
    whole.fingerprint = c_string(processor.fingerprint);
    write_sized(target, whole);
  });
}

const Processor& processor_of(void* data, const accy_pass_context* context) {
  return find_processor(static_cast<Backend*>(data)->processors, view(context->target->name));
}

/// The host asks this for text alone, and for code goes kernel by kernel.
accy_error* compile(void* data, const accy_pass_context* context, accy_image_format /*format*/, accy_sink sink) {
  return guard([&] {
    std::vector<Op> kernels;
    for (const Op op : Module(context->module).body())
      if (op.code() == Code::Kernel) kernels.push_back(op);
    const std::string text = Compiler::assembly(kernels, processor_of(data, context));
    sink.write(sink.context, text.data(), text.size());
  });
}

accy_error* compile_kernel(void* data, const accy_pass_context* context, accy_op* kernel, accy_sink sink) {
  return guard([&] {
    const std::string object = static_cast<Backend*>(data)->compiler.object({Op(kernel)}, processor_of(data, context));
    sink.write(sink.context, object.data(), object.size());
  });
}

accy_error* join_kernels(void* data, const accy_pass_context* context, const accy_string* objects, size_t count,
                         accy_sink sink) {
  return guard([&] {
    std::string image;
    append_part(image, processor_of(data, context).features);
    for (const accy_string object : List<accy_string>(objects, count)) append_part(image, view(object));
    sink.write(sink.context, image.data(), image.size());
  });
}

accy_error* open_device(void* data, uint32_t ordinal, accy_backend_device** device) {
  return guard([&] {
    if (ordinal != 0) throw Error(ACCY_ERROR_UNAVAILABLE, concat("the cpu backend has no device ", ordinal));
    *device = new accy_backend_device{*static_cast<Backend*>(data)};
  });
}

accy_error* load_image(accy_backend_device* device, accy_string image, accy_backend_library** library) {
  return guard([&] {
    const std::vector<std::string_view> parts = parts_of(view(image));
    const auto& processors = device->backend.processors;
    const auto processor = std::ranges::find(processors, parts.front(), &Processor::features);
    if (processor == processors.end() || !processor->runs_here)
      throw Error(ACCY_ERROR_UNSUPPORTED, concat("this processor cannot run code for ",
                                                 processor == processors.end() ? "another one" : processor->name));
    *library = new accy_backend_library(device->linker, List<std::string_view>(parts).subspan(1));
  });
}

accy_error* find_kernel(accy_backend_library* library, accy_string name, accy_backend_kernel** kernel) {
  return guard([&] {
    auto* function = reinterpret_cast<KernelFunction*>(library->find(symbol_of(view(name))));
    const std::scoped_lock lock(library->mutex);
    *kernel = &library->kernels.try_emplace(function, function).first->second;
  });
}

accy_error* launch(accy_backend_device* device, accy_backend_stream* /*stream*/, const accy_launch* launch) {
  return guard([&] { launch->kernel->launch(device->backend.host, device->scratch, *launch); });
}

void load(Registrar& registrar) {
  registrar.add_backend({
      .size = sizeof(accy_backend_def),
      .name = ACCY_STRING("cpu"),
      .summary = ACCY_STRING("Vectorised, threaded x86-64 code."),
      .data = &registrar.keep<Backend>(registrar.host()),
      .find_target = find_target,
      .compile = compile,
      .open_device = open_device,
      .close_device = [](accy_backend_device* device) { delete device; },
      .load = load_image,
      .unload = [](accy_backend_library* library) { delete library; },
      .find_kernel = find_kernel,
      .launch = launch,
      .compile_kernel = compile_kernel,
      .join_kernels = join_kernels,
  });
}

}  // namespace
}  // namespace accy::cpu

ACCY_PLUGIN(accy::cpu::load, "cpu", ACCY_VERSION, "Runs programs on this processor, through LLVM.", "lower", "legalize",
            "authored", "vectorize")
