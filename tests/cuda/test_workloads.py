"""What the benchmark's workloads become on sm_90, as far as their plans, their PTX and ptxas show it.

Run as a script, it prints the counts of all of them.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parents[1]))
sys.path.insert(0, str(Path(__file__).parents[2] / "bench"))

import jax
import more_workloads
import workloads
from test_ptx import needs_ptxas
from testing import run_host

TABLE = {name: row for name, row in (workloads.WORKLOADS | more_workloads.WORKLOADS).items() if row[0] != "unseen"}
SAMPLE = ["adam", "haar", "rms_norm_bf16", "heat", "gru", "matmul", "matmul_bf16"]
CHOSEN = list(TABLE) if os.environ.get("ACCY_TEST_FULL") == "1" else SAMPLE

STREAMING = {"add_mul", "black_scholes", "adam", "softmax", "layer_norm", "rms_norm_bf16", "wave_3d", "depthwise"}
MOST_LAUNCHES = {**dict.fromkeys(STREAMING, 1), "haar": 4, "matmul": 2, "matmul_bf16": 2, "gru": 6, "pendulum_rk4": 4}
# Their main work leaves most of the device idle: it is little, or a chain of small steps.
NARROW = {"chain64", "gru", "pendulum_rk4", "rnn_grad", "tiny_solves"}


class Compiled:
    def __init__(self, name):
        _, function, specs = TABLE[name]
        shapes = [jax.ShapeDtypeStruct(spec.shape, spec.dtype) for spec in specs]
        text = jax.jit(function, keep_unused=True).trace(*shapes).lower(lowering_platforms=("tpu",)).as_text()
        options = ["compile", "-", "--backend=cuda", "--target=sm_90", "--no-cache"]
        # Without a device there is no cuBLASLt either.
        environment = {**os.environ, "CUDA_VISIBLE_DEVICES": "", "ACCY_STANDIN_SM": "0"}
        plan = run_host(*options, "--emit=kernel", input=text, env=environment).partition('"core.func"')[2]
        self.ptx = run_host(*options, "--emit=target", input=text, env=environment)
        self.launches = [
            (int(cost), int(blocks)) for blocks, cost in re.findall(r"blocks = (\d+) : i64, cost = (\d+)", plan)
        ]
        self.graph_breaks = re.findall(r'"plan\.(copy|swap|repeat|while|case)"', plan)
        accesses = re.findall(r"(?:ld|st)\.global(?:\.nc)?(?:\.v(\d))?\.[a-z](\d+)", self.ptx)
        self.access_bytes = [int(lanes or 1) * int(bits) // 8 for lanes, bits in accesses]
        command = ["ptxas", "-v", "-arch=sm_90", "-", "-o", os.devnull]
        report = subprocess.run(command, input=self.ptx, capture_output=True, text=True, check=True).stderr
        self.registers = [int(count) for count in re.findall(r"Used (\d+) registers", report)]
        self.local_bytes = [int(count) for count in re.findall(r"(\d+) bytes stack frame", report)]

    def blocks(self):
        """Of the costliest launch."""
        return max(self.launches)[1]


@needs_ptxas
@pytest.mark.parametrize("name", CHOSEN)
def test_a_workload_suits_the_gpu(name):
    compiled = Compiled(name)
    assert set(compiled.local_bytes) == {0}
    if name not in NARROW:
        assert compiled.blocks() >= 96
    if name in MOST_LAUNCHES:
        assert len(compiled.launches) <= MOST_LAUNCHES[name]
    if name in {*STREAMING, "haar", "matmul"}:
        assert set(compiled.access_bytes) == {16}
    if TABLE[name][0] != "more":
        assert compiled.graph_breaks == []
    assert ("mma.sync" in compiled.ptx) == (name == "matmul_bf16")


if __name__ == "__main__":
    print("| workload | launches | other steps | blocks | registers | local bytes | 16-byte accesses |")
    print("| --- " * 7 + "|")
    for workload in TABLE:
        c = Compiled(workload)
        wide = f"{c.access_bytes.count(16)} of {len(c.access_bytes)}"
        counts = [len(c.launches), len(c.graph_breaks), c.blocks(), max(c.registers), max(c.local_bytes), wide]
        print("|", " | ".join(map(str, [workload, *counts])), "|")
