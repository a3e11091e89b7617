// Random programs on every backend. ACCY_RANDOM_COUNT and ACCY_RANDOM_SEED set how many, and the first one's seed.
#include <cstdio>

#include "random_program.hpp"
#include "support/differences.hpp"
#include "support/setting.hpp"

namespace accy::test {
namespace {

/// The oracle itself is given the simplified program.
std::string faults_of(const Backend& backend, const RandomProgram& program, const Arrays& expected) {
  try {
    const bool is_oracle = backend.name == oracle.name && backend.target == oracle.target;
    const Arrays got = run(backend, is_oracle ? simplified(program.text) : program.text, program.inputs);
    if (got.size() != expected.size()) return differences(got, expected, 0);
    std::string faults;
    for (size_t i = 0; i < got.size(); ++i)
      if (const std::string fault = differences({got[i]}, {expected[i]}, program.tolerances[i]); !fault.empty())
        faults += concat("in result ", i, ", as ", fault);
    return faults;
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace

TEST_CASE("random programs agree with the oracle", "[random]") {
  const uint64_t first = setting("ACCY_RANDOM_SEED", 0);
  for (uint64_t seed = first; seed < first + setting("ACCY_RANDOM_COUNT", 200); ++seed) {
    INFO("ACCY_RANDOM_SEED=" << seed << " ACCY_RANDOM_COUNT=1");
    const RandomProgram program = random_program(seed);
    const Arrays expected = run(oracle, program.text, program.inputs);
    bool agrees = true;
    for (const Backend& backend : all_backends()) {
      const std::string faults = faults_of(backend, program, expected);
      INFO("on " << backend.name << ' ' << backend.target << ": " << faults);
      CHECK(faults.empty());
      agrees &= faults.empty();
    }
    if (!agrees) std::puts(program.text.c_str());  // Catch would wrap its lines
  }
}

}  // namespace accy::test
