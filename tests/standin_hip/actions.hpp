// What steps do. A function that looks an action up gives null if the subset has none.
#pragma once

#include <string_view>

#include "code.hpp"

namespace hip_standin {

// ---- Arithmetic. What C++ leaves undefined is a fault in an active lane. ----

/// The operands have this type, to which C++ would not promote further. A shift's count is an I64.
Action binary_action(std::string_view sign, Scalar type);
Action unary_action(std::string_view sign, Scalar type);
/// One step of a conversion, in which an integer source or result has 32 or 64 bits, unless the other is an integer.
Action conversion_action(Scalar from, Scalar to);
void choose(const Step& step, Wave& wave);

struct Builtin {
  std::string_view name;
  Scalar result;
  Scalar parameter;
  size_t parameter_count;
  Action action;
};
const Builtin* arithmetic_builtin(std::string_view name);

// ---- Memory: the operands are an index, as an I64, and then the values to write. ----

void load(const Step& step, Wave& wave);
void store(const Step& step, Wave& wave);
/// By the builtin's name after "__hip_atomic_". Comparing takes the expected value last.
Action atomic_action(std::string_view name, Scalar type);
/// Comes before an operation that the host, too, must see as one.
void check_bus(const Step& step, Wave& wave);

// ---- Waves ----

/// Sets a variable in the active lanes.
void assign(const Step& step, Wave& wave);
/// Remembers the active lanes, for `rejoin`.
void remember(const Step& step, Wave& wave);
/// Goes on with the lanes in which the operand is true, and jumps if there are none.
void narrow(const Step& step, Wave& wave);
/// Goes on with those of the remembered lanes that are not active, and jumps if there are none.
void flip(const Step& step, Wave& wave);
void rejoin(const Step& step, Wave& wave);
void jump(const Step& step, Wave& wave);
void barrier(const Step& step, Wave& wave);
void rest(const Step& step, Wave& wave);
void permute(const Step& step, Wave& wave);
void vote(const Step& step, Wave& wave);

}  // namespace hip_standin
