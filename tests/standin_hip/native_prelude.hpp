// What the backend's source needs in order to run on the host, where each thread of a block is a coroutine.
// native.cpp defines wave_size before it.
#include <stdlib.h>
#include <ucontext.h>

namespace native {

constexpr unsigned max_threads = 1024;
constexpr unsigned long stack_bytes = 1 << 18;

static ucontext_t scheduler, contexts[max_threads];
static unsigned thread, threads, block, blocks, running;
static unsigned long long lanes[max_threads];

static void yield() { swapcontext(&contexts[thread], &scheduler); }

struct Meeting {
  unsigned long arrivals = 0;

  void attend(unsigned long members) {
    const unsigned long complete = (arrivals++ / members + 1) * members;
    while (arrivals < complete) yield();
  }
};
static Meeting block_meeting, wave_meetings[max_threads / wave_size];

/// Shows the wave this thread's number, and gives what `look` makes of all of theirs.
template <class Look>
static unsigned long long share(unsigned long long number, Look look) {
  lanes[thread] = number;
  wave_meetings[thread / wave_size].attend(wave_size);
  const unsigned long long seen = look(&lanes[thread - thread % wave_size]);
  wave_meetings[thread / wave_size].attend(wave_size);
  return seen;
}

static int permute(int address, int value) {
  return static_cast<int>(share(value, [&](const auto* wave) { return wave[address / 4]; }));
}

static unsigned long long vote(bool value) {
  return share(value, [](const auto* wave) {
    unsigned long long bits = 0;
    for (unsigned lane = 0; lane < wave_size; ++lane) bits |= wave[lane] << lane;
    return bits;
  });
}

static void run(void (*body)(), unsigned block_count, unsigned thread_count) {
  static char* const stacks = static_cast<char*>(malloc(max_threads * stack_bytes));
  static bool is_over[max_threads];
  static void (*current_body)();
  current_body = body, blocks = block_count, threads = thread_count;
  for (block = 0; block < blocks; ++block) {
    for (thread = 0; thread < threads; ++thread) {
      getcontext(&contexts[thread]);
      contexts[thread].uc_stack = {stacks + thread * stack_bytes, 0, stack_bytes};
      contexts[thread].uc_link = &scheduler;
      makecontext(&contexts[thread], [] { current_body(), is_over[thread] = true, --running; }, 0);
      is_over[thread] = false;
    }
    block_meeting = {};
    for (running = threads, thread = 0; running; thread = (thread + 1) % threads)
      if (!is_over[thread]) swapcontext(&scheduler, &contexts[thread]);
  }
}

static const unsigned long* arguments;

template <class... Parameters>
static void call(void (*kernel)(Parameters...)) {
  // Braces, unlike a call, evaluate in order.
  struct Call {
    Call(void (*function)(Parameters...), Parameters... values) { function(values...); }
  };
  const unsigned long* next = arguments;
  Call{kernel, __builtin_bit_cast(Parameters, *next++)...};
}

}  // namespace native

#define NATIVE_ENTRY(name)                                                                        \
  extern "C" void run_##name(const unsigned long* arguments, unsigned blocks, unsigned threads) { \
    native::arguments = arguments;                                                                \
    native::run([] { native::call(accy::name); }, blocks, threads);                               \
  }

extern "C" double __ocml_sqrt_f64(double x) { return __builtin_sqrt(x); }

#define amdgpu_flat_work_group_size(least, most) used
#define __builtin_amdgcn_sqrtf __builtin_sqrtf
#define __builtin_amdgcn_workitem_id_x() native::thread
#define __builtin_amdgcn_workgroup_id_x() native::block
#define __builtin_amdgcn_grid_size_x() (native::blocks * native::threads)
#define __builtin_amdgcn_s_barrier() native::block_meeting.attend(native::threads)
#define __builtin_amdgcn_wave_barrier() static_cast<void>(0)
#define __builtin_amdgcn_s_sleep(cycles) native::yield()
#define __builtin_amdgcn_fence(order, scope) __atomic_thread_fence(order)
#define __builtin_amdgcn_ds_bpermute native::permute
#define __builtin_amdgcn_uicmp(a, b, unequal) native::vote((a) != (b))
#define __HIP_MEMORY_SCOPE_WORKGROUP 3
#define __HIP_MEMORY_SCOPE_AGENT 4
#define __HIP_MEMORY_SCOPE_SYSTEM 5
