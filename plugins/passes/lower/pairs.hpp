// The arithmetic of a product whose factors are packed two terms to a word.
#pragma once

#include "frame.hpp"

namespace accy::lower {

/// In the places that it is given, the counter of the paired axis counts words.
class Pairs {
 public:
  Pairs(Frame& frame, DType sums, Axis paired);

  /// The same place, counted in terms.
  Place first_term(const Place& place) const;
  /// Comes before a chunk's factors are packed.
  void start_chunk() const;
  Term words_at(NodeId factor, const Place& place) const;

  /// `add_terms` goes through the chunk, with `multiply_add`.
  Terms sum(const Terms& zeros, Callback<Terms(const Terms&)> add_terms);
  Term multiply_add(Term a, Term b, Term sum) const;

 private:
  Term words_of(Term low, Term high) const;

  Frame& frame_;
  KernelBuilder& k_;
  Axis paired_;
  Term has_tiny_;  // for floats, a buffer: whether the chunk has a factor that might lead to subnormal numbers
  Term shift_;     // while such a chunk is summed: what brings the current halves to the top
};

}  // namespace accy::lower
