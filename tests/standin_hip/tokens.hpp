// Source as tokens, and a place among them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hip_standin {

struct Token {
  std::string_view text;  // empty at the end
  int line;
};

class Tokens {
 public:
  /// The source must outlive them.
  explicit Tokens(std::string_view source);

  std::string_view peek(size_t ahead = 0) const { return tokens_[std::min(position + ahead, tokens_.size() - 1)].text; }
  int line() const { return tokens_[position].line; }
  std::string_view next();
  /// Takes the next token if it is this one.
  bool accept(std::string_view text);
  /// Takes tokens, written with spaces between.
  void need(std::string_view texts);
  std::string_view name();
  unsigned number();
  /// Throws the error of a compilation.
  [[noreturn]] void reject(const std::string& cause) const;

  size_t position = 0;

 private:
  std::vector<Token> tokens_;
};

}  // namespace hip_standin
