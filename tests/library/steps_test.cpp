// Sorts and scans as steps of pipelines: each is compiled once, and run at lengths on both sides of each boundary.
#include <accy/library.hpp>
#include <cmath>
#include <numeric>
#include <random>

#include "support/routines.hpp"

namespace accy::test {
namespace {

using namespace kernel;

/// The interpreters get the shorter ones.
std::vector<int64_t> lengths_for(const Backend& backend, List<int64_t> everywhere, List<int64_t> native) {
  std::vector<int64_t> lengths = everywhere.copy();
  if (backend.name == "cpu") lengths.insert(lengths.end(), native.begin(), native.end());
  return lengths;
}

/// Any bits, with repeats, with long runs, and with both zeros and both NaNs of a float.
template <class T>
std::vector<T> keys_of(int64_t length) {
  constexpr uint64_t top = uint64_t{1} << (8 * sizeof(T) - 1);
  constexpr uint64_t special[] = {0, top, top - 1, 2 * top - 1, 1};
  std::mt19937_64 random(length);
  std::vector<T> keys(length);
  uint64_t bits = 0;
  for (int64_t i = 0; i < length; ++i) {
    if (i % 200 < 160) bits = random() % 4 == 0 ? special[random() % std::size(special)] : random();
    store_bits(dtype_of<T>, keys.data(), i, bits);
  }
  return keys;
}

template <class T>
std::vector<uint64_t> bits_of(const std::vector<T>& elements) {
  std::vector<uint64_t> bits(elements.size());
  for (size_t i = 0; i < bits.size(); ++i) bits[i] = load_bits(dtype_of<T>, elements.data(), i);
  return bits;
}

template <class T>
std::vector<T> taken(const std::vector<T>& elements, const std::vector<int32_t>& order) {
  std::vector<T> result(order.size());
  for (size_t i = 0; i < order.size(); ++i) result[i] = elements[order[i]];
  return result;
}

std::vector<int32_t> stable_order(int64_t length, Callback<bool(int32_t, int32_t)> before) {
  std::vector<int32_t> order(length);
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](int32_t i, int32_t j) { return i < j ? !before(j, i) : before(i, j); });
  return order;
}

/// A buffer that is aligned only to its element.
template <class T>
Buffer unaligned(const Backend& backend, std::vector<T> elements) {
  elements.insert(elements.begin(), T());
  return upload(backend, elements).slice(1, elements.size() - 1);
}

/// Compares without printing a million elements.
template <class T>
bool holds(const Buffer& buffer, const std::vector<T>& expected) {
  return bits_of(elements_of<T>(buffer)) == bits_of(expected);
}

template <class Key, class Payload>
void check_sorts(const Backend& backend, List<int64_t> lengths, bool descending) {
  const Executable sorts = compile_routines(backend, [&](Module module) {
    define_sort<Key>(module, "keys", {.descending = descending});
    define_sort_pairs<Key, Payload>(module, "pairs", {.descending = descending});
    define_sort_order<Key>(module, "order", {.descending = descending});
  });
  for (const int64_t length : lengths) {
    INFO(concat(length, " keys of ", dtype_of<Key>, descending ? ", descending" : ""));
    const std::vector<Key> keys = keys_of<Key>(length);
    std::vector<Payload> values(length);
    std::iota(values.begin(), values.end(), Payload{7});
    const std::vector<int32_t> expected = stable_order(length, [&](int32_t i, int32_t j) {
      if (std::isnan(keys[i]) || std::isnan(keys[j])) return !std::isnan(keys[i]);
      return descending ? keys[j] < keys[i] : keys[i] < keys[j];
    });
    const Buffer unsorted = unaligned(backend, keys);
    const auto check_keys = [&](Callback<void(const Buffer&)> sort) {
      const Buffer sorted = unaligned(backend, std::vector<Key>(length));
      sort(sorted);
      CHECK(holds(sorted, taken(keys, expected)));
    };
    const Buffer payloads = unaligned(backend, values);
    const Buffer moved = zeros<Payload>(backend, length);
    const Buffer order = zeros<int32_t>(backend, length);
    check_keys([&](const Buffer& to) { Routine(sorts, "keys").run({reads(unsorted), writes(to)}); });
    check_keys([&](const Buffer& to) {
      Routine(sorts, "pairs").run({reads(unsorted), reads(payloads), writes(to), writes(moved)});
    });
    check_keys([&](const Buffer& to) { Routine(sorts, "order").run({reads(unsorted), writes(to), writes(order)}); });
    CHECK(holds(moved, taken(values, expected)));
    CHECK(holds(order, expected));
  }
}

template <class T>
void check_scans(const Backend& backend, List<int64_t> lengths, Reduction kind) {
  using Limits = std::numeric_limits<T>;
  const Executable scans = compile_routines(backend, [&](Module module) {
    define_inclusive_scan<T>(module, "inclusive", kind);
    define_exclusive_scan<T>(module, "exclusive", kind);
  });
  const T greatest = Limits::has_infinity ? Limits::infinity() : Limits::max();
  const T least = Limits::has_infinity ? -Limits::infinity() : Limits::min();
  for (const int64_t length : lengths) {
    INFO(concat(length, " terms of ", dtype_of<T>, ", kind ", static_cast<int>(kind)));
    // Sums of these are exact in any order, and minima and maxima keep changing.
    std::mt19937 random(length);
    std::vector<T> terms(length);
    std::vector<T> running{kind == Reduction::Add ? T() : kind == Reduction::Min ? greatest : least};
    for (int64_t i = 0; i < length; ++i) {
      const int64_t drift = kind == Reduction::Add ? 0 : (kind == Reduction::Min ? length - i : i) / 5;
      const T term = terms[i] = static_cast<T>(drift + 1 + random() % 4);
      const T last = running.back();
      running.push_back(kind == Reduction::Add   ? static_cast<T>(last + term)
                        : kind == Reduction::Min ? std::min(last, term)
                                                 : std::max(last, term));
    }
    const Buffer from = unaligned(backend, terms);
    const Buffer to = unaligned(backend, std::vector<T>(length));
    Routine(scans, "inclusive").run({reads(from), writes(to)});
    CHECK(holds(to, std::vector<T>(running.begin() + 1, running.end())));
    Routine(scans, "exclusive").run({reads(from), writes(to)});
    CHECK(holds(to, std::vector<T>(running.begin(), running.end() - 1)));
  }
}

}  // namespace

TEST_CASE("one pipeline sorts any length, stably", "[steps]") {
  EACH_KERNEL_BACKEND(backend);
  check_sorts<uint32_t, float>(backend, lengths_for(backend, {0, 1, 9, 8195}, {7, 8, 4096, 8191, 140001}), false);
}

TEST_CASE("keys of each type sort, with payloads of each size", "[steps]") {
  EACH_KERNEL_BACKEND(backend);
  const std::vector<int64_t> lengths = lengths_for(backend, {203}, {9001});
  check_sorts<float, double>(backend, lengths, false);
  check_sorts<int64_t, int32_t>(backend, lengths, true);
  if (backend.name != "cpu") return;
  check_sorts<int32_t, uint8_t>(backend, lengths, false);
  check_sorts<double, uint32_t>(backend, lengths, true);
}

TEST_CASE("only the lowest bits count, whether their number is known or not", "[steps]") {
  EACH_KERNEL_BACKEND(backend);
  const Executable sorts = compile_routines(backend, [](Module module) {
    define_sort_order<uint32_t>(module, "thirteen", {.bits = 13});
    define_pipeline(module, "any",
                    [](Pipeline& p, const Int& bits, const In<uint32_t>& keys, const Out<uint32_t>& sorted,
                       const Out<int32_t>& order) { sort_order(p, keys, sorted, order, {.bits = bits}); });
  });
  const std::vector<uint32_t> keys = keys_of<uint32_t>(backend.name == "cpu" ? 9001 : 301);
  const Buffer unsorted = upload(backend, keys);
  const Buffer sorted = zeros<uint32_t>(backend, std::ssize(keys));
  const Buffer order = zeros<int32_t>(backend, std::ssize(keys));
  const auto check_by = [&](int bits) {
    INFO(bits << " bits");
    const uint64_t mask = (uint64_t{1} << bits) - 1;
    const auto expected =
        stable_order(std::ssize(keys), [&](int32_t i, int32_t j) { return (keys[i] & mask) < (keys[j] & mask); });
    CHECK(holds(order, expected));
    CHECK(holds(sorted, taken(keys, expected)));
  };
  const auto sort_by = [&](int bits) {
    Routine(sorts, "any").run({bits, reads(unsorted), writes(sorted), writes(order)});
  };
  for (const int bits : {0, 1, 12, 17, 25, 32}) {
    sort_by(bits);
    check_by(bits);
  }
  Routine(sorts, "thirteen").run({reads(unsorted), writes(sorted), writes(order)});
  check_by(13);
  CHECK_THAT(error_of([&] { sort_by(33); }).what(), Catch::Contains("the keys have fewer bits"));
  CHECK_THAT(error_of([&] { sort_by(-1); }).what(), Catch::Contains("negative"));
}

TEST_CASE("crowded, sparse and absent keys sort into buckets", "[steps]") {
  EACH_KERNEL_BACKEND(backend);
  const Executable executable = compile_routines(backend, [](Module module) {
    define_pipeline(module, "buckets",
                    [](Pipeline& p, const In<uint32_t>& keys, const Out<int32_t>& order, const Out<int32_t>& starts) {
                      sort_into_buckets(p, keys, p.size(starts), order, starts);
                    });
  });
  struct Case {
    int64_t length, count, range;
  };
  std::vector<Case> cases{{0, 0, 1}, {0, 3, 1}, {5, 1, 1}, {30, 9001, 9001}, {8200, 64, 1}, {8200, 515, 515}};
  if (backend.name == "cpu") cases.insert(cases.end(), {{140001, 300007, 300007}, {20000, (1 << 24) + 9, 1 << 24}});
  for (const auto& [length, count, range] : cases) {
    INFO(concat(length, " keys in ", count, " buckets"));
    std::vector<uint32_t> keys = keys_of<uint32_t>(length);
    std::vector<int32_t> expected(count);
    for (uint32_t& key : keys) ++expected[key = count - 1 - key % range];
    std::exclusive_scan(expected.data(), expected.data() + count, expected.data(), 0);
    const Buffer order = zeros<int32_t>(backend, length);
    const Buffer starts = unaligned(backend, std::vector<int32_t>(count, -1));
    Routine(executable, "buckets").run({reads(upload(backend, keys)), writes(order), writes(starts)});
    CHECK((elements_of<int32_t>(starts) == expected));
    CHECK(holds(order, stable_order(length, [&](int32_t i, int32_t j) { return keys[i] < keys[j]; })));
  }
  // Keys that are too great still stay within the buffers, which the interpreters check.
  for (const int64_t count : {0, 70, 300}) {
    const Buffer order = zeros<int32_t>(backend, 500);
    Routine(executable, "buckets")
        .run({reads(upload(backend, keys_of<uint32_t>(500))), writes(order), writes(zeros<int32_t>(backend, count))});
    std::vector<int32_t> taken = elements_of<int32_t>(order);
    std::ranges::sort(taken);
    CHECK(taken == stable_order(500, std::less()));
  }
}

TEST_CASE("a gather takes the last element for an index out of range", "[steps]") {
  EACH_KERNEL_BACKEND(backend);
  const Executable executable = compile_routines(backend, [](Module module) {
    define_pipeline(module, "take",
                    [](Pipeline& p, const In<int32_t>& order, const In<double>& from, const Out<double>& to) {
                      gather(p, order, {{from, to}});
                    });
  });
  const Buffer order = upload<int32_t>(backend, {1, -1, 4, 0});
  const Buffer from = upload<double>(backend, {5, 6, 7, 8});
  const Buffer to = zeros<double>(backend, 4);
  Routine(executable, "take").run({reads(order), reads(from), writes(to)});
  CHECK(elements_of<double>(to) == std::vector<double>{6, 8, 8, 5});
}

TEST_CASE("one pipeline scans any length", "[steps]") {
  EACH_KERNEL_BACKEND(backend);
  check_scans<float>(backend, lengths_for(backend, {0, 1, 33, 1025, 17001}, {8192, 8193, 300001}), Reduction::Add);
  const std::vector<int64_t> lengths = lengths_for(backend, {2, 2100}, {40001});
  check_scans<int32_t>(backend, lengths, Reduction::Min);
  check_scans<double>(backend, lengths, Reduction::Max);
  check_scans<uint8_t>(backend, lengths, Reduction::Add);
}

TEST_CASE("the totals of a very long scan are scanned in chunks too", "[steps]") {
  if (!std::getenv("ACCY_TEST_FULL")) return;
  EACH_KERNEL_BACKEND(backend);
  const int64_t chunk = backend.name == "cpu" || backend.target == "vector" ? 8192 : 1024;
  const Executable scans =
      compile_routines(backend, [](Module module) { define_exclusive_scan<uint8_t>(module, "sums"); });
  const int64_t length = chunk * (chunk + 2) + 5;
  std::vector<uint8_t> terms(length, 1);
  for (int64_t i = 0; i < length; i += 1021) terms[i] = 4;
  const Buffer sums = zeros<uint8_t>(backend, length);
  Routine(scans, "sums").run({reads(upload(backend, terms)), writes(sums)});
  std::exclusive_scan(terms.data(), terms.data() + length, terms.data(), uint8_t{0});
  CHECK((elements_of<uint8_t>(sums) == terms));
}

TEST_CASE("float sums stay within 1e-5, with the same bits at any thread count", "[steps]") {
  if (std::ranges::count(all_backends(), "cpu", &Backend::name) == 0) return;
  const std::vector<float> tenths(1 << 20, 0.1F);
  std::vector<std::vector<float>> results;
  for (const uint32_t threads : {1, 3}) {
    const Host own(threads);
    const Device device(own, "cpu");
    const OwnedModule module(own.raw());
    define_inclusive_scan<float>(module, "sums");
    const Buffer terms = Buffer::upload(device, make_array(DType::F32, {std::ssize(tenths)}, tenths.data()));
    const Buffer sums = Buffer::zeros(device, DType::F32, terms.shape());
    Routine(Executable(device, module), "sums").run({reads(terms), writes(sums)});
    results.push_back(elements_of<float>(sums));
  }
  CHECK((results[0] == results[1]));
  double worst = 0;
  for (size_t i = 0; i < tenths.size(); i += 61)
    worst = std::max(worst, std::abs(results[0][i] / (double{0.1F} * static_cast<double>(i + 1)) - 1));
  CHECK(worst < 1e-5);
}

TEST_CASE("a step that is wrong is refused", "[steps]") {
  const auto refusal = [](std::string_view step) {
    return std::string(error_of([&] {
                         host().read(concat(R"("core.pipeline"() ({
        ^bb0(%bits: i64, %x: memref<?xf32>, %y: memref<?xf32>, %n: memref<?xi16>):
          %few = "plan.scalar"() {value = 9 : i64} : () -> i64
          )",
                                            step, R"( -> ()
          "core.yield"() : () -> ()
        }) {name = "p", writes = array<i64: 2, 3>} : () -> ())"));
                       }).what());
  };
  const std::pair<std::string_view, std::string> cases[] = {
      {R"("scan.running"(%y, %y) {kind = "add"} : (memref<?xf32>, memref<?xf32>))", "in place"},
      {R"("scan.running"(%y, %x) {kind = "add"} : (memref<?xf32>, memref<?xf32>))", "may only read"},
      {R"("scan.running"(%x, %y) {kind = "mul"} : (memref<?xf32>, memref<?xf32>))", "not 'mul'"},
      {R"("scan.running"(%x, %n) {kind = "add"} : (memref<?xf32>, memref<?xi16>))", "must be of f32"},
      {R"("scan.running"(%bits, %y) {kind = "add"} : (i64, memref<?xf32>))", "must be a buffer"},
      {R"("sort.keys"(%few, %x, %y) : (i64, memref<?xf32>, memref<?xf32>))", "only unsigned"},
      {R"("sort.keys"(%few, %n, %y) : (i64, memref<?xi16>, memref<?xf32>))", "32 or 64 bits"},
      {R"("sort.gather"(%x, %y) : (memref<?xf32>, memref<?xf32>))", "operands must be 3"},
  };
  for (const auto& [step, cause] : cases) CHECK_THAT(refusal(step), Catch::Contains(cause));
}

}  // namespace accy::test
