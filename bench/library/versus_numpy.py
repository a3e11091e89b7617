"""Times the library's sort, scan and grid: on the CPU beside NumPy and copies, on a GPU beside CUB."""

import argparse
import statistics
import subprocess
import timeit
from functools import partial
from pathlib import Path

Times = dict[str, float]

# For each of our pipelines, the prefixes of what it is compared with.
RIVALS = {
    "sort_pairs": ("argsort", "packed", "cub sort_pairs"),
    "sort_keys": ("np.sort", "cub sort_keys"),
    "scan_i32": ("memcpy", "copy", "cub scan_i32"),
    "scan_f32": ("memcpy", "copy", "np.cumsum", "cub scan_f32"),
    "grid": (),
}


def run(program: Path, *arguments: object) -> Times:
    output = subprocess.run([program, *map(str, arguments)], check=True, stdout=subprocess.PIPE, text=True).stdout
    return {name: float(seconds) for name, _, seconds in map(str.split, output.splitlines())}


def time_numpy(length: int) -> Times:
    import numpy as np  # a GPU's host need not have it

    keys = np.random.default_rng(1).integers(0, 1 << 32, length, dtype=np.uint32)
    packed = keys.astype(np.uint64) << np.uint64(32) | np.arange(length, dtype=np.uint64)
    terms = np.ones(length, np.float32)
    actions = {
        "argsort, quicksort": partial(np.argsort, keys, kind="quicksort"),
        "argsort, heapsort": partial(np.argsort, keys, kind="heapsort"),
        "argsort, stable": partial(np.argsort, keys, kind="stable"),
        "packed 64-bit sort": partial(np.sort, packed),
        "np.sort": partial(np.sort, keys),
        "np.cumsum": partial(np.cumsum, terms, out=np.empty_like(terms)),
    }
    number = max(1, 200_000 // length)
    return {
        name: statistics.median(timeit.repeat(action, number=number, repeat=5)) / number
        for name, action in actions.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lengths", nargs="*", type=int, default=[10_000, 100_000, 1_000_000, 4_000_000])
    parser.add_argument("--bin", type=Path, default=Path("build/bin"), help="the folder of accy-bench-library")
    parser.add_argument("--backend", default="cpu", choices=["cpu", "cuda"])
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()
    for length in options.lengths:
        times = run(options.bin / "accy-bench-library", options.backend, options.threads, length)
        if options.backend == "cpu":
            times |= time_numpy(length)
        else:
            times |= {f"cub {name}": seconds for name, seconds in run(options.bin / "accy-bench-cub", length).items()}
        print(f"{length:,} elements")
        for ours, prefixes in RIVALS.items():
            print(f"  {ours:22}{times[ours] * 1e6:12.1f} us {times[ours] / length * 1e9:8.2f} ns each")
            for name, seconds in times.items():
                if name.startswith(prefixes):
                    print(f"    {name:20}{seconds * 1e6:12.1f} us {seconds / times[ours]:8.2f} times ours")


if __name__ == "__main__":
    main()
