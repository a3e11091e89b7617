// Vector operations on values that are held in pieces. All of a value's pieces but the last have the full width.
#pragma once

#include <limits>

#include "common/rounding.hpp"
#include "kernel_builder/kernel_builder.hpp"

namespace accy {

struct Widths {
  /// Of a piece. By default nothing is split.
  int64_t lanes = std::numeric_limits<int32_t>::max();
  /// Where pieces are scalars: the most bytes that one aligned access may move for 2 or 4 of them.
  int64_t bundle_bytes = 0;
};

/// Where a load or a store goes.
struct Place {
  Term buffer;
  List<Term> index;
  List<Term> mask;  // empty without one
  Access access;
};

class Splitter {
 public:
  Splitter(KernelBuilder& k, const Widths& widths) : k_(k), widths_(widths) {}

  int64_t piece_count(int64_t lanes) const { return divide_up(lanes, widths_.lanes); }

  Terms constant(Attribute elements) const;
  Terms splat(Term scalar, int64_t lanes) const;
  /// `sources` may have any lengths, and `lanes` counts through them all.
  Terms shuffle(List<Term> sources, Ints lanes) const;
  Terms pack(List<Term> sources) const;
  Term any(List<Term> mask) const;
  Terms load(const Place& from, int64_t lanes) const;
  void store(List<Term> value, const Place& to) const;

 private:
  /// Makes each piece of a value from its first lane and its length.
  Terms each_piece(int64_t lanes, Callback<Term(int64_t, int64_t)> make) const;
  /// Cuts an access of so many lanes into those that the target has.
  void each_access(const Place& place, int64_t lanes,
                   Callback<void(Term index, int64_t first, int64_t count, const Access&)> make) const;

  KernelBuilder& k_;
  Widths widths_;
};

}  // namespace accy
