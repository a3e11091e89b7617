// A program's functions, and the bounds on inlining them.
#pragma once

#include <accy/ir.hpp>
#include <unordered_map>

namespace accy::stablehlo {

/// Of a program whose calls are inlined.
inline constexpr size_t max_operations = 5'000'000;
[[noreturn]] void fail_as_too_long(Op op);

class Functions {
 public:
  /// Indexes the functions in the body of a module that was read.
  explicit Functions(Module source);

  /// Null if there is none of that name.
  Op find(std::string_view name) const;
  /// `main`, else the only function. Fails if inlining its calls would never end, or give too much.
  Op entry();
  /// How often the entry inlines a function that it calls.
  size_t copies_of(Op function) const { return copies_.at(function); }

 private:
  std::unordered_map<std::string_view, Op> by_name_;
  std::unordered_map<Op, size_t, HandleHash> copies_;
};

}  // namespace accy::stablehlo
