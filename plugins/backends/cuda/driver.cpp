// Finds the CUDA driver at run time, and turns its statuses into errors.
#include "driver.hpp"

#include <dlfcn.h>

#include <accy/base.hpp>
#include <algorithm>

namespace accy::cuda {
namespace {

void resolve(void* library, auto& function) {
  if (!function.resolve(library))
    throw Error(ACCY_ERROR_UNAVAILABLE,
                concat("the NVIDIA driver lacks ", function.symbol, "; the cuda backend needs CUDA 11.4 or later"));
}

Driver open_driver() {
  // Plain libcuda.so may be the toolkit's stub. The library stays mapped, since it runs threads of its own.
  void* library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
  if (!library) throw Error(ACCY_ERROR_UNAVAILABLE, concat("the cuda backend needs an NVIDIA driver: ", dlerror()));
  Driver functions;
#define ACCY_ROW(member, ...) resolve(library, functions.member);
  ACCY_CUDA_FUNCTIONS(ACCY_ROW)
#undef ACCY_ROW
  return functions;
}

}  // namespace

const Driver& driver() {
  static const Driver functions = open_driver();
  return functions;
}

void fail(const char* symbol, Status status, const std::string& detail) {
  const char* name = nullptr;
  const char* text = nullptr;
  driver().error_name.unchecked(status, &name);
  driver().error_text.unchecked(status, &text);
  const std::string cause = name && text ? concat(text, " (", name, ')') : concat("error ", status);
  const char* advice =
      std::ranges::count(lasting_failures, status) ? "; CUDA refuses further work until the process restarts" : "";
  throw Error(status == out_of_memory ? ACCY_ERROR_OUT_OF_MEMORY : ACCY_ERROR_DEVICE,
              concat(symbol, " failed: ", cause, advice, detail.empty() ? "" : "\n", detail));
}

}  // namespace accy::cuda
