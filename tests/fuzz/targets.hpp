// The parsers that are fuzzed: what each is fed, and how its inputs are varied.
#pragma once

#include <accy/accy.hpp>
#include <filesystem>
#include <random>

namespace accy::fuzz {

using Random = std::minstd_rand;
using Inputs = std::vector<std::string>;
/// Changes bytes without knowing their format.
using Scramble = Callback<std::string(std::string)>;

class Target {
 public:
  virtual ~Target() = default;

  /// Sound inputs.
  virtual Inputs seeds() = 0;
  /// Throws an Error if the input is refused.
  virtual void read(std::string_view input) = 0;
  virtual std::string mutate(std::string input, Random& /*random*/, Scramble scramble) {
    return scramble(std::move(input));
  }

  /// Whether it reads the input. What shows a fault of accy's is thrown as a std::logic_error.
  bool accepts(std::string_view input);
};

/// "stablehlo", "ir", "npy", "accy" or "cache". It keeps its files in `scratch`.
std::unique_ptr<Target> make_target(std::string_view name, const std::filesystem::path& scratch);

std::unique_ptr<Target> stablehlo_target();
std::unique_ptr<Target> ir_target();
std::unique_ptr<Target> program_file_target();
std::unique_ptr<Target> cache_target(const std::filesystem::path& scratch);

/// The programs of a file in this folder, which lines `// -----` separate.
Inputs programs_in(std::string_view file);
std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view bytes);

template <class Items>
auto& any_of(Items& items, Random& random) {
  return items[random() % std::size(items)];
}

}  // namespace accy::fuzz
