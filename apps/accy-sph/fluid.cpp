// Compiling the fluid's routines, binding its buffers to them, and reading results back.
#include "fluid.hpp"

#include <numeric>

#include "kernels.hpp"

namespace accy::sph {
namespace {

Executable compile(const Host& host, const Device& device, const Physics& physics, const CompileOptions& options) {
  const OwnedModule module(host.raw());
  define_routines(module, physics);
  return {device, module, options};
}

template <class T>
Buffer upload(const Device& device, const std::vector<T>& values) {
  return Buffer::upload(device, make_array(dtype_of<T>, {std::ssize(values)}, values.data()));
}

template <class T>
std::vector<T> download(const Buffer& buffer) {
  std::vector<T> values(buffer.shape()[0]);
  buffer.download(values.data());
  return values;
}

std::vector<int32_t> numbers_below(size_t count) {
  std::vector<int32_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

}  // namespace

Fluid::State::State(const Device& device, const Particles& particles)
    : x(upload(device, particles.x)),
      y(upload(device, particles.y)),
      vx(upload(device, particles.vx)),
      vy(upload(device, particles.vy)),
      excess(upload(device, particles.excess)),
      id(upload(device, numbers_below(particles.x.size()))) {}

Fluid::Fluid(const Host& host, const Device& device, const Physics& physics, const Particles& start,
             const CompileOptions& options)
    : device_(device),
      count_(std::ssize(start.x)),
      executable_(compile(host, device, physics, options)),
      now_(device, start),
      sorted_(device, start),
      starts_(Buffer::zeros(device, DType::I32, {cell_count(physics) + 1})),
      push_(Buffer::zeros(device, DType::F32, {count_})),
      ax_(Buffer::zeros(device, DType::F32, {count_})),
      ay_(Buffer::zeros(device, DType::F32, {count_})),
      alarm_(Buffer::zeros(device, DType::I32, {1})),
      graph_(host) {
  for (const Phase& phase : phases()) graph_.add(phase.routine, phase.geometry, phase.arguments);
}

std::vector<Fluid::Phase> Fluid::phases() const {
  const auto over_particles = [&](std::string_view name, std::vector<Argument> arguments) {
    const Routine kernel(executable_, name);
    return Phase{kernel, kernel.covering(count_), std::move(arguments)};
  };
  const Argument x = reads(sorted_.x), y = reads(sorted_.y), vx = reads(sorted_.vx), vy = reads(sorted_.vy);
  return {{Routine(executable_, "grid"),
           {},
           {reads(now_.x), reads(now_.y), reads(now_.vx), reads(now_.vy), reads(now_.excess), reads(now_.id),
            writes(starts_), writes(sorted_.x), writes(sorted_.y), writes(sorted_.vx), writes(sorted_.vy),
            writes(sorted_.excess), writes(sorted_.id)}},
          over_particles("density",
                         {reads(starts_), x, y, vx, vy, reads(sorted_.excess), writes(now_.excess), writes(push_)}),
          over_particles("forces", {reads(starts_), x, y, vx, vy, reads(push_), writes(ax_), writes(ay_)}),
          over_particles("integrate",
                         {x, y, vx, vy, reads(sorted_.id), reads(ax_), reads(ay_), writes(now_.x), writes(now_.y),
                          writes(now_.vx), writes(now_.vy), writes(now_.id), updates(alarm_)})};
}

std::vector<PhaseTime> Fluid::advance_timed(uint64_t steps) const {
  const std::vector<Phase> step = phases();
  const Stream stream(device_);
  std::vector<Event> events;
  events.emplace_back(device_).record(stream);
  for (uint64_t launch = 0; launch < steps * step.size(); ++launch) {
    const Phase& phase = step[launch % step.size()];
    phase.routine.launch(phase.geometry, phase.arguments, &stream);
    events.emplace_back(device_).record(stream);
  }
  stream.synchronize();

  std::vector<PhaseTime> times;
  for (const Phase& phase : step) times.push_back({view(phase.routine.info().name), 0});
  for (size_t launch = 0; launch + 1 < events.size(); ++launch)
    times[launch % step.size()].seconds +=
        events[launch + 1].seconds_since(events[launch]) / static_cast<double>(steps);
  return times;
}

bool Fluid::has_blown_up() const { return download<int32_t>(alarm_)[0] != 0; }

template <class T>
std::vector<T> Fluid::in_given_order(const Buffer& buffer) const {
  const auto ids = download<int32_t>(now_.id);
  const auto values = download<T>(buffer);
  std::vector<T> ordered(count_);
  for (int64_t i = 0; i < count_; ++i) ordered[ids[i]] = values[i];
  return ordered;
}

Particles Fluid::particles() const {
  return {in_given_order<float>(now_.x), in_given_order<float>(now_.y), in_given_order<float>(now_.vx),
          in_given_order<float>(now_.vy), in_given_order<float>(now_.excess)};
}

std::array<std::vector<float>, 2> Fluid::accelerations() const {
  return {in_given_order<float>(ax_), in_given_order<float>(ay_)};
}

std::vector<int32_t> Fluid::neighbour_counts() const {
  const Buffer counts = Buffer::zeros(device_, DType::I32, {count_});
  Routine(executable_, "neighbours").run({reads(now_.x), reads(now_.y), writes(counts)});
  return in_given_order<int32_t>(counts);
}

}  // namespace accy::sph
