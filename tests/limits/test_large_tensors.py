"""Tensors of more than 2^31 elements. Where a tensor is only a formula of its index, it costs no memory."""

import os

import accy
import numpy as np
import pytest
from testing import results_of

ROWS, COLUMNS = 2**16 + 3, 2**15 + 1
SIZE = ROWS * COLUMNS
PRIME = 127  # no wrong index that is off by a power of two gives the same element
PLACES = np.array([0, 5, 2**31 - 1, 2**31, 2**31 + 77, SIZE - 1])


@pytest.fixture(scope="module")
def jnp():
    import jax

    with jax.enable_x64():
        yield jax.numpy


def exported(function, *inputs):
    import jax

    return jax.jit(function).lower(*inputs).as_text()


def test_views_of_a_formula(jnp, backend):
    from jax import lax

    if backend == "interp":
        pytest.skip("the oracle computes every tensor whole")
    side = 2**20 + 1
    size = side * side
    places = np.array([1, 2**31, 2**32 + 5, size - 3])

    def views(places):
        x = lax.iota(np.int64, size) * 3
        return (
            x[places],
            lax.dynamic_slice(x, [places[2]], [9]),
            x[2**32 :: 2**36],
            x[::-1][places],
            x.reshape(side, side).T.ravel()[places],
            jnp.concatenate([x, -x])[places + size],
            jnp.pad(x, (2**32, 0), constant_values=7)[places],
            x.reshape(side, side)[-1].sum(),
        )

    expected = [
        3 * places,
        3 * (places[2] + np.arange(9)),
        3 * np.arange(2**32, size, 2**36),
        3 * (size - 1 - places),
        3 * (places % side * side + places // side),
        -3 * places,
        np.where(places < 2**32, 7, 3 * (places - 2**32)),
        3 * np.arange(size - side, size).sum(),
    ]
    results = results_of(exported(views, places), [places], "--backend", backend)
    for got, want in zip(results, expected, strict=True):
        np.testing.assert_array_equal(got, want)


@pytest.fixture(scope="module")
def x():
    """Element i is i % PRIME."""
    if not os.environ.get("ACCY_TEST_FULL"):
        pytest.skip("takes 9 GB; make test-full runs it")
    return np.tile(np.arange(PRIME, dtype=np.int8), SIZE // PRIME + 1)[:SIZE]


def result_of(function, *inputs):
    return np.asarray(accy.compile(exported(function, *inputs), cache=False)(*inputs)[0])


def assert_repeats(array, period):
    whole = array.size // period.size * period.size
    for part in np.array_split(array[:whole].reshape(-1, period.size), 64):
        assert (part == period).all()
    assert (array[whole:] == period[: array.size - whole]).all()


def test_elementwise(jnp, x):
    assert_repeats(result_of(lambda x: x * x + 1, x), x[:PRIME] * x[:PRIME] + 1)


def test_reduce(jnp, x):
    total = SIZE // PRIME * sum(range(PRIME)) + sum(range(SIZE % PRIME))
    assert result_of(lambda x: x.sum(dtype=np.int64), x) == total
    matrix = x.reshape(ROWS, COLUMNS)
    for axis in range(2):
        got = result_of(lambda m, axis=axis: m.sum(axis, dtype=np.int32), matrix)
        np.testing.assert_array_equal(got[-3:], (matrix[-3:] if axis else matrix[:, -3:]).sum(axis))
        assert got.sum(dtype=np.int64) == total


def test_argmax(jnp, x):
    x[PLACES[4:]] = PRIME
    try:
        assert result_of(jnp.argmax, x) == PLACES[4]
    finally:
        x[PLACES[4:]] = PLACES[4:] % PRIME


def test_gather_and_slice(jnp, x):
    np.testing.assert_array_equal(result_of(lambda x, i: x[i], x, PLACES), PLACES % PRIME)
    np.testing.assert_array_equal(result_of(lambda x: x[2**31 - 9 :: 3], x), x[2**31 - 9 :: 3])
    rows = np.array([ROWS - 1, 1], np.int32)  # each index fits 32 bits, but not its offset
    matrix = x.reshape(ROWS, COLUMNS)
    np.testing.assert_array_equal(result_of(lambda m, i: m[i], matrix, rows), matrix[rows])


def test_scatter(jnp, x):
    got = result_of(lambda x, i: x.at[i].add(-PRIME), x, PLACES)
    np.testing.assert_array_equal(np.flatnonzero(got < 0), PLACES)
    np.testing.assert_array_equal(got[PLACES], PLACES % PRIME - PRIME)


def test_transpose(jnp, x):
    got = result_of(jnp.transpose, x.reshape(ROWS, COLUMNS))
    for first in range(PRIME):
        assert (got[first::PRIME] == ((first + np.arange(ROWS) * COLUMNS) % PRIME).astype(np.int8)).all()


def test_scan(jnp, x):
    period = np.cumsum(x[: 256 * PRIME], dtype=np.int8)  # after which the sum has wrapped to 0
    assert_repeats(result_of(lambda x: jnp.cumsum(x, dtype=np.int8), x), period)
