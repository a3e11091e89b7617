// Complex arithmetic in kernels, and the way of lines into lanes and back.
#include "numbers.hpp"

#include <bit>
#include <limits>

namespace accy::linalg::kernels {
namespace {

Terms parts_of(const Numbers& numbers) {
  Terms parts;
  for (const Number& number : numbers) {
    parts.push_back(number.re);
    if (number.im) parts.push_back(number.im);
  }
  return parts;
}

Numbers with_parts(Numbers numbers, const Terms& parts) {
  size_t next = 0;
  for (Number& number : numbers) number = number.each_part([&](Term) { return parts[next++]; });
  return numbers;
}

/// As many rounds of this as the lanes' numbers have bits transpose a square.
Terms interleave_halves(KernelBuilder& k, const Terms& rows) {
  const auto lanes = std::ssize(rows);
  Terms mixed;
  for (int64_t row = 0; row < lanes; ++row) {
    std::vector<int64_t> picks(lanes);
    for (int64_t lane = 0; lane < lanes; ++lane) picks[lane] = lane % 2 * lanes + row % 2 * lanes / 2 + lane / 2;
    mixed.push_back(k.shuffle(rows[row / 2], rows[(row + lanes) / 2], picks));
  }
  return mixed;
}

}  // namespace

Number operator+(const Number& a, const Number& b) { return {a.re + b.re, a.im ? a.im + b.im : Term()}; }
Number operator-(const Number& a, const Number& b) { return {a.re - b.re, a.im ? a.im - b.im : Term()}; }
Number operator-(const Number& x) { return {-x.re, x.im ? -x.im : Term()}; }
Number operator*(const Number& a, Operand b) { return {a.re * b, a.im ? a.im * b : Term()}; }
Number operator/(const Number& a, Term b) { return {a.re / b, a.im ? a.im / b : Term()}; }

Number operator*(const Number& a, const Number& b) {
  const Number partial = b * a.re;
  return a.im ? multiply_add(times_i(b), a.im, partial) : partial;
}

Number operator/(const Number& a, const Number& b) {
  if (!b.im) return a / b.re;
  const Term scale = larger_part(b);
  const Number scaled = b / scale;
  const Term square = norm(scaled);
  return a * (conj(scaled) / square) / scale;
}

Number multiply_add(const Number& a, Term b, const Number& c) {
  return {fma(a.re, b, c.re), a.im ? fma(a.im, b, c.im) : Term()};
}

Number multiply_add(const Number& a, const Number& b, const Number& c) {
  const Number partial = multiply_add(b, a.re, c);
  return a.im ? multiply_add(times_i(b), a.im, partial) : partial;
}

Number choose(Term condition, const Number& a, const Number& b) {
  return {select(condition, a.re, b.re), a.im ? select(condition, a.im, b.im) : Term()};
}

Number conj(const Number& x) { return {x.re, x.im ? -x.im : Term()}; }
Number times_i(const Number& x, bool is_negative) { return is_negative ? Number{x.im, -x.re} : Number{-x.im, x.re}; }
Term norm(const Number& x) { return x.im ? fma(x.im, x.im, x.re * x.re) : x.re * x.re; }

Term larger_part(const Number& x) {
  const Term real = abs(x.re);
  return x.im ? maximum(real, abs(x.im)) : real;
}

Term power_of_two_below(Term magnitude) {
  const DType dtype = magnitude.dtype();
  const uint64_t exponent_mask = float_bits(dtype, std::numeric_limits<double>::infinity());
  const Term exponent = bitcast(magnitude, signed_of(byte_size(dtype))) & exponent_mask;
  return bitcast(maximum(exponent, int64_t{1} << info(dtype).fraction_bits), dtype);
}

Number Store::load(Term index, int64_t lanes, const Access& access) const {
  KernelBuilder& k = *re.builder;
  return {k.load(re, index, lanes, access), im ? k.load(im, index + distance, lanes, access) : Term()};
}

void Store::store(const Number& x, Term index, const Access& access) const {
  re.builder->store(x.re, re, index, access);
  if (im) re.builder->store(x.im, im, index + distance, access);
}

Term Writer::portion(Operand total, Term first, int64_t size) const {
  const auto known = index(total).constant_bits();
  return known && *known % size == 0 ? index(size) : minimum(total - first, size);
}

Numbers Writer::fold(Operand begin, Operand end, const Numbers& initial,
                     Callback<Numbers(Term, const Numbers&)> body) const {
  const auto trip = [&](Term i, const Terms& parts) { return parts_of(body(i, with_parts(initial, parts))); };
  return with_parts(initial, k.loop(index(begin), index(end), index(1), parts_of(initial), trip));
}

Term Writer::fold(Operand begin, Operand end, Term initial, Callback<Term(Term, Term)> body) const {
  const auto trip = [&](Term i, const Terms& carried) { return Terms{body(i, carried[0])}; };
  return k.loop(index(begin), index(end), index(1), {initial}, trip)[0];
}

Store Writer::allocate(DType dtype, bool is_complex, int64_t count) const {
  const Term buffer = k.alloc(dtype, is_complex ? 2 * count : count);
  return {buffer, is_complex ? buffer : Term(), count};
}

Access Writer::first_lanes(Term count, int64_t lanes) const {
  if (count.constant_bits() == static_cast<uint64_t>(lanes)) return {};
  return {.mask = k.ramp(DType::I32, lanes) < convert(count, DType::I32)};
}

/// Only so many `rows` have been written. The rounds are a loop, since shuffles are slow to compile.
void Writer::transpose(const Store& square, int64_t lanes, Term rows) const {
  loop(0, square.distance * (square.im ? 2 : 1), square.distance, [&](Term part) {
    loop(rows, lanes, [&](Term row) { k.store(k.number(square.re.dtype(), 0, lanes), square.re, part + row * lanes); });
    Terms vectors;
    for (int64_t row = 0; row < lanes; ++row) vectors.push_back(k.load(square.re, part + row * lanes, lanes));
    vectors = k.loop(index(0), index(std::countr_zero<uint64_t>(lanes)), index(1), vectors,
                     [&](Term, const Terms& before) { return interleave_halves(k, before); });
    for (int64_t row = 0; row < lanes; ++row) k.store(vectors[row], square.re, part + row * lanes);
  });
}

void Writer::read(const Lines& lines, Operand length, Callback<void(Term, const Number&)> visit) const {
  const int64_t lanes = lines.lanes;
  if (lines.line_stride == 1 || lanes == 1) {
    const Access access = first_lanes(lines.count, lanes);
    return loop(0, length, [&](Term point) {
      visit(point, lines.store.load(lines.start + point * lines.point_stride, lanes, access));
    });
  }
  const Store square = allocate(lines.store.re.dtype(), static_cast<bool>(lines.store.im), lanes * lanes);
  loop(0, length, lanes, [&](Term first) {
    const Term points = portion(length, first, lanes);
    loop(0, lines.count, [&](Term line) {
      const Term place = lines.start + first + line * lines.line_stride;
      square.store(lines.store.load(place, lanes, first_lanes(points, lanes)), line * lanes);
    });
    transpose(square, lanes, lines.count);
    loop(0, points, [&](Term point) { visit(first + point, square.load(point * lanes, lanes)); });
  });
}

void Writer::write(const Lines& lines, Operand length, Callback<Number(Term)> give) const {
  const int64_t lanes = lines.lanes;
  if (lines.line_stride == 1 || lanes == 1) {
    const Access access = first_lanes(lines.count, lanes);
    return loop(0, length,
                [&](Term point) { lines.store.store(give(point), lines.start + point * lines.point_stride, access); });
  }
  const Store square = allocate(lines.store.re.dtype(), static_cast<bool>(lines.store.im), lanes * lanes);
  loop(0, length, lanes, [&](Term first) {
    const Term points = portion(length, first, lanes);
    loop(0, points, [&](Term point) { square.store(give(first + point), point * lanes); });
    transpose(square, lanes, points);
    loop(0, lines.count, [&](Term line) {
      const Term place = lines.start + first + line * lines.line_stride;
      lines.store.store(square.load(line * lanes, lanes), place, first_lanes(points, lanes));
    });
  });
}

}  // namespace accy::linalg::kernels
