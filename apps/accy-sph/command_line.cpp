// The options of accy-sph, and their help. Boost stays in this file.
#include "command_line.hpp"

#include <accy/base.hpp>
#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/variables_map.hpp>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <sstream>

namespace accy::sph {
namespace {

namespace po = boost::program_options;

constexpr uint64_t most_steps = 1'000'000'000'000;

po::options_description describe() {
  po::options_description options("Options", 100);
  const auto text = [](const char* name) { return po::value<std::string>()->value_name(name); };
  auto add = options.add_options();
  add("scene", text("NAME"), "dam-break (default) or still-tank");
  add("particles", text("N"), "rounded to fill a square lattice (default: 10000)");
  add("time", text("SECONDS"), "how long to simulate (default: 2)");
  add("steps", text("N"), "how many steps to take, in place of --time");
  add("time-step", text("SECONDS"), "the length of a step (default: a stable one)");
  add("output-dir", text("DIR"), "write frames to DIR as PNG and VTK files, with the series frames.pvd");
  add("frame-interval", text("SECONDS"), "the simulated time between frames (default: 0.05)");
  add("json", "print the report as one JSON object");
  add("backend", text("NAME"), "cpu (default), cuda, hip or interp");
  add("threads", text("N"), "how many threads to use (default: one for each core)");
  add("help,h", "print this help");
  add("version", "print accy's version");
  return options;
}

void print_help() {
  std::ostringstream options;
  options << describe();
  std::printf(
      "accy-sph simulates water in a tank, as particles in two dimensions.\n\nUsage: accy-sph [OPTIONS]\n\n%s\n"
      "Example: accy-sph --particles 20000 --time 3 --output-dir frames\n"
      "Exit status: 0 on success, 1 if the run fails or blows up, 2 for a wrong command line.\n",
      options.str().c_str());
}

class Settings {
 public:
  explicit Settings(const std::vector<std::string>& arguments) {
    const po::options_description options = describe();
    const int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    const po::parsed_options parsed = po::command_line_parser(arguments).options(options).style(style).run();
    for (const po::option& item : parsed.options) {
      if (item.string_key.empty()) throw UsageError(concat("unexpected argument '", item.value.front(), "'"));
      if (std::ranges::count(item.value, "") > 0) throw UsageError(concat("--", item.string_key, " must not be empty"));
    }
    po::store(parsed, values_);
  }

  bool has(const char* name) const { return values_.contains(name); }
  std::string text(const char* name, std::string_view otherwise = {}) const {
    return has(name) ? values_[name].as<std::string>() : std::string(otherwise);
  }
  uint64_t count(const char* name, uint64_t otherwise, uint64_t least, uint64_t most) const {
    return number(name, otherwise, least, most, concat("a whole number from ", least, " to ", most));
  }
  double seconds(const char* name, double otherwise) const {
    return number(name, otherwise, 1e-9, 1e6, "a number of seconds from 1e-9 to 1e6");
  }

 private:
  template <class T>
  T number(const char* name, T otherwise, T least, T most, std::string_view expected) const {
    if (!has(name)) return otherwise;
    const std::string digits = text(name);
    T value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error == std::errc() && *end == '\0' && value >= least && value <= most) return value;
    throw UsageError(concat("--", name, " must be ", expected, ", not '", digits, "'"));
  }

  po::variables_map values_;
};

Request request_of(const Settings& settings) {
  const std::string name = settings.text("scene", scenes[0].name);
  const Scene* scene = std::ranges::find(scenes, name, &Scene::name);
  if (scene == std::end(scenes)) throw UsageError(concat("--scene must be dam-break or still-tank, not '", name, "'"));
  if (settings.has("time") && settings.has("steps")) throw UsageError("give --time or --steps, not both");
  if (settings.has("frame-interval") && !settings.has("output-dir"))
    throw UsageError("--frame-interval needs --output-dir");

  Physics physics(*scene, settings.count("particles", 10'000, fewest_particles, most_particles));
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
  try {
    const Settings settings(arguments);
    if (settings.has("help"))
      print_help();
    else if (settings.has("version"))
      std::puts("accy-sph " ACCY_VERSION);
    else
      return request_of(settings);
    return std::nullopt;
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
}

}  // namespace accy::sph
