"""Checks and times accy beside XLA, PyTorch, IREE, NumPy, numexpr and Numba, and beside the machine's floor.

    make bench                                  installs the peers and measures everything
    make bench BENCH='softmax loop --sizes usual --contenders accy numba'
    make bench BENCH='--from build/bench.json --chart speed.png'

It writes JSON after each workload, and prints tables in Markdown at the end. docs/performance.md gives the method.
The exit status is 1 if accy or XLA failed on a workload, or accy's bits changed with the number of threads.
"""

import argparse
import contextlib
import hashlib
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from suite import report
from suite.contenders import CONTENDERS, Settings
from suite.measuring import median_time
from suite.programs import table_at
from suite.turns import Limits, measure
from suite.worker import Failure, Worker
from workloads import SIZES, WORKLOADS

ROOT = Path(__file__).resolve().parents[1]
CORES = len(os.sched_getaffinity(0))

ON_A_GPU = ("xla", "accy", "torch-eager", "torch-compile", "floor")
AT_OTHER_SIZES = ("xla", "accy", "xla-tuned")
AS_INSTALLED = ("xla", "accy", "accy-serial")
# One heap of huge pages that never shrinks, so that a call does not fault in the pages that the one before gave back.
MALLOC_SETTINGS = ("mmap_max=0", f"trim_threshold={1 << 40}", "arena_max=1", "hugetlb=1")
TUNED_ALLOCATOR = {"GLIBC_TUNABLES": ":".join(f"glibc.malloc.{setting}" for setting in MALLOC_SETTINGS)}
ONLY_AVX2 = {"XLA_FLAGS": "--xla_cpu_max_isa=AVX2", "ONEDNN_MAX_CPU_ISA": "AVX2"}
# The driver's cache would hide the time that compiling takes, and JAX would take most of the GPU's memory.
GPU_ENVIRONMENT = {"CUDA_CACHE_DISABLE": "1", "XLA_PYTHON_CLIENT_PREALLOCATE": "false", "NVIDIA_TF32_OVERRIDE": "0"}


def parse_options() -> argparse.Namespace:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "accy-bench")
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("only", nargs="*", help="workloads or groups; the default is all but the group `bandwidth`")
    add("--backend", choices=("cpu", "cuda"), default="cpu")
    add("--sizes", nargs="*", choices=SIZES, default=SIZES, help="all but `usual` are measured beside XLA alone")
    add("--avx2", action="store_true", help="also measure accy and XLA with nothing beyond AVX2")
    add("--contenders", nargs="+", choices=CONTENDERS, default=list(CONTENDERS), help="XLA always takes part")
    add("--python", action="append", default=[], metavar="CONTENDER=PATH", help="its interpreter; may be repeated")
    add("--part", nargs=2, type=int, default=(1, 1), metavar=("I", "N"), help="every Nth workload, from the Ith on")
    add("--rounds", type=int, default=5, help="0 only compiles and checks, which fills the peers' caches")
    add("--budget", type=float, default=0.03, help="seconds per contender and round")
    add("--compile-limit", type=int, default=30, help="IREE's processor seconds; all get 8 times that by the clock")
    add("--run-limit", type=float, default=5, help="seconds for one call; ten times that at the size `large`")
    add("--cache", type=Path, default=cache, help="for the peers' compiled code and their logs")
    add("--host", type=Path, default=ROOT / "build/bin/accy-host", help="timed as a whole process")
    add("--json", type=Path, default=ROOT / "build/bench.json")
    add("--from", dest="saved", nargs="+", type=Path, metavar="JSON", help="measure nothing; a later file's rows win")
    add("--chart", type=Path, help="where to draw the chart, as SVG or PNG")
    options = parser.parse_args()
    known = table_at("usual")
    if unknown := set(options.only) - set(known) - {group for group, *_ in known.values()}:
        parser.error(f"no such workload or group: {', '.join(sorted(unknown))}")
    if wrong := [given for given in options.python if given.rpartition("=")[0] not in CONTENDERS]:
        parser.error(f"--python takes CONTENDER=PATH, not {wrong[0]}")
    if not 1 <= options.part[0] <= options.part[1]:
        parser.error("--part I N needs I from 1 to N")
    return options


def processor() -> dict[str, str]:
    return dict(re.findall(r"^(model name|flags)\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE))


def chosen_workloads(options: argparse.Namespace, setting: str, size: str) -> list[str]:
    table = WORKLOADS if setting == "avx2" else table_at(size)
    wanted = set(options.only) or {group for group, *_ in table.values()} - {"bandwidth"}
    names = [name for name, (group, *_) in table.items() if {name, group} & wanted]
    return names[options.part[0] - 1 :: options.part[1]]


def make_worker(name: str, options: argparse.Namespace, setting: str, folder: Path) -> Worker:
    # Code that was compiled for one processor is of no use on another.
    cache = options.cache / hashlib.sha256(repr(processor()).encode()).hexdigest()[:8]
    cache.mkdir(parents=True, exist_ok=True)
    settings = Settings(options.backend, 1 if name == "accy-serial" else CORES, str(cache), options.compile_limit)
    environment = {} if name in AS_INSTALLED else dict(TUNED_ALLOCATOR)
    if options.backend == "cuda":
        environment |= GPU_ENVIRONMENT
    if setting == "avx2":
        settings.target = "x86-64-v3"
        environment |= ONLY_AVX2
    python = dict(given.rsplit("=", 1) for given in options.python).get(name, sys.executable)
    return Worker(name, python, settings, environment, folder)


def measure_setting(options: argparse.Namespace, setting: str, versions: dict[str, str]) -> Iterator[dict[str, Any]]:
    """A setting is a size, or `avx2`."""
    size = setting if setting in SIZES else "usual"
    if not (names := chosen_workloads(options, setting, size)):
        return
    contenders = [
        name
        for name in CONTENDERS
        if name in ("xla", *options.contenders)
        and (setting == "usual" or name in AT_OTHER_SIZES)
        and (options.backend == "cpu" or name in ON_A_GPU)
    ]
    run_seconds = options.run_limit * (10 if size == "large" else 1)
    limits = Limits(options.rounds, options.budget, 8 * options.compile_limit, run_seconds)
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        workers = {name: make_worker(name, options, setting, folder) for name in contenders}
        for name, worker in workers.items():
            stack.callback(worker.close)
            try:
                versions[name] = worker.start()
            except (Failure, OSError) as error:
                sys.exit(f"{name} cannot start: {error}\nSee {worker.log}, or leave it out of --contenders.")
        for name in names:
            yield measure(name, size, workers, folder, limits) | {"setting": setting}


def time_whole_process(host: Path) -> float:
    with tempfile.TemporaryDirectory() as cache:
        command: list[str | Path] = [host, "run", ROOT / "sdk/examples/softmax.mlir", "--random-inputs"]
        run = partial(subprocess.run, [*command, "--cache-dir", cache], stdout=subprocess.DEVNULL, check=True)
        run()
        return median_time(run, 0.5)


def measure_all(options: argparse.Namespace) -> report.Results:
    machine = f"{CORES} cores of {processor()['model name']}"
    if options.backend == "cuda":
        machine = subprocess.check_output(["nvidia-smi", "--query-gpu=name", "--format=csv,noheader"], text=True)
    results: report.Results = {"machine": machine.splitlines()[0], "versions": {}, "rows": []}

    def save() -> None:
        options.json.write_text(json.dumps(results, indent=1) + "\n")

    options.json.parent.mkdir(parents=True, exist_ok=True)
    if options.backend == "cpu" and options.rounds and not options.only:
        results["whole_process"] = time_whole_process(options.host)
        save()
    for setting in [*options.sizes, *["avx2"] * options.avx2]:
        for row in measure_setting(options, setting, results["versions"]):
            print(report.progress(row), file=sys.stderr, flush=True)
            results["rows"].append(row)
            save()
    return results


def main() -> None:
    options = parse_options()
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that the workers are ended too
    if options.saved:
        results = report.merged([json.loads(path.read_text()) for path in options.saved])
    else:
        results = measure_all(options)
    print(report.markdown(results))
    if options.chart:
        from suite.chart import draw

        draw(results, options.chart)
    sys.exit(any(report.is_faulty(row) for row in results["rows"]))


if __name__ == "__main__":
    main()
