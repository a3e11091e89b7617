// One timed and verified run: from a kernel, or from a loop on the host. Each returns its seconds.
#pragma once

#include <chrono>

#include "workload.hpp"

namespace accy::syscall_bench {

Executable compile_kernel(const Settings& settings, const Host& host, const Device& device);
double run_kernel(const Settings& settings, const Host& host, const Device& device, const Executable& executable,
                  const Workload& workload);

double run_host_loop(const Settings& settings, const Host& host, const Workload& workload);

inline double seconds_of(Callback<void()> action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace accy::syscall_bench
