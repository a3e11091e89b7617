// The layouts of matrices, and the operations that depend on them.
#include "matrices.hpp"

#include <algorithm>

namespace accy::linalg {
namespace {

/// Wider panels make the steps slower, and narrower ones the products.
constexpr int64_t widest_block = 32;
/// A stage takes as long to compile as the first does, so it must have so many blocks.
constexpr int64_t least_stage = 8;
constexpr int64_t most_stages = 4;
/// So many steps are written out, so that they fuse.
constexpr int64_t few_steps = 4;
/// The least batch that fills a vector register.
constexpr int64_t wide_batch = 8;

}  // namespace

Space::Space(const Expr& like)
    : builder_(like.builder()),
      batch_shape_(like.shape().begin(), like.shape().end() - 2),
      dtype_(like.dtype()),
      is_complex_(like.is_complex()) {
  const int64_t size = std::ranges::max(like.shape().last(2));
  if (size > widest_block || accy::product(batch_shape_) < std::max(size, wide_batch)) return;
  rows = 0;
  columns = 1;
  batch = 2;
}

Shape Space::shape_of(int64_t count, int64_t m, int64_t n) const {
  return batch == 0 ? Shape{count, m, n} : Shape{m, n, count};
}

Expr Space::enter(const Expr& x) const {
  const Ints own = x.shape().subspan(batch_shape_.size());
  const Expr flat = reshape(x, {accy::product(batch_shape_), own.size() == 2 ? own[0] : 1, own.back()});
  return batch == 0 ? flat : expression::transpose(flat, {1, 2, 0});
}

Expr Space::leave_as(const Expr& x, Ints extents) const {
  Shape shape = batch_shape_;
  shape.insert(shape.end(), extents.begin(), extents.end());
  return reshape(batch == 0 ? x : expression::transpose(x, {2, 0, 1}), shape);
}

Expr Space::leave(const Expr& x) const { return leave_as(x, {x.extent(rows), x.extent(columns)}); }
Expr Space::leave_vector(const Expr& x) const { return leave_as(x, {x.extent(rows) * x.extent(columns)}); }

Expr Space::for_batch(const Expr& x) const {
  return broadcast(x, shape_of(accy::product(batch_shape_), x.extent(rows), x.extent(columns)));
}

Expr Space::identity(int64_t m, int64_t n) const {
  const Expr row = row_index(m);
  const Expr ones = for_batch(convert(row == column_index(n), dtype_));
  return is_complex_ ? complex(ones, 0) : ones;
}

Expr Space::resize(const Expr& a, int64_t m, int64_t n) const {
  return expression::resize(expression::resize(a, rows, m), columns, n);
}

Expr Space::transpose(const Expr& a) const {
  return expression::transpose(a, batch == 0 ? Shape{0, 2, 1} : Shape{1, 0, 2});
}

Expr Space::diagonal(const Expr& a) const {
  constexpr size_t row_length = 4;  // of an index map: three factors and an offset
  Shape map(3 * row_length);
  map[batch * row_length + batch] = map[rows * row_length + rows] = map[columns * row_length + rows] = 1;
  const Type type = builder_.tensor(a.dtype(), shape_of(a.extent(batch), a.extent(rows), 1));
  const auto maps = named("maps", builder_.list({builder_.integers(map)}));
  return a.each_part([&](Value part) {
    const Block body = builder_.block({builder_.tensor(a.dtype(), {})});
    Builder(body, builder_.location).yield(body.arguments());
    return builder_.create(Code::Map, {part}, {type}, {maps}, {body}).result();
  });
}

Expr Space::product(const Expr& a, const Expr& b) const {
  const auto paired = [&](size_t axis) { return DotAxes{{static_cast<int64_t>(batch)}, {static_cast<int64_t>(axis)}}; };
  const Expr result = dot(a, paired(columns), b, paired(rows));
  return batch == 0 ? result : expression::transpose(result, {1, 2, 0});
}

Blocks::Blocks(int64_t steps) : count(divide_up(steps, widest_block)), width(divide_up(steps, count)) {}

Expr Blocks::pad(const Space& space, const Expr& a) const {
  return space.resize(a, std::max(a.extent(space.rows), extent()), std::max(a.extent(space.columns), extent()));
}

std::vector<Blocks> Blocks::stages() const {
  std::vector<Blocks> stages(std::clamp<int64_t>(count / least_stage, 1, most_stages), *this);
  int64_t done = 0;
  for (int64_t i = 0; i < std::ssize(stages); ++i) {
    stages[i].offset = done * width;
    stages[i].count = (count - done) / (std::ssize(stages) - i);
    done += stages[i].count;
  }
  return stages;
}

void Blocks::for_each(Variables variables, Callback<void(const Expr&)> body) const {
  repeat(count, variables, [&](const Expr& block) { body(block * static_cast<double>(width)); });
}

void Blocks::for_each_step(Variables variables, Callback<void(const Expr&)> body) const {
  repeat(width, variables, body, few_steps);
}

Expr power_of_two_below(const Expr& magnitude) {
  Builder& builder = magnitude.builder();
  const DType dtype = magnitude.dtype();
  const DType bits = signed_of(byte_size(dtype));
  const uint64_t exponent_mask = float_bits(dtype, std::numeric_limits<double>::infinity());
  const uint64_t least_normal = uint64_t{1} << info(dtype).fraction_bits;
  const Expr exponent = Expr(builder, builder.bitcast(magnitude.value(), bits)) & static_cast<double>(exponent_mask);
  return {builder,
          builder.bitcast(elementwise(Code::Max, {exponent, static_cast<double>(least_normal)}).value(), dtype)};
}

Expr nan_unless(const Expr& condition, const Expr& x) {
  return x.each_part([&](Value part) {
    return where(condition, Expr(x.builder(), part), std::numeric_limits<double>::quiet_NaN()).value();
  });
}

}  // namespace accy::linalg
