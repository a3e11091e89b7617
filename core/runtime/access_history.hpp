// Finds the earlier tasks that an access to a range of bytes must follow.
#pragma once

#include <map>

#include "runtime/buffer.hpp"

namespace accy::core {

/// Of one address space. An access takes time for the tasks that it finds, and not for all those before it.
class AccessHistory {
 public:
  // Each adds the tasks that this one must follow to `earlier`, some perhaps twice, and perhaps the task itself.
  void read(uint32_t task, Range range, std::vector<uint32_t>& earlier);
  void write(uint32_t task, Range range, std::vector<uint32_t>& earlier);

 private:
  struct Written {
    uint64_t end;
    uint32_t task;
  };
  using Writers = std::map<uint64_t, Written>;
  using Readers = std::map<Range, std::vector<uint32_t>>;

  Writers::iterator first_writer_past(uint64_t address);
  void add_readers(Range range, List<uint32_t> tasks);

  Writers writers_;  // the last of each byte, by the start of disjoint ranges
  /// Those since the bytes were last written. The ranges may overlap, so they are kept by the bit width of their
  /// length, which bounds how far before an address one that covers it can start.
  std::map<int, Readers> readers_;
};

}  // namespace accy::core
