// Calling an authored kernel from a tensor program, as a node of its graph (docs/kernels.md).
#pragma once

#include "../kernel.hpp"

namespace accy::kernel {

namespace detail {

class Node {
 public:
  explicit Node(const Builder& at) : at_(at) {}

  template <class T>
  void pass(const In<T>* /*parameter*/, Value tensor) {
    operands.push_back(tensor);
  }
  template <class T>
  void pass(const Out<T>* /*parameter*/, Value start) {
    ties.push_back(std::ssize(operands));
    operands.push_back(start);
    results.push_back(start.type());
  }
  template <class T>
  void pass(const Out<T>* /*parameter*/, Type result) {
    ties.push_back(-1);
    results.push_back(result);
  }
  template <class T>
  void pass(const Val<T>* /*parameter*/, Value tensor) {
    operands.push_back(tensor);
  }
  template <class T, Literal<T> N>
  void pass(const Val<T>* /*parameter*/, N number) {
    operands.push_back(at_.constant(at_.splat(at_.tensor(dtype_of<T>, {}), literal_bits<T>(number))));
  }

  std::vector<Value> operands;
  std::vector<Type> results;
  std::vector<int64_t> ties;

 private:
  const Builder& at_;
};

}  // namespace detail

/// How many blocks a node has along x, y and z.
struct NodeBlocks {
  int64_t x = 1, y = 1, z = 1;
};

/// Adds an accy.launch, and returns a tensor for each Out parameter. An In takes a tensor, and a scalar takes one of
/// rank 0 or a C++ number. An Out takes the tensor that it starts as, which stays as it is, or a type, for zeros.
template <class... Parameters, class... Arguments>
std::vector<Value> call(const Builder& at, const NodeBlocks& blocks, const KernelRef<Parameters...>& kernel,
                        const Arguments&... arguments) {
  detail::Node node(at);
  (node.pass(static_cast<const Parameters*>(nullptr), arguments), ...);
  return at
      .create(Code::Launch, node.operands, node.results,
              {named("kernel", at.string(kernel.name)), named("blocks", at.integers({blocks.x, blocks.y, blocks.z})),
               named("ties", at.integers(node.ties))})
      .results()
      .copy();
}

}  // namespace accy::kernel
