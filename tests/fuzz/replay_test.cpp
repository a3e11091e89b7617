// The fuzzers' targets without libFuzzer: their seeds, what they have found, and a few mutations.
#include "support/temporary_folder.hpp"
#include "targets.hpp"

namespace accy::fuzz {
namespace {

TEST_CASE("each target reads its seeds, and reads or refuses their mutations") {
  const std::string name = GENERATE("stablehlo", "ir", "npy", "accy", "cache");
  INFO(name);
  const test::TemporaryFolder scratch;
  const std::unique_ptr<Target> target = make_target(name, scratch.path);
  const Inputs seeds = target->seeds();
  // Of the cache's seeds, only the one that ends with the kernels needs neither a pass nor old code.
  const Inputs sound = name == "cache" ? Inputs{seeds.at(1)} : seeds;
  for (const std::string& seed : sound) {
    INFO(seed);
    CHECK_NOTHROW(target->read(seed));
  }

  Random random;  // NOLINT(bugprone-random-generator-seed): the same on each run
  const auto flip_a_bit = [&](std::string bytes) {
    if (!bytes.empty()) any_of(bytes, random) ^= static_cast<char>(1 << random() % 8);
    return bytes;
  };
  constexpr int mutations = 2000;
  int accepted = 0;
  for (int i = 0; i < mutations; ++i)
    accepted += target->accepts(target->mutate(any_of(sound, random), random, flip_a_bit));
  // So the mutations matter, and yet get past any checksum.
  CHECK(accepted > mutations / 100);
  CHECK(accepted < mutations * 9 / 10);
}

TEST_CASE("the texts that once showed a fault are read or refused") {
  const std::unique_ptr<Target> target = stablehlo_target();
  for (const std::string& program : programs_in("findings.mlir")) {
    INFO(program);
    CHECK_NOTHROW(target->accepts(program));
  }
}

}  // namespace
}  // namespace accy::fuzz
