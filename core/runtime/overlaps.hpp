// Ranges of addresses, and which of them share bytes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace accy::core {

/// The addresses from `begin` up to `end`.
struct Range {
  uint64_t begin = 0;
  uint64_t end = 0;

  bool overlaps(Range other) const { return std::max(begin, other.begin) < std::min(end, other.end); }
  friend auto operator<=>(const Range&, const Range&) = default;
};

/// Tells which of some ranges overlap another. It keeps its memory from use to use.
class Overlaps {
 public:
  void clear() {
    sorted_.clear();
    is_shared_.clear();
  }
  /// The ranges are numbered in this order.
  void add(Range range) {
    if (range.begin < range.end) {
      Entry& entry = sorted_.emplace_back();
      entry.range.begin = range.begin;
      entry.range.end = range.end;
      entry.number = is_shared_.size();
    }
    is_shared_.push_back(false);
  }
  void find() {
    std::ranges::sort(sorted_, {}, [](const Entry& entry) { return entry.range.begin; });
    uint64_t farthest = 0;
    for (size_t i = 0; i < sorted_.size(); ++i) {
      const Range range = sorted_[i].range;
      is_shared_[sorted_[i].number] =
          range.begin < farthest || (i + 1 < sorted_.size() && sorted_[i + 1].range.begin < range.end);
      farthest = std::max(farthest, range.end);
    }
  }
  bool is_shared(size_t number) const { return is_shared_[number]; }

 private:
  struct Entry {
    Range range;
    size_t number;
  };

  std::vector<Entry> sorted_;
  std::vector<char> is_shared_;
};

}  // namespace accy::core
