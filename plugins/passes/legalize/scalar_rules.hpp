// Rewrites each elementwise operation, on any element type, in those that every backend has.
#pragma once

#include "conversions.hpp"
#include "rebuild.hpp"

namespace accy {

class ScalarRules : public Rules {
 public:
  ScalarRules(const accy_target& target, accy_precision precision)
      : target_(target),
        liberties_(precision == ACCY_PRECISION_FAST ? target.features : 0),
        convert_(target.features) {}

  DType held_type(DType dtype) const override { return is_float(dtype) && byte_size(dtype) == 1 ? DType::U8 : dtype; }
  DType stored_type(DType dtype) const override { return dtype == DType::I1 ? DType::U8 : held_type(dtype); }
  bool contracts(DType dtype) const override {
    return (liberties_ & ACCY_TARGET_FMA) && is_float(dtype) && !is_narrow_float(dtype);
  }
  Term compute(Code code, DType result, List<Term> operands) override;
  Term between_threads(Term scalar, Callback<Term(Term)> fetch) override;
  Terms atomic(Op op, List<Term> operands) override;

 private:
  Term compute_narrow(Code code, DType result, List<Term> operands);
  Term update_float(Op op, Term value, Term buffer, Term index);

  const accy_target& target_;
  uint32_t liberties_;  // the features that may change results
  Converter convert_;
};

}  // namespace accy
