// accy-lookup [BACKEND]: looks keys up from a kernel, in a file far larger than its buffers, and checks the answers.
#include "sample.hpp"

int main(int argc, char** argv) try {
  using namespace lookup;
  constexpr int64_t record_count = 1'000'003;
  constexpr int64_t key_count = 100;

  const Host host;
  const Device device(host, argc > 1 ? argv[1] : "cpu");
  const Sample sample(record_count, key_count);
  const Table table(host, device, sample.descriptor(), key_count);
  const Buffer values = Buffer::zeros(device, DType::I64, {key_count});
  table.find(sample.upload_keys(device), values);

  sample.check_values(values);
  std::puts(concat("found ", key_count - std::ranges::count(sample.values, absent), " of ", key_count,
                   " keys in a file of ", record_count * sizeof(Record), " bytes, through a buffer of ",
                   key_count * page_bytes, "; the host agrees")
                .c_str());
} catch (const std::exception& error) {
  std::fprintf(stderr, "accy-lookup: %s\n", error.what());
  return 1;
}
