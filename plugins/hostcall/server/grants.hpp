// What the embedder has allowed kernels to use, by handle.
#pragma once

#include <accy/hostcall.h>

#include <accy/base.hpp>
#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <unordered_map>

namespace accy::hostcall::server {

/// Owns a file descriptor, unless that is negative.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

/// A call holds its grants for as long as it uses them.
struct Grant {
  enum class Kind { File, Folder, Memory, Handler };

  Grant(Kind kind, accy_access access) : kind(kind), access(access) {}
  Grant(const Grant&) = delete;
  ~Grant();

  bool allows(accy_access wanted) const { return (access & wanted) == wanted; }

  const Kind kind;
  const accy_access access;
  std::shared_ptr<std::atomic<bool>> is_gone;  // set at the end, for whoever waits for that

  Descriptor descriptor;
  bool is_stream = false;  // such as a pipe or a terminal: it may keep a caller waiting for ever
  std::mutex stream_mutex;
  bool was_opened_by_kernel = false;

  std::span<char> memory;

  std::string name;
  std::function<int64_t(const accy_hostcall_request&)> run;
};

using Held = std::shared_ptr<Grant>;

/// Any thread may use it. The functions that add throw an Error for what cannot be granted.
class Grants {
 public:
  int64_t add_file(int descriptor, accy_access access);
  int64_t add_folder(std::string_view path, accy_access access);
  int64_t add_memory(void* memory, uint64_t bytes, accy_access access);
  int64_t add_handler(std::string_view name, std::function<int64_t(const accy_hostcall_request&)> run);
  int64_t add(Held grant);

  /// Null unless there is a grant of that kind and handle.
  Held find(Grant::Kind kind, int64_t handle) const;
  /// Likewise, and later calls no longer find it.
  Held remove(Grant::Kind kind, int64_t handle);

 private:
  mutable std::shared_mutex mutex_;
  std::unordered_map<int64_t, Held> grants_;
  int64_t last_handle_ = 0;
};

}  // namespace accy::hostcall::server
