#!/usr/bin/env python3
"""Fits the approximations of the math functions by the Remez exchange, and prints them as a C++ header.

python3 tools/fit_polynomials.py | clang-format-22 > plugins/passes/legalize/math/coefficients.hpp
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import mpmath as mp

Real = Any  # mpmath has no annotations
Function = Callable[[Real], Real]

mp.mp.dps = 70
DIGITS = {"f32": 24, "f64": 53}
GRID_POINTS = 500
MAX_ROUNDS = 40


@dataclass(frozen=True)
class Range:
    """Where one type's approximation holds, and its degrees."""

    low: Real
    high: Real
    degree: int
    denominator_degree: int = 0
    singularity: Real | None = None  # below `low`: the grid is then densest next to it


@dataclass(frozen=True)
class Fit:
    """Minimises the greatest |weight * (approximation - function)|: the relative error of the final result."""

    name: str
    summary: str
    function: Function
    weight: Function
    f32: Range | None = None
    f64: Range | None = None


@dataclass(frozen=True)
class Rational:
    """Coefficients from the constant term up. The denominator's first is 1."""

    numerator: list[Real]
    denominator: list[Real]

    def __call__(self, x: Real) -> Real:
        return mp.polyval(self.numerator[::-1], x) / mp.polyval(self.denominator[::-1], x)


def rounded(value: Real, digits: int) -> Real:
    with mp.workprec(digits):
        return +value


def grid_of(span: Range) -> list[Real]:
    """Chebyshev points, which leave out the ends and the middle, where many of the functions are 0 / 0."""
    parts = [(1 - mp.cos(mp.pi * (i + 0.5) / GRID_POINTS)) / 2 for i in range(GRID_POINTS)]
    if span.singularity is None:
        return [span.low + (span.high - span.low) * part for part in parts]
    near, far = span.low - span.singularity, span.high - span.singularity
    return [span.singularity + near * (far / near) ** part for part in parts]


def level(span: Range, samples: Sequence[tuple[Real, Real, Real]]) -> Rational:
    """The approximation whose weighted error at each (x, value, weight) is of one size and alternates in sign."""
    denominator = [mp.mpf(1)]
    for _ in range(4 if span.denominator_degree else 1):  # the error's term is linear only for a known denominator
        rows = [
            [x**k for k in range(span.degree + 1)]
            + [-value * x**k for k in range(1, span.denominator_degree + 1)]
            + [(-1) ** i * mp.polyval(denominator[::-1], x) / weight]
            for i, (x, value, weight) in enumerate(samples)
        ]
        solution = list(mp.lu_solve(rows, [value for _, value, _ in samples]))
        denominator = [mp.mpf(1), *solution[span.degree + 1 : -1]]
    return Rational(solution[: span.degree + 1], denominator)


def peaks(errors: Sequence[Real], count: int) -> list[int]:
    """The positions of `count` extreme errors of alternating sign."""
    runs = groupby(range(len(errors)), key=lambda i: errors[i] > 0)
    found = [max(run, key=lambda i: abs(errors[i])) for _, run in runs]
    if len(found) < count:
        raise ArithmeticError("the error does not alternate")
    while len(found) > count:
        found.pop(0 if abs(errors[found[0]]) < abs(errors[found[-1]]) else -1)
    return found


def solve(fit: Fit, span: Range, digits: int) -> tuple[Rational, float]:
    """The best approximation with its coefficients rounded, and its error in units of 2^-digits."""
    samples = [(x, fit.function(x), abs(fit.weight(x))) for x in grid_of(span)]

    def errors_of(approximation: Rational) -> list[Real]:
        return [(approximation(x) - value) * weight for x, value, weight in samples]

    count = span.degree + span.denominator_degree + 2
    reference = [int((i + 0.4) * GRID_POINTS / count) for i in range(count)]
    for _ in range(MAX_ROUNDS):
        best = level(span, [samples[i] for i in reference])
        previous, reference = reference, peaks(errors_of(best), count)
        if reference == previous:
            break
    else:
        raise ArithmeticError(f"{fit.name} does not converge")
    best = Rational([rounded(c, digits) for c in best.numerator], [rounded(c, digits) for c in best.denominator])
    return best, float(max(abs(error) for error in errors_of(best)) * 2**digits)


def odd_series(name: str, function: Function, f32: Range | None, f64: Range | None) -> Fit:
    return Fit(
        name,
        f"{name}(r) = r + r^3 P(r^2)",
        lambda z: (function(mp.sqrt(z)) / mp.sqrt(z) - 1) / z,
        lambda z: z * mp.sqrt(z) / function(mp.sqrt(z)),
        f32,
        f64,
    )


def erfcx(a: Real) -> Real:
    return mp.erfc(a) * mp.exp(a * a)


def erf_inv_gain(y: Real) -> Real:
    """erf_inv(x) / x, where y = 1 - x^2."""
    x = mp.sqrt(1 - y)
    return mp.erfinv(x) / x


ERF_INV_TAIL = mp.mpf(2) ** -8
ERF_INV_EDGE_LOG = rounded(mp.sqrt(-mp.log(ERF_INV_TAIL)), DIGITS["f64"])


def erf_inv_centre(name: str, power: int, **ranges: Range) -> Fit:
    return Fit(
        name,
        f"erf_inv(x) / x = sqrt(pi) / 2 + x^2 P(v) / Q(v), where v^{power} = 1 - x^2",
        lambda v: (erf_inv_gain(v**power) - mp.sqrt(mp.pi) / 2) / (1 - v**power),
        lambda v: (1 - v**power) / erf_inv_gain(v**power),
        **ranges,
    )


def erf_inv_tail(name: str, variable: str, y_of: Function, distance: Function, **ranges: Range) -> Fit:
    return Fit(
        name,
        f"erf_inv(x) / x = erf_inv_edge + {variable}",
        lambda v: (erf_inv_gain(y_of(v)) - erf_inv_gain(ERF_INV_TAIL)) / distance(v),
        lambda v: distance(v) / erf_inv_gain(y_of(v)),
        **ranges,
    )


def fits() -> Iterator[Fit]:
    def both(low: Real, high: Real, f32: int, f64: int) -> tuple[Range, Range]:
        return Range(low, high, f32), Range(low, high, f64)

    ln2 = mp.ln2 * 1.0001  # a rounded quotient leaves a slightly larger remainder
    yield Fit(
        "expm1",
        "exp(r) - 1 = r + r^2 P(r)",
        lambda r: (mp.expm1(r) - r) / r**2,
        lambda r: r**2 / mp.expm1(r),
        *both(-ln2 / 2, ln2 / 2, 4, 9),
    )
    yield Fit(
        "tanh",
        "(1 - exp(-2 r)) / 2 = r + r^2 P(r)",
        lambda r: (-mp.expm1(-2 * r) / 2 - r) / r**2,
        lambda r: 2 * r**2 / mp.expm1(-2 * r),
        *both(-ln2 / 4, ln2 / 4, 4, 9),
    )

    root2 = mp.sqrt(2)
    yield Fit(
        "log1p",
        "log(1 + f) = f + f^2 P(f)",
        lambda f: (mp.log1p(f) - f) / f**2,
        lambda f: f**2 / mp.log1p(f),
        f32=Range(root2 / 2 - 1, root2 - 1, 7),
    )
    atanh_limit = ((root2 - 1) / (root2 + 1)) ** 2
    yield odd_series("atanh", mp.atanh, None, Range(0, atanh_limit, 6))
    yield Fit(
        "atanh_rest",
        "atanh(s) = s + s^3 / 3 + s^5 P(s^2)",
        lambda z: (mp.atanh(mp.sqrt(z)) / mp.sqrt(z) - 1 - z / 3) / z**2,
        lambda z: z**2,
        *both(0, atanh_limit, 2, 7),
    )

    yield Fit(
        "rsqrt",
        "1 / sqrt(1 - h) = 1 + h P(h), roughly for f64",
        lambda h: (1 / mp.sqrt(1 - h) - 1) / h,
        lambda h: h * mp.sqrt(1 - h),
        *both(-0.07, 0.07, 3, 2),
    )
    yield Fit("cbrt", "cbrt(v) = P(v), roughly", mp.cbrt, lambda v: 1 / mp.cbrt(v), *both(root2 / 4, 2 * root2, 4, 4))

    octant = (mp.pi / 4 * 1.006) ** 2
    yield odd_series("sin", mp.sin, *both(0, octant, 2, 5))
    yield Fit(
        "cos",
        "cos(r) = 1 + r^2 P(r^2)",
        lambda z: (mp.cos(mp.sqrt(z)) - 1) / z,
        lambda z: z / mp.cos(mp.sqrt(z)),
        *both(0, octant, 3, 6),
    )
    yield odd_series("tan", mp.tan, *both(0, octant, 6, 14))
    yield odd_series("atan", mp.atan, *both(0, 1, 7, 19))

    yield Fit(
        "erf",
        "erf(a) = a + a P(a^2)",
        lambda z: mp.erf(mp.sqrt(z)) / mp.sqrt(z) - 1,
        lambda z: mp.sqrt(z) / mp.erf(mp.sqrt(z)),
        *both(0, 1, 6, 11),
    )
    yield Fit(
        "erf_large",
        "erf(a) = 1 - P(a)^8",
        lambda a: mp.root(mp.erfc(a), 8),
        lambda a: 8 * mp.root(mp.erfc(a), 8) ** 7,
        f32=Range(1, 4, 6),
    )
    yield Fit(
        "erfc",
        "erfc(a) exp(a^2) = 1 / (1 + a + a P(a) / Q(a))",
        lambda a: (1 / erfcx(a) - 1) / a - 1,
        lambda a: a * erfcx(a),
        Range(0, 10.1, 4, 4, singularity=-2),
        Range(0, 27.3, 9, 9, singularity=-2),
    )
    yield erf_inv_centre("erf_inv_centre", 1, f32=Range(ERF_INV_TAIL, 1, 6, 7, singularity=0))
    yield erf_inv_centre("erf_inv_centre_root", 2, f64=Range(mp.sqrt(ERF_INV_TAIL), 1, 9, 11, singularity=0))
    yield erf_inv_tail(
        "erf_inv_tail_root",
        "(1 / 4 - v) P(v) / Q(v), where v^4 = 1 - x^2",
        lambda v: v**4,
        lambda v: 0.25 - v,
        f32=Range(mp.mpf(2) ** (-23 / 4), 0.25, 4, 4, singularity=0),
    )
    yield erf_inv_tail(
        "erf_inv_tail_log",
        "v P(v) / Q(v), where v = sqrt(-log(1 - x^2)) - erf_inv_edge_log",
        lambda v: mp.exp(-((v + ERF_INV_EDGE_LOG) ** 2)),
        lambda v: v,
        f64=Range(0, 3.65, 10, 10),
    )


def parts_of(value: Real, digits: Sequence[int]) -> list[Real]:
    """Numbers of so many binary digits each, whose sum approaches `value`."""
    parts: list[Real] = []
    for count in digits:
        parts.append(rounded(value - mp.fsum(parts), count))
    return parts


def two_over_pi_digits(bits: int, count: int) -> list[int]:
    """The digits of 2 / pi in base 2^bits. All but the first are at most half the base in magnitude."""
    digits = []
    with mp.workprec(bits * count + 64):
        rest = 2 / mp.pi
        for _ in range(count):
            digits.append(int(mp.nint(rest * 2**bits)))
            rest = rest * 2**bits - digits[-1]
    return digits


def table(name: str, columns: Sequence[Sequence[Real]]) -> str:
    lists = ("{" + ", ".join(repr(float(number)) for number in column) + "}" for column in columns)
    return f"inline constexpr Table {name}{{{', '.join(lists)}}};"


def describe(fit: Fit) -> str:
    numerators, denominators, notes = [], [], []
    for (dtype, digits), span in zip(DIGITS.items(), (fit.f32, fit.f64), strict=True):
        best, error = solve(fit, span, digits) if span else (Rational([], []), 0.0)
        numerators.append(best.numerator)
        denominators.append(best.denominator)
        if span:
            notes.append(f"/// {dtype}: on [{float(span.low):.4g}, {float(span.high):.4g}], within {error:.2g} u.")
    lines = [f"/// {fit.summary}.", *notes, table(f"{fit.name}_p", numerators)]
    if any(len(denominator) > 1 for denominator in denominators):
        lines.append(table(f"{fit.name}_q", denominators))
    return "\n".join(lines)


HEAD = """\
// The math functions' constants, written by tools/fit_polynomials.py. Coefficients start at the constant term.
// Errors are relative to the function's result, in units u of 2^-24 for f32 and 2^-53 for f64.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace accy::math {

struct Table {
  std::initializer_list<double> f32;
  std::initializer_list<double> f64;
};
"""


def main() -> None:
    print(HEAD)
    print("/// Two parts. The first has so few digits that its product with any exponent is exact.")
    print(table("ln2_parts", [parts_of(mp.ln2, (15, 24)), parts_of(mp.ln2, (41, 53))]))
    print(table("half_pi_parts", [parts_of(mp.pi / 2, [digits] * 3) for digits in DIGITS.values()]))
    print(table("third_parts", [parts_of(mp.mpf(1) / 3, [digits] * 2) for digits in DIGITS.values()]))
    print("\n/// 2 / pi in base 2^26. All digits but the first are at most half the base in magnitude.")
    print(f"inline constexpr int32_t two_over_pi[] = {{{', '.join(map(str, two_over_pi_digits(26, 45)))}}};")
    print("\n/// The value of 1 - x^2 below which erf_inv(x) is in its tails, and erf_inv(x) / x there.")
    print(f"inline constexpr double erf_inv_tail = {float(ERF_INV_TAIL)!r};")
    print(f"inline constexpr double erf_inv_edge = {float(erf_inv_gain(ERF_INV_TAIL))!r};")
    print(f"inline constexpr double erf_inv_edge_log = {float(ERF_INV_EDGE_LOG)!r};  // sqrt(-log(erf_inv_tail))")
    for fit in fits():
        print(f"\n{describe(fit)}")
    print("\n}  // namespace accy::math")


if __name__ == "__main__":
    main()
