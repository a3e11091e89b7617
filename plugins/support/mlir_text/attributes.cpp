// Reads attributes other than dense elements, and aliases.
#include <algorithm>

#include "mlir_text/attribute_parser.hpp"

namespace accy::mlir_text {
namespace {

constexpr size_t max_expanded_length = size_t{64} << 20;

Attribute text_attribute(Module module, accy_attribute_kind kind, std::string_view text) {
  return module.attribute(kind, {}, text.data(), text.size());
}

Attribute type_attribute(Module module, Type type) { return module.attribute(ACCY_ATTRIBUTE_TYPE, type, nullptr, 0); }

}  // namespace

void AttributeParser::reach_depth(int depth) {
  if (depth > max_nesting)
    fail_at(position(), concat("the text nests more than ", max_nesting, " levels deep"), ACCY_ERROR_LIMIT);
  deepest_ = std::max(deepest_, depth);
}

void AttributeParser::define_alias() {
  const char prefix = peek() == '!' ? '!' : '#';
  const std::string_view alias = prefixed_name(prefix, "the name of an alias");
  expect('=');
  const Position start = position();
  const size_t expanded_before = expanded_length_;
  deepest_ = 0;
  const Attribute value = prefix == '!' ? type_attribute(module_, type()) : attribute();
  const size_t length = text_since(start).size() + expanded_length_ - expanded_before;
  if (!aliases_.emplace(alias, Alias{value, deepest_, length}).second)
    fail_at(alias.data(), concat("the alias ", alias, " is defined twice"));
}

/// Returns what an alias stands for, or reads `#dialect.name<...>` and returns null.
Attribute AttributeParser::alias_or_dialect_name(char prefix) {
  const std::string_view alias = prefixed_name(prefix, "a name");
  const auto found = aliases_.find(alias);
  if (found == aliases_.end()) {
    skip_parameters();
    if (text_since(alias.data()).find_first_of(".<") == std::string_view::npos)
      fail_at(alias.data(), concat("the alias ", alias, " is not defined"));
    return {};
  }
  reach_depth(depth_ + found->second.depth);
  expanded_length_ += found->second.length;
  if (expanded_length_ > max_expanded_length)
    fail_at(alias.data(), "the aliases stand for more than 64 MiB of text", ACCY_ERROR_LIMIT);
  return found->second.value;
}

/// Skips a `<...>` if one is next. Otherwise the space that follows stays unread, and so out of opaque text.
void AttributeParser::skip_parameters() {
  const Position before = last_end();
  if (peek() == '<') return skip_brackets();
  move_to(before);
}

void AttributeParser::skip_location() {
  if (!accept("loc")) return;
  if (peek() != '(') fail_expected("'('");
  skip_brackets();
}

std::string_view AttributeParser::name(std::string_view what) {
  if (peek() != '"') return word(what);
  const Position start = position();
  const std::string_view raw = quoted();
  if (raw.empty()) fail_at(start, concat(what, " cannot be empty"));
  if (raw.find('\\') == std::string_view::npos) return raw;
  move_to(start);
  return module_.string(string()).text();
}

Attribute AttributeParser::symbol() {
  if (!accept('@')) fail_expected("a name that starts with '@'");
  return text_attribute(module_, ACCY_ATTRIBUTE_SYMBOL, name("a symbol's name"));
}

void AttributeParser::dictionary(AttributeList& entries) {
  const Nested nested(*this);
  list('{', '}', [&] {
    const std::string_view key = name("an attribute's name");
    entries.push_back(named(key, accept('=') ? attribute() : text_attribute(module_, ACCY_ATTRIBUTE_OPAQUE, "unit")));
  });
}

Attribute AttributeParser::opaque_attribute(Position start) {
  return text_attribute(module_, ACCY_ATTRIBUTE_OPAQUE, text_since(start));
}

Attribute AttributeParser::attribute() {
  const Position start = position();
  const char first = peek();
  if (is_digit(first) || first == '-') return number_attribute();
  if (is_letter(first)) return keyword_attribute();
  switch (first) {
    case '"': return module_.string(string());
    case '(':
    case '!': return type_attribute(module_, type());
    case '@': {
      const Attribute outermost = symbol();
      if (!accept("::")) return outermost;
      Position end = nullptr;
      do {
        symbol();
        end = last_end();
      } while (accept("::"));
      move_to(end);
      return opaque_attribute(start);
    }
    case '#': {
      if (const Attribute alias = alias_or_dialect_name('#')) return alias;
      const Attribute untyped = opaque_attribute(start);
      if (!accept(':')) return untyped;
      type();
      return opaque_attribute(start);
    }
    case '[': {
      const Nested nested(*this);
      std::vector<Attribute> items;
      list('[', ']', [&] { items.push_back(attribute()); });
      return module_.list(items);
    }
    case '{': {
      AttributeList entries;
      dictionary(entries);
      return module_.attribute(ACCY_ATTRIBUTE_DICTIONARY, {}, entries.data(), entries.size());
    }
    default: fail_expected("an attribute");
  }
}

Attribute AttributeParser::keyword_attribute() {
  const Position start = position();
  const std::string_view keyword = word("an attribute");
  if (keyword == "true" || keyword == "false") return module_.boolean(keyword == "true");
  if (keyword == "dense") return dense_attribute(start);
  if (keyword == "array") return array_attribute(start);

  if (keyword == "dense_resource" || keyword == "sparse") {
    skip_brackets();
    expect(':');
    type();
  } else if (keyword == "distinct") {
    skip_brackets();
    skip_brackets();
  } else if (keyword == "loc" || keyword == "affine_map" || keyword == "affine_set" || keyword == "strided") {
    skip_brackets();
  } else if (keyword != "unit") {
    move_to(start);
    return type_attribute(module_, type());
  }
  return opaque_attribute(start);
}

Attribute AttributeParser::number_attribute() {
  const Position start = position();
  const bool has_point = number().find('.') != std::string_view::npos;
  const Type scalar = accept(':') ? type() : module_.scalar(has_point ? DType::F64 : DType::I64);
  if (scalar.kind() == ACCY_TYPE_OPAQUE) return opaque_attribute(start);
  if (scalar.kind() != ACCY_TYPE_SCALAR) fail_at(start, concat("a number of type ", scalar, " is written dense<...>"));
  const Position end = last_end();
  move_to(start);
  const uint64_t bits = element(scalar.dtype());
  move_to(end);
  return module_.splat(scalar, bits);
}

Attribute AttributeParser::array_attribute(Position start) {
  const Position open = position();
  expect('<');
  const Type scalar = type();
  if (scalar.kind() != ACCY_TYPE_SCALAR || is_float(scalar.dtype())) {
    move_to(open);
    skip_brackets();
    return opaque_attribute(start);
  }
  std::vector<int64_t> values;
  const DType dtype = scalar.dtype();
  if (!accept('>')) list(':', '>', [&] { values.push_back(integer_value(dtype, element(dtype))); });
  return module_.integers(values);
}

}  // namespace accy::mlir_text
