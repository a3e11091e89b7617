"""accy-host reads what NumPy writes and writes what NumPy would, and names what is wrong with other files."""

import io
import pickle
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from testing import DTYPES, A, assert_same, identity, run_host, sample, type_of


def saved(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, np.asarray(array), version)
    return file.getvalue()


def with_header(header, elements=b""):
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header.encode() + elements


def pass_through(files, types, backend="interp", **options):
    for index, data in enumerate(files):
        Path(f"in{index}.npy").write_bytes(data)
    inputs = [f"--input=in{index}.npy" for index in range(len(files))]
    return run_host("run", "-", *inputs, "--output-dir=out", "--backend", backend, input=identity(*types), **options)


@pytest.mark.parametrize("element", DTYPES)
def test_every_layout_comes_back_as_numpy_saves_it(element, backend):
    cube = sample(element, (2, 3, 4))
    swapped = cube.byteswap().view(cube.dtype.newbyteorder())
    plain = [sample(element, shape) for shape in [(), (1,), (5,), (0,), (3, 0, 2)]]
    files = [saved(array) for array in [*plain, np.asfortranarray(cube), swapped, np.asfortranarray(swapped)]]
    files += [saved(cube, version) for version in [(1, 0), (2, 0), (3, 0)]]
    expected = plain + [cube] * 6
    pass_through(files, map(type_of, expected), backend)
    for index, want in enumerate(expected):
        data = Path(f"out/{index}.npy").read_bytes()
        assert data.split(b"}")[0][10:] == saved(want.view("V1") if "f8" in element else want).split(b"}")[0][10:]
        assert (len(data) - want.nbytes) % 64 == 0
        assert_same(np.load(f"out/{index}.npy").view(want.dtype), want)


@pytest.mark.parametrize("element", ["f8E4M3FN", "f8E5M2"])
def test_opaque_bytes_serve_as_either_f8(element):
    pass_through([saved(sample(element, (3,)).view("V1"))], [f"3x{element}"], "interp")
    assert_same(np.load("out/0.npy").view(DTYPES[element]), sample(element, (3,)))


def test_a_large_file_through_a_pipe():
    array = sample("i32", (3_000_000,))
    Path("p.mlir").write_text(identity(type_of(array)))
    np.save("x.npy", array)
    with subprocess.Popen(["cat", "x.npy"], stdout=subprocess.PIPE) as writer:
        run_host("run", "p.mlir", "--input", "-", "--output-dir", "out", stdin=writer.stdout)
    assert_same(np.load("out/0.npy"), array)


@pytest.mark.parametrize(
    ("data", "want"),
    [
        (with_header('{"shape":(2L,3L),"fortran_order":False,u"descr":"f4"}\n', A.tobytes()), A),
        (saved(np.array([0, 2, 255], np.uint8).view(np.bool_)), np.array([False, True, True])),
        (saved(sample("bf16", (3,)).view("V2")), sample("bf16", (3,))),
    ],
    ids=["another writer", "wide booleans", "bf16 loaded and saved again"],
)
def test_less_usual_files(data, want):
    pass_through([data], [type_of(want)])
    assert_same(np.load("out/0.npy").view(want.dtype), want)


def test_the_other_names_that_numpy_has_for_a_type():
    names = [*"?bBhHiIlLqQefdFD", "<f", "=d", "bool", "int8", "uint64", "float16", "complex128"]
    files = [with_header(f"{{'descr': '{name}', 'fortran_order': False, 'shape': ()}}", b"\1" * 16) for name in names]
    expected = [np.load(io.BytesIO(data)) for data in files]
    pass_through(files, map(type_of, expected))
    for index, want in enumerate(expected):
        assert_same(np.load(f"out/{index}.npy"), want)


def archive():
    file = io.BytesIO()
    np.savez(file, A)
    return file.getvalue()


BAD_FILES = {
    "the file is empty": b"",
    "truncated: it ends inside": saved(A)[:40],
    "takes 24 bytes, but it has only 23": saved(A)[:-1],
    ".npz": archive(),
    "not a .npy file": pickle.dumps(A),
    "pickled Python objects": saved(A.astype(object)),
    "complex numbers": saved(A.astype(np.clongdouble)),
    "strings": saved(np.array(["a"])),
    "structured": saved(np.zeros(2, [("x", "f4")])),
    "'<f16'": with_header("{'descr': '<f16', 'fortran_order': False, 'shape': (2, 3)}"),
    "version 4.0": saved(A).replace(b"Y\1\0", b"Y\4\0"),
    "claims 4294967295 bytes": b"\x93NUMPY\2\0\xff\xff\xff\xff",
    "expected an extent": saved(A).replace(b"(2, 3)", b"(2,-3)"),
    "expected a ',' after the only extent": saved(A).replace(b"(2, 3)", b"(   6)"),
    "expected only spaces after the '}'": saved(A).replace(b"v\0{", b"z\0{") + bytes(4),
    "expected True or False": saved(A).replace(b"False", b"Maybe"),
    "expected the key 'shape'": with_header("{'descr': '<f4', 'fortran_order': False}"),
    "expected a string": with_header("{'descr"),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_named_with_the_cause(cause):
    message = pass_through([BAD_FILES[cause]], ["2x3xf32"], status=1)
    assert message.startswith("accy-host: in0.npy: ")
    assert cause in message
    assert not Path("out").exists()
