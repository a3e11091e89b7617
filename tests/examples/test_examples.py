"""The example plugins, used as a stranger's would be."""

import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from testing import BUILD, DTYPES, ROOT, assert_same, compile_c, results_of, run_host

EXAMPLES = ROOT / "sdk/examples"
BLEND = (EXAMPLES / "dialect/blend.mlir").read_text()
IMAGE = ["--plugin", BUILD / "lib/examples/libimage.so"]
HISTOGRAM = ["--plugin", BUILD / "lib/examples/libhistogram.so"]
C_BACKEND = BUILD / "lib/examples/libc-backend.so"
TWO_MIRRORS = re.sub(r" *%back = .*\n", "", BLEND).replace("%back", "%blended")


@pytest.fixture(scope="module")
def reciprocal(tmp_path_factory):
    return ["--plugin", compile_c(EXAMPLES / "pass/reciprocal.c", tmp_path_factory.mktemp("pass") / "libreciprocal.so")]


def division(element, divisor, count=8):
    tensor = f"tensor<{count}x{element}>"
    return f"""func.func @main(%x: {tensor}) -> {tensor} {{
      %c = stablehlo.constant dense<{divisor}> : {tensor}
      %y = stablehlo.divide %x, %c : {tensor}
      return %y : {tensor}
    }}"""


def test_the_pass_rewrites_its_example(reciprocal):
    program = EXAMPLES / "pass/divide.mlir"
    assert run_host("opt", program).count('"accy.div"') == 2
    for command in [["opt", program, "--pass", "reciprocal"], ["compile", program, "--emit", "tensor"]]:
        text = run_host(*command, *reciprocal)
        assert (text.count('"accy.div"'), text.count('"accy.mul"')) == (1, 1)
    assert "  pass reciprocal\n" in run_host("plugins", *reciprocal)


@pytest.mark.parametrize(
    ("element", "divisor", "rewritten"),
    [
        ("f32", "-0.25", True),
        ("f64", "1024.0", True),
        ("bf16", "2.0", True),
        ("f16", "16384.0", True),
        ("f16", "32768.0", False),
        ("f32", "0x00000001", False),
        ("f32", "0x7F800000", False),
        ("f32", "0.0", False),
        ("f32", "6.0", False),
        ("f32", "[2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 3.0]", False),
        ("i32", "1073741824", False),
    ],
)
def test_the_pass_takes_only_exact_reciprocals(reciprocal, element, divisor, rewritten):
    text = run_host("opt", "-", "--pass", "reciprocal", *reciprocal, input=division(element, divisor))
    assert ('"accy.mul"' in text, '"accy.div"' in text) == (rewritten, not rewritten)


@pytest.mark.parametrize(("element", "divisor"), [("f16", -8.0), ("bf16", 0.5), ("f32", 8.0), ("f64", -0.125)])
def test_the_pass_keeps_every_bit(reciprocal, backend, element, divisor):
    dtype = np.dtype(DTYPES[element])
    bits = np.dtype(f"u{dtype.itemsize}")
    infinity = np.array(np.inf, dtype).view(bits)
    # Zero and subnormals, whose quotients round; then floats of every size, up to infinity.
    x = np.append(np.arange(64, dtype=bits), infinity - infinity // 61 * np.arange(61, dtype=bits)).view(dtype)
    program = run_host("opt", "-", "--pass", "reciprocal", *reciprocal, input=division(element, divisor, len(x)))
    (got,) = results_of(program, [x], "--backend", backend)
    with np.errstate(over="ignore"):
        assert_same(got.view(dtype), x / dtype.type(divisor))


@pytest.mark.parametrize("program", [BLEND, TWO_MIRRORS], ids=["three mirrors", "two mirrors"])
def test_the_dialect_runs_on_every_backend(backend, program):
    a, b = np.random.default_rng(0).random((2, 6, 40, 3), np.float32)
    (got,) = results_of(program, [a, b], "--backend", backend, *IMAGE)
    blended = np.sqrt(a + np.float32(0.25) * (b - a))
    assert_same(got, blended if program == BLEND else blended[:, ::-1])


def test_a_program_gives_an_image_as_its_tensor(backend):
    program = BLEND.replace("(%root) : (tensor<6x40x3xf32>)", "(%a_mirrored) : (!image.rgb<6x40>)")
    a, b = np.random.default_rng(0).random((2, 6, 40, 3), np.float32)
    run_host("compile", "-", "-o", "saved.accy", "--backend", backend, *IMAGE, input=program)
    assert "tensor<6x40x3xf32>" in run_host("run", "saved.accy", "--random-inputs", "--backend", backend, *IMAGE)
    assert_same(results_of(program, [a, b], "--backend", backend, *IMAGE)[0], a[:, ::-1])


@pytest.mark.parametrize(("program", "left"), [(BLEND, 0), (TWO_MIRRORS, 1)], ids=["three", "two"])
def test_the_dialects_rules_remove_mirrors(program, left):
    printed = subprocess.run(
        [BUILD / "bin/accy-host", "compile", "-", "--emit", "tensor", "--print-after-each", *IMAGE],
        input=program,
        capture_output=True,
        text=True,
    )
    after_rules = printed.stderr.split("// after ")[1]
    assert after_rules.startswith("accy-choir-dialects\n") and after_rules.count('"image.mirror"') == left
    assert "image" not in printed.stdout


@pytest.mark.parametrize("target", [["--backend=cpu"], ["--backend=cuda", "--target=sm_90"]])
def test_the_dialect_fuses_with_its_neighbours(target):
    text = run_host("compile", "-", "--emit", "kernel", *target, *IMAGE, input=TWO_MIRRORS)
    assert (text.count('"kernel.func"'), text.count('"plan.launch"')) == (1, 1)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("0.25 : f32", "1.5 : f32", 7, "from 0 to 1"),
        ("0.25 : f32", '"half"', 7, "must be a float"),
        ("x3xf32", "x3xi32", 4, "needs a tensor<HEIGHTxWIDTHx3xf32>"),
        ("rgb<6x40>", "rgb<6x040>", 2, "the type !image.rgb<6x040> is wrong: its size must be HEIGHTxWIDTH"),
        ("rgb<6x40>", "rgb<6x41>", 4, "must be !image.rgb<6x40>"),
        ("image.rgb", "image.grey", 2, "the dialect 'image' does not have it"),
    ],
)
def test_the_dialect_verifies_its_operations_and_type(old, new, line, cause):
    message = run_host("opt", "-", *IMAGE, input=BLEND.replace(old, new), status=1)
    assert f"<stdin>:{line}:" in message and cause in message


def test_stablehlo_cannot_compute_with_an_image():
    program = """func.func @main(%x: tensor<2x2x3xf32>) -> tensor<2x2x3xf32> {
      %image = stablehlo.custom_call @image.from_tensor(%x) : (tensor<2x2x3xf32>) -> tensor<2x2x3xf32>
      %y = stablehlo.add %image, %x : tensor<2x2x3xf32>
      return %y : tensor<2x2x3xf32>
    }"""
    message = run_host("opt", "-", *IMAGE, input=program, status=1)
    assert "<stdin>:3:" in message and "!image.rgb<2x2>" in message


FROM_JAX = """
import sys, accy, numpy as np
from image import ghost

accy.load_plugin(sys.argv[1])
x = np.random.default_rng(0).random((5, 33, 3), np.float32)
squares = x * x
for backend in ["interp", "cpu", "cuda"]:
    got = np.asarray(accy.jit(ghost, backend=backend)(x))
    assert (got == squares + np.float32(0.25) * (squares[:, ::-1] - squares) + 1).all(), backend
"""


def test_jax_calls_the_dialect(monkeypatch, standin_driver):
    monkeypatch.setenv("PYTHONPATH", f"{BUILD}/python:{EXAMPLES}/dialect")
    subprocess.run([sys.executable, "-B", "-c", FROM_JAX, IMAGE[1]], check=True)


def test_without_the_dialect_its_operation_is_named():
    assert "image.from_tensor" in run_host("run", "-", "--random-inputs", input=BLEND, status=1).splitlines()[0]
    only_the_type = '"core.func"() ({^bb0(%a: !image.rgb<1x1>): "core.yield"() : () -> ()}) {name = "main"} : () -> ()'
    assert "provides the type !image.rgb<1x1>" in run_host("run", "-", input=only_the_type, status=1)


@pytest.mark.parametrize("threads", ["1", "3"])
def test_the_handler_counts(threads):
    program = (EXAMPLES / "handler/squares.mlir").read_text()
    x = np.random.default_rng(0).normal(size=1000).astype(np.float32)
    x[:2] = np.nan, np.inf
    (got,) = results_of(program, [x], *HISTOGRAM, "--threads", threads)
    assert_same(got, np.histogram(x[2:] * x[2:], 4, (0, 1))[0].astype(np.int32))
    wrong = program.replace("low = 0.0", "low = 2.0")
    assert "'low' must be below" in run_host("compile", "-", "--report", *HISTOGRAM, input=wrong, status=1)


SUITE_SAMPLE = "carried values*,loops nest*,a case takes*,conversions round*,reductions give*,dots give*,arg max*"


def test_the_c_backend_passes_the_backend_suite(monkeypatch):
    """Each program takes a run of the compiler, so only `make test-full` has them all."""
    monkeypatch.setenv("ACCY_PLUGIN_PATH", str(C_BACKEND))
    monkeypatch.setenv("ACCY_TEST_BACKENDS", "c")
    sample = [] if os.environ.get("ACCY_TEST_FULL") else [SUITE_SAMPLE]
    done = subprocess.run([BUILD / "bin/test-backends", *sample], capture_output=True, text=True)
    assert done.returncode == 0 and "All tests passed" in done.stdout, done.stdout


def test_the_c_backend_reports_its_compiler_and_leaves_no_files(monkeypatch):
    os.mkdir("temporary")
    monkeypatch.setenv("TMPDIR", os.path.abspath("temporary"))
    command = ["run", EXAMPLES / "pass/divide.mlir", "--random-inputs", "--backend", "c", "--plugin", C_BACKEND]
    assert "result 1" in run_host(*command)
    assert "cannot run 'absent'" in run_host(*command, "--plugin-option", "c.compiler=absent", status=1)
    assert "'cc' failed" in run_host(*command, "--plugin-option", "c.level=wrong", status=1)
    assert not list(Path("temporary").iterdir())
