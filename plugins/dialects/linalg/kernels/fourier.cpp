// Fourier transforms in passes. In a pass, a worker takes as many sequences as a vector has lanes, transforms them in
// place in its own memory, and writes them out, so no butterfly moves a number between lanes. A long transform is
// Stockham's, with a pass for each stage.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "../roots.hpp"
#include "kernels.hpp"
#include "numbers.hpp"

namespace accy::linalg::kernels {
namespace {

/// The butterfly of a greater prime is a loop.
constexpr int64_t greatest_unrolled = 8;

/// Which side of a pass is a real sequence, whose neighbours pair up as complex points.
enum class Paired : uint8_t { Neither, Input, Output };

/// Forward transforms along the second axis of [outer, length, left, inner], to [outer, left, wanted, inner]. Frequency
/// k at place j of `left` is also multiplied by the root of the order length * left, to the power k j.
struct Pass {
  int64_t outer, length, left, inner;
  int64_t wanted;
  bool wants_real_part = false;
  Paired paired = Paired::Neither;

  /// The lengths of the lines in memory.
  int64_t given() const { return paired == Paired::Input ? 2 * length : length + (paired == Paired::Output); }
  /// The table of roots has this order.
  int64_t order() const { return paired == Paired::Neither ? length : 2 * length; }
};

/// Of the stages within a pass. Equal ones stand together.
Shape radices_of(int64_t length, int64_t even_radix) {
  Shape radices;
  for (int64_t prime = greatest_prime; prime > 2; prime -= 2) {
    const auto divides = [&](int64_t factor) { return prime > factor && prime % factor == 0; };
    if (std::ranges::any_of(Shape{3, 5, 7, 11}, divides)) continue;
    for (; length % prime == 0; length /= prime) radices.push_back(prime);
  }
  for (; length > 1; length /= radices.back()) radices.push_back(std::min(length, even_radix));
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
        parts_(k.alloc(roots.re.dtype(), size(pass.length + 1))) {}

  Number at(Term position) const { return Store{parts_, parts_, lanes_}.load(position * size(1), lanes_); }
  void set(Term position, const Number& x) const { Store{parts_, parts_, lanes_}.store(x, position * size(1)); }
  void set_part(Term number, Term x) const { k.store(x, parts_, number * lanes_); }
  Term part(Term number) const { return k.load(parts_, number * lanes_, lanes_); }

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
  Number root(Term exponent) const { return roots_.load(exponent * (pass_.order() / pass_.length), 1); }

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
        const Number w = root(j * q % radix * (pass_.length / radix));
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
        radices_(radices_of(pass.length, launcher.target.vector_registers >= 32 ? 8 : 4)),
        between_(x, pass.length * pass.left, Direction::Forward),
        extents_{pass.outer, pass.left, pass.inner},
        axis_(pass.inner > 1 ? 2 : pass.left > 1),
        lanes_(std::min<int64_t>(launcher.lanes_of(byte_size(x.dtype())), std::bit_ceil<uint64_t>(extents_[axis_]))) {}

  /// The result has this shape, since reshaping it would be a copy.
  Expr run(Ints shape) const {
    Builder& builder = x_.builder();
    std::vector<Value> operands{positions_of(builder, radices_)};
    for (const Expr& operand : tables_and_points())
      for (const Value part : operand.parts()) operands.push_back(part);
    const Type type = builder.tensor(x_.dtype(), shape);
    const std::vector<library::Result> results(pass_.wants_real_part ? 1 : 2, type);

    library::Workers workers{{extents_.begin(), extents_.end()}, 0, lanes_};
    workers.shape[axis_] = divide_up(extents_[axis_], lanes_);
    double per_point = 6;
    for (const int64_t radix : radices_) per_point += 1 + static_cast<double>(radix) / 4;
    workers.nanoseconds = per_point * static_cast<double>(pass_.length);
    const std::vector<Value> parts = launcher_.launch(builder, "fourier", operands, results, workers,
                                                      [&](const library::Worker& worker) { write_kernel(worker); });
    return {builder, parts[0], parts.size() == 2 ? parts[1] : Value()};
  }

 private:
  enum Table : uint8_t { Own, Coarse, Fine, ForLanes };

  Tensors tables_and_points() const {
    Tensors all{Roots(x_, pass_.order(), Direction::Forward).table({pass_.order()}, [](int64_t i) { return i; })};
    if (pass_.left > 1) all.insert(all.end(), {between_.coarse(), between_.fine()});
    if (axis_ == 1)
      all.push_back(between_.table({pass_.length, lanes_}, [&](int64_t i) { return i / lanes_ * (i % lanes_); }));
    all.push_back(x_);
    return all;
  }

  static Store table(const library::Worker& worker, Table which) {
    return {worker.inputs[1 + 2 * which], worker.inputs[2 + 2 * which]};
  }

  /// The worker's lines in an array of one or two `parts`, which has these strides along the three axes.
  Lines lines_in(const library::Worker& worker, List<Term> parts, Ints strides, int64_t point_stride) const {
    Term start = worker.index(0);
    for (size_t axis = 0; axis < 3; ++axis) start = start + place(worker, axis) * strides[axis];
    const Store store{parts[0], parts.size() == 2 ? parts[1] : Term()};
    const Term count = Writer(worker.k).portion(extents_[axis_], place(worker, axis_), lanes_);
    return {store, start, strides[axis_], point_stride, lanes_, count};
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

  void write_kernel(const library::Worker& worker) const {
    const Writer writer(worker.k);
    const auto [outer, length, left, inner, wanted, wants_real_part, paired] = pass_;
    const Points points(worker.k, pass_, lanes_, table(worker, Own));
    const Term zero = worker.k.number(x_.dtype(), 0, lanes_);

    const Lines from = lines_in(worker, List<Term>(worker.inputs).last(x_.parts().size()),
                                {pass_.given() * left * inner, inner, 1}, left * inner);
    writer.read(from, pass_.given(), [&](Term point, const Number& x) {
      if (pass_.paired == Paired::Input) return points.set_part(point, x.re);
      points.set(point, {x.re, x.im ? x.im : zero});
    });
    if (paired == Paired::Output) pair_spectrum(writer, points, zero);

    points.transform(radices_);

    const auto position = [&](Term frequency) {
      return convert(worker.k.load(worker.inputs[0], frequency, 1), DType::I64);
    };
    const Lines to = lines_in(worker, worker.outputs, {left * wanted * inner, wanted * inner, 1}, inner);
    writer.write(to, wanted, [&](Term point) {
      if (pass_.paired == Paired::Output) return Number{points.part(position(point >> 1) * 2 + (~point & 1))};
      const Number y = points.at(position(point));
      if (pass_.paired == Paired::Input)
        return points.unpair(y, points.at(position(pass_.length - point)), point) * 0.5;
      return pass_.left > 1 ? twiddle(worker, point) * y : y;
    });
  }

  /// From half a real sequence's spectrum to that of its pairs, with the parts exchanged so that the way is forward.
  void pair_spectrum(const Writer& writer, const Points& points, Term zero) const {
    for (const int64_t end : {int64_t{0}, pass_.length}) points.set_part(writer.index(2 * end + 1), zero);
    writer.loop(0, pass_.length / 2 + 1, [&](Term frequency) {
      const Term mirror = pass_.length - frequency;
      const Number x = conj(points.at(frequency));
      const Number mirrored = conj(points.at(mirror));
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

Expr with_parts_exchanged(const Expr& x) { return complex(x.imag(), x.real()); }

}  // namespace

int64_t longest_pass(const Launcher& launcher) {
  // The rest of a block's memory is for squares and for the points of butterflies.
  return static_cast<int64_t>(launcher.target.shared_bytes / 4 * 3 / 2 / launcher.target.vector_bytes);
}

Expr fourier(Launcher& launcher, const Expr& x, size_t axis, Ints factors, const Transform& transform) {
  if (transform.direction == Direction::Inverse) {
    Transform forward = transform;
    forward.direction = Direction::Forward;
    if (transform.wants_real_part) return fourier(launcher, conj(x), axis, factors, forward);
    return with_parts_exchanged(fourier(launcher, with_parts_exchanged(x), axis, factors, forward));
  }
  Expr y = resize(x, axis, transform.length);
  Shape shape = y.shape().copy();
  const int64_t outer = product(x.shape().first(axis));
  const int64_t inner = product(x.shape().subspan(axis + 1));
  for (size_t i = 0; i < factors.size(); ++i) {
    const int64_t done = product(factors.first(i));
    Pass pass{outer, factors[i], product(factors.subspan(i + 1)), done * inner, factors[i]};
    if (pass.left == 1) {
      pass.wanted = divide_up(transform.wanted, done);
      pass.wants_real_part = transform.wants_real_part;
      shape[axis] = done * pass.wanted;
    }
    y = PassLaunch(launcher, y, pass).run(shape);
  }
  return resize(y, axis, transform.wanted);
}

Expr real_fourier(Launcher& launcher, const Expr& x, int64_t length, Direction direction) {
  const bool is_inverse = direction == Direction::Inverse;
  Shape shape = x.shape().copy();
  const int64_t outer = product(shape) / shape.back();
  shape.back() = is_inverse ? length : length / 2 + 1;
  const Pass pass{outer, length / 2, 1, 1, shape.back(), is_inverse, is_inverse ? Paired::Output : Paired::Input};
  return PassLaunch(launcher, x, pass).run(shape);
}

}  // namespace accy::linalg::kernels
