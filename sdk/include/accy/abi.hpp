// For a plugin that meets a host of another release: the host's further interfaces, and structs that lead with their
// size.
#pragma once

#include <algorithm>
#include <cstring>

#include "base.hpp"

namespace accy {

/// Throws if the host lacks it.
template <class Table>
const Table& host_interface(std::string_view name) {
  const void* found = api.core->find_interface(c_string(name));
  if (!found) throw Error(ACCY_ERROR_UNSUPPORTED, concat("the host lacks the interface ", name));
  return *static_cast<const Table*>(found);
}

/// A whole copy of the other side's struct, which may be null. The fields that it lacks are zero.
template <class Struct>
Struct read_sized(const Struct* given) {
  Struct whole{};
  if (given) std::memcpy(&whole, given, std::min<size_t>(given->size, sizeof whole));
  whole.size = sizeof whole;
  return whole;
}

/// Fills the other side's struct as far as its size says, and leaves that size alone.
template <class Struct>
void write_sized(Struct* to, Struct whole) {
  whole.size = to->size;
  std::memcpy(to, &whole, std::min<size_t>(to->size, sizeof whole));
}

}  // namespace accy
