// Turns what an operation says of itself into standard operations, and checks what it says.
#include "describe/describe.hpp"

#include <accy/builder.hpp>
#include <accy/handler.hpp>
#include <accy/types.hpp>

#include "common/index_maps.hpp"

namespace accy {
namespace {

// What one operation of a program may lead to. Past either, its decomposition is taken to be endless.
constexpr int max_depth = 64;
constexpr int64_t max_expansions = 1 << 20;

/// Throws the error of one of an operation's slots, with the operation's name and place.
void check_slot(Op op, accy_error* error) {
  try {
    check(error);
  } catch (const Error& cause) {
    if (cause.location.line != 0) throw;
    op.fail(cause.message, cause.code);
  }
}

void check_map(Op op, size_t operand, Ints map) {
  const Type from = op.operand(operand).type();
  const Type to = op.result().type();
  const auto refuse = [&](std::string_view fault) {
    op.fail(concat("the index map ", map, " of operand ", operand, ", ", from, ", for the result ", to, ' ', fault));
  };
  const size_t width = to.rank() + 1;
  if (map.size() != from.rank() * width) refuse(concat("must have ", from.rank() * width, " numbers"));
  if (from.rank() == 0) return;
  if (!from.is_static() || !to.is_static()) {
    if (from.shape() != to.shape() || map != Ints(identity_map(from.rank(), to.rank())))
      refuse("must be the identity between equal shapes, since an extent is dynamic");
    return;
  }
  if (to.size() == 0) return;
  for (size_t row = 0; row < from.rank(); ++row)
    if (!stays_within(map.subspan(row * width, width), to.shape(), from.shape()[row]))
      refuse(concat("is out of bounds in dimension ", row));
}

/// Checks a value that a slot of `op` gave in place of one of the type `expected`.
void check_given(Op op, std::string_view slot, Value given, Type expected) {
  if (!given || given.op() == op) op.fail(concat("its ", slot, " gave no value for ", expected));
  if (given.type() != expected) op.fail(concat("its ", slot, " gave ", given.type(), " in place of ", expected));
}

std::vector<Value> decompose(Op op) {
  std::vector<Value> results(op.results().size());
  check_slot(op, op.def()->decompose(op.def()->data, op.raw(), Builder(op).cursor,
                                     reinterpret_cast<accy_value**>(results.data())));
  for (size_t i = 0; i < results.size(); ++i) check_given(op, "decomposition", results[i], op.result(i).type());
  return results;
}

Value build_element(Op op, const Builder& builder, Values elements) {
  accy_value* element = nullptr;
  if (op.def()->scalar_body)
    check_slot(op, op.def()->scalar_body(op.def()->data, op.raw(), builder.cursor, raw_handles(elements), &element));
  else if (elements.size() == 1)
    element = elements[0].raw();
  else
    op.fail(concat("it has ", elements.size(), " operands, so it needs a scalar body beside its index map"));
  check_given(op, "scalar body", Value(element), builder.tensor(op.result().dtype(), {}));
  return Value(element);
}

Value build_map(Op op) {
  if (op.results().size() != 1 || op.result().type().kind() != ACCY_TYPE_TENSOR)
    op.fail("a scalar body or an index map describes an operation whose one result is a tensor");
  const Builder builder(op);
  std::vector<Type> element_types;
  std::vector<Attribute> maps;
  bool all_rank_0 = op.result().type().rank() == 0;
  for (const Value operand : op.operands()) {
    if (operand.type().kind() != ACCY_TYPE_TENSOR) op.fail(concat("its operand ", operand.type(), " is no tensor"));
    element_types.push_back(builder.tensor(operand.dtype(), {}));
    maps.push_back(builder.integers(index_map(op, maps.size())));
    all_rank_0 &= operand.type().rank() == 0;
  }
  // This one may stand in the body of a reduction or of another map, where no map can.
  if (all_rank_0) return build_element(op, builder, op.operands());

  const Block body = builder.block(element_types);
  const Builder inside(body, op.location());
  inside.yield({build_element(op, inside, body.arguments())});
  return builder.create(Code::Map, op.operands(), {op.result().type()}, {named("maps", builder.list(maps))}, {body})
      .result();
}

std::vector<Value> build_replacement(Op op) {
  const accy_op_def* def = op.def();
  if (!def) op.fail("no loaded plugin defines this operation", ACCY_ERROR_UNSUPPORTED);
  if (def->decompose) return decompose(op);
  if (def->scalar_body || def->index_map) return {build_map(op)};
  op.fail("it cannot be compiled: its definition has no decomposition, scalar body or index map",
          ACCY_ERROR_UNSUPPORTED);
}

class Expander {
 public:
  explicit Expander(Callback<bool(Op)> picks) : picks_(picks) {}

  /// Expands the operations from `first` up to `end`, which `depth` expansions have led to.
  void expand_range(Op first, Op end, int depth) {
    for (Op op = first; op != end;) {
      if (picks_(op) && !is_call(op)) {
        expand(std::exchange(op, op.next()), depth);
      } else {
        for (const Block region : op.blocks()) expand_range(region.first(), Op(), depth);
        op = op.next();  // only now, since a decomposition may have added a kernel to the module
      }
    }
  }

  bool changed() const { return expansions_ > 0; }

 private:
  void expand(Op op, int depth) {
    expansions_ = depth == 0 ? 1 : expansions_ + 1;
    if (depth > max_depth || expansions_ > max_expansions)
      op.fail("its decomposition does not end: it keeps making operations that need one", ACCY_ERROR_LIMIT);
    const Block block = op.parent();
    const Op previous = op.previous();
    const Op next = op.next();
    op.replace_with(build_replacement(op));
    expand_range(previous ? previous.next() : block.first(), next, depth + 1);
  }

  Callback<bool(Op)> picks_;
  int64_t expansions_ = 0;  // that the latest of the program's own operations has led to
};

}  // namespace

std::vector<int64_t> index_map(Op op, size_t operand) {
  const Type from = op.operand(operand).type();
  const Type to = op.result().type();
  std::vector<int64_t> map;
  if (op.def() && op.def()->index_map) {
    map.resize(from.rank() * (to.rank() + 1));
    check_slot(op, op.def()->index_map(op.def()->data, op.raw(), operand, map.data()));
  } else if (op.code() == Code::Map) {
    const List<Attribute> maps = op.attribute("maps").list();
    if (operand >= maps.size()) op.fail(concat("'maps' has no entry for operand ", operand));
    map = maps[operand].integers().copy();
  } else {
    if (from.rank() != 0 && from.shape() != to.shape())
      op.fail(concat("without an index map, operand ", operand, ", ", from, ", must have the shape of ", to));
    map = identity_map(from.rank(), to.rank());
  }
  check_map(op, operand, map);
  return map;
}

bool expand_described_ops(Block block, Callback<bool(Op)> expand) {
  const bool had_plugin_types = replace_plugin_types(block);
  Expander expander(expand);
  expander.expand_range(block.first(), Op(), 0);
  return had_plugin_types || expander.changed();
}

}  // namespace accy
