// Sums and products of floats with more than 16 terms accumulate in long double, and round once.
#include "line_ops.hpp"

#include "positions.hpp"

namespace accy::interp {
namespace {

/// Code::Add or Code::Mul if a reduction's result is a plain sum or product of its input's floats.
Code float_accumulation(Op reduce, size_t result) {
  const Block body = reduce.block();
  const Op last = body.yielded()[result].op();
  if (!is_float(reduce.result(result).dtype()) || (last.code() != Code::Add && last.code() != Code::Mul))
    return Code::Other;
  const Value total = body.argument(result);
  const Value term = body.argument(reduce.results().size() + result);
  return last.operands() == Values{total, term} || last.operands() == Values{term, total} ? last.code() : Code::Other;
}

Elements accumulate_precisely(Code code, DType dtype, const Elements& x, uint64_t initial, Ints rows, Ints terms) {
  Elements result;
  for (const int64_t row : rows) {
    long double total = float_value(dtype, initial);
    for (const int64_t term : terms) {
      const long double number = float_value(dtype, x[row + term]);
      total = code == Code::Add ? total + number : total * number;
    }
    result.push_back(round_once(dtype, total));
  }
  return result;
}

Tensors reduce_in_order(const ScalarBody& body, const Tensors& operands, Ints rows, Ints terms) {
  const size_t count = operands.size() / 2;
  Tensors results;
  for (size_t k = 0; k < count; ++k) results.push_back(own(Elements(rows.size(), operands[count + k]->front())));
  Elements registers = body.make_registers();
  for (size_t row = 0; row < rows.size(); ++row) {
    for (const int64_t term : terms) {
      for (size_t k = 0; k < count; ++k) {
        registers[k] = (*results[k])[row];
        registers[count + k] = (*operands[k])[rows[row] + term];
      }
      body.run(registers);
      for (size_t k = 0; k < count; ++k) (*results[k])[row] = body.result(registers, k);
    }
  }
  return results;
}

/// One operand of a dot, in the type that it accumulates in.
struct Factor {
  Factor(Op op, size_t operand, const Elements& own_elements, DType dtype)
      : elements(converted(own_elements, op.operand(operand).dtype(), dtype)) {
    const Ints shape = op.operand(operand).shape();
    const Ints batch_dims = op.integers(operand == 0 ? "lhs_batch_dims" : "rhs_batch_dims");
    const Ints contracting_dims = op.integers(operand == 0 ? "lhs_contracting_dims" : "rhs_contracting_dims");
    batches = positions_along(shape, batch_dims);
    lines = positions_along(shape, other_dimensions(shape.size(), batch_dims, contracting_dims));
    terms = positions_along(shape, contracting_dims);
  }

  Elements elements;
  Numbers batches;
  Numbers lines;
  Numbers terms;
};

/// The positions at which the lines along an operation's `dimension` begin, and of a line's elements from there.
struct Lines {
  Lines(Op op, Ints shape)
      : starts(positions_along(shape, other_dimensions(shape.size(), {op.integer("dimension")}))),
        steps(positions_along(shape, {op.integer("dimension")})) {}

  Numbers starts;
  Numbers steps;
};

/// A merge sort, which unlike the standard library's is safe with any comparator.
Numbers merge_sorted(Ints items, Callback<bool(int64_t, int64_t)> before) {
  if (items.size() < 2) return items.copy();
  const Numbers left = merge_sorted(items.first(items.size() / 2), before);
  const Numbers right = merge_sorted(items.subspan(items.size() / 2), before);
  Numbers merged;
  for (size_t l = 0, r = 0; merged.size() < items.size();) {
    const bool from_right =
        l == left.size() || (r < right.size() && before(right[r], left[l]) && !before(left[l], right[r]));
    merged.push_back(from_right ? right[r++] : left[l++]);
  }
  return merged;
}

}  // namespace

Tensors reduce(Op op, const ScalarBody& body, const Tensors& operands) {
  const Ints shape = op.operand(0).shape();
  const Numbers kept = other_dimensions(shape.size(), op.integers("dimensions"));
  const Numbers rows = positions_along(shape, kept);
  const Numbers terms = positions_along(shape, other_dimensions(shape.size(), kept));
  Tensors results = reduce_in_order(body, operands, rows, terms);
  if (std::ssize(terms) <= short_reduction) return results;
  for (size_t k = 0; k < results.size(); ++k) {
    const uint64_t initial = operands[results.size() + k]->front();
    if (const Code code = float_accumulation(op, k); code != Code::Other)
      *results[k] = accumulate_precisely(code, op.result(k).dtype(), *operands[k], initial, rows, terms);
  }
  return results;
}

Elements dot(Op op, const Tensors& operands) {
  const DType result_dtype = op.result().dtype();
  const DType dtype = is_narrow_float(result_dtype) ? DType::F32 : result_dtype;
  const Factor a(op, 0, *operands[0], dtype);
  const Factor b(op, 1, *operands[1], dtype);
  const bool precisely = is_float(dtype) && std::ssize(a.terms) > short_reduction;
  const Arithmetic multiply(dtype == DType::I1 ? Code::And : Code::Mul, dtype, dtype);
  const Arithmetic add(dtype == DType::I1 ? Code::Or : Code::Add, dtype, dtype);

  const auto sum_of_products = [&](int64_t a_line, int64_t b_line) {
    long double precise = 0;
    uint64_t in_order = 0;
    for (size_t i = 0; i < a.terms.size(); ++i) {
      const uint64_t left = a.elements[a_line + a.terms[i]];
      const uint64_t right = b.elements[b_line + b.terms[i]];
      if (precisely)
        precise += static_cast<long double>(float_value(dtype, left)) * float_value(dtype, right);
      else
        in_order = evaluate_one(add, in_order, evaluate_one(multiply, left, right));
    }
    return precisely ? round_once(result_dtype, precise) : evaluate_one({Code::Convert, result_dtype, dtype}, in_order);
  };

  Elements result;
  for (size_t batch = 0; batch < a.batches.size(); ++batch)
    for (const int64_t row : a.lines)
      for (const int64_t column : b.lines)
        result.push_back(sum_of_products(a.batches[batch] + row, b.batches[batch] + column));
  return result;
}

Tensors sort(Op op, const ScalarBody& body, const Tensors& inputs) {
  const Lines from(op, op.operand(0).shape());
  const Lines to(op, op.result().shape());
  Tensors results;
  for (const Value result : op.results()) results.push_back(own(Elements(result.type().size())));
  Elements registers = body.make_registers();
  for (size_t line = 0; line < from.starts.size(); ++line) {
    const int64_t start = from.starts[line];
    const Numbers order = merge_sorted(from.steps, [&](int64_t a, int64_t b) {
      for (size_t k = 0; k < inputs.size(); ++k) {
        registers[2 * k] = (*inputs[k])[start + a];
        registers[2 * k + 1] = (*inputs[k])[start + b];
      }
      body.run(registers);
      return body.result(registers, 0) != 0;
    });
    for (size_t k = 0; k < inputs.size(); ++k)
      for (size_t i = 0; i < to.steps.size(); ++i)
        (*results[k])[to.starts[line] + to.steps[i]] = (*inputs[k])[start + order[i]];
  }
  return results;
}

Tensors scan(Op op, const ScalarBody& body, const Tensors& operands) {
  const size_t count = op.results().size();
  Lines lines(op, op.result().shape());
  if (op.integer("reverse") != 0) std::ranges::reverse(lines.steps);
  Tensors results;
  for (const Value result : op.results()) results.push_back(own(Elements(result.type().size())));
  Elements registers = body.make_registers();
  Elements accumulated(count);
  for (const int64_t start : lines.starts) {
    for (size_t k = 0; k < count; ++k) accumulated[k] = operands[count + k]->front();
    for (const int64_t step : lines.steps) {
      for (size_t k = 0; k < count; ++k) {
        registers[k] = accumulated[k];
        registers[count + k] = (*operands[k])[start + step];
      }
      body.run(registers);
      for (size_t k = 0; k < count; ++k) accumulated[k] = (*results[k])[start + step] = body.result(registers, k);
    }
  }
  for (size_t k = 0; k < count && std::ssize(lines.steps) > short_reduction; ++k) {
    const Code code = float_accumulation(op, k);
    if (code == Code::Other) continue;
    const DType dtype = op.result(k).dtype();
    for (const int64_t start : lines.starts) {
      long double total = float_value(dtype, operands[count + k]->front());
      for (const int64_t step : lines.steps) {
        const long double number = float_value(dtype, (*operands[k])[start + step]);
        total = code == Code::Add ? total + number : total * number;
        (*results[k])[start + step] = round_once(dtype, total);
      }
    }
  }
  return results;
}

}  // namespace accy::interp
