// A checked run of an executable's tensor program.
#pragma once

#include "runtime/executable.hpp"

namespace accy::core {

template <class T>
using Few = boost::container::small_vector<T, 16>;

template <class T>
List<T> list_of(const Few<T>& items) {
  return {items.data(), items.size()};
}

/// It keeps nothing alive. Its inputs are the plan's, the bound ones among them.
class MainRun {
 public:
  MainRun(accy_executable& executable, const accy_run_options& options, List<accy_buffer*> inputs, size_t result_count);
  /// On arrays that check_array has passed.
  MainRun(accy_executable& executable, const accy_run_options& options, List<accy_array> inputs,
          List<accy_array> results);

  accy_executable& executable() const { return *executable_; }
  /// The results go there, and not into new buffers. The array must stay in place.
  void add_destination(const accy_array& array) { destinations_.push_back(&array); }
  /// Copies the descriptions of its arrays into these buffers, so that it can outlive the call that made it.
  std::vector<Ref<accy_buffer>> keep_descriptions();
  bool has_destinations() const { return !destinations_.empty(); }
  RunOptions options() const { return {list_of(destinations_), list_of(buffers_), cancel_}; }

  /// Works out the sizes, and so checks them.
  void measure(Frame& frame) const;
  /// Writes any new buffers to `results`.
  void run_and_wait(accy_buffer** results = nullptr) const;

 private:
  MainRun(accy_executable& executable, const accy_run_options& options, size_t input_count, size_t result_count);

  accy_executable* executable_;
  const accy_cancel* cancel_;
  Few<const accy_array*> inputs_;
  Few<accy_buffer*> buffers_;  // of the inputs, unless there are destinations from the start
  Few<const accy_array*> destinations_;
  Few<Slot> donated_;
};

}  // namespace accy::core
