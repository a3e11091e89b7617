// Real and complex arrays as complex doubles, for the tests to compute with.
#pragma once

#include <complex>

#include "support/harness.hpp"

namespace accy::test {

using Shape = std::vector<int64_t>;
using Number = std::complex<double>;

/// As matrices, the last two axes are rows and columns, and the others one batch.
struct Numbers {
  explicit Numbers(Shape shape) : shape(std::move(shape)), elements(product(this->shape)) {}
  explicit Numbers(const Array& array);

  Array as(DType dtype) const;
  int64_t rows() const { return shape[shape.size() - 2]; }
  int64_t columns() const { return shape.back(); }
  int64_t batch() const { return product(Ints(shape).first(shape.size() - 2)); }
  Number at(int64_t b, int64_t i, int64_t j) const { return elements[(b * rows() + i) * columns() + j]; }
  /// Matrices of the same batch, whose elements `element(b, i, j)` gives.
  Numbers build(int64_t m, int64_t n, Callback<Number(int64_t, int64_t, int64_t)> element) const;
  Numbers build(Callback<Number(int64_t, int64_t, int64_t)> element) const { return build(rows(), columns(), element); }

  Shape shape;
  std::vector<Number> elements;
};

/// Each part is in [-1, 1), and exact in this type.
Numbers random_numbers(DType dtype, const Shape& shape, uint32_t seed = 0);
Numbers operator*(const Numbers& a, const Numbers& b);

/// Whether the operations become kernels of their own there, and not tensor operations.
inline bool has_kernels(const Backend& backend) { return backend.name == "cpu" || backend.target == "vector"; }

/// For `apply`: the tensor operations that a GPU gets, at sizes that no interpreter has time for.
inline const Backend decomposed_on_cpu{"cpu", "decomposed"};

/// The type as MLIR writes it.
std::string tensor_of(DType dtype, Ints shape);
/// A program of one operation, in which `%0`, `%1`, ... are the arguments.
std::string program_of(std::string_view operation, List<std::string> arguments, List<std::string> results);
/// Runs such a program.
std::vector<Numbers> apply(const Backend& backend, std::string_view operation, const Arrays& inputs,
                           List<std::string> results);

/// The Frobenius norm of the difference as a part of that of `expected`, in units of the type's epsilon.
double error_in_epsilons(const Numbers& got, const Numbers& expected, DType dtype);

}  // namespace accy::test
