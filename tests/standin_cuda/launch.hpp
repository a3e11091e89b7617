// One call of a kernel.
#pragma once

#include "api.hpp"
#include "kernel.hpp"

namespace standin {

class Launch {
 public:
  /// Checks the geometry, and copies the arguments.
  Launch(std::shared_ptr<const Kernel> kernel, const KernelNodeParameters& parameters);
  Handle function() const { return function_; }
  /// Throws at the first fault.
  void run(GlobalMemory& memory) const;

 private:
  std::shared_ptr<const Kernel> kernel_;
  Handle function_;
  unsigned blocks_;
  unsigned threads_;
  std::vector<unsigned char> arguments_;
};

}  // namespace standin
