// Lists of dimensions or extents.
#pragma once

#include <accy/base.hpp>
#include <numeric>

namespace accy {

inline std::vector<int64_t> counting(size_t count, size_t first = 0) {
  std::vector<int64_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), static_cast<int64_t>(first));
  return numbers;
}

inline std::vector<int64_t> pick(Ints values, Ints places) {
  std::vector<int64_t> picked;
  for (const int64_t place : places) picked.push_back(values[place]);
  return picked;
}

inline std::vector<int64_t> joined(Ints first, Ints second, Ints third = {}) {
  std::vector<int64_t> all = first.copy();
  for (const Ints part : {second, third}) all.insert(all.end(), part.begin(), part.end());
  return all;
}

inline std::vector<int64_t> inverse(Ints permutation) {
  std::vector<int64_t> places(permutation.size());
  for (size_t i = 0; i < permutation.size(); ++i) places[permutation[i]] = static_cast<int64_t>(i);
  return places;
}

}  // namespace accy
