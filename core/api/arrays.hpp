// Reads the lists of arrays that callers run on.
#pragma once

#include "runtime/main_run.hpp"
#include "support/abi.hpp"

namespace accy::core {

inline Few<accy_array> checked_arrays(const accy_array* const* arrays, size_t count, std::string_view kind) {
  Few<accy_array> all;
  for (size_t index = 0; const accy_array* array : required_list(arrays, count, "a list of arrays")) {
    try {
      // Widening a struct of the full size, and copying it again, would take a fifth of a tiny program's call.
      if (array && array->size >= sizeof(accy_array))
        all.push_back(*array);
      else
        all.push_back(widen(array, "the array"));
      check_array(all.back());
      ++index;
    } catch (const Error& error) {
      fail(error.code, kind, index, ": ", error.message);
    }
  }
  return all;
}

}  // namespace accy::core
