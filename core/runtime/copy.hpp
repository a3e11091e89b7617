// A checked copy between host memory and buffers of any devices.
#pragma once

#include <accy/launch.h>

#include "runtime/buffer.hpp"

namespace accy::core {

/// Checked bytes of a buffer, which it keeps alive, or of host memory.
struct Bytes {
  Bytes(const accy_place& place, uint64_t count, bool is_written, std::string_view title);

  Ref<accy_buffer> buffer;
  accy_device* device = nullptr;  // whose own memory they lie in; null if the process can reach them
  Range range;                    // of that device's addresses, or else of the process's
};

class Copy {
 public:
  explicit Copy(const accy_copy& copy);

  /// The device with memory of its own that can do the whole copy. Null if there is none.
  accy_device* device() const;
  /// On a queue of that device.
  void start(const Queue& queue) const;
  void run_and_wait() const;

  Bytes to;
  Bytes from;

 private:
  uint64_t bytes() const { return to.range.end - to.range.begin; }
  accy_copy_kind kind() const;
  void run_through_host() const;
};

}  // namespace accy::core
