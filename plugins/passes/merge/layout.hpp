// Where each buffer of a loop lives once that loop is one kernel.
#pragma once

#include "common/rounding.hpp"
#include "survey.hpp"

namespace accy::merge {

/// Buffers that change places with each other, or a lone one. All have the same elements.
struct Group {
  enum class Storage : uint8_t {
    Itself,     // a lone buffer, which stays in the plan and is passed
    Registers,  // values, each of `grain` elements
    Scratch,    // side by side in kernel.alloc memory
    Temporary,  // side by side in a new buffer of the plan, for each block in turn
  };

  DType dtype() const { return members.front().dtype(); }
  int64_t size() const { return members.front().type().size(); }
  /// In elements: what each member's place is a multiple of, and the distance between those places.
  int64_t alignment() const;
  int64_t pitch() const { return round_up(size(), alignment()); }
  int64_t total_size() const { return pitch() * std::ssize(members); }

  std::vector<Value> members;
  bool is_written = false;
  /// Every access is at a constant index and takes whole runs of so many elements; or 0.
  int64_t grain = 0;
  Storage storage = Storage::Itself;
};

/// Whether a buffer is a plan.alloc somewhere inside an operation, and so holds nothing before or after it.
bool is_local_to(Op op, Value buffer);

std::vector<Group> lay_out(Op loop, const Survey& survey, const Kernels& kernels, const accy_target& target);

}  // namespace accy::merge
