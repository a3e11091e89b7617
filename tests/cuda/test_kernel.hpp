// Kernel-stage programs written operation by operation. Nothing folds or legalises them, so each
// reaches the PTX printer as it stands.
#pragma once

#include <accy/builder.hpp>

#include "support/harness.hpp"

namespace accy::test {

/// The tests with the tag [forms] also serve the hip backend, where ACCY_TEST_BACKENDS starts with that.
inline Backend gpu() { return {all_backends()[0].name == "hip" ? "hip" : "cuda"}; }

/// In a test case, runs the rest of its body for the device's own target, and on cuda for the oldest too.
#define EACH_TARGET(variable)                                                                                    \
  const auto variable = GENERATE(take(gpu().name == "cuda" ? 2 : 1, values({gpu(), Backend{"cuda", "sm_75"}}))); \
  INFO("for the target '" << (variable).target << "'")

/// What the memory of a legal kernel can hold.
inline constexpr DType stored_types[] = {DType::I8,  DType::I16, DType::I32, DType::I64,  DType::U8,  DType::U16,
                                         DType::U32, DType::U64, DType::F16, DType::BF16, DType::F32, DType::F64};

/// A program that launches one kernel, whose body this builds.
class TestKernel : public Builder {
 public:
  using Yielded = std::vector<Value>;

  TestKernel(int64_t blocks, int64_t threads) : TestKernel(OwnedModule(host().raw()), blocks, threads) {}

  // Buffers that are arguments of the kernel.
  Value input(const Array& array);
  Value output(DType dtype, int64_t size);

  Value number(DType dtype, double value) const { return constant(scalar(dtype), value); }
  Value special(Code code, DType dtype) const { return create(code, {}, {scalar(dtype)}).result(); }
  /// The thread's number in the grid.
  Value position(DType dtype = DType::I32) const;
  /// `a code number`.
  Value with(Code code, Value a, double b) const { return apply(code, {a, number(a.dtype(), b)}); }

  /// The operands are a buffer, an index and perhaps a mask.
  Value load(Values operands, int64_t lanes = 1) const;
  void store(Values operands) const;
  /// This thread's element of a new input.
  Value element(const Array& array) { return load({input(array), position()}); }
  /// Makes a value this thread's element of a new output. An integer is widened first, since
  /// storing a narrow one would hide what the rest of its register holds.
  void show(Value value);

  Values loop(Value begin, Value end, Value step, Values initial, Callback<Yielded(Values)> body);
  Values branch(Value condition, Callback<Yielded()> then, Callback<Yielded()> otherwise);

  /// Ends the kernel, and gives the program. Call it once.
  std::string finish(std::string_view name = "kernel");
  const Arrays& inputs() const { return inputs_; }
  /// Finishes the program, and checks that the backend gives what the interpreter gives.
  void check(const Backend& backend);

 private:
  TestKernel(OwnedModule module, int64_t blocks, int64_t threads);

  Value placeholder(DType dtype, int64_t size) const;
  Block region(List<Type> arguments, Callback<Yielded(Values)> body);

  OwnedModule owner_;
  int64_t blocks_;
  int64_t threads_;
  Block holder_;  // of operations that stand for the arguments, until all of those are known
  std::vector<Value> input_buffers_;
  std::vector<Value> output_buffers_;
  Arrays inputs_;
};

}  // namespace accy::test
