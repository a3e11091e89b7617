// Loops over the piece of a cut axis that a box or a chunk has.
#pragma once

#include "frame.hpp"

namespace accy::lower {

/// Iterations [begin, begin + count) of an axis, where `count` is one of the cut's two lengths.
struct Stretch {
  Stretch() = default;
  Stretch(const Frame& frame, Cut cut, Term first)
      : cut(cut),
        begin(cut.pieces() == 1 ? frame.index(0) : first),
        count(cut.last_length() == cut.length ? frame.index(cut.length)
                                              : minimum(cut.axis.extent - begin, cut.length)) {}
  Stretch(const Frame& frame, Axis whole) : Stretch(frame, {whole, whole.extent}, {}) {}

  Cut cut = {};
  Term begin, count;
};

/// Whole steps run in a loop, and the rest is one shorter step. `body` gets the distance from the stretch's begin, the
/// length of the step, and what is carried.
inline Terms in_steps(Frame& frame, const Stretch& stretch, int64_t step, Terms carried,
                      Callback<Terms(Term, int64_t, const Terms&)> body) {
  const int64_t usual = stretch.cut.length;
  const int64_t last = stretch.cut.last_length();
  const Term whole = last == usual
                         ? stretch.count - usual % step
                         : select(equal(stretch.count, usual), frame.index(usual - usual % step), last - last % step);
  if (usual >= step) {
    carried = frame.k.loop(frame.index(0), whole, frame.index(step), carried,
                           [&](Term offset, const Terms& before) { return body(offset, step, before); });
  }
  const auto finish = [&](int64_t length) {
    const auto rest = [&] { return body(whole, length % step, carried); };
    if (length % step == 0) return;
    carried = usual % step == last % step ? rest()
                                          : frame.k.branch(equal(stretch.count, length), rest, [&] { return carried; });
  };
  finish(usual);
  if (usual % step != last % step) finish(last);
  return carried;
}

inline void in_steps(Frame& frame, const Stretch& stretch, int64_t step, Callback<void(Term, int64_t)> body) {
  in_steps(frame, stretch, step, {}, [&](Term offset, int64_t length, const Terms&) {
    body(offset, length);
    return Terms();
  });
}

}  // namespace accy::lower
