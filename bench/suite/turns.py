"""Measures one workload: each contender is checked, and then all take turns at being timed."""

import contextlib
import statistics
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from workloads import make_inputs

from .contenders import Case
from .programs import table_at
from .worker import Failure, Worker, save_arrays

# A peer is timed in one round only if a call takes ten times as long as the quickest peer's, and longer than this.
HOPELESS_SECONDS = 0.1
# So is any contender whose call takes longer than this.
LONG_SECONDS = 1
PATIENCE_SECONDS = 600


@dataclass
class Limits:
    rounds: int
    budget: float
    compile_seconds: float
    run_seconds: float


def _admit(name: str, worker: Worker, case: Case, limits: Limits) -> dict[str, Any] | None:
    """Compiles, runs once and checks. Gives nothing if the contender has no version of the workload."""
    figures: dict[str, Any] | None = worker.ask("prepare", limits.compile_seconds, **asdict(case))
    if figures is None:
        return None
    figures |= worker.ask("run_first", limits.run_seconds)
    if name == "xla":
        case.text, case.work = figures.pop("text"), figures.pop("work")
        worker.ask("set_reference", PATIENCE_SECONDS)
    elif name != "floor":
        figures["digest"] = worker.ask("check", PATIENCE_SECONDS)
    return figures


def _failed(failure: Failure) -> dict[str, Any]:
    return {"failure": failure.kind, "detail": str(failure)}


def _time(workers: dict[str, Worker], figures: dict[str, dict[str, Any]], limits: Limits) -> None:
    times: dict[str, list[float]] = {name: [] for name in figures if "failure" not in figures[name]}
    playing = list(times)
    for _ in range(limits.rounds):
        for name in playing:
            try:
                times[name].append(workers[name].ask("time", limits.budget + limits.run_seconds, budget=limits.budget))
            except Failure as failure:
                figures[name] = _failed(failure)
                del times[name]
        peers = [name for name in times if not name.startswith(("accy", "floor"))]
        hopeless = max(HOPELESS_SECONDS, 10 * min((times[name][-1] for name in peers), default=0))
        spared = {name for name in peers if name != "xla" and times[name][-1] > hopeless}
        playing = [name for name in times if name not in spared and times[name][-1] < LONG_SECONDS]
    for name, rounds in times.items():
        if rounds:
            figures[name] |= {"run": statistics.median(rounds), "rounds": rounds}


def measure(name: str, size: str, workers: dict[str, Worker], folder: Path, limits: Limits) -> dict[str, Any]:
    """XLA must be the first of the workers: its results are the reference."""
    group, function, specs = table_at(size)[name]
    save_arrays(folder / "inputs", make_inputs(specs))
    case = Case(name, size, getattr(function, "keywords", {}), text="", work={})
    figures: dict[str, dict[str, Any]] = {}
    for contender, worker in workers.items():
        try:
            if "failure" in figures.get("xla", {}):
                raise Failure("unchecked", "XLA gave no results")
            if (admitted := _admit(contender, worker, case, limits)) is not None:
                figures[contender] = admitted
        except Failure as failure:
            figures[contender] = _failed(failure)
    _time(workers, figures, limits)
    for worker in workers.values():
        with contextlib.suppress(Failure):  # which has closed it
            if worker.process:
                worker.ask("end", PATIENCE_SECONDS)
    return {"name": name, "group": group, "work": case.work, "figures": figures}
