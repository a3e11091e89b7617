"""accy.Plan on NumPy's views."""

import accy
import ml_dtypes
import numpy as np
import pytest

ADD_MUL = [("add", 0, 1), ("mul", 2, 0)]
VIEWS = [
    lambda x: x[:20, :30],
    lambda x: x[:30, :20].T,
    lambda x: x[38::-2, ::-2],
    lambda x: x[3, :30],
    lambda x: np.broadcast_to(x[:20, :1], (20, 30)),
    lambda x: x[1, 2],
]


def numbers(seed, dtype=np.float64):
    return np.random.default_rng(seed).integers(-9, 9, (60, 60)).astype(dtype)


@pytest.mark.parametrize("dtype", [np.float64, np.int8, ml_dtypes.bfloat16])
def test_it_runs_into_views_and_leaves_the_rest(dtype):
    plan = accy.Plan([dtype, dtype], ADD_MUL, [3])
    for first, second, written in zip(VIEWS, VIEWS[::-1], VIEWS[:3] * 2, strict=True):
        a, b, got = first(numbers(0, dtype)), second(numbers(1, dtype)), numbers(2, dtype)
        expected = got.copy()
        written(expected)[...] = (a + b) * a
        out = written(got)
        assert plan(a, b, out=out) is out
        np.testing.assert_array_equal(got, expected)


def test_it_makes_outputs_in_the_order_of_its_input():
    steps = [("constant", 0.5, "float32"), ("lt", 0, 2), ("mul", 0, 1), ("convert", 4, np.int16)]
    plan = accy.Plan(["float32", "float32"], steps, [3, 5])
    for size in (40, 50):
        x = np.asfortranarray(numbers(0, np.float32)[:size])
        below, scaled = plan(x, 2.5)
        np.testing.assert_array_equal(below, x < 0.5, strict=True)
        np.testing.assert_array_equal(scaled, (x * 2.5).astype(np.int16), strict=True)
        assert scaled.flags.f_contiguous
    assert plan.layout_count == 1
    assert plan(np.empty((0, 3), np.float32), 1)[1].shape == (0, 3)


def test_an_output_may_overlap_the_inputs():
    x = numbers(0)
    expected = (x + x.T) * x
    accy.Plan([float, float], ADD_MUL, [3])(x, x.T, out=x)
    np.testing.assert_array_equal(x, expected)


@pytest.mark.parametrize(
    ("step", "error", "words"),
    [
        (("plus", 0, 0), accy.Error, "no operation 'accy.plus'"),
        (("add", 0, 7), accy.Error, "no value 7"),
        (("add", 0, -1), ValueError, "no value -1"),
        (("add", 0, 0.5), TypeError, "integer"),
        (("constant", 1), TypeError, "a value and a dtype"),
        (("constant", 1.5, int), ValueError, "no int64"),
        ("add", TypeError, "name and its operands"),
    ],
)
def test_a_bad_instruction_is_named(step, error, words):
    with pytest.raises(error, match=f"instruction 1: .*{words}"):
        accy.Plan([float], [("neg", 0), step], [1])


def test_an_output_that_cannot_be_written_in_place_is_refused():
    plan = accy.Plan([float], [("neg", 0)], [1])
    x = np.ones(4)
    for out in [[0.0] * 4, np.broadcast_to(x, 4), x.astype(">f8"), accy.array(x)]:
        with pytest.raises(TypeError, match="output 0 must be a writable array"):
            plan(x, out=out)
    with pytest.raises(accy.Error, match="output 0: expected elements of f64"):
        plan(x, out=np.ones(4, np.float32))
    with pytest.raises((TypeError, accy.Error), match="output 0"):
        plan(x, out=np.zeros(33, np.uint8)[1:].view(np.float64))
