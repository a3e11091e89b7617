"""Bad programs, inputs and destinations: each gets a clear error, and leaves earlier results as they were."""

import ctypes
import os
import resource
import select
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from testing import HOST, SUM_AND_PRODUCT, A, B, assert_same, identity, input_options, results_of, run_host

OLD = {"0.npy": b"old 0", "1.npy": b"old 1"}


def contents():
    return {path.name: path.read_bytes() for path in Path("out").iterdir() if path.is_file()}


@pytest.fixture(autouse=True)
def earlier_results(scratch_folder):
    os.mkdir("out")
    for name, data in OLD.items():
        Path("out", name).write_bytes(data)


def failure(program, *options, **keywords):
    Path("p.mlir").write_text(program)
    before = contents()
    message = run_host("run", "p.mlir", "--output-dir", "out", *options, status=1, **keywords)
    assert contents() == before
    return message


@pytest.mark.parametrize(
    ("old", "new", "causes"),
    [
        ("multiply %a, %b", "multiply %a %b", ["expected"]),
        ("multiply %a, %b", "multiply %a, %missing", ["missing"]),
        ("multiply %a, %b : tensor<2x3xf32>", "multiply %a, %b : tensor<2x4xf32>", ["2x3xf32", "2x4xf32"]),
        ("stablehlo.multiply", "stablehlo.frobnicate", ["stablehlo.frobnicate"]),
    ],
)
def test_a_bad_program_gives_the_place_the_cause_and_the_line(old, new, causes):
    program = SUM_AND_PRODUCT.replace(old, new)
    first, *rest = failure(program, "--random-inputs").splitlines()
    name, line, column, cause = first.removeprefix("accy-host: ").split(":", 3)
    assert (name, line) == ("p.mlir", "3")
    assert int(column) > 0
    assert all(part in cause for part in causes)
    assert program.splitlines()[2].strip() in rest[0]


@pytest.mark.parametrize("text", ["", "hello", "\0\1\2", SUM_AND_PRODUCT[:150]])
def test_a_file_that_is_no_program(text):
    assert "p.mlir" in failure(text)


def test_unreadable_files():
    assert "absent.mlir: No such file" in run_host("run", "absent.mlir", status=1)
    assert "out: Is a directory" in run_host("run", "out", status=1)
    assert "absent.npy: No such file" in failure(identity("f32"), "--input", "absent.npy")


def test_a_program_as_windows_saves_it():
    assert_same(results_of("\ufeff" + SUM_AND_PRODUCT.replace("\n", "\r\n"), [A, B])[0], A + B)


@pytest.mark.parametrize(
    ("wrong", "actual"), [(B.T, "3x2xf32"), (B.astype(np.float64), "2x3xf64"), (B.ravel(), "6xf32"), (B[0, 0], "f32")]
)
def test_a_wrong_input_gives_the_expected_and_the_actual_type(wrong, actual):
    message = failure(SUM_AND_PRODUCT, *input_options(A, wrong))
    assert f"in1.npy: input 1 must be a tensor<2x3xf32>, but the file holds a tensor<{actual}>" in message


def test_a_wrong_number_of_inputs():
    assert "takes 2 inputs, but 1 was given" in failure(SUM_AND_PRODUCT, *input_options(A))
    assert "keep_unused=True" in failure(SUM_AND_PRODUCT, *input_options(A, A, A))


@pytest.mark.parametrize("option", ["--backend", "--target"])
def test_an_unknown_name(option):
    assert "abacus" in failure(SUM_AND_PRODUCT, "--random-inputs", option, "abacus")


@pytest.mark.parametrize("count", [100, 100_000])  # one fails as it is closed, and one as it is written
def test_a_failed_write_keeps_all_the_earlier_results(count):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (256, 256))

    message = failure(identity("f32", f"{count}xf32"), "--random-inputs", preexec_fn=limit_files)
    assert "cannot write out/1.npy: File too large" in message


def test_a_folder_in_a_result_s_place():
    os.mkdir("out/2.npy")
    assert "out/2.npy: Is a directory" in failure(identity("f32", "f32", "f32"), "--random-inputs")


def test_a_file_in_the_folder_s_place():
    message = run_host("run", "-", "--random-inputs", "--output-dir=out/0.npy", input=identity("f32"), status=1)
    assert "out/0.npy" in message
    assert contents() == OLD


def test_an_interrupted_write_leaves_nothing_behind():
    Path("p.mlir").write_text(identity("f32", "f32", "1000000xf32"))
    os.mkfifo("out/2.npy")  # the run stalls on this result, after it has staged the others
    command = [HOST, "run", "p.mlir", "--random-inputs", "--output-dir", "out"]
    reader = os.open("out/2.npy", os.O_RDONLY | os.O_NONBLOCK)  # so that a run that fails early cannot hang the test
    with subprocess.Popen(command) as process, open(reader, "rb") as pipe:
        assert select.select([pipe], [], [], 60)[0]
        assert len(contents()) == 4
        process.terminate()
        os.set_blocking(reader, True)
        pipe.read()
    assert process.returncode == -signal.SIGTERM
    assert contents() == OLD


def test_success_replaces_the_results_through_links_and_keeps_permissions():
    os.rename("out/0.npy", "elsewhere.npy")
    os.symlink("../elsewhere.npy", "out/0.npy")
    os.chmod("out/1.npy", 0o600)
    _, product = results_of(SUM_AND_PRODUCT, [A, B])
    assert_same(np.load("elsewhere.npy"), A + B)
    assert_same(product, A * B)
    assert os.stat("out/1.npy").st_mode & 0o777 == 0o600


def test_links_stay_links():
    os.symlink("../new.mlir", "out/ahead")
    run_host("opt", "-", "-o", "out/ahead", input=SUM_AND_PRODUCT)
    assert Path("new.mlir").read_text() == run_host("opt", "-", input=SUM_AND_PRODUCT)
    os.symlink("loop", "loop")
    assert "cannot write loop: Too many levels" in run_host("opt", "-", "-o", "loop", input=SUM_AND_PRODUCT, status=1)


def test_a_write_protected_result_is_kept():
    def obey_permissions():
        drop_capability, override_permissions = 24, 1  # which root has
        ctypes.CDLL(None).prctl(drop_capability, override_permissions)

    os.chmod("out/1.npy", 0o444)
    message = failure(SUM_AND_PRODUCT, "--random-inputs", preexec_fn=obey_permissions)
    assert "cannot write out/1.npy: Permission denied" in message


@pytest.mark.skipif(os.geteuid() != 0, reason="only root may give a file away")
def test_a_result_keeps_its_owner():
    os.chown("out/0.npy", 1234, 5678)
    results_of(SUM_AND_PRODUCT, [A, B])
    assert (os.stat("out/0.npy").st_uid, os.stat("out/0.npy").st_gid) == (1234, 5678)


@pytest.mark.parametrize("path", ["/dev/stdout", "/dev/fd/1"])
def test_a_file_behind_standard_output_keeps_what_it_has(path):
    with open("log", "wb", buffering=0) as log:
        log.write(b"before\n")
        run_host("run", "-", "--random-inputs", "--trace", path, input=SUM_AND_PRODUCT, stdout=log)
        log.write(b"after")
    text = Path("log").read_text()
    assert text.startswith("before\nresult 0") and "traceEvents" in text and text.endswith("after")


def test_a_failed_compile_keeps_the_earlier_file():
    run_host("compile", "-", "--emit", "kernel", "-o", "out/0.npy", input=SUM_AND_PRODUCT[:150], status=1)
    assert contents() == OLD


@pytest.mark.parametrize("command", [["--version"], ["opt", "-"], ["run", "-", "--random-inputs"]])
def test_a_full_standard_output(command):
    with open("/dev/full", "w") as full:
        assert "standard output: No space" in run_host(*command, input=SUM_AND_PRODUCT, stdout=full, status=1)
