"""Sound plugins pass the conformance kit, and each of its checks can fail."""

import subprocess
from pathlib import Path

import pytest
from testing import BUILD, HOST, ROOT, compile_c, run_host


def broken(fault):
    linked = ["-Wl,--no-as-needed", BUILD / "lib/libaccy.so"] if fault == "LINKS_CORE" else []
    return compile_c(ROOT / "tests/sdk/broken.c", "libbroken.so", f"-DFAULT={fault}", *linked)


def failures(*arguments):
    done = subprocess.run([HOST, "check-plugin", *arguments], capture_output=True, text=True)
    lines = [line for line in done.stdout.splitlines() if line.startswith("FAIL ")]
    assert done.returncode == 1 and f" {len(lines)} failed" in done.stdout.splitlines()[-1]
    return "\n".join(lines)


def test_a_sound_plugin_passes():
    assert run_host("check-plugin", broken("SOUND")).endswith("\n8 passed, 0 failed, 0 skipped\n")


def test_a_default_plugin_can_be_checked():
    report = run_host("check-plugin", BUILD / "lib/accy/libaccy-saturate.so", "--check", "estimates", "results")
    assert "\n3 passed, 0 failed" in report


@pytest.mark.parametrize(
    ("fault", "check", "cause"),
    [
        ("FUTURE_ABI", "abi/loading", "built for ABI 2"),
        ("LINKS_CORE", "abi/loading", "it links libaccy"),
        ("PROVIDES_NOTHING", "abi/loading", "it provides nothing"),
        ("UNDECLARED_SLOT", "abi/oldest-host", "past what its `needs` declare"),
        ("EXACT_SIZE", "abi/newer-host", "the host is too new"),
        ("GLOBAL_STATE", "lifecycle/two-hosts", "on a host that outlives another: floats:2:1: its state is gone"),
        ("LEAKS", "lifecycle/unloading", "bytes for each host"),
        ("COUNTS_RUNS", "determinism", "differ from the tensor stage on"),
        ("LOW_ESTIMATE", "estimates", "the pass 'broken' took 1 steps, but estimated 0"),
        ("SWAPS_OPERANDS", "results", "'floats' for cpu: element 0 of result 0"),
        ("IDLE_BACKEND", "results", "'floats' for idle: element"),
        ("INVALID_IR", "results", "the pass 'broken' left invalid IR"),
        ("CRASHES", "results", "'floats' for cpu: it crashed (Aborted)"),
        ("EXITS", "results", "it ended the process, with the status 0"),
    ],
)
def test_a_fault_fails_its_check(fault, check, cause):
    report = failures(broken(fault), "--check", check)
    assert report.startswith(f"FAIL {check}: ") and cause in report


def test_a_hang_is_a_failure():
    assert "did not finish in 1 s" in failures(broken("HANGS"), "--check", "results", "--timeout", "1")


def test_the_authors_programs_are_tried():
    Path("mine.mlir").write_text("func.func @main(")
    assert "'mine.mlir'" in failures(broken("SOUND"), "mine.mlir", "--check", "estimates")
    assert "absent.mlir" in run_host("check-plugin", "libbroken.so", "absent.mlir", status=1)
    assert "there is no such file" in failures("absent.so")
    assert "determinism" in run_host("check-plugin", "libbroken.so", "--check", "speed", status=2)
