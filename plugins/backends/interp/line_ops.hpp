// The tensor operations that combine or order whole lines of elements.
#pragma once

#include "tensor_ops.hpp"

namespace accy::interp {

Tensors reduce(Op op, const ScalarBody& body, const Tensors& operands);
Tensors scan(Op op, const ScalarBody& body, const Tensors& operands);
Elements dot(Op op, const Tensors& operands);
/// Serves accy.top_k too.
Tensors sort(Op op, const ScalarBody& body, const Tensors& inputs);

}  // namespace accy::interp
