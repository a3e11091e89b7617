// A number of elements or of workers: a constant, or a scalar that a pipeline works out before it launches anything.
#pragma once

#include <accy/builder.hpp>
#include <optional>

#include "common/rounding.hpp"

namespace accy::library {

using accy::divide_up;  // beside that of extents

/// It is never negative. Arithmetic on constants is done at once, and any other adds operations to the plan.
class Extent {
 public:
  Extent(int64_t number) : most_(number) {}
  /// An i64 of the plan, from 0 to `most`. What is computed from it goes to `at`.
  Extent(const Builder& at, Value scalar, int64_t most) : at_(at), scalar_(scalar), most_(most) {}

  std::optional<int64_t> known() const { return scalar_ ? std::nullopt : std::optional(most_); }
  int64_t most() const { return most_; }
  /// Null if it is known.
  Value scalar() const { return scalar_; }
  /// As an i64 of the plan.
  Value in(const Builder& at) const;

  friend Extent operator+(const Extent& a, const Extent& b);
  /// 0 if `b` is greater.
  friend Extent operator-(const Extent& a, const Extent& b);
  friend Extent operator*(const Extent& a, const Extent& b);
  friend Extent operator/(const Extent& a, const Extent& b);
  friend Extent divide_up(const Extent& a, const Extent& b);
  friend Extent min(const Extent& a, const Extent& b);
  friend Extent max(const Extent& a, const Extent& b);
  /// 1 or 0.
  friend Extent is_above(const Extent& a, const Extent& b) { return min(a - b, 1); }

 private:
  static Extent compute(std::string_view kind, const Extent& a, const Extent& b, int64_t most);
  /// The least that it may be, if that is at least `floor`.
  int64_t least(int64_t floor) const { return known().value_or(floor); }

  std::optional<Builder> at_;
  Value scalar_;
  int64_t most_;
};

}  // namespace accy::library
