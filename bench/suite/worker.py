"""A contender in a process of its own, which is stopped whenever it is not its turn.

The driver sends a line of JSON that names a method of Session, and gets one back.
"""

import contextlib
import hashlib
import json
import os
import pickle
import select
import signal
import subprocess
import sys
import traceback
from dataclasses import asdict
from pathlib import Path
from typing import Any, TextIO

import numpy as np
from numpy.typing import NDArray

from .contenders import CONTENDERS, Case, Contender, Settings
from .measuring import agrees, peak_growth, timed

# The standard error of the difference between two estimates is 2.5%, and `agrees` allows twice this figure.
WITH_OTHER_RANDOM_NUMBERS = {"monte_carlo": 0.04}


class Failure(Exception):
    """A contender has no time for a workload. `kind` is what a table shows instead."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(detail)
        self.kind = kind


def save_arrays(path: Path, arrays: list[NDArray[Any]]) -> None:
    with path.open("wb") as file:
        pickle.dump(arrays, file, protocol=5)


def load_arrays(path: Path) -> list[NDArray[Any]]:
    with path.open("rb") as file:
        arrays: list[NDArray[Any]] = pickle.load(file)
    return arrays


def leaves(results: Any) -> list[Any]:
    return [leaf for part in results for leaf in leaves(part)] if isinstance(results, list | tuple) else [results]


class Session:
    """One workload, in the contender's process."""

    def __init__(self, contender: Contender, folder: Path) -> None:
        self.contender, self.folder = contender, folder

    def prepare(self, **case: Any) -> dict[str, Any] | None:
        self.case = Case(**case)
        if not self.contender.has(self.case.name):
            return None
        self.contender.facts = {}
        self.inputs = load_arrays(self.folder / "inputs")
        self.run = self.contender.prepare(self.case, self.inputs)
        return self.contender.facts

    def run_first(self) -> dict[str, Any]:
        if self.contender.forks and self.contender.settings.backend == "cpu":
            memory, (seconds, self.results) = peak_growth(lambda: timed(self.run))
            return {"first": seconds, "memory": memory}
        seconds, self.results = timed(self.run)
        return {"first": seconds}

    def _take_results(self) -> list[NDArray[Any]]:
        results, self.results = self.results, None
        return [self.contender.to_host(result) for result in leaves(results)]

    def set_reference(self) -> None:
        save_arrays(self.folder / "expected", self._take_results())

    def check(self) -> str:
        """Gives a digest of the results' bits."""
        results, expected = self._take_results(), load_arrays(self.folder / "expected")
        if len(results) != len(expected):
            raise Failure("differs", f"it has {len(results)} results, and XLA {len(expected)}")
        digest = hashlib.sha256()
        for index, (got, want) in enumerate(zip(results, expected, strict=True)):
            tolerance = None
            if self.contender.is_rewritten:
                tolerance = WITH_OTHER_RANDOM_NUMBERS.get(self.case.name)
                if got.dtype.kind == want.dtype.kind == "i":
                    got, want = got.astype(np.int64), want.astype(np.int64)
            if not agrees(got, want, tolerance):
                raise Failure("differs", f"result {index} is not XLA's")
            digest.update(got.ravel().view(np.uint8).data)
        return digest.hexdigest()

    def time(self, budget: float) -> float:
        return self.contender.time(self.run, budget)

    def end(self) -> None:
        pass


def serve(session: Session, replies: TextIO) -> bool:
    """Answers until the workload ends, and tells whether the driver is still there."""
    while line := sys.stdin.readline():
        method, arguments = json.loads(line)
        try:
            reply = {"value": getattr(session, method)(**arguments)}
        except Exception as error:
            traceback.print_exc()
            kind = error.kind if isinstance(error, Failure) else "fails"
            reply = {"kind": kind, "detail": (str(error).strip() or repr(error)).splitlines()[0]}
        print(json.dumps(reply), file=replies, flush=True)
        if method == "end":
            return True
    return False


def main(name: str, settings: str, folder: str) -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # what a peer prints goes to the log
    contender = CONTENDERS[name](Settings(**json.loads(settings)))
    print(json.dumps({"value": contender.about}), file=replies, flush=True)
    goes_on = True
    while goes_on:
        if not contender.forks:
            goes_on = serve(Session(contender, Path(folder)), replies)
        elif child := os.fork():
            goes_on = os.waitpid(child, 0)[1] == 0
        else:
            os._exit(0 if serve(Session(contender, Path(folder)), replies) else 1)


class Worker:
    """The driver's end. A process that crashes or runs out of time is replaced for the next workload."""

    START_SECONDS = 600

    def __init__(self, name: str, python: str, settings: Settings, environment: dict[str, str], folder: Path) -> None:
        self.command = [python, "-m", "suite.worker", name, json.dumps(asdict(settings)), str(folder)]
        search_path = [str(Path(__file__).parents[1]), *filter(None, [os.environ.get("PYTHONPATH")])]
        self.environment = os.environ | environment | {"PYTHONPATH": os.pathsep.join(search_path)}
        self.log = Path(settings.cache, f"{name}.log")
        self.log.write_text("")
        self.process: subprocess.Popen[bytes] | None = None

    def start(self) -> str:
        """Gives the contender's name and version."""
        pipe = subprocess.PIPE
        with self.log.open("a") as log:
            # In a group of its own, so that signals reach its children, and it is hung up if the driver is killed.
            self.process = subprocess.Popen(
                self.command, stdin=pipe, stdout=pipe, stderr=log, env=self.environment, preexec_fn=os.setpgrp
            )
        return str(self._reply(self.START_SECONDS, "start"))

    def ask(self, method: str, seconds: float, **arguments: Any) -> Any:
        if not self.process:
            self.start()
        assert self.process and self.process.stdin
        self._signal(signal.SIGCONT)
        with contextlib.suppress(BrokenPipeError):  # the missing reply tells
            self.process.stdin.write(json.dumps([method, arguments]).encode() + b"\n")
            self.process.stdin.flush()
        return self._reply(seconds, method)

    def close(self) -> None:
        if self.process:
            self._signal(signal.SIGKILL)
            self.process.communicate()
            self.process = None

    def _signal(self, number: int) -> None:
        assert self.process
        os.killpg(self.process.pid, number)

    def _reply(self, seconds: float, method: str) -> Any:
        assert self.process and self.process.stdout
        if not select.select([self.process.stdout], [], [], seconds)[0]:
            self.close()
            raise Failure("too slow", f"it did not {'compile' if method == 'prepare' else 'run'} within {seconds:g} s")
        if not (line := self.process.stdout.readline()):
            self.close()
            last_words = self.log.read_text(errors="replace").strip().rpartition("\n")[2]
            raise Failure("fails", last_words if method == "start" else "its process crashed")
        self._signal(signal.SIGSTOP)
        reply = json.loads(line)
        if "value" not in reply:
            raise Failure(reply["kind"], reply["detail"])
        return reply["value"]


if __name__ == "__main__":
    main(*sys.argv[1:])
