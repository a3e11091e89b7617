// Translates the subset of HIP C++ into steps, in one pass, with C++'s rules for types. Functions are inlined.
//
// The subset has no implicit conversion in a declaration, an assignment or a call, and no name that hides another.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "actions.hpp"
#include "tokens.hpp"

namespace hip_standin {

struct Type {
  Scalar scalar = Scalar::Bool;
  unsigned lanes = 1;

  bool operator==(const Type&) const = default;
};

/// What an expression stands for.
struct Term {
  enum Kind { Nothing, Value, Variable, VariableAddress, Array, Element, ElementAddress };

  Kind kind = Nothing;
  Type type = {};
  std::array<Slot, most_lanes> slots = {};  // its lanes, or the index of an element
  uint32_t buffer = 0;
  bool is_read_only = false;
};

class Parser {
 public:
  Parser(std::string_view source, unsigned wave_size) : tokens_(source), wave_size_(wave_size) {}
  std::vector<Kernel> module();

 private:
  using Names = std::unordered_map<std::string_view, Term>;

  // declarations.cpp
  void type_definition();
  void function_definition();
  Kernel kernel_definition();
  void parameter();
  Type type();
  void declare(std::string_view name, const Term& term);
  void block();
  void statement();
  void local_declaration(bool is_constant);
  void shared_declaration();
  void conditional();
  void loop();
  Slot condition();
  void assignment(const Term& to, const Term& from);
  Term inline_call(size_t definition, const std::vector<Term>& arguments);

  // expressions.cpp
  Term expression();
  Term binary(int lowest_rank);
  Term apply(std::string_view sign, const Term& left, const Term& right);
  Term unary();
  Term cast();
  Term postfix();
  Term primary();
  Term literal(bool is_negative);
  Term read(const Term& term);
  /// The value of a scalar, which must have this type.
  Slot exactly(Scalar type, const Term& term);
  Slot convert(const Term& term, Scalar to);
  Slot constant(uint64_t bits);
  Term compute(Action action, Scalar type, Operands operands, Access access = {});
  /// Returns the step's position.
  size_t emit(Step step);
  /// Makes that step jump to the next one that is emitted.
  void land(size_t step) { kernel_.steps[step].target = kernel_.steps.size(); }

  // calls.cpp
  Term call(std::string_view name);
  Term bit_cast();
  Term atomic(std::string_view name);
  Term fence();

  static Term value(Scalar type, Slot slot) { return {Term::Value, {type}, {slot}}; }
  static Access access_of(const Term& element) {
    return {element.buffer, size_of(element.type.scalar), element.type.lanes};
  }

  Tokens tokens_;
  unsigned wave_size_;
  std::unordered_map<std::string_view, Type> types_{{"bool", {Scalar::Bool}}, {"_Float16", {Scalar::F16}}};
  std::unordered_map<std::string_view, size_t> functions_;  // where each one's result type is
  Kernel kernel_;
  Names names_;
  std::unordered_set<Slot> variables_;
  std::vector<std::string_view> declared_;
};

}  // namespace hip_standin
