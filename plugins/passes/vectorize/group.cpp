// The loops over a block's groups, their arithmetic, and the checks of guesses.
#include "group.hpp"

#include <algorithm>

#include "control.hpp"
#include "costs.hpp"
#include "guards.hpp"
#include "phases.hpp"

namespace accy::vectorize {
namespace {

/// The code grows with the square of this.
constexpr int most_nested_versions = 2;

void build_groups(Output& output, Block phase, const Widths& widths, const Facts& facts) {
  KernelBuilder& k = output.k;
  const auto number = [&](int64_t value) { return k.number(DType::I32, value); };
  k.loop(number(0), number(output.threads), number(widths.likely), [&](Term first) {
    const auto general = [&](Term start) { Group(output, widths.general, start, facts).build_general(phase); };
    if (!widths.guesses) return general(first);
    Group(output, widths.likely, first, facts).build_likely(phase, [&] {
      if (widths.likely == widths.general) return general(first);
      k.loop(first, first + widths.likely, number(widths.general), general);
    });
  });
}

/// A short phase checks its guards once for the block, and has masks in the blocks at the edges.
void build_phase(Output& output, Block phase) {
  Widths widths = choose_widths(phase, output.threads, output.target);
  Guards guards;
  if (widths.is_short) {
    Shapes shapes(output.threads, output.target.subgroup_size, widths.likely);
    shapes.analyse(phase);
    guards = check_guards(output.k, phase, shapes, [&](Value value) { return output.terms.at(value); });
  }
  if (!guards.hold) return build_groups(output, phase, widths, {});
  const auto inside = [&] { return build_groups(output, phase, widths, guards.facts), Terms(); };
  output.k.branch(guards.hold, inside, [&] {
    widths.guesses = false;
    return build_groups(output, phase, widths, {}), Terms();
  });
}

}  // namespace

Terms build_block(Output& output, Block block) {
  KernelBuilder& k = output.k;
  const auto define = [&](Values values, const Terms& terms) {
    for (size_t i = 0; i < values.size(); ++i) output.terms[values[i]] = terms[i];
  };
  for (const Op op : block) {
    k.locate(op);
    Terms operands;
    for (const Value operand : op.operands()) operands.push_back(output.terms.at(operand));
    const auto region = [&](size_t index) { return build_block(output, op.block(index)); };
    const auto trip = [&](const Terms& carried) {
      define(Carried(op).current, carried);
      return region(0);
    };
    const auto counted_trip = [&](Term index, const Terms& carried) {
      output.terms[op.block().argument(0)] = index;
      return trip(carried);
    };
    if (op.code() == Code::Yield) return operands;
    if (is_phase(op)) {
      build_phase(output, op.block());
    } else if (op.code() == Code::If) {
      define(op.results(), k.branch(operands[0], [&] { return region(0); }, [&] { return region(1); }));
    } else if (op.code() == Code::For) {
      const Terms initial(operands.begin() + 3, operands.end());
      define(op.results(), k.loop(operands[0], operands[1], operands[2], initial, counted_trip));
    } else {
      define(op.results(), is_loop(op) ? k.repeat(operands, trip) : k.remake(op, operands));
    }
  }
  return {};
}

Group::Group(Output& output, int64_t lanes, Term first_thread, const Facts& facts)
    : output_(output),
      k_(output.k),
      lanes_(lanes),
      first_thread_(first_thread),
      shapes_(output.threads, output.target.subgroup_size, lanes, facts) {}

void Group::build_general(Block phase) {
  shapes_.analyse(phase);
  if (output_.threads % lanes_ == 0) return build(phase, {});
  build(phase, {k_.ramp(DType::I32, lanes_) + first_thread_ < output_.threads});
}

void Group::build_likely(Block phase, Callback<void()> otherwise) {
  if (output_.threads < lanes_) return otherwise();
  const Term is_whole =
      output_.threads % lanes_ == 0 ? k_.bits(DType::I1, 1) : first_thread_ <= output_.threads - lanes_;
  versions_left_ = most_nested_versions + 1;
  with_guesses(phase, is_whole, [&] { return build(phase, {}), Terms(); }, [&] { return otherwise(), Terms(); });
}

// ---- Values ----

void Group::define(Values values, const Terms& terms) {
  for (size_t i = 0; i < values.size(); ++i) define(values[i], terms[i]);
}

Term Group::vector(Value value) {
  const Shape shape = shapes_.of(value);
  const Term lanes = k_.splat(term(value), lanes_);
  return shape.linear && shape.stride != 0 ? lanes + k_.ramp(value.dtype(), lanes_, shape.stride) : lanes;
}

Terms Group::held_like(Values values, Values like) {
  Terms terms;
  for (size_t i = 0; i < values.size(); ++i)
    terms.push_back(shapes_.of(like[i]).linear ? k_.extract(term(values[i]), 0) : vector(values[i]));
  return terms;
}

Term Group::exchange(Term vector, int64_t mask) {
  std::vector<int64_t> partners(lanes_);
  for (int64_t lane = 0; lane < lanes_; ++lane) partners[lane] = lane ^ mask;
  return k_.shuffle(vector, vector, partners);
}

Term Group::across(Code code, Term vector, int64_t run) {
  for (int64_t distance = run / 2; distance > 0; distance /= 2)
    vector = apply(code, {vector, exchange(vector, distance)});
  return vector;
}

void Group::build(Block block, const Mask& mask) {
  for (const Op op : block) {
    k_.locate(op);
    if (is_pure(op)) {
      define(op.result(), compute(op));
    } else if (op.code() == Code::If) {
      define(op.results(), branch(op, mask));
    } else if (is_loop(op)) {
      define(op.results(), loop(op, mask));
    } else if (op.code() != Code::Yield) {
      define(op.results(), effect(op, mask));
    }
  }
}

Term Group::compute(Op op) {
  const DType dtype = op.result().dtype();
  if (op.code() == Code::ThreadIndex) return convert(first_thread_, dtype);
  if (const auto fact = shapes_.facts.find(op.result()); fact != shapes_.facts.end())
    return k_.bits(dtype, fact->second);
  const bool linear = shapes_.of(op.result()).linear;
  Terms operands;
  for (const Value operand : op.operands()) operands.push_back(linear ? term(operand) : vector(operand));
  // So a thread's number in its subgroup is a constant.
  if (shapes_.drops_base(op)) operands[0] = k_.ramp(dtype, linear ? 1 : lanes_, shapes_.of(op.operand(0)).stride);
  return k_.remake(op, operands)[0];
}

// ---- Guesses ----

// Where its operand does not wrap, such an operation is linear in all lanes if it is from the first to the last.
Term Group::is_right(Op guessed) {
  const size_t moving = shapes_.of(guessed.operand(0)).is_uniform() ? 1 : 0;
  const int64_t span = shapes_.of(guessed.operand(moving)).stride * (lanes_ - 1);
  Terms operands;
  for (const Value operand : guessed.operands()) operands.push_back(term(operand));
  const Term first = operands[moving];
  const Term last = first + span;
  const Code code = guessed.code();
  if (code == Code::Eq || code == Code::Ne) {
    const Term distance = operands[1 - moving] - (span > 0 ? first : last);
    return bitcast(distance, unsigned_of(byte_size(distance.dtype()))) > std::abs(span);
  }
  operands[moving] = last;
  const Term at_first = term(guessed.result());
  const Term at_last = k_.remake(guessed, operands)[0];
  const Term in_line = is_comparison(code)
                           ? ~(at_first ^ at_last)
                           : equal(at_last, at_first + shapes_.of(guessed.result()).stride * (lanes_ - 1));
  if (shapes_.never_wraps(shapes_.of(guessed.operand(moving)))) return in_line;
  return in_line & (span > 0 ? first < last : last < first);
}

Term Group::check(const Guesses& guesses) {
  for (const Op op : guesses.early) define(op.result(), compute(op));
  Term all = k_.bits(DType::I1, 1);
  for (const Op op : guesses.guessed) all = all & is_right(op);
  return all;
}

Terms Group::with_guesses(Block region, Term is_whole, Callback<Terms()> likely, Callback<Terms()> otherwise) {
  const Guesses guesses = shapes_.guess(region);
  if (guesses.guessed.empty()) return k_.branch(is_whole, likely, otherwise);
  const int versions = versions_left_--;
  const Terms results = k_.branch(is_whole & check(guesses), likely, [&] {
    shapes_.retract(guesses, region);
    versions_left_ = 0;
    return otherwise();
  });
  shapes_.retract(guesses, region);
  versions_left_ = versions;
  return results;
}

}  // namespace accy::vectorize
