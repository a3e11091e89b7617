// The math functions on f32 and f64, as arithmetic on Terms. docs/numerics.md lists their errors.
//
// A lane's result never depends on its neighbours, and only rare arguments take a branch.
#pragma once

#include "floats.hpp"

namespace accy::math {

/// A compound operation on f32 or f64 in terms of basic ones, or null for a basic one. `b` is the last operand.
/// `may_scale` allows kernel.scale, which changes no result.
Term expand(Code code, Term a, Term b, bool may_scale);

/// A number as the unrounded sum of two floats.
struct Pair {
  Term high;
  Term low;
};

// exponential.cpp
/// The low part must be null or small, or the high part so large that it decides the result.
Term exp(Pair x, bool may_scale);
/// factor * exp(-a^2), for an `a` that is at most a little past where the result reaches 0.
Term times_gaussian(Term factor, Term a);
Term expm1(Term x);
Term logistic(Term x);
Term tanh(Term x);

// logarithm.cpp
/// x = mantissa * 2^exponent, with a mantissa in [sqrt(1/2), sqrt(2)). Both are floats.
struct Scaled {
  Term mantissa;
  Term exponent;
};
/// For 0, infinity, NaN and negative numbers the exponent is their logarithm, and the mantissa finite.
Scaled decompose(Term x);
Term log(Term x);
Term log1p(Term x);

// power.cpp
Term rsqrt(Term x);
Term cbrt(Term x);
Term pow(Term x, Term y, bool may_scale);

// trigonometry.cpp
Term sin(Term x);
Term cos(Term x);
/// The same bits, and for a small angle in half the time. A core predicts the branch; threads would part at it.
Term sin_or_cos_of_scalar(Code code, Term x);
Term tan(Term x);
Term atan2(Term y, Term x);

// error_function.cpp
Term erf(Term x);
Term erfc(Term x);
Term erf_inv(Term x);

}  // namespace accy::math
