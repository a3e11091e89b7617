// Arithmetic on symbolic indices.
#include "index.hpp"

#include <algorithm>
#include <numeric>

namespace accy::loops {
namespace {

int64_t floor_divide(int64_t a, int64_t b) { return a / b - (a % b < 0 ? 1 : 0); }

/// Splits an index into factor * quotient + rest, where the rest has the summands that `factor` does not divide.
Indices::Division take_multiples(const Index& index, int64_t factor) {
  Indices::Division parts{0, index.offset};
  for (const auto& summand : index.summands) {
    if (summand.factor % factor == 0) {
      parts.quotient.summands.push_back({summand.atom, summand.factor / factor});
    } else {
      parts.remainder.summands.push_back(summand);
    }
  }
  return parts;
}

Index index_of(AtomId atom) {
  Index index;
  index.summands.push_back({atom, 1});
  return index;
}

}  // namespace

int64_t Index::factor_of(AtomId atom) const {
  const auto found = std::ranges::find(summands, atom, &Summand::atom);
  return found == summands.end() ? 0 : found->factor;
}

Index operator+(const Index& a, const Index& b) {
  Index sum(a.offset + b.offset);
  auto other = b.summands.begin();
  for (auto summand : a.summands) {
    while (other != b.summands.end() && other->atom < summand.atom) sum.summands.push_back(*other++);
    if (other != b.summands.end() && other->atom == summand.atom) summand.factor += (other++)->factor;
    if (summand.factor != 0) sum.summands.push_back(summand);
  }
  sum.summands.insert(sum.summands.end(), other, b.summands.end());
  return sum;
}

Index operator*(Index a, int64_t factor) {
  if (factor == 0) return 0;
  a.offset *= factor;
  for (auto& summand : a.summands) summand.factor *= factor;
  return a;
}

Index Indices::make(const Atom& atom) {
  const auto [entry, is_new] = atom_ids_.try_emplace(atom, atoms_.size());
  if (is_new) atoms_.push_back(atom);
  return index_of(entry->second);
}

Index Indices::axis(uint32_t slot, int64_t extent) {
  if (extent == 1) return 0;
  return make({.kind = Atom::Kind::Axis, .id = slot, .range = {0, extent - 1}, .axes = AxisSet{1} << slot});
}

Index Indices::data(uint32_t id, Range range, AxisSet axes) {
  if (range.low == range.high) return range.low;
  return make({.kind = Atom::Kind::Data, .id = id, .range = range, .axes = axes});
}

Indices::Division Indices::divide(const Index& dividend, int64_t divisor) {
  // Takes out what `factor` divides, so that the rest starts within [0, factor).
  const auto reduce = [this](const Index& index, int64_t factor) {
    Division parts = take_multiples(index, factor);
    parts.quotient.offset = floor_divide(range(parts.remainder).low, factor);
    parts.remainder.offset -= parts.quotient.offset * factor;
    return parts;
  };
  const auto [whole, rest] = reduce(dividend, divisor);
  const int64_t highest = range(rest).high;
  if (highest < divisor) return {whole, rest};

  // (g * a + b) / (g * d) is a / d where b is in [0, g). The largest such g leaves the least to divide.
  std::vector<int64_t> common;
  for (const auto& summand : rest.summands) common.push_back(std::gcd(summand.factor, divisor));
  std::ranges::sort(common, std::greater());
  for (const int64_t factor : common) {
    if (factor == 1) break;
    const auto [high_part, low_part] = reduce(rest, factor);
    if (range(low_part).high >= factor) continue;
    const auto [quotient, remainder] = divide(high_part, divisor / factor);
    return {whole + quotient, remainder * factor + low_part};
  }

  // The two atoms are always made together, so a remainder's number follows its quotient's.
  Atom atom{.kind = Atom::Kind::Quotient,
            .range = {0, highest / divisor},
            .dividend = rest,
            .divisor = divisor,
            .axes = axes(rest),
            .depth = depth(rest) + 1};
  const Index quotient = make(atom);
  atom.kind = Atom::Kind::Remainder;
  atom.range = {0, divisor - 1};
  return {whole + quotient, make(atom)};
}

/// Turns (x / d) * d + x % d back into x.
Index Indices::rejoin_divisions(Index index) const {
  for (size_t i = index.summands.size(); i-- > 0;) {
    const auto [id, factor] = index.summands[i];
    const Atom& remainder = atom(id);
    if (remainder.kind != Atom::Kind::Remainder || index.factor_of(id - 1) != factor * remainder.divisor) continue;
    index = index + (remainder.dividend - index_of(id) - index_of(id - 1) * remainder.divisor) * factor;
    i = index.summands.size();
  }
  return index;
}

Index Indices::flatten(const Point& point, Ints shape) const {
  Index position;
  for (size_t i = 0; i < shape.size(); ++i)
    if (shape[i] != 1) position = position * shape[i] + point[i];
  return rejoin_divisions(std::move(position));
}

Point Indices::unflatten(Index position, Ints shape) {
  Point point(shape.size());
  const size_t first = std::ranges::find_if(shape, [](int64_t extent) { return extent != 1; }) - shape.begin();
  if (first == shape.size()) return point;
  for (size_t i = shape.size() - 1; i > first; --i) {
    if (shape[i] == 1) continue;
    auto [quotient, remainder] = divide(position, shape[i]);
    point[i] = std::move(remainder);
    position = std::move(quotient);
  }
  point[first] = std::move(position);
  return point;
}

AxisSet Indices::axes(const Index& index) const {
  AxisSet all = 0;
  for (const auto& summand : index.summands) all |= atom(summand.atom).axes;
  return all;
}

AxisSet Indices::axes(const Point& point) const {
  AxisSet all = 0;
  for (const Index& index : point) all |= axes(index);
  return all;
}

int Indices::depth(const Index& index) const {
  int deepest = 0;
  for (const auto& summand : index.summands) deepest = std::max(deepest, atom(summand.atom).depth);
  return deepest;
}

void Indices::visit_atoms(const Index& index, Callback<void(const Atom&)> visit) const {
  std::vector<AtomId> found;
  const auto add = [&found](const Index& part) {
    for (const auto& summand : part.summands)
      if (std::ranges::find(found, summand.atom) == found.end()) found.push_back(summand.atom);
  };
  add(index);
  for (size_t next = 0; next < found.size();) {
    const Atom& current = atom(found[next++]);
    visit(current);
    add(current.dividend);
  }
}

PointId Indices::intern(Point point) {
  const auto [entry, is_new] = point_ids_.try_emplace(std::move(point), points_.size());
  if (is_new) points_.push_back(&entry->first);
  return entry->second;
}

}  // namespace accy::loops
