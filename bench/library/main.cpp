// Times the library's pipelines, and prints a line "NAME LENGTH SECONDS" for each. versus_numpy.py runs it.
#include <accy/grid.hpp>
#include <accy/launch.hpp>
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <random>

namespace accy::bench {
namespace {

using namespace kernel;

constexpr double points_per_cell = 5;

void define_routines(Module module) {
  define_sort_pairs<uint32_t, uint32_t>(module, "sort_pairs");
  define_sort<uint32_t>(module, "sort_keys");
  define_inclusive_scan<int32_t>(module, "scan_i32");
  define_inclusive_scan<float>(module, "scan_f32");
  define_pipeline(module, "copy", [](Pipeline& p, const In<float>& from, const Out<float>& to) { p.copy(from, to); });
  define_pipeline(module, "grid",
                  [](Pipeline& p, const Int& cells, const In<float>& x, const In<float>& y, const Out<float>& sorted_x,
                     const Out<float>& sorted_y) {
                    const Grid<2> grid({0, 0}, 1, {cells, cells});
                    const Out<int32_t> order = p.temporary<int32_t>(p.size(x));
                    grid.build(p, {x, y}, order, p.temporary<int32_t>(grid.cell_count(p) + 1));
                    gather(p, order, {{x, sorted_x}, {y, sorted_y}});
                  });
}

class Bench {
 public:
  Bench(std::string_view backend, uint32_t threads)
      : host_(threads), device_(host_, backend), executable_(compile()), is_cpu_(backend == "cpu") {
    if (!is_cpu_) stream_.emplace(device_);
  }

  void run(int64_t length) {
    length_ = length;
    const Buffer keys = filled<uint32_t>([&](int64_t) { return random_(); });
    const Buffer values = filled<uint32_t>([](int64_t i) { return i; });
    const Buffer sorted_keys = empty<uint32_t>();
    const Buffer sorted_values = empty<uint32_t>();
    time("sort_pairs", {reads(keys), reads(values), writes(sorted_keys), writes(sorted_values)});
    time("sort_keys", {reads(keys), writes(sorted_keys)});
    time("scan_i32", {reads(filled<int32_t>([](int64_t i) { return i % 3; })), writes(empty<int32_t>())});

    // As in a fluid: the points were sorted by cell, and have moved a little since.
    const auto cells = static_cast<int32_t>(std::ceil(std::sqrt(static_cast<double>(length) / points_per_cell)));
    const auto cell_of = [](int64_t i) { return static_cast<int64_t>(static_cast<double>(i) / points_per_cell); };
    std::uniform_real_distribution<double> in_cell(-0.01, 1.01);
    const auto near = [&](int64_t edge) { return static_cast<double>(edge) + in_cell(random_); };
    const Buffer x = filled<float>([&](int64_t i) { return near(cell_of(i) % cells); });
    const Buffer y = filled<float>([&](int64_t i) { return near(cell_of(i) / cells); });
    const Buffer to = empty<float>();
    time("grid", {cells, reads(x), reads(y), writes(to), writes(empty<float>())});
    time("scan_f32", {reads(x), writes(to)});
    time("copy", {reads(x), writes(to)});
    if (is_cpu_) report("memcpy", [&] { std::memcpy(to.array().data, x.array().data, x.bytes()); });
  }

 private:
  Executable compile() const {
    const OwnedModule module(host_.raw());
    define_routines(module);
    return {device_, module};
  }

  template <class T>
  Buffer empty() const {
    return Buffer::zeros(device_, dtype_of<T>, {length_});
  }
  template <class T, class Element>
  Buffer filled(const Element& element) const {
    std::vector<T> elements(length_);
    for (int64_t i = 0; i < length_; ++i) elements[i] = static_cast<T>(element(i));
    return Buffer::upload(device_, make_array(dtype_of<T>, {length_}, elements.data()));
  }

  void time(const char* name, List<Argument> arguments) const {
    const Routine routine(executable_, name);
    report(name, [&] { routine.run(arguments, stream_ ? &*stream_ : nullptr); });
  }

  /// The median of several batches, after one that warms up. cub.cu times in the same way.
  void report(const char* name, Callback<void()> action) const {
    constexpr int batches = 11;
    const int64_t repeats = std::clamp<int64_t>((1 << 22) / length_, 4, 100);
    std::vector<double> seconds;
    for (int batch = -1; batch < batches; ++batch) {
      const auto start = std::chrono::steady_clock::now();
      for (int64_t i = 0; i < repeats; ++i) action();
      if (stream_) stream_->synchronize();
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
      if (batch >= 0) seconds.push_back(taken.count() / static_cast<double>(repeats));
    }
    std::ranges::sort(seconds);
    std::printf("%s %ld %.4g\n", name, length_, seconds[batches / 2]);
  }

  Host host_;
  Device device_;
  Executable executable_;
  bool is_cpu_;
  std::optional<Stream> stream_;
  std::mt19937 random_{1};
  int64_t length_ = 0;
};

}  // namespace
}  // namespace accy::bench

int main(int count, char** arguments) try {
  if (count != 4 || std::stoll(arguments[3]) < 1) throw std::invalid_argument("usage: BACKEND THREADS LENGTH");
  accy::bench::Bench(arguments[1], std::stoi(arguments[2])).run(std::stoll(arguments[3]));
} catch (const std::exception& error) {
  std::fprintf(stderr, "accy-bench-library: %s\n", error.what());
  return 1;
}
