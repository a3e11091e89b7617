// C++ over strided.h.
//
//   const StridedPlan plan(device, {DType::F64, DType::F64}, {{"accy.add", {0, 1}}, {"accy.mul", {2, 0}}}, {3});
//   plan.run({&a, &b}, {&out});
#pragma once

#include "accy.hpp"
#include "strided.h"

namespace accy {

struct Instruction {
  template <ElementType T>
  static Instruction constant(T value) {
    return {"accy.constant", {}, dtype_of<T>, load_bits(dtype_of<T>, &value)};
  }
  static Instruction convert(uint32_t value, DType to) { return {"accy.convert", {value}, to}; }

  std::string operation;
  std::vector<uint32_t> operands;
  DType dtype = {};
  uint64_t bits = 0;
};

class StridedPlan : public Owned<accy_strided_plan, accy_strided_release> {
 public:
  StridedPlan(const Device& device, List<DType> inputs, List<Instruction> instructions, List<uint32_t> outputs,
              const CompileOptions& options = {}) {
    std::vector<accy_dtype> types;
    for (const DType dtype : inputs) types.push_back(static_cast<accy_dtype>(dtype));
    std::vector<accy_strided_instruction> steps;
    for (const auto& [operation, operands, dtype, bits] : instructions)
      steps.push_back({c_string(operation), operands.data(), operands.size(), static_cast<accy_dtype>(dtype), bits});
    const accy_strided_def def{sizeof def,   types.data(),   types.size(),  steps.data(),
                               steps.size(), outputs.data(), outputs.size()};
    const auto raw = options.raw();
    acquire(accy_strided_create, device.raw(), &def, &raw);
  }

  const accy_signature& signature() const { return *accy_strided_get_signature(raw()); }
  size_t layout_count() const { return accy_strided_get_layout_count(raw()); }

  void run(List<const accy_array*> inputs, List<const accy_array*> outputs, accy_run_options options = {}) const {
    options.size = sizeof options;
    check(accy_strided_run(raw(), &options, inputs.data(), inputs.size(), outputs.data(), outputs.size()));
  }
};

}  // namespace accy
