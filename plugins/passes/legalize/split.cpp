// Splits lane movements and memory accesses into pieces.
#include "split.hpp"

#include <algorithm>
#include <numeric>

namespace accy {
namespace {

/// A lane of a vector, or a scalar.
struct Pick {
  Term source;
  int64_t lane;
};

/// The distinct sources, in the order of their first use.
Terms sources_of(List<Pick> picks) {
  Terms sources;
  for (const Pick& pick : picks)
    if (std::none_of(sources.begin(), sources.end(), [&](Term known) { return known.value == pick.source.value; }))
      sources.push_back(pick.source);
  return sources;
}

/// The sources, if the picks are all their lanes in order.
Terms whole_parts(List<Pick> picks) {
  Terms parts;
  for (size_t i = 0; i < picks.size();) {
    parts.push_back(picks[i].source);
    for (int64_t lane = 0, lanes = parts.back().lanes(); lane < lanes; ++lane, ++i)
      if (i == picks.size() || picks[i].source.value != parts.back().value || picks[i].lane != lane) return {};
  }
  return parts;
}

/// One vector of the picked lanes. It takes a single shuffle if they come from two sources.
Term collect(KernelBuilder& k, List<Pick> picks) {
  if (const Terms parts = whole_parts(picks); !parts.empty()) return k.pack(parts);
  const Terms sources = sources_of(picks);
  // Each further source is shuffled into the result so far, where the earlier lanes are in their places.
  Term result = sources[0];
  std::vector<int64_t> lanes(picks.size());
  for (size_t i = 0; i < picks.size(); ++i) lanes[i] = picks[i].source.value == result.value ? picks[i].lane : 0;
  if (sources.size() == 1) return k.shuffle(result, result, lanes);
  for (const Term source : List<Term>(sources).subspan(1)) {
    for (size_t i = 0; i < picks.size(); ++i)
      if (picks[i].source.value == source.value) lanes[i] = result.lanes() + picks[i].lane;
    result = k.shuffle(result, source, lanes);
    std::iota(lanes.begin(), lanes.end(), 0);
  }
  return result;
}

std::vector<Pick> all_lanes(List<Term> sources) {
  std::vector<Pick> picks;
  for (const Term source : sources)
    for (int64_t lane = 0, lanes = source.lanes(); lane < lanes; ++lane) picks.push_back({source, lane});
  return picks;
}

}  // namespace

Terms Splitter::each_piece(int64_t lanes, Callback<Term(int64_t, int64_t)> make) const {
  Terms pieces;
  for (int64_t first = 0; first < lanes; first += widths_.lanes)
    pieces.push_back(make(first, std::min(widths_.lanes, lanes - first)));
  return pieces;
}

Terms Splitter::constant(Attribute elements) const {
  const Type type = elements.type();
  if (elements.is_splat()) return splat(k_.bits(type.dtype(), elements.bits()), type.size());
  const Term whole = k_.constant(elements);
  return each_piece(type.size(), [&](int64_t first, int64_t count) { return k_.slice(whole, first, count); });
}

Terms Splitter::splat(Term scalar, int64_t lanes) const {
  return each_piece(lanes, [&](int64_t, int64_t count) { return k_.splat(scalar, count); });
}

Terms Splitter::shuffle(List<Term> sources, Ints lanes) const {
  const std::vector<Pick> available = all_lanes(sources);
  return each_piece(std::ssize(lanes), [&](int64_t first, int64_t count) {
    std::vector<Pick> picks;
    for (const int64_t lane : lanes.subspan(first, count)) picks.push_back(available.at(lane));
    return collect(k_, picks);
  });
}

Terms Splitter::pack(List<Term> sources) const {
  const std::vector<Pick> picks = all_lanes(sources);
  return each_piece(std::ssize(picks),
                    [&](int64_t first, int64_t count) { return collect(k_, List<Pick>(picks).subspan(first, count)); });
}

Term Splitter::any(List<Term> mask) const {
  const bool ragged = mask.back().lanes() != mask.front().lanes();
  Term merged = mask.front();
  for (size_t i = 1; i < mask.size() - (ragged ? 1 : 0); ++i) merged = merged | mask[i];
  return ragged ? k_.any(merged) | k_.any(mask.back()) : k_.any(merged);
}

void Splitter::each_access(const Place& place, int64_t lanes,
                           Callback<void(Term, int64_t, int64_t, const Access&)> make) const {
  const bool listed = place.index.size() > 1 || place.index[0].lanes() > 1;
  const bool may_bundle = !listed && place.mask.empty() && place.access.stride == 1;
  const int64_t element_bytes = byte_size(place.buffer.dtype());
  for (int64_t first = 0, count = 0; first < lanes; first += count) {
    const int64_t piece = first / widths_.lanes;
    const int64_t offset = first * place.access.stride;
    Access access = place.access;
    access.aligned = listed ? 1 : std::gcd(access.aligned, offset);
    if (!place.mask.empty()) access.mask = place.mask[piece];
    count = std::min(widths_.lanes, lanes - first);
    for (const int64_t bundle : {2, 4, 8, 16})
      if (may_bundle && bundle * element_bytes <= widths_.bundle_bytes && first + bundle <= lanes &&
          access.aligned % bundle == 0)
        count = bundle;
    make(listed ? place.index[piece] : place.index[0] + offset, first, count, access);
  }
}

Terms Splitter::load(const Place& from, int64_t lanes) const {
  Terms pieces;
  each_access(from, lanes, [&](Term index, int64_t, int64_t count, const Access& access) {
    const Term loaded = k_.load(from.buffer, index, count, access);
    if (count <= widths_.lanes) return pieces.push_back(loaded);
    for (int64_t lane = 0; lane < count; ++lane) pieces.push_back(k_.extract(loaded, lane));
  });
  return pieces;
}

void Splitter::store(List<Term> value, const Place& to) const {
  const int64_t lanes = (std::ssize(value) - 1) * widths_.lanes + value.back().lanes();
  each_access(to, lanes, [&](Term index, int64_t first, int64_t count, const Access& access) {
    const bool bundled = count > widths_.lanes;
    k_.store(bundled ? k_.pack_verbatim(value.subspan(first, count)) : value[first / widths_.lanes], to.buffer, index,
             access);
  });
}

}  // namespace accy
