"""accy.Array: what it is made from, and how other libraries read it."""

import array
import copy
import ctypes
import gc
import pickle

import accy
import numpy as np
import pytest
from testing import DTYPES, A, assert_same, sample


@pytest.mark.parametrize("element", DTYPES)
@pytest.mark.parametrize("shape", [(), (0, 3), (2, 3, 4)])
def test_round_trip(element, shape):
    want = sample(element, shape)
    x = accy.array(want)
    assert (x.shape, x.dtype, x.ndim, x.size, x.nbytes) == (want.shape, want.dtype, want.ndim, want.size, want.nbytes)
    assert x.block_until_ready() is x
    assert_same(x, want)
    assert_same(accy.array(x, backend="interp"), want)
    assert_same(accy.array(want.T), want.T)


@pytest.mark.parametrize(
    ("source", "want"),
    [
        (np.float16(1.5), np.float16(1.5)),
        (DTYPES["bf16"](3), DTYPES["bf16"](3)),
        (np.True_, np.True_),
        (2.5, np.float64(2.5)),
        ([[1, 2], [3, 4]], np.array([[1, 2], [3, 4]])),
        (A.astype(">f4"), A),
        (np.frombuffer(b"\0" + A.tobytes(), np.float32, offset=1), A.ravel()),
        (np.array([(1, 2), (3, 4)], "u1,f4")["f1"], np.float32([2, 4])),
        (array.array("h", [1, -2]), np.int16([1, -2])),
        (b"ab", np.uint8([97, 98])),
        (memoryview(A)[::-1], A[::-1]),
    ],
)
def test_sources(source, want):
    assert_same(accy.array(source), want)


@pytest.mark.parametrize("source", [None, "text", object(), A.astype(np.clongdouble), np.zeros(2, "M8[s]")])
def test_other_elements_are_refused(source):
    with pytest.raises(TypeError, match="accy takes arrays of"):
        accy.array(source)


def test_array_copies():
    source = A.copy()
    x = accy.array(source)
    source[...] = 0
    assert_same(x, A)


@pytest.mark.parametrize("element", ["f32", "bf16"])
def test_numpy_shares_the_memory_read_only_and_keeps_it_alive(element):
    want = sample(element, (100,))
    x = accy.array(want)
    view = np.asarray(x)
    assert np.shares_memory(view, np.asarray(x, copy=False))
    assert not view.flags.writeable
    assert not np.shares_memory(view, np.array(x))
    assert_same(np.asarray(x, np.float64), want.astype(np.float64))
    del x
    gc.collect()
    others = [accy.array(np.zeros_like(want)) for _ in range(10)]
    assert_same(view, want)
    assert not any(np.shares_memory(view, np.asarray(other)) for other in others)


def test_dlpack_and_the_buffer_protocol():
    x = accy.array(A)
    assert x.__dlpack_device__() == (1, 0)
    assert_same(np.from_dlpack(x), A)
    assert np.shares_memory(np.from_dlpack(x), np.asarray(x))
    view = memoryview(x)
    assert (view.format, view.shape, view.readonly, view.tobytes()) == ("f", (2, 3), True, A.tobytes())
    with pytest.raises(TypeError, match="not writable"):
        ctypes.c_float.from_buffer(x)


def test_a_consumer_of_dlpack_may_ask_for_a_copy():
    x = accy.array(A)
    copied = np.from_dlpack(x, copy=True)
    assert_same(copied, A)
    assert copied.flags.writeable and not np.shares_memory(copied, np.asarray(x))
    assert np.shares_memory(np.from_dlpack(x, device="cpu", copy=False), np.asarray(x))


def test_one_element_is_a_number():
    assert (float(accy.array(2.5)), int(accy.array([7])), bool(accy.array(False))) == (2.5, 7, False)
    with pytest.raises(ValueError):
        bool(accy.array(A))


def test_repr():
    assert repr(accy.array(A, backend="interp")) == "accy.Array(shape=(2, 3), dtype=float32, backend='interp')"
    assert str(accy.array(A)) == str(A)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_it_is_copied_and_pickled(duplicate):
    elements = sample("bf16", (2, 3))
    restored = duplicate(accy.array(elements, backend="interp"))
    assert restored.backend == "interp"
    assert_same(restored, elements)


@pytest.mark.parametrize("make", [accy.Array, accy.Program])
def test_there_are_no_empty_objects(make):
    with pytest.raises(TypeError):
        make()
