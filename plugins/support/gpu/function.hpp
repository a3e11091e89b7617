// A function of a vendor's library that is opened at run time.
#pragma once

#include <dlfcn.h>

#include <string>

namespace accy::gpu {

// CUDA and HIP agree on these.
using Status = int;
inline constexpr Status success = 0;
inline constexpr Status out_of_memory = 2;
inline constexpr Status not_ready = 600;

/// Throws the accy::Error for a call that failed, with `detail` on further lines.
using Fail = void(const char* symbol, Status status, const std::string& detail);

/// Calling it throws on failure.
template <Fail* Report, class... Parameters>
struct Function {
  const char* symbol;
  Status (*unchecked)(Parameters...) = nullptr;

  /// Returns whether the library has it.
  bool resolve(void* library) {
    unchecked = reinterpret_cast<Status (*)(Parameters...)>(dlsym(library, symbol));
    return unchecked != nullptr;
  }
  void check(Status status) const {
    if (status != success) Report(symbol, status, "");
  }
  void operator()(Parameters... arguments) const { check(unchecked(arguments...)); }
};

}  // namespace accy::gpu
