// A compiled module on a device. Runs change only the contexts that its programs lend them.
#pragma once

#include <deque>

#include "runtime/routine.hpp"

struct accy_executable : accy::core::Counted<accy_executable> {
 public:
  using Arrays = boost::container::small_vector<const accy_array*, 16>;

  /// `code` is the image that the backend made of `module`, which it took at `stage`.
  accy_executable(accy_device& device, accy::Module module, accy_stage stage, std::string_view code);

  accy_device& device() const { return *device_; }
  const accy_signature& signature() const { return signature_; }
  const accy::core::Program& main() const { return *main_; }
  /// Checks the inputs of a run of main.
  Arrays arrays_of(accy::List<accy_buffer*> inputs) const;

  const std::deque<accy_routine>& routines() const { return routines_; }
  const accy_routine& routine(std::string_view name) const;

 private:
  void load(std::string_view image);
  void read_plans(accy::Module module, accy_stage stage);
  void describe_signature(accy::Op main);

  accy::core::Ref<accy_device> device_;
  accy::core::BackendHandle<accy_backend_library> library_;
  std::vector<accy::core::Memory> constants_;
  std::unique_ptr<accy::core::Program> main_;
  std::deque<accy_routine> routines_;
  std::unordered_map<std::string_view, const accy_routine*> routines_by_name_;

  std::vector<accy_array> arrays_;  // the inputs, then the results
  std::vector<const accy_array*> array_pointers_;
  accy_signature signature_{};
};
