// A kernel decoded for running, and the state of a warp that runs it.
#pragma once

#include <array>
#include <bit>
#include <memory>
#include <span>

#include "syntax.hpp"

namespace standin {

class GlobalMemory;
struct Instruction;
struct Warp;

inline constexpr unsigned warp_size = 32;

/// A bit for each lane of a warp.
using Mask = uint32_t;
/// A register or a constant in every lane. The bits above the type that reads it mean nothing.
using Row = std::array<uint64_t, warp_size>;
using RowIndex = uint32_t;
using Handler = void (*)(const Instruction&, Warp&, Mask);

/// The first rows hold the special registers.
enum : RowIndex { thread_row, block_row, block_count_row, special_rows };

struct Instruction {
  enum Flow { Next, Branch, Barrier, Return };

  Handler run = nullptr;
  Flow flow = Next;
  std::optional<RowIndex> guard;
  bool guard_is_negated = false;
  std::vector<RowIndex> outputs;
  std::vector<RowIndex> inputs;
  int64_t offset = 0;          // of an address, or the instruction that a branch goes to
  Type type;                   // of an access, or of a conversion's result
  Type source_type;            // of a conversion
  int update = 0;              // what an atomic access does
  bool includes_host = false;  // in its scope
  int line = 0;
};

/// A variable's place in parameter or shared memory.
struct Extent {
  uint64_t begin = 0;
  uint64_t size = 0;
};

struct Kernel {
  std::string name;
  unsigned required_threads = 0;
  unsigned max_threads = 0;
  std::vector<Extent> parameters;
  std::vector<Extent> shared;
  uint64_t shared_span = 0;  // with the gaps that catch overruns
  RowIndex row_count = special_rows;
  std::map<uint64_t, RowIndex> constants;
  std::vector<Instruction> instructions;
};

/// The memory that a thread can reach.
struct Spaces {
  const Kernel& kernel;
  std::span<const unsigned char> parameters;
  std::span<unsigned char> shared;
  GlobalMemory& global;
};

struct Warp {
  Spaces* spaces = nullptr;
  Row* rows = nullptr;
  Mask* defined = nullptr;  // for each row, the lanes that have written it
  Mask live = 0;            // the threads that exist and have not returned
};

template <class Body>
void for_each_lane(Mask lanes, Body body) {
  for (; lanes; lanes &= lanes - 1) body(std::countr_zero(lanes));
}

/// The value of an integer type's bits, extended to 64.
inline uint64_t extend(uint64_t bits, Type type) {
  const int spare = 64 - type.bits;
  if (type.kind == Type::Signed) return static_cast<uint64_t>(static_cast<int64_t>(bits << spare) >> spare);
  return bits << spare >> spare;
}

}  // namespace standin
