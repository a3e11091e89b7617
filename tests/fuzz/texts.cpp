// The targets for StableHLO and for accy's IR. Changed bytes seldom get past the parser, so they also change words,
// numbers and types, everywhere at once.
#include <algorithm>
#include <set>

#include "targets.hpp"

namespace accy::fuzz {
namespace {

// clang-format off
constexpr std::string_view edges[] = {
    "0", "1", "2", "3", "4", "-1", "-2", "17", "65", "65536", "2147483647", "2147483648", "4294967296",
    "1152921504606846976", "4611686018427387904", "9223372036854775807", "-9223372036854775808"};
// clang-format on

bool is_in_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_' || c == '.' || c == '-'; }

/// Empty between words.
std::string_view word_at(std::string_view text, size_t at) {
  size_t end = at;
  while (end < text.size() && is_in_word(text[end])) ++end;
  while (at > 0 && is_in_word(text[at - 1])) --at;
  return text.substr(at, end - at);
}

struct Change {
  size_t at;
  std::string old;
  std::string fresh;
};

/// In "<2x3xf32>", which stands at `at`: another element type, or an extent more, less or changed. Where it changes
/// that field alone, it suits the other types of a program too.
Change change_of_type(size_t at, const std::string& type, Random& random) {
  std::vector<size_t> starts{1};
  for (size_t i = 2; i < type.size(); ++i)
    if (type[i] == 'x' && type[i - 1] != 'e') starts.push_back(i + 1);  // not that of "complex"
  starts.push_back(type.size());
  const size_t field = random() % (starts.size() - 1);
  const size_t start = starts[field];
  const std::string old = type.substr(start, starts[field + 1] - start);
  const std::string extent = concat(any_of(edges, random), 'x');
  std::string fresh = random() % 4 == 0 ? "" : extent;
  if (old.ends_with('>')) fresh = concat(any_of(array_dtypes, random).name, '>');
  if (random() % 4 == 0) fresh = extent + old;
  if (random() % 2 == 0) return {at + start, old, fresh};
  return {at, type, std::string(type).replace(start, old.size(), fresh)};
}

class TextTarget : public Target {
 public:
  /// What is read must be printed so that it reads back the same.
  void read(std::string_view input) override {
    const std::string printed = host_.read(input).text();
    const OwnedModule again(host_.raw());
    try {
      again.parse(printed);
      again.verify();
    } catch (const Error& error) {
      throw std::logic_error(concat("its print cannot be read: ", error.what()));
    }
    if (again.text() != printed) throw std::logic_error("its print changes when it is read");
  }

  std::string mutate(std::string input, Random& random, Scramble scramble) override {
    if (input.empty() || random() % 3 == 0) return scramble(std::move(input));
    const std::string_view word = word_at(input, random() % input.size());
    if (word.empty()) return scramble(std::move(input));
    const size_t start = word.data() - input.data();
    const bool is_type = start > 0 && input[start - 1] == '<' && input.find('>', start) == start + word.size();
    const auto [place, old, fresh] = is_type ? change_of_type(start - 1, concat('<', word, '>'), random)
                                             : Change{start, std::string(word), word_like(word, random)};
    if (random() % 3 == 0 || old.size() == 1) return input.replace(place, old.size(), fresh);
    for (size_t at = input.find(old); at != std::string::npos; at = input.find(old, at + fresh.size()))
      input.replace(at, old.size(), fresh);
    return input;
  }

 protected:
  Host host_{1};

 private:
  /// A number for a number, and the name of an operation for one.
  std::string word_like(std::string_view word, Random& random) {
    if (word.find_first_not_of("-0123456789") == std::string_view::npos) return std::string(any_of(edges, random));
    if (words_[0].empty()) collect_words();
    return any_of(words_[word.find('.') != std::string_view::npos], random);
  }

  void collect_words() {
    std::set<std::string> all;
    for (const std::string& seed : seeds())
      for (size_t at = 0; at < seed.size(); at += word_at(seed, at).size() + 1)
        if (std::isalpha(static_cast<unsigned char>(seed[at]))) all.emplace(word_at(seed, at));
    for (const std::string& word : all) words_[word.find('.') != std::string::npos].push_back(word);
  }

  std::array<Inputs, 2> words_;  // without a dot, and with one
};

struct StablehloTarget : TextTarget {
  Inputs seeds() override { return programs_in("seeds/stablehlo.mlir"); }
};

struct IrTarget : TextTarget {
  /// Each StableHLO seed as it is read, and the last few, which have loops and reductions, at the later stages too.
  Inputs seeds() override {
    constexpr size_t longest = 4096;
    constexpr size_t compiled = 4;
    Inputs texts = programs_in("seeds/ir.mlir");
    const Inputs programs = programs_in("seeds/stablehlo.mlir");
    for (const std::string& program : programs) texts.push_back(host_.read(program).text());
    std::erase_if(texts, [](const std::string& text) { return text.size() > longest; });
    for (const std::string& program : List<std::string>(programs).last(compiled))
      for (const char* target : {"vector", "thread"})
        for (const accy_stage stage : {ACCY_STAGE_SCHEDULE, ACCY_STAGE_KERNEL})
          texts.push_back(emit(host_.read(program), stage, {"interp", target}));
    return texts;
  }
};

}  // namespace

std::unique_ptr<Target> stablehlo_target() { return std::make_unique<StablehloTarget>(); }
std::unique_ptr<Target> ir_target() { return std::make_unique<IrTarget>(); }

}  // namespace accy::fuzz
