// Real or complex numbers in a kernel, and the memory that holds them.
#pragma once

#include "launcher/launcher.hpp"

namespace accy::linalg::kernels {

/// Scalars or vectors. The operands of a sum or a product are both real or both complex.
struct Number {
  Term re;
  Term im = {};  // null if it is real

  Number each_part(Callback<Term(Term)> change) const {
    const Term real = change(re);
    return {real, im ? change(im) : Term()};
  }
};
using Numbers = std::vector<Number>;

inline Term sqrt(Term x) { return apply(Code::Sqrt, {x}); }
inline Term abs(Term x) { return apply(Code::Abs, {x}); }

Number operator+(const Number& a, const Number& b);
Number operator-(const Number& a, const Number& b);
Number operator-(const Number& x);
Number operator*(const Number& a, const Number& b);
Number operator*(const Number& a, Operand b);
/// A complex divisor is scaled, so that its square cannot overflow.
Number operator/(const Number& a, const Number& b);
Number operator/(const Number& a, Term b);
/// a b + c.
Number multiply_add(const Number& a, const Number& b, const Number& c);
Number multiply_add(const Number& a, Term b, const Number& c);
Number choose(Term condition, const Number& a, const Number& b);
/// `x` where the condition holds, and elsewhere NaN in each part.
Number nan_unless(Term condition, const Number& x);
Number conj(const Number& x);
/// Of a complex number. With `is_negative`, times -i.
Number times_i(const Number& x, bool is_negative = false);
/// The square of the magnitude.
Term norm(const Number& x);
/// The magnitude of the larger part.
Term larger_part(const Number& x);
/// The greatest power of two up to a magnitude, and at least the least normal number.
Term power_of_two_below(Term magnitude);

/// An array of numbers. Its parts lie in two buffers, or in one at a fixed distance.
struct Store {
  Number load(Term index, int64_t lanes, const Access& access = {}) const;
  /// A real array takes the real part.
  void store(const Number& x, Term index, const Access& access = {}) const;

  Term re;
  Term im = {};
  int64_t distance = 0;
};

/// Sequences of points in an array, one for each lane of a vector. One of the strides is 1, unless there is one lane.
struct Lines {
  Store store;
  Term start;
  int64_t line_stride;
  int64_t point_stride;
  int64_t lanes;
  Term count;  // the lanes that have a line. The others read zeros.
  /// The array is real, and a point is two neighbours: its real and its imaginary part.
  bool is_interleaved = false;
};

/// Writes the loops of a kernel in vector form. Indices are i64, or C++ integers.
class Writer {
 public:
  explicit Writer(KernelBuilder& k) : k(k) {}

  Term index(Operand number) const { return number.term ? number.term : k.number(DType::I64, number); }
  /// How many of `size` things from `first` on lie below `total`. `first` is a multiple of `size`.
  Term portion(Operand total, Term first, int64_t size) const;

  void loop(Operand begin, Operand end, int64_t step, Callback<void(Term)> body) const {
    k.loop(index(begin), index(end), index(step), body);
  }
  void loop(Operand begin, Operand end, Callback<void(Term)> body) const { loop(begin, end, 1, body); }
  /// A loop that carries numbers.
  Numbers fold(Operand begin, Operand end, const Numbers& initial, Callback<Numbers(Term, const Numbers&)> body) const;
  Term fold(Operand begin, Operand end, Term initial, Callback<Term(Term, Term)> body) const;

  /// Uninitialised, and the worker's own.
  Store allocate(DType dtype, bool is_complex, int64_t count) const;

  /// Calls `visit` with each point's number and vector. Contiguous lines are transposed, a square at a time.
  void read(const Lines& lines, Operand length, Callback<void(Term, const Number&)> visit) const;
  void write(const Lines& lines, Operand length, Callback<Number(Term)> give) const;

  KernelBuilder& k;

 private:
  Access first_lanes(Term count, int64_t lanes) const;
  void transpose(const Store& square, int64_t lanes, Term rows) const;
};

}  // namespace accy::linalg::kernels
