// The addresses, scalars and sizes of one run. Working them out touches no device, and finds all that is wrong with
// them.
#pragma once

#include "runtime/device.hpp"
#include "runtime/overlaps.hpp"
#include "runtime/plan.hpp"

namespace accy::core {

/// A routine's argument: a scalar's bits, or a row-major buffer's address and its number of elements.
struct Operand {
  uint64_t value = 0;
  int64_t count = 0;
};

class Frame {
 public:
  /// Of a slot's buffer.
  struct Layout {
    std::vector<int64_t> shape;
    const int64_t* strides = nullptr;  // null if row-major
    uint64_t bytes = 0;
  };

  /// An input that the kernels cannot take where it lies. Its slot is described as a row-major copy.
  struct Misfit {
    Slot slot;
    const accy_array* array;
  };

  Frame(const accy_device& device, const Plan& plan);

  // Each of these takes checked arguments, and follows the plan's preparations. The arrays must outlive the run.
  void measure(List<const accy_array*> inputs, List<Slot> donated);
  void measure(List<Operand> operands);

  /// Of a step's blocks, bytes or trips.
  uint64_t count_of(const Step& step) const { return step.dynamic_count ? values[*step.dynamic_count] : step.count; }
  /// A slot's buffer.
  accy_array array_of(Slot slot) const;
  Range range_of(Slot slot) const;
  /// The type of a result, as the caller sees it.
  accy_array type_of(Result result) const;
  /// Whether it is a donated input, which the run updates where it lies.
  bool is_left_in_input(Result result) const {
    return !result.is_copied && result.slot < plan_.argument_count && is_in_place_[result.slot];
  }

  std::vector<uint64_t> values;  // by slot
  std::vector<Layout> layouts;   // by slot
  std::vector<Misfit> misfits;

 private:
  void find_updates_in_place(List<const accy_array*> inputs, List<Slot> donated);
  void prepare(const Preparation& preparation);
  int64_t integer(Slot slot) const { return static_cast<int64_t>(values[slot]); }
  std::string describe(Slot slot) const;
  int64_t common_extent(List<Slot> buffers, size_t dimension) const;
  int64_t stride(Slot slot, size_t dimension) const;
  void shape(Slot slot, List<Slot> extents);
  uint64_t converted(Slot slot, DType to) const;
  uint64_t blocks(List<Slot> extents, uint64_t per_block) const;
  uint64_t copy_size(Slot from, Slot to) const;

  const Plan& plan_;
  uint64_t input_alignment_;
  std::vector<bool> is_written_;   // by argument
  std::vector<bool> is_in_place_;  // likewise
  Overlaps overlaps_;
};

}  // namespace accy::core
