// Complex arithmetic in kernels, and the way of lines into lanes and back.
#include "numbers.hpp"

#include <algorithm>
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

/// Transposes each square of `count` rows and lanes that are `unit` apart. Its rounds interleave the halves and are all
/// alike, so they are a loop: shuffles are slow to compile.
Terms transpose_squares(const Writer& writer, const Terms& square, int64_t unit, int64_t count) {
  const auto lanes = std::ssize(square);
  const auto interleave_halves = [&](Term, const Terms& rows) {
    Terms mixed;
    for (int64_t row = 0; row < lanes; ++row) {
      const int64_t i = row / unit % count;
      std::vector<int64_t> picks;
      for (int64_t lane = 0; lane < lanes; ++lane) {
        const int64_t j = lane / unit % count;
        picks.push_back(j % 2 * lanes + lane + ((i % 2 * count + j) / 2 - j) * unit);
      }
      const int64_t upper = row + (i / 2 - i) * unit;
      mixed.push_back(writer.k.shuffle(rows[upper], rows[upper + count / 2 * unit], picks));
    }
    return mixed;
  };
  const Term rounds = writer.index(std::countr_zero<uint64_t>(count));
  return writer.k.loop(writer.index(0), rounds, writer.index(1), square, interleave_halves);
}

/// The real numbers of a point that lie side by side.
int64_t fields_of(const Lines& lines) { return lines.is_interleaved ? 2 : 1; }
Term index_in(const Lines& lines, Operand line, Term point) {
  const Term lane = point.builder->number(DType::I64, line);
  return (lines.start + point * lines.point_stride + lane * lines.line_stride) * fields_of(lines);
}

/// The points that a transposed square holds. Each takes a row for each of its fields.
Store points_in(const Store& square, const Lines& lines) {
  return lines.is_interleaved ? Store{square.re, square.re, lines.lanes} : square;
}

Number deinterleave(Term pairs) {
  const auto field = [&](int64_t first) {
    std::vector<int64_t> picks;
    for (int64_t lane = first; lane < pairs.lanes(); lane += 2) picks.push_back(lane);
    return pairs.builder->shuffle(pairs, pairs, picks);
  };
  return {field(0), field(1)};
}

Number interleave(const Number& x) {
  std::vector<int64_t> picks;
  for (int64_t lane = 0; lane < x.re.lanes(); ++lane) picks.insert(picks.end(), {lane, x.re.lanes() + lane});
  return {x.re.builder->shuffle(x.re, x.im, picks)};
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

Number nan_unless(Term condition, const Number& x) {
  return x.each_part([&](Term part) { return select(condition, part, std::numeric_limits<double>::quiet_NaN()); });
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

/// Only so many `rows` have been written.
void Writer::transpose(const Store& square, int64_t lanes, Term rows) const {
  loop(0, square.distance * (square.im ? 2 : 1), square.distance, [&](Term part) {
    loop(rows, lanes, [&](Term row) { k.store(k.number(square.re.dtype(), 0, lanes), square.re, part + row * lanes); });
    Terms vectors;
    for (int64_t row = 0; row < lanes; ++row) vectors.push_back(k.load(square.re, part + row * lanes, lanes));
    // Shuffles within 16 bytes, and those of whole such pieces, are one instruction each.
    const int64_t piece = std::min<int64_t>(lanes, 16 / byte_size(square.re.dtype()));
    vectors = transpose_squares(*this, transpose_squares(*this, vectors, 1, piece), piece, lanes / piece);
    for (int64_t row = 0; row < lanes; ++row) k.store(vectors[row], square.re, part + row * lanes);
  });
}

void Writer::read(const Lines& lines, Operand length, Callback<void(Term, const Number&)> visit) const {
  const int64_t lanes = lines.lanes;
  const int64_t fields = fields_of(lines);
  if (lines.line_stride == 1 || lanes == 1) {
    const Access access = first_lanes(lines.count * fields, lanes * fields);
    return loop(0, length, [&](Term point) {
      const Number x = lines.store.load(index_in(lines, 0, point), lanes * fields, access);
      visit(point, lines.is_interleaved ? deinterleave(x.re) : x);
    });
  }
  const Store square = allocate(lines.store.re.dtype(), static_cast<bool>(lines.store.im), lanes * lanes);
  loop(0, length, lanes / fields, [&](Term first) {
    const Term points = portion(length, first, lanes / fields);
    const Access access = first_lanes(points * fields, lanes);
    loop(0, lines.count,
         [&](Term line) { square.store(lines.store.load(index_in(lines, line, first), lanes, access), line * lanes); });
    transpose(square, lanes, lines.count);
    loop(0, points,
         [&](Term point) { visit(first + point, points_in(square, lines).load(point * fields * lanes, lanes)); });
  });
}

void Writer::write(const Lines& lines, Operand length, Callback<Number(Term)> give) const {
  const int64_t lanes = lines.lanes;
  const int64_t fields = fields_of(lines);
  if (lines.line_stride == 1 || lanes == 1) {
    const Access access = first_lanes(lines.count * fields, lanes * fields);
    return loop(0, length, [&](Term point) {
      const Number x = give(point);
      lines.store.store(lines.is_interleaved ? interleave(x) : x, index_in(lines, 0, point), access);
    });
  }
  const Store square = allocate(lines.store.re.dtype(), static_cast<bool>(lines.store.im), lanes * lanes);
  loop(0, length, lanes / fields, [&](Term first) {
    const Term points = portion(length, first, lanes / fields);
    loop(0, points, [&](Term point) { points_in(square, lines).store(give(first + point), point * fields * lanes); });
    transpose(square, lanes, points * fields);
    const Access access = first_lanes(points * fields, lanes);
    loop(0, lines.count,
         [&](Term line) { lines.store.store(square.load(line * lanes, lanes), index_in(lines, line, first), access); });
  });
}

}  // namespace accy::linalg::kernels
