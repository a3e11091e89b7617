// The routines that the tests of launching share, compiled once for each backend.
#pragma once

#include <accy/pipeline.hpp>
#include <map>

#include "support/routines.hpp"

namespace accy::test {

using Floats = std::vector<float>;

inline void define_routines(Module module) {
  using namespace kernel;
  const auto saxpy = define(module, "saxpy", {64},
                            [](Kernel& k, const Float& a, const In<float>& x, const Out<float>& y) {
                              const Int i = k.global_index();
                              k.when(i < y.size(), [&] { y[i] = a * x[i] + y[i]; });
                            },
                            {"a", "x", "y"});
  const auto next = define(module, "next", {64}, [](Kernel& k, const In<float>& x, const Out<float>& y) {
    const Int i = k.global_index();
    k.when(i < y.size(), [&] { y[i] = x[i] + 1.0F; });
  });
  // y = x + 6, through five intermediates.
  define_pipeline(module, "chain",
                  [&](Pipeline& p, const In<float>& x, const Out<float>& y) {
                    const Size size = p.size(x, y);
                    std::vector<Out<float>> steps{p.temporary<float>(size)};
                    p.launch_over(size, next, x, steps.back());
                    for (int step = 0; step < 4; ++step) {
                      steps.push_back(p.temporary<float>(size));
                      p.launch_over(size, next, steps[step], steps.back());
                    }
                    p.launch_over(size, next, steps.back(), y);
                  },
                  {"x", "y"});
  // y = 3x, if x has `count` * `factor` elements.
  define_pipeline(module, "sized",
                  [&](Pipeline& p, const In<float>& x, const Out<float>& y, const Long& count, const Long& factor) {
                    p.require_at_most(count, 1000, "the count is too high");
                    const Out<float> kept = p.temporary<float>(Size(count) * Size(factor));
                    p.copy(x, y);
                    p.copy(x, kept);
                    p.launch_over(p.size(y), saxpy, 2.0, kept, y);
                  });
}

inline const Executable& routines_on(const Backend& backend) {
  host();
  static std::map<std::string, Executable> compiled;
  Executable& executable = compiled[backend.name + ':' + backend.target];
  if (!executable.raw()) executable = compile_routines(backend, &define_routines);
  return executable;
}

/// first, first + step, ...
inline Floats ramp(size_t count, float first = 0, float step = 1) {
  Floats numbers(count);
  for (size_t i = 0; i < count; ++i) numbers[i] = first + step * static_cast<float>(i);
  return numbers;
}

inline Floats floats(const Buffer& buffer) { return elements_of<float>(buffer); }

inline void check_refused(const std::string& part, Callback<void()> action) {
  const std::string message = error_of(action).message;
  INFO("the message is: " << message << "\nit should hold: " << part);
  CHECK(message.find(part) != std::string::npos);
}

}  // namespace accy::test
