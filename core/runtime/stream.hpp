// A queue of runs, which keeps what they use alive until it is synchronised.
#pragma once

#include "runtime/executable.hpp"

struct accy_stream {
 public:
  explicit accy_stream(accy_device& device) : device_(&device), queue_(device) {}
  accy_stream(accy_device& device, void* native) : device_(&device), queue_(device, native) {}
  accy_stream(const accy_stream&) = delete;
  accy_stream& operator=(const accy_stream&) = delete;
  ~accy_stream() { queue_.drain(); }

  void run(accy_executable& executable, accy::List<accy_buffer*> inputs, accy_buffer** results);
  void launch(const accy::core::Launch& launch, accy::List<accy_argument> arguments);
  void synchronize();
  void* native() const;

 private:
  /// Runs on one stream follow each other, so one context serves all those of a program.
  struct Lease {
    accy::core::Ref<accy_executable> executable;
    accy::core::ContextLoan context;
  };

  accy::core::RunContext& context_for(accy_executable& executable, const accy::core::Program& program);
  void start(accy::core::RunContext& context);
  void let_go();

  accy::core::Ref<accy_device> device_;
  accy::core::Queue queue_;
  std::unordered_map<const accy::core::Program*, Lease> leases_;
  accy::core::Holdings held_;
  uint64_t held_bytes_ = 0;
};
