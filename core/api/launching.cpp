// The exported functions of launch.h for routines, copies and events.
#include "runtime/stream.hpp"
#include "support/abi.hpp"

using namespace accy;
using namespace accy::core;

accy_error* accy_executable_find_routine(accy_executable* executable, accy_string name, const accy_routine** routine) {
  return shield([&] {
    required(routine, "the place for the routine");
    *routine = &required(executable, "the executable").routine(view(name));
  });
}

const accy_routine* accy_executable_get_routine(accy_executable* executable, size_t index) {
  return executable && index < executable->routines().size() ? &executable->routines()[index] : nullptr;
}

const accy_routine_info* accy_routine_get_info(const accy_routine* routine) {
  return routine ? &routine->info : nullptr;
}

accy_error* accy_launch_routine(const accy_dispatch* given, accy_stream* stream) {
  return shield([&] {
    const accy_dispatch dispatch = widen(given, "the dispatch");
    const Launch launch(dispatch);
    if (stream)
      stream->launch(launch, {dispatch.arguments, dispatch.argument_count});
    else
      launch.run_and_wait();
  });
}
