// Sets as sorted vectors.
#pragma once

#include <algorithm>
#include <vector>

namespace accy::core {

template <class T>
void make_set(std::vector<T>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace accy::core
