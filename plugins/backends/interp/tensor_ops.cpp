// Each operation lists the row-major positions that it reads or writes, and then goes through them.
#include "tensor_ops.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>

#include "describe/describe.hpp"
#include "line_ops.hpp"
#include "positions.hpp"

namespace accy::interp {
namespace {

Tensor writable(Tensor tensor) { return tensor.use_count() == 1 ? std::move(tensor) : own(*tensor); }

Elements read(const Elements& from, Ints positions) {
  Elements elements(positions.size());
  for (size_t i = 0; i < positions.size(); ++i) elements[i] = from[positions[i]];
  return elements;
}

void write(Elements& to, Ints positions, const Elements& elements) {
  for (size_t i = 0; i < positions.size(); ++i) to[positions[i]] = elements[i];
}

/// An index as a number. Those beyond an int64_t are as far out of range as its largest.
int64_t index_value(DType dtype, uint64_t bits) {
  const int64_t value = integer_value(dtype, bits);
  return value < 0 && !is_signed(dtype) ? std::numeric_limits<int64_t>::max() : value;
}

// ---- Making and moving elements ----

Elements elementwise(Op op, const Tensors& operands) {
  Elements result(operands[0]->size());
  Elementwise arrays{result.data(), {}, result.size()};
  for (size_t i = 0; i < operands.size(); ++i) arrays.operands[i] = operands[i]->data();
  evaluate(Arithmetic(op), arrays);
  return result;
}

Elements constant(Op op) {
  const Attribute value = op.attribute("value");
  const int64_t size = op.result().type().size();
  if (size == 0 || value.is_splat()) return Elements(size, size == 0 ? 0 : value.bits());
  Elements result(size);
  for (int64_t i = 0; i < size; ++i) result[i] = value.bits(i);
  return result;
}

Elements iota(Op op) {
  Numbers strides(op.result().type().rank(), 0);
  strides[op.integer("dimension")] = 1;
  const Numbers indices = positions(op.result().shape(), strides);
  return converted({indices.begin(), indices.end()}, DType::I64, op.result().dtype());
}

Elements broadcast(Op op, const Elements& x) {
  const Ints shape = op.operand(0).shape();
  const Numbers own_strides = row_major_strides(shape);
  Numbers strides(op.result().type().rank(), 0);
  for (size_t i = 0; i < shape.size(); ++i)
    if (shape[i] != 1) strides[op.integers("dimensions")[i]] = own_strides[i];
  return read(x, positions(op.result().shape(), strides));
}

Elements reverse(Op op, const Elements& x) {
  const Ints shape = op.result().shape();
  Numbers starts(shape.size(), 0);
  Numbers steps(shape.size(), 1);
  for (const int64_t dimension : op.integers("dimensions")) {
    starts[dimension] = shape[dimension] - 1;
    steps[dimension] = -1;
  }
  return read(x, positions_of_box(shape, starts, shape, steps));
}

Elements concatenate(Op op, const Tensors& parts) {
  const Type type = op.result().type();
  const int64_t dimension = op.integer("dimension");
  Elements result(type.size());
  Numbers starts(type.rank(), 0);
  for (size_t i = 0; i < parts.size(); ++i) {
    write(result, positions_of_box(type.shape(), starts, op.operand(i).shape()), *parts[i]);
    starts[dimension] += op.operand(i).shape()[dimension];
  }
  return result;
}

Elements pad(Op op, const Elements& x, uint64_t filler) {
  const Ints from = op.operand(0).shape();
  const Ints to = op.result().shape();
  const Ints low = op.integers("low");
  const Ints interior = op.integers("interior");
  const Numbers from_strides = row_major_strides(from);
  const Numbers to_strides = row_major_strides(to);
  Elements result(product(to), filler);
  for (int64_t source = 0; source < std::ssize(x); ++source) {
    int64_t target = 0;
    bool cropped = false;
    for (size_t i = 0; i < from.size() && !cropped; ++i) {
      const int64_t index = low[i] + source / from_strides[i] % from[i] * (interior[i] + 1);
      cropped = index < 0 || index >= to[i];
      if (!cropped) target += index * to_strides[i];
    }
    if (!cropped) result[target] = x[source];
  }
  return result;
}

/// The box of a dynamic slice or update, whose last operands are its starts.
Numbers dynamic_box(Op op, const Tensors& operands, Ints sizes) {
  const Ints shape = op.operand(0).shape();
  Numbers starts;
  for (size_t i = 0; i < shape.size(); ++i) {
    const size_t operand = operands.size() - shape.size() + i;
    const int64_t start = index_value(op.operand(operand).dtype(), operands[operand]->front());
    starts.push_back(std::clamp<int64_t>(start, 0, shape[i] - sizes[i]));
  }
  return positions_of_box(shape, starts, sizes);
}

Tensor dynamic_update_slice(Op op, Tensors& operands) {
  const Tensor result = writable(std::move(operands[0]));
  write(*result, dynamic_box(op, operands, op.operand(1).shape()), *operands[1]);
  return result;
}

// ---- Gather and scatter ----

/// The windows in an operand that the indices pick, and where each lies in the stack of all of them: a gather's
/// result, or a scatter's updates.
class Windows {
 public:
  Windows(Op op, Value indices, const Elements& index_elements, Ints stack_shape)
      : shape_(op.operand(0).shape()),
        strides_(row_major_strides(shape_)),
        sizes_(shape_.size(), 1),
        index_map_(op.integers("index_map")),
        operand_batch_dims_(op.integers("operand_batch_dims")),
        index_batch_dims_(op.integers("index_batch_dims")),
        index_dtype_(indices.dtype()),
        index_shape_(indices.shape().copy()),
        indices_(index_elements) {
    const Ints window_dims = op.integers("window_dims");
    const Numbers spanned = other_dimensions(shape_.size(), op.integers("collapsed_dims"), operand_batch_dims_);
    for (size_t i = 0; i < spanned.size(); ++i) sizes_[spanned[i]] = stack_shape[window_dims[i]];
    in_operand = positions(sizes_, strides_);
    in_stack = positions_along(stack_shape, window_dims);
    stack_corners = positions_along(stack_shape, other_dimensions(stack_shape.size(), window_dims));

    vector_dim_ = op.integer("index_vector_dim");
    if (vector_dim_ == std::ssize(index_shape_)) index_shape_.push_back(1);
    // Index vectors without components have no place, but they still have a number.
    index_shape_[vector_dim_] = std::max<int64_t>(index_shape_[vector_dim_], 1);
    index_strides_ = row_major_strides(index_shape_);
    vectors_ = positions_along(index_shape_, other_dimensions(index_shape_.size(), {vector_dim_}));
  }

  struct Corner {
    int64_t position;
    bool clamped;
  };

  /// Where a window begins in the operand, once it is moved inside.
  Corner corner(size_t window) const {
    const int64_t vector = vectors_[window];
    Corner corner{0, false};
    for (size_t i = 0; i < index_map_.size(); ++i) {
      const int64_t dimension = index_map_[i];
      const int64_t start = index_value(index_dtype_, indices_[vector + i * index_strides_[vector_dim_]]);
      const int64_t inside = std::clamp<int64_t>(start, 0, shape_[dimension] - sizes_[dimension]);
      corner.position += inside * strides_[dimension];
      corner.clamped |= inside != start;
    }
    for (size_t i = 0; i < index_batch_dims_.size(); ++i) {
      const int64_t dimension = index_batch_dims_[i];
      const int64_t batch = vector / index_strides_[dimension] % index_shape_[dimension];
      corner.position += batch * strides_[operand_batch_dims_[i]];
    }
    return corner;
  }

  Numbers stack_corners;
  // A window's elements, from its corner.
  Numbers in_operand;
  Numbers in_stack;

 private:
  Ints shape_;
  Numbers strides_;
  Numbers sizes_;
  Ints index_map_;
  Ints operand_batch_dims_;
  Ints index_batch_dims_;
  DType index_dtype_;
  Numbers index_shape_;
  Numbers index_strides_;
  const Elements& indices_;
  int64_t vector_dim_ = 0;
  Numbers vectors_;
};

Elements gather(Op op, const Elements& x, const Elements& indices) {
  Elements result(op.result().type().size());
  if (x.empty()) return result;
  const Windows windows(op, op.operand(1), indices, op.result().shape());
  for (size_t window = 0; window < windows.stack_corners.size(); ++window) {
    const int64_t corner = windows.corner(window).position;
    for (size_t i = 0; i < windows.in_stack.size(); ++i)
      result[windows.stack_corners[window] + windows.in_stack[i]] = x[corner + windows.in_operand[i]];
  }
  return result;
}

Tensors scatter(Op op, const ScalarBody& body, Tensors& operands) {
  const size_t count = op.results().size();
  Tensors results;
  for (size_t k = 0; k < count; ++k) results.push_back(writable(std::move(operands[k])));
  if (results[0]->empty()) return results;

  const Windows windows(op, op.operand(count), *operands[count], op.operands().back().shape());
  Elements registers = body.make_registers();
  for (size_t window = 0; window < windows.stack_corners.size(); ++window) {
    const auto [corner, clamped] = windows.corner(window);
    if (clamped) continue;
    for (size_t i = 0; i < windows.in_stack.size(); ++i) {
      const int64_t target = corner + windows.in_operand[i];
      for (size_t k = 0; k < count; ++k) {
        registers[k] = (*results[k])[target];
        registers[count + k] = (*operands[count + 1 + k])[windows.stack_corners[window] + windows.in_stack[i]];
      }
      body.run(registers);
      for (size_t k = 0; k < count; ++k) (*results[k])[target] = body.result(registers, k);
    }
  }
  return results;
}

// ---- Map, and the choice among all ----

Elements map(Op op, const ScalarBody& body, const Tensors& operands) {
  const Ints shape = op.result().shape();
  const size_t width = shape.size() + 1;
  std::vector<Elements> arguments;
  for (size_t k = 0; k < operands.size(); ++k) {
    const Numbers matrix = index_map(op, k);
    const Numbers operand_strides = row_major_strides(op.operand(k).shape());
    Numbers strides(width, 0);  // and last, the offset
    for (size_t i = 0; i < matrix.size(); ++i) strides[i % width] += matrix[i] * operand_strides[i / width];
    arguments.push_back(read(*operands[k], positions(shape, strides, strides.back())));
  }
  Elements result(product(shape));
  Elements registers = body.make_registers();
  for (size_t i = 0; i < result.size(); ++i) {
    for (size_t k = 0; k < arguments.size(); ++k) registers[k] = arguments[k][i];
    body.run(registers);
    result[i] = body.result(registers, 0);
  }
  return result;
}

Elements compute_new(Op op, const ScalarBody& body, const Tensors& operands) {
  if (is_elementwise(op.code())) return elementwise(op, operands);
  const Ints shape = op.result().shape();
  switch (op.code()) {
    case Code::Constant: return constant(op);
    case Code::Iota: return iota(op);
    case Code::Broadcast: return broadcast(op, *operands[0]);
    case Code::Transpose: return read(*operands[0], positions_along(op.operand(0).shape(), op.integers("permutation")));
    case Code::Slice:
      return read(*operands[0],
                  positions_of_box(op.operand(0).shape(), op.integers("starts"), shape, op.integers("strides")));
    case Code::Reverse: return reverse(op, *operands[0]);
    case Code::Concatenate: return concatenate(op, operands);
    case Code::Pad: return pad(op, *operands[0], operands[1]->front());
    case Code::DynamicSlice: return read(*operands[0], dynamic_box(op, operands, shape));
    case Code::Gather: return gather(op, *operands[0], *operands[1]);
    case Code::Map: return map(op, body, operands);
    case Code::Dot: return dot(op, operands);
    case Code::Launch: op.fail("interp runs kernels only on its targets 'thread' and 'vector'", ACCY_ERROR_UNSUPPORTED);
    default: op.fail("the interpreter cannot run it among tensor operations", ACCY_ERROR_UNSUPPORTED);
  }
}

}  // namespace

ScalarBody::ScalarBody(Block block) {
  std::unordered_map<Value, size_t, HandleHash> places;
  const auto define = [&](Value value, uint64_t bits) {
    registers_.push_back(bits);
    return places[value] = registers_.size() - 1;
  };
  for (const Value argument : block.arguments()) define(argument, 0);
  for (const Op op : block) {
    if (op.code() == Code::Constant) {
      define(op.result(), op.attribute("value").bits());
    } else if (is_elementwise(op.code())) {
      Step step{Arithmetic(op), {}, define(op.result(), 0)};
      for (size_t i = 0; i < op.operands().size(); ++i) step.operands[i] = places.at(op.operand(i));
      steps_.push_back(step);
    } else if (op.code() != Code::Yield) {
      op.fail(concat("the body of ", block.parent().name(), " may hold only constants and elementwise operations"));
    }
  }
  for (const Value result : block.yielded()) results_.push_back(places.at(result));
}

void ScalarBody::run(Elements& registers) const {
  for (const auto& [arithmetic, from, to] : steps_)
    evaluate(arithmetic, {&registers[to], {&registers[from[0]], &registers[from[1]], &registers[from[2]]}, 1});
}

Tensors compute(Op op, const ScalarBody& body, Tensors operands) {
  switch (op.code()) {
    case Code::Reshape: return operands;
    case Code::DynamicUpdateSlice: return {dynamic_update_slice(op, operands)};
    case Code::Scatter: return scatter(op, body, operands);
    case Code::Reduce: return reduce(op, body, operands);
    case Code::Sort:
    case Code::TopK: return sort(op, body, operands);
    case Code::Scan: return scan(op, body, operands);
    default: return {own(compute_new(op, body, operands))};
  }
}

}  // namespace accy::interp
