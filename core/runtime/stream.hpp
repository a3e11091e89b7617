// A queue of runs, launches and copies, which keeps what they use alive until they are over.
#pragma once

#include "runtime/copy.hpp"
#include "runtime/event.hpp"
#include "runtime/main_run.hpp"

/// Each call checks its work whole before it queues any.
struct accy_stream {
 public:
  using Buffers = std::vector<accy::core::Ref<accy_buffer>>;

  static std::unique_ptr<accy_stream> create(accy_device& device);
  static std::unique_ptr<accy_stream> wrap(accy_device& device, void* native);
  accy_stream(const accy_stream&) = delete;
  accy_stream& operator=(const accy_stream&) = delete;
  /// Waits for the work.
  virtual ~accy_stream() = default;

  accy_device& device() const { return *device_; }
  virtual void* native() const = 0;

  // `buffers` are those that the work uses. Its executable is on the stream's device.
  virtual void run(const accy::core::MainRun& run, Buffers buffers, accy_buffer** results) = 0;
  virtual void launch(const accy::core::Launch& launch, accy::List<accy_argument> arguments) = 0;
  virtual void copy(const accy::core::Copy& copy) = 0;
  virtual std::shared_ptr<const accy::core::Mark> mark() = 0;
  virtual void wait_for(const std::shared_ptr<const accy::core::Mark>& mark) = 0;
  virtual void synchronize() = 0;

 protected:
  explicit accy_stream(accy_device& device) : device_(&device) {}

 private:
  accy::core::Ref<accy_device> device_;
};
