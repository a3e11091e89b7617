"""accy-syscall-bench, the lookup example and its benchmark, as users run them."""

import json
import subprocess

import pytest
from testing import BUILD

CALLS = ["nop", "open", "close", "read", "write", "pread", "pwrite", "lseek", "size", "getrusage", "handler"]
SCOPES = {"work-item": 8, "work-group": 2, "kernel": 1}
SMALL = ["--parallel=8", "--wg-size=4", "--serial=3", "--runs=1"]


def run(program, *arguments, status=0):
    done = subprocess.run([BUILD / "bin" / program, *arguments], capture_output=True, text=True, timeout=120)
    assert done.returncode == status, done.stderr
    return done.stderr if status else done.stdout


def bench(*arguments):
    return json.loads(run("accy-syscall-bench", *arguments, *SMALL, "--json"))


@pytest.fixture(autouse=True)
def nothing_is_left_behind(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    yield
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("call", CALLS)
def test_each_call_in_each_scope(call):
    for scope, callers in SCOPES.items():
        figures = bench(call, "--scope", scope)
        assert figures["calls"] == 3 * callers
        assert figures["bytes"] == (3 * 8 * 4096 if call.endswith(("read", "write")) else 0)
        assert figures["calls_per_second"] * figures["seconds"] == pytest.approx(figures["calls"])
    if call not in ("nop", "handler"):
        assert bench(call, "--run-on-cpu")["backend"] == "host"


@pytest.mark.parametrize("mode", ["-y", "-n", "-ny", "-nw", "-nd"])
def test_each_mode(mode):
    for scope in SCOPES:
        figures = bench("pwrite", "--scope", scope, "--size=7", mode)
        assert (figures["nonblock"], figures["ordering"] == "strong") == ("n" in mode, "y" in mode)


def test_each_backend(backend):
    text = run("accy-syscall-bench", "pread", "--scope=work-group", "--backend", backend, *SMALL)
    assert all(word in text for word in ["all verified", "latency", "a second", "bandwidth"])
    assert "the host agrees" in run("accy-lookup", backend)


def test_the_lookup_baseline_finds_the_same():
    assert run("accy-bench-lookup", "cpu", "33").splitlines()[1].split()[0] == "33"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "needs a CALL"),
        ("mmap", "CALL must be nop, open"),
        ("nop --scope wave", "work-item, work-group or kernel"),
        ("pread --nonblock", "cannot be --nonblock"),
        ("write -w", "needs --nonblock"),
        ("write -d", "needs --nonblock"),
        ("write -nwy", "adds nothing"),
        ("write -cn", "takes no --nonblock"),
        ("write -c --backend cuda", "cannot run on cuda"),
        ("nop -c", "makes no system call"),
        ("nop --size 8", "for reads and writes"),
        ("nop -p 10 -g 4", "does not divide"),
        ("nop -p 2048 -g 2048", "from 1 to 1024"),
        ("nop --serial=-1", "from 1 to"),
        ("nop --serial x", "must be a number"),
        ("read -p 65536 --size 65536", "moves at most"),
    ],
)
def test_a_senseless_command_line_is_refused(arguments, cause):
    assert cause in run("accy-syscall-bench", *arguments.split(), status=2)
