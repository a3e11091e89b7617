// The fluid on a device: its buffers, and the task graph of a step.
#pragma once

#include <accy/launch.hpp>

#include "scene.hpp"

namespace accy::sph {

struct PhaseTime {
  std::string_view name;
  double seconds;
};

/// What it returns about particles is in the order in which they were given, however they lie on the device.
class Fluid {
 public:
  Fluid(const Host& host, const Device& device, const Physics& physics, const Particles& start,
        const CompileOptions& options = {});

  /// Nothing crosses to the host meanwhile.
  void advance(uint64_t steps) const { graph_.run(steps); }
  /// Advances on a stream, with an event between phases, and gives the mean time of each.
  std::vector<PhaseTime> advance_timed(uint64_t steps) const;

  /// Whether a particle has ever outrun sound, or had a velocity that is not a number.
  bool has_blown_up() const;
  Particles particles() const;
  /// Along x and y, in the last step.
  std::array<std::vector<float>, 2> accelerations() const;
  /// How many others are within the radius of each particle.
  std::vector<int32_t> neighbour_counts() const;

 private:
  struct State {
    State(const Device& device, const Particles& particles);

    Buffer x, y, vx, vy, excess, id;
  };
  struct Phase {
    Routine routine;
    Geometry geometry;
    std::vector<Argument> arguments;
  };

  std::vector<Phase> phases() const;
  template <class T>
  std::vector<T> in_given_order(const Buffer& buffer) const;

  const Device& device_;
  int64_t count_;
  Executable executable_;
  /// A step sorts `now_` into `sorted_`, and works out the next `now_` from that.
  State now_, sorted_;
  Buffer starts_, push_, ax_, ay_, alarm_;
  TaskGraph graph_;
};

}  // namespace accy::sph
