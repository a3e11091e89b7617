// One factor's share of a stage, on its way from global memory through shared memory to the threads.
//
// In shared memory a line has one unit of each of the tile's rows or columns, however the factor lies. There is room
// for two stages, so that one is filled while the other is read.
#pragma once

#include <bit>

#include "launcher/launcher.hpp"
#include "tiling.hpp"

namespace accy::library {

/// The quotient and the remainder of an index by a power of two.
inline std::pair<Term, Term> divide(Term index, int64_t divisor) {
  return {index >> std::countr_zero(static_cast<uint64_t>(divisor)), index & (divisor - 1)};
}

/// Some of a line's places: runs of neighbours, which are a fixed distance apart.
struct Places {
  /// Of the one with this number, from the first.
  int64_t offset(int64_t number) const { return number / run * distance + number % run; }

  Term first;
  int64_t count, run, distance;
};

class Panel {
 public:
  /// The panel holds `extent` rows or columns of the matrix `matrix` in `buffer`, from number `first` on.
  Panel(const Worker& worker, const Tiling& tiling, const Factor& factor, Term buffer, Term matrix, Term first,
        int64_t extent);

  /// Loads this thread's share of the stage that starts at this term. Terms past the end are zero.
  Terms fetch(Term first_term) const;
  /// Stores what `fetch` gave into half 0 or 1.
  void keep(const Terms& units, Term half) const;
  /// Two panels have the same unit in the same line.
  Terms read(Term half, Term line, const Places& places) const;

 private:
  /// Units that a thread moves together: along a line if the factor has its terms first, and else across lines.
  struct Chunk {
    Term line, place, unit;  // of the first
  };

  Terms load_elements(Term term, Term place, int64_t count) const;
  Term unit_of(Term low, Term high) const;

  KernelBuilder& k_;
  const Tiling& tiling_;
  const Factor& factor_;
  Term buffer_, start_, first_;
  int64_t extent_;
  int64_t pitch_;
  int64_t chunk_units_;
  std::vector<Chunk> chunks_;
  Term shared_;
};

}  // namespace accy::library
