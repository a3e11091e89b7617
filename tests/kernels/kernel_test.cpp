// Authored kernels on every backend: operators, control, geometry, shared memory, subgroups and atomics.
#include <cmath>

#include "fixture.hpp"

namespace accy::test {
namespace {

Float squared(const Float& x) { return x * x; }

template <class T>
void check_subgroups(const Backend& backend) {
  INFO(concat(dtype_of<T>));
  constexpr int threads = 128;
  const std::vector<T> x =
      tabulate<T>(threads, [](int i) { return (i * 7 % 13 - 4) * (sizeof(T) == 8 ? 0x100000001 : 1); });
  const Buffer out = zeros<T>(backend, 6 * threads);
  const Buffer sizes = zeros<int32_t>(backend, threads);
  Probe(backend, {32, 2}, [](Kernel& k, In<T> in, Out<T> to, Out<int32_t> size) {
    const Int i = k.block_index() * 64 + k.thread_index(1) * 32 + k.thread_index(0);
    size[i] = k.subgroup_size();
    to[6 * i] = k.subgroup_reduce(in[i]);
    to[6 * i + 1] = k.subgroup_reduce(in[i], Reduction::Min);
    to[6 * i + 2] = k.subgroup_scan(in[i]);
    to[6 * i + 3] = k.subgroup_scan(in[i], Reduction::Max);
    to[6 * i + 4] = k.read_lane(in[i], k.lane() * 3 + 1);
    // Only some subgroups take this branch.
    k.when(i / k.subgroup_size() % 2 == 0, [&] { to[6 * i + 5] = k.read_lane(in[i], 2); });
  }).launch({2}, {reads(upload(backend, x)), writes(out), writes(sizes)});

  const int size = elements_of<int32_t>(sizes)[0];
  std::vector<T> expected;
  for (int i = 0; i < threads; ++i) {
    const int lane = i % size;
    const T* first = &x[i - lane];
    expected.insert(expected.end(),
                    {std::accumulate(first, first + size, T{}), *std::min_element(first, first + size),
                     std::accumulate(first, first + lane + 1, T{}), *std::max_element(first, first + lane + 1),
                     first[(lane * 3 + 1) % size], i / size % 2 == 0 ? first[2] : T{}});
  }
  CHECK(elements_of<T>(out) == expected);
}

template <class T>
void check_atomics(const Backend& backend, Ordering ordering = {}) {
  INFO(concat(dtype_of<T>));
  static constexpr int count = 3 * 40;
  const std::vector<T> x =
      tabulate<T>(count, [](int i) { return (i * 11 % 23 - 9) * (sizeof(T) == 8 ? 0x100000001 : 1); });
  const Buffer cells = upload<T>(backend, {1, 2, 3, 4, 5, 0, 0, 0, 0});
  const Buffer seen = zeros<T>(backend, 2 * count);
  Probe(backend, {40}, [=](Kernel& k, In<T> in, Out<T> cell, Out<T> old) {
    const Int i = k.global_index();
    cell[0].atomic_add(in[i], ordering);
    cell[1].atomic_min(in[i], ordering);
    cell[2].atomic_max(in[i], ordering);
    old[i] = cell[3].atomic_exchange(in[i], ordering);
    old[count + i] = cell[4].compare_exchange(5, cast<T>(i + 6));
    k.when(i == 50, [&] {
      cell[5].atomic_store(in[i], {Order::Release});
      cell[6] = cell[5].atomic_load({Order::Acquire});
    });
    if constexpr (std::is_integral_v<T>) {
      cell[7].atomic_or(in[i] & 0x15, ordering);
      cell[7].atomic_and(0x7f, ordering);
      cell[8].atomic_xor(in[i], ordering);
    }
  }).launch({3}, {reads(upload(backend, x)), updates(cells), writes(seen)});

  const std::vector<T> got = elements_of<T>(cells);
  CHECK(got[0] == std::accumulate(x.begin(), x.end(), T{1}));
  CHECK(got[1] == std::ranges::min(x));
  CHECK(got[2] == std::ranges::max(x));
  CHECK(got[6] == x[50]);
  if constexpr (std::is_integral_v<T>) {
    CHECK(got[7] == 0x15);
    CHECK(got[8] == std::accumulate(x.begin(), x.end(), T{}, std::bit_xor()));
  }
  // Each value goes into the exchanged cell once, and comes out once.
  const std::vector<T> old = elements_of<T>(seen);
  std::vector<T> entered = x;
  entered.push_back(4);
  std::vector<T> left(old.begin(), old.begin() + count);
  left.push_back(got[3]);
  CHECK(std::ranges::is_permutation(entered, left));
  // One thread wins, and the others find its number.
  CHECK(old.at(count + static_cast<size_t>(got[4]) - 6) == 5);
  CHECK(std::count(old.begin() + count, old.end(), got[4]) == count - 1);
}

}  // namespace

TEST_CASE("saxpy at any length") {
  EACH_BACKEND(backend);
  const OwnedModule module(host().raw());
  define(module, "saxpy", {256}, [](Kernel& k, Float a, In<float> x, Out<float> y) {
    const Int i = k.global_index();
    k.when(i < y.size(), [&] { y[i] = a * x[i] + y[i]; });
  });
  const Executable executable = compile(backend, module);
  const Routine saxpy(executable, "saxpy");
  for (const int n : {0, 1, 255, 1000}) {
    const Buffer x = upload(backend, tabulate<float>(n, [](int i) { return i; }));
    const Buffer y = upload(backend, std::vector<float>(n, 0.5F));
    saxpy.launch(saxpy.covering(n), {2.0F, reads(x), updates(y)});
    CHECK(elements_of<float>(y) == tabulate<float>(n, [](int i) { return 2 * i + 0.5; }));
  }
}

TEST_CASE("operators follow the rules of tensor programs") {
  EACH_KERNEL_BACKEND(backend);
  const Buffer integers = zeros<int32_t>(backend, 16);
  const Buffer reals = zeros<float>(backend, 7);
  const auto body = [](Kernel& k, Int a, Int zero, Float x, Double wide, Bool yes, Val<uint8_t> byte, Val<Float16> half,
                       Out<int32_t> whole, Out<float> real) {
    const Float nan = k.constant(NAN);
    const Int values[] = {a / 2,
                          a % 4,
                          a / zero,
                          a % zero,
                          a >> 1,
                          a << 40,
                          ~a ^ 3,
                          cast<int32_t>(bit_cast<uint32_t>(a) >> 28),
                          popcount(a),
                          countl_zero(-a),
                          clamp(a, -3, 5),
                          cast<int32_t>(x * INFINITY),
                          cast<int32_t>(x * nan),
                          cast<int32_t>(byte + 100),
                          select(yes & !isnan(x) & isnan(x + nan), 1, 2),
                          cast<int32_t>(isinf(x / 0) & isfinite(x))};
    for (int i = 0; const Int& value : values) whole[i++] = value;
    const Float numbers[] = {sqrt(squared(x)),        floor(x),    rint(x), fma(x, x, -6), cast<float>(wide * 0.25),
                             cast<float>(half * 1.5), exp(x - 2.5)};
    for (int i = 0; const Float& number : numbers) real[i++] = number;
  };
  Probe(backend, {1}, body)
      .launch({1}, {-7, 0, 2.5F, 10.0, true, uint8_t{200}, Float16{0x4000}, writes(integers), writes(reals)});
  CHECK(elements_of<int32_t>(integers) == Numbers{-3, -3, -1, -7, -4, 0, 5, 15, 30, 29, -3, INT32_MAX, 0, 44, 1, 1});
  CHECK(elements_of<float>(reals) == std::vector<float>{2.5, 2, 2, 0.25, 2.5, 3, 1});
}

TEST_CASE("buffers of conditions and of narrow floats") {
  EACH_KERNEL_BACKEND(backend);
  const Buffer flags = zeros<bool>(backend, 20);
  const Buffer halves = zeros<BFloat16>(backend, 20);
  Probe(backend, {20}, [](Kernel& k, Out<bool> flag, Out<BFloat16> half) {
    const Int i = k.thread_index();
    flag[i] = i % 3 == 0;
    half[i] = select(flag[i], cast<BFloat16>(i) * 0.5, -INFINITY);
  }).launch({1}, {updates(flags), writes(halves)});
  check_equal({download(flags), download(halves)},
              {array(DType::I1, {20}, tabulate<double>(20, [](int i) { return i % 3 == 0; })),
               array(DType::BF16, {20}, tabulate<double>(20, [](int i) { return i % 3 == 0 ? i * 0.5 : -HUGE_VAL; }))});
}

TEST_CASE("threads loop, branch and jump on their own") {
  EACH_KERNEL_BACKEND(backend);
  const auto collatz = [](Kernel& k, Out<int32_t> steps) {
    const Int i = k.global_index();
    k.when(i >= steps.size(), [&] { k.leave(); });
    Var<int32_t> n = i + 1;
    Var<int32_t> count = k.constant(0);
    k.while_loop([&] { return n != 1; },
                 [&](const Loop& loop) {
                   k.when(count == 50, [&] { loop.leave(); });
                   n = k.choose(n % 2 == 0, [&] { return n / 2; }, [&] { return 3 * n + 1; });
                   ++count;
                 });
    steps[i] = count;
  };
  const Numbers counts = tabulate(100, [](int i) {
    int count = 0;
    for (int n = i + 1; n != 1 && count < 50; ++count) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
    return count;
  });
  CHECK(written_by(backend, {37}, {3}, 100, collatz) == counts);

  // The inner loop continues and leaves the outer one.
  const auto least_prime_from = [](Kernel& k, Out<int32_t> primes) {
    const Int i = k.global_index();
    k.for_range(i + 2, 1000, [&](Int n, const Loop& candidates) {
      k.for_range(2, n, [&](Int divisor) { k.when(n % divisor == 0, [&] { candidates.next(); }); });
      primes[i] = n;
      candidates.leave();
    });
  };
  CHECK(written_by(backend, {12}, {1}, 12, least_prime_from) == Numbers{2, 3, 5, 5, 7, 7, 11, 11, 11, 11, 13, 13});

  // Variables may change places, and a do_while may both jump and decide.
  const auto fibonacci = [](Kernel& k, Out<int32_t> out) {
    Var<int32_t> a = k.constant(0);
    Var<int32_t> b = k.constant(1);
    Var<int32_t> left = k.thread_index();
    k.do_while([&](const Loop& loop) {
      const Int sum = a + b;
      a = b;
      b = sum;
      k.when(a > 10, [&] { loop.leave(); });
      return --left >= 0;
    });
    out[k.thread_index()] = a;
  };
  CHECK(written_by(backend, {9}, {1}, 9, fibonacci) == Numbers{1, 1, 2, 3, 5, 8, 13, 13, 13});
}

TEST_CASE("positions in three dimensions") {
  EACH_KERNEL_BACKEND(backend);
  for (const BlockShape shape : {BlockShape{3, 5, 2}, BlockShape{16, 2, 2}, BlockShape{1, 1, 7}}) {
    const int width = static_cast<int>(2 * shape.x);
    const int height = static_cast<int>(3 * shape.y);
    const int count = width * height * static_cast<int>(4 * shape.z);
    const auto positions = [](Kernel& k, Out<int32_t> out) {
      const Long x = k.global_index<int64_t>(0);
      const Int row = k.global_index(2) * k.block_count(1) * k.shape.y + k.global_index(1);
      out[cast<int64_t>(row * k.block_count(0) * k.shape.x) + x] += cast<int32_t>(x) + 100 * row + k.block_count(2);
    };
    CHECK(written_by(backend, shape, {2, 3, 4}, count, positions) ==
          tabulate(count, [&](int i) { return i % width + 100 * (i / width) + 4; }));
  }
  // Blocks along y and z run also for a kernel that never asks about them.
  const auto count_columns = [](Kernel& k, Out<int32_t> out) { out[k.block_index()].atomic_add(1); };
  CHECK(written_by(backend, {5}, {3, 2, 4}, 3, count_columns) == Numbers{40, 40, 40});
  CHECK(written_by(backend, {5}, {3, 0, 4}, 3, count_columns) == Numbers{0, 0, 0});
}

TEST_CASE("a tiled transpose") {
  EACH_KERNEL_BACKEND(backend);
  constexpr int rows = 21;
  constexpr int columns = 35;
  const Buffer out = zeros<int32_t>(backend, int64_t{rows} * columns);
  const auto transpose = [](Kernel& k, Int height, Int width, In<int32_t> from, Out<int32_t> to) {
    const Out<int32_t> tile = k.shared<int32_t>(16 * 17);
    const Int x = k.thread_index(0), y = k.thread_index(1);
    const Int left = k.block_index(0) * 16, top = k.block_index(1) * 16;
    k.when((left + x < width) & (top + y < height), [&] { tile[y * 17 + x] = from[(top + y) * width + left + x]; });
    k.barrier();
    k.when((top + x < height) & (left + y < width), [&] { to[(left + y) * height + top + x] = tile[x * 17 + y]; });
  };
  const Buffer in = upload(backend, tabulate(rows * columns, [](int i) { return i; }));
  Probe(backend, {16, 16}, transpose).launch({3, 2}, {rows, columns, reads(in), writes(out)});
  CHECK(elements_of<int32_t>(out) == tabulate(rows * columns, [](int i) { return i % rows * columns + i / rows; }));
}

TEST_CASE("a tiled product, with barriers in a loop") {
  EACH_KERNEL_BACKEND(backend);
  static constexpr int n = 19;
  constexpr int tile = 8;
  const auto product = [&](Kernel& k, Int size, In<float> a, In<float> b, Out<float> c) {
    const Out<float> left = k.shared<float>(int64_t{tile} * tile);
    const Out<float> right = k.shared<float>(int64_t{tile} * tile);
    const Int x = k.thread_index(0), y = k.thread_index(1);
    const Int column = k.global_index(0), row = k.global_index(1);
    const auto element = [&](const In<float>& matrix, const Int& i, const Int& j) {
      return k.choose((i < size) & (j < size), [&] { return matrix[i * size + j]; }, [] { return 0; });
    };
    Var<float> sum = k.constant(0.0F);
    k.for_range(0, size, tile, [&](Int first) {
      left[y * tile + x] = element(a, row, first + x);
      right[y * tile + x] = element(b, first + y, column);
      k.barrier();
      for (int i = 0; i < tile; ++i) sum += left[y * tile + i] * right[i * tile + x];
      k.barrier();
    });
    k.when((row < size) & (column < size), [&] { c[row * size + column] = sum; });
  };
  const auto a = tabulate<float>(n * n, [](int i) { return i % 7 - 3; });
  const auto b = tabulate<float>(n * n, [](int i) { return i % 5; });
  const Buffer c = zeros<float>(backend, int64_t{n} * n);
  Probe(backend, {tile, tile}, product)
      .launch({3, 3}, {n, reads(upload(backend, a)), reads(upload(backend, b)), writes(c)});
  const auto expected = tabulate<float>(n * n, [&](int i) {
    float sum = 0;
    for (int j = 0; j < n; ++j) sum += a[i / n * n + j] * b[j * n + i % n];
    return sum;
  });
  CHECK(elements_of<float>(c) == expected);
}

TEST_CASE("blocks reduce, and the last to finish adds their sums") {
  EACH_KERNEL_BACKEND(backend);
  constexpr int blocks = 6;
  const auto total = [](Kernel& k, Out<int32_t> out) {
    const Out<int32_t> partial = k.shared<int32_t>(100);
    const Int t = k.thread_index();
    partial[t] = k.global_index();
    Var<int32_t> stride = k.constant(64);
    k.do_while([&] {
      k.barrier();
      k.when((t < stride) & (t + stride < 100), [&] { partial[t] += partial[t + stride]; });
      stride >>= 1;
      return stride > 0;
    });
    k.when(t != 0, [&] { k.leave(); });
    out[2 + k.block_index()] = partial[0];
    k.fence();
    k.when(out[1].atomic_add(1) == k.block_count() - 1, [&] {
      k.fence();
      k.for_range(0, k.block_count(), [&](Int block) { out[0] += out[2 + block]; });
    });
  };
  CHECK(written_by(backend, {100}, {blocks}, 2 + blocks, total)[0] == 599 * 600 / 2);
}

TEST_CASE("subgroups reduce, scan and read each other") {
  EACH_KERNEL_BACKEND(backend);
  check_subgroups<int32_t>(backend);
  check_subgroups<uint8_t>(backend);
  check_subgroups<int64_t>(backend);
  check_subgroups<float>(backend);
  check_subgroups<double>(backend);

  const auto votes = written_by<uint64_t>(backend, {64}, {1}, 4 * 64, [](Kernel& k, Out<uint64_t> out) {
    const Int t = k.thread_index();
    out[4 * t] = cast<uint64_t>(k.subgroup_size());
    out[4 * t + 1] = k.ballot(t % 3 == 0);
    out[4 * t + 2] = k.subgroup_scan(cast<uint64_t>(t), Reduction::Xor);
    out[4 * t + 3] =
        cast<uint64_t>(k.subgroup_reduce(t == 41, Reduction::Or) & k.subgroup_reduce(t > 3, Reduction::And));
  });
  const uint64_t size = votes[0];
  std::vector<uint64_t> expected;
  for (uint64_t t = 0; t < 64; ++t) {
    const uint64_t first = t / size * size;
    uint64_t ballot = 0;
    uint64_t parity = 0;
    for (uint64_t lane = 0; lane < size; ++lane) ballot |= uint64_t{(first + lane) % 3 == 0} << lane;
    for (uint64_t other = first; other <= t; ++other) parity ^= other;
    expected.insert(expected.end(), {size, ballot, parity, uint64_t{41 / size == t / size && first > 3}});
  }
  CHECK(votes == expected);
}

TEST_CASE("each atomic operation on each type") {
  EACH_KERNEL_BACKEND(backend);
  check_atomics<int32_t>(backend);
  check_atomics<uint32_t>(backend);
  check_atomics<int64_t>(backend);
  check_atomics<uint64_t>(backend);
  check_atomics<float>(backend);
  check_atomics<double>(backend);
}

TEST_CASE("each atomic operation at system scope") {
  EACH_KERNEL_BACKEND(backend);
  check_atomics<int32_t>(backend, {.scope = Scope::System});
  check_atomics<uint64_t>(backend, {.scope = Scope::System});
}

TEST_CASE("a histogram in shared memory") {
  EACH_KERNEL_BACKEND(backend);
  const auto histogram = [](Kernel& k, Out<int32_t> out) {
    const Out<int32_t> bins = k.shared<int32_t>(4);
    const Int t = k.thread_index();
    k.when(t < 4, [&] { bins[t] = 0; });
    k.barrier();
    bins[min(k.global_index() % 10, 3)].atomic_add(1, {.scope = Scope::Block});
    k.barrier();
    k.when(t < 4, [&] { out[t].atomic_add(bins[t]); });
  };
  CHECK(written_by(backend, {50}, {4}, 4, histogram) == Numbers{20, 20, 20, 140});
}

TEST_CASE("a lock orders plain accesses") {
  EACH_KERNEL_BACKEND(backend);
  // The holder unlocks inside the loop, so that threads in lockstep get past each other.
  const auto count = [](Kernel& k, Out<int32_t> out) {
    k.do_while([&] {
      const Bool is_taken = out[0].compare_exchange(0, 1, {Order::Acquire}) != 0;
      k.when(!is_taken, [&] {
        out[1] += 1;
        out[0].atomic_store(0, {Order::Release});
      });
      return is_taken;
    });
  };
  CHECK(written_by(backend, {20}, {3}, 2, count) == Numbers{0, 60});
}

}  // namespace accy::test
