// The fast Fourier transform. A length of small factors takes Stockham's stages, each a product with the matrix of a
// short transform. Any other becomes a convolution of such a length, by Bluestein's identity.
#include <algorithm>

#include "kernels/kernels.hpp"
#include "roots.hpp"

namespace accy::linalg {
namespace {

/// Up to this length, prime or not, a transform is one product.
constexpr int64_t longest_direct = 64;
/// Factors are merged up to this radix. Past it, a product's arithmetic costs more than another stage's traffic.
constexpr int64_t greatest_radix = 32;
/// More twiddles than this are the products of two tables.
constexpr int64_t longest_table = 4096;

/// As few radices as will do, of about one size: up to `greatest`, or a prime up to `greatest_prime`. None if the
/// length has a greater prime factor.
Shape radices_of(int64_t length, int64_t greatest, int64_t greatest_prime) {
  Shape primes;
  for (int64_t factor = 2; factor <= greatest_prime; ++factor)
    for (; length % factor == 0; length /= factor) primes.insert(primes.begin(), factor);
  if (length != 1) return {};
  for (size_t count = 1;; ++count) {
    Shape radices(count, 1);
    bool fits = true;
    for (const int64_t prime : primes) {
      int64_t& least = *std::ranges::min_element(radices);
      fits &= least == 1 || least * prime <= greatest;
      least *= prime;
    }
    if (!fits) continue;
    std::ranges::sort(radices);
    return radices;
  }
}

Shape radices_of(const Launcher* launcher, int64_t length) {
  if (launcher) return radices_of(length, kernels::longest_pass(*launcher), kernels::greatest_prime);
  return length <= longest_direct ? Shape{length} : radices_of(length, greatest_radix, longest_direct);
}

/// Whether a kernel takes a real sequence as one of complex pairs.
bool is_paired(const Launcher* launcher, int64_t length) {
  return launcher && length % 2 == 0 && radices_of(launcher, length / 2).size() == 1;
}

/// The real and the imaginary part, if any, along a new first axis.
Expr stacked(const Expr& x) {
  Shape shape = x.shape().copy();
  shape.insert(shape.begin(), 1);
  const Expr flat = reshape(x, shape);
  return x.is_complex() ? concatenate(flat.real(), flat.imag(), 0) : flat;
}

/// From [done, outer, terms, rest] to the transforms along the third axis, as [wanted, done * outer * rest]. The parts
/// are stacked, so that this is one real product.
Expr short_transforms(const Expr& x, const Transform& transform) {
  const int64_t terms = x.extent(2);
  const int64_t wanted = transform.wanted;
  const Roots roots(x, transform.length, transform.direction);
  const Expr w = roots.table({wanted, 1, terms}, [&](int64_t i) { return i / terms * (i % terms); });
  const Expr matrix = x.is_complex() ? concatenate(w, complex(-w.imag(), w.real()), 1) : w;
  const Expr left = stacked(transform.wants_real_part ? matrix.real() : matrix);
  const Expr sums = dot(left, {{}, {2, 3}}, stacked(x), {{}, {0, 3}});
  const Expr parts = reshape(sums, {left.extent(0) * wanted, product(x.shape()) / terms});
  const Expr real = slice(parts, 0, 0, wanted);
  return transform.wants_real_part ? real : complex(real, slice(parts, 0, wanted, wanted));
}

/// Multiplies element [l, _, q, _] by the root of order done * radix, to the power l q. `done` is the product of the
/// `earlier` radices.
Expr twiddle(const Expr& x, Ints earlier, Direction direction) {
  const int64_t done = x.extent(0);
  const int64_t radix = x.extent(2);
  const Roots roots(x, done * radix, direction);
  const auto table = [&](Ints shape, int64_t step) {
    return roots.table(shape, [&](int64_t i) { return i / radix * step * (i % radix); });
  };
  if (done * radix <= longest_table) return x * table({done, 1, radix, 1}, 1);
  const int64_t fine = product(earlier.first((earlier.size() + 1) / 2));
  const Expr coarse = table({done / fine, 1, 1, radix, 1}, fine);
  const Expr factors = coarse * table({1, fine, 1, radix, 1}, 1);
  return reshape(reshape(x, {done / fine, fine, x.extent(1), radix, x.extent(3)}) * factors, x.shape());
}

/// Along the middle axis of [outer, length, inner]. After each stage, x is [done, outer, length / done, inner]: the
/// transforms of length `done` of the sequences that take every (length / done)-th element.
Expr stockham(Expr x, Ints radices, const Transform& transform) {
  const int64_t outer = x.extent(0);
  const int64_t inner = x.extent(2);
  for (size_t stage = 0; stage < radices.size(); ++stage) {
    const int64_t done = product(radices.first(stage));
    const int64_t left = product(radices.subspan(stage + 1));
    Transform step{transform.direction, radices[stage]};
    if (stage == 0) {
      const int64_t terms = divide_up(x.extent(1), left);
      x = reshape(resize(x, 1, terms * left), {1, outer, terms, left * inner});
    } else {
      x = twiddle(reshape(x, {done, outer, step.length, left * inner}), radices.first(stage), step.direction);
    }
    if (left == 1) {
      step.wanted = divide_up(transform.wanted, done);
      step.wants_real_part = transform.wants_real_part;
    }
    x = short_transforms(x, step);
  }
  const Expr results = reshape(x, {product(x.shape()) / outer / inner, outer, inner});
  return transpose(resize(results, 0, transform.wanted), {1, 0, 2});
}

/// Along the middle axis of three. As 2 j k = j^2 + k^2 - (k - j)^2, the transform is a convolution with a chirp.
Expr bluestein(Launcher* launcher, const Expr& x, const Transform& transform) {
  const int64_t given = x.extent(1);
  const int64_t wanted = transform.wanted;
  const auto step = static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(given + wanted)) / 4);
  const int64_t padded = divide_up(given + wanted - 1, step) * step;  // 4 to 8 times a power of two
  const Expr j = convert(iota(x.builder(), 3, 1, std::max(given, wanted)), DType::I64);
  const Expr squares = elementwise(Code::Rem, {j * j, static_cast<double>(2 * transform.length)});
  const Expr chirp = Roots(x, 2 * transform.length, transform.direction).at(convert(squares, DType::I32));

  const Expr ahead = resize(chirp, 1, padded - given + 1);
  const Expr around = conj(concatenate(ahead, reverse(slice(chirp, 1, 1, given - 1), 1), 1));
  const Expr filter = fourier(launcher, around, 1, {Direction::Forward, padded}) * (1 / static_cast<double>(padded));
  const Expr spectrum = fourier(launcher, x * resize(chirp, 1, given), 1, {Direction::Forward, padded});
  // The way back is the way there on conjugates, so that both have the same kernels.
  const Transform back{Direction::Forward, padded, launcher ? padded : wanted};
  const Expr result =
      conj(resize(fourier(launcher, conj(spectrum * filter), 1, back), 1, wanted)) * resize(chirp, 1, wanted);
  return transform.wants_real_part ? result.real() : result;
}

}  // namespace

Expr fourier(Launcher* launcher, const Expr& x, size_t axis, const Transform& transform) {
  const Ints shape = x.shape();
  const auto scaled = [&](const Expr& y) { return transform.scale == 1 ? y : y * transform.scale; };
  if (transform.length == 1) return scaled(transform.wants_real_part ? x.real() : complex(x.real(), x.imag()));
  const Shape radices = radices_of(launcher, transform.length);
  if (launcher && !radices.empty()) return kernels::fourier(*launcher, x, axis, radices, transform);
  const Expr flat = reshape(x, {product(shape.first(axis)), shape[axis], product(shape.subspan(axis + 1))});
  Shape result = shape.copy();
  result[axis] = transform.wanted;
  return scaled(
      reshape(radices.empty() ? bluestein(launcher, flat, transform) : stockham(flat, radices, transform), result));
}

Expr real_fourier(Launcher* launcher, const Expr& x) {
  const int64_t length = x.shape().back();
  const Transform transform{Direction::Forward, length, length / 2 + 1};
  if (is_paired(launcher, length)) return kernels::real_fourier(*launcher, x, transform);
  return fourier(launcher, x, x.shape().size() - 1, transform);
}

Expr real_inverse_fourier(Launcher* launcher, const Expr& half, int64_t length, double scale) {
  const Transform transform{Direction::Inverse, length, length, true, scale};
  if (is_paired(launcher, length)) return kernels::real_fourier(*launcher, half, transform);
  // Each frequency stands for its mirror image too, but for the two that are their own.
  const size_t axis = half.shape().size() - 1;
  const Expr k = iota(half.builder(), axis + 1, axis, half.extent(axis));
  const Expr has_mirror = (k > 0) & (2 * k < static_cast<double>(length));
  return fourier(launcher, where(has_mirror, half * 2, half.real()), axis, transform);
}

}  // namespace accy::linalg
