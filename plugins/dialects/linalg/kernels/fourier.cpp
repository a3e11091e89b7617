// Fourier transforms in passes. In a pass, a worker takes as many sequences as a vector has lanes, transforms them in
// place in its own memory, and writes them out, so no butterfly moves a number between lanes. A long transform is
// Stockham's, with a pass for each stage. Complex numbers are pairs in memory, as a program's inputs and results are.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "../roots.hpp"
#include "kernels.hpp"
#include "numbers.hpp"

namespace accy::linalg::kernels {
namespace {

/// The radix of powers of two. The butterfly of a greater prime is a loop.
constexpr int64_t greatest_unrolled = 8;

/// Which side of a pass is a real sequence, whose neighbours pair up as complex points. The other is half its spectrum.
enum class Paired : uint8_t { Neither, Input, Output };

/// Transforms along the second axis of [outer, length, left, inner], to [outer, left, wanted, inner]. Frequency k at
/// place j of `left` is also multiplied by the root of the order length * left, to the power k j.
struct Pass {
  int64_t outer, left, inner;
  Transform transform;
  bool takes_real = false;
  Paired paired = Paired::Neither;

  int64_t length() const { return transform.length; }
  /// The points of a line of the input.
  int64_t given() const { return length() + (paired == Paired::Output); }
  /// The table of roots has this order.
  int64_t order() const { return paired == Paired::Neither ? length() : 2 * length(); }
};

/// Of the stages within a pass. Equal ones stand together.
Shape radices_of(int64_t length) {
  Shape radices;
  for (int64_t prime = greatest_prime; prime > 2; prime -= 2) {
    const auto divides = [&](int64_t factor) { return prime > factor && prime % factor == 0; };
    if (std::ranges::any_of(Shape{3, 5, 7, 11}, divides)) continue;
    for (; length % prime == 0; length /= prime) radices.push_back(prime);
  }
  for (; length > 1; length /= radices.back()) radices.push_back(std::min(length, greatest_unrolled));
  return radices;
}

/// Where the stages leave each frequency, and after the last the first again.
Value positions_of(const Builder& builder, Ints radices) {
  const int64_t length = product(radices);
  std::vector<int32_t> positions(length + 1);
  for (int64_t frequency = 0; frequency < length; ++frequency) {
    for (int64_t rest = frequency; const int64_t radix : radices) {
      positions[frequency] = static_cast<int32_t>(positions[frequency] * radix + rest % radix);
      rest /= radix;
    }
  }
  return builder.constant(builder.elements(builder.tensor(DType::I32, {length + 1}), positions.data()));
}

/// The transform of 1, 2, 4 or 8 points.
Numbers even_butterfly(const Numbers& x) {
  const size_t half = x.size() / 2;
  if (half == 0) return x;
  std::array<Numbers, 2> sides;
  for (size_t i = 0; i < x.size(); ++i) sides[i % 2].push_back(x[i]);
  for (Numbers& side : sides) side = even_butterfly(side);
  Numbers y(x.size());
  for (size_t i = 0; i < half; ++i) {
    const size_t eighths = 4 * i / half;
    Number odd = sides[1][i];
    if (eighths % 2 == 1) odd = Number{odd.re + odd.im, odd.im - odd.re} * (std::numbers::sqrt2 / 2);
    const Number& even = sides[0][i];
    y[i] = eighths < 2 ? even + odd : Number{even.re + odd.im, even.im - odd.re};
    y[i + half] = eighths < 2 ? even - odd : Number{even.re - odd.im, even.im + odd.re};
  }
  return y;
}

/// A worker's sequences, with the two parts of each point side by side.
class Points : Writer {
 public:
  /// `roots` are those of the pass's order.
  Points(KernelBuilder& k, const Pass& pass, int64_t lanes, const Store& roots)
      : Writer(k),
        pass_(pass),
        lanes_(lanes),
        roots_(roots),
        parts_(k.alloc(roots.re.dtype(), size(pass.length() + 1))) {}

  Number at(Term position) const { return Store{parts_, parts_, lanes_}.load(position * size(1), lanes_); }
  void set(Term position, const Number& x) const { Store{parts_, parts_, lanes_}.store(x, position * size(1)); }

  /// Decimation in frequency. A run of stages of one radix is one loop.
  void transform(Ints radices) const {
    for (size_t first = 0; first < radices.size();) {
      const int64_t radix = radices[first];
      const int64_t count = std::ranges::count(radices, radix);
      const Terms initial{index(product(radices.first(first))), index(product(radices.subspan(first + 1)))};
      k.loop(index(0), index(count), index(1), initial, [&](Term, const Terms& sizes) {
        run_stage(radix, sizes[0], sizes[1]);
        return Terms{sizes[0] * radix, sizes[1] / radix};
      });
      first += count;
    }
  }

  /// Twice the spectrum of a real sequence at a frequency, from that of its pairs there and at the mirror image. On
  /// conjugates it is also the way back.
  Number unpair(const Number& x, const Number& mirrored, Term frequency) const {
    return multiply_add(roots_.load(frequency, 1), times_i(x - conj(mirrored), true), x + conj(mirrored));
  }

 private:
  int64_t size(int64_t points) const { return 2 * points * lanes_; }
  Number root(Term exponent) const { return roots_.load(exponent * (pass_.order() / pass_.length()), 1); }

  /// Splits each of so many blocks into `radix` blocks of the length `span`.
  void run_stage(int64_t radix, Term blocks, Term span) const {
    loop(0, blocks, [&](Term block) {
      loop(0, span, [&](Term j) {
        const Term first = block * radix * span + j;
        const auto get = [&](Term q) { return at(first + q * span); };
        const auto put = [&](Term q, const Number& y) {
          const bool is_plain = q.constant_bits() == 0U || span.constant_bits() == 1U;
          set(first + q * span, is_plain ? y : root(j * blocks * q) * y);
        };
        butterfly(radix, get, put);
      });
    });
  }

  using Get = Callback<Number(Term)>;
  using Put = Callback<void(Term, const Number&)>;

  /// It gets all points before it puts any.
  void butterfly(int64_t radix, Get get, Put put) const {
    if (radix > greatest_unrolled) {
      const Store copy = allocate(parts_.dtype(), true, radix * lanes_);
      loop(0, radix, [&](Term q) { copy.store(get(q), q * lanes_); });
      return odd_butterfly(radix, [&](Term q) { return copy.load(q * lanes_, lanes_); }, put);
    }
    Numbers x;
    for (int64_t q = 0; q < radix; ++q) x.push_back(get(index(q)));
    if (radix % 2 == 1) return odd_butterfly(radix, [&](Term q) { return x[q.constant_bits().value_or(0)]; }, put);
    for (int64_t q = 0; const Number& y : even_butterfly(x)) put(index(q++), y);
  }

  /// Points and frequencies pair up with their mirror images, whose roots are conjugates.
  void odd_butterfly(int64_t radix, Get x, Put put) const {
    const auto over_pairs = [&](Numbers carried, Callback<Numbers(Term, const Numbers&)> body) {
      if (radix > greatest_unrolled) return fold(1, radix / 2 + 1, carried, body);
      for (int64_t j = 1; j <= radix / 2; ++j) carried = body(index(j), carried);
      return carried;
    };
    const Number leading = x(index(0));
    const auto sum_at = [&](Term j) {
      const Number point = x(j);
      return point + x(radix - j);
    };
    put(index(0), over_pairs({leading}, [&](Term j, const Numbers& sum) { return Numbers{sum[0] + sum_at(j)}; })[0]);
    const Term zero = k.number(parts_.dtype(), 0, lanes_);
    over_pairs({}, [&](Term q, const Numbers&) {
      const Numbers sums = over_pairs({leading, {zero, zero}}, [&](Term j, const Numbers& so_far) {
        const Number w = root(j * q % radix * (pass_.length() / radix));
        const Number point = x(j);
        const Number mirrored = x(radix - j);
        return Numbers{multiply_add(point + mirrored, w.re, so_far[0]),
                       multiply_add(point - mirrored, w.im, so_far[1])};
      });
      put(q, {sums[0].re - sums[1].im, sums[0].im + sums[1].re});
      put(radix - q, {sums[0].re + sums[1].im, sums[0].im - sums[1].re});
      return Numbers();
    });
  }

  const Pass& pass_;
  int64_t lanes_;
  Store roots_;
  Term parts_;
};

/// The launch of a pass. The lanes go along the last of the axes outer, left and inner that has several places.
class PassLaunch {
 public:
  PassLaunch(Launcher& launcher, const Expr& x, const Pass& pass)
      : launcher_(launcher),
        x_(x),
        pass_(pass),
        radices_(radices_of(pass.length())),
        between_(x, pass.length() * pass.left, Direction::Forward),
        extents_{pass.outer, pass.left, pass.inner},
        axis_(pass.inner > 1 ? 2 : pass.left > 1),
        lanes_(std::min<int64_t>(launcher.lanes_of(byte_size(x.dtype())), std::bit_ceil<uint64_t>(extents_[axis_]))) {}

  /// The result has this shape, since reshaping it would be a copy.
  Expr run(Ints shape) const {
    Builder& builder = x_.builder();
    std::vector<Value> operands{x_.value(), positions_of(builder, radices_)};
    for (const Expr& table : tables())
      for (const Value part : table.parts()) operands.push_back(part);
    library::Workers workers{{extents_.begin(), extents_.end()}, 0, lanes_};
    workers.shape[axis_] = divide_up(extents_[axis_], lanes_);
    double per_point = 6;
    for (const int64_t radix : radices_) per_point += 1 + static_cast<double>(radix) / 4;
    workers.nanoseconds = per_point * static_cast<double>(pass_.length());
    const auto kernel = [&](const library::Worker& worker) { write_kernel(worker); };
    return {builder,
            launcher_.launch(builder, "fourier", operands, {builder.tensor(x_.dtype(), shape)}, workers, kernel)[0]};
  }

 private:
  enum Table : uint8_t { Own, Coarse, Fine, ForLanes };

  Tensors tables() const {
    Tensors all{Roots(x_, pass_.order(), Direction::Forward).table({pass_.order()}, [](int64_t i) { return i; })};
    if (pass_.left > 1) all.insert(all.end(), {between_.coarse(), between_.fine()});
    if (axis_ == 1)
      all.push_back(between_.table({pass_.length(), lanes_}, [&](int64_t i) { return i / lanes_ * (i % lanes_); }));
    return all;
  }

  static Store table(const library::Worker& worker, Table which) {
    return {worker.inputs[2 + 2 * which], worker.inputs[3 + 2 * which]};
  }

  /// The worker's lines in an array that has these strides along the three axes.
  Lines lines_in(const library::Worker& worker, Term array, bool is_real, Ints strides, int64_t point_stride) const {
    Term start = worker.index(0);
    for (size_t axis = 0; axis < 3; ++axis) start = start + place(worker, axis) * strides[axis];
    const Term count = Writer(worker.k).portion(extents_[axis_], place(worker, axis_), lanes_);
    return {{array}, start, strides[axis_], point_stride, lanes_, count, !is_real};
  }

  Term place(const library::Worker& worker, size_t axis) const {
    return worker.place[axis] * (axis == axis_ ? lanes_ : 1);
  }

  Number twiddle(const library::Worker& worker, Term frequency) const {
    const Term exponent = frequency * place(worker, 1);
    const Number coarse = table(worker, Coarse).load(exponent >> between_.fine_bits(), 1);
    const Number first = coarse * table(worker, Fine).load(exponent & ((1 << between_.fine_bits()) - 1), 1);
    return axis_ == 1 ? first * table(worker, ForLanes).load(frequency * lanes_, lanes_) : first;
  }

  /// An inverse transform is a forward one with the parts of its numbers exchanged.
  Number oriented(const Number& x) const {
    return pass_.transform.direction == Direction::Inverse ? Number{x.im, x.re} : x;
  }

  void write_kernel(const library::Worker& worker) const {
    const Writer writer(worker.k);
    const int64_t left = pass_.left;
    const int64_t inner = pass_.inner;
    const Points points(worker.k, pass_, lanes_, table(worker, Own));
    const Term zero = worker.k.number(x_.dtype(), 0, lanes_);

    const Lines from =
        lines_in(worker, worker.inputs[0], pass_.takes_real, {pass_.given() * left * inner, inner, 1}, left * inner);
    writer.read(from, pass_.given(),
                [&](Term point, const Number& x) { points.set(point, oriented({x.re, x.im ? x.im : zero})); });
    if (pass_.paired == Paired::Output) pair_spectrum(writer, points, zero);

    points.transform(radices_);

    const auto spectrum = [&](Term frequency) {
      return points.at(convert(worker.k.load(worker.inputs[1], frequency, 1), DType::I64));
    };
    const int64_t wanted = pass_.transform.wanted;
    const Lines to = lines_in(worker, worker.outputs[0], pass_.transform.wants_real_part,
                              {left * wanted * inner, wanted * inner, 1}, inner);
    writer.write(to, wanted, [&](Term frequency) {
      Number y = spectrum(frequency);
      if (pass_.paired == Paired::Input) y = points.unpair(y, spectrum(pass_.length() - frequency), frequency) * 0.5;
      if (left > 1) y = twiddle(worker, frequency) * y;
      return oriented(y) * pass_.transform.scale;
    });
  }

  /// From half a real sequence's spectrum to that of its pairs, both with their parts exchanged. The ends are real.
  void pair_spectrum(const Writer& writer, const Points& points, Term zero) const {
    for (const Term end : {writer.index(0), writer.index(pass_.length())}) points.set(end, {zero, points.at(end).im});
    writer.loop(0, pass_.length() / 2 + 1, [&](Term frequency) {
      const Term mirror = pass_.length() - frequency;
      const Number x = times_i(points.at(frequency), true);
      const Number mirrored = times_i(points.at(mirror), true);
      points.set(frequency, times_i(points.unpair(x, mirrored, frequency)));
      points.set(mirror, times_i(points.unpair(mirrored, x, mirror)));
    });
  }

  Launcher& launcher_;
  Expr x_;
  Pass pass_;
  Shape radices_;
  Roots between_;  // this pass and the next
  std::array<int64_t, 3> extents_;
  size_t axis_;
  int64_t lanes_;
};

Shape with_pairs(Shape shape) {
  shape.push_back(2);
  return shape;
}

/// These two cancel, with each other and with those at a program's ends.
Expr joined(const Expr& x) {
  if (!x.is_complex()) return x;
  Shape shape = x.shape().copy();
  shape.push_back(1);
  const Expr parts = reshape(x, shape);
  return concatenate(parts.real(), parts.imag(), shape.size() - 1);
}

Expr split(const Expr& pairs) {
  const size_t last = pairs.shape().size() - 1;
  const Expr real = slice(pairs, last, 0, 1);
  return reshape(complex(real, slice(pairs, last, 1, 1)), pairs.shape().first(last));
}

}  // namespace

int64_t longest_pass(const Launcher& launcher) {
  // The rest of a block's memory is for squares and for the points of butterflies.
  return static_cast<int64_t>(launcher.target.shared_bytes / 4 * 3 / 2 / launcher.target.vector_bytes);
}

Expr fourier(Launcher& launcher, const Expr& x, size_t axis, Ints factors, const Transform& transform) {
  Expr y = joined(resize(x, axis, transform.length));
  Shape shape = x.shape().copy();
  const int64_t outer = product(x.shape().first(axis));
  const int64_t inner = product(x.shape().subspan(axis + 1));
  for (size_t i = 0; i < factors.size(); ++i) {
    const int64_t done = product(factors.first(i));
    const int64_t left = product(factors.subspan(i + 1));
    Transform step = left == 1 ? transform : Transform{transform.direction, factors[i]};
    step.length = factors[i];
    if (left == 1) step.wanted = divide_up(transform.wanted, done);
    shape[axis] = done * step.wanted * left;
    const Pass pass{outer, left, done * inner, step, i == 0 && !x.is_complex()};
    y = PassLaunch(launcher, y, pass).run(step.wants_real_part ? shape : with_pairs(shape));
  }
  y = resize(y, axis, transform.wanted);
  return transform.wants_real_part ? y : split(y);
}

Expr real_fourier(Launcher& launcher, const Expr& x, const Transform& transform) {
  const bool is_inverse = transform.direction == Direction::Inverse;
  const int64_t pairs = transform.length / 2;
  const Transform step{transform.direction, pairs, is_inverse ? pairs : pairs + 1, false, transform.scale};
  Shape shape = x.shape().copy();
  const Pass pass{product(shape) / shape.back(), 1, 1, step, false, is_inverse ? Paired::Output : Paired::Input};
  shape.back() = transform.wanted;
  const PassLaunch launch(launcher, joined(x), pass);
  return is_inverse ? launch.run(shape) : split(launch.run(with_pairs(shape)));
}

}  // namespace accy::linalg::kernels
