// accy-bench-lookup [BACKEND [KEYS...]]: the lookup example, beside ending the kernel for each read that it depends on.
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>

#include "lookup/sample.hpp"

namespace lookup {
namespace {

/// Each search's state between launches. It is pinned, so that the host needs no copies.
enum Field : int64_t { Low, High, Bytes, Fields };

void take_step(Kernel& k, const Out<int64_t>& states, const In<int64_t>& pages, const In<int64_t>& keys,
               const Out<int64_t>& values) {
  const Long i = k.global_index<int64_t>();
  k.when(i < keys.size<int64_t>(), [&] {
    const auto field = [&](int64_t which) { return states[i * int64_t{Fields} + which]; };
    Search search{field(Low).get(), field(High).get(), k.variable(absent)};
    k.when(search.goes_on(), [&] {
      search.step(k, keys[i], pages, field(Bytes));
      field(Low) = search.low;
      field(High) = search.high;
      values[i] = search.value;
    });
  });
}

/// The same search without host calls: the host reads every search's next page, and launches one step.
class RelaunchingTable {
 public:
  RelaunchingTable(const Host& host, const Device& device, int descriptor, int64_t key_count)
      : descriptor_(descriptor),
        pages_(Buffer::zeros(device, DType::I64, {key_count * page_records, 2}, ACCY_BUFFER_PINNED)),
        states_(Buffer::zeros(device, DType::I64, {key_count, Fields}, ACCY_BUFFER_PINNED)) {
    const OwnedModule module(host.raw());
    define(module, "take_step", {block_threads}, take_step);
    executable_ = Executable(device, module);
  }

  void find(const Buffer& keys, const Buffer& values) const {
    const Routine kernel(executable_, "take_step");
    const std::span states(static_cast<State*>(states_.host_data()), keys.shape()[0]);
    struct stat status{};
    fstat(descriptor_, &status);
    std::ranges::fill(states, State{0, (status.st_size + page_bytes - 1) / page_bytes, 0});
    while (read_pages(states))
      kernel.launch(kernel.covering(states.size()), {updates(states_), reads(pages_), reads(keys), updates(values)});
  }

 private:
  using State = std::array<int64_t, Fields>;

  /// Returns whether any search goes on.
  bool read_pages(std::span<State> states) const {
    bool goes_on = false;
    char* page = static_cast<char*>(pages_.host_data());
    for (State& state : states) {
      if (state[Low] < state[High]) {
        state[Bytes] = pread(descriptor_, page, page_bytes, (state[Low] + state[High]) / 2 * page_bytes);
        goes_on = true;
      }
      page += page_bytes;
    }
    return goes_on;
  }

  const int descriptor_;
  const Buffer pages_, states_;
  Executable executable_;
};

/// The median, in microseconds.
template <class Method>
double measure(const Host& host, const Device& device, const Sample& sample) {
  constexpr size_t most_runs = 101;
  constexpr double most_microseconds = 1e6;
  const Method method(host, device, sample.descriptor(), std::ssize(sample.keys));
  const Buffer keys = sample.upload_keys(device);
  const Buffer values = Buffer::zeros(device, DType::I64, keys.shape());
  method.find(keys, values);
  sample.check_values(values);

  std::vector<double> times;
  double total = 0;
  while (times.size() < most_runs && total < most_microseconds) {
    const auto start = std::chrono::steady_clock::now();
    method.find(keys, values);
    times.push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
    total += times.back();
  }
  sample.check_values(values);
  std::ranges::sort(times);
  return times[times.size() / 2];
}

}  // namespace
}  // namespace lookup

int main(int argc, char** argv) try {
  using namespace lookup;
  constexpr int64_t record_count = 1 << 22;
  std::vector<int64_t> key_counts{1, 8, 32, 1024};
  if (argc > 2) key_counts.clear();
  for (int i = 2; i < argc; ++i) {
    key_counts.push_back(std::strtoll(argv[i], nullptr, 10));
    if (key_counts.back() < 1) throw std::runtime_error(concat("KEYS must be positive numbers, not '", argv[i], "'"));
  }

  const Host host;
  const Device device(host, argc > 1 ? argv[1] : "cpu");
  std::printf("%8s %16s %16s %9s\n", "keys", "host calls (us)", "relaunching (us)", "speed-up");
  for (const int64_t key_count : key_counts) {
    const Sample sample(record_count, key_count);
    const double calling = measure<Table>(host, device, sample);
    const double relaunching = measure<RelaunchingTable>(host, device, sample);
    std::printf("%8zu %16.1f %16.1f %9.2f\n", sample.keys.size(), calling, relaunching, relaunching / calling);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "accy-bench-lookup: %s\n", error.what());
  return 1;
}
