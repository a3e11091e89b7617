// Writes images, and loads them.
#include "library.hpp"

#include <charconv>

#include "compile.hpp"
#include "source_module.hpp"

namespace accy::hip {
namespace {

[[noreturn]] void refuse_image() { throw Error(ACCY_ERROR_INVALID_ARGUMENT, "this is no image of the hip backend"); }

/// Takes what comes before the next `end` off the text, and that character too.
std::string_view take_until(std::string_view& text, char end) {
  const size_t length = text.find(end);
  if (length == text.npos) refuse_image();
  return std::exchange(text, text.substr(length + 1)).substr(0, length);
}

}  // namespace

std::string make_image(Module module, const Architecture& architecture) {
  std::string kernels;
  for (const Op op : module.body())
    if (op.code() == Code::Kernel) kernels += concat(op.attribute("name").text(), ' ', op.integer("threads"), '\n');
  const std::string code = kernels.empty() ? "" : compile_source(print_module(module, architecture), architecture);
  return concat(architecture.name, '\n', kernels, '\n', code);
}

Library::Library(const Device& device, std::string_view image) : module_(device) {
  // HIP would not say what is wrong.
  if (const std::string_view target = take_until(image, '\n'); target != device.architecture().name)
    throw Error(ACCY_ERROR_INVALID_ARGUMENT,
                concat("the program is compiled for ", target, ", and the GPU is a ", device.architecture().name));
  for (std::string_view line; !(line = take_until(image, '\n')).empty();) {
    unsigned& threads = kernels_[std::string(take_until(line, ' '))].threads;
    std::from_chars(line.data(), line.data() + line.size(), threads);
  }
  if (kernels_.empty()) return;

  code_ = image;
  const Device::Current current(device);
  runtime().load_module(&module_.handle, code_.data());
  for (auto& [name, kernel] : kernels_)
    runtime().get_function(&kernel.function, module_.handle, kernel_symbol(name).c_str());
}

accy_backend_kernel& Library::kernel(std::string_view name) {
  const auto found = kernels_.find(name);
  if (found == kernels_.end()) throw Error(ACCY_ERROR_NOT_FOUND, concat("the code object has no kernel '", name, "'"));
  return found->second;
}

}  // namespace accy::hip
