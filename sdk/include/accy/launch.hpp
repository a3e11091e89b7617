// C++ over launch.h.
//
//   const Routine saxpy(executable, "saxpy");
//   saxpy.launch(saxpy.covering(n), {2.0F, reads(x), updates(y)}, &stream);
#pragma once

#include <functional>

#include "accy.hpp"
#include "launch.h"

namespace accy {

/// A scalar, or a buffer from `reads`, `writes` or `updates`.
struct Argument : accy_argument {
  Argument(const Buffer& buffer, accy_access access) : accy_argument{access, 0, 0, buffer.raw()} {}
  template <ElementType T>
  Argument(T scalar)
      : accy_argument{ACCY_BY_VALUE, static_cast<accy_dtype>(dtype_of<T>), load_bits(dtype_of<T>, &scalar), nullptr} {}
};

inline Argument reads(const Buffer& buffer) { return {buffer, ACCY_READ}; }
inline Argument writes(const Buffer& buffer) { return {buffer, ACCY_WRITE}; }
inline Argument updates(const Buffer& buffer) { return {buffer, ACCY_READ_WRITE}; }

/// A kernel's blocks along x, y and z. A pipeline takes none.
struct Geometry {
  Geometry() = default;
  Geometry(uint64_t x, uint64_t y = 1, uint64_t z = 1) : blocks{x, y, z} {}

  std::array<uint64_t, 3> blocks{};
};

/// It keeps its executable alive.
class Routine {
 public:
  Routine(const Executable& executable, std::string_view name) {
    check(accy_executable_find_routine(executable.raw(), c_string(name), &raw_));
    accy_executable_retain(executable.raw());
    executable_.reset(executable.raw(), accy_executable_release);
  }

  const accy_routine_info& info() const { return *accy_routine_get_info(raw_); }
  /// The blocks of a kernel that cover so many threads.
  Geometry covering(uint64_t x, uint64_t y = 1, uint64_t z = 1) const {
    const uint32_t* threads = info().threads;
    if (threads[0] == 0)
      throw Error(ACCY_ERROR_INVALID_ARGUMENT, concat("the pipeline '", info().name, "' takes no geometry"));
    const auto along = [&](uint64_t count, int d) { return count / threads[d] + (count % threads[d] != 0); };
    return {along(x, 0), along(y, 1), along(z, 2)};
  }

  accy_dispatch dispatch(const Geometry& geometry, List<Argument> arguments) const {
    static_assert(sizeof(Argument) == sizeof(accy_argument));
    const auto [x, y, z] = geometry.blocks;
    return {sizeof(accy_dispatch), {}, {x, y, z}, raw_, arguments.data(), arguments.size()};
  }
  void launch(const Geometry& geometry, List<Argument> arguments, const Stream* stream = nullptr) const {
    const accy_dispatch described = dispatch(geometry, arguments);
    check(accy_launch_routine(&described, stream ? stream->raw() : nullptr));
  }
  /// That of a pipeline. A kernel would take it as no blocks, and do nothing in silence.
  Geometry no_geometry() const {
    if (info().threads[0] != 0)
      throw Error(ACCY_ERROR_INVALID_ARGUMENT, concat("the kernel '", info().name, "' needs a geometry"));
    return {};
  }
  /// For a pipeline.
  void run(List<Argument> arguments, const Stream* stream = nullptr) const { launch(no_geometry(), arguments, stream); }

 private:
  std::shared_ptr<accy_executable> executable_;
  const accy_routine* raw_ = nullptr;
};

/// In a buffer, so many bytes from its start, or in host memory.
struct Place : accy_place {
  Place(const Buffer& buffer, uint64_t offset = 0) : accy_place{buffer.raw(), nullptr, offset} {}
  Place(const void* host) : accy_place{nullptr, const_cast<void*>(host), 0} {}
};

inline void copy(Place to, Place from, uint64_t bytes, const Stream* stream = nullptr) {
  const accy_copy described{sizeof described, to, from, bytes};
  check(accy_copy_bytes(&described, stream ? stream->raw() : nullptr));
}

class Event : public Owned<accy_event, accy_event_release> {
 public:
  explicit Event(const Device& device) { acquire(accy_event_create, device.raw()); }

  void record(const Stream& stream) const { check(accy_event_record(raw(), stream.raw())); }
  /// The stream's later work waits for this event.
  void hold_back(const Stream& stream) const { check(accy_stream_wait(stream.raw(), raw())); }
  bool is_done() const {
    uint32_t done = 0;
    check(accy_event_query(raw(), &done));
    return done != 0;
  }
  void synchronize() const { check(accy_event_synchronize(raw())); }
  double seconds_since(const Event& start) const {
    double seconds = 0;
    check(accy_event_get_elapsed(start.raw(), raw(), &seconds));
    return seconds;
  }
};

/// Each `add` returns its task's number.
class TaskGraph : public Owned<accy_graph, accy_graph_destroy> {
 public:
  explicit TaskGraph(const Host& host) { acquire(accy_graph_create, host.raw()); }

  uint32_t add(const Routine& routine, const Geometry& geometry, List<Argument> arguments) const {
    return add_task(accy_graph_add_launch, routine.dispatch(geometry, arguments));
  }
  uint32_t add(const Routine& pipeline, List<Argument> arguments) const {
    return add(pipeline, pipeline.no_geometry(), arguments);
  }
  uint32_t add_copy(Place to, Place from, uint64_t bytes) const {
    return add_task(accy_graph_add_copy, accy_copy{sizeof(accy_copy), to, from, bytes});
  }
  /// What `run` throws fails the task.
  uint32_t add_callback(std::string_view name, List<accy_use> uses, std::function<void()> run) const {
    using Function = std::function<void()>;
    auto kept = std::make_unique<Function>(std::move(run));
    const uint32_t task = add_task(
        accy_graph_add_callback,
        accy_callback{sizeof(accy_callback), c_string(name), [](void* f) { return guard(*static_cast<Function*>(f)); },
                      [](void* f) { delete static_cast<Function*>(f); }, kept.get(), uses.data(), uses.size()});
    kept.release();  // NOLINT(bugprone-unused-return-value): the graph owns it now
    return task;
  }
  void set(uint32_t task, const Routine& routine, const Geometry& geometry, List<Argument> arguments) const {
    const accy_dispatch described = routine.dispatch(geometry, arguments);
    check(accy_graph_set_launch(raw(), task, &described));
  }

  void run(uint64_t repetitions = 1, const Cancel* cancel = nullptr) const {
    check(accy_graph_run(raw(), repetitions, cancel ? cancel->raw() : nullptr));
  }
  /// Null past the last.
  const accy_task_info* task(uint32_t number) const { return accy_graph_get_task(raw(), number); }
  std::string draw() const {
    std::string text;
    check(accy_graph_draw(raw(), sink_into(text)));
    return text;
  }

 private:
  template <class Task>
  uint32_t add_task(accy_error* (*add)(accy_graph*, const Task*, uint32_t*), const Task& task) const {
    uint32_t number = 0;
    check(add(raw(), &task, &number));
    return number;
  }
};

}  // namespace accy
