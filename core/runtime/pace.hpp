// What a launch's blocks cost the last time, so that a narrow one does not wake the other threads.
#pragma once

namespace accy::core {

/// It decides only which threads run the blocks, and so never a result.
struct Pace {
  /// While it lives, the next parallel_for of this thread goes by the pace, and updates it.
  class Scope {
   public:
    explicit Scope(Pace& pace);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();
  };

  double nanoseconds_per_block = 1e9;
};

}  // namespace accy::core
