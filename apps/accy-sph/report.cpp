// The report, as text and as JSON.
#include "report.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cinttypes>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <numeric>

namespace accy::sph {
namespace {

using Json = nlohmann::ordered_json;

std::string fingerprint_of(const std::vector<int32_t>& counts) {
  char digits[17];
  std::snprintf(digits, sizeof digits, "%016" PRIx64, XXH64(counts.data(), counts.size() * sizeof(int32_t), 0));
  return digits;
}

/// All that another program needs to take the same steps.
Json constants_of(const Physics& physics) {
  return {{"width", physics.scene.tank_width},
          {"height", physics.scene.tank_height},
          {"spacing", physics.spacing},
          {"radius", physics.radius},
          {"time_step", physics.time_step},
          {"gravity", Physics::gravity},
          {"rest_density", Physics::rest_density},
          {"sound_speed", physics.sound_speed},
          {"weight", physics.weight},
          {"diffusion", physics.diffusion},
          {"viscosity", physics.viscosity}};
}

}  // namespace

void print_report(const Request& request, const Report& report) {
  const Physics& physics = request.physics;
  const double count = physics.count();
  const auto steps = static_cast<double>(request.steps);
  const double simulated = steps * physics.time_step, rate = count * steps / report.seconds;
  const uint64_t neighbours =
      std::accumulate(report.neighbour_counts.begin(), report.neighbour_counts.end(), uint64_t{0});
  const std::string fingerprint = fingerprint_of(report.neighbour_counts);

  if (request.json) {
    Json phases;
    for (const PhaseTime& phase : report.phases) phases[std::string(phase.name)] = phase.seconds;
    const Json all{{"scene", physics.scene.name},
                   {"backend", request.backend},
                   {"particles", physics.count()},
                   {"steps", request.steps},
                   {"simulated_seconds", simulated},
                   {"seconds", report.seconds},
                   {"particle_steps_per_second", rate},
                   {"phase_seconds", phases},
                   {"resident_bytes", report.resident_bytes},
                   {"neighbours", neighbours},
                   {"fingerprint", fingerprint},
                   {"constants", constants_of(physics)}};
    std::puts(all.dump(-1, ' ', false, Json::error_handler_t::replace).c_str());
    return;
  }
  const std::string heading = concat(physics.scene.name, ": ", physics.count(), " particles on ", request.backend);
  std::puts(heading.c_str());
  std::printf("steps       %" PRIu64 " of %.3g s: %.4g s simulated in %.3g s\n", request.steps, physics.time_step,
              simulated, report.seconds);
  std::printf("speed       %.3g million particle-steps a second\n", rate / 1e6);
  for (const PhaseTime& phase : report.phases)
    std::printf("  %-9s %.3f ms a step\n", std::string(phase.name).c_str(), phase.seconds * 1e3);
  std::printf("resident    %" PRIu64 " bytes, %.0f a particle\n", report.resident_bytes,
              static_cast<double>(report.resident_bytes) / count);
  std::printf("neighbours  %" PRIu64 ", %.1f a particle, fingerprint %s\n", neighbours,
              static_cast<double>(neighbours) / count, fingerprint.c_str());
}

}  // namespace accy::sph
