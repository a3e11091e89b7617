// kernel.multiply_pairs may flush subnormal numbers, so a chunk in which one could arise is summed by halves instead.
#include "pairs.hpp"

#include "evaluator.hpp"
#include "records.hpp"

namespace accy::lower {
namespace {

/// A bf16 of at least this magnitude is a multiple of 2^-63. So products, and their sums, are 0 or normal.
constexpr double least_safe = 0x1p-56;

/// Whether any half lies between 0 and `least_safe`. Each sum carries into a half's top bit from a magnitude on.
Term has_tiny_half(Term words) {
  constexpr uint64_t both = 0x10001;
  constexpr uint64_t top = 0x8000;
  const Term magnitudes = words & (top - 1) * both;
  const Term is_nonzero = magnitudes + (top - 1) * both;
  const Term is_safe = magnitudes + (top - float_bits(DType::BF16, least_safe)) * both;
  return words.builder->any(unequal((is_nonzero ^ is_safe) & top * both, 0));
}

}  // namespace

Pairs::Pairs(Frame& frame, DType sums, Axis paired)
    : frame_(frame), k_(frame.k), paired_(paired), has_tiny_(is_float(sums) ? k_.alloc(DType::I1, 1) : Term()) {}

Place Pairs::first_term(const Place& place) const { return place.at(paired_, place.counters[paired_.slot].value * 2); }

void Pairs::start_chunk() const {
  if (has_tiny_) k_.store(k_.number(DType::I1, 0), has_tiny_, frame_.index(0));
}

Term Pairs::words_at(NodeId factor, const Place& place) const {
  const Term first = first_term(place).counters[paired_.slot].value;
  const auto bits_at = [&](const Place& terms) {
    return bitcast(k_.splat(Evaluator(frame_, terms).value(factor), terms.lanes), DType::U32);
  };
  if (place.vector_axis != paired_.bit())
    return words_of(bits_at(place.at(paired_, first)), bits_at(place.at(paired_, first + 1)));
  const Term run = bits_at(place.at(paired_, first, 2 * place.lanes));
  return words_of(field_of(run, 0, 2), field_of(run, 1, 2));
}

Term Pairs::words_of(Term low, Term high) const {
  if (!has_tiny_) return (low & 0xffff) | high << 16;
  const Term words = low >> 16 | high;
  k_.when(has_tiny_half(words), [&] { k_.store(k_.number(DType::I1, 1), has_tiny_, frame_.index(0)); });
  return words;
}

Terms Pairs::sum(const Terms& zeros, Callback<Terms(const Terms&)> add_terms) {
  if (!has_tiny_) return add_terms(zeros);
  const auto by_halves = [&] {
    return k_.loop(frame_.index(0), frame_.index(32), frame_.index(16), zeros, [&](Term shift, const Terms& before) {
      shift_ = convert(shift, DType::U32);
      const Terms after = add_terms(before);
      shift_ = {};
      return after;
    });
  };
  return k_.branch(k_.load(has_tiny_, frame_.index(0), 1), by_halves, [&] { return add_terms(zeros); });
}

Term Pairs::multiply_add(Term a, Term b, Term sum) const {
  if (!shift_) return k_.lanewise(Code::MultiplyPairs, {a, b, sum});
  const auto half = [&](Term words) { return bitcast(words << shift_ & 0xffff0000, DType::F32); };
  return fma(half(a), half(b), sum);
}

}  // namespace accy::lower
