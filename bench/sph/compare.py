"""Checks and times accy-sph beside other programs with the same physics, in one run.

    python compare.py build/bin/accy-sph [--particles N...] [--peers NAME...] [--threads N]
    python compare.py bin/accy-sph --backend cuda --cuda-peer lib/libsph-cuda-peer.so

The scene is the dam break. Each peer starts from accy-sph's first frame, and must match its last frame before it is
timed. The programs take turns, and the best round of each counts. A peer is timed warm; accy-sph is started anew for
each round, and its time includes its first step. CXX names the compiler of the C++ peer.
"""

import argparse
import ctypes
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from runs import Constants, Floats, Frame, Peer, constants_of, report_of, simulate

MakePeer = Callable[[Constants, Floats], Peer]

CHECKED_STEPS = 20
# Of a quantity's greatest change. Sums in other orders give about 1e-5, and a viscosity that is 10% off about 1e-2.
TOLERANCE = 1e-4
ROUNDS = 3
ROUND_SECONDS = 1.0


class LibraryFluid:
    """A peer behind the functions of peer.hpp."""

    def __init__(self, library: Path, constants: Constants, state: Floats) -> None:
        self.library = ctypes.CDLL(str(library.resolve()))
        self.library.create.restype = ctypes.c_void_p
        self.shape = state.shape
        numbers = np.array(constants, np.float32)
        self.handle = ctypes.c_void_p(self.library.create(numbers.ctypes, state.shape[1], state.ctypes))

    def __del__(self) -> None:
        self.library.destroy(self.handle)

    def advance(self, steps: int) -> None:
        self.library.advance(self.handle, steps)

    def state(self) -> Floats:
        state = np.empty(self.shape, np.float32)
        self.library.download(self.handle, state.ctypes)
        return state


def load_peer(name: str, folder: Path) -> MakePeer:
    if name == "numba":
        from numba_peer import NumbaFluid

        return NumbaFluid
    if name == "warp":
        from warp_peer import WarpFluid

        return WarpFluid
    library = folder / "peer.so"
    flags = ["-std=c++20", "-O3", "-march=native", "-ffast-math", "-fopenmp", "-fPIC"]
    compiler = os.environ.get("CXX", "g++")
    subprocess.run([compiler, *flags, "-c", Path(__file__).with_name("peer.cpp"), "-o", folder / "peer.o"], check=True)
    # Linked without -ffast-math, which would flush the whole process's subnormals.
    subprocess.run([compiler, "-fopenmp", "-shared", folder / "peer.o", "-o", library], check=True)
    return partial(LibraryFluid, library)


def state_of(frame: Frame, constants: Constants) -> Floats:
    """For a frame in which no water is stretched, so that the pressure gives the density."""
    return np.vstack([frame.position.T, frame.velocity.T, frame.pressure / constants.sound_speed**2]).copy("C")


def disagreement(state: Floats, start: Frame, end: Frame, constants: Constants) -> float:
    """The worst difference in position, velocity or pressure, over the greatest change in that quantity."""
    pressure = np.maximum(state[4], 0) * constants.sound_speed**2
    last_digits = 4 * np.spacing(end.position.max())
    worst = [
        (np.abs(state[:2].T - end.position).max() - last_digits) / np.abs(end.position - start.position).max(),
        np.abs(state[2:4].T - end.velocity).max() / np.abs(end.velocity - start.velocity).max(),
        np.abs(pressure - end.pressure).max() / np.abs(end.pressure - start.pressure).max(),
    ]
    return float(np.max(worst))


def seconds_of(peer: Peer, steps: int) -> float:
    start = time.perf_counter()
    peer.advance(steps)
    return time.perf_counter() - start


def measure(program: Path, options: list[str], makers: dict[str, MakePeer]) -> tuple[float, float]:
    """Prints a row, and returns accy-sph's seconds and bytes for a particle."""
    report, (start, end) = simulate(program, *options, f"--steps={CHECKED_STEPS}", "--frame-interval=1000")
    constants, count = constants_of(report), report["particles"]
    peers = {name: make(constants, state_of(start, constants)) for name, make in makers.items()}
    for name, peer in peers.items():
        peer.advance(CHECKED_STEPS)
        if not (difference := disagreement(peer.state(), start, end, constants)) <= TOLERANCE:
            sys.exit(
                f"{name} differs from accy-sph by {difference:.2g} after {CHECKED_STEPS} steps of {count} particles"
            )

    def steps_for(seconds_a_step: float) -> int:
        return max(2, round(ROUND_SECONDS / seconds_a_step))

    steps = {name: steps_for(seconds_of(peer, 2) / 2) for name, peer in peers.items()}
    own_steps = steps_for(report["seconds"] / CHECKED_STEPS)
    own, rates = 0.0, dict.fromkeys(peers, 0.0)
    for _ in range(ROUNDS):
        report = report_of(program, *options, f"--steps={own_steps}")
        own = max(own, report["particle_steps_per_second"])
        for name, peer in peers.items():
            rates[name] = max(rates[name], count * steps[name] / seconds_of(peer, steps[name]))
    size = report["resident_bytes"] / count
    figures = "".join(f"{rate / 1e6:10.2f}" for rate in (own, *rates.values()))
    print(f"{count:10}{figures}{own / max(rates.values()):9.2f}x{size:10.1f}", flush=True)
    return 1 / own, size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=Path)
    parser.add_argument("--particles", type=int, nargs="+", default=[10_000, 100_000, 1_000_000])
    parser.add_argument("--peers", nargs="+", choices=["c++", "numba", "warp"], default=["c++", "numba", "warp"])
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--backend", default="cpu")
    parser.add_argument("--cuda-peer", type=Path, help="peer.cu as a library, in place of the other peers")
    arguments = parser.parse_args()
    os.environ["OMP_NUM_THREADS"] = os.environ["NUMBA_NUM_THREADS"] = str(arguments.threads)

    with tempfile.TemporaryDirectory() as folder:
        makers: dict[str, MakePeer]
        if arguments.cuda_peer:
            makers = {"cuda+cub": partial(LibraryFluid, arguments.cuda_peer)}
        else:
            makers = {name: load_peer(name, Path(folder)) for name in arguments.peers}
        print(f"Millions of particle-steps a second, on {arguments.backend} with {arguments.threads} threads")
        print("".join(f"{title:>10}" for title in ("particles", "accy-sph", *makers, "over best", "bytes")))
        options = [f"--backend={arguments.backend}", f"--threads={arguments.threads}"]
        rows = [measure(arguments.program, [*options, f"--particles={n}"], makers) for n in arguments.particles]
    slowest, largest = np.max(rows, axis=0) / np.min(rows, axis=0)
    print(f"For a particle, accy-sph's time varies by {slowest:.2f}x and its memory by {largest:.2f}x.")


if __name__ == "__main__":
    main()
