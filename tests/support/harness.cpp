// Arrays for tests, the list of backends, and the comparison of results.
#include "support/harness.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <mutex>
#include <random>
#include <sstream>

#include "support/differences.hpp"
#include "support/routines.hpp"

namespace accy::test {
namespace {

Array zeros(DType dtype, Ints shape) {
  return {dtype, shape.copy(), std::vector<unsigned char>(product(shape) * byte_size(dtype))};
}

bool is_loaded(std::string_view plugin) {
  return std::ranges::any_of(host().plugins(), [&](const accy_plugin_info* info) {
    return view(info->name) == plugin && info->refusal.size == 0;
  });
}

std::vector<Backend> parse_backends(const std::string& list) {
  std::vector<Backend> backends;
  std::istringstream items(list);
  for (std::string item; std::getline(items, item, ',');) {
    const size_t colon = item.find(':');
    backends.push_back({item.substr(0, colon), colon == std::string::npos ? "" : item.substr(colon + 1)});
  }
  return backends;
}

std::vector<Backend> built_backends() {
  std::vector<Backend> backends{oracle, {"interp", "vector"}, {"interp", "thread"}};
  for (const char* name : {"cpu", "cuda", "hip"})
    if (is_loaded(name)) backends.push_back({name});
  return backends;
}

}  // namespace

double Array::number(size_t index) const {
  if (is_float(dtype)) return float_value(dtype, bits(index));
  return is_signed(dtype) ? static_cast<double>(integer_value(dtype, bits(index))) : static_cast<double>(bits(index));
}

Array array(DType dtype, Ints shape, List<double> numbers) {
  std::vector<uint64_t> bits;
  for (const double number : numbers) bits.push_back(number_bits(dtype, number));
  return array_of_bits(dtype, shape, bits);
}

Array array_of_bits(DType dtype, Ints shape, List<uint64_t> bits) {
  if (std::ssize(bits) != product(shape))
    throw std::invalid_argument(concat(bits.size(), " elements do not fill the shape ", shape));
  Array result = zeros(dtype, shape);
  for (size_t i = 0; i < bits.size(); ++i) store_bits(dtype, result.bytes.data(), i, bits[i]);
  return result;
}

Array random_array(DType dtype, Ints shape, double low, double high, uint32_t seed) {
  std::mt19937_64 random(seed);  // the standard fixes this sequence, but not what its distributions make of it
  Array result = zeros(dtype, shape);
  for (int64_t i = 0; i < result.size(); ++i) {
    const double number = low + (high - low) * std::ldexp(static_cast<double>(random() >> 11), -53);
    uint64_t bits = number_bits(dtype, is_float(dtype) ? number : std::floor(number));
    if (is_float(dtype) && float_value(dtype, bits) >= high) bits = number_bits(dtype, low);
    store_bits(dtype, result.bytes.data(), i, bits);
  }
  return result;
}

const std::vector<Backend>& all_backends() {
  static const std::vector<Backend> backends = [] {
    const char* picked = std::getenv("ACCY_TEST_BACKENDS");
    return picked && *picked ? parse_backends(picked) : built_backends();
  }();
  return backends;
}

const Host& host() {
  static const Host instance;
  return instance;
}

// Devices stay open, since opening a GPU takes far longer than a test.
const Device& device_of(const Backend& backend) {
  const Host& owner = host();
  static std::mutex mutex;
  static std::map<std::string, Device> devices;
  const std::scoped_lock lock(mutex);
  return devices.try_emplace(backend.name, owner, backend.name).first->second;
}

Arrays run(const Backend& backend, std::string_view program, const Arrays& inputs) {
  const Device& device = device_of(backend);
  const Executable executable = compile(backend, host().read(program));
  std::vector<Buffer> buffers;
  for (const Array& input : inputs)
    buffers.push_back(Buffer::upload(device, make_array(input.dtype, input.shape, input.bytes.data())));
  Arrays results;
  for (const Buffer& result : executable.run(buffers)) results.push_back(download(result));
  return results;
}

Array download(const Buffer& buffer) {
  Array result = zeros(buffer.dtype(), buffer.shape());
  buffer.download(result.bytes.data());
  return result;
}

void check_equal(const Arrays& got, const Arrays& expected, double tolerance) {
  const std::string faults = differences(got, expected, tolerance);
  INFO(faults);
  CHECK(faults.empty());
}

void check_against_oracle(const Backend& backend, std::string_view program, const Arrays& inputs, double tolerance) {
  check_equal(run(backend, program, inputs), run(oracle, program, inputs), tolerance);
}

Error error_of(Callback<void()> action) {
  try {
    action();
  } catch (const Error& error) {
    return error;
  }
  FAIL("an error was expected, and there was none");
  return {ACCY_ERROR_INTERNAL, "unreachable"};
}

}  // namespace accy::test
