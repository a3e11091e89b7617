// A host: all the state that accy keeps, but for modules and executables.
#pragma once

#include <mutex>

#include "registry/registry.hpp"
#include "runtime/threads.hpp"
#include "support/log.hpp"
#include "support/ref.hpp"
#include "support/trace.hpp"

// The members go in reverse order: devices close before their plugins unload.
struct accy_host : accy::core::Counted<accy_host> {
  explicit accy_host(const accy_host_options& options);

  const accy_allocator allocator;
  const uint64_t memory_limit;  // of each device; 0 is none
  accy::core::Log log;
  accy::core::Trace trace;
  accy::core::Threads threads;
  accy::core::Registry registry;

  std::mutex device_mutex;
  std::vector<std::shared_ptr<accy_device>> devices;
};
