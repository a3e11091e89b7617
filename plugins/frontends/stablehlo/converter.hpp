// Converts generic StableHLO operations into the tensor dialect.
#pragma once

#include <accy/builder.hpp>
#include <limits>

#include "common/dimensions.hpp"
#include "functions.hpp"
#include "parts.hpp"
#include "reader.hpp"

namespace accy::stablehlo {

/// A field of StableHLO's dimension numbers, and the attribute that it becomes. An absent one is empty, or 0.
struct Field {
  std::string_view name;
  std::string_view becomes;
  bool is_array = true;
};

/// Calls `build`. Where its error names what a field became, it names the field instead.
void in_terms_of(List<Field> fields, Callback<void()> build);

/// Walks the entry function and all that it calls, and builds the core.func "main".
class Converter {
 public:
  /// `platform` is the index to give an export for several platforms.
  Converter(Module source, const UnreadBodies& unread_bodies, Module target, int platform)
      : source_(source),
        functions_(source),
        unread_bodies_(unread_bodies),
        target_(target),
        platform_(platform),
        parts_(source) {}

  /// Leaves the target verified. An error names the source's operation, never one that it became.
  void convert_program();
  /// Whether the program turned out to be such an export.
  bool has_platforms() const { return has_platforms_; }

 private:
  friend class Conversion;

  void convert_entry(Op entry);
  Block block_like(Block source);
  std::vector<Value> convert_function(Op function, Values arguments, Block into);
  std::vector<Value> convert_block(Block source, Values arguments, Block into);
  void convert_operation(Op op, Block into);
  std::vector<Value> converted_operands(Op op, Block into);
  void bind(Values sources, Values parts);
  Error blamed_on_source(const Error& error) const;
  /// The work so far, in operations of the target. Handing a value on counts as a sixteenth of one.
  size_t size() const { return made_ + passed_ / 16; }

  Module source_;
  Functions functions_;
  const UnreadBodies& unread_bodies_;
  Module target_;
  int platform_;
  bool has_platforms_ = false;
  PartTypes parts_;
  struct Binding {
    uint32_t first = UINT32_MAX;  // in values_
    uint32_t count = 0;
  };
  /// By the source value's id. Each call of a function overwrites those of the one before.
  std::vector<Binding> bindings_;
  std::vector<Value> values_;
  size_t made_ = 0;
  size_t passed_ = 0;
  /// Beyond it, all the copies of a function that is under conversion would be too much.
  size_t most_size_ = max_operations;
  /// The innermost operation under conversion.
  Op current_;
  /// The isolated body under construction, if any.
  Block scalar_body_;
};

/// What a converter in the table works with: one source operation, and a builder where its replacement goes.
/// The source's attributes and types may be passed to the builder as they are.
///
/// A value stands as its parts (parts.hpp) in `operands`, in the arguments and results of regions, and in what is
/// given: a complex one as two real tensors in a row. complex.hpp computes with those. Complex values reach only the
/// variadic rows and those that convert_complex.cpp lists.
class Conversion : public Builder {
 public:
  Conversion(Converter& converter, Op source, Block into)
      : Builder(into, source.location()),
        source(source),
        operands(converter.converted_operands(source, into)),
        converter_(converter) {}

  /// Runs a row of the table.
  void run(const Operation& operation);

  template <class... Parts>
  void require(bool condition, const Parts&... cause) const {
    if (!condition) source.fail(concat(cause...));
  }
  [[noreturn]] void unsupported(std::string_view cause) const { source.fail(cause, ACCY_ERROR_UNSUPPORTED); }

  /// Runs a converter of one result on the real parts of the operands, and again on the imaginary parts.
  void run_on_each_part(void (*converter)(Conversion&));

  /// The declared type of the only result or, if that is complex, of its parts.
  Type declared() const;
  /// The declared types of the parts of all results.
  std::vector<Type> declared_parts() const;
  /// The stretch of `operands` that stands for one operand of the source.
  Values parts_of(size_t operand) const;
  PartTypes& part_types() const { return converter_.parts_; }
  bool has_platforms() const { return converter_.has_platforms_; }
  bool is_in_scalar_body() const { return static_cast<bool>(converter_.scalar_body_); }
  /// An attribute that is an array of integers or, in older StableHLO, dense ones.
  std::vector<int64_t> array(std::string_view name) const;
  /// The same, as an attribute of another name.
  accy_named_attribute array_as(std::string_view new_name, std::string_view name) const;
  /// The fields of an attribute such as `#stablehlo.gather<offset_dims = [1], ...>`, renamed. It may have no others.
  mlir_text::AttributeList fields(std::string_view name, List<Field> known) const;
  /// Lets `read` go through what follows the name of an attribute such as `#stablehlo.conv<...>`.
  void read_attribute(std::string_view name, Callback<void(mlir_text::Scanner&)> read) const;
  /// The same for the value of each field in `<field = value, ...>`.
  void read_fields(std::string_view name, Callback<void(std::string_view, mlir_text::Scanner&)> read) const;
  /// The value of an attribute such as `#stablehlo<comparison_direction LT>`.
  std::string_view enumerator(std::string_view name) const;

  /// The converted regions, which may use values from outside.
  std::vector<Block> regions();
  /// The only region, converted so that it holds the constants that it uses.
  Block scalar_body();
  /// The same for one of several regions, and for the function that a symbol names.
  Block scalar_region(size_t index) { return convert_region(source.block(index), true); }
  Block scalar_function(Attribute symbol);
  /// Converts a region in place of the operation, and returns what it yields.
  std::vector<Value> inline_region(Block region, Values arguments);
  /// Inlines the function that this attribute names, and gives its results.
  void call(std::string_view attribute) { give(inline_call(attribute, Block(cursor.block))); }
  std::vector<Value> inline_call(std::string_view attribute, Block into);

  /// Says what stands for the results. They must have the declared types.
  void give(Values results);
  void give(Value result) { give(Values{result}); }
  /// Gives the results of an operation that infers its types.
  void give(Code code, Attributes attributes, List<Block> blocks = {});

  Op source;
  std::vector<Value> operands;

 private:
  Attributes entries(std::string_view name) const;
  Op function_named(Attribute symbol, std::string_view attribute) const;
  Block convert_region(Block region, bool is_scalar_body);

  Converter& converter_;
  /// Where `give` leaves its value within run_on_each_part.
  Value* given_part_ = nullptr;
};

/// A body may work in wider types than the operands have. This widens the `count` operands from `first` on.
void widen_for_body(Conversion& op, size_t first, size_t count, Block body);
/// An integer that orders as IEEE 754's totalOrder does: the bits, with a negative number's magnitude flipped.
Value total_order_key(const Builder& builder, Value value);
/// Converts a custom call of @ApproxTopK.
void approx_top_k(Conversion& op);

/// Gives what a dot or a convolution of real tensors makes of the first two operands, which may be complex.
void give_product(Conversion& op, Callback<Value(Value, Value)> product);
/// Rounds a float as reduce_precision does.
Value with_fewer_bits(const Builder& builder, Value value, int64_t new_exponent_bits, int64_t new_fraction_bits);

inline constexpr double infinity = std::numeric_limits<double>::infinity();

}  // namespace accy::stablehlo
