// Moves between records of a few fields in memory and one vector for each field.
#pragma once

#include "kernel_builder/transpose.hpp"

namespace accy::lower {

/// Lanes field, field + fields, ... of the records. Even numbers of fields are halved first, which the fields share.
inline Term field_of(Term records, int64_t field, int64_t fields) {
  if (fields == 1) return records;
  const int64_t step = fields % 2 == 0 ? 2 : fields;
  std::vector<int64_t> lanes;
  for (int64_t lane = field % step; lane < records.lanes(); lane += step) lanes.push_back(lane);
  return field_of(records.builder->shuffle(records, records, lanes), field / step, fields / step);
}

/// The reverse, for all fields.
inline Term records_of(Terms fields) {
  if (fields.size() > 2 && fields.size() % 2 == 0) {
    std::array<Terms, 2> halves;
    for (size_t field = 0; field < fields.size(); ++field) halves[field % 2].push_back(fields[field]);
    fields = {records_of(halves[0]), records_of(halves[1])};
  }
  KernelBuilder& k = *fields.front().builder;
  const int64_t length = fields.front().lanes();
  std::vector<int64_t> lanes;
  for (int64_t record = 0; record < length; ++record)
    for (int64_t field = 0; field < std::ssize(fields); ++field) lanes.push_back(field * length + record);
  const Term all = k.pack(fields);
  return k.shuffle(all, all, lanes);
}

/// Longer records move so many neighbouring fields at a time.
inline int64_t fields_in_run(DType dtype) { return std::min(16 / byte_size(dtype), 4); }

/// A vector for each field, from a run of fields for each lane.
inline Terms fields_of_runs(const Terms& runs) {
  const int64_t side = runs.front().lanes();
  KernelBuilder& k = *runs.front().builder;
  Terms rows;
  for (int64_t row = 0; row < side; ++row) {
    Terms parts;
    for (size_t lane = row; lane < runs.size(); lane += side) parts.push_back(runs[lane]);
    rows.push_back(k.pack(parts));
  }
  return transpose_squares(k, std::move(rows), side);
}

/// The reverse.
inline Terms runs_of_fields(const Terms& fields) {
  const auto side = std::ssize(fields);
  KernelBuilder& k = *fields.front().builder;
  const Terms rows = transpose_squares(k, fields, side);
  Terms runs;
  for (int64_t lane = 0; lane < fields.front().lanes(); ++lane)
    runs.push_back(k.slice(rows[lane % side], lane / side * side, side));
  return runs;
}

}  // namespace accy::lower
