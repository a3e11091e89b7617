// The runtime's objects, and the frame around each of its functions.
#pragma once

#include <chrono>
#include <variant>

#include "queue.hpp"

namespace hip_standin {

struct Allocation {
  std::shared_ptr<unsigned char> bytes;
  int64_t size;
  bool is_pinned;
};

struct Stream {
  int device;
  std::shared_ptr<Queue> queue = std::make_shared<Queue>();
};

struct Event {
  int device;
  std::shared_ptr<Queue> queue = {};  // null until it is recorded
  uint64_t count = 0;
  std::shared_ptr<std::chrono::steady_clock::time_point> time = {};
};

struct Function {
  int device;
  std::shared_ptr<const Kernel> kernel;
};

struct Module {
  int device;
  std::map<std::string, void*> functions = {};
};

/// All of its functions lock it, and give copies.
class Machine {
 public:
  using Object = std::variant<Stream, Event, Function, Module>;

  /// No handle is given twice, so a stale one is always caught.
  void* add(Object object);
  void replace(void* handle, Object object);
  void remove(void* handle);
  template <class T>
  T get(void* handle) {
    const Object object = find(handle);
    require(std::holds_alternative<T>(object), InvalidHandle, "the handle is that of another kind of object");
    return std::get<T>(object);
  }

  /// The address of pinned memory is the host's. That of other memory means nothing on the host.
  uint64_t allocate(uint64_t size, bool is_pinned);
  void free(uint64_t address, bool is_pinned);
  /// What a pointer reaches: nothing, if it is in no allocation. `keep` receives the memory's owner.
  Window window_at(uint64_t address, std::vector<Allocation>& keep);

  void inject(const char* function, Status status);
  Status injected(const char* function);
  size_t live_objects();

  const std::shared_ptr<Queue> default_queue = std::make_shared<Queue>();

 private:
  Object find(void* handle);

  std::mutex mutex_;
  std::map<void*, Object> objects_;
  uintptr_t last_handle_ = 0x1000;
  std::map<uint64_t, Allocation> allocations_;
  uint64_t next_address_ = uint64_t{1} << 60;
  std::map<std::string, Status, std::less<>> injected_;
};

Machine& machine();
/// The devices' architectures.
std::vector<std::string> devices();
int& current_device();

/// Runs the body of a function of the API, and turns what it throws into a status.
Status enter(const char* function, const std::function<void()>& body);

}  // namespace hip_standin
