// The radix sort, from the least significant digit, as tensor programs and pipelines both use it.
#pragma once

#include "kernels.hpp"

namespace accy::library {

/// What is sorted: rows of keys, each perhaps with a payload of 32 bits.
struct Sorting {
  /// The columns in which items lie between passes. A key of 32 bits and its payload share a ui64.
  std::vector<DType> packed_dtypes() const;

  int64_t rows;
  Extent length;
  /// Only so many of a key's lowest bits count.
  Extent bits;
  DType key = DType::U32;
  bool has_payload = true;
  /// Takes a key, and gives the unsigned integer that stands for it. Null if that is the key itself.
  Block ascending = {};
};

/// Scalars or vectors. `packed` is there if key and payload can share a ui64.
struct Item {
  Item lane(int64_t number) const;

  Term key, payload, packed;
};

/// Items in a kernel's buffers: packed, or keys and payloads apart, or keys whose payloads are their positions.
class Columns {
 public:
  Columns(const Sorting& sorting, List<Term> buffers) : sorting_(sorting), buffers_(buffers.copy()) {}
  /// In the block's own memory.
  Columns(const Sorting& sorting, KernelBuilder& k, int64_t count);

  Item load(Term index, int64_t lanes = 1, Term mask = {}) const;
  void store(const Item& item, Term index) const;
  /// Asks for the cache line after the one that holds this item.
  void prefetch_after(Term index) const;

 private:
  bool is_packed() const { return byte_size(buffers_[0].dtype()) > byte_size(sorting_.key); }

  const Sorting& sorting_;
  Terms buffers_;
};

/// Up to `width` bits of a key from `shift` on. The worker's sizes include the sorting's bits.
class Digit {
 public:
  Digit(const Worker& worker, const Sorting& sorting, Term shift, Term width);

  /// An i32.
  Term of(const Item& item) const;

 private:
  Block ascending_;
  Term shift_, mask_;
};

struct Pass {
  Values from;
  List<Result> to;
  int64_t number;
  Extent is_needed;
};

/// Takes items through at least one pass. Where only a run knows their count, each is built both as the last and as
/// an earlier one, and the run leaves out what it does not need.
std::vector<Value> run_passes(const Builder& at, const Sorting& sorting, const Extent& count, Values from,
                              List<Result> to, Callback<std::vector<Value>(const Pass&)> launch);

// Both take the columns of the items, and give those of the sorted ones.

/// In vector form.
std::vector<Value> radix_sort_chunks(const Site& site, const Sorting& sorting, Values from, List<Result> to);
/// In thread form.
std::vector<Value> radix_sort_sweeps(const Site& site, const Sorting& sorting, Values from, List<Result> to);

inline std::vector<Value> radix_sort(const Site& site, const Sorting& sorting, Values from, List<Result> to) {
  return (site.launcher.is_threaded() ? radix_sort_sweeps : radix_sort_chunks)(site, sorting, from, to);
}

inline constexpr auto add_each = [](const Terms& a, const Terms& b) {
  Terms sums;
  for (size_t i = 0; i < a.size(); ++i) sums.push_back(a[i] + b[i]);
  return sums;
};

}  // namespace accy::library
