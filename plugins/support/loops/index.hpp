// Symbolic indices: sums of multiples of atoms, each of which has a known range.
#pragma once

#include <accy/base.hpp>
#include <compare>
#include <deque>
#include <map>

namespace accy::loops {

using AtomId = uint32_t;
using PointId = uint32_t;
/// One bit for each loop of a nest. The outermost has bit 0.
using AxisSet = uint64_t;

struct Index {
  struct Summand {
    AtomId atom;
    int64_t factor;
    friend auto operator<=>(const Summand&, const Summand&) = default;
  };

  Index(int64_t offset = 0) : offset(offset) {}
  bool is_constant() const { return summands.empty(); }
  int64_t factor_of(AtomId atom) const;
  friend auto operator<=>(const Index&, const Index&) = default;

  int64_t offset;
  std::vector<Summand> summands;  // ordered by atom; no factor is 0
};

Index operator+(const Index& a, const Index& b);
Index operator*(Index a, int64_t factor);
inline Index operator-(const Index& a, const Index& b) { return a + b * -1; }

/// An index for each dimension of a tensor. It may lie outside the tensor.
using Point = std::vector<Index>;

/// Both ends are included.
struct Range {
  int64_t low;
  int64_t high;
  bool within(Range other) const { return low >= other.low && high <= other.high; }
  friend auto operator<=>(const Range&, const Range&) = default;
};

struct Atom {
  enum class Kind : uint8_t { Axis, Data, Quotient, Remainder };

  Kind kind;
  uint32_t id = 0;  // of an Axis, its place in the nest; of Data, whatever its maker chose
  Range range = {};
  Index dividend = {};  // never negative
  int64_t divisor = 0;
  AxisSet axes = 0;  // that it varies along
  int depth = 0;     // of nested divisions
  friend auto operator<=>(const Atom&, const Atom&) = default;
};

/// Makes atoms and points, each once, and simplifies the indices built on them.
class Indices {
 public:
  struct Division {
    Index quotient;
    Index remainder;
  };

  /// The counter of a loop.
  Index axis(uint32_t slot, int64_t extent);
  /// A value that is computed from the program's data.
  Index data(uint32_t id, Range range, AxisSet axes);
  /// Rounds down.
  Division divide(const Index& dividend, int64_t divisor);
  /// The row-major position of a point, and the reverse.
  Index flatten(const Point& point, Ints shape) const;
  Point unflatten(Index position, Ints shape);

  const Atom& atom(AtomId id) const { return atoms_[id]; }
  Range range(const Index& index) const {
    return range(index, [](const Atom& atom) { return atom.range; });
  }
  /// For one who knows more of the atoms than their own ranges say.
  template <class RangeOf>
  Range range(const Index& index, const RangeOf& range_of) const {
    Range sum{index.offset, index.offset};
    for (const auto& [id, factor] : index.summands) {
      const Range of_atom = range_of(atom(id));
      sum.low += factor * (factor > 0 ? of_atom.low : of_atom.high);
      sum.high += factor * (factor > 0 ? of_atom.high : of_atom.low);
    }
    return sum;
  }
  AxisSet axes(const Index& index) const;
  AxisSet axes(const Point& point) const;
  int depth(const Index& index) const;
  /// Visits each atom of an index, and those inside its divisions.
  void visit_atoms(const Index& index, Callback<void(const Atom&)> visit) const;

  PointId intern(Point point);
  const Point& point(PointId id) const { return *points_[id]; }

 private:
  Index make(const Atom& atom);
  Index rejoin_divisions(Index index) const;

  std::deque<Atom> atoms_;
  std::map<Atom, AtomId> atom_ids_;
  std::vector<const Point*> points_;
  std::map<Point, PointId> point_ids_;
};

}  // namespace accy::loops
