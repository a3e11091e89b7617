// What the tests share: arrays in host memory, and running a program on a backend.
#pragma once

#include <accy/accy.hpp>

#include "support/catch.hpp"

namespace accy::test {

/// A row-major array in host memory.
struct Array {
  DType dtype;
  std::vector<int64_t> shape;
  std::vector<unsigned char> bytes;

  int64_t size() const { return product(shape); }
  uint64_t bits(size_t index) const { return load_bits(dtype, bytes.data(), index); }
  /// The element's value, rounded if it is a large 64-bit integer.
  double number(size_t index) const;
};

using Arrays = std::vector<Array>;

Array array(DType dtype, Ints shape, List<double> numbers);
Array array_of_bits(DType dtype, Ints shape, List<uint64_t> bits);
/// Uniform in [low, high), the same for the same seed on every platform.
Array random_array(DType dtype, Ints shape, double low = -1, double high = 1, uint32_t seed = 0);

/// Where a program runs.
struct Backend {
  std::string name;
  std::string target = {};
};

/// `interp` on the program as written.
inline const Backend oracle{"interp"};

/// In a test case, runs the rest of its body once for each backend that was built: `interp` as the
/// oracle and on kernels of both forms, `cpu`, `cuda` and `hip`. ACCY_TEST_BACKENDS, a list such as
/// "cpu,interp:thread", picks others.
#define EACH_BACKEND(variable)                                              \
  const auto variable = GENERATE(from_range(::accy::test::all_backends())); \
  INFO("on " << (variable).name << ' ' << (variable).target)
const std::vector<Backend>& all_backends();

/// One host with the default plugins, for the whole test program.
const Host& host();

/// Compiles StableHLO or accy's IR, and runs it.
Arrays run(const Backend& backend, std::string_view program, const Arrays& inputs);
Array download(const Buffer& buffer);

/// Checks types, shapes and elements. With no tolerance the bits must be equal, though any NaN
/// matches any NaN. With one, floats may be off by that part of their size plus the mean size.
void check_equal(const Arrays& got, const Arrays& expected, double tolerance = 0);
/// Checks that a backend gives what the oracle gives.
void check_against_oracle(const Backend& backend, std::string_view program, const Arrays& inputs, double tolerance = 0);

/// The error that `action` throws. The test fails if there is none.
Error error_of(Callback<void()> action);

}  // namespace accy::test
