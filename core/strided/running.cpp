// Checks the arrays of a strided plan, sets aside the inputs that a run would spoil, and launches.
#include <algorithm>
#include <optional>

#include "runtime/host_memory.hpp"
#include "runtime/stream.hpp"
#include "strided/plan.hpp"

using namespace accy;
using namespace accy::core;

namespace {

template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  fail(ACCY_ERROR_INVALID_ARGUMENT, parts...);
}

bool broadcasts_to(Ints shape, Ints full) {
  const auto fits = [](int64_t extent, int64_t wanted) { return extent == wanted || extent == 1; };
  return shape.size() <= full.size() && std::ranges::equal(shape, full.last(shape.size()), fits);
}

bool is_aligned(const View& view) { return (view.address & (byte_size(view.dtype) - 1)) == 0; }

void check_outputs(const Walk& walk, List<View> outputs) {
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (!is_aligned(outputs[i])) refuse("output ", i, " is not aligned to its elements");
    if (walk.may_repeat(outputs[i])) refuse("output ", i, " has strides by which its elements may share memory");
    for (size_t other = 0; other < i; ++other)
      if (walk.may_share(outputs[other], outputs[i])) refuse("the outputs ", other, " and ", i, " may share memory");
  }
}

/// Makes the view one of a dense copy of its distinct elements, in the walk's order.
Ref<accy_buffer> set_aside(accy_device& device, const Walk& walk, View& view) {
  const Dimensions strides(view.strides.rbegin(), view.strides.rend());
  Dimensions shape;
  int64_t size = 1;
  for (size_t d = 0; d < strides.size(); ++d) {
    shape.insert(shape.begin(), view.strides[d] == 0 ? 1 : walk.extents[d]);
    if (view.strides[d] != 0) view.strides[d] = size;
    size *= shape.front();
  }
  accy_array array{sizeof array,   static_cast<accy_dtype>(view.dtype),
                   shape.data(),   shape.size(),
                   strides.data(), to_pointer(view.address)};
  check_array(array);
  Ref<accy_buffer> copy = duplicate_buffer(device, array);
  view.address = to_address(copy->array.data);
  return copy;
}

/// The buffers of a launch. One that is written overlaps no other, so arrays that interleave there share it.
class Memories {
 public:
  Memories(const Walk& walk, size_t input_count) : walk_(walk), input_count_(input_count) {
    for (const View& view : walk.views) {
      owners_.push_back(owners_.size());
      hulls_.push_back(walk.range_of(view));
    }
  }

  /// Returns an input that must first be set aside, if there is one.
  std::optional<size_t> join() {
    const auto& views = walk_.views;
    for (size_t input = 0; input < input_count_; ++input) {
      if (!is_aligned(views[input])) return input;
      for (size_t output = input_count_; output < views.size(); ++output)
        if (hulls_[input].overlaps(hulls_[output]) && views[input] != views[output] &&
            walk_.may_share(views[input], views[output]))
          return input;
    }
    for (bool has_grown = true; std::exchange(has_grown, false);) {
      for (size_t output = input_count_; output < views.size(); ++output) {
        for (size_t other = 0; other < views.size() && owns(output); ++other) {
          if (other == output || !owns(other) || !hulls_[other].overlaps(hulls_[output])) continue;
          if (views[other].dtype == views[output].dtype) {
            const bool is_earlier_output = other >= input_count_ && other < output;
            is_earlier_output ? absorb(other, output) : absorb(output, other);
            has_grown = true;
          } else if (other < input_count_) {
            return other;
          } else {
            refuse("the outputs ", output - input_count_, " and ", other - input_count_,
                   " lie among each other, and so must have one element type");
          }
        }
      }
    }
    return {};
  }

  bool owns(size_t array) const { return owners_[array] == array; }
  Range hull_of(size_t array) const { return hulls_[owners_[array]]; }
  /// Buffers are numbered in the order of the arrays that own them.
  int8_t place_of(size_t array) const {
    int8_t place = 0;
    for (size_t earlier = 0; earlier < owners_[array]; ++earlier) place += owns(earlier) ? 1 : 0;
    return place;
  }

 private:
  void absorb(size_t owner, size_t other) {
    Range& hull = hulls_[owner];
    hull = {std::min(hull.begin, hulls_[other].begin), std::max(hull.end, hulls_[other].end)};
    std::ranges::replace(owners_, other, owner);
  }

  const Walk& walk_;
  size_t input_count_;
  Few<size_t> owners_;  // for each array, the first output of its buffer, or else itself
  Few<Range> hulls_;    // of the owners' buffers
};

}  // namespace

void accy_strided_plan::check_arrays(List<accy_array> inputs, List<accy_array> outputs) const {
  if (inputs.size() != signature_.input_count)
    refuse("expected ", counted(signature_.input_count, "input"), ", got ", inputs.size());
  if (outputs.size() != outputs_.size())
    refuse("expected ", counted(outputs_.size(), "output"), ", got ", outputs.size());
  const auto check_dtype = [](const accy_array& array, const accy_array& type, std::string_view kind, size_t index) {
    if (array.dtype != type.dtype)
      refuse(kind, index, ": expected elements of ", DType{type.dtype}, ", got ", type_text(array));
  };
  const Ints shape = extents_of(outputs[0]);
  for (size_t i = 0; i < outputs.size(); ++i) {
    check_dtype(outputs[i], *signature_.results[i], "output ", i);
    if (extents_of(outputs[i]) != shape)
      refuse("output ", i, " has the shape ", extents_of(outputs[i]), ", but output 0 has ", shape);
  }
  for (size_t i = 0; i < inputs.size(); ++i) {
    check_dtype(inputs[i], *signature_.inputs[i], "input ", i);
    if (!broadcasts_to(extents_of(inputs[i]), shape))
      refuse("input ", i, " has the shape ", extents_of(inputs[i]), ", which does not broadcast to ", shape);
  }
}

void accy_strided_plan::run(const accy_run_options& options, List<accy_array> inputs, List<accy_array> outputs) {
  if (options.donated_count) refuse("a strided plan takes no donations: pass the input as an output too");
  if (options.stream) check_device("a stream", options.stream->device(), *device_);
  check_arrays(inputs, outputs);
  if (bytes_of(outputs[0]) == 0) return;

  Few<accy_array> arrays(inputs.begin(), inputs.end());
  arrays.insert(arrays.end(), outputs.begin(), outputs.end());
  Walk walk(list_of(arrays), inputs.size());
  check_outputs(walk, List<View>(walk.views.data(), walk.views.size()).subspan(inputs.size()));
  std::vector<Ref<accy_buffer>> copies;
  std::optional<Memories> memories;
  while (const std::optional<size_t> spoiled = memories.emplace(walk, inputs.size()).join()) {
    if (copies.size() == inputs.size()) refuse("an output has strides that reach beyond its own memory");
    if (options.stream && copies.empty()) options.stream->synchronize();
    copies.push_back(set_aside(*device_, walk, walk.views[*spoiled]));
  }
  walk.arrange(device_->has_host_memory());

  Layout layout{.rank = walk.extents.size()};
  Launch::Operands operands;
  Few<Operand> buffers;
  for (const int64_t extent : walk.extents) operands.push_back({static_cast<uint64_t>(extent)});
  for (size_t i = 0; i < walk.views.size(); ++i) {
    const View& view = walk.views[i];
    layout.steps.push_back(static_cast<int8_t>(walk.step_of(view)));
    layout.places.push_back(memories->place_of(i));
    const Range hull = memories->hull_of(i);
    const int shift = std::countr_zero(static_cast<unsigned>(byte_size(view.dtype)));
    operands.push_back({(view.address - hull.begin) >> shift});
    for (const int64_t stride : view.strides) operands.push_back({static_cast<uint64_t>(stride)});
    if (memories->owns(i)) buffers.push_back({hull.begin, static_cast<int64_t>((hull.end - hull.begin) >> shift)});
  }
  operands.insert(operands.end(), buffers.begin(), buffers.end());

  const Launch launch(routine_for(layout, options.cancel), std::move(operands));
  if (!options.stream) return launch.run_and_wait(options.cancel);
  check_not_cancelled(options.cancel, "the run");
  std::vector<accy_argument> kept;
  for (const Ref<accy_buffer>& copy : copies) kept.push_back({.access = ACCY_READ, .buffer = copy.get()});
  options.stream->launch(launch, kept);
}
