"""What accy-host shows of its own work: the IR after each pass, the task graph, the trace and the log."""

import json
import os
import re
import subprocess
from pathlib import Path

from testing import HOST, ROOT, SUM_AND_PRODUCT, run_host

SOFTMAX = ROOT / "sdk/examples/softmax.mlir"


def aside(*options):
    done = subprocess.run(
        [HOST, "run", SOFTMAX, "--random-inputs", *options], capture_output=True, text=True, check=True
    )
    assert done.stdout.startswith("result 0")
    return done.stderr


def test_the_ir_after_each_pass_can_be_read_back():
    assert aside() == ""  # and now the cache has the program
    steps = dict(part.split("\n", 1) for part in aside("--print-after-each").split("// after ")[1:])
    assert list(steps).index("accy-fuse") < list(steps).index("accy-lower")
    assert "accy-decompose" not in steps
    assert run_host("opt", "-", input=steps["accy-lower"]) == steps["accy-lower"]


def test_the_trace_has_passes_kernels_launches_and_copies(backend):
    run_host("run", "-", "--random-inputs", "--trace", "trace.json", "--backend", backend, input=SUM_AND_PRODUCT)
    events = json.loads(Path("trace.json").read_text())["traceEvents"]
    assert all(event["ph"] == "X" and event["dur"] >= 0 and event["tid"] > 0 for event in events)
    first = {event["cat"]: event["ts"] for event in reversed(events)}
    assert first["compile"] < first["launch"]
    if backend != "interp":
        assert first["pass"] < first["compile"] and "accy-fuse" in {event["name"] for event in events}
        assert {event["name"] for event in events if event["cat"] == "launch"} == {"fusion_0"}
    if backend == "cuda":
        assert {event["args"]["bytes"] for event in events if event["cat"] == "copy"} == {24}


def test_the_graph_is_for_graphviz():
    text = run_host("graph", ROOT / "tests/backends/programs/workloads/cross_entropy_grad.mlir")
    assert text.startswith("digraph") and re.search(r"\w+ -> \w+", text)


def test_the_log_tells_of_the_cache():
    assert aside("--log", "info") == ""
    assert "info: found the program in the cache" in aside("--log", "info")
    os.mkdir("open")
    os.chmod("open", 0o777)
    assert "warning: the cache open is not used: other users can write" in aside("--log=warning", "--cache-dir=open")
    Path("file").touch()
    assert "warning: the cache file/below is not used" in aside("--log=warning", "--cache-dir=file/below")
