// Converts dot and dot_general, on complex numbers and with an explicit algorithm too.
#include "complex.hpp"
#include "converter.hpp"

namespace accy::stablehlo {
namespace {

constexpr Field dot_fields[] = {{"lhs_batching_dimensions", "lhs_batch_dims"},
                                {"rhs_batching_dimensions", "rhs_batch_dims"},
                                {"lhs_contracting_dimensions", "lhs_contracting_dims"},
                                {"rhs_contracting_dimensions", "rhs_contracting_dims"}};

/// A type that an algorithm rounds to. A tf32 is an f32 with the fraction of an f16.
struct Precision {
  DType dtype = {};
  bool is_tf32 = false;
};

/// Each operand is split into rounded components, and the most significant of their products are added up.
struct Algorithm {
  Precision lhs;
  Precision rhs;
  Precision accumulation;
  int64_t products = 1;

  size_t components() const { return products == 1 ? 1 : products == 3 ? 2 : 3; }
  /// The greatest sum of the positions of two components that are multiplied.
  size_t depth() const { return products == 9 ? 4 : components() - 1; }
};

Precision precision_named(const Conversion& op, std::string_view name) {
  if (name == "tf32") return {DType::F32, true};
  for (const DTypeInfo& type : dtypes)
    if (type.name == name && is_float(type.dtype)) return {type.dtype};
  op.unsupported(concat("the type ", name, " of the algorithm is not supported"));
}

Algorithm read_algorithm(const Conversion& op) {
  Algorithm algorithm;
  std::string_view lhs;
  std::string_view rhs;
  std::string_view accumulation;
  op.read_fields("algorithm", [&](std::string_view field, mlir_text::Scanner& text) {
    if (field == "num_primitive_operations") {
      algorithm.products = text.integer();
    } else if (field.ends_with("_count")) {
      text.integer();
    } else {
      const std::string_view value = text.word("a type or a truth value");
      if (field == "lhs_precision_type") lhs = value;
      if (field == "rhs_precision_type") rhs = value;
      if (field == "accumulation_type") accumulation = value;
    }
  });
  op.require(!lhs.empty() && !rhs.empty() && !accumulation.empty(), "the algorithm must name three types");
  if (const int64_t count = algorithm.products; count != 1 && count != 3 && count != 6 && count != 9)
    op.unsupported(concat("an algorithm has 1, 3, 6 or 9 primitive operations, not ", count));
  return {precision_named(op, lhs), precision_named(op, rhs), precision_named(op, accumulation), algorithm.products};
}

Tensor rounded(Tensor x, Precision precision) {
  const Tensor converted = x.convert(precision.dtype);
  if (!precision.is_tf32) return converted;
  return {x.builder, with_fewer_bits(*x.builder, converted.value, 8, info(DType::F16).fraction_bits)};
}

std::vector<Value> components_of(Tensor x, Precision precision, size_t count) {
  if (!is_float(x.dtype())) x = x.convert(DType::F64);
  std::vector<Value> components;
  while (true) {
    const Tensor component = rounded(x, precision);
    components.push_back(component.value);
    if (components.size() == count) return components;
    const Tensor rest = x - component.convert(x.dtype());
    x = select(abs(rest) < infinity, rest, 0);
  }
}

Value dot_of(const Conversion& op, Value a, Value b, DType dtype, Attributes dimensions) {
  return op.create(Code::Dot, {a, b}, {op.with_dtype(op.declared(), dtype)}, dimensions).result();
}

Value dot_by(const Conversion& op, const Algorithm& algorithm, Value a, Value b, Attributes dimensions) {
  const std::vector<Value> left = components_of({&op, a}, algorithm.lhs, algorithm.components());
  const std::vector<Value> right = components_of({&op, b}, algorithm.rhs, algorithm.components());
  // The smallest products come first. An infinity times a component that is 0 must not make the sum NaN.
  Tensor sum;
  for (size_t depth = algorithm.depth() + 1; depth-- > 0;) {
    for (size_t i = 0; i <= depth; ++i) {
      if (i >= left.size() || depth - i >= right.size()) continue;
      const Tensor product{&op, dot_of(op, left[i], right[depth - i], algorithm.accumulation.dtype, dimensions)};
      product.value.op().set("exact_factors", op.boolean(true));
      if (depth == 0 && sum.builder) sum = select(abs(sum) < infinity, sum, 0);
      sum = sum.builder ? sum + product : product;
    }
  }
  return op.convert(sum.value, op.declared().dtype());
}

void give_dot(Conversion& op, Attributes dimensions) {
  const DType dtype = op.declared().dtype();
  if (!op.source.find("algorithm") || !is_float(dtype))
    return give_product(op, [&](Value a, Value b) { return dot_of(op, a, b, dtype, dimensions); });
  const Algorithm algorithm = read_algorithm(op);
  give_product(op, [&](Value a, Value b) { return dot_by(op, algorithm, a, b, dimensions); });
}

void dot_general(Conversion& op) { give_dot(op, op.fields("dot_dimension_numbers", dot_fields)); }

void dot(Conversion& op) {
  const Attribute none = op.integers({});
  const Attribute last = op.integers({std::ssize(op.operands[0].shape()) - 1});
  give_dot(op, {named("lhs_batch_dims", none), named("rhs_batch_dims", none), named("lhs_contracting_dims", last),
                named("rhs_contracting_dims", op.integers({0}))});
}

constexpr Operation operations[] = {
    {"stablehlo.dot", 2, dot, form::dot},
    {"stablehlo.dot_general", 2, dot_general, form::dot},
};

}  // namespace

void give_product(Conversion& op, Callback<Value(Value, Value)> product) {
  const Values a = op.parts_of(0);
  const Values b = op.parts_of(1);
  if (has_complex(op.source.results())) return op.give(bilinear(op, a, b, product));
  op.require(a.size() == 1 && b.size() == 1, "the product of complex numbers is not a ", op.declared());
  op.give(product(a[0], b[0]));
}

List<Operation> dot_operations() { return operations; }

}  // namespace accy::stablehlo
