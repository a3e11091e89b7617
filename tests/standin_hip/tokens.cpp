// Cuts source into tokens as C++ does. There is no preprocessor.
#include "tokens.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "api.hpp"

namespace hip_standin {
namespace {

bool is_in_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

size_t token_length(std::string_view rest) {
  if (rest[0] == '"') return std::min(rest.find('"', 1), rest.size() - 1) + 1;
  if (!is_in_word(rest[0])) {
    for (const std::string_view pair : {"<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "--", "++"})
      if (rest.starts_with(pair)) return 2;
    return 1;
  }
  const auto continues_number = [&](size_t at) {
    const bool follows_exponent = rest[at - 1] == 'e' || rest[at - 1] == 'p';
    return rest[at] == '.' || (follows_exponent && (rest[at] == '+' || rest[at] == '-'));
  };
  size_t length = 1;
  while (length < rest.size() && (is_in_word(rest[length]) || (is_digit(rest[0]) && continues_number(length))))
    ++length;
  return length;
}

}  // namespace

Tokens::Tokens(std::string_view source) {
  int line = 1;
  while (!source.empty()) {
    size_t length = 1;
    if (source[0] == '\n') {
      ++line;
    } else if (source.starts_with("//")) {
      length = std::min(source.find('\n'), source.size());
    } else if (source[0] != ' ') {
      length = token_length(source);
      tokens_.push_back({source.substr(0, length), line});
    }
    source.remove_prefix(length);
  }
  tokens_.push_back({{}, line});
}

std::string_view Tokens::next() {
  if (peek().empty()) reject("the source ends too soon");
  return tokens_[position++].text;
}

bool Tokens::accept(std::string_view text) {
  const bool is_there = peek() == text;
  position += is_there;
  return is_there;
}

void Tokens::need(std::string_view texts) {
  for (size_t begin = 0; begin < texts.size();) {
    const std::string_view text = texts.substr(begin, texts.find(' ', begin) - begin);
    if (!accept(text)) reject("expected '" + std::string(text) + "'");
    begin += text.size() + 1;
  }
}

std::string_view Tokens::name() {
  if (peek().empty() || !is_in_word(peek()[0]) || is_digit(peek()[0])) reject("expected a name");
  return next();
}

unsigned Tokens::number() {
  const std::string_view text = next();
  unsigned value = 0;
  if (std::from_chars(text.begin(), text.end(), value).ptr != text.end()) reject("expected a number");
  return value;
}

void Tokens::reject(const std::string& cause) const {
  throw Fault{CompilationFailed, "line " + std::to_string(line()) + ", before '" + std::string(peek()) + "': " + cause};
}

}  // namespace hip_standin
