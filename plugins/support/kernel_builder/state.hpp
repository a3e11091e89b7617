// What a KernelBuilder knows of the values that it has made, and where it puts the next one.
#pragma once

#include <accy/builder.hpp>
#include <deque>
#include <memory_resource>
#include <unordered_map>

#include "kernel_builder/kernel_builder.hpp"

namespace accy {

/// What identifies an operation without effects. `tag` stands for its attributes.
struct Expression {
  Code code = Code::Other;
  Type type;
  uint64_t tag = 0;
  std::array<Value, 3> operands = {};

  bool operator==(const Expression&) const = default;
};

struct ExpressionHash {
  size_t operator()(const Expression& expression) const {
    uint64_t hash = HandleHash()(expression.type) * 1024 + static_cast<uint64_t>(expression.code);
    const auto mix = [&](uint64_t part) { hash = std::rotl(hash * 0x9e3779b97f4a7c15, 29) ^ part; };
    mix(expression.tag);
    for (const Value operand : expression.operands) mix(HandleHash()(operand));
    return hash;
  }
};

/// A value's facts, kept here because asking the IR costs several calls each.
struct Node {
  Code code = Code::Other;
  DType dtype = {};
  int64_t lanes = 0;
  uint32_t depth = 0;
  Block block;
  std::optional<uint64_t> bits;  // of a constant that is the same in every lane
  std::array<Value, 3> operands = {};

  bool is_constant() const { return code == Code::Constant; }
  bool is_uniform() const { return lanes == 1 || bits || code == Code::Splat; }
};

struct KernelBuilder::State {
  struct Scope {
    Block block;
    uint32_t floor;  // the least depth to which an operation may rise from here
  };

  State(KernelBuilder& owner, Block body);

  Term term(Value value) const { return {&owner, value}; }
  /// The reference stays valid.
  const Node& node(Value value) const { return nodes[value.id() - first_id]; }
  const Node& node(Term term) const { return node(term.value); }
  Type type(DType dtype, int64_t lanes);

  /// Opens a block inside the innermost one, and returns its arguments.
  Terms enter(Block block, bool conditional);
  void leave() { scopes.pop_back(); }
  /// Ends the innermost block, giving each value the lanes of its counterpart in `types`.
  void yield(const Terms& values, List<Type> types);

  /// An operation that stays in the innermost block.
  Terms emit(Code code, Values operands, List<Type> results, Attributes attributes = {}, List<Block> blocks = {});
  /// One that a report may be about, and so remembers its `source`.
  Terms emit_traced(Code code, Values operands, List<Type> results, std::vector<accy_named_attribute> attributes = {});
  Term emit_at(uint32_t depth, Code code, Values operands, Type type, Attributes attributes);
  /// An operation without effects, made once: `make` is called only if no open block has it.
  Term share(Code code, Values operands, Type type, uint64_t tag, Callback<Term(uint32_t depth)> make);
  Term share(Code code, Values operands, Type type, uint64_t tag = 0, Attributes attributes = {});

  /// The scalar that is in every lane of a uniform value.
  Term scalar_of(Term uniform);
  /// A constant whose lanes `lane_bits` gives.
  Term constant(DType dtype, int64_t lanes, Callback<uint64_t(int64_t)> lane_bits);
  uint64_t bits_of(Term constant, int64_t lane) const;
  /// An elementwise operation on operands that all have the result's lanes.
  Term elementwise(Code code, DType dtype, List<Term> operands);
  Term cast(Code code, Term value, DType dtype);
  /// A simpler value that is exactly the same, or null.
  Term simplify_binary(Code code, Term a, Term b);
  Term simplify_select(Term condition, Term a, Term b) const;

  Node& record(Value value, uint32_t depth);

  KernelBuilder& owner;
  Module module;
  accy_location location = {};
  Attribute source;  // the file of `location`, if that is not the kernel's
  std::vector<Scope> scopes;
  uint32_t first_id = 0;
  std::deque<Node> nodes;  // by id, from first_id
  std::pmr::monotonic_buffer_resource arena;
  std::pmr::unordered_map<Expression, Value, ExpressionHash> made{&arena};
  std::pmr::unordered_map<int64_t, Type> types{&arena};
};

}  // namespace accy
