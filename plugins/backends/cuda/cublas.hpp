// Matrix products through cuBLASLt, which is opened when the first large one is compiled or loaded.
#pragma once

#include <accy/handler.h>

#include <map>
#include <memory>
#include <mutex>
#include <string_view>

namespace accy::cuda {

/// (a, b) {transpose_a, transpose_b, tf32?} -> a times b. Each array is a batch of matrices, so of rank 3. The operands
/// have one float type of 16 bits or more. The result is of f64 if they are, and otherwise of f32. With `tf32`,
/// operands of f32 may be rounded to TF32.
inline constexpr std::string_view matmul_handler = "accy.cublas_matmul";

class Cublas {
 public:
  Cublas();
  ~Cublas();

  /// Whether the library is installed, and works with this driver.
  bool is_usable();
  accy_handler_def handler();

 private:
  class Handle;

  /// Throws if the library is not usable.
  Handle& handle(uint32_t ordinal);

  std::mutex mutex_;
  std::map<uint32_t, std::unique_ptr<Handle>> handles_;  // by device
};

}  // namespace accy::cuda
