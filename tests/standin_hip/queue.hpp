// The work of a stream. Whichever thread needs it done runs it, and no lock is held meanwhile.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

#include "api.hpp"
#include "code.hpp"

namespace hip_standin {

class Queue : public std::enable_shared_from_this<Queue> {
 public:
  using Work = std::function<void(std::vector<Register>& scratch)>;

  /// Returns how much has been added so far.
  uint64_t add(Work work);
  uint64_t added();
  /// Returns once that much is done.
  void finish(uint64_t count);
  /// Whether that much is done. If not, another thread sets about it.
  bool poll(uint64_t count);
  /// Throws the first fault since the last call.
  void report();

 private:
  std::mutex mutex_;
  std::condition_variable progress_;
  std::deque<Work> waiting_;
  uint64_t added_ = 0;
  uint64_t polled_ = 0;
  uint64_t done_ = 0;
  bool is_busy_ = false;
  std::optional<Fault> fault_;
  std::vector<Register> scratch_;
};

}  // namespace hip_standin
