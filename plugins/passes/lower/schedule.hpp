// How a program's loops use the hardware: which axis fills the vectors and the threads, and where
// each array lives.
#pragma once

#include <accy/backend.h>

#include "box.hpp"
#include "common/rounding.hpp"
#include "program.hpp"

namespace accy::lower {

/// An axis of which one step takes several neighbouring iterations.
struct VectorAxis {
  Axis axis;
  int64_t lanes;
};

enum class Storage : uint8_t {
  Memory,     // an argument of the kernel
  Scratch,    // the current rows, in kernel.alloc memory
  Registers,  // the current row, as values
  Nowhere,    // never loaded, and no result
};

/// Loads that run across the vector axis. They go through a tile, in which they are transposed.
struct Transposition {
  Axis along;  // the axis of the rows along which they are contiguous
  std::vector<NodeId> loads;
};

/// An element that each iteration of a nest asks for, ahead of its use.
struct Prefetch {
  const Nest* nest;
  ArrayId array;
  Index position;
  /// The position is taken so many iterations of this axis later.
  Axis axis = {};
  int64_t later = 0;
};

struct Schedule {
  /// Set where vectors and threads go across the rows. Otherwise they go along each nest's own axis.
  std::optional<VectorAxis> across_rows;
  std::vector<std::optional<VectorAxis>> along_rows;  // for each nest
  std::optional<Transposition> transposition;
  std::optional<Box> box;
  int64_t bundled_rows = 0;      // within the box
  std::vector<Storage> storage;  // for each array
  std::vector<Prefetch> prefetches;

  int64_t register_lanes = 1;
  int64_t threads_in_row = 1;
  int64_t rows_in_block = 1;  // in thread form, along rows
  bool streams_results = false;
  double nanoseconds = 0;  // on one core
};

Schedule choose_schedule(const Program& program, const accy_target& target);

}  // namespace accy::lower
