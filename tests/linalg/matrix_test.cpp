// Factorisations and solves, judged by their residuals.
#include <algorithm>
#include <numeric>

#include "numbers.hpp"

namespace accy::test {
namespace {

using enum DType;
constexpr double nan = std::numeric_limits<double>::quiet_NaN();

struct Problem {
  DType dtype;
  Shape shape;

  std::string type() const { return tensor_of(dtype, shape); }
  std::string vectors(DType element, int64_t length) const {
    Shape changed(shape.begin(), shape.end() - 1);
    changed.back() = length;
    return tensor_of(element, changed);
  }
  int64_t diagonal() const { return std::min(shape[shape.size() - 2], shape.back()); }
  /// Rounding errors add up like a random walk.
  double bound() const { return 4 * std::sqrt(std::max<int64_t>({1, shape[shape.size() - 2], shape.back()})); }
};

// Unrolled, looped and blocked with padding; the batch outermost and innermost; empty.
const std::vector<Problem> squares{{F32, {1, 1}},      {F32, {2, 9, 3, 3}}, {C64, {9, 5, 5}},
                                   {F64, {2, 11, 11}}, {F32, {35, 35}},     {C128, {2, 2}},
                                   {BF16, {4, 4}},     {F32, {0, 0}},       {C64, {0, 3, 3}}};
const std::vector<Problem> oblongs{{C64, {37, 33}}, {F64, {2, 33, 40}}, {F32, {9, 2, 6}},
                                   {F32, {40, 3}},  {F32, {2, 3, 0}},   {F32, {0, 3}}};

std::vector<Problem> all_shapes() {
  std::vector<Problem> all = squares;
  all.insert(all.end(), oblongs.begin(), oblongs.end());
  return all;
}

Numbers adjoint(const Numbers& a) {
  return a.build(a.columns(), a.rows(), [&](auto b, auto i, auto j) { return std::conj(a.at(b, j, i)); });
}
Numbers identity(const Numbers& like, int64_t n) {
  return like.build(n, n, [](auto, auto i, auto j) { return i == j ? 1.0 : 0.0; });
}
/// One triangle, with the diagonal, and `filler` elsewhere.
Numbers triangle(const Numbers& a, bool is_lower, Number filler = 0) {
  return a.build([&](auto b, auto i, auto j) { return (is_lower ? i >= j : i <= j) ? a.at(b, i, j) : filler; });
}
Numbers with_diagonal(const Numbers& a, Number value) {
  return a.build([&](auto b, auto i, auto j) { return i == j ? value : a.at(b, i, j); });
}
Numbers corner(const Numbers& a, int64_t m, int64_t n) {
  return a.build(m, n, [&](auto b, auto i, auto j) { return a.at(b, i, j); });
}
Numbers scaled(const Numbers& a, double factor) {
  return a.build([&](auto b, auto i, auto j) { return factor * a.at(b, i, j); });
}
Numbers random_hermitian(const Problem& problem, double shift) {
  const Numbers a = random_numbers(problem.dtype, problem.shape);
  return a.build([&](auto b, auto i, auto j) {
    return i == j ? a.at(b, i, i).real() + shift : i > j ? a.at(b, i, j) : std::conj(a.at(b, j, i));
  });
}
Numbers reals(const Shape& shape, List<double> values) { return Numbers(array(F64, shape, values)); }
bool is_nan(Number x) { return std::isnan(x.real()); }
const char* text(bool value) { return value ? "true" : "false"; }

/// Large matrices are compared by what they make of a few random vectors, which takes no cubic time.
void check_product(const Problem& problem, const Numbers& a, const Numbers& b, const Numbers& expected) {
  Numbers probe = identity(b, std::min<int64_t>(b.columns(), 100));
  if (probe.rows() < b.columns()) probe = random_numbers(problem.dtype, {b.columns(), 2});
  CHECK(error_in_epsilons(a * (b * probe), expected * probe, problem.dtype) <= problem.bound());
}

Numbers cholesky(const Backend& backend, const Problem& problem, const Numbers& a, bool is_lower) {
  return apply(backend, concat("stablehlo.cholesky %0, lower = ", text(is_lower)), {a.as(problem.dtype)},
               {problem.type()})[0];
}

void check_cholesky(const Backend& backend, const Problem& problem, bool is_lower) {
  const Numbers a(random_hermitian(problem, 2 + static_cast<double>(problem.shape.back())).as(problem.dtype));
  const Numbers factor = cholesky(backend, problem, triangle(a, is_lower, nan), is_lower);
  CHECK(factor.elements == triangle(factor, is_lower).elements);
  const Numbers l = is_lower ? factor : adjoint(factor);
  check_product(problem, l, adjoint(l), a);
}

/// Returns the factors.
Numbers check_lu(const Backend& backend, const Problem& problem, const Numbers& a) {
  const int64_t m = a.rows();
  const int64_t k = problem.diagonal();
  const auto results = apply(backend, "stablehlo.custom_call @LuDecomposition(%0)", {a.as(problem.dtype)},
                             {problem.type(), problem.vectors(I32, k), problem.vectors(I32, m)});
  // The exchanges, made in order, give the permutation.
  std::vector<Number> permutation(a.batch() * m);
  for (int64_t b = 0; b < a.batch(); ++b) {
    const auto rows = std::span(permutation).subspan(b * m, m);
    std::iota(rows.begin(), rows.end(), 0.0);
    for (int64_t i = 0; i < k; ++i) {
      const auto pivot = static_cast<int64_t>(results[1].elements[b * k + i].real());
      REQUIRE((pivot >= i && pivot < m));
      std::swap(rows[i], rows[pivot]);
    }
  }
  REQUIRE(results[2].elements == permutation);
  const Numbers l = with_diagonal(triangle(corner(results[0], m, k), true), 1);
  const Numbers u = triangle(corner(results[0], k, a.columns()), false);
  const Numbers permuted =
      a.build([&](auto b, auto i, auto j) { return a.at(b, static_cast<int64_t>(permutation[b * m + i].real()), j); });
  check_product(problem, l, u, permuted);
  const double largest = is_complex(problem.dtype) ? std::sqrt(2.0) : 1;
  CHECK(std::ranges::all_of(l.elements, [&](Number x) { return std::abs(x) <= largest; }));
  return results[0];
}

/// Returns the taus.
Numbers check_qr(const Backend& backend, const Problem& problem, const Numbers& a) {
  const int64_t m = a.rows();
  const auto results = apply(backend, "stablehlo.custom_call @Qr(%0)", {a.as(problem.dtype)},
                             {problem.type(), problem.vectors(problem.dtype, problem.diagonal())});
  // As JAX does for the whole of Q, but with NaN in what must not be read.
  const Numbers vectors =
      a.build(m, m, [&](auto b, auto i, auto j) { return j < a.columns() && i > j ? results[0].at(b, i, j) : nan; });
  const Numbers q =
      apply(backend, "stablehlo.custom_call @ProductOfElementaryHouseholderReflectors(%0, %1)",
            {vectors.as(problem.dtype), results[1].as(problem.dtype)}, {tensor_of(problem.dtype, vectors.shape)})[0];
  check_product(problem, adjoint(q), q, identity(q, m));
  check_product(problem, q, triangle(results[0], false), a);
  return results[1];
}

std::vector<Numbers> eigh(const Backend& backend, const Problem& problem, const Numbers& a, bool is_lower,
                          bool is_sorted) {
  return apply(backend,
               concat("stablehlo.custom_call @Eigh(%0) {backend_config = \"", int{is_lower}, ',', int{is_sorted},
                      ",100,1e-6\"}"),
               {triangle(a, is_lower, nan).as(problem.dtype)},
               {problem.type(), problem.vectors(part_of(problem.dtype), a.rows())});
}

void check_eigh(const Backend& backend, const Problem& problem, const Numbers& a, bool is_lower = true) {
  const int64_t n = a.rows();
  const auto results = eigh(backend, problem, a, is_lower, true);
  const Numbers& v = results[0];
  const auto value = [&](int64_t b, int64_t j) { return results[1].elements[b * n + j].real(); };
  const Numbers stretched = v.build([&](auto b, auto i, auto j) { return v.at(b, i, j) * value(b, j); });
  check_product(problem, a, v, stretched);
  check_product(problem, adjoint(v), v, identity(v, n));
  for (int64_t b = 0; b < a.batch(); ++b)
    for (int64_t j = 1; j < n; ++j) REQUIRE(value(b, j - 1) <= value(b, j));
}

struct Solve {
  bool is_left, is_lower, has_unit_diagonal;
  std::string_view transpose;
};

void check_solve(const Backend& backend, const Problem& problem, const Solve& how, int64_t count) {
  const int64_t n = problem.shape.back();
  const Numbers small = scaled(random_numbers(problem.dtype, problem.shape), 0.25);
  const Number diagonal = how.has_unit_diagonal ? 1 : is_complex(problem.dtype) ? Number(1.5, -2) : 3;
  const Numbers a = with_diagonal(small, diagonal);
  const Numbers stored = triangle(how.has_unit_diagonal ? with_diagonal(a, nan) : a, how.is_lower, nan);
  Shape shape = problem.shape;
  shape[shape.size() - (how.is_left ? 1 : 2)] = count;
  const Numbers b = random_numbers(problem.dtype, shape, 1);
  const std::string operation = concat(
      "\"stablehlo.triangular_solve\"(%0, %1) {left_side = ", text(how.is_left), ", lower = ", text(how.is_lower),
      ", unit_diagonal = ", text(how.has_unit_diagonal), ", transpose_a = #stablehlo<transpose ", how.transpose, ">}");
  INFO(operation);
  const Numbers x =
      apply(backend, operation, {stored.as(problem.dtype), b.as(problem.dtype)}, {tensor_of(problem.dtype, shape)})[0];
  const Numbers read = triangle(a, how.is_lower);
  const Numbers matrix = read.build(n, n, [&](auto batch, auto i, auto j) {
    if (how.transpose == "NO_TRANSPOSE") return read.at(batch, i, j);
    return how.transpose == "ADJOINT" ? std::conj(read.at(batch, j, i)) : read.at(batch, j, i);
  });
  check_product(problem, how.is_left ? matrix : x, how.is_left ? x : matrix, b);
}

}  // namespace

TEST_CASE("a triangular solve reads one triangle, and solves", "[solve]") {
  EACH_BACKEND(backend);
  for (const Problem& problem : squares) {
    INFO(problem.type());
    check_solve(backend, problem, {true, true, false, "NO_TRANSPOSE"}, 2);
  }
  check_solve(backend, {C64, {33, 33}}, {false, true, false, "ADJOINT"}, 9);
  check_solve(backend, {F32, {67, 67}}, {true, false, true, "NO_TRANSPOSE"}, 1);
  for (const std::string_view transpose : {"NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"})
    for (int i = 0; i < 4; ++i) check_solve(backend, {C64, {3, 3}}, {i / 2 == 0, i % 2 == 0, i == 1, transpose}, 2);
}

TEST_CASE("a Cholesky factor multiplies back", "[cholesky]") {
  EACH_BACKEND(backend);
  const Problem problem = GENERATE(from_range(squares), Problem{C64, {33, 33}});
  INFO(problem.type());
  check_cholesky(backend, problem, problem.shape.size() == 2);
}

TEST_CASE("a matrix that is not positive definite has a factor of NaN, unlike its neighbours", "[cholesky]") {
  EACH_BACKEND(backend);
  const Numbers a = reals({4, 2, 2}, {1, 2, 2, 1, 1, 1, 1, 1, 1, 0, nan, 1, 4, 2, 2, 10});
  check_equal({cholesky(backend, {F64, a.shape}, a, true).as(F64)},
              {array(F64, a.shape, {nan, nan, nan, nan, nan, nan, nan, nan, nan, nan, nan, nan, 2, 0, 1, 3})});
}

TEST_CASE("LU factors multiply back to the permuted rows", "[lu]") {
  EACH_BACKEND(backend);
  const Problem problem = GENERATE(from_range(all_shapes()));
  INFO(problem.type());
  check_lu(backend, problem, random_numbers(problem.dtype, problem.shape));
}

TEST_CASE("LU goes on past a zero pivot, and keeps its pivots in range among NaN", "[lu]") {
  EACH_BACKEND(backend);
  const Numbers singular = reals({3, 3}, {0, 1, 2, 0, 2, 4, 0, 4, 8});
  const Numbers factors = check_lu(backend, {F32, singular.shape}, singular);
  CHECK(factors.elements == reals({3, 3}, {0, 1, 2, 0, 4, 8, 0, 0.5, 0}).elements);

  const Problem problem{F32, {33, 33}};
  const Numbers unknown = scaled(Numbers(problem.shape), nan);
  const auto results = apply(backend, "stablehlo.custom_call @LuDecomposition(%0)", {unknown.as(F32)},
                             {problem.type(), problem.vectors(I32, 33), problem.vectors(I32, 33)});
  std::vector<Number> unchanged(33);
  std::iota(unchanged.begin(), unchanged.end(), 0.0);
  CHECK(results[1].elements == unchanged);
  CHECK(results[2].elements == unchanged);
}

TEST_CASE("Q is unitary, and Q R is the matrix", "[qr]") {
  EACH_BACKEND(backend);
  const Problem problem = GENERATE(from_range(all_shapes()));
  INFO(problem.type());
  check_qr(backend, problem, random_numbers(problem.dtype, problem.shape));
}

TEST_CASE("QR and eigh scale what they square", "[qr][eigh]") {
  EACH_BACKEND(backend);
  const Problem problem{F32, {5, 5}};
  for (const int exponent : {-100, 100}) {
    const Numbers a = scaled(random_hermitian(problem, 0), std::ldexp(1, exponent));
    check_qr(backend, problem, a);
    check_eigh(backend, problem, a);
  }
}

TEST_CASE("a column that is zero below the diagonal needs no reflection", "[qr]") {
  EACH_BACKEND(backend);
  const Numbers a = reals({3, 3}, {2, 1, 5, 0, 0, 1, 0, 0, -3});
  CHECK(check_qr(backend, {F32, a.shape}, a).elements == std::vector<Number>(3));
}

TEST_CASE("eigenvectors are orthonormal, and eigenvalues ascend", "[eigh]") {
  EACH_BACKEND(backend);
  Problem problem = GENERATE(from_range(squares));
  if (problem.shape.back() > 18) problem.shape = {18, 18};  // there are no blocks to fill
  INFO(problem.type());
  check_eigh(backend, problem, random_hermitian(problem, 0), problem.shape.size() == 2);
}

TEST_CASE("eigh takes repeated eigenvalues, zeros and NaN", "[eigh]") {
  EACH_BACKEND(backend);
  const Problem problem{F32, {2, 7, 7}};
  const Numbers ones_and_zeros = Numbers(problem.shape).build([](auto b, auto, auto) { return b == 0 ? 1.0 : 0.0; });
  check_eigh(backend, problem, ones_and_zeros);

  const auto results = eigh(backend, {F32, {2, 2, 2}}, reals({2, 2, 2}, {1, nan, nan, 2, 5, 0, 0, 3}), true, true);
  check_equal({results[1].as(F32)}, {array(F32, {2, 2}, {nan, nan, 3, 5})});
  CHECK(std::ranges::count_if(results[0].elements, is_nan) == 4);
}

TEST_CASE("unsorted eigenvalues of a matrix padded with zeros stay in its corner", "[eigh]") {
  EACH_BACKEND(backend);
  const Problem problem{F32, {7, 7}};
  const Numbers full = random_hermitian(problem, -4);
  const Numbers a = full.build([&](auto b, auto i, auto j) { return i < 3 && j < 3 ? full.at(b, i, j) : 0; });
  const auto results = eigh(backend, problem, a, true, false);
  for (int i = 0; i < 7; ++i) CHECK((results[1].elements[i].real() < 0) == (i < 3));
  const Numbers v = corner(results[0], 3, 3);
  check_product(problem, adjoint(v), v, identity(v, 3));
}

TEST_CASE("large matrices are factorised in stages, or in strips", "[stages]") {
  EACH_BACKEND(tested);
  if (tested.name != "cpu") return;  // the others interpret, and would take minutes
  const Backend backend = GENERATE_COPY(tested, decomposed_on_cpu);
  check_solve(backend, {F32, {530, 530}}, {true, false, false, "NO_TRANSPOSE"}, 3);
  check_cholesky(backend, {F32, {770, 770}}, true);
  const Numbers a = random_numbers(F64, {490, 485});
  check_lu(backend, {F64, a.shape}, a);
  check_qr(backend, {F64, a.shape}, a);
}

TEST_CASE("the strips of a matrix are shared among threads, without a race", "[strips]") {
  EACH_BACKEND(backend);
  if (!has_kernels(backend)) return;
  check_cholesky(backend, {C128, {100, 100}}, true);
  check_solve(backend, {C128, {70, 70}}, {false, true, false, "ADJOINT"}, 75);
  const Numbers wide = random_numbers(C128, {2, 66, 100});
  check_lu(backend, {C128, wide.shape}, wide);
  const Numbers tall = random_numbers(C128, {75, 66});
  check_qr(backend, {C128, tall.shape}, tall);
  check_eigh(backend, {F64, {70, 70}}, random_hermitian({F64, {70, 70}}, 0));

  Numbers indefinite = random_hermitian({F32, {70, 70}}, 72);
  indefinite.elements[40 * 70 + 40] = -1;
  CHECK(std::ranges::all_of(cholesky(backend, {F32, indefinite.shape}, indefinite, true).elements, is_nan));
}

TEST_CASE("a long batch of large matrices takes turns at the scratch memory", "[strips]") {
  EACH_BACKEND(backend);
  if (backend.name != "cpu") return;  // the others interpret
  const Problem problem{F64, {67, 40, 40}};
  check_eigh(backend, problem, random_hermitian(problem, 0));
}

TEST_CASE("graded, clustered and singular matrices have accurate factors", "[qr][eigh]") {
  EACH_BACKEND(backend);
  if (!has_kernels(backend)) return;
  constexpr int64_t n = 21;
  const auto element = [](int64_t kind, int64_t i, int64_t j) {
    const auto sum = static_cast<double>(i + j);
    const double beside = std::abs(i - j) == 1 ? 1 : 0;
    switch (kind) {
      case 0: return std::pow(0.1, sum) * std::cos(sum * sum);
      case 1: return std::pow(0.1, 2 * n - 2 - sum) * beside;
      case 2: return i == j ? std::abs(sum / 2 - 10) : beside;  // Wilkinson's, whose eigenvalues nearly pair up
      case 3: return 1 / (sum + 1);
      default: return i == j ? 1 : 1e-7;
    }
  };
  const Problem problem{GENERATE(F32, C128), {5, n, n}};
  const Numbers a(Numbers(problem.shape).build(element).as(problem.dtype));
  check_eigh(backend, problem, a);
  check_qr(backend, problem, a);
}

TEST_CASE("eigh converges where most eigenvalues are rounding errors", "[eigh]") {
  EACH_BACKEND(backend);
  if (backend.name != "cpu") return;
  const Numbers samples = random_numbers(F64, {160, 40});
  check_eigh(backend, {F64, {160, 160}}, samples * adjoint(samples));
}

TEST_CASE("an iteration that runs out of sweeps gives NaN", "[eigh]") {
  EACH_BACKEND(backend);
  if (!has_kernels(backend)) return;
  const Problem problem{F64, {6, 6}};
  const auto results = apply(backend, R"(stablehlo.custom_call @Eigh(%0) {backend_config = "1,1,1,1e-6"})",
                             {random_hermitian(problem, 0).as(F64)}, {problem.type(), problem.vectors(F64, 6)});
  for (const Numbers& result : results) CHECK(std::ranges::all_of(result.elements, is_nan));
}

TEST_CASE("the bits of factors do not change with the thread count", "[strips]") {
  EACH_BACKEND(backend);
  if (backend.name != "cpu") return;  // the others have no threads of the host's
  const Problem problem{F32, {200, 200}};
  const Array a = random_hermitian(problem, 202).as(F32);
  const auto check_same = [&](std::string_view operation, List<std::string> results) {
    const std::string program = program_of(operation, {problem.type()}, results);
    const Arrays expected = run(backend, program, {a});
    for (const uint32_t threads : {1, 5}) {
      const Host other(threads);
      const Device device(other, "cpu");
      const Buffer input = Buffer::upload(device, make_array(F32, a.shape, a.bytes.data()));
      check_equal({download(Executable(device, other.read(program)).run({&input, 1})[0])}, {expected[0]});
    }
  };
  const std::string row = problem.vectors(F32, 200);
  const std::string positions = problem.vectors(I32, 200);
  check_same("stablehlo.cholesky %0", {problem.type()});
  check_same("stablehlo.custom_call @LuDecomposition(%0)", {problem.type(), positions, positions});
  check_same("stablehlo.custom_call @Qr(%0)", {problem.type(), row});
  check_same(R"(stablehlo.custom_call @Eigh(%0) {backend_config = "1,1,100,1e-6"})", {problem.type(), row});
}

TEST_CASE("an allocated buffer is zeros", "[allocate]") {
  EACH_BACKEND(backend);
  const auto results = apply(backend, "stablehlo.custom_call @AllocateBuffer()", {}, {tensor_of(C64, {2, 3})});
  CHECK(results[0].elements == std::vector<Number>(6));
}

}  // namespace accy::test
