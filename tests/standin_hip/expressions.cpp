// Expressions, with C++'s precedence, promotions and conversions.
#include <algorithm>
#include <charconv>

#include "parser.hpp"

namespace hip_standin {
namespace {

/// Higher binds tighter, and 0 is no binary operator.
int rank_of(std::string_view sign) {
  static const std::unordered_map<std::string_view, int> ranks{
      {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5}, {"==", 6}, {"!=", 6}, {"<", 7},  {"<=", 7},
      {">", 7},  {">=", 7}, {"<<", 8}, {">>", 8}, {"+", 9}, {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};
  const auto found = ranks.find(sign);
  return found == ranks.end() ? 0 : found->second;
}

Scalar promoted(Scalar type) { return std::max(type, Scalar::I32); }
Scalar common_type(const Term& a, const Term& b) { return promoted(std::max(a.type.scalar, b.type.scalar)); }

bool starts_number(std::string_view text) { return !text.empty() && text[0] >= '0' && text[0] <= '9'; }

template <class Number, class... Format>
bool read_whole(std::string_view text, Number& number, Format... format) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, format...);
  return error == std::errc() && end == text.end();
}

}  // namespace

// ---- Steps ----

size_t Parser::emit(Step step) {
  if (!step.action) tokens_.reject("the subset has no such operation on this type");
  step.line = tokens_.line();
  kernel_.steps.push_back(step);
  return kernel_.steps.size() - 1;
}

Term Parser::compute(Action action, Scalar type, Operands operands, Access access) {
  Term result{Term::Value, {type, access.count}};
  for (unsigned lane = 0; lane < access.count; ++lane) result.slots[lane] = kernel_.slot_count++;
  emit({action, result.slots[0], operands, access});
  return result;
}

Slot Parser::constant(uint64_t bits) {
  const auto [found, is_new] = kernel_.constants.try_emplace(bits, kernel_.slot_count);
  kernel_.slot_count += is_new;
  return found->second;
}

Term Parser::read(const Term& term) {
  if (term.kind == Term::Element) return compute(load, term.type.scalar, {term.slots[0]}, access_of(term));
  if (term.kind != Term::Value && term.kind != Term::Variable) tokens_.reject("expected a value");
  return {Term::Value, term.type, term.slots};
}

Slot Parser::exactly(Scalar type, const Term& term) {
  if (term.type != Type{type}) tokens_.reject("a value is of another type than its place needs");
  return read(term).slots[0];
}

Slot Parser::convert(const Term& term, Scalar to) {
  const Scalar from = term.type.scalar;
  const Slot slot = exactly(from, term);
  if (from == to) return slot;
  if (to == Scalar::Bool) return apply("!=", value(from, slot), value(from, constant(0))).slots[0];
  const bool on_integers = !is_float(from) && !is_float(to);
  if (on_integers && from != Scalar::Bool && size_of(to) <= size_of(from)) return slot;
  if (!on_integers && from < Scalar::I32)
    return convert(value(Scalar::I32, convert(value(from, slot), Scalar::I32)), to);
  return compute(conversion_action(from, to), to, {slot}).slots[0];
}

// ---- Syntax ----

Term Parser::expression() {
  const Term first = binary(1);
  if (!tokens_.accept("?")) return first;
  // Each side is computed only in its own lanes, since it may fault in the others.
  const Slot picks_first = exactly(Scalar::Bool, first);
  const size_t begin = emit({remember});
  const size_t skip_first = emit({narrow, 0, {picks_first}});
  const Term a = read(expression());
  tokens_.need(":");
  land(skip_first);
  const size_t skip_second = emit({flip});
  const Term b = read(expression());
  land(skip_second);
  if (emit({rejoin}) == begin + 3) kernel_.steps.resize(begin);
  return compute(choose, a.type.scalar, {picks_first, exactly(a.type.scalar, a), exactly(a.type.scalar, b)});
}

Term Parser::binary(int lowest_rank) {
  Term left = unary();
  for (int rank = 0; (rank = rank_of(tokens_.peek())) >= lowest_rank;) {
    const std::string_view sign = tokens_.next();
    left = apply(sign, left, binary(rank + 1));
  }
  return left;
}

/// Unlike C++, && and || compute both sides, which can only find more faults.
Term Parser::apply(std::string_view sign, const Term& left, const Term& right) {
  const int rank = rank_of(sign);
  if (rank <= rank_of("&&"))
    return compute(binary_action(sign, Scalar::Bool), Scalar::Bool,
                   {exactly(Scalar::Bool, left), exactly(Scalar::Bool, right)});
  if (rank == rank_of("<<")) {
    const Scalar type = promoted(left.type.scalar);
    return compute(binary_action(sign, type), type, {convert(left, type), convert(right, Scalar::I64)});
  }
  const Scalar type = common_type(left, right);
  const bool compares = rank == rank_of("==") || rank == rank_of("<");
  return compute(binary_action(sign, type), compares ? Scalar::Bool : type,
                 {convert(left, type), convert(right, type)});
}

Term Parser::unary() {
  const std::string_view sign = tokens_.peek();
  if (sign == "(" && (tokens_.peek(1) == "const" || types_.contains(tokens_.peek(1)))) return cast();
  if (sign != "-" && sign != "~" && sign != "!" && sign != "&" && sign != "*") return postfix();
  tokens_.next();
  if (sign == "-" && starts_number(tokens_.peek())) return literal(true);
  Term operand = unary();
  if (sign == "!") return compute(unary_action(sign, Scalar::Bool), Scalar::Bool, {exactly(Scalar::Bool, operand)});
  if (sign == "-" || sign == "~") {
    const Scalar type = promoted(operand.type.scalar);
    return compute(unary_action(sign, type), type, {convert(operand, type)});
  }
  if (sign == "*" && operand.kind == Term::ElementAddress)
    operand.kind = Term::Element;
  else if (sign == "&" && operand.kind == Term::Element)
    operand.kind = Term::ElementAddress;
  else if (sign == "&" && operand.kind == Term::Variable)
    operand.kind = Term::VariableAddress;
  else
    tokens_.reject("this has no address, or is none");
  return operand;
}

Term Parser::cast() {
  tokens_.need("(");
  const bool is_constant = tokens_.accept("const");
  const Type to = type();
  const bool is_pointer = tokens_.accept("*");
  tokens_.need(")");
  Term operand = unary();
  if (!is_pointer && to.lanes == 1) return value(to.scalar, convert(operand, to.scalar));
  if (!is_pointer || operand.kind != Term::ElementAddress || size_of(to.scalar) != size_of(operand.type.scalar))
    tokens_.reject("only an element's address converts, to a pointer to elements of its size");
  if (operand.is_read_only && !is_constant) tokens_.reject("a cast drops const");
  operand.type = to;
  operand.is_read_only = is_constant;
  return operand;
}

Term Parser::postfix() {
  Term term = primary();
  if (term.kind == Term::Array) {
    tokens_.need("[");
    const Term index = expression();
    if (is_float(index.type.scalar)) tokens_.reject("an index is an integer");
    term.kind = Term::Element;
    term.slots = {convert(index, Scalar::I64)};
    tokens_.need("]");
  } else if (term.type.lanes > 1 && tokens_.accept(".")) {
    const std::string_view name = tokens_.name();
    const size_t lane = std::string_view("0123456789abcdef").find(name.back());
    if (name.size() != 2 || name[0] != 's' || lane >= term.type.lanes) tokens_.reject("the vector has no such lane");
    return value(term.type.scalar, read(term).slots[lane]);
  }
  return term;
}

Term Parser::primary() {
  if (starts_number(tokens_.peek())) return literal(false);
  if (tokens_.accept("(")) {
    const Term inner = expression();
    tokens_.need(")");
    return inner;
  }
  if (types_.contains(tokens_.peek())) {
    Term vector{Term::Value, type()};
    for (unsigned lane = 0; lane < vector.type.lanes; ++lane) {
      tokens_.need(lane ? "," : "{");
      vector.slots[lane] = exactly(vector.type.scalar, expression());
    }
    tokens_.need("}");
    return vector;
  }
  const std::string_view name = tokens_.name();
  if (name == "true" || name == "false") return value(Scalar::Bool, constant(name == "true"));
  if (tokens_.accept("(")) return call(name);
  const auto found = names_.find(name);
  if (found == names_.end()) tokens_.reject("'" + std::string(name) + "' is not declared");
  return found->second;
}

Term Parser::literal(bool is_negative) {
  std::string_view text = tokens_.next();
  const auto strip = [&](std::string_view suffix) {
    const bool has_it = text.ends_with(suffix);
    if (has_it) text.remove_suffix(suffix.size());
    return has_it;
  };
  if (text.find_first_of(".ep") != text.npos) {
    const bool is_hexadecimal = text.starts_with("0x");
    if (is_hexadecimal) text.remove_prefix(2);
    const auto read_float = [&](auto number) {
      if (!read_whole(text, number, is_hexadecimal ? std::chars_format::hex : std::chars_format::general))
        tokens_.reject("a float is malformed, or out of range");
      return is_negative ? -number : number;
    };
    if (strip("f")) return value(Scalar::F32, constant(std::bit_cast<uint32_t>(read_float(0.0F))));
    return value(Scalar::F64, constant(std::bit_cast<uint64_t>(read_float(0.0))));
  }
  const bool is_long = strip("ll");
  const bool is_unsigned = strip("u");
  uint64_t number = 0;
  const uint64_t largest = ~uint64_t{0} >> (is_long ? 0 : 32) >> !is_unsigned;
  if (!read_whole(text, number) || number > largest || (text.size() > 1 && text[0] == '0'))
    tokens_.reject("an integer is not decimal, or does not fit its suffix");
  const Scalar type = is_long ? (is_unsigned ? Scalar::U64 : Scalar::I64) : (is_unsigned ? Scalar::U32 : Scalar::I32);
  return value(type, constant(is_negative ? -number : number));
}

}  // namespace hip_standin
