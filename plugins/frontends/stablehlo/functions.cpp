// Finds functions, and measures what inlining will make of them before it starts.
#include "functions.hpp"

#include <algorithm>
#include <ranges>

#include "operations.hpp"

namespace accy::stablehlo {
namespace {

constexpr size_t max_depth = 200;

std::string_view name_of(Op function) {
  const Attribute name = function.attribute("sym_name");
  if (name.kind() != ACCY_ATTRIBUTE_STRING) function.fail("sym_name must be a string");
  return name.text();
}

/// Visits each function once, so that calls that double at each level are refused at once.
class InlinedSize {
 public:
  explicit InlinedSize(const Functions& functions) : functions_(functions) {}

  struct Size {
    size_t operations = 0;
    size_t depth = 0;  // of calls and regions
  };

  Size of_function(Op function, Op caller, size_t depth) {
    const auto [entry, is_new] = sizes_.try_emplace(function);
    Size& size = entry->second;
    const Op outer = std::exchange(current_, function);
    if (is_new) size = of_block(function.block(), depth);
    current_ = outer;
    calls.push_back({outer, function});
    // A measured function has a depth, so one without is still being measured.
    if (size.depth == 0) caller.fail(concat("@", name_of(function), " is recursive"), ACCY_ERROR_UNSUPPORTED);
    return size;
  }

  struct Call {
    Op caller;  // null for the entry
    Op callee;
  };
  /// Those that a function makes come before those of the function.
  std::vector<Call> calls;

 private:
  Size of_block(Block block, size_t depth) {
    Size total;
    for (const Op op : block) {
      const Size size = of_operation(op, depth);
      total = {total.operations + size.operations, std::max(total.depth, size.depth)};
      if (total.operations > max_operations) fail_as_too_long(op);
    }
    return {total.operations, total.depth + 1};
  }

  Size of_operation(Op op, size_t depth) {
    Size total{1, 0};
    const auto require_depth = [&] {
      if (depth + total.depth > max_depth)
        op.fail(concat("calls and regions nest more than ", max_depth, " deep"), ACCY_ERROR_LIMIT);
    };
    const auto add = [&](Size part) {
      total = {total.operations + part.operations, std::max(total.depth, part.depth)};
    };
    require_depth();
    for (const Block region : op.blocks()) add(of_block(region, depth + 1));
    for (const accy_named_attribute& attribute : op.attributes()) {
      const Attribute value(attribute.value);
      for (const Attribute symbol : value.kind() == ACCY_ATTRIBUTE_LIST ? value.list() : List<Attribute>(&value, 1)) {
        if (symbol.kind() != ACCY_ATTRIBUTE_SYMBOL) continue;
        if (const Op callee = functions_.find(symbol.text())) add(of_function(callee, op, depth + 1));
      }
    }
    require_depth();
    return total;
  }

  const Functions& functions_;
  Op current_;
  std::unordered_map<Op, Size, HandleHash> sizes_;
};

}  // namespace

void fail_as_too_long(Op op) {
  op.fail(concat("with its calls inlined and its operations expanded, the program has more than ", max_operations,
                 " operations"),
          ACCY_ERROR_LIMIT);
}

Functions::Functions(Module source) {
  for (const Op op : source.body()) {
    if (op.name() == "sdy.mesh") continue;
    if (find_operation(op.name())) op.fail("must stand in a func.func");
    if (op.name() != "func.func") throw unsupported_operation(op.name(), op.location());
    if (op.blocks().size() != 1) op.fail("must have one region");
    if (op.attribute("function_type").kind() != ACCY_ATTRIBUTE_TYPE) op.fail("function_type must be a type");
    if (!by_name_.emplace(name_of(op), op).second) op.fail(concat("@", name_of(op), " is defined twice"));
  }
}

Op Functions::find(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? Op() : found->second;
}

Op Functions::entry() {
  const Op function = by_name_.size() == 1 ? by_name_.begin()->second : find("main");
  if (!function)
    throw Error(ACCY_ERROR_INVALID_PROGRAM,
                by_name_.empty() ? "the program has no function"
                                 : concat("none of the ", by_name_.size(), " functions is called @main"));
  InlinedSize size(*this);
  size.of_function(function, function, 0);
  for (const auto& [caller, callee] : std::views::reverse(size.calls)) copies_[callee] += caller ? copies_[caller] : 1;
  return function;
}

}  // namespace accy::stablehlo
