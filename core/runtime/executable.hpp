// A compiled module on a device. Runs change only the contexts that its programs lend them.
#pragma once

#include <deque>

#include "runtime/routine.hpp"

struct accy_executable : accy::core::Counted<accy_executable> {
 public:
  /// `code` is the image that the backend made of `module`, which it took at `stage`.
  accy_executable(accy_device& device, accy::Module module, accy_stage stage, std::string_view code);
  /// As accy_executable_bind.
  accy_executable(accy_executable& whole, accy::List<accy_buffer*> inputs);

  accy_device& device() const { return *device_; }
  const accy_signature& signature() const { return signature_; }
  const accy::core::Program& main() const { return *main_; }
  void check_input_count(size_t count) const;
  void check_input(size_t index, const accy_buffer* input) const;
  /// Of an input of the signature, in main's plan.
  accy::core::Slot slot_of(size_t input) const { return input_slots_[input]; }
  /// By slot. Null for those that a run gives.
  accy::List<accy::core::Ref<accy_buffer>> bound_inputs() const { return bound_inputs_; }

  const std::deque<accy_routine>& routines() const { return original_ ? original_->routines_ : routines_; }
  const accy_routine& routine(std::string_view name) const;

 private:
  void load(std::string_view image);
  void read_plans(accy::Module module, accy_stage stage);
  void describe_arrays(accy::Op main);
  void describe_signature();

  accy::core::Ref<accy_device> device_;
  accy::core::BackendHandle<accy_backend_library> library_;
  std::vector<accy::core::Memory> constants_;
  accy::core::Ref<accy_executable> original_;  // of one that is bound: it has the code and the constants
  std::vector<accy::core::Ref<accy_buffer>> bound_inputs_;
  std::vector<accy::core::Ref<accy_buffer>> invariants_;  // computed from those
  std::unique_ptr<accy::core::Program> main_;
  std::deque<accy_routine> routines_;
  std::unordered_map<std::string_view, const accy_routine*> routines_by_name_;

  std::vector<accy_array> arrays_;  // the plan's arguments, then the results
  std::vector<accy::core::Slot> input_slots_;
  std::vector<int64_t> donors_;
  std::vector<const accy_array*> array_pointers_;
  accy_signature signature_{};
};
