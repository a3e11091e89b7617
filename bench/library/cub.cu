// Times CUB's sorts and scans on the same work as main.cpp, in the same way, and prints the same lines.
#include <thrust/device_vector.h>
#include <thrust/sequence.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

/// `action(scratch, bytes)` is a call of CUB, which with no scratch memory only says how much it needs.
template <class Action>
void report(const char* name, int length, const Action& action) {
  size_t bytes = 0;
  check(action(nullptr, bytes));
  thrust::device_vector<char> scratch(bytes);

  constexpr int batches = 11;
  const int repeats = std::clamp((1 << 22) / length, 4, 100);
  std::vector<double> seconds;
  for (int batch = -1; batch < batches; ++batch) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < repeats; ++i) check(action(scratch.data().get(), bytes));
    check(cudaDeviceSynchronize());
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    if (batch >= 0) seconds.push_back(taken.count() / repeats);
  }
  std::sort(seconds.begin(), seconds.end());
  std::printf("%s %d %.4g\n", name, length, seconds[batches / 2]);
}

template <class T>
void report_scan(const char* name, int length) {
  const thrust::device_vector<T> terms(length, 1);
  thrust::device_vector<T> sums(length);
  report(name, length, [&](void* scratch, size_t& bytes) {
    return cub::DeviceScan::InclusiveSum(scratch, bytes, terms.data().get(), sums.data().get(), length);
  });
}

void report_sorts(int length) {
  std::vector<unsigned> numbers(length);
  std::generate(numbers.begin(), numbers.end(), std::mt19937(1));
  const thrust::device_vector<unsigned> keys(numbers.begin(), numbers.end());
  thrust::device_vector<unsigned> values(length), sorted_keys(length), sorted_values(length);
  thrust::sequence(values.begin(), values.end());
  report("sort_pairs", length, [&](void* scratch, size_t& bytes) {
    return cub::DeviceRadixSort::SortPairs(scratch, bytes, keys.data().get(), sorted_keys.data().get(),
                                           values.data().get(), sorted_values.data().get(), length);
  });
  report("sort_keys", length, [&](void* scratch, size_t& bytes) {
    return cub::DeviceRadixSort::SortKeys(scratch, bytes, keys.data().get(), sorted_keys.data().get(), length);
  });
}

}  // namespace

int main(int count, char** arguments) try {
  const int length = count == 2 ? std::stoi(arguments[1]) : 0;
  if (length < 1) throw std::invalid_argument("usage: LENGTH");
  report_sorts(length);
  report_scan<int>("scan_i32", length);
  report_scan<float>("scan_f32", length);
} catch (const std::exception& error) {
  std::fprintf(stderr, "accy-bench-cub: %s\n", error.what());
  return 1;
}
