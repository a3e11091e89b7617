// Walks a kernel, and builds each operation again on the pieces of its operands.
#include "rebuild.hpp"

#include <accy/builder.hpp>
#include <unordered_map>

#include "math/floats.hpp"

namespace accy {
namespace {

class Rebuild {
 public:
  Rebuild(Block old_body, Block new_body, Rules& rules, const Widths& widths)
      : k_(new_body), split_(k_, widths), rules_(rules) {
    for (const Value old : old_body.arguments()) {
      const Term argument = k_.argument(old.index());
      const bool is_scalar = old.type().kind() == ACCY_TYPE_SCALAR;
      pieces_[old] = {is_scalar ? k_.convert(argument, rules.held_type(old.dtype())) : argument};
    }
    region(old_body);
    k_.finish();
  }

 private:
  const Terms& pieces(Value value) const { return pieces_.at(value); }
  Term whole(Value value) const { return pieces(value)[0]; }

  Terms flatten(Values values) const {
    Terms all;
    for (const Value value : values) all.insert(all.end(), pieces(value).begin(), pieces(value).end());
    return all;
  }

  /// The inverse of flatten.
  void define(Values values, const Terms& all) {
    auto next = all.begin();
    for (const Value value : values) {
      const bool is_vector = value.type().kind() == ACCY_TYPE_VECTOR;
      const auto end = next + (is_vector ? split_.piece_count(value.type().size()) : 1);
      pieces_[value].assign(next, end);
      next = end;
    }
  }

  /// Returns the pieces of what the block yields.
  Terms region(Block block) {
    for (const Op op : block) {
      if (op.code() == Code::Yield) return flatten(op.operands());
      k_.locate(op);
      define(op.results(), build(op));
    }
    return {};
  }

  /// Returns the pieces of all the results.
  Terms build(Op op) {
    const Code code = op.code();
    if (const auto side = contracted_side(op)) return contract(op, *side);
    if (is_lanewise(code)) return compute(op);
    switch (code) {
      case Code::Constant: return split_.constant(held(op.attribute("value")));
      case Code::Alloc: return {k_.alloc(rules_.stored_type(op.result().dtype()), op.result().type().size())};
      case Code::Load: return load(op);
      case Code::Store: store(op); return {};
      case Code::For: return loop(op);
      case Code::KernelWhile:
        return k_.repeat(flatten(op.operands()), [&](const Terms& carried) {
          define(op.block().arguments(), carried);
          return region(op.block());
        });
      case Code::If: return branch(op);
      case Code::Splat: return split_.splat(whole(op.operand(0)), op.result().type().size());
      case Code::Pack: return split_.pack(flatten(op.operands()));
      case Code::Extract: return split_.shuffle(pieces(op.operand(0)), {op.integer("lane")});
      case Code::Shuffle: return split_.shuffle(flatten(op.operands()), op.integers("lanes"));
      case Code::Any: return {split_.any(pieces(op.operand(0)))};
      case Code::Exchange:
      case Code::ReadLane: return {between_threads(op)};
      case Code::Atomic:
      case Code::CompareExchange:
      case Code::AtomicLoad:
      case Code::AtomicStore: return rules_.atomic(op, flatten(op.operands()));
      default: return k_.remake(op, flatten(op.operands()));
    }
  }

  Terms branch(Op op) {
    const Term condition = whole(op.operand(0));
    Terms results = k_.branch(condition, [&] { return region(op.block(0)); }, [&] { return region(op.block(1)); });
    if (op.find("rare") && !results.empty() && !condition.constant_bits()) math::mark_rare(results[0].value.op());
    return results;
  }

  Term between_threads(Op op) {
    Terms operands = flatten(op.operands());
    return rules_.between_threads(operands[0], [&](Term part) {
      operands[0] = part;
      return k_.remake(op, operands)[0];
    });
  }

  Attribute held(Attribute elements) const {
    const Type type = elements.type();
    const DType dtype = rules_.held_type(type.dtype());
    if (dtype == type.dtype()) return elements;
    const Module module = k_.module();
    return module.attribute(ACCY_ATTRIBUTE_ELEMENTS, module.with_dtype(type, dtype), elements.info().data,
                            elements.info().count);
  }

  Terms compute(Op op) {
    const Values operands = op.operands();
    std::array<const Terms*, 3> sources{};
    for (size_t i = 0; i < operands.size(); ++i) sources.at(i) = &pieces(operands[i]);
    const Code code = op.code();
    const DType dtype = op.result().dtype();
    Terms results(sources[0]->size());
    for (size_t piece = 0; piece < results.size(); ++piece) {
      std::array<Term, 3> terms;
      for (size_t i = 0; i < operands.size(); ++i) {
        terms[i] = (*sources[i])[piece];
        if (code != Code::Select) terms[i] = bitcast(terms[i], operands[i].dtype());
      }
      results[piece] = bitcast(rules_.compute(code, dtype, {terms.data(), operands.size()}), rules_.held_type(dtype));
    }
    return results;
  }

  /// The operand of a sum or a difference that is a product to fuse with it.
  std::optional<size_t> contracted_side(Op op) const {
    if ((op.code() != Code::Add && op.code() != Code::Sub) || !rules_.contracts(op.result().dtype())) return {};
    for (const size_t side : {0, 1})
      if (const Value term = op.operand(side); term.op().code() == Code::Mul && term.use_count() == 1) return side;
    return {};
  }

  Terms contract(Op op, size_t side) {
    const Op product = op.operand(side).op();
    const auto signed_as = [&](size_t operand, Term term) {
      return op.code() == Code::Sub && operand == 1 ? -term : term;
    };
    Terms results = pieces(op.operand(1 - side));
    for (size_t piece = 0; piece < results.size(); ++piece)
      results[piece] = fma(signed_as(side, pieces(product.operand(0))[piece]), pieces(product.operand(1))[piece],
                           signed_as(1 - side, results[piece]));
    return results;
  }

  /// `operands` are the buffer, the index and perhaps the mask.
  Place place(Op op, Values operands) const {
    return {whole(operands[0]),
            pieces(operands[1]),
            operands.size() > 2 ? List<Term>(pieces(operands[2])) : List<Term>(),
            {.stride = op.integer_or("stride", 1),
             .aligned = op.integer_or("aligned", 1),
             .streaming = op.integer_or("streaming", 0) != 0}};
  }

  Terms load(Op op) {
    const Type type = op.result().type();
    Terms loaded = split_.load(place(op, op.operands()), type.size());
    for (Term& piece : loaded) piece = k_.convert(piece, rules_.held_type(type.dtype()));
    return loaded;
  }

  void store(Op op) {
    const Place to = place(op, op.operands().subspan(1));
    Terms stored = pieces(op.operand(0));
    for (Term& piece : stored) piece = k_.convert(piece, to.buffer.dtype());
    split_.store(stored, to);
  }

  Terms loop(Op op) {
    const Block body = op.block();
    const auto trip = [&](Term index, const Terms& carried) {
      pieces_[body.argument(0)] = {index};
      define(body.arguments().subspan(1), carried);
      return region(body);
    };
    return k_.loop(whole(op.operand(0)), whole(op.operand(1)), whole(op.operand(2)), flatten(op.operands().subspan(3)),
                   trip, op.integer_or("overlapping", 0) != 0);
  }

  KernelBuilder k_;
  Splitter split_;
  Rules& rules_;
  std::unordered_map<Value, Terms, HandleHash> pieces_;
};

}  // namespace

Term Rules::compute(Code code, DType result, List<Term> operands) {
  if (code == Code::Convert) return convert(operands[0], result);
  if (code == Code::Bitcast) return bitcast(operands[0], result);
  if (!is_elementwise(code)) return operands[0].builder->lanewise(code, operands);
  const std::array<Operand, 3> all{operands.front(), operands[operands.size() / 2], operands.back()};
  return apply(code, {all.data(), operands.size()});
}

Op rebuild(Op kernel, Rules& rules, const Widths& widths) {
  const Builder builder(kernel);
  std::vector<Type> types = types_of(kernel.block().arguments());
  for (Type& type : types) type = builder.with_dtype(type, rules.stored_type(type.dtype()));
  const Block body = builder.block(types);
  const Rebuild built(kernel.block(), body, rules, widths);
  const Op replacement = builder.create(Code::Kernel, {}, {}, kernel.attributes(), {body});
  kernel.erase();
  return replacement;
}

}  // namespace accy
