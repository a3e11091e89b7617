// A Householder reflector, I - tau v adjoint(v), with LAPACK's signs.
#pragma once

#include "strips.hpp"

namespace accy::linalg::kernels {

struct Reflector {
  Number tau;
  Term beta;  // the real number that its adjoint leaves of the column, with zeros below it
};

/// Of the rows of a column from `begin` up to `end`. It puts v in their place, which starts with 1.
Reflector make_reflector(const Job& job, const Matrix& like, const View& column, Term begin, int64_t end);

}  // namespace accy::linalg::kernels
