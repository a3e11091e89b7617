// Threads that have become lanes compute what the interpreter's threads do.
#include <deque>
#include <random>

#include "subject.hpp"

namespace accy::test {
namespace {

using namespace kernel;

constexpr int32_t blocks = 3;

std::vector<int32_t> result_on(const Backend& backend, BlockShape shape, const Body& body, int32_t n) {
  std::vector<int32_t> numbers(elements + 1);
  std::minstd_rand random(7);
  for (int32_t& number : numbers) number = static_cast<int32_t>(random() % 100);
  // Slices, which are aligned only to their elements.
  const Buffer x = upload(backend, numbers).slice(1, elements);
  const Buffer y = zeros<int32_t>(backend, elements + 1).slice(1, elements);
  const Executable executable = compile(backend, module_of(shape, body));
  Routine(executable, "subject").launch({blocks}, {reads(x), updates(y), n});
  return elements_of<int32_t>(y);
}

/// interp:vector also finds any access of an inactive lane that is out of bounds.
const std::vector<Backend>& vector_backends() {
  static const std::vector<Backend> backends = [] {
    std::vector<Backend> all{{"interp", "vector"}};
    for (const char* target : {"x86-64", "x86-64-v3", "x86-64-v4", "native"}) {
      try {
        result_on({"cpu", target}, {1}, [](Kernel&, Ins, Outs y, Int n) { y[0] = n; }, 0);
        all.push_back({"cpu", target});
      } catch (const Error& error) {
        WARN("not on " << target << ": " << error.what());
      }
    }
    return all;
  }();
  return backends;
}

void compare(BlockShape shape, const Body& body, int32_t n, List<Backend> backends = vector_backends()) {
  const std::vector<int32_t> expected = result_on({"interp", "thread"}, shape, body, n);
  for (const Backend& backend : backends) {
    const std::vector<int32_t> got = result_on(backend, shape, body, n);
    const auto first_difference = std::ranges::mismatch(got, expected).in1 - got.begin();
    INFO("on " << backend.name << ' ' << backend.target << ", with " << shape.x << " by " << shape.y << " threads");
    REQUIRE(first_difference == elements);
  }
}

Int count_of(const Kernel& k) { return k.block_count() * k.shape.x; }

// ---- Kernels for blocks of any size ----

void guarded(Kernel& k, Ins x, Outs y, Int n) {
  const Int i = k.global_index();
  k.when(i < n, [&] {
    y[i] = x[elements - n + i] + x[n - 1 - i] + x[3 * i] + x[7 * i + 1] + x[x[i]] + x[max(i - 1, 0)] + x[min(i + 1, n)];
    k.when(cast<uint32_t>(i) > 0, [&] { y[i + 1000] = x[cast<uint32_t>(i) - 1]; });
  });
  k.when(i > 2 * elements, [&] { y[i] = x[n + elements]; });
  k.when(i == 5, [&] { y[2000] = x[i]; });
}

void short_guards(Kernel& k, Ins x, Outs y, Int n) {
  const Int i = k.global_index();
  k.when((i > 0) & (i - 125 <= n), [&] { y[i] = x[i - 1]; });
  k.branch((n - i < -124) | !(i >= 128), [] {}, [&] { y[i + 1000] = 1; });
  k.barrier();
  k.when(i + (INT32_MAX - 200) < n, [&] { y[i + 2000] = 1; });
  k.barrier();
  k.when(cast<uint32_t>(i) - 128 < 128, [&] { y[i + 3000] = 1; });
}

void rows_and_columns(Kernel& k, Ins x, Outs y, Int n) {
  const Int i = k.global_index() - 40;
  y[i + 40] =
      x[(i + 40) % n] + x[(i + 40) / n] + i / 64 + i % 64 * 3 + (i >> 7) + cast<int32_t>(cast<int64_t>(i) >> 32);
  y[i + 1040] = select(i + (INT32_MAX - 20) < n, 1, 2) + cast<int32_t>(cast<int64_t>(i + (INT32_MAX - 20)) >> 32);
}

void divergent_loops(Kernel& k, Ins x, Outs y, Int n) {
  const Int i = k.global_index();
  Var<int32_t> value = x[i] + 1;
  Var<int32_t> steps = k.variable(0);
  k.while_loop([&] { return value != 1; },
               [&] {
                 k.branch((value & 1) == 0, [&] { value >>= 1; }, [&] { value = value * 3 + 1; });
                 steps += x[steps & 63] & 1;
               });
  Var<int32_t> trips = k.variable(0);
  k.for_range(x[i], 60, x[i + 1] % 3 + 1, [&](Int j) {
    steps += x[j] * x[trips];
    trips += 1;
  });
  k.for_range(i, n * 9, count_of(k), [&](Int j) { y[j + 1000] = x[j] + steps; });
  y[i] = steps + trips;
}

void overlapping_loops(Kernel& k, Ins x, Outs y, Int n) {
  const Int i = k.global_index();
  const Int begin = select(x[i] > 80, x[i] * 30, i / 3);
  Var<int32_t> hash = k.variable(1);
  const auto row = [&](Int step) {
    const auto visit = [&](Int j) { k.when(x[j] < n + i - 100, [&] { hash = hash * 31 + x[j + 1] + step; }); };
    k.for_range(begin + step + 2, begin + x[i + 1] % 16 - 3, visit, {.overlapping = true});
  };
  k.when(i != 17, [&] { k.for_range(x[i] % 3 - 2, x[i + 2] % 3, row, {.overlapping = true}); });
  // Walking the gap between these would take seconds.
  const Int far = select((i & 1) == 0, INT32_MIN + 1, INT32_MAX - 3);
  k.for_range(far, far + 3, [&](Int j) { hash = hash * 31 + j; }, {.overlapping = true});
  y[i] = hash;
}

void barriers_in_loops(Kernel& k, Ins x, Outs y, Int n) {
  const Int t = k.thread_index();
  const Outs shared = k.shared<int32_t>(k.shape.x);
  const Int kept = x[k.global_index()];
  const Bool is_odd = (kept & 1) == 1;
  Var<int32_t> a = kept;
  Var<int32_t> b = t;
  const auto rotate = [&](Int distance) {
    shared[t] = a + kept;
    k.barrier();
    a = b;
    b = shared[(t + distance) % k.shape.x];
    k.barrier();
  };
  k.for_range(0, n % 7, rotate);
  k.branch(k.block_index() == 1, [&] { rotate(n); }, [&] { b += 5; });
  // That all threads agree on these cannot be proved.
  k.for_range(t, 2 * k.shape.x, k.shape.x, rotate);
  k.when(kept >= 0, [&] {
    Var<int32_t> left = kept / 100 + 2;
    k.do_while([&] {
      rotate(left);
      left -= 1;
      return left > 0;
    });
  });
  // And here they do not, but none reaches the barrier.
  k.for_range(0, kept % 3, [&](Int j) { k.branch(n < 0, [&] { k.barrier(); }, [&] { a += j + 1; }); });
  y[k.global_index()] = select(is_odd, a, b) + a * 3;
}

void atomics(Kernel& k, Ins x, Outs y, Int n) {
  const Int i = k.global_index();
  const Outs counts = k.shared<int32_t>(1);
  k.when(k.thread_index() == 0, [&] { counts[0] = 0; });
  k.barrier();
  k.when(i < n, [&] {
    y[x[i]].atomic_add(i);
    y[100].atomic_max(x[i]);
    y[200 + i].compare_exchange(0, counts[0].atomic_add(1), {Order::AcquireRelease});
    k.fence();
    y[600 + i].atomic_store(y[200 + i].atomic_load({Order::Acquire}), {Order::Release});
  });
  k.barrier();
  y[1000 + i] = counts[0].atomic_xor(x[i]);
}

// ---- Kernels for special blocks ----

void subgroups(Kernel& k, Ins x, Outs y, Int n) {
  const Int i = k.global_index();
  const Int quad = k.lane() & ~3;
  const Val<uint64_t> votes = k.ballot(x[i] > 50) >> cast<uint64_t>(quad);
  y[i] =
      k.read_lane(x[i], quad + (x[i] & 3)) + 100 * k.read_lane(x[i], k.lane() ^ 2) + 10000 * cast<int32_t>(votes & 15);
  const Int total = k.subgroup_reduce(x[i]);
  y[i + 1000] = total - k.read_lane(k.subgroup_scan(x[i]), n * 0 - 1);
  k.when(k.lane() == 0, [&] { y[2000].atomic_add(total); });
}

template <class T>
void with_type(const Kernel& k, const Ins& x, const Outs& y, const Int& n) {
  const Int t = k.thread_index();
  const Out<T> shared = k.shared<T>(k.shape.x);
  const Val<T> kept = cast<T>(x[t] % 7);
  shared[t] = kept;
  k.barrier();
  k.when(x[t + 1] > 30, [&] { shared[t] = cast<T>(x[t + 2] % 5); });
  k.barrier();
  Var<T> value = k.read_lane(kept, k.lane() ^ (x[t] & 3));
  k.when(k.global_index() < n, [&] {
    k.when(x[t + 3] > 50, [&] { value = select(kept == shared[t], shared[x[t] % 64], shared[n % 64]); });
    y[k.global_index()] = y[k.global_index()] * 7 + cast<int32_t>(value);
  });
}

void other_types(Kernel& k, Ins x, Outs y, Int n) {
  for (const auto add : {with_type<bool>, with_type<uint8_t>, with_type<Float16>, with_type<double>}) add(k, x, y, n);
}

void tile(Kernel& k, Ins x, Outs y, Int n) {
  const Int column = k.thread_index(0);
  const Int row = k.thread_index(1);
  const Outs shared = k.shared<int32_t>(k.shape.y * (k.shape.x + 1));
  shared[row * (k.shape.x + 1) + column] = x[row * n + k.global_index(0)];
  k.barrier();
  const Int flat = row * k.shape.x + column;
  y[k.block_index() * 1000 + flat] = shared[flat % k.shape.y * (k.shape.x + 1) + flat / k.shape.y];
}

TEST_CASE("kernels of any block size") {
  const auto [name, body] = GENERATE(table<const char*, Body>({{"guarded", guarded},
                                                               {"short guards", short_guards},
                                                               {"rows and columns", rows_and_columns},
                                                               {"divergent loops", divergent_loops},
                                                               {"overlapping loops", overlapping_loops},
                                                               {"barriers in loops", barriers_in_loops},
                                                               {"atomics", atomics}}));
  INFO(name);
  for (const int64_t threads : {3, 45, 128}) compare({threads}, body, 131);
  // The widest target is compiled even where it cannot run.
  if (vector_backends().size() > 1)
    CHECK_THAT(emit(module_of({128}, body), ACCY_STAGE_TARGET, {"cpu", "x86-64-v4"}), Catch::Contains("zmm"));
}

TEST_CASE("subgroups, other types and blocks of two dimensions") {
  compare({96}, other_types, 250);
  compare({64}, subgroups, 1);
  for (const BlockShape shape : {BlockShape{32, 8}, {16, 16}, {24, 3}, {5, 7}}) compare(shape, tile, 101);
}

TEST_CASE("the last thread's store to one element stays") {
  const auto body = [](Kernel& k, Ins x, Outs y, Int) {
    const Int t = k.thread_index();
    y[k.block_index()] = t;
    k.when(t < 43, [&] { y[k.block_index() + 10] = t; });
    y[k.block_index() * 100 + 100 + (x[0] & 0) + t * t / 10000] = t;
  };
  for (const Backend& backend : vector_backends()) {
    const std::vector<int32_t> y = result_on(backend, {64}, body, 0);
    CHECK(std::array{y[1], y[11], y[200]} == std::array{63, 42, 63});
  }
}

// ---- Random kernels, rich in the index arithmetic that the pass reasons about ----

class RandomKernel {
 public:
  RandomKernel(uint32_t seed, Kernel& k, const Ins& x, const Outs& y, const Int& n)
      : random_(seed), k_(k), x_(x), y_(y), shared_(k.shared<int32_t>(k.shape.x)) {
    for (const Int& value : {k.global_index(), k.thread_index(), k.global_index(), n}) values_.push_back(value);
    for (int i = 0; i < 3; ++i) variables_.emplace_back(value());
    statements(0, true);
    for (int i = 0; i < 3; ++i) y[k.global_index() + count_of(k) * i] += variables_[i];
  }

 private:
  int below(size_t limit) { return static_cast<int>(random_() % limit); }
  int32_t number() {
    constexpr int32_t numbers[] = {1, 1, 2, 3, 4, 7, 8, 16, 24, 32, 63, 64, 128, 200, -1, -9, INT32_MAX - 70};
    return numbers[below(std::size(numbers))];
  }
  Int value() { return below(5) == 0 && !variables_.empty() ? variable().get() : values_[below(values_.size())]; }
  Var<int32_t>& variable() { return variables_[below(variables_.size())]; }

  Int expression() {
    constexpr Code codes[] = {Code::Add, Code::Add, Code::Sub, Code::Mul, Code::Div, Code::Rem,
                              Code::And, Code::Min, Code::Max, Code::Shl, Code::Shr, Code::Sar};
    const Int a = value();
    const Int b = below(3) == 0 ? value() : k_.constant(number());
    const Code code = codes[below(std::size(codes))];
    switch (below(8)) {
      case 0: return kernel::apply(code, b, a);
      case 1: return cast<int32_t>(kernel::apply(code, cast<uint32_t>(a), cast<uint32_t>(b)));
      case 2: return cast<int32_t>(kernel::apply(code, cast<int64_t>(a), cast<int64_t>(b)) >> below(2) * 8);
      case 3: return cast<int32_t>(cast<int64_t>(cast<uint32_t>(a)) / 256);
      default: return kernel::apply(code, a, b);
    }
  }

  Bool condition() {
    const Int a = below(2) ? expression() : value();
    const Int b = below(2) ? value() : k_.constant(number());
    const Code code = std::array{Code::Lt, Code::Le, Code::Eq, Code::Ne}[below(4)];
    return below(2) ? kernel::apply<bool>(code, a, b) : kernel::apply<bool>(code, b, a);
  }

  /// `together` says whether all threads are here.
  void statements(int depth, bool together) {
    const size_t outer_values = values_.size();
    for (int count = depth == 0 ? 14 : 1 + below(4); count > 0; --count) statement(depth, together);
    const Int last = values_.back();
    variable() += last;
    while (values_.size() > outer_values) values_.pop_back();
  }

  void statement(int depth, bool together) {
    const auto apart = [&] { statements(depth + 1, false); };
    const auto with_index = [&](bool stay_together) {
      return [this, depth, stay_together](Int index) {
        values_.push_back(index);
        statements(depth + 1, stay_together);
        values_.pop_back();
      };
    };
    const Int a = expression();
    Var<int32_t>& target = variable();
    switch (below(depth < 3 ? 14 : 7)) {
      case 0: target = target * 3 + a; break;
      case 1: k_.when((a >= 0) & (a < elements), [&] { target += x_[a]; }); break;
      case 2: y_[k_.global_index() + count_of(k_) * below(5)] += a; break;
      case 3:
        if (!together) break;
        shared_[k_.thread_index()] = a;
        k_.barrier();
        values_.push_back(shared_[below(2) ? k_.constant(1) : k_.shape.x - 1 - k_.thread_index()]);
        k_.barrier();
        break;
      case 7: k_.when(condition(), apart); break;
      case 8: k_.branch(condition(), apart, apart); break;
      case 9: k_.for_range(0, below(2) ? k_.constant(3) : k_.block_index(), with_index(together)); break;
      case 10:
        k_.for_range(a & 255, (a & 255) + (value() & 3), with_index(false), {.overlapping = below(2) == 0});
        break;
      case 11: k_.for_range(k_.thread_index(), 150, k_.shape.x + 30, with_index(false)); break;
      case 12: {
        Var<int32_t> left = a & 3;
        k_.do_while([&] {
          apart();
          left -= 1;
          return left > 0;
        });
        break;
      }
      case 13:
        k_.when(x_[k_.thread_index()] / 100 != k_.block_index(), [&] { statements(depth + 1, together); });
        break;
      default: values_.push_back(a);
    }
  }

  std::minstd_rand random_;
  Kernel& k_;
  Ins x_;
  Outs y_, shared_;
  std::vector<Int> values_;
  std::deque<Var<int32_t>> variables_;
};

TEST_CASE("random kernels") {
  const auto setting = [](const char* name, uint32_t otherwise) {
    const char* text = std::getenv(name);
    return text ? static_cast<uint32_t>(std::stoul(text)) : otherwise;
  };
  const uint32_t first = setting("ACCY_RANDOM_SEED", 1);
  const uint32_t count = setting("ACCY_RANDOM_COUNT", std::getenv("ACCY_TEST_FULL") ? 1000 : 25);
  const std::vector<Backend>& backends = vector_backends();
  for (uint32_t seed = first; seed < first + count; ++seed) {
    INFO("seed " << seed);
    const auto body = [&](Kernel& k, Ins x, Outs y, Int n) { const RandomKernel built(seed * 7919, k, x, y, n); };
    compare({std::array{256, 128, 64, 44, 6}[seed % 5]}, body, 100 + static_cast<int32_t>(seed % 90),
            {backends[0], backends[(seed / 5) % backends.size()]});
  }
}

}  // namespace
}  // namespace accy::test
