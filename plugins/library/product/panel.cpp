// Unit i of a stage's word w lies in line w + 4 i, and lines are two words longer than their units. So the threads of a
// subgroup meet different banks of shared memory, both when they turn a factor round and when they read four lines.
#include "panel.hpp"

#include <algorithm>
#include <numeric>

namespace accy::library {

Panel::Panel(const Worker& worker, const Tiling& tiling, const Factor& factor, Term buffer, Term matrix, Term first,
             int64_t extent)
    : k_(worker.k),
      tiling_(tiling),
      factor_(factor),
      buffer_(buffer),
      start_(matrix * (factor.width() * factor.terms())),
      first_(first),
      extent_(extent),
      pitch_(extent + 2 * tiling.units_in_word()),
      chunk_units_(tiling.units_in_word()),
      shared_(k_.alloc(tiling.unit, 2 * tiling.lines() * pitch_)) {
  const int64_t units = extent * tiling.lines() / tiling.threads();  // of each thread
  if (factor.has_terms_first()) chunk_units_ = std::min(word_bytes / byte_size(tiling.element), units);
  for (int64_t chunk = 0; chunk < units / chunk_units_; ++chunk) {
    // The chunks of one thread differ by constants, which become the offsets of instructions.
    const int64_t side_by_side = factor.has_terms_first() ? extent / chunk_units_ : words_in_stage;
    const auto [slow, fast] = divide(worker.member, side_by_side);
    const Term outer = slow + chunk * tiling.threads() / side_by_side;
    if (factor.has_terms_first()) {
      const auto [in_word, word] = divide(outer, words_in_stage);
      chunks_.push_back({outer, fast * chunk_units_, word * tiling.units_in_word() + in_word});
    } else {
      chunks_.push_back({fast, outer, fast * chunk_units_});
    }
  }
}

/// Neighbours in memory. A place past the end repeats an earlier one, since its results are never stored.
Terms Panel::load_elements(Term term, Term place, int64_t count) const {
  const bool along_places = factor_.has_terms_first();
  const int64_t row_length = along_places ? factor_.width() : factor_.terms();
  const int64_t lanes = std::gcd(row_length, count);
  const bool has_spare_terms = tiling_.parts * tiling_.stages * tiling_.stage_terms() > factor_.terms();
  const bool has_spare_places = factor_.width() % extent_ != 0;
  Terms elements;
  for (int64_t done = 0; done < count; done += lanes) {
    const Term wanted = along_places ? term : term + done;
    const Term its_term = has_spare_terms ? minimum(wanted, factor_.terms() - (along_places ? 1 : lanes)) : wanted;
    Term its_place = first_ + (along_places ? place + done : place);
    if (has_spare_places) its_place = minimum(its_place, factor_.width() - (along_places ? lanes : 1));
    const Term index =
        along_places ? start_ + its_place + its_term * row_length : start_ + its_place * row_length + its_term;
    const Term loaded = k_.load(buffer_, index, lanes, {.aligned = lanes});
    for (int64_t lane = 0; lane < lanes; ++lane) {
      const Term element = k_.extract(loaded, lane);
      elements.push_back(has_spare_terms ? select(wanted < factor_.terms(), element, 0) : element);
    }
  }
  return elements;
}

Term Panel::unit_of(Term low, Term high) const {
  if (!tiling_.uses_matrices) return convert(low, tiling_.unit);
  const auto widened = [](Term half) { return convert(bitcast(half, DType::U16), DType::U32); };
  return widened(low) | widened(high) << 16;
}

Terms Panel::fetch(Term first_term) const {
  const int64_t span = tiling_.terms_in_unit();
  Terms units;
  for (const Chunk& chunk : chunks_) {
    const Term term = first_term + chunk.unit * span;
    if (factor_.has_terms_first()) {
      const Terms low = load_elements(term, chunk.place, chunk_units_);
      const Terms high = span == 1 ? low : load_elements(term + 1, chunk.place, chunk_units_);
      for (int64_t i = 0; i < chunk_units_; ++i) units.push_back(unit_of(low[i], high[i]));
    } else {
      const Terms elements = load_elements(term, chunk.place, chunk_units_ * span);
      for (int64_t i = 0; i < chunk_units_; ++i)
        units.push_back(unit_of(elements[i * span], elements[(i + 1) * span - 1]));
    }
  }
  return units;
}

void Panel::keep(const Terms& units, Term half) const {
  List<Term> rest = units;
  for (const Chunk& chunk : chunks_) {
    const Term index = half * (tiling_.lines() * pitch_) + (chunk.line * pitch_ + chunk.place);
    if (factor_.has_terms_first())
      k_.store(k_.pack(rest.first(chunk_units_)), shared_, index, {.aligned = chunk_units_});
    else
      k_.store(k_.pack(rest.first(chunk_units_)), shared_, index, {.stride = words_in_stage * pitch_});
    rest = rest.subspan(chunk_units_);
  }
}

Terms Panel::read(Term half, Term line, const Places& places) const {
  const Term index = half * (tiling_.lines() * pitch_) + places.first + line * pitch_;
  Terms units;
  for (int64_t number = 0; number < places.count; number += places.run) {
    const int64_t aligned = std::min(places.run, tiling_.units_in_word());
    const Term run = k_.load(shared_, index + places.offset(number), places.run, {.aligned = aligned});
    for (int64_t lane = 0; lane < places.run; ++lane) units.push_back(k_.extract(run, lane));
  }
  return units;
}

}  // namespace accy::library
