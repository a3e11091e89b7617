"""What the benchmark's figures rest on: the work that it counts, its checks, and what it does with a bad peer."""

import json
import os
import subprocess
import sys

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax
from testing import BUILD, ROOT

sys.path.insert(0, str(ROOT / "bench"))
from suite import measuring, programs, report


def recurrence(xs, w):
    return lax.scan(lambda h, x: (jnp.tanh(h @ w + x), None), xs[0], xs)[0]


def convolution(x, kernel):
    return lax.conv_general_dilated(x, kernel, (2, 2), "SAME", feature_group_count=2)


@pytest.mark.parametrize(
    ("function", "shapes", "read", "written", "flops"),
    [
        (jnp.matmul, [(2, 3, 5), (2, 5, 7)], 100, 42, 2 * 42 * 5),
        (lambda a, b: (a @ b, -a)[1], [(3, 5), (5, 7)], 15, 15, 0),
        (recurrence, [(10, 4), (4, 4)], 56, 4, 10 * 2 * 4 * 4),
        (convolution, [(1, 4, 8, 8), (6, 2, 3, 3)], 256 + 108, 96, 2 * 96 * 18),
    ],
)
def test_the_floor_counts_what_a_program_must_do(function, shapes, read, written, flops):
    traced = programs.trace(function, [jax.ShapeDtypeStruct(shape, np.float32) for shape in shapes])
    work = programs.least_work(traced)
    assert (work["read"], work["written"], work["flops"].get("f32", 0)) == (4 * read, 4 * written, flops)


@pytest.mark.parametrize(("last", "verdict"), [(1.0001, True), (1.001, False), (np.nan, False), (np.inf, False)])
def test_every_element_is_checked(last, verdict):
    want = np.ones(100_001, np.float32)
    assert measuring.agrees(np.append(want[1:], np.float32(last)), want) is verdict


def test_memory_counts_what_a_run_frees_again():
    assert measuring.peak_growth(lambda: np.ones(64 << 20, np.uint8).sum())[0] > 60 << 20
    assert measuring.peak_growth(lambda: None)[0] < 4 << 20


def test_means_take_the_best_peer_that_agrees_and_keep_unseen_apart():
    def row(name, group, **runs):
        figures = {contender.replace("_", "-"): {"run": seconds} for contender, seconds in runs.items()}
        figures["iree"] = {"failure": "differs", "detail": "result 0"}
        return {"name": name, "group": group, "setting": "usual", "figures": figures}

    rows = [
        row("adam", "fused", accy=1, xla=8, xla_tuned=4),
        row("heat", "loop", accy=2, xla=4, numba=1, accy_serial=0.1),
        row("sobel", "unseen", accy=1, xla=7),
    ]
    text = report.markdown({"machine": "", "versions": {}, "rows": rows})
    assert "| the usual sizes | 2 | 4.00 | 2.00 `heat` | 1.41 | 0.50 `heat` |" in text
    assert "| the group `unseen` | 1 | 7.00 |" in text
    assert "IREE, differs (`result 0`): `adam`, `heat`, `sobel`." in text


BAD_NUMPY = """
import os, sys
from suite import numpy_peer, worker
numpy_peer.WORKLOADS |= {"add_mul": lambda a, b: os._exit(1), "add_neg_exp": lambda a, b: a + b}
worker.main(*sys.argv[3:])
"""


def test_a_peer_that_crashes_or_differs_is_shown_and_not_timed(tmp_path):
    interpreter = tmp_path / "python"
    interpreter.write_text(f"#!{sys.executable}{BAD_NUMPY}")
    interpreter.chmod(0o755)
    command = [sys.executable, ROOT / "bench/versus_peers.py", "add_mul", "add_neg_exp", "--sizes=usual"]
    command += ["--rounds=1", "--budget=0", "--run-limit=100", "--json=out.json", f"--python=numpy={interpreter}"]
    command += ["--contenders", "accy", "accy-serial", "numpy"]
    environment = os.environ | {"PYTHONPATH": str(BUILD / "python")}
    text = subprocess.check_output(command, env=environment, text=True)
    rows = json.loads((tmp_path / "out.json").read_text())["rows"]
    assert [row["figures"]["numpy"]["failure"] for row in rows] == ["fails", "differs"]
    assert all(report.best_of(row) == "xla" and report.lead(row) and report.compile_lead(row) for row in rows)
    assert "the same bits on one thread as on all, on each of 2 workloads" in text
