// accy-syscall-bench: times one kind of host call, and prints the figures.
#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "runs.hpp"

namespace accy::syscall_bench {
namespace {

/// The median of the runs, after one that warms up.
double measure(const Settings& settings, const Host& host) {
  const Device device(host, settings.backend);
  Workload workload(settings, device);
  const Executable executable = settings.on_host ? Executable() : compile_kernel(settings, host, device);
  std::vector<double> seconds;
  for (int64_t run = 0; run <= settings.runs; ++run) {
    workload.reset();
    const double taken = settings.on_host ? run_host_loop(settings, host, workload)
                                          : run_kernel(settings, host, device, executable, workload);
    if (run > 0) seconds.push_back(taken);
  }
  std::ranges::sort(seconds);
  return seconds[seconds.size() / 2];
}

void report(const Settings& s, uint32_t threads, double seconds) {
  const std::string_view ordering = hostcall::order_names[static_cast<int>(*s.mode.order)];
  const double latency_us = seconds * 1e6 / static_cast<double>(s.serial);
  const double calls_per_second = static_cast<double>(s.calls()) / seconds;
  const double bytes_per_second = calls_per_second * static_cast<double>(s.bytes_per_call());
  if (s.json) {
    const nlohmann::ordered_json figures{{"call", s.call_name},
                                         {"backend", s.on_host ? "host" : s.backend},
                                         {"scope", s.scope_name},
                                         {"ordering", ordering},
                                         {"nonblock", s.mode.posted},
                                         {"gpu_wait_before", s.waits_before},
                                         {"dont_wait_after", !s.waits_after},
                                         {"parallel", s.parallel},
                                         {"serial", s.serial},
                                         {"wg_size", s.group_size},
                                         {"size", s.size},
                                         {"threads", threads},
                                         {"runs", s.runs},
                                         {"calls", s.calls()},
                                         {"bytes", s.calls() * s.bytes_per_call()},
                                         {"seconds", seconds},
                                         {"latency_us", latency_us},
                                         {"calls_per_second", calls_per_second},
                                         {"bytes_per_second", bytes_per_second}};
    std::puts(figures.dump().c_str());
    return;
  }
  const std::string how = s.on_host ? concat("from a loop on ", threads, " host threads")
                                    : concat("on ", s.backend, ", ", ordering, s.mode.posted ? ", non-blocking" : "");
  std::puts(concat(s.call_name, " at ", s.scope_name, " scope ", how, ": ", s.serial, " x ", s.callers(), " calls",
                   s.size > 0 ? concat(" of ", s.bytes_per_call(), " bytes") : "", ", all verified")
                .c_str());
  std::printf("time       %12.1f us\nlatency    %12.2f us for a round of calls\ncalls      %12.0f a second\n",
              seconds * 1e6, latency_us, calls_per_second);
  if (s.size > 0) std::printf("bandwidth  %12.1f MB/s\n", bytes_per_second / 1e6);
}

}  // namespace
}  // namespace accy::syscall_bench

int main(int argc, char** argv) {
  using namespace accy::syscall_bench;
  return accy::app::run_program("accy-syscall-bench", argc, argv, [](const accy::app::Strings& arguments) {
    const std::optional<Settings> settings = parse_command_line(arguments);
    if (!settings) return;
    const accy::Host host(settings->threads);
    report(*settings, accy::api.host->thread_count(host.raw()), measure(*settings, host));
  });
}
