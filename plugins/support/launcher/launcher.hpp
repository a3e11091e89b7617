// What library plugins write kernels with: a launch is a number of workers, on a target of either form.
#pragma once

#include <accy/builder.hpp>
#include <accy/plugin.hpp>
#include <unordered_map>
#include <unordered_set>

#include "kernel_builder/kernel_builder.hpp"
#include "launcher/extent.hpp"

namespace accy::library {

/// The threads of each block in thread form, unless a worker has more.
inline constexpr int64_t block_threads = 128;
inline constexpr int64_t cache_line_bytes = 64;

/// The independent pieces of a launch. In vector form a block goes through several, one after another.
struct Workers {
  /// There is a worker for each index of this shape.
  std::vector<Extent> shape;
  /// Of one worker, on one core.
  double nanoseconds;
  /// The vector length that suits the kernel's arithmetic.
  int64_t lanes = 1;
  /// The threads of a worker: 1, a subgroup, or at least block_threads. Only the last may use barriers.
  int64_t team = 1;
  /// The extents that the kernel asks for, besides those of the shape.
  std::vector<Extent> sizes = {};
  /// 1, or 0 for a run that leaves the launch out.
  Extent is_needed = 1;
};

/// What a launch writes.
struct Result {
  /// New and uninitialised.
  Result(Type type) : dtype(type.dtype()), count(type.size()), type(type) {}
  Result(DType dtype, const Extent& count) : dtype(dtype), count(count) {}
  /// A tensor whose elements it starts with, or a buffer of a pipeline.
  Result(Value existing) : dtype(existing.dtype()), existing(existing) {}

  DType dtype;
  Extent count = 0;
  Type type;
  Value existing;
};

/// A worker in the kernel that is being built.
struct Worker {
  KernelBuilder& k;
  DType index_type;
  /// Its index in Workers::shape.
  Terms place;
  /// This thread's number in the team.
  Term member;
  /// The operands' buffers, and the results'.
  Terms inputs, outputs;
  /// The arguments that stand for the plan's scalars.
  std::unordered_map<Value, Term, HandleHash> sizes;

  Term index(const Extent& extent) const {
    return extent.known() ? k.number(index_type, extent.most()) : convert(sizes.at(extent.scalar()), index_type);
  }
  /// An input that is a scalar, or has one element.
  Term scalar(size_t input) const {
    const bool is_buffer = inputs[input].value.type().kind() == ACCY_TYPE_BUFFER;
    return is_buffer ? k.load(inputs[input], index(0), 1, {.invariant = true}) : inputs[input];
  }
  void loop(int64_t count, Callback<void(Term)> body) const { k.loop(index(0), index(count), index(1), body); }
};

/// Hands out names that nothing in a module has.
class Names {
 public:
  explicit Names(Module module);

  /// The stem, and a number.
  std::string take(std::string_view stem);

 private:
  std::unordered_set<std::string> taken_;
  size_t next_ = 0;
};

/// Adds kernels to a module, equal ones once, and makes the operations that launch them.
class Launcher {
 public:
  explicit Launcher(const PassContext& context) : target(*context.target), unused_(context.module) {}

  bool is_threaded() const { return target.form == ACCY_FORM_THREAD; }
  /// How many elements of this size one instruction takes.
  int64_t lanes_of(int64_t bytes) const { return is_threaded() ? 1 : target.vector_bytes / bytes; }

  /// Builds an accy.launch at `at`, or in a pipeline a plan.launch, and returns its results. `name` is a C identifier.
  std::vector<Value> launch(const Builder& at, std::string_view name, Values operands, List<Result> results,
                            const Workers& workers, Callback<void(const Worker&)> body);

  const accy_target& target;

 private:
  Attribute name_of(Op kernel, std::string_view name);

  Names unused_;
  std::unordered_map<std::string, Attribute> names_;  // by the text of the kernel
};

bool is_in_pipeline(const Builder& at);
/// A buffer of a pipeline.
Value allocate(const Builder& at, DType dtype, const Extent& count);
/// A number that a kernel takes as data, so that it serves several launches.
Value parameter(const Builder& at, const Extent& number);

/// The work of a pass that builds kernels for each operation with one of these codes, and each step of that dialect.
accy_work estimate_launches(Module module, List<Code> codes, std::string_view dialect);

/// Computes a body of constants and elementwise operations on scalars or vectors.
Terms inline_body(KernelBuilder& k, Block body, const Terms& arguments);

/// What has accumulated up to and including each place of a vector or a subgroup, and over all of them.
struct Scanned {
  Terms prefix, total;
};
using Combine = Callback<Terms(const Terms& earlier, const Terms& later)>;

/// Each of the values is a scalar, or a vector of so many lanes.
Scanned scan_lanes(const Terms& values, int64_t lanes, Combine combine);
/// `lane` is this thread's number in its subgroup, of `size` threads.
Scanned scan_subgroup(const Terms& values, Term lane, int64_t size, Combine combine);

/// `a` where the condition holds, else `b`.
Terms select_each(Term condition, const Terms& a, const Terms& b);

}  // namespace accy::library
