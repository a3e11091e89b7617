// The command bench: how long a program takes to compile and to run.
#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "files.hpp"
#include "inputs.hpp"

namespace accy::cli {
namespace {

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

/// In seconds.
struct Times {
  double compile = 0;
  double first_run = 0;
  std::vector<double> runs;  // sorted

  double median() const { return (runs[(runs.size() - 1) / 2] + runs[runs.size() / 2]) / 2; }
};

Times measure(const Host& host, const Request& request, InputFile& program) {
  const Device device(host, request.compile.backend);
  Contents contents = program.read_all();

  Times times;
  const Stopwatch compiling;
  const Executable executable = make_executable(host, device, request, std::move(contents), program.name());
  times.compile = compiling.seconds();

  const std::vector<Buffer> inputs = load_inputs(request, device, executable.signature());
  const auto time_run = [&] {
    const Stopwatch running;
    executable.run(inputs);
    return running.seconds();
  };
  times.first_run = time_run();  // it fills the pools, so it is reported apart
  const Stopwatch total;
  while (request.runs > 0 ? times.runs.size() < request.runs : times.runs.size() < 3 || total.seconds() < 1)
    times.runs.push_back(time_run());
  std::ranges::sort(times.runs);
  return times;
}

std::string duration_text(double seconds) {
  const auto [scale, unit] = seconds < 1e-3 ? std::pair(1e6, "us")
                             : seconds < 1  ? std::pair(1e3, "ms")
                                            : std::pair(1.0, "s");
  char text[32];
  std::snprintf(text, sizeof text, "%.2f %s", seconds * scale, unit);
  return text;
}

std::string as_text(const Times& times) {
  return concat("compile    ", duration_text(times.compile), "\nfirst run  ", duration_text(times.first_run),
                "\nrun        ", duration_text(times.median()), " (median of ", times.runs.size(), ", from ",
                duration_text(times.runs.front()), " to ", duration_text(times.runs.back()), ")\n");
}

std::string as_json(const Times& times, const std::string& program, const std::string& backend) {
  using Json = nlohmann::ordered_json;
  const Json object = {{"program", program},
                       {"backend", backend},
                       {"compile_seconds", times.compile},
                       {"first_run_seconds", times.first_run},
                       {"runs", times.runs.size()},
                       {"median_run_seconds", times.median()},
                       {"min_run_seconds", times.runs.front()},
                       {"max_run_seconds", times.runs.back()}};
  return object.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';  // a path need not be UTF-8
}

}  // namespace

void bench_command(const Host& host, const Request& request) {
  InputFile program(request.program);
  const Times times = measure(host, request, program);
  print(request.json ? as_json(times, program.name(), request.compile.backend) : as_text(times));
}

}  // namespace accy::cli
