// Converts the three batch normalisations.
#include "common/bodies.hpp"
#include "converter.hpp"
#include "formula.hpp"

namespace accy::stablehlo {
namespace {

/// Moves between the shape of the first operand and its vector of features.
class Features {
 public:
  explicit Features(const Conversion& op)
      : op_(op), type_(op.operands[0].type()), dimension_(op.source.integer("feature_index")) {
    op.require(is_float(type_.dtype()), "needs floats, not ", type_);
    op.require(static_cast<uint64_t>(dimension_) < type_.rank(), type_, " has no dimension ", dimension_);
  }

  Tensor operand(size_t index) const { return {&op_, op_.operands[index]}; }
  /// An operand that has a number for each feature.
  Tensor vector(size_t index) const {
    const Type wanted = op_.tensor(type_.dtype(), {type_.shape()[dimension_]});
    op_.require(op_.operands[index].type() == wanted, "operand ", index, " must be a ", wanted, ", not a ",
                op_.operands[index].type());
    return operand(index);
  }

  Tensor spread(Tensor vector) const { return {&op_, op_.broadcast(vector.value, type_.shape(), {dimension_})}; }

  Tensor sum(Tensor terms) const {
    std::vector<int64_t> others = counting(type_.rank());
    std::erase(others, dimension_);
    const Type element = op_.tensor(type_.dtype(), {});
    const Op reduce =
        op_.infer(Code::Reduce, {terms.value, op_.constant(element, 0)}, 1, {named("dimensions", op_.integers(others))},
                  {combining_body(op_, Code::Add, type_.dtype())});
    return {&op_, reduce.result()};
  }

  /// How many terms a sum has.
  double count() const {
    const int64_t features = type_.shape()[dimension_];
    return static_cast<double>(features == 0 ? 0 : type_.size() / features);
  }

  Tensor deviation(Tensor variance) const {
    const Attribute epsilon = op_.source.attribute("epsilon");
    op_.require(epsilon.kind() == ACCY_ATTRIBUTE_ELEMENTS && is_float(epsilon.type().dtype()),
                "epsilon must be a float");
    return sqrt(variance + float_value(epsilon.type().dtype(), epsilon.bits()));
  }

  /// Operands 1 and 2 are the scale and the offset.
  Tensor normalised(Tensor centred, Tensor variance) const {
    return spread(vector(1)) * (centred / spread(deviation(variance))) + spread(vector(2));
  }

 private:
  const Conversion& op_;
  Type type_;
  int64_t dimension_;
};

void inference(Conversion& op) {
  const Features features(op);
  op.give(features.normalised(features.operand(0) - features.spread(features.vector(3)), features.vector(4)).value);
}

void training(Conversion& op) {
  const Features features(op);
  const Tensor x = features.operand(0);
  const Tensor mean = features.sum(x) / features.count();
  const Tensor centred = x - features.spread(mean);
  const Tensor variance = features.sum(centred * centred) / features.count();
  op.give({features.normalised(centred, variance).value, mean.value, variance.value});
}

void gradient(Conversion& op) {
  const Features features(op);
  const Tensor incoming = features.operand(4);
  const Tensor deviation = features.deviation(features.vector(3));
  const Tensor normal = (features.operand(0) - features.spread(features.vector(2))) / features.spread(deviation);
  const Tensor of_scale = features.sum(incoming * normal);
  const Tensor of_offset = features.sum(incoming);
  const Tensor projected =
      features.spread(of_offset / features.count()) + normal * features.spread(of_scale / features.count());
  const Tensor of_operand = features.spread(features.vector(1) / deviation) * (incoming - projected);
  op.give({of_operand.value, of_scale.value, of_offset.value});
}

constexpr Operation operations[] = {
    {"stablehlo.batch_norm_grad", 5, gradient},
    {"stablehlo.batch_norm_inference", 5, inference},
    {"stablehlo.batch_norm_training", 3, training},
};

}  // namespace

List<Operation> batch_norm_operations() { return operations; }

}  // namespace accy::stablehlo
