// A kernel or a pipeline of an executable, and a launch of one whose arguments have been checked.
#pragma once

#include <accy/launch.h>

#include "runtime/program.hpp"

struct accy_routine {
  /// `plan` is that of `pipeline`.
  accy_routine(accy_executable& executable, accy_device& device, accy::Op pipeline, accy::core::Plan plan);
  accy_routine(const accy_routine&) = delete;
  accy_routine& operator=(const accy_routine&) = delete;

  bool is_kernel() const { return info.threads[0] != 0; }
  /// "the kernel 'saxpy'".
  std::string title() const { return accy::concat(is_kernel() ? "the kernel '" : "the pipeline '", name, "'"); }
  /// Runs `work`, and puts the routine's title before the message of its failure.
  template <class Work>
  void naming_failures(const Work& work) const {
    try {
      work();
    } catch (const accy::Error& error) {
      throw accy::core::reworded(error, accy::concat(title(), ": ", error.message));
    }
  }

  accy_executable& executable;
  accy_device& device;
  const std::string name;
  const std::vector<std::string> parameter_names;
  std::vector<accy_parameter> parameters;
  std::vector<const accy_parameter*> parameter_pointers;
  accy_routine_info info{};
  const accy::core::Program program;
};

namespace accy::core {

/// It keeps nothing alive.
class Launch {
 public:
  using Operands = boost::container::small_vector<Operand, 24>;

  /// Checks all but the sizes that the routine works out.
  explicit Launch(const accy_dispatch& dispatch);
  /// For a pipeline, on operands that are known to suit it.
  Launch(const accy_routine& routine, Operands operands) : routine_(&routine), operands_(std::move(operands)) {}

  const accy_routine& routine() const { return *routine_; }
  /// Works out the sizes, and so checks them.
  void measure(Frame& frame) const;
  void run_and_wait(const accy_cancel* cancel = nullptr) const;

 private:
  void add_geometry(const accy_dispatch& dispatch);

  const accy_routine* routine_;
  Operands operands_;
};

}  // namespace accy::core
