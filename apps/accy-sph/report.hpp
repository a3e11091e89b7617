// What accy-sph prints when a run is over.
#pragma once

#include "command_line.hpp"
#include "fluid.hpp"

namespace accy::sph {

struct Report {
  /// Of the steps alone, without compiling or frames.
  double seconds = 0;
  uint64_t resident_bytes = 0;
  std::vector<int32_t> neighbour_counts;
  std::vector<PhaseTime> phases;
};

void print_report(const Request& request, const Report& report);

}  // namespace accy::sph
