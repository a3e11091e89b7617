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
    if (!stream) return launch.run_and_wait();
    launch.routine().naming_failures([&] { check_device("a stream", stream->device(), launch.routine().device); });
    stream->launch(launch, {dispatch.arguments, dispatch.argument_count});
  });
}

accy_error* accy_copy_bytes(const accy_copy* given, accy_stream* stream) {
  return shield([&] {
    const Copy copy(widen(given, "the copy"));
    if (stream)
      stream->copy(copy);
    else
      copy.run_and_wait();
  });
}

accy_error* accy_event_create(accy_device* device, accy_event** event) {
  return shield([&] {
    required(event, "the place for the event");
    *event = new accy_event(required(device, "the device"));
  });
}

void accy_event_release(accy_event* event) { delete event; }

accy_error* accy_event_record(accy_event* event, accy_stream* stream) {
  return shield([&] {
    check_device("a stream", required(stream, "the stream").device(), required(event, "the event").device());
    event->set_mark(stream->mark());
  });
}

accy_error* accy_stream_wait(accy_stream* stream, accy_event* event) {
  return shield([&] {
    required(stream, "the stream");
    if (const auto mark = required(event, "the event").mark()) stream->wait_for(mark);
  });
}

accy_error* accy_event_query(accy_event* event, uint32_t* done) {
  return shield([&] {
    const auto mark = required(event, "the event").mark();
    required(done, "the place for the answer") = !mark || mark->is_reached();
  });
}

accy_error* accy_event_synchronize(accy_event* event) {
  return shield([&] {
    if (const auto mark = required(event, "the event").mark()) mark->wait();
  });
}

accy_error* accy_event_get_elapsed(accy_event* start, accy_event* end, double* seconds) {
  return shield([&] {
    const auto first = required(start, "the first event").mark();
    const auto second = required(end, "the second event").mark();
    if (!first || !second) fail(ACCY_ERROR_INVALID_ARGUMENT, "only events that have been recorded can be timed");
    required(seconds, "the place for the time") = second->seconds_since(*first);
  });
}
