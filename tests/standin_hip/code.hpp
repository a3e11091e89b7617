// A kernel as steps, and the state of a wave that takes them with all its lanes in lockstep.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace hip_standin {

/// In the order of C++'s conversion ranks.
enum class Scalar { Bool, I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64 };

constexpr bool is_float(Scalar type) { return type >= Scalar::F16; }
constexpr unsigned size_of(Scalar type) {
  constexpr unsigned sizes[] = {1, 1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8};
  return sizes[static_cast<int>(type)];
}

/// Fills memory that nothing has written: a NaN in every float type.
inline constexpr unsigned char unwritten = 0xff;

/// A bit for each lane.
using LaneSet = uint64_t;
/// A value in each lane. The bits above its type mean nothing.
using Register = std::array<uint64_t, 64>;
using Slot = uint32_t;

/// The first registers hold these.
enum : Slot { thread_slot, block_slot, grid_size_slot, special_slots };

struct Wave;
struct Step;
using Action = void (*)(const Step&, Wave&);

/// What an access reaches: `count` elements of `size` bytes, from an index that counts such elements.
struct Access {
  uint32_t buffer = 0;
  uint32_t size = 0;
  uint32_t count = 1;
};

inline constexpr unsigned most_lanes = 16;  // of a vector
using Operands = std::array<Slot, 1 + most_lanes>;

struct Step {
  Action action;
  Slot result = 0;  // the first of several, for a vector
  Operands operands = {};
  Access access = {};
  size_t target = 0;  // of a jump
  int line = 0;
};

struct Buffer {
  std::optional<size_t> parameter;  // none for shared memory
  uint64_t shared_bytes = 0;
  uint64_t shared_alignment = 0;
  bool is_restricted = false;
};

struct Kernel {
  std::string name;
  unsigned wave_size = 0;
  unsigned threads = 0;
  size_t parameter_count = 0;
  std::map<size_t, Slot> scalar_parameters;
  std::vector<Buffer> buffers;
  std::map<uint64_t, Slot> constants;
  Slot slot_count = special_slots;
  std::vector<Step> steps;
  bool waits = false;  // for other waves, at a barrier or in a loop over an atomic operation
  void (*native)(const uint64_t* arguments, unsigned blocks, unsigned threads) = nullptr;
};

/// What a buffer of a running kernel can reach.
struct Window {
  unsigned char* base = nullptr;
  int64_t begin = 0;  // the bounds, as offsets from the base
  int64_t end = 0;
  uint64_t address = 0;  // as the device sees the base
  bool is_pinned = false;
  int64_t lowest = INT64_MAX;  // the bytes that the launch has touched lie in [lowest, highest)
  int64_t highest = INT64_MIN;
};

struct Wave {
  enum State { Running, Pausing, AtBarrier, Done };

  Register* registers = nullptr;
  std::span<Window> windows;
  unsigned size = 0;
  LaneSet live = 0;
  LaneSet active = 0;
  std::vector<LaneSet> parted;  // the lanes to go on with, for each branch and loop around the next step
  size_t next = 0;
  State state = Done;

  Register& operand(const Step& step, size_t position) const { return registers[step.operands[position]]; }

  template <class Visit>
  void each_active(Visit visit) const {
    for (LaneSet rest = active; rest; rest &= rest - 1) visit(std::countr_zero(rest));
  }
  /// The active lanes in which a bool is true.
  LaneSet where(const Register& condition) const {
    LaneSet lanes = 0;
    for (int lane = std::bit_width(active); lane-- > 0;) lanes = lanes << 1 | (condition[lane] & 1);
    return lanes & active;
  }
};

/// Throws a Fault unless the source is in the subset.
std::vector<Kernel> parse_source(std::string_view source, unsigned wave_size);

}  // namespace hip_standin
