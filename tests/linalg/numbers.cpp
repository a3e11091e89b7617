// Conversions between arrays and complex doubles, and programs of one operation.
#include "numbers.hpp"

namespace accy::test {
namespace {

std::string joined(size_t count, Callback<std::string(size_t)> item) {
  std::string text;
  for (size_t i = 0; i < count; ++i) text += concat(i ? ", " : "", item(i));
  return text;
}

}  // namespace

Numbers::Numbers(const Array& array) : Numbers(array.shape) {
  const Array parts{part_of(array.dtype), {}, array.bytes};
  for (size_t i = 0; i < elements.size(); ++i)
    elements[i] = is_complex(array.dtype) ? Number(parts.number(2 * i), parts.number(2 * i + 1)) : parts.number(i);
}

Array Numbers::as(DType dtype) const {
  std::vector<double> parts;
  for (const Number element : elements) {
    parts.push_back(element.real());
    if (is_complex(dtype)) parts.push_back(element.imag());
  }
  return {dtype, shape, array(part_of(dtype), {std::ssize(parts)}, parts).bytes};
}

Numbers Numbers::build(int64_t m, int64_t n, Callback<Number(int64_t, int64_t, int64_t)> element) const {
  Shape changed = shape;
  changed[shape.size() - 2] = m;
  changed.back() = n;
  Numbers result(changed);
  for (int64_t i = 0; i < std::ssize(result.elements); ++i) result.elements[i] = element(i / n / m, i / n % m, i % n);
  return result;
}

Numbers random_numbers(DType dtype, const Shape& shape, uint32_t seed) {
  const int64_t count = product(shape) * (is_complex(dtype) ? 2 : 1);
  return Numbers(Array{dtype, shape, random_array(part_of(dtype), {count}, -1, 1, seed).bytes});
}

Numbers operator*(const Numbers& a, const Numbers& b) {
  const int64_t m = a.rows();
  const int64_t terms = a.columns();
  const int64_t n = b.columns();
  return a.build(m, n, [&](int64_t batch, int64_t i, int64_t j) {
    Number sum;
    for (int64_t k = 0; k < terms; ++k)
      sum += a.elements[(batch * m + i) * terms + k] * b.elements[(batch * terms + k) * n + j];
    return sum;
  });
}

std::string tensor_of(DType dtype, Ints shape) {
  std::string text = "tensor<";
  for (const int64_t extent : shape) text += concat(extent, 'x');
  return concat(text, dtype, '>');
}

std::string program_of(std::string_view operation, List<std::string> arguments, List<std::string> results) {
  const std::string parameters = joined(arguments.size(), [&](size_t i) { return concat('%', i, ": ", arguments[i]); });
  const std::string from = joined(arguments.size(), [&](size_t i) { return arguments[i]; });
  const std::string to = joined(results.size(), [&](size_t i) { return results[i]; });
  const std::string values = joined(results.size(), [](size_t i) { return concat("%r#", i); });
  return concat("func.func @main(", parameters, ") -> (", to, ") {\n%r:", results.size(), " = ", operation, " : (",
                from, ") -> (", to, ")\nreturn ", values, " : ", to, "\n}");
}

std::vector<Numbers> apply(const Backend& backend, std::string_view operation, const Arrays& inputs,
                           List<std::string> results) {
  std::vector<std::string> arguments;
  for (const Array& input : inputs) arguments.push_back(tensor_of(input.dtype, input.shape));
  std::string program = program_of(operation, arguments, results);
  const bool is_decomposed = backend.target == decomposed_on_cpu.target;
  if (is_decomposed) {
    const OwnedModule module = host().read(program);
    run_passes(module, {"accy-decompose"});
    program = module.text();
  }
  std::vector<Numbers> numbers;
  for (const Array& result : run(is_decomposed ? Backend{backend.name} : backend, program, inputs))
    numbers.emplace_back(result);
  return numbers;
}

double error_in_epsilons(const Numbers& got, const Numbers& expected, DType dtype) {
  REQUIRE(got.shape == expected.shape);
  double difference = 0;
  double size = 0;
  for (size_t i = 0; i < got.elements.size(); ++i) {
    difference += std::norm(got.elements[i] - expected.elements[i]);
    size += std::norm(expected.elements[i]);
  }
  return difference == 0 ? 0 : std::ldexp(std::sqrt(difference / size), info(dtype).fraction_bits);
}

}  // namespace accy::test
