// Measures what is left of a thread's stack.
#include "support/deep_stack.hpp"

#include <pthread.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

namespace accy::core {
namespace {

/// The deepest nesting that a program may have takes under a quarter of the first.
constexpr uintptr_t least_stack_bytes = 2 << 20;
constexpr uintptr_t own_stack_bytes = 8 << 20;

/// 0 on a stack that is not the thread's own, such as a fiber's.
uintptr_t stack_left() {
  const auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  uintptr_t top = 0;
  size_t bytes = 0;
  thread_local const bool is_first_thread = gettid() == getpid();
  if (rlimit limit{}; is_first_thread && getrlimit(RLIMIT_STACK, &limit) == 0) {
    // For the first thread, pthread_getattr_np would read all of the process's mappings.
    top = getauxval(AT_EXECFN);
    bytes = std::min<rlim_t>(limit.rlim_cur, rlim_t{1} << 30);
  } else if (pthread_attr_t attributes; pthread_getattr_np(pthread_self(), &attributes) == 0) {
    void* bottom = nullptr;
    pthread_attr_getstack(&attributes, &bottom, &bytes);
    pthread_attr_destroy(&attributes);
    top = reinterpret_cast<uintptr_t>(bottom) + bytes;
  }
  return top - here < bytes ? bytes - (top - here) : 0;
}

struct Errand {
  Callback<void()> work;
  std::exception_ptr failure = {};
};

void* run_errand(void* context) {
  Errand& errand = *static_cast<Errand*>(context);
  try {
    errand.work();
  } catch (...) {
    errand.failure = std::current_exception();
  }
  return nullptr;
}

}  // namespace

void on_deep_stack(Callback<void()> work) {
  if (stack_left() >= least_stack_bytes) return work();
  Errand errand{work};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, own_stack_bytes);
  pthread_t thread{};
  const int refusal = pthread_create(&thread, &attributes, run_errand, &errand);
  pthread_attr_destroy(&attributes);
  if (refusal)
    fail(ACCY_ERROR_OUT_OF_MEMORY, "this thread's stack is small, and no other thread can be started: ",
         std::generic_category().message(refusal));
  pthread_join(thread, nullptr);
  if (errand.failure) std::rethrow_exception(errand.failure);
}

}  // namespace accy::core
