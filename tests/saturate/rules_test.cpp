// Every equality that a rule states is put to the oracle, chosen or not, and every rule must state some.
#include <accy/rewrite.hpp>
#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <unordered_map>

#include "support/differences.hpp"
#include "support/edges.hpp"

namespace accy::test {
namespace {

using enum Code;
using enum DType;

/// Saturates a program, and copies both sides of each equality into another, which it then runs.
class Witness {
 public:
  explicit Witness(const Program& program) : program_(program), module_(host().read(program.text)) {
    const Values arguments = module_.main().block().arguments();
    for (size_t i = 0; i < arguments.size(); ++i) copies_[arguments[i]] = pairs_.input(program.inputs[i]);
  }

  void check_into(std::map<std::string_view, int>& uses) {
    INFO(program_.text);
    saturate(module_.main().block(), {.observe = observe, .context = this});
    check_equal(run(oracle, module_.text(), program_.inputs), run(oracle, program_.text, program_.inputs));
    if (rules_.empty()) return;
    const Program both = pairs_.finish(sides_);
    const Arrays results = run(oracle, both.text, both.inputs);
    for (size_t i = 0; i < rules_.size(); ++i) {
      ++uses[rules_[i]];
      const std::string faults = differences({results[2 * i + 1]}, {results[2 * i]});
      if (!faults.empty()) FAIL("the rule '" << rules_[i] << "' is wrong: " << faults);
    }
  }

 private:
  static accy_error* observe(void* context, accy_string rule, const accy_op* op, const accy_value* equal) {
    Witness& self = *static_cast<Witness*>(context);
    return guard([&] {
      self.rules_.push_back(view(rule));
      self.sides_.push_back(self.copy(Op(const_cast<accy_op*>(op))));
      self.sides_.push_back(self.copy(Value(const_cast<accy_value*>(equal))));
    });
  }

  Value copy(Op op) {
    Results operands;
    for (const Value operand : op.operands()) operands.push_back(copy(operand));
    return pairs_.clone(op, operands).result();
  }

  Value copy(Value value) {
    if (!copies_.contains(value)) copies_.emplace(value, copy(value.op()));
    return copies_[value];
  }

  const Program& program_;
  OwnedModule module_;
  Graph pairs_;
  std::unordered_map<Value, Value, HandleHash> copies_;
  std::vector<std::string_view> rules_;
  Results sides_;
};

/// Builds a rule's own pattern. `x` and `y` hold each pair of edges, and `c` is a condition.
class Instance : public Graph {
 public:
  Instance(std::string_view pattern, DType dtype) : rest_(pattern), pair_(edge_pairs(*this, dtype)) {
    variables_ = {{"x", pair_[0]}, {"y", pair_[1]}, {"z", reverse(pair_[0], {0})}, {"c", apply(Lt, pair_)}};
  }

  Value term() {
    rest_.remove_prefix(rest_.find_first_not_of(", "));
    const std::string word(rest_.substr(0, rest_.find_first_of("(,)")));
    rest_.remove_prefix(word.size());
    if (variables_.contains(word)) return variables_[word];
    if (!rest_.starts_with('(')) return constant(pair_[0].type(), std::stod(word));
    Results operands;
    for (rest_.remove_prefix(1); !rest_.starts_with(')');) operands.push_back(term());
    rest_.remove_prefix(1);
    const accy_op_spec spec{.size = sizeof spec,
                            .name = c_string(word),
                            .operands = raw_handles<Value>(operands),
                            .operand_count = operands.size(),
                            .result_count = 1};
    accy_op* op = nullptr;
    check(api.ir->make_op(cursor, &spec, &op));
    return Op(op).result();
  }

 private:
  std::string_view rest_;
  Results pair_;
  std::map<std::string, Value> variables_;
};

/// A short chain of operations on small arrays, so that those which rules look for often meet.
class RandomChain : public Graph {
 public:
  explicit RandomChain(uint32_t seed) : random_(seed) {}

  Program draw() {
    Shape shape(below(4));
    for (int64_t& extent : shape) extent = 1 + below(3);
    Results values{leaf(any_dtype(), shape)};
    while (values.size() < 9) values.push_back(step(chance(5) ? one_of(values) : values.back()));
    return finish({values.back(), one_of(values)});
  }

 private:
  int64_t below(int64_t count) { return static_cast<int64_t>(random_() % count); }
  bool chance(int one_in) { return below(one_in) == 0; }
  template <class T>
  T one_of(const std::vector<T>& items) {
    return items[below(std::ssize(items))];
  }
  DType any_dtype() { return dtypes[below(dtypes.size())].dtype; }

  Shape shuffled(size_t count) {
    Shape order(count);
    std::iota(order.begin(), order.end(), 0);
    for (size_t i = 1; i < count; ++i) std::swap(order[i], order[below(static_cast<int64_t>(i) + 1)]);
    return order;
  }

  Value leaf(DType dtype, Ints shape) {
    std::vector<uint64_t> bits(product(shape));
    const std::vector<uint64_t> edges = edges_of(dtype);
    for (uint64_t& element : bits) element = one_of(edges);
    if (chance(4)) return constant(splat(tensor(dtype, shape), bits[0]));
    return chance(4) ? literal(array_of_bits(dtype, shape, bits)) : input(array_of_bits(dtype, shape, bits));
  }

  /// Another value of the same type, often made as `x` was.
  Value partner(Value x) {
    if (chance(5)) return x;
    if (chance(3)) return constant(x.type(), one_of<double>({0, -0., 1, -1, 2, 0.5 * is_float(x.dtype())}));
    if (x.op().code() != Constant && x.op().operands().size() == 1 && x.op().code() != Bitcast && chance(2))
      return clone(x.op(), {leaf(x.op().operand(0).dtype(), x.op().operand(0).shape())}).result();
    return leaf(x.dtype(), x.shape());
  }

  Value elementwise(Value x) {
    const DType dtype = x.dtype();
    if (chance(8)) return apply(Select, {leaf(I1, x.shape()), x, partner(x)});
    if (chance(4)) return create(Convert, {x}, {with_dtype(x.type(), any_dtype())}).result();
    if (chance(4)) {
      const Code code = dtype == I1 || (is_integer(dtype) && chance(3)) ? Not : chance(2) ? Neg : Abs;
      const Value once = apply(code, {x});
      return chance(2) ? once : apply(code, {once});
    }
    std::vector<Code> codes{Eq, Ne, Lt, Le};
    if (dtype != I1) codes.insert(codes.end(), {Add, Sub, Mul, Div, Rem, Max, Min, Add, Mul, Div});
    if (!is_float(dtype)) codes.insert(codes.end(), {And, Or, Xor});
    if (is_integer(dtype)) codes.insert(codes.end(), {Shl, Shr, Sar});
    const Value other = partner(x);
    return chance(3) ? apply(one_of(codes), {other, x}) : apply(one_of(codes), {x, other});
  }

  Value there_and_back(Value x) {
    if (chance(2)) return convert(convert(x, any_dtype()), x.dtype());
    if (!is_integer(x.dtype())) return x;  // bits would show which NaN a float is
    const Value floats = bitcast(x, byte_size(x.dtype()) == 4 ? F32 : x.dtype());
    return bitcast(floats, unsigned_of(byte_size(x.dtype())));
  }

  Value spread(Value x) {
    const size_t rank = x.type().rank();
    Shape shape(rank + (rank < 4 && chance(2)), 1 + below(3));
    Shape dimensions = shuffled(shape.size());
    dimensions.resize(rank);
    if (chance(2)) std::ranges::sort(dimensions);
    for (size_t i = 0; i < rank; ++i)
      if (x.shape()[i] > 1 || chance(2)) shape[dimensions[i]] = x.shape()[i];
    return broadcast(x, shape, dimensions);
  }

  Value part_of(Value x) {
    Shape starts;
    Shape limits;
    Shape strides;
    for (const int64_t extent : x.shape()) {
      const bool is_whole = chance(2);
      starts.push_back(is_whole ? 0 : below(extent));
      limits.push_back(is_whole ? extent : starts.back() + 1 + below(extent - starts.back()));
      strides.push_back(chance(4) ? 2 : 1);
    }
    return slice(x, starts, limits, strides);
  }

  Value joined(Value x, int64_t along) {
    if (chance(4) && x.shape()[along] > 1) {
      const Shape ones(x.type().rank(), 1);
      Shape start(ones.size());
      Shape limit = x.shape().copy();
      limit[along] = 1;
      const Value front = slice(x, start, limit, ones);
      start[along] = below(2);
      return concatenate({front, slice(x, start, x.shape(), ones)}, along);
    }
    Results parts{x};
    for (int64_t more = below(4); more > 0; --more) parts.push_back(partner(x));
    const Value whole = concatenate(parts, along);
    return chance(4) ? whole : part_of(whole);
  }

  Value windowed(Value x) {
    Results starts;
    Shape sizes;
    for (const int64_t extent : x.shape()) {
      starts.push_back(number(I32, static_cast<double>(below(4) - 1)));
      sizes.push_back(chance(2) ? extent : 1);
    }
    if (chance(2)) return dynamic_slice(x, starts, sizes);
    if (chance(2)) return dynamic_update_slice(x, leaf(x.dtype(), sizes), starts);
    return pad(x, leaf(x.dtype(), {}), Shape(sizes.size(), below(2)),
               Shape(sizes.size(), -below(2) * (x.type().rank() == 1 && sizes[0] > 1)), Shape(sizes.size(), below(2)));
  }

  Value multiplied(Value x) {
    const size_t rank = x.type().rank();
    const Shape roles = shuffled(rank);
    Contraction contraction{{}, {}, {roles[0]}, {0}};
    const int64_t size = x.shape()[roles[0]];
    Value other;
    if (chance(2)) {
      std::vector<double> matrix(size * size);
      for (int64_t i = 0; i < size; ++i) matrix[i * (size + 1)] = 1;
      other = literal(array(x.dtype(), {size, size}, matrix));
    } else if (rank > 1 && !chance(3)) {
      other = leaf(x.dtype(), {size, 2, x.shape()[roles[1]]});
      const bool is_batch = chance(2);
      (is_batch ? contraction.lhs_batch_dims : contraction.lhs_contracting_dims).push_back(roles[1]);
      (is_batch ? contraction.rhs_batch_dims : contraction.rhs_contracting_dims).push_back(2);
    } else {
      other = leaf(x.dtype(), {size, 2});
    }
    if (chance(2)) return dot(x, other, contraction, x.dtype());
    std::swap(contraction.lhs_batch_dims, contraction.rhs_batch_dims);
    std::swap(contraction.lhs_contracting_dims, contraction.rhs_contracting_dims);
    return dot(other, x, contraction, x.dtype());
  }

  Value step(Value x) {
    const size_t rank = x.type().rank();
    if (x.type().size() > 200) return part_of(x);
    const int64_t along = rank ? below(static_cast<int64_t>(rank)) : 0;
    switch (below(rank ? 17 : 8)) {
      case 0: return there_and_back(x);
      case 1:
      case 2: return spread(x);
      case 3:
        return reshape(x, chance(3)   ? x.shape().copy()
                          : chance(2) ? Shape{x.type().size()}
                                      : Shape{1, x.type().size()});
      case 8:
      case 9:
      case 10: return transpose(x, shuffled(rank));
      case 11: return reverse(x, {along});
      case 12: return part_of(x);
      case 13: return joined(x, along);
      case 14: return chance(4) ? concatenate({iota(I32, x.shape(), along), convert(x, I32)}, 0) : windowed(x);
      case 15:
      case 16: return multiplied(x);
      default: return elementwise(x);
    }
  }

  std::mt19937 random_;
};

/// The quotient and the remainder that round down, as JAX writes them.
Program floor_division(DType dtype, double divisor) {
  Graph g;
  const Value x = edge_pairs(g, dtype)[0];
  const Value quotient = g.with(Div, x, divisor);
  const Value rest = g.with(Rem, x, divisor);
  const Value is_left = g.with(Ne, rest, 0);
  const Value is_too_high = g.apply(And, {g.with(Ne, g.apply(Sign, {x}), 1), is_left});
  const Value is_too_low = g.apply(And, {g.with(Ne, g.with(Lt, rest, 0), 0), is_left});
  return g.finish({g.apply(Select, {is_too_high, g.with(Sub, quotient, 1), quotient}),
                   g.apply(Select, {is_too_low, g.with(Add, rest, divisor), rest})});
}

}  // namespace

TEST_CASE("every rule agrees with the oracle") {
  std::map<std::string_view, int> uses;
  accy_host* const loaded = host().raw();
  const accy_rules_def& set = *rewrite_api().rule_set(loaded, 0);
  const List<const accy_rule_def*> rules(set.rules, set.rule_count);
  for (const accy_rule_def* rule : rules) {
    if (rule->build) continue;
    for (const DTypeInfo& type : dtypes) {
      Instance instance(view(rule->pattern), type.dtype);
      Value value;
      try {
        value = instance.term();
      } catch (const Error&) {
        continue;  // its operations do not take this type
      }
      Witness(instance.finish({value})).check_into(uses);
    }
  }
  for (const DType dtype : {I8, U8, I32, I64})
    for (const double divisor : {1, 2, 3, 64, 0, -4, -128}) Witness(floor_division(dtype, divisor)).check_into(uses);
  for (uint32_t seed = 0; seed < 3000; ++seed) {
    INFO("seed " << seed);
    Witness(RandomChain(seed).draw()).check_into(uses);
  }
  for (const accy_rule_def* rule : rules) {
    INFO("the rule '" << view(rule->name) << "' never applied");
    CHECK(uses[view(rule->name)] > 0);
  }
}

}  // namespace accy::test
