// The objects behind the IR's handles, and the module that owns them.
#pragma once

#include <accy/ir.hpp>
#include <atomic>
#include <memory_resource>

#include "ir/analyses.hpp"
#include "ir/blob.hpp"
#include "registry/host.hpp"
#include "support/cancel.hpp"

namespace accy::core {

/// An operand's place in the list of its value's uses.
struct Use {
  accy_op* user;
  Use* next;
  Use** link;  // what points to this one; null once its operation is erased
};

/// Memory for trivially destructible objects, freed all at once.
class Arena {
 public:
  template <class T>
  T* allocate(size_t count = 1) {
    static_assert(std::is_trivially_destructible_v<T>);
    bytes_ += count * sizeof(T);
    return count ? static_cast<T*>(memory_.allocate(count * sizeof(T), alignof(T))) : nullptr;
  }
  template <class T>
  T* copy(const T& object) {
    return new (allocate<T>()) T(object);
  }
  uint64_t bytes() const { return bytes_; }

 private:
  std::pmr::monotonic_buffer_resource memory_{16 << 10};
  uint64_t bytes_ = 0;
};

/// Keeps one of each string, type and attribute. Asking for one that exists changes nothing.
class Interner {
 public:
  explicit Interner(accy_module& module);
  ~Interner();

  /// Aligned to 8 bytes.
  accy_string bytes(std::string_view data);
  const accy_type* type(const accy_type_info& info);
  const accy_attribute* attribute(const accy_attribute_info& info);

  /// Like bytes(), but without a copy.
  std::string_view share(const SharedBlob& blob);
  /// Of data that bytes() gave, and that is large enough to be in one.
  const SharedBlob& blob_at(const char* data) const;
  uint64_t blob_bytes() const;

  // This module's equal of a handle from any module.
  const accy_type* own(const accy_type* type);
  const accy_attribute* own(const accy_attribute* attribute);

  /// Writes the entries that have a value, sorted by name and owned by this module. Returns their number.
  size_t own(Attributes entries, accy_named_attribute* to);

 private:
  struct Tables;

  std::string_view large_bytes(std::string_view data, const SharedBlob& holder);
  const accy_attribute* elements(const accy_attribute_info& info);
  const accy_attribute* unique(accy_attribute_kind kind, const accy_type* type, const void* data, size_t count,
                               size_t item_size);

  accy_module& module_;
  std::unique_ptr<Tables> tables_;
};

/// Throws unless an array of this element type and shape can exist.
void check_shape(accy_dtype dtype, Ints shape, bool may_be_dynamic);
/// "tensor<4x?xf32>", where `container` is "tensor".
std::string shaped_text(std::string_view container, DType dtype, Ints shape);

}  // namespace accy::core

struct accy_type : accy_type_info {
  const accy_module* module;
};

struct accy_attribute : accy_attribute_info {
  const accy_module* module;
};

struct accy_value : accy_value_info {
  accy::core::Use* first_use;
};

struct accy_op : accy_op_info {
  const accy::core::OpDef* definition() const { return static_cast<const accy::core::OpDef*>(def); }

  accy::core::Use* uses;  // one for each operand
};

struct accy_block : accy_block_info {};

struct accy_module {
  accy_module(accy_host& host, accy_source source);

  accy::core::Ref<accy_host> host;
  std::string name;
  std::string text;
  accy::core::Arena arena;
  accy::core::Interner interner{*this};
  accy_block body;
  uint32_t value_count = 0;
  uint64_t revision = 0;  // grows with each change to an operation
  mutable std::atomic<uint64_t> verified_revision = 0;
  accy_work reported{};                 // by its passes, beyond what the host sees
  const accy_cancel* cancel = nullptr;  // of the compilation that it is in
  bool is_spoilt = false;               // by a pass that failed halfway: it may verify, and yet mean something else
  accy::core::Analyses analyses{*this};
};

namespace accy::core {

/// Called wherever a pass spends work and can fail.
inline void stop_if_cancelled(const accy_module& module) { check_not_cancelled(module.cancel, "the compilation"); }

/// What errors about a module quote.
inline accy_source source_of(const accy_module* module) {
  return module ? accy_source{c_string(module->text), c_string(module->name)} : accy_source{};
}

}  // namespace accy::core
