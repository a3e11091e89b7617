// A dialect in C++: its types, and its operations of one result, as functions that fail by throwing.
// sdk/examples/dialect uses all of it. Any other operation is an accy_op_def of its own (plugin.h).
#pragma once

#include <algorithm>

#include "builder.hpp"
#include "plugin.hpp"
#include "types.hpp"

namespace accy {

/// What stands between the angle brackets of !dialect.name<...>.
inline std::string_view parameters_of(Type type) {
  const std::string_view text = type.text();
  const size_t open = text.find('<');
  return open == std::string_view::npos ? std::string_view() : text.substr(open + 1, text.size() - open - 2);
}

/// Whether it is !name, with any parameters.
inline bool is_named(Type type, std::string_view name) {
  return type.text().substr(0, type.text().find('<')) == concat('!', name);
}

/// !name<parameters>
inline Type plugin_type(Module module, std::string_view name, std::string_view parameters) {
  return module.type(ACCY_TYPE_OPAQUE, DType{}, {}, concat('!', name, '<', parameters, '>'));
}

/// `Storage` gives the tensor type that holds a value, or throws if the type is wrong.
template <Type (*Storage)(Module, Type)>
void add_type(Registrar& registrar, std::string_view name, std::string_view summary) {
  const auto storage = [](void*, accy_module* module, const accy_type* type, const accy_type** tensor) {
    return guard([&] { *tensor = Storage(Module(module), Type(type)).raw(); });
  };
  registrar.add_type({sizeof(accy_type_def), c_string(name), c_string(summary), nullptr, storage});
}

/// Which element of an operand an element of the result reads. It starts as that of the same index.
class IndexMap {
 public:
  IndexMap(int64_t* rows, size_t operand_rank, size_t result_rank) : rows_(rows), width_(result_rank + 1) {
    for (size_t dimension = 0; dimension < std::min(operand_rank, result_rank); ++dimension) set(dimension, dimension);
  }

  /// Along `dimension`, the operand's index is factor * (the result's index along `source`) + offset.
  void set(size_t dimension, size_t source, int64_t factor = 1, int64_t offset = 0) const {
    const std::span row(rows_ + dimension * width_, width_);
    std::ranges::fill(row, 0);
    row[source] = factor;
    row.back() = offset;
  }

 private:
  int64_t* rows_;
  size_t width_;
};

/// As accy_op_def. `infer` and `verify` see plugins' types, and the others their storage. The strings must live as long
/// as the plugin, as literals do.
struct OpDefinition {
  std::string_view name;
  std::string_view summary;
  size_t operand_count = 1;
  uint32_t traits = 0;
  Type (*infer)(Module module, Values operands, Attributes attributes) = nullptr;  // required
  void (*verify)(Op op) = nullptr;
  Value (*decompose)(const Builder& builder, Op op) = nullptr;
  void (*index_map)(Op op, size_t operand, IndexMap map) = nullptr;
  Value (*scalar_body)(const Builder& builder, Op op, Values elements) = nullptr;

  /// It points to this object.
  accy_op_def raw() {
    if (!infer) throw Error(ACCY_ERROR_INVALID_ARGUMENT, concat("the operation '", name, "' lacks 'infer'"));
    accy_op_def def{sizeof def, 0, c_string(name), c_string(summary), traits, this};
    def.infer = [](void* data, accy_module* module, const accy_op_spec* spec, const accy_type** types) {
      return guard([&] {
        if (spec->operand_count != of(data).operand_count || spec->result_count != 1)
          throw Error(ACCY_ERROR_INVALID_PROGRAM,
                      concat("takes ", of(data).operand_count, " operand(s) and gives one result"));
        const Values operands = handles<Value>(spec->operands, spec->operand_count);
        types[0] = of(data).infer(Module(module), operands, {spec->attributes, spec->attribute_count}).raw();
      });
    };
    if (verify) def.verify = [](void* data, accy_op* op) { return guard([&] { of(data).verify(Op(op)); }); };
    if (decompose)
      def.decompose = [](void* data, accy_op* op, accy_cursor at, accy_value** results) {
        return guard([&] { results[0] = of(data).decompose(Builder(at, Op(op).location()), Op(op)).raw(); });
      };
    if (index_map)
      def.index_map = [](void* data, accy_op* raw, size_t operand, int64_t* map) {
        const Op op(raw);
        return guard([&] {
          of(data).index_map(op, operand, {map, op.operand(operand).type().rank(), op.result().type().rank()});
        });
      };
    if (scalar_body)
      def.scalar_body = [](void* data, accy_op* raw, accy_cursor at, accy_value* const* elements, accy_value** result) {
        const Op op(raw);
        const Values values = handles<Value>(elements, op.operands().size());
        return guard([&] { *result = of(data).scalar_body(Builder(at, op.location()), op, values).raw(); });
      };
    return def;
  }

 private:
  static const OpDefinition& of(void* data) { return *static_cast<const OpDefinition*>(data); }
};

inline void add_dialect(Registrar& registrar, std::string_view name, uint32_t version, std::vector<OpDefinition> ops) {
  std::vector<accy_op_def> definitions;
  for (OpDefinition& op : registrar.keep<std::vector<OpDefinition>>(std::move(ops))) definitions.push_back(op.raw());
  registrar.add_dialect(name, version, std::move(definitions));
}

}  // namespace accy
