"""Past each limit of docs/reliability.md the refusal is clear, and fits under a cap on memory and processor time."""

import io
import os
import resource
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from accy import ErrorCode
from testing import BUILD, run_host


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def giving(shape, operation, before=""):
    tensor = f"tensor<{shape}>"
    return f"func.func @main() -> {tensor} {{\n{before}\n%r = {operation} : {tensor}\nreturn %r : {tensor}\n}}\n"


def calls(depth, fan_out, innermost):
    """Each function calls the next so many times."""
    text = giving("f32", "stablehlo.abs %x", "%x = stablehlo.constant dense<2.0> : tensor<f32>\nCALLS")
    for level in range(depth):
        text = text.replace("CALLS", f"call @f{level}(%x) : (tensor<f32>) -> ()\n" * fan_out)
        text += f"func.func @f{level}(%x: tensor<f32>) {{\nCALLS\nreturn\n}}\n"
    return text.replace("CALLS", innermost)


def doubling_types(count):
    aliases = "".join(f"!t{i + 1} = (!t{i}, !t{i}) -> ()\n" for i in range(count))
    return f"!t0 = f32\n{aliases}func.func @main() {{ return }}"


ONE = "stablehlo.constant dense<1>"
IOTA = "stablehlo.iota dim = 0"
WIDE = f"stablehlo.optimization_barrier {', '.join(['%x'] * 1000)} : {', '.join(['tensor<f32>'] * 1000)}"
PADDED = "stablehlo.pad %x, %z, low = [9223372036854775807], high = [9223372036854775807], interior = [0]"
TOO_LONG = "more than 5000000 operations"

# Each gives the program, the error's code and some of its words.
REFUSED = {
    "regions": ("func.func @main() {" + '"stablehlo.case"() ({' * 100_000, ErrorCode.LIMIT, "more than 256 levels"),
    "attributes": ("module attributes {a = " + "[" * 100_000, ErrorCode.LIMIT, "more than 256 levels"),
    "tuples": (f"func.func @f(%a: {'tuple<' * 10_000}{'>' * 10_000}) {{ return }}", ErrorCode.LIMIT, "more than 256"),
    "aliases": (doubling_types(100), ErrorCode.LIMIT, "more than 64 MiB"),
    "rank": (giving("1x" * 65 + "i8", ONE), ErrorCode.LIMIT, "at most 64"),
    "bytes": (giving("4294967296x4294967296xi8", ONE), ErrorCode.LIMIT, "over 2^62 bytes"),
    "padding": (
        giving("1xi8", PADDED, f"%x = {ONE} : tensor<3xi8>\n%z = {ONE} : tensor<i8>").replace(
            "[0] :", "[0] : (tensor<3xi8>, tensor<i8>) ->"
        ),
        ErrorCode.INVALID_PROGRAM,
        "padding of dimension 0 is too large",
    ),
    "deep_calls": (calls(1000, 1, ""), ErrorCode.LIMIT, "more than 200 deep"),
    "doubling_calls": (calls(100, 2, ""), ErrorCode.LIMIT, TOO_LONG),
    "calls_of_a_long_formula": (calls(18, 2, "chlo.zeta %x, %x : tensor<f32>"), ErrorCode.LIMIT, TOO_LONG),
    "calls_of_many_operands": (calls(20, 2, WIDE), ErrorCode.LIMIT, TOO_LONG),
    "huge_splat": (giving(f"{2**61}xi8", ONE), ErrorCode.OUT_OF_MEMORY, "out of memory"),
    "huge_iota": (giving(f"{2**28}x{2**28}xf32", IOTA), ErrorCode.OUT_OF_MEMORY, "out of memory"),
    "over_the_cap": (giving(f"{2**31}xi8", IOTA), ErrorCode.OUT_OF_MEMORY, "out of memory"),
}

RUN_IN_PYTHON = """
import sys, accy
for path in sys.argv[2:]:
    try:
        accy.compile(open(path).read(), sys.argv[1])()
        print(0)
    except accy.Error as error:
        print(int(error.code), error.message)
"""
EMBEDDERS = {"c": [BUILD / "bin/run-in-c"], "python": [sys.executable, "-c", RUN_IN_PYTHON]}


def embedded(language, *arguments):
    environment = {**os.environ, "PYTHONPATH": str(BUILD / "python"), "OPENBLAS_NUM_THREADS": "1"}
    command = [*EMBEDDERS[language], *arguments]
    return subprocess.check_output(command, env=environment, preexec_fn=capped, text=True, timeout=120).splitlines()


def refusal(*arguments, **options):
    return run_host(*arguments, status=1, preexec_fn=capped, **options)


@pytest.mark.parametrize("name", REFUSED)
def test_on_the_command_line(name):
    text, _, words = REFUSED[name]
    assert words in refusal("run", "-", input=text)


@pytest.mark.parametrize("backend", ["cpu", "interp"])
@pytest.mark.parametrize("language", EMBEDDERS)
def test_an_embedder_gets_each_error_and_goes_on(language, backend):
    texts = {name: row[0] for name, row in REFUSED.items()} | {"sound": giving("1x" * 64 + "i8", ONE)}
    for name, text in texts.items():
        Path(f"{name}.mlir").write_text(text)
    *refusals, last = embedded(language, backend, *(f"{name}.mlir" for name in texts))
    for line, (_, code, words) in zip(refusals, REFUSED.values(), strict=True):
        assert line.startswith(f"{code:d} ") and words in line
    assert last == "0"


@pytest.mark.parametrize("target", [["--backend=cpu"], ["--backend=cuda", "--target=sm_90"]])
def test_compile_time_does_not_grow_with_an_extent(target):
    huge = f"tensor<{2**59 + 1}xf32>"
    text = f"""func.func @main(%x: {huge}, %z: tensor<f32>) -> tensor<f32> {{
      %r = stablehlo.reduce(%x init: %z) applies stablehlo.add across dimensions = [0]
        : ({huge}, tensor<f32>) -> tensor<f32>
      return %r : tensor<f32>
    }}"""
    assert "plan.launch" in run_host("compile", "-", "--emit=kernel", *target, input=text, preexec_fn=capped)


@pytest.fixture
def huge_file():
    with open("huge", "wb") as file:
        file.truncate(5 << 30)  # it takes no room on the disk
    yield "huge"
    os.remove("huge")


def test_a_huge_or_endless_file(huge_file):
    assert "huge: a program may have at most 4 GiB" in refusal("run", huge_file)
    assert "/dev/zero: this is a device" in refusal("run", "/dev/zero")
    assert "not a .npy file" in refusal("run", "-", "--input=/dev/zero", input=IDENTITY)
    for line in embedded("c", "cpu", huge_file, "/dev/zero"):
        assert line.endswith("it is not a .accy file")


def endless_pipe(**options):
    with subprocess.Popen(["cat", "/dev/zero"], stdout=subprocess.PIPE) as writer:
        return run_host("run", "-", stdin=writer.stdout, status=1, **options)


def test_an_endless_pipe_under_a_cap():
    message = endless_pipe(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (128 << 20, 128 << 20)))
    assert "<stdin>: out of memory" in message


@pytest.mark.skipif(not os.environ.get("ACCY_TEST_FULL"), reason="takes 4 GiB; make test-full runs it")
def test_an_endless_pipe():
    assert "at most 4 GiB" in endless_pipe()


IDENTITY = """"core.func"() ({
^bb0(%x: tensor<?x?xf32>):
  "core.yield"(%x) : (tensor<?x?xf32>) -> ()
}) {name = "main"} : () -> ()"""


@pytest.mark.parametrize(
    ("shape", "from_a_file", "from_a_pipe"),
    [
        ((2**40, 2**40), "is too large", "is too large"),
        ((2**20, 2**20), "takes 4398046511104 bytes, but it has only 8", "out of memory for an array"),
        ((2**13, 2**13), "but it has only 8", "but it has only 8"),
    ],
)
def test_a_npy_header_that_promises_too_much(shape, from_a_file, from_a_pipe):
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": "<f4", "fortran_order": False, "shape": shape})
    Path("x.npy").write_bytes(header.getvalue() + bytes(8))
    Path("p.mlir").write_text(IDENTITY)
    assert from_a_file in refusal("run", "p.mlir", "--input=x.npy")
    with subprocess.Popen(["cat", "x.npy"], stdout=subprocess.PIPE) as writer:
        assert from_a_pipe in refusal("run", "p.mlir", "--input=-", stdin=writer.stdout)
