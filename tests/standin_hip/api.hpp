// The stand-in for HIP and hipRTC: its controls for tests, and its statuses.
//
// Its hipRTC takes the subset of HIP C++ that the backend prints, and its devices interpret that. It reads these
// environment variables whenever it needs them:
//   ACCY_STANDIN_GFX      the devices' architectures, with commas between (default gfx90a); "none" means no device
//   ACCY_STANDIN_HIP_DIR  a folder in which to save all source that is compiled
//   ACCY_STANDIN_CXX      a clang++ that compiles the source for the host, to run in place of the interpreter
//
// Work waits in its stream until something waits for it or polls it, so a missing wait shows. A fault is reported once
// and leaves the device usable; hipGetErrorString then says what happened.
#pragma once

#include <cstddef>
#include <string>

namespace hip_standin {

enum Status {
  Success = 0,
  InvalidValue = 1,
  OutOfMemory = 2,
  CompilationFailed = 6,  // of hipRTC
  InvalidConfiguration = 9,
  NoDevice = 100,
  InvalidDevice = 101,
  InvalidImage = 200,
  NoBinaryForGpu = 209,
  InvalidHandle = 400,
  NotFound = 500,
  NotReady = 600,
  IllegalAddress = 700,
  LaunchFailure = 719,
};

/// Carries a status to the edge of the API.
struct Fault {
  Status status;
  std::string cause;
};

inline void require(bool condition, Status status, const char* cause) {
  if (!condition) throw Fault{status, cause};
}

#pragma GCC visibility push(default)
extern "C" {

/// Until this is called again with 0, that function of the runtime does nothing and returns `status`.
void hip_standin_fail(const char* function, Status status);
/// How many allocations and handles have not been given back.
size_t hip_standin_live_objects();

}  // extern "C"
#pragma GCC visibility pop

}  // namespace hip_standin
