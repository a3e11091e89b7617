// A short row is a chain of steps that wait for each other, and folding its lanes costs more than filling them. So in
// vector form such rows go in bundles: each nest takes all rows of a bundle before the next starts.
#pragma once

#include <accy/backend.h>

#include "program.hpp"

namespace accy::lower {

/// How many neighbours along the last axis of the rows make a bundle: whole vectors of `lanes`, or 0 if bundles do not
/// pay. Their partial results take up to an eighth of scratch memory.
int64_t rows_in_bundle(const Program& program, const accy_target& target, int64_t lanes);

/// Whether the nest reduces each row to one result.
inline bool folds_rows(const Nest& nest) { return !nest.reductions.empty() && nest.kept.empty() && !nest.is_product; }

}  // namespace accy::lower
