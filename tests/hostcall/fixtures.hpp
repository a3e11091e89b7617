// What the tests of host calls share: files, and pinned buffers that the host can look at.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <accy/hostcall.hpp>

#include "support/routines.hpp"
#include "support/temporary_folder.hpp"

namespace accy::test {

struct OpenFile {
  explicit OpenFile(int descriptor) : descriptor(descriptor) { REQUIRE(descriptor >= 0); }
  OpenFile(const std::string& path, int flags) : OpenFile(::open(path.c_str(), flags)) {}
  OpenFile(const OpenFile&) = delete;
  ~OpenFile() { close(); }

  void close() { ::close(std::exchange(descriptor, -1)); }
  std::string contents() const {
    std::string bytes(::lseek(descriptor, 0, SEEK_END), '\0');
    REQUIRE(::pread(descriptor, bytes.data(), bytes.size(), 0) == std::ssize(bytes));
    return bytes;
  }

  int descriptor;
};

template <class T>
Buffer pinned(const Backend& backend, int64_t count) {
  return Buffer::zeros(device_of(backend), dtype_of<T>, {count}, ACCY_BUFFER_PINNED);
}

inline std::span<char> bytes_of(const Buffer& buffer) {
  return {static_cast<char*>(buffer.host_data()), buffer.bytes()};
}

}  // namespace accy::test
