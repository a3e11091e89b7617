// The frame around the driver's functions, its error messages, and the controls for tests.
#include "state.hpp"

#include <cstdlib>
#include <mutex>

namespace standin {
namespace {

struct Shared {
  std::mutex mutex;
  State state;
  std::map<std::string, size_t> calls;
  std::map<std::string, Status> injected;
};

Shared& shared() {
  static auto* const instance = new Shared;  // never destroyed, since destructors of statics still call the driver
  return *instance;
}

// These have no destructors either, for the same reason.
thread_local Status last_status = 0;
thread_local char last_message[512];

}  // namespace

Status serve(const char* function, Needs needs, const std::function<void(State&)>& body) {
  const std::lock_guard lock(shared().mutex);
  State& state = shared().state;
  ++shared().calls[function];
  try {
    if (const Status injected = shared().injected[function]) throw Failure{injected, "an injected failure"};
    if (const Status lasting = shared().injected["*"]; lasting && needs == Needs::Context)
      throw Failure{lasting, "an injected failure"};
    expect(needs == Needs::Nothing || state.initialized, NOT_INITIALIZED, "cuInit has not been called");
    expect(needs != Needs::Context || (context_depth() > 0 && state.context_references > 0), INVALID_CONTEXT,
           "no context is current");
    body(state);
    return 0;
  } catch (const Failure& failure) {
    last_message[failure.message.copy(last_message, sizeof last_message - 1)] = '\0';
    return last_status = failure.status;
  }
}

int& context_depth() {
  thread_local int depth = 0;
  return depth;
}

int device_capability() {
  const char* chosen = std::getenv("ACCY_STANDIN_SM");
  return chosen ? static_cast<int>(std::strtol(chosen, nullptr, 10)) : 90;
}

Status cuGetErrorName(Status status, const char** name) {
  switch (status) {
#define STANDIN_ROW(code, number) \
  case code: *name = "CUDA_ERROR_" #code; return 0;
    STANDIN_STATUSES(STANDIN_ROW)
#undef STANDIN_ROW
    default: *name = nullptr; return INVALID_VALUE;
  }
}

Status cuGetErrorString(Status status, const char** text) {
  if (status != last_status) return cuGetErrorName(status, text);
  *text = last_message;
  return 0;
}

void standin_fail(const char* function, Status status) {
  const std::lock_guard lock(shared().mutex);
  shared().injected[function] = status;
}

size_t standin_calls(const char* function) {
  const std::lock_guard lock(shared().mutex);
  return shared().calls[function];
}

size_t standin_live_objects() {
  const std::lock_guard lock(shared().mutex);
  const State& state = shared().state;
  return state.context_references + state.memory.allocation_count() + state.streams.size() + state.modules.size() +
         state.events.size() + state.graphs.size() + state.replays.size();
}

}  // namespace standin
