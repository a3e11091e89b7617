// Follows a plan's preparations.
#include "runtime/frame.hpp"

#include <algorithm>

#include "runtime/buffer.hpp"
#include "runtime/host_memory.hpp"

namespace accy::core {
namespace {

using Kind = Preparation::Kind;

int64_t divide(int64_t a, int64_t b, bool rounds_up) {
  if (b == 0) fail(ACCY_ERROR_INVALID_ARGUMENT, "a size divides ", a, " by 0");
  if (a == INT64_MIN && b == -1) fail(ACCY_ERROR_LIMIT, "a size overflows: ", a, " / ", b);
  if (a % b == 0) return a / b;
  const bool is_negative = (a < 0) != (b < 0);
  return a / b - int{is_negative} + int{rounds_up};
}

int64_t compute(Kind kind, int64_t a, int64_t b) {
  int64_t result = 0;
  const auto unless = [&](bool overflows, std::string_view sign) {
    if (overflows) fail(ACCY_ERROR_LIMIT, "a size overflows: ", a, sign, b);
    return result;
  };
  switch (kind) {
    case Kind::Add: return unless(__builtin_add_overflow(a, b, &result), " + ");
    case Kind::Subtract: return unless(__builtin_sub_overflow(a, b, &result), " - ");
    case Kind::Multiply: return unless(__builtin_mul_overflow(a, b, &result), " * ");
    case Kind::Minimum: return std::min(a, b);
    case Kind::Maximum: return std::max(a, b);
    default: return divide(a, b, kind == Kind::DivideUp);
  }
}

}  // namespace

Frame::Frame(const accy_device& device, const Plan& plan)
    : plan_(plan),
      input_alignment_(device.has_host_memory() ? 1 : ACCY_BUFFER_ALIGNMENT),
      is_written_(plan.argument_count),
      is_in_place_(plan.argument_count) {
  for (const Slot slot : plan.written_arguments) is_written_[slot] = true;
  values.reserve(plan.slots.size());
  layouts.reserve(plan.slots.size());
  for (const SlotInfo& info : plan.slots) {
    values.push_back(info.value);
    layouts.push_back({info.shape, nullptr, info.bytes});
  }
}

void Frame::find_updates_in_place(List<const accy_array*> inputs, List<Slot> donated) {
  for (const Slot slot : plan_.written_arguments) is_in_place_[slot] = false;
  if (donated.empty()) return;
  overlaps_.clear();
  for (const accy_array* input : inputs) overlaps_.add(core::range_of(*input));
  overlaps_.find();
  for (const Slot slot : donated)
    is_in_place_[slot] = is_written_[slot] && !inputs[slot]->strides && !overlaps_.is_shared(slot) &&
                         to_address(inputs[slot]->data) % ACCY_BUFFER_ALIGNMENT == 0;
}

void Frame::measure(List<const accy_array*> inputs, List<Slot> donated) {
  if (!plan_.written_arguments.empty()) find_updates_in_place(inputs, donated);
  misfits.clear();
  for (Slot slot = 0; slot < inputs.size(); ++slot) {
    const accy_array& array = *inputs[slot];
    const SlotInfo& info = plan_.slots[slot];
    values[slot] = to_address(array.data);
    const uint64_t alignment = std::max<uint64_t>(input_alignment_, byte_size(info.dtype));
    const bool fits = (values[slot] & (alignment - 1)) == 0 && !(info.is_static && array.strides) &&
                      is_written_[slot] == is_in_place_[slot];
    if (!fits) misfits.push_back({slot, &array});
    if (info.is_static) continue;
    Layout& layout = layouts[slot];
    std::copy_n(array.shape, array.rank, layout.shape.begin());
    layout.strides = fits ? array.strides : nullptr;
    layout.bytes = bytes_of(array);
  }
  for (const Preparation& preparation : plan_.preparations) prepare(preparation);
}

void Frame::measure(List<Operand> operands) {
  for (Slot slot = 0; slot < operands.size(); ++slot) {
    values[slot] = operands[slot].value;
    if (plan_.slots[slot].is_static) continue;
    layouts[slot].shape[0] = operands[slot].count;
    layouts[slot].bytes = operands[slot].count * byte_size(plan_.slots[slot].dtype);
  }
  for (const Preparation& preparation : plan_.preparations) prepare(preparation);
}

accy_array Frame::array_of(Slot slot) const {
  const Layout& layout = layouts[slot];
  return {sizeof(accy_array),  static_cast<accy_dtype>(plan_.slots[slot].dtype),
          layout.shape.data(), layout.shape.size(),
          layout.strides,      to_pointer(values[slot])};
}

Range Frame::range_of(Slot slot) const {
  const Layout& layout = layouts[slot];
  return layout.strides ? core::range_of(array_of(slot)) : Range{values[slot], values[slot] + layout.bytes};
}

accy_array Frame::type_of(Result result) const {
  accy_array type = array_of(result.slot);
  type.strides = nullptr;
  type.data = nullptr;
  if (result.is_complex) view_as_complex(type);
  return type;
}

void Frame::prepare(const Preparation& preparation) {
  const std::vector<Slot>& operands = preparation.operands;
  uint64_t& result = values[preparation.result];
  switch (preparation.kind) {
    case Kind::Extent: result = common_extent(operands, preparation.number); break;
    case Kind::Stride: result = stride(operands[0], preparation.number); break;
    case Kind::Shape: shape(preparation.result, operands); break;
    case Kind::Convert: result = converted(operands[0], plan_.slots[preparation.result].dtype); break;
    case Kind::Blocks: result = blocks(operands, preparation.number); break;
    case Kind::CopySize: result = copy_size(operands[0], operands[1]); break;
    case Kind::Require:
      if (integer(operands[0]) > integer(operands[1]))
        fail(ACCY_ERROR_INVALID_ARGUMENT, preparation.message, " (", integer(operands[0]), " is more than ",
             integer(operands[1]), ")");
      break;
    default: result = compute(preparation.kind, integer(operands[0]), integer(operands[1]));
  }
}

std::string Frame::describe(Slot slot) const {
  std::string title = "an intermediate result";
  if (slot < plan_.argument_count) title = plan_.parameters.empty() ? concat("input ", slot) : plan_.parameters[slot];
  return concat(title, " is ", type_text(array_of(slot)));
}

int64_t Frame::common_extent(List<Slot> buffers, size_t dimension) const {
  const int64_t extent = layouts[buffers[0]].shape[dimension];
  for (const Slot other : buffers)
    if (layouts[other].shape[dimension] != extent)
      fail(ACCY_ERROR_INVALID_ARGUMENT, "the extents of dimension ", dimension, " must agree, but ",
           describe(buffers[0]), " and ", describe(other));
  return extent;
}

int64_t Frame::stride(Slot slot, size_t dimension) const {
  const Layout& layout = layouts[slot];
  return layout.strides ? layout.strides[dimension] : product(Ints(layout.shape).subspan(dimension + 1));
}

void Frame::shape(Slot slot, List<Slot> extents) {
  const SlotInfo& info = plan_.slots[slot];
  Layout& layout = layouts[slot];
  auto extent = extents.begin();
  for (size_t i = 0; i < info.shape.size(); ++i) {
    if (info.shape[i] != ACCY_DYNAMIC) continue;
    layout.shape[i] = integer(*extent++);
    if (layout.shape[i] < 0)
      fail(ACCY_ERROR_INVALID_ARGUMENT, "an intermediate buffer would have the negative size ", layout.shape[i]);
  }
  check_shape(static_cast<accy_dtype>(info.dtype), layout.shape, false);
  layout.bytes = product(layout.shape) * byte_size(info.dtype);
}

uint64_t Frame::converted(Slot slot, DType to) const {
  const DType from = plan_.slots[slot].dtype;
  const int64_t number = integer_value(from, values[slot]);
  const bool is_negative = is_signed(from) && number < 0;
  const uint64_t bits = static_cast<uint64_t>(number) & all_bits(to);
  if (integer_value(to, bits) != number || (number < 0 && is_signed(to) != is_negative))
    fail(ACCY_ERROR_LIMIT, "the number ", is_negative ? concat(number) : concat(values[slot]), " does not fit ", to);
  return bits;
}

uint64_t Frame::blocks(List<Slot> extents, uint64_t per_block) const {
  for (const Slot extent : extents)
    if (integer(extent) < 0)
      fail(ACCY_ERROR_INVALID_ARGUMENT, "a launch would have the negative size ", integer(extent));
  if (std::ranges::any_of(extents, [&](Slot extent) { return values[extent] == 0; })) return 0;
  int64_t size = 1;
  for (const Slot extent : extents)
    if (__builtin_mul_overflow(size, integer(extent), &size))
      fail(ACCY_ERROR_LIMIT, "the product of a launch's extents overflows");
  return (size - 1) / per_block + 1;
}

uint64_t Frame::copy_size(Slot from, Slot to) const {
  if (layouts[from].bytes != layouts[to].bytes)
    fail(ACCY_ERROR_INVALID_ARGUMENT, "a copy needs buffers of one size, but ", describe(from), " and ", describe(to));
  return layouts[to].bytes;
}

}  // namespace accy::core
