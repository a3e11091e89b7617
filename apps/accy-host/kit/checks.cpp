// The command check-plugin: what the conformance kit asks of a plugin.
#include <malloc.h>

#include <accy/publication.hpp>
#include <algorithm>
#include <cmath>
#include <future>

#include "../commands.hpp"
#include "../files.hpp"
#include "../inputs.hpp"
#include "child.hpp"
#include "programs.hpp"
#include "subject.hpp"

namespace accy::cli::kit {
namespace {

struct Result {
  DType dtype;
  std::string bytes;

  bool operator==(const Result&) const = default;
};
using Results = std::vector<Result>;

[[noreturn]] void fail(const std::string& cause) { throw Error(ACCY_ERROR_PLUGIN_REFUSED, cause); }

Results run(const Host& host, const Program& program, const CompileOptions& options) {
  const Device device(host, options.backend);
  const Executable executable(device, host.read(program.text, program.name), options);
  Request random;
  random.random_inputs = true;
  Results results;
  for (const Buffer& buffer : executable.run(load_inputs(random, device, executable.signature()))) {
    Result& result = results.emplace_back(Result{part_of(buffer.dtype()), std::string(buffer.bytes(), '\0')});
    buffer.download(result.bytes.data());
  }
  return results;
}

/// The images of all stages, by stage.
std::vector<std::string> compile(const Host& host, const Program& program, const CompileOptions& options) {
  std::vector<std::string> images(ACCY_STAGE_TARGET + 1);
  const Publication publication(host.read(program.text, program.name), options);
  for (const accy_stage_report* stage : publication.stages()) images[stage->stage] = view(record_of(*stage).image);
  return images;
}

/// Any NaN matches any NaN. Where sums may take another order, floats may be off by 2^-16 of their size and the mean
/// size together, or by 2 ULP of a narrower type.
void compare(const Result& got, const Result& expected, size_t position, bool is_exact) {
  const DType dtype = expected.dtype;
  if (got.dtype != dtype || got.bytes.size() != expected.bytes.size())
    fail(concat("result ", position, " has another type than on interp"));
  const size_t count = expected.bytes.size() / byte_size(dtype);
  const auto bits = [&](const Result& result, size_t i) { return load_bits(dtype, result.bytes.data(), i); };
  const auto number = [&](const Result& result, size_t i) {
    return is_float(dtype) ? float_value(dtype, bits(result, i))
                           : static_cast<double>(integer_value(dtype, bits(result, i)));
  };
  double mean = 0;
  for (size_t i = 0; i < count; ++i)
    if (std::isfinite(number(expected, i))) mean += std::abs(number(expected, i)) / static_cast<double>(count);
  const double tolerance = std::ldexp(1.0, -std::min(16, info(dtype).fraction_bits - 1));

  for (size_t i = 0; i < count; ++i) {
    const double a = number(got, i);
    const double b = number(expected, i);
    if (bits(got, i) == bits(expected, i) || (std::isnan(a) && std::isnan(b))) continue;
    if (!is_exact && is_float(dtype) && std::isfinite(b) && std::abs(a - b) <= tolerance * (std::abs(b) + mean))
      continue;
    char text[80];
    std::snprintf(text, sizeof text, "%.17g, but interp gives %.17g", a, b);
    fail(concat("element ", i, " of result ", position, " is ", text));
  }
}

class Kit {
 public:
  explicit Kit(const Request& request) : request_(request), programs_(built_in_programs()) {
    for (const std::string& path : request.tests) {
      InputFile file(path);
      programs_.push_back({file.name(), std::string(file.read_all().bytes()), false, false});
    }
  }

  // Each runs in a child, throws if the plugin fails it, and otherwise returns a remark.

  std::string check_loading() const {
    const Subject subject(request_);
    if (subject.links_the_core()) fail("it links libaccy, so it cannot serve another copy of that, such as Python's");
    if (subject.features().empty()) fail("it provides nothing");
    std::string remark;
    for (const std::string& feature : subject.features())
      remark += concat(remark.empty() ? "" : ", ", feature.substr(0, feature.find('=')));
    return remark;
  }

  std::string check_oldest_host() const { return use_with(Tables::Oldest); }
  std::string check_newer_host() const { return use_with(Tables::Newer); }

  std::string check_two_hosts() const {
    const Subject subject(request_);
    note_activity("while loading into two hosts");
    std::optional<Host> first = subject.host_with(1);
    const Host second = subject.host_with(1);
    if (features_of(second, subject.name()) != subject.features()) fail("it provides other things to a later host");
    for_each_case(subject, "on the first of two hosts",
                  [&](auto& program, auto& options) { run(*first, program, options); });
    note_activity("while unloading from the first of two hosts");
    first.reset();
    return for_each_case(subject, "on a host that outlives another",
                         [&](auto& program, auto& options) { run(second, program, options); });
  }

  std::string check_unloading() const {
    constexpr int64_t cycles = 32;
    constexpr int64_t allowed_bytes = 512;  // for each cycle, since the allocator's own figure wavers
    const Subject subject(request_);
    note_activity("while loading and unloading");
    Request bare;
    bare.default_plugins = false;
    bare.threads = 1;
    bare.plugin_options = request_.plugin_options;
    const auto growth = [&](bool loads) {
      const auto in_use = [] { return static_cast<int64_t>(mallinfo2().uordblks + mallinfo2().hblkhd); };
      const int64_t before = in_use();
      for (int64_t i = 0; i < cycles; ++i)
        if (const Host host = open_host(bare); loads) subject.add_to(host);
      return (in_use() - before) / cycles;
    };
    growth(true);  // what is made once for a process is no leak
    const int64_t kept = growth(true) - std::max<int64_t>(growth(false), 0);
    if (kept > allowed_bytes) fail(concat("it keeps ", kept, " bytes for each host after it is unloaded"));
    return concat(cycles, " hosts");
  }

  std::string check_determinism() const {
    const Subject subject(request_);
    const Host serial = subject.host_with(1);
    const Host parallel = subject.host_with(4);
    return for_each_case(subject, "", [&](const Program& program, const CompileOptions& options) {
      const std::vector<std::string> first = compile(serial, program, options);
      const auto again = [&] { return compile(parallel, program, options); };
      auto beside = std::async(std::launch::async, again);
      for (const std::vector<std::string>& other : {again(), beside.get()})
        if (const auto differing = std::ranges::mismatch(first, other).in1; differing != first.end())
          fail(concat("two compilations differ from the ", stage_name(differing - first.begin()), " stage on"));
      if (run(serial, program, options) != run(parallel, program, options)) fail("two runs give different bits");
    });
  }

  std::string check_estimates() const {
    const Subject subject(request_);
    const std::vector<std::string> passes = subject.provided("pass");
    if (passes.empty()) return {};
    const Host host = subject.host_with(1);
    return for_each_case(subject, "", [&](const Program& program, const CompileOptions& options) {
      const Publication publication(host.read(program.text, program.name), options);
      for (const accy_receipt* receipt : publication.receipts()) {
        if (std::ranges::find(passes, view(receipt->pass)) == passes.end()) continue;
        const auto require = [&](uint64_t used, uint64_t charged, std::string_view unit) {
          if (used > charged)
            fail(concat("the pass '", receipt->pass, "' took ", used, unit, ", but estimated ", charged));
        };
        require(receipt->used.steps, receipt->charged.steps, " steps");
        require(receipt->used.workspace, receipt->charged.workspace, " bytes");
      }
    });
  }

  std::string check_results() const {
    const Subject subject(request_);
    const Host with = subject.host_with(4);
    const Host without = subject.host_without();
    // The oracle does without the plugin where it can: its author's programs may need its operations.
    const bool is_needed =
        !subject.provided("dialect").empty() || !subject.provided("frontend").empty() || subject.name() == "interp";
    return for_each_case(subject, "", [&](const Program& program, const CompileOptions& options) {
      const Results expected = run(program.is_built_in && !is_needed ? without : with, program, {"interp"});
      const Results got = run(with, program, options);
      if (got.size() != expected.size()) fail("the program has another number of results than on interp");
      for (size_t i = 0; i < got.size(); ++i) compare(got[i], expected[i], i, program.is_exact);
    });
  }

 private:
  /// Each program, on each of the plugin's backends, or else on the requested one.
  std::string for_each_case(const Subject& subject, std::string_view where,
                            Callback<void(const Program&, const CompileOptions&)> body) const {
    std::vector<std::string> backends = subject.provided("backend");
    if (backends.empty()) backends.push_back(request_.compile.backend);
    for (const std::string& backend : backends) {
      for (const Program& program : programs_) {
        note_activity(concat("with the program '", program.name, "' for ", backend, where.empty() ? "" : ", ", where));
        body(program, {backend, request_.compile.target});
      }
    }
    note_activity("while unloading");
    return concat(programs_.size(), " programs");
  }

  std::string use_with(Tables tables) const {
    const Subject subject(request_, tables);
    const Host host = subject.host_with(1);
    return for_each_case(subject, "", [&](auto& program, auto& options) { run(host, program, options); });
  }

  const Request& request_;
  std::vector<Program> programs_;
};

struct Check {
  std::string_view name;
  std::string (Kit::*run)() const;
};

constexpr Check checks[] = {
    {"abi/loading", &Kit::check_loading},           {"abi/oldest-host", &Kit::check_oldest_host},
    {"abi/newer-host", &Kit::check_newer_host},     {"lifecycle/two-hosts", &Kit::check_two_hosts},
    {"lifecycle/unloading", &Kit::check_unloading}, {"determinism", &Kit::check_determinism},
    {"estimates", &Kit::check_estimates},           {"results", &Kit::check_results},
};

void check_names(List<std::string> names) {
  std::string known;
  for (const Check& check : checks) known += concat(known.empty() ? "" : ", ", check.name);
  for (const std::string& name : names)
    if (std::ranges::count(checks, name, &Check::name) == 0)
      throw UsageError(concat("there is no check '", name, "' (there are ", known, ")"));
}

}  // namespace
}  // namespace accy::cli::kit

void accy::cli::check_plugin_command(const Request& request) {
  using namespace kit;
  check_names(request.checks);
  const Kit kit(request);
  size_t passed = 0;
  size_t failed = 0;
  for (const Check& check : checks) {
    if (&check != checks && !request.checks.empty() && std::ranges::count(request.checks, check.name) == 0) continue;
    const Verdict verdict = run_in_child(request.timeout, [&] { return (kit.*check.run)(); });
    if (verdict.has_passed && verdict.text.empty()) continue;  // it does not apply
    ++(verdict.has_passed ? passed : failed);
    print(concat(verdict.has_passed ? "ok   " : "FAIL ", check.name, ": ", verdict.text, '\n'));
    if (&check == checks && !verdict.has_passed) break;  // the others would only say the same
  }
  print(concat(passed, " passed, ", failed, " failed, ", std::size(checks) - passed - failed, " skipped\n"));
  if (failed == 0) return;
  finish_printing();
  throw ReportedFailure();
}
