// The options of accy-sph, and their help.
#include "command_line.hpp"

#include <cmath>
#include <cstdio>

#include "support/app.hpp"

namespace accy::sph {
namespace {

using app::Takes;
using app::UsageError;

constexpr uint64_t most_steps = 1'000'000'000'000;

constexpr app::Option options[] = {
    {"scene", Takes::One, "NAME", "dam-break (default) or still-tank"},
    {"particles", Takes::One, "N", "rounded to fill a square lattice (default: 10000)"},
    {"time", Takes::One, "SECONDS", "how long to simulate (default: 2)"},
    {"steps", Takes::One, "N", "how many steps to take, in place of --time"},
    {"time-step", Takes::One, "SECONDS", "the length of a step (default: a stable one)"},
    {"output-dir", Takes::One, "DIR", "write frames to DIR as PNG and VTK files, with the series frames.pvd"},
    {"frame-interval", Takes::One, "SECONDS", "the simulated time between frames (default: 0.05)"},
    {"json", Takes::Nothing, "", "print the report as one JSON object"},
    {"backend", Takes::One, "NAME", "cpu (default), cuda, hip or interp"},
    {"threads", Takes::One, "N", "how many threads to use (default: one for each core)"},
    {"help,h", Takes::Nothing, "", "print this help"},
    {"version", Takes::Nothing, "", "print accy's version"},
};

void print_help() {
  std::printf(
      "accy-sph simulates water in a tank, as particles in two dimensions.\n\nUsage: accy-sph [OPTIONS]\n\n%s\n"
      "Example: accy-sph --particles 20000 --time 3 --output-dir frames\n"
      "Exit status: 0 on success, 1 if the run fails or blows up, 2 for a wrong command line.\n",
      app::help_for(options).c_str());
}

Request request_of(const app::CommandLine& settings) {
  const Scene& scene = app::choose(scenes, "--scene", settings.text("scene", scenes[0].name));
  if (settings.has("time") && settings.has("steps")) throw UsageError("give --time or --steps, not both");
  if (settings.has("frame-interval") && !settings.has("output-dir"))
    throw UsageError("--frame-interval needs --output-dir");

  Physics physics(scene, settings.count("particles", 10'000, fewest_particles, most_particles));
  physics.time_step = static_cast<float>(settings.seconds("time-step", physics.time_step));
  const auto steps_in = [&](const char* option, double otherwise) {
    return std::max<uint64_t>(1, std::llround(settings.seconds(option, otherwise) / physics.time_step));
  };
  return {.physics = physics,
          .backend = settings.text("backend", "cpu"),
          .threads = static_cast<uint32_t>(settings.count("threads", 0, 1, 4096)),
          .steps = settings.count("steps", steps_in("time", 2), 1, most_steps),
          .output_dir = settings.text("output-dir"),
          .steps_per_frame = steps_in("frame-interval", 0.05),
          .json = settings.has("json")};
}

}  // namespace

std::optional<Request> parse_command_line(const std::vector<std::string>& arguments) {
  const app::CommandLine settings(arguments, options);
  settings.allow_words(0);
  if (settings.has("help"))
    print_help();
  else if (settings.has("version"))
    std::puts("accy-sph " ACCY_VERSION);
  else
    return request_of(settings);
  return std::nullopt;
}

}  // namespace accy::sph
