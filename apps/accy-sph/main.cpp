// accy-sph: runs a scene, with progress and frames.
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cinttypes>
#include <cstdio>

#include "frames.hpp"
#include "report.hpp"
#include "support/app.hpp"

namespace accy::sph {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

/// One line on a terminal, which is gone at the end.
class Progress {
 public:
  explicit Progress(const Request& request) : request_(request) {}
  Progress(const Progress&) = delete;
  ~Progress() {
    if (is_shown_) std::fputs("\r\033[K", stderr);
  }

  void show(uint64_t step) {
    if (!is_terminal_ || (is_shown_ && seconds_since(shown_) < 0.1)) return;
    const double part = static_cast<double>(step) / static_cast<double>(request_.steps);
    std::fprintf(stderr, "\r%3.0f%%  step %" PRIu64 " of %" PRIu64 ", t = %.3f s, %.0f s to go\033[K", 100 * part, step,
                 request_.steps, static_cast<double>(step) * request_.physics.time_step,
                 seconds_since(start_) * (1 - part) / part);
    is_shown_ = true;
    shown_ = Clock::now();
  }

 private:
  const Request& request_;
  const bool is_terminal_ = isatty(STDERR_FILENO) != 0;
  bool is_shown_ = false;
  Clock::time_point start_ = Clock::now(), shown_;
};

[[noreturn]] void report_blow_up(const Physics& physics, uint64_t first, uint64_t last) {
  char message[300];
  std::snprintf(
      message, sizeof message,
      "the run blew up between steps %" PRIu64 " and %" PRIu64
      ": a particle outran sound (%.3g m/s). Its --time-step was %.3g; try a shorter one. The default is %.3g.",
      first, last, physics.sound_speed, physics.time_step, Physics(physics.scene, physics.count()).time_step);
  throw std::runtime_error(message);
}

/// Takes all steps, and returns the time that they took.
double simulate(const Request& request, const Fluid& fluid, std::optional<Frames>& frames) {
  const Physics& physics = request.physics;
  // The host looks in this often: soon enough for a person, and so seldom that a GPU hardly waits.
  const uint64_t batch = std::clamp((1 << 24) / physics.count(), 4, 256);
  Progress progress(request);
  double seconds = 0;
  if (frames) frames->add(fluid.particles(), 0);
  for (uint64_t step = 0; step < request.steps;) {
    const uint64_t next_frame = (step / request.steps_per_frame + 1) * request.steps_per_frame;
    const uint64_t stop = frames ? std::min(next_frame, request.steps) : request.steps;
    const uint64_t end = std::min(step + batch, stop);
    const Clock::time_point start = Clock::now();
    fluid.advance(end - step);
    if (fluid.has_blown_up()) report_blow_up(physics, step, end);
    seconds += seconds_since(start);
    step = end;
    if (frames && step == stop) frames->add(fluid.particles(), static_cast<double>(step) * physics.time_step);
    progress.show(step);
  }
  return seconds;
}

void run(const Request& request) {
  const Host host(request.threads);
  const Device device(host, request.backend);
  std::optional<Frames> frames;
  if (!request.output_dir.empty()) frames.emplace(request.output_dir, request.physics);
  const Fluid fluid(host, device, request.physics, request.physics.at_rest());

  Report report;
  report.seconds = simulate(request, fluid, frames);
  report.resident_bytes = device.resident_bytes();
  report.neighbour_counts = fluid.neighbour_counts();
  // A task graph has no events, so the phases are timed on some further steps, whose results nobody sees.
  report.phases = fluid.advance_timed(std::min<uint64_t>(1 + request.steps / 16, 16));
  print_report(request, report);
}

}  // namespace
}  // namespace accy::sph

int main(int argc, char** argv) {
  using namespace accy::sph;
  return accy::app::run_program("accy-sph", argc, argv, [](const accy::app::Strings& arguments) {
    if (const auto request = parse_command_line(arguments)) run(*request);
  });
}
