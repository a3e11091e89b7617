// The table of the operations that the frontend knows: how each is written, and how it is converted.
#pragma once

#include <array>

#include "mlir_text/parser.hpp"

namespace accy::stablehlo {

class Conversion;
class Reader;

/// A clause `, pretty = value` of an operation's pretty form, and the attribute that the generic form has for it.
struct Clause {
  std::string_view pretty;
  std::string_view attribute;
};

/// Reads what follows an operation's name in its pretty form, and leaves in `op` what the generic form would.
using Form = void(Reader& reader, mlir_text::OpState& op);

namespace form {
/// `operands, clauses {attributes} : types`, which most operations have.
Form plain;
Form call, compare, composite, constant, custom_call, dot, reduce, reduce_precision, sharding, slice, while_loop;
Form check, complex, tuple, tuple_element;
Form cholesky, fft;

// Pieces of forms.
Attribute opaque(const Reader& reader, std::string_view text);
/// `{attributes} : types`, with which most forms end.
Form finish;
}  // namespace form

inline constexpr int variadic = -1;

struct Operation {
  std::string_view name;
  int operand_count;
  void (*convert)(Conversion& op);
  Form* form = form::plain;
  std::array<Clause, 3> clauses = {};
};

/// Null if there is none of that name.
const Operation* find_operation(std::string_view name);

// The parts of the table, each beside its converters.
List<Operation> elementwise_operations();
List<Operation> bit_operations();
List<Operation> shape_operations();
List<Operation> region_operations();
List<Operation> check_operations();
List<Operation> tuple_operations();
List<Operation> dot_operations();
List<Operation> ragged_dot_operations();
List<Operation> convolution_operations();
List<Operation> collective_operations();
List<Operation> batch_norm_operations();
List<Operation> random_operations();
List<Operation> special_operations();
List<Operation> sort_operations();
List<Operation> window_operations();
List<Operation> linalg_operations();
/// The row for a custom call's target, if that is one of JAX's for portable linear algebra. Otherwise null.
const Operation* find_linalg_call(std::string_view target);

/// Runs a row on an operation that has a complex operand or result.
void convert_complex(Conversion& op, const Operation& operation);
/// Converts a custom call to a target such as @check.expect_eq.
void convert_check_call(Conversion& op, std::string_view target);

/// These two convert what the frontend does not know by name.
void convert_foreign_call(Conversion& op, std::string_view target);
void convert_foreign_composite(Conversion& op, std::string_view name);
/// Whether an operation of the source is a plugin's, or only passes its operands on.
bool takes_plugin_types(Op source);

/// The error for an operation that is not in the table.
Error unsupported_operation(std::string_view name, accy_location location);

}  // namespace accy::stablehlo
