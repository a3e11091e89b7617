// The thresholds of fusion. Work is counted in simple instructions on one element each.
#pragma once

#include <accy/plugin.h>

namespace accy::fuse {

struct Tuning {
  explicit Tuning(const accy_target& target)
      : threaded(target.form == ACCY_FORM_THREAD),
        features(target.features),
        vector_bytes(target.vector_bytes),
        vector_registers(target.vector_registers),
        subgroup_size(target.subgroup_size) {}

  bool threaded;
  uint32_t features;
  int64_t vector_bytes, vector_registers, subgroup_size;
  /// What it costs to store four bytes and load them again.
  double memory_cost = threaded ? 60 : 8;
  /// What a loop of its own costs a value, whatever its size.
  double loop_cost = 2000;
  /// Work that is not worth spreading over the device.
  double tiny_work = threaded ? 1 << 16 : 1 << 17;
  /// Rows enough to keep the device busy.
  int64_t busy_rows = threaded ? 128 : 16;

  /// Limits on a kernel's size, which keep compile time linear in the program's.
  int max_instructions = 1500;
  int max_repeated_instructions = 200;
  size_t max_roots = 48;
};

}  // namespace accy::fuse
