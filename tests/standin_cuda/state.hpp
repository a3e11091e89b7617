// The driver's objects, and the frame around each of its functions.
#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <optional>

#include "failure.hpp"
#include "launch.hpp"
#include "memory.hpp"

namespace standin {

/// Objects by their handles. No handle is used twice, so a stale one is always caught.
template <class T>
class Table {
 public:
  Handle add(T object) { return objects_.emplace(new_handle(), std::move(object)).first->first; }
  T& at(Handle handle) {
    const auto found = objects_.find(handle);
    expect(found != objects_.end(), INVALID_HANDLE, "the handle is not that of a live object of its kind");
    return found->second;
  }
  T take(Handle handle) {
    T object = std::move(at(handle));
    objects_.erase(handle);
    return object;
  }
  bool has(Handle handle) const { return objects_.contains(handle); }
  size_t size() const { return objects_.size(); }

 private:
  // The table's own address tells the kinds apart.
  Handle new_handle() { return reinterpret_cast<Handle>(reinterpret_cast<uintptr_t>(this) << 40 | ++made_); }

  std::map<Handle, T> objects_;
  uintptr_t made_ = 0;
};

/// The work that waits in a stream.
using Stream = std::deque<std::function<void()>>;
/// What an event stands for: a place in a stream, and when the stream got there.
struct Mark {
  Handle stream;
  std::optional<std::chrono::steady_clock::time_point> reached = {};
};

/// The functions of a module, by name.
using Module = std::map<std::string, Handle>;

struct Node {
  Handle graph;
  size_t position;
};

struct Graph {
  std::vector<Handle> nodes;
  std::vector<Launch> launches;
  std::vector<std::vector<size_t>> predecessors;
};

/// An instantiated graph.
struct Replay {
  Handle graph;
  std::vector<Launch> launches;
  std::vector<size_t> order;
};

struct State {
  bool initialized = false;
  size_t context_references = 0;
  GlobalMemory memory;
  Table<Stream> streams;
  Table<std::shared_ptr<Mark>> events;  // null until it is recorded
  Table<Module> modules;
  Table<std::shared_ptr<const Kernel>> functions;
  Table<Graph> graphs;
  Table<Node> nodes;
  Table<Replay> replays;
};

/// What must have happened before a function may be called.
enum class Needs { Nothing, Initialization, Context };

/// Runs the body of a function of the API, one thread at a time, and turns what it throws into a status.
Status serve(const char* function, Needs needs, const std::function<void(State&)>& body);

/// How often the calling thread has pushed the only context.
int& context_depth();
int device_capability();

}  // namespace standin
