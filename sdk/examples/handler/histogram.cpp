// A handler of the custom call "histogram": (values: f32) {low, high} -> the counts of equal bins, as i32.
#include <accy/accy.hpp>
#include <accy/handler.hpp>
#include <accy/plugin.hpp>
#include <algorithm>

namespace {

using namespace accy;

/// Each part of the values is counted by one thread, into bins of its own.
constexpr int64_t parts = 8;

[[noreturn]] void refuse(const std::string& cause) { throw Error(ACCY_ERROR_INVALID_PROGRAM, cause); }

double bound(const accy_call& call, std::string_view name) {
  const Attribute found = find(attributes_of(call), name);
  if (!found || found.kind() != ACCY_ATTRIBUTE_ELEMENTS || !is_float(found.type().dtype()) || !found.is_splat())
    refuse(concat("needs the attribute '", name, "', a float"));
  return float_value(found.type().dtype(), found.bits());
}

// This runs while the program is compiled, so a wrong call fails there, with its place.
uint64_t scratch_size(const accy_call& call) {
  if (call.operand_count != 1 || call.operands[0]->dtype != ACCY_F32) refuse("takes one array of f32");
  if (call.result_count != 1 || call.results[0]->dtype != ACCY_I32 || call.results[0]->rank != 1)
    refuse("gives one vector of i32");
  if (!(bound(call, "low") < bound(call, "high"))) refuse("'low' must be below 'high'");
  return parts * call.results[0]->shape[0] * sizeof(int32_t);
}

void run(const accy_call& call) {
  const auto* values = static_cast<const float*>(call.operands[0]->data);
  const int64_t count = product(shape_of(*call.operands[0]));
  const int64_t bins = call.results[0]->shape[0];
  const double low = bound(call, "low");
  const double bins_per_unit = static_cast<double>(bins) / (bound(call, "high") - low);
  auto* partial = static_cast<int32_t*>(call.scratch);
  std::fill_n(partial, parts * bins, 0);

  parallel_for(call.host, parts, [&](int64_t begin, int64_t end) {
    for (int64_t i = count * begin / parts; i < count * end / parts; ++i) {
      const double bin = (values[i] - low) * bins_per_unit;
      if (bin >= 0 && bin < static_cast<double>(bins)) ++partial[begin * bins + static_cast<int64_t>(bin)];
    }
  });

  auto* counts = static_cast<int32_t*>(call.results[0]->data);
  std::fill_n(counts, bins, 0);
  for (int64_t i = 0; i < parts * bins; ++i) counts[i % bins] += partial[i];
}

void load(Registrar& registrar) {
  registrar.provide(ACCY_HANDLER_INTERFACE, make_handler<run, scratch_size>("histogram"));
}

}  // namespace

ACCY_PLUGIN(load, "histogram", "1.0", "An example of a custom call's handler.")
