// Arithmetic on extents. Each result keeps an upper bound, which is exact for constants.
#include "launcher/extent.hpp"

#include <algorithm>

namespace accy::library {

Value Extent::in(const Builder& at) const {
  if (scalar_) return scalar_;
  return at.create(Code::PlanScalar, {}, {at.scalar(DType::I64)}, {named("value", at.integer(most_))}).result();
}

Extent Extent::compute(std::string_view kind, const Extent& a, const Extent& b, int64_t most) {
  const std::optional<Builder>& at = a.at_ ? a.at_ : b.at_;
  if (!at || most == 0) return most;
  const Op op = at->create(Code::PlanCompute, {a.in(*at), b.in(*at)}, {at->scalar(DType::I64)},
                           {named("kind", at->string(kind))});
  return {*at, op.result(), most};
}

Extent operator+(const Extent& a, const Extent& b) {
  return b.known() == 0 ? a : Extent::compute("add", a, b, a.most_ + b.most_);
}

Extent operator-(const Extent& a, const Extent& b) {
  if (b.known() == 0) return a;
  return Extent::compute("sub", max(a, b), b, std::max<int64_t>(a.most_ - b.least(0), 0));
}

Extent operator*(const Extent& a, const Extent& b) {
  return a.known() == 1 ? b : b.known() == 1 ? a : Extent::compute("mul", a, b, a.most_ * b.most_);
}

Extent operator/(const Extent& a, const Extent& b) {
  return b.known() == 1 ? a : Extent::compute("div", a, b, a.most_ / b.least(1));
}

Extent divide_up(const Extent& a, const Extent& b) {
  return b.known() == 1 ? a : Extent::compute("div_up", a, b, divide_up(a.most_, b.least(1)));
}

Extent min(const Extent& a, const Extent& b) {
  return a.most_ <= b.least(0) ? a : Extent::compute("min", a, b, std::min(a.most_, b.most_));
}

Extent max(const Extent& a, const Extent& b) {
  return a.most_ <= b.least(0) ? b : Extent::compute("max", a, b, std::max(a.most_, b.most_));
}

}  // namespace accy::library
