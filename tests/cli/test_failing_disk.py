"""A full disk or a kill at each write, link and rename in turn: no part of a file stays, and no old file is lost."""

import itertools
import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from testing import HOST, SUM_AND_PRODUCT, compile_c, run_host

OLD = b"old"


@pytest.fixture(params=["full", "kill"])
def each_fault(request):
    """Runs accy-host once for each place of the fault, and yields whether it succeeded."""
    shim = compile_c(Path(__file__).with_name("failing_disk.c"), Path("failing_disk.so").resolve())
    Path("p.mlir").write_text(SUM_AND_PRODUCT)

    def runs(prepare, *arguments):
        for place in itertools.count(1):
            prepare()
            environment = {**os.environ, "LD_PRELOAD": str(shim), "FAULT": request.param, "FAULT_AT": str(place)}
            done = subprocess.run([HOST, *arguments], env=environment, capture_output=True, text=True)
            if not Path("fault").exists():
                assert done.returncode == 0 and place > 2
                return
            os.remove("fault")
            if request.param == "kill":
                assert done.returncode == -signal.SIGKILL
            elif done.returncode != 0:
                assert done.returncode == 1 and "No space left on device" in done.stderr
            yield done

    return runs


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize(
    ("names", "command"),
    [
        (["0.npy", "1.npy"], "run p.mlir --random-inputs --output-dir out"),
        (["p.accy"], "compile p.mlir -o out/p.accy"),
        (["trace.json"], "run p.mlir --random-inputs --trace out/trace.json"),
    ],
)
def test_outputs(each_fault, names, command):
    def prepare():
        shutil.rmtree("out", ignore_errors=True)
        os.mkdir("out")
        for name in names:
            Path("out", name).write_bytes(OLD)

    arguments = [*command.split(), "--no-cache"]
    prepare()
    run_host(*arguments)
    new = contents("out")
    for done in each_fault(prepare, *arguments):
        left = contents("out")
        if done.returncode >= 0:
            assert left == (new if done.returncode == 0 else dict.fromkeys(names, OLD))
        assert set(names) <= set(left)
        for data in left.values():
            assert data == OLD or data in new.values() or json.loads(data)["traceEvents"]


def test_cache_entries(each_fault, cache_folder):
    arguments = ["run", "p.mlir", "--random-inputs"]
    results = run_host(*arguments)
    whole = contents(cache_folder)
    for done in each_fault(lambda: shutil.rmtree(cache_folder), *arguments):
        left = contents(cache_folder)
        if done.returncode != -signal.SIGKILL:
            assert (done.returncode, done.stdout) == (0, results)
            assert set(left) <= set(whole)
        del left["accy-tally"]
        assert set(left.values()) <= set(whole.values())
        assert run_host(*arguments) == results
