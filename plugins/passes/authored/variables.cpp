// Numbers the operations in the order of their text, and compares where variables are set with where they are got.
#include "variables.hpp"

#include <algorithm>
#include <optional>
#include <set>

namespace accy::authored {
namespace {

class Survey {
 public:
  explicit Survey(Block body) { visit(body); }

  Assignments assignments() const {
    Assignments all;
    for (const Span& span : spans_) {
      Assigned& assigned = all[span.op];
      for (const size_t number : span.assigned) {
        const Variable& variable = variables_[number];
        const size_t last_get = std::max(variable.last_get, variable.last_loop ? spans_[*variable.last_loop].end : 0);
        // A loop's next trip may get what this one sets.
        const bool is_needed = last_get > (span.op.code() == Code::If ? span.end : span.begin);
        (is_needed ? assigned.carried : assigned.dropped).push_back(variable.value);
      }
    }
    return all;
  }

 private:
  struct Span {
    Op op;
    size_t begin;
    size_t end = 0;
    std::set<size_t> assigned = {};
  };
  struct Variable {
    Value value;
    size_t depth;
    size_t last_get = 0;
    std::optional<size_t> last_loop = {};  // the outermost around the last get in any loop that it outlives
  };

  void visit(Block block) {
    for (const Op op : block) {
      ++clock_;
      if (op.code() == Code::Variable) {
        numbers_[op.result()] = variables_.size();
        variables_.push_back({op.result(), open_.size()});
      }
      if (op.code() == Code::Get) note_get(variables_[numbers_.at(op.operand(0))]);
      if (op.code() == Code::Set) note_set(numbers_.at(op.operand(1)));
      if (op.blocks().empty()) continue;
      open_.push_back(spans_.size());
      spans_.push_back({op, clock_});
      for (const Block region : op.blocks()) visit(region);
      spans_[open_.back()].end = ++clock_;
      open_.pop_back();
    }
  }

  void note_get(Variable& variable) {
    variable.last_get = clock_;
    for (size_t depth = open_.size(); depth > variable.depth; --depth)
      if (spans_[open_[depth - 1]].op.code() != Code::If) variable.last_loop = open_[depth - 1];
  }

  void note_set(size_t number) {
    for (size_t depth = variables_[number].depth; depth < open_.size(); ++depth)
      spans_[open_[depth]].assigned.insert(number);
  }

  size_t clock_ = 0;
  std::vector<Span> spans_;
  std::vector<size_t> open_;
  std::vector<Variable> variables_;
  std::unordered_map<Value, size_t, HandleHash> numbers_;
};

}  // namespace

Assignments find_assignments(Block body) { return Survey(body).assignments(); }

}  // namespace accy::authored
