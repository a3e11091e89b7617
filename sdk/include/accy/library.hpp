// Sorts and scans of any length, as steps of a pipeline or as pipelines of their own (docs/library.md).
//
//   define_pipeline(module, "sorted_sums", [](Pipeline& p, In<float> x, Out<float> y) {
//     const Out<float> sorted = p.temporary<float>(p.size(x));
//     sort(p, x, sorted);
//     inclusive_scan(p, sorted, y);
//   });
#pragma once

#include <optional>

#include "dialects/library.h"
#include "pipeline.hpp"

namespace accy::kernel {

struct SortOptions {
  /// Unsigned keys are compared by so many of their lowest bits, which takes fewer passes.
  std::optional<Size> bits = {};
  bool descending = false;
};

namespace detail {

template <class Key>
void add_sort(Pipeline& p, std::string_view step, const SortOptions& options, std::vector<Value> operands) {
  static_assert(sizeof(Key) == 4 || sizeof(Key) == 8, "keys have 32 or 64 bits");
  operands.insert(operands.begin(), options.bits.value_or(Size(8 * sizeof(Key))).in(p.site));
  p.site.at.create(step, operands, {}, {named("descending", p.site.at.boolean(options.descending))});
}

inline void add_scan(Pipeline& p, Value terms, Value results, Reduction kind, bool exclusive) {
  if (kind != Reduction::Add && kind != Reduction::Min && kind != Reduction::Max)
    throw Error(ACCY_ERROR_INVALID_ARGUMENT, "a scan adds, or takes the minimum or the maximum");
  const Builder& at = p.site.at;
  at.create(ACCY_SCAN_RUNNING, {terms, results}, {},
            {named("kind", at.string(name_of(kind))), named("exclusive", at.boolean(exclusive))});
}

}  // namespace detail

// ---- Steps. A sort is stable. Floats' zeros are equal, and NaNs come last. ----

template <class Key>
void sort(Pipeline& p, const In<Key>& keys, const Out<Key>& sorted, const SortOptions& options = {}) {
  detail::add_sort<Key>(p, ACCY_SORT_KEYS, options, {keys.buffer, sorted.buffer});
}

template <class Key, class T>
void sort_pairs(Pipeline& p, const In<Key>& keys, const In<T>& values, const Out<Key>& sorted_keys,
                const Out<T>& sorted_values, const SortOptions& options = {}) {
  detail::add_sort<Key>(p, ACCY_SORT_PAIRS, options,
                        {keys.buffer, values.buffer, sorted_keys.buffer, sorted_values.buffer});
}

/// sorted[i] is keys[order[i]].
template <class Key>
void sort_order(Pipeline& p, const In<Key>& keys, const Out<Key>& sorted, const Out<int32_t>& order,
                const SortOptions& options = {}) {
  detail::add_sort<Key>(p, ACCY_SORT_ORDER, options, {keys.buffer, sorted.buffer, order.buffer});
}

/// Sorts keys that are below `count`, which is the length of `starts`. starts[c] is the number of keys below c.
inline void sort_into_buckets(Pipeline& p, const In<uint32_t>& keys, const Size& count, const Out<int32_t>& order,
                              const Out<int32_t>& starts) {
  p.site.at.create(ACCY_SORT_BUCKETS, {count.in(p.site), keys.buffer, order.buffer, starts.buffer}, {});
}

/// A source and a destination of `gather`.
struct Gathered {
  template <class T>
  Gathered(const In<T>& from, const Out<T>& to) : from(from.buffer), to(to.buffer) {}

  Value from, to;
};

/// to[i] = from[order[i]] for each of the arrays, in one launch. All are as long as `order`.
inline void gather(const Pipeline& p, const In<int32_t>& order, std::initializer_list<Gathered> arrays) {
  std::vector<Value> operands{order.buffer};
  for (const Gathered& array : arrays) operands.push_back(array.from);
  for (const Gathered& array : arrays) operands.push_back(array.to);
  p.site.at.create(ACCY_SORT_GATHER, operands, {});
}

/// results[i] is the sum, the minimum or the maximum of terms[0] to terms[i].
template <class T>
void inclusive_scan(Pipeline& p, const In<T>& terms, const Out<T>& results, Reduction kind = Reduction::Add) {
  detail::add_scan(p, terms.buffer, results.buffer, kind, false);
}

/// Likewise, of terms[0] to terms[i - 1]. The first result is 0, or the greatest or the least T.
template <class T>
void exclusive_scan(Pipeline& p, const In<T>& terms, const Out<T>& results, Reduction kind = Reduction::Add) {
  detail::add_scan(p, terms.buffer, results.buffer, kind, true);
}

// ---- Pipelines of one step, which take that step's buffers ----

template <class Key>
auto define_sort(Module module, std::string_view name, const SortOptions& options = {}) {
  const auto body = [&](Pipeline& p, const In<Key>& keys, const Out<Key>& sorted) { sort(p, keys, sorted, options); };
  return define_pipeline(module, name, body, {"keys", "sorted"});
}

template <class Key, class T>
auto define_sort_pairs(Module module, std::string_view name, const SortOptions& options = {}) {
  const auto body = [&](Pipeline& p, const In<Key>& keys, const In<T>& values, const Out<Key>& sorted_keys,
                        const Out<T>& sorted_values) {
    sort_pairs(p, keys, values, sorted_keys, sorted_values, options);
  };
  return define_pipeline(module, name, body, {"keys", "values", "sorted_keys", "sorted_values"});
}

template <class Key>
auto define_sort_order(Module module, std::string_view name, const SortOptions& options = {}) {
  const auto body = [&](Pipeline& p, const In<Key>& keys, const Out<Key>& sorted, const Out<int32_t>& order) {
    sort_order(p, keys, sorted, order, options);
  };
  return define_pipeline(module, name, body, {"keys", "sorted", "order"});
}

template <class T>
auto define_inclusive_scan(Module module, std::string_view name, Reduction kind = Reduction::Add) {
  const auto body = [&](Pipeline& p, const In<T>& x, const Out<T>& y) { inclusive_scan(p, x, y, kind); };
  return define_pipeline(module, name, body, {"terms", "results"});
}

template <class T>
auto define_exclusive_scan(Module module, std::string_view name, Reduction kind = Reduction::Add) {
  const auto body = [&](Pipeline& p, const In<T>& x, const Out<T>& y) { exclusive_scan(p, x, y, kind); };
  return define_pipeline(module, name, body, {"terms", "results"});
}

}  // namespace accy::kernel
