// The driver's functions for events.
#include "state.hpp"

namespace standin {
namespace {

/// A failure or a synchronisation takes the work out of a stream, so an empty one has reached all its marks.
bool is_pending(State& state, const Mark* mark) {
  return mark && !mark->reached && state.streams.has(mark->stream) && !state.streams.at(mark->stream).empty();
}

void take_step(Stream& stream) {
  const auto work = std::move(stream.front());
  stream.pop_front();
  work();
}

void run_up_to(State& state, const Mark* mark) {
  while (is_pending(state, mark)) take_step(state.streams.at(mark->stream));
}

}  // namespace

Status cuEventCreate(Handle* event, unsigned flags) {
  return serve(__func__, Needs::Context, [&](State& state) {
    expect(flags == 0, NOT_SUPPORTED, "only the default flags are modelled");
    *event = state.events.add({});
  });
}

Status cuEventDestroy_v2(Handle event) {
  return serve(__func__, Needs::Context, [&](State& state) { state.events.take(event); });
}

Status cuEventRecord(Handle event, Handle stream) {
  return serve(__func__, Needs::Context, [&](State& state) {
    Stream& work = state.streams.at(stream);
    const auto mark = state.events.at(event) = std::make_shared<Mark>(Mark{stream});
    work.emplace_back([mark] { mark->reached = std::chrono::steady_clock::now(); });
  });
}

Status cuStreamWaitEvent(Handle stream, Handle event, unsigned flags) {
  return serve(__func__, Needs::Context, [&](State& state) {
    expect(flags == 0, NOT_SUPPORTED, "only the default flags are modelled");
    state.streams.at(stream).emplace_back([&state, mark = state.events.at(event)] { run_up_to(state, mark.get()); });
  });
}

// Each poll lets the stream take one step.
Status cuEventQuery(Handle event) {
  return serve(__func__, Needs::Context, [&](State& state) {
    const Mark* mark = state.events.at(event).get();
    if (is_pending(state, mark)) take_step(state.streams.at(mark->stream));
    expect(!is_pending(state, mark), NOT_READY, "the event's work is not over");
  });
}

Status cuEventSynchronize(Handle event) {
  return serve(__func__, Needs::Context, [&](State& state) { run_up_to(state, state.events.at(event).get()); });
}

Status cuEventElapsedTime(float* milliseconds, Handle start, Handle end) {
  return serve(__func__, Needs::Context, [&](State& state) {
    const auto time_of = [&](Handle event) {
      const Mark* mark = state.events.at(event).get();
      expect(mark != nullptr, INVALID_HANDLE, "an event has not been recorded");
      if (!mark->reached) throw Failure{NOT_READY, "an event's work is not over"};
      return *mark->reached;
    };
    *milliseconds = std::chrono::duration<float, std::milli>(time_of(end) - time_of(start)).count();
  });
}

}  // namespace standin
