// Sees the keys inside a comparator.
#pragma once

#include <accy/builder.hpp>

namespace accy::library {

/// Part of an element's key: a ui32 below 2 to the power `bits`.
struct Word {
  /// The inputs of the sort that it depends on.
  std::vector<size_t> inputs;
  /// Detached. It takes an element of each of those.
  Block body;
  int bits;
};

/// Words, the most significant first, whose ascending order is the comparator's. There are none unless it compares one
/// function of each element, or several in turn, each deciding where those before it tie.
std::vector<Word> words_of(Block comparator);

/// A detached body that takes a key, and gives an unsigned integer of its width that ascends as it should.
Block ascending_body(const Builder& at, DType key, bool descending);

}  // namespace accy::library
