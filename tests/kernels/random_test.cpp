// Random divergent kernels: each backend must give what a plain C++ evaluation of the same statements gives.
#include <random>

#include "fixture.hpp"
#include "support/setting.hpp"

namespace accy::test {
namespace {

constexpr int variable_count = 4;
constexpr int table_size = 256;
/// After its variables, each thread has places of its own to store in.
constexpr int slots = variable_count + 4;

struct Expression {
  enum Kind {
    Number,
    Variable,
    Thread,
    Block,
    Global,
    Scalar,
    Index,
    Table,
    Run,
    Add,
    Sub,
    Mul,
    Xor,
    Min,
    Shift,
    Rem,
    Less,
    Kinds
  };

  Kind kind;
  int32_t number;
  std::vector<Expression> operands = {};
};

struct Statement {
  enum Kind { Assign, Store, Count, Branch, For, While, Break, Continue, Return, Share, Kinds };

  Kind kind;
  int32_t number;
  std::vector<Expression> operands = {};
  std::vector<Statement> body = {};
  std::vector<Statement> otherwise = {};
};

using Statements = std::vector<Statement>;

class Generator {
 public:
  explicit Generator(uint64_t seed) : random_(seed), has_barriers_(seed % 2 == 0) {}

  int below(int limit) { return static_cast<int>(random_() % limit); }

  /// All threads of the block reach the statements that are `together`.
  Statements statements(int depth, int loops, bool together) {
    Statements all;
    for (int count = 1 + below(depth == 0 ? 8 : 3); count > 0; --count)
      all.push_back(statement(depth, loops, together));
    return all;
  }

 private:
  Expression expression(int depth, bool uniform) {
    auto kind = static_cast<Expression::Kind>(below(depth == 0 ? Expression::Table : Expression::Kinds));
    const bool varies = kind == Expression::Variable || kind == Expression::Thread || kind == Expression::Global ||
                        kind == Expression::Index || kind == Expression::Run;
    if (uniform && varies) kind = below(2) ? Expression::Block : Expression::Scalar;
    Expression made{kind, below(12)};
    const int operands = kind == Expression::Table ? 1 : kind >= Expression::Add ? 2 : 0;
    for (int i = 0; i < operands; ++i) made.operands.push_back(expression(depth - 1, uniform));
    return made;
  }

  Statement statement(int depth, int loops, bool together) {
    Statement made{static_cast<Statement::Kind>(below(Statement::Kinds)), below(12)};
    const bool nests = made.kind >= Statement::Branch && made.kind <= Statement::While;
    const bool jumps = made.kind == Statement::Break || made.kind == Statement::Continue;
    if ((nests && depth == 3) || (jumps && loops == 0) || (made.kind == Statement::Return && has_barriers_) ||
        (made.kind == Statement::Share && !(together && has_barriers_)))
      made.kind = Statement::Assign;
    const bool is_loop = made.kind == Statement::For || made.kind == Statement::While;
    const bool uniform = nests && below(3) == 0;
    made.operands = {expression(below(3), uniform), expression(below(3), uniform)};
    if (made.kind != Statement::Branch && !is_loop) return made;
    // No thread may jump out of a loop that can hold a barrier.
    const bool stays_together = together && uniform && has_barriers_ && (is_loop || loops == 0);
    made.body = statements(depth + 1, loops + (is_loop && !stays_together ? 1 : 0), stays_together);
    if (!is_loop && below(2)) made.otherwise = statements(depth + 1, loops, stays_together);
    return made;
  }

  std::mt19937 random_;
  bool has_barriers_;
};

int32_t table_entry(int index) { return (index * 37 + 11) % 101 - 30; }
int32_t wrapped(int64_t number) { return static_cast<int32_t>(number); }

// ---- As a kernel ----

class Author {
 public:
  Author(Kernel& k, Int scalar, In<int32_t> table, Out<int32_t> out, Out<int32_t> counts)
      : k_(k), scalar_(scalar), table_(table), out_(out), counts_(counts), shared_(k.shared<int32_t>(k.shape.x)) {
    for (int i = 0; i < variable_count; ++i) variables_.emplace_back(k.constant(i));
  }

  void build_all(const Statements& statements) {
    build(statements);
    for (int i = 0; i < variable_count; ++i) out_[k_.global_index() * slots + i] = variables_[i];
  }

 private:
  Int value(const Expression& e) {
    const auto operand = [&](size_t i) { return value(e.operands[i]); };
    switch (e.kind) {
      case Expression::Number: return k_.constant(e.number);
      case Expression::Variable: return variables_[e.number % variable_count];
      case Expression::Thread: return k_.thread_index();
      case Expression::Block: return k_.block_index();
      case Expression::Global: return k_.global_index();
      case Expression::Scalar: return scalar_;
      case Expression::Index: return indices_.empty() ? scalar_ : indices_.back();
      case Expression::Table: return table_[operand(0) & (table_size - 1)];
      case Expression::Run: return table_[k_.thread_index() + e.number];
      case Expression::Add: return operand(0) + operand(1);
      case Expression::Sub: return operand(0) - operand(1);
      case Expression::Mul: return operand(0) * operand(1);
      case Expression::Xor: return operand(0) ^ operand(1);
      case Expression::Min: return min(operand(0), operand(1));
      case Expression::Shift: return operand(0) >> (operand(1) & 3);
      case Expression::Rem: return operand(0) % ((operand(1) & 7) + 1);
      default: return select(operand(0) < operand(1), e.number, 1);
    }
  }

  void trip(const Statement& s, const Int& index, const Loop& loop) {
    indices_.push_back(index);
    loops_.push_back(&loop);
    build(s.body);
    loops_.pop_back();
    indices_.pop_back();
  }

  void build(const Statements& statements) {
    for (const Statement& s : statements) {
      const Int a = value(s.operands[0]);
      const Int b = value(s.operands[1]);
      const auto sometimes = [&](Callback<void()> jump) { k_.when(((a + b) & 3) == 0, jump); };
      switch (s.kind) {
        case Statement::Assign: variables_[s.number % variable_count] += a ^ b; break;
        case Statement::Store: out_[k_.global_index() * slots + variable_count + (a & 3)] += b; break;
        case Statement::Count: counts_[a & 7].atomic_add(b); break;
        case Statement::Branch: k_.branch(a < b, [&] { build(s.body); }, [&] { build(s.otherwise); }); break;
        case Statement::For:
          k_.for_range(a & 3, b & 7, 1 + s.number % 2, [&](Int i, const Loop& loop) { trip(s, i, loop); },
                       {.overlapping = s.number % 3 == 0});
          break;
        case Statement::While: {
          Var<int32_t> left = a & 3;
          k_.while_loop([&] { return left > 0; }, [&](const Loop& loop) { trip(s, --left, loop); });
          break;
        }
        case Statement::Break: sometimes([&] { loops_.back()->leave(); }); break;
        case Statement::Continue: sometimes([&] { loops_.back()->next(); }); break;
        case Statement::Return: sometimes([&] { k_.leave(); }); break;
        default:
          shared_[k_.thread_index()] = a;
          k_.barrier();
          variables_[s.number % variable_count] += shared_[(b & 255) % k_.shape.x];
          k_.barrier();
      }
    }
  }

  Kernel& k_;
  Int scalar_;
  In<int32_t> table_;
  Out<int32_t> out_, counts_, shared_;
  std::vector<Var<int32_t>> variables_;
  std::vector<Int> indices_;
  std::vector<const Loop*> loops_;
};

// ---- In plain C++ ----

/// Evaluates a block statement by statement, each for all the threads that reach it.
class Reference {
 public:
  Reference(int block, int threads, int32_t scalar, Numbers& out, Numbers& counts)
      : block_(block), scalar_(scalar), out_(out), counts_(counts), threads_(threads) {}

  void run_all(const Statements& statements) {
    Group all;
    for (int t = 0; Thread& thread : threads_) {
      thread = {t, block_ * static_cast<int>(threads_.size()) + t, {0, 1, 2, 3}, {scalar_}};
      all.push_back(&thread);
      ++t;
    }
    run(statements, all);
    for (const Thread& thread : threads_)
      if (thread.jump != Statement::Return) std::ranges::copy(thread.variables, &out_[size_t{slots} * thread.global]);
  }

 private:
  struct Thread {
    int number;
    int global;
    std::array<int32_t, variable_count> variables;
    Numbers indices;
    Statement::Kind jump = Statement::Assign;  // none
  };
  using Group = std::vector<Thread*>;

  int32_t value(const Expression& e, const Thread& t) const {
    const int64_t a = e.operands.empty() ? 0 : value(e.operands.front(), t);
    const int64_t b = e.operands.size() < 2 ? 0 : value(e.operands.back(), t);
    switch (e.kind) {
      case Expression::Number: return e.number;
      case Expression::Variable: return t.variables.at(e.number % variable_count);
      case Expression::Thread: return t.number;
      case Expression::Block: return block_;
      case Expression::Global: return t.global;
      case Expression::Scalar: return scalar_;
      case Expression::Index: return t.indices.back();
      case Expression::Table: return table_entry(wrapped(a & (table_size - 1)));
      case Expression::Run: return table_entry(t.number + e.number);
      case Expression::Add: return wrapped(a + b);
      case Expression::Sub: return wrapped(a - b);
      case Expression::Mul: return wrapped(a * b);
      case Expression::Xor: return wrapped(a ^ b);
      case Expression::Min: return wrapped(std::min(a, b));
      case Expression::Shift: return wrapped(a >> (b & 3));
      case Expression::Rem: return wrapped(a % ((b & 7) + 1));
      default: return a < b ? e.number : 1;
    }
  }

  void loop(const Statement& s, Group group, const Numbers& a, const Numbers& b) {
    for (int trip = 0; !group.empty(); ++trip) {
      const auto index = [&](const Thread* t) {
        return (a[t->number] & 3) + (s.kind == Statement::For ? trip * (1 + s.number % 2) : -1 - trip);
      };
      std::erase_if(
          group, [&](Thread* t) { return s.kind == Statement::For ? index(t) >= (b[t->number] & 7) : index(t) < 0; });
      for (Thread* t : group) t->indices.push_back(index(t));
      run(s.body, group);
      std::erase_if(group, [](Thread* t) {
        t->indices.pop_back();
        const Statement::Kind jump = t->jump;
        if (jump != Statement::Return) t->jump = Statement::Assign;
        return jump == Statement::Break || jump == Statement::Return;
      });
    }
  }

  void run(const Statements& statements, Group group) {
    const auto add = [](int32_t& to, int64_t more) { to = wrapped(to + more); };
    for (const Statement& s : statements) {
      std::erase_if(group, [](const Thread* t) { return t->jump != Statement::Assign; });
      Numbers as(threads_.size());
      Numbers bs(threads_.size());
      for (const Thread* t : group) {
        as[t->number] = value(s.operands[0], *t);
        bs[t->number] = value(s.operands[1], *t);
      }
      std::array<Group, 2> sides;
      for (Thread* t : group) {
        const int32_t a = as[t->number];
        const int32_t b = bs[t->number];
        int32_t& variable = t->variables.at(s.number % variable_count);
        if (s.kind == Statement::Assign) add(variable, a ^ b);
        if (s.kind == Statement::Store) add(out_[t->global * slots + variable_count + (a & 3)], b);
        if (s.kind == Statement::Count) add(counts_[a & 7], b);
        if (s.kind == Statement::Share) add(variable, as[(b & 255) % threads_.size()]);
        if (s.kind >= Statement::Break && s.kind <= Statement::Return && ((int64_t{a} + b) & 3) == 0) t->jump = s.kind;
        sides.at(a < b ? 0 : 1).push_back(t);
      }
      if (s.kind == Statement::For || s.kind == Statement::While) loop(s, group, as, bs);
      if (s.kind != Statement::Branch) continue;
      run(s.body, sides[0]);
      run(s.otherwise, sides[1]);
    }
  }

  int block_;
  int32_t scalar_;
  Numbers& out_;
  Numbers& counts_;
  std::vector<Thread> threads_;
};

}  // namespace

TEST_CASE("random divergent kernels") {
  EACH_KERNEL_BACKEND(backend);
  constexpr int blocks = 3;
  const Buffer table = upload(backend, tabulate(table_size, table_entry));
  const uint64_t first = setting("ACCY_RANDOM_SEED", 0);
  for (uint64_t seed = first; seed < first + setting("ACCY_RANDOM_COUNT", 60); ++seed) {
    INFO("ACCY_RANDOM_SEED=" << seed);
    Generator generator(seed);
    const int threads = std::array{1, 5, 16, 32, 37, 64, 96}.at(generator.below(7));
    const int32_t scalar = generator.below(9);
    const Statements statements = generator.statements(0, 0, true);

    Numbers expected(size_t{blocks} * threads * slots);
    Numbers expected_counts(8);
    const Buffer out = upload(backend, expected);
    const Buffer counts = upload(backend, expected_counts);
    for (int block = 0; block < blocks; ++block)
      Reference(block, threads, scalar, expected, expected_counts).run_all(statements);
    Probe(backend, {threads}, [&](Kernel& k, Int n, In<int32_t> from, Out<int32_t> to, Out<int32_t> sums) {
      Author(k, n, from, to, sums).build_all(statements);
    }).launch({blocks}, {scalar, reads(table), updates(out), updates(counts)});
    CHECK((elements_of<int32_t>(out) == expected));
    CHECK(elements_of<int32_t>(counts) == expected_counts);
  }
}

}  // namespace accy::test
