// The driver's statuses, and the exception that carries one to the edge of the API.
#pragma once

#include <string>

namespace standin {

// clang-format off
#define STANDIN_STATUSES(X) \
  X(INVALID_VALUE, 1) X(OUT_OF_MEMORY, 2) X(NOT_INITIALIZED, 3) X(NO_DEVICE, 100) X(INVALID_DEVICE, 101) \
  X(INVALID_CONTEXT, 201) X(INVALID_PTX, 218) X(UNSUPPORTED_PTX_VERSION, 222) X(INVALID_HANDLE, 400) \
  X(NOT_FOUND, 500) X(NOT_READY, 600) X(ILLEGAL_ADDRESS, 700) X(LAUNCH_OUT_OF_RESOURCES, 701) \
  X(MISALIGNED_ADDRESS, 716) X(LAUNCH_FAILED, 719) X(NOT_SUPPORTED, 801)
// clang-format on

enum StatusCode {
#define STANDIN_ROW(name, number) name = (number),
  STANDIN_STATUSES(STANDIN_ROW)
#undef STANDIN_ROW
};

struct Failure {
  int status;
  std::string message;
};

inline void expect(bool condition, StatusCode status, const char* message) {
  if (!condition) throw Failure{status, message};
}

inline std::string at_line(int line, const std::string& cause) { return "line " + std::to_string(line) + ": " + cause; }

[[noreturn]] inline void reject_ptx(int line, const std::string& cause) {
  throw Failure{INVALID_PTX, at_line(line, cause)};
}

}  // namespace standin
