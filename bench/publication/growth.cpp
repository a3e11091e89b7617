// How the time and memory from a text to the kernel stage grow with a program's length, and with its constants.
#include <map>

#include "heap.hpp"
#include "measure.hpp"
#include "programs.hpp"
#include "results.hpp"

namespace accy::bench {
namespace {

struct Cost {
  double nanoseconds;
  double bytes;
  std::map<std::string, double> time_by_pass;
};

Cost cost_of(const Host& host, const std::string& text) {
  constexpr int sample_count = 3;
  std::map<std::string, std::vector<double>> pass_times;
  const auto publish = [&] {
    const Publication publication(host.read(text), {"cpu"}, {.last_stage = ACCY_STAGE_KERNEL});
    for (const accy_receipt* receipt : publication.receipts())
      pass_times[concat(receipt->pass)].push_back(static_cast<double>(receipt->nanoseconds));
  };
  Cost cost{.bytes = static_cast<double>(peak_heap(publish))};
  pass_times.clear();
  std::vector<double> times(sample_count);
  for (double& time : times) time = measure(publish).nanoseconds;
  cost.nanoseconds = lower_median(times);
  for (const auto& [pass, all] : pass_times) cost.time_by_pass[pass] = lower_median(all);
  return cost;
}

/// A vector times so many matrices of 4 MiB, which stand in the text as JAX writes closed-over weights.
std::string weights(size_t count) {
  constexpr std::string_view vector = "tensor<1024xf32>";
  constexpr std::string_view matrix = "tensor<1024x1024xf32>";
  std::string digits;
  for (uint32_t i = 0; digits.size() < 8 << 20; ++i) digits += concat(100'000 + i % 899'999, "3C");
  std::string text = concat("func.func @main(%v0: ", vector, ") -> ", vector, " {\n");
  for (size_t i = 0; i < count; ++i) {
    digits.replace(0, 6, concat(100'000 + i));
    text += concat("  %w", i, " = stablehlo.constant dense<\"0x", digits, "\"> : ", matrix, '\n');
    text +=
        concat("  %v", i + 1, " = stablehlo.dot %v", i, ", %w", i, " : (", vector, ", ", matrix, ") -> ", vector, '\n');
  }
  return concat(text, "  return %v", count, " : ", vector, "\n}\n");
}

struct Family {
  std::string_view title;
  std::string (*program)(size_t size);
  size_t small;
};

constexpr Family families[] = {{"chain, 100,000 / 10,000 operations: ", chain, 10'000},
                               {"layers, 100,000 / 10,000 operations: ", layers, 10'000},
                               {"weights, 500 / 50 MB: ", weights, 12}};

int64_t milliseconds(double nanoseconds) { return static_cast<int64_t>(nanoseconds / 1e6); }

}  // namespace

void measure_growth(Results& results) {
  const Host host(1);
  for (const Family& family : families) {
    const Cost small = cost_of(host, family.program(family.small));
    const Cost large = cost_of(host, family.program(10 * family.small));
    std::string times = concat(milliseconds(small.nanoseconds), " to ", milliseconds(large.nanoseconds), " ms");
    for (const auto& [pass, time] : large.time_by_pass)
      if (time > large.nanoseconds / 10)
        times += concat("; ", pass, ' ', milliseconds(small.time_by_pass.at(pass)), " to ", milliseconds(time));
    const std::string title(family.title);
    results.figures.push_back({title + "time", large.nanoseconds / small.nanoseconds, Figure::Goal::AtMost, 12, times});
    results.figures.push_back({title + "memory", large.bytes / small.bytes, Figure::Goal::AtMost, 12,
                               concat(static_cast<int64_t>(large.bytes) >> 20, " MiB")});
  }
}

}  // namespace accy::bench
