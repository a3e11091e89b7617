// A comparator's keys are the values that it computes in the same way from either element, and compares.
#include "keys.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <unordered_map>
#include <unordered_set>

namespace accy::library {
namespace {

constexpr int word_bits = 32;

struct Key {
  Value value;  // as computed from the first element
  bool descending;
};

/// Numbers a comparator's values so that two are equal if only the element that they are computed from differs.
class Mirror {
 public:
  explicit Mirror(Block body) {
    for (const Value argument : body.arguments())
      define(argument, {0, argument.index() / 2}, argument.index() % 2 == 0 ? first : second);
    for (Op op = body.first(); op != body.last(); op = op.next()) {
      std::vector<uint64_t> form;
      int sides = 0;
      for (const Value operand : op.operands()) {
        form.push_back(facts_.at(operand).number);
        sides |= facts_.at(operand).sides;
      }
      if (op.has_trait(ACCY_OP_COMMUTATIVE)) std::ranges::sort(form);
      if (op.code() == Code::Constant) form.push_back(op.attribute("value").bits());
      form.insert(form.begin(), {static_cast<uint64_t>(op.code()), static_cast<uint64_t>(op.result().dtype())});
      define(op.result(), std::move(form), sides);
    }
  }

  /// The key of a value that is `code` of one function of either element.
  std::optional<Key> compared(Value value, Code code) const {
    const Op op = value.op();
    if (op.code() != code) return std::nullopt;
    const Facts a = facts_.at(op.operand(0));
    const Facts b = facts_.at(op.operand(1));
    if (a.number != b.number || a.sides * b.sides != first * second) return std::nullopt;
    return Key{op.operand(a.sides == first ? 0 : 1), a.sides != first};
  }

  bool compares(Value value, Code code, const Key& key) const {
    const auto other = compared(value, code);
    return other && facts_.at(other->value).number == facts_.at(key.value).number;
  }

 private:
  static constexpr int first = 1;
  static constexpr int second = 2;

  struct Facts {
    uint64_t number;
    int sides;  // the elements that it depends on
  };

  void define(Value value, std::vector<uint64_t> form, int sides) {
    facts_[value] = {numbers_.try_emplace(std::move(form), numbers_.size()).first->second, sides};
  }

  std::map<std::vector<uint64_t>, uint64_t> numbers_;
  std::unordered_map<Value, Facts, HandleHash> facts_;
};

/// A key that decides, and what does where that ties.
struct Decision {
  Key key;
  Value on_tie;
};

/// `less or (equal and rest)`, `equal ? rest : less` or `unequal ? less : rest`.
std::optional<Decision> decision_of(const Mirror& mirror, Value value) {
  const Op op = value.op();
  for (size_t side = 0; side < 2; ++side) {
    if (op.code() == Code::Select) {
      const auto key = mirror.compared(op.operand(1 + side), Code::Lt);
      if (key && mirror.compares(op.operand(0), side == 0 ? Code::Ne : Code::Eq, *key))
        return Decision{*key, op.operand(2 - side)};
    } else if (op.code() == Code::Or) {
      const auto key = mirror.compared(op.operand(side), Code::Lt);
      const Op both = op.operand(1 - side).op();
      for (size_t i = 0; i < 2 && key && both.code() == Code::And; ++i)
        if (mirror.compares(both.operand(i), Code::Eq, *key)) return Decision{*key, both.operand(1 - i)};
    }
  }
  return std::nullopt;
}

std::vector<Key> keys_of(Block comparator) {
  const Mirror mirror(comparator);
  std::vector<Key> keys;
  Value rest = comparator.yielded()[0];
  while (const auto decision = decision_of(mirror, rest)) {
    keys.push_back(decision->key);
    rest = decision->on_tie;
  }
  const auto last = mirror.compared(rest, rest.op().code() == Code::Le ? Code::Le : Code::Lt);
  if (!last) return {};
  keys.push_back(*last);
  return keys;
}

/// An unsigned integer that ascends as the key should. Floats' zeros tie, and their NaNs come last.
Value ascending_bits(const Builder& builder, Value key, bool descending) {
  if (key.dtype() == DType::I1) return builder.convert(descending ? builder.apply(Code::Not, {key}) : key, DType::U8);
  const DType dtype = unsigned_of(byte_size(key.dtype()));
  const auto number = [&](uint64_t bits) { return builder.constant(builder.splat(builder.tensor(dtype, {}), bits)); };
  const Value top = number(all_bits(dtype) / 2 + 1);
  Value bits = builder.bitcast(key, dtype);
  if (is_float(key.dtype())) {
    // Sign and magnitude become two's complement, which has one zero.
    const Value is_negative = builder.apply(Code::Le, {top, bits});
    bits = builder.apply(Code::Select, {is_negative, builder.apply(Code::Sub, {top, bits}), bits});
  }
  if (!is_unsigned(key.dtype())) bits = builder.apply(Code::Xor, {bits, top});
  if (descending) bits = builder.apply(Code::Not, {bits});
  if (!is_float(key.dtype())) return bits;
  return builder.apply(Code::Select, {builder.apply(Code::Ne, {key, key}), number(all_bits(dtype)), bits});
}

/// The bits of a key from `shift` up.
struct Field {
  Key key;
  int shift;
  int bits;
};

Word build_word(Block comparator, List<Field> fields) {
  std::unordered_set<Value, HandleHash> needed;
  for (const Field& field : fields) needed.insert(field.key.value);
  for (Op op = comparator.last().previous(); op; op = op.previous())
    if (needed.contains(op.result())) needed.insert(op.operands().begin(), op.operands().end());

  std::vector<Value> arguments = comparator.arguments().copy();
  std::erase_if(arguments, [&](Value argument) { return !needed.contains(argument); });
  Word word{{}, comparator.module().block(types_of(arguments)), 0};
  const Builder builder(word.body, comparator.parent().location());
  std::unordered_map<Value, Value, HandleHash> copies;
  for (const Value argument : arguments) {
    copies[argument] = word.body.argument(word.inputs.size());
    word.inputs.push_back(argument.index() / 2);
  }
  for (Op op = comparator.first(); op != comparator.last(); op = op.next()) {
    if (!needed.contains(op.result())) continue;
    std::vector<Value> operands;
    for (const Value operand : op.operands()) operands.push_back(copies.at(operand));
    copies[op.result()] = builder.clone(op, operands).result();
  }

  const auto shifted = [&](Code code, Value value, int count) {
    return count == 0 ? value : builder.apply(code, {value, builder.constant(value.type(), count)});
  };
  Value packed;
  for (const Field& field : fields) {
    const Value bits = ascending_bits(builder, copies.at(field.key.value), field.key.descending);
    const Value part = builder.convert(shifted(Code::Shr, bits, field.shift), DType::U32);
    packed = packed ? builder.apply(Code::Or, {shifted(Code::Shl, packed, field.bits), part}) : part;
    word.bits += field.bits;
  }
  builder.yield({packed});
  return word;
}

}  // namespace

std::vector<Word> words_of(Block comparator) {
  std::vector<std::vector<Field>> groups;
  int free_bits = 0;
  for (const Key& key : keys_of(comparator)) {
    const int width = bit_width(key.value.dtype());
    const int bits = std::min(width, word_bits);
    for (int shift = width - bits; shift >= 0; shift -= bits) {
      if (bits > free_bits) {
        groups.emplace_back();
        free_bits = word_bits;
      }
      groups.back().push_back({key, shift, bits});
      free_bits -= bits;
    }
  }
  std::vector<Word> words;
  words.reserve(groups.size());
  for (const std::vector<Field>& fields : groups) words.push_back(build_word(comparator, fields));
  return words;
}

Block ascending_body(const Builder& at, DType key, bool descending) {
  const Block body = at.block({at.tensor(key, {})});
  const Builder inside(body, at.location);
  inside.yield({ascending_bits(inside, body.argument(0), descending)});
  return body;
}

}  // namespace accy::library
