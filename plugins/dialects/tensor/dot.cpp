// The rules of accy.dot, and its decomposition into a reduction of products.
#include <accy/builder.hpp>

#include "common/bodies.hpp"
#include "common/dimensions.hpp"
#include "rules.hpp"

namespace accy::tensor {
namespace {

/// One operand, with its dimensions sorted into the three roles.
struct Side {
  Side(const OpCheck& op, size_t index) : type(tensor_operand(op, index)) {
    batch = op.positions(index == 0 ? "lhs_batch_dims" : "rhs_batch_dims", type.rank());
    contracting = op.positions(index == 0 ? "lhs_contracting_dims" : "rhs_contracting_dims", type.rank());
    for (int64_t i = 0; i < std::ssize(type.shape()); ++i) {
      const int roles = is_among(batch, i) + is_among(contracting, i);
      op.require(roles < 2, "dimension ", i, " of ", type, " is both a batch and a contracting dimension");
      if (roles == 0) free.push_back(i);
    }
  }

  std::vector<int64_t> extents(Ints dimensions) const {
    std::vector<int64_t> picked;
    for (const int64_t dimension : dimensions) picked.push_back(type.shape()[dimension]);
    return picked;
  }

  Type type;
  Ints batch;
  Ints contracting;
  std::vector<int64_t> free;
};

void extend(std::vector<int64_t>& shape, Ints more) { shape.insert(shape.end(), more.begin(), more.end()); }

void verify_dot(const OpCheck& op) {
  op.require_counts(2, 1);
  const Side lhs(op, 0);
  const Side rhs(op, 1);
  const auto require_match = [&](std::string_view role, Ints left, Ints right) {
    op.require(lhs.extents(left) == rhs.extents(right), "the ", role, " dimensions ", left, " of ", lhs.type, " and ",
               right, " of ", rhs.type, " must have the same extents");
  };
  require_match("batch", lhs.batch, rhs.batch);
  require_match("contracting", lhs.contracting, rhs.contracting);

  std::vector<int64_t> shape = lhs.extents(lhs.batch);
  extend(shape, lhs.extents(lhs.free));
  extend(shape, rhs.extents(rhs.free));
  const Type result = static_tensor(op, op.result());
  op.require(result.shape() == shape, "the product of ", lhs.type, " and ", rhs.type, " has the shape ", shape,
             ", not that of ", result);
}

Value decompose_dot(Op op, accy_cursor at) {
  const OpCheck checked(op);
  const Side lhs(checked, 0);
  const Side rhs(checked, 1);
  const Type result = op.result().type();
  const DType dtype = is_narrow_float(result.dtype()) ? DType::F32 : result.dtype();
  const Builder builder(at, op.location());

  // The products have the result's dimensions, then the contracting ones.
  std::vector<int64_t> shape = result.shape().copy();
  extend(shape, lhs.extents(lhs.contracting));
  const auto spread = [&](Value operand, const Side& side, size_t first_free) {
    std::vector<int64_t> dimensions(side.type.rank());
    const auto place = [&](Ints role, size_t first) {
      for (size_t i = 0; i < role.size(); ++i) dimensions[role[i]] = static_cast<int64_t>(first + i);
    };
    place(side.batch, 0);
    place(side.free, first_free);
    place(side.contracting, result.rank());
    return builder.broadcast(builder.convert(operand, dtype), shape, dimensions);
  };
  const Value products = builder.apply(
      dtype == DType::I1 ? Code::And : Code::Mul,
      {spread(op.operand(0), lhs, lhs.batch.size()), spread(op.operand(1), rhs, lhs.batch.size() + lhs.free.size())});

  const Type element = builder.tensor(dtype, {});
  const Block body = combining_body(builder, dtype == DType::I1 ? Code::Or : Code::Add, dtype);
  const std::vector<int64_t> summed = counting(lhs.contracting.size(), result.rank());
  const Op sum = builder.infer(Code::Reduce, {products, builder.constant(element, 0)}, 1,
                               {named("dimensions", builder.integers(summed))}, {body});
  return builder.convert(sum.result(), result.dtype());
}

}  // namespace

template <>
OpRules rules<Code::Dot>() {
  return {.verify = verify_dot, .decompose = decompose_dot};
}

}  // namespace accy::tensor
