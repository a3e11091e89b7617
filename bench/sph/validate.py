"""Holds accy-sph to hydrostatic pressure, and to Martin and Moyce's dam break.

    python validate.py build/bin/accy-sph [--particles N] [--plot FILE]

The plot needs Matplotlib.
"""

import argparse
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from runs import simulate

Doubles = NDArray[np.float64]

PRESSURE_TOLERANCE, FRONT_TOLERANCE = 0.05, 0.10
GRAVITY, DENSITY = 9.81, 1000.0
STILL_DEPTH, COLUMN_WIDTH = 1.0, 1.0

# J. C. Martin and W. J. Moyce, Phil. Trans. R. Soc. A 244 (1952), 312-324, as the Lethe project's dam-break example
# gives them: a column of width a and height 2a has its front at Z = x / a when T = t sqrt(2g / a).
MEASURED_T = np.array([0.41, 0.84, 1.19, 1.43, 1.63, 1.82, 1.97, 2.20, 2.32, 2.50, 2.64, 2.82, 2.96])
MEASURED_Z = np.array([1.11, 1.23, 1.44, 1.67, 1.89, 2.11, 2.33, 2.56, 2.78, 3.00, 3.22, 3.44, 3.67])
# Added to the simulation's T, whose gate is gone at once. It is Lethe's figure, and was not fitted here.
TIME_SHIFT = 0.175


@dataclass
class StillTank:
    """The last frame, and the worst of all frames."""

    depth: Doubles
    pressure: Doubles
    # Of any one particle, over the pressure at the floor.
    error: float
    speed: float


@dataclass
class DamBreak:
    time: Doubles
    front: Doubles

    def errors(self, shift: float = TIME_SHIFT) -> Doubles:
        errors: Doubles = np.interp(MEASURED_T, self.time + shift, self.front) / MEASURED_Z - 1
        return errors


def still_tank(program: Path, particles: int, seconds: float) -> StillTank:
    options = [
        "--scene=still-tank",
        f"--particles={particles}",
        f"--time={seconds}",
        f"--frame-interval={seconds / 20}",
    ]
    _, frames = simulate(program, *options)
    depths = np.array([STILL_DEPTH - frame.position[:, 1] for frame in frames], np.float64)
    pressures = np.array([frame.pressure for frame in frames], np.float64)
    error = np.abs(pressures / (DENSITY * GRAVITY) - depths).max() / STILL_DEPTH
    speed = max(np.linalg.norm(frame.velocity, axis=1).max() for frame in frames)
    return StillTank(depths[-1], pressures[-1], float(error), float(speed))


def dam_break(program: Path, particles: int) -> DamBreak:
    """The front is the far edge of the foremost particle."""
    report, frames = simulate(program, f"--particles={particles}", "--time=0.68", "--frame-interval=0.02")
    time = np.array([frame.time for frame in frames]) * np.sqrt(2 * GRAVITY / COLUMN_WIDTH)
    front = np.array([frame.position[:, 0].max() for frame in frames]) + report["constants"]["spacing"] / 2
    return DamBreak(time, front / COLUMN_WIDTH)


def plot(tank: StillTank, dam: DamBreak, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.6), layout="constrained")
    left, right = figure.subplots(1, 2)
    left.plot(tank.pressure / 1000, tank.depth, ".", markersize=3, label="accy-sph, every particle")
    left.plot([0, DENSITY * GRAVITY * STILL_DEPTH / 1000], [0, STILL_DEPTH], "k", linewidth=0.8, label="hydrostatic")
    left.set(title="Still tank", xlabel="pressure (kPa)", ylabel="depth (m)", ylim=(STILL_DEPTH, 0))
    right.plot(dam.time + TIME_SHIFT, dam.front, label=f"accy-sph, T + {TIME_SHIFT}")
    right.plot(dam.time, dam.front, ":", color="grey", label="accy-sph, not shifted")
    band = FRONT_TOLERANCE * MEASURED_Z
    right.errorbar(MEASURED_T, MEASURED_Z, band, fmt="ko", markersize=3, linewidth=0.8, label="Martin and Moyce, ±10%")
    right.set(title="Dam break", xlabel="T = t √(2g / a)", ylabel="front Z = x / a")
    left.legend()
    right.legend()
    figure.savefig(path, dpi=90)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=Path)
    parser.add_argument("--particles", type=int, default=5000)
    parser.add_argument("--seconds", type=float, default=10, help="for which the tank stands")
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()
    tank = still_tank(arguments.program, arguments.particles, arguments.seconds)
    dam = dam_break(arguments.program, arguments.particles)
    error = np.abs(dam.errors()).max()
    print(f"still tank: pressure within {tank.error:.1%}, speeds up to {tank.speed * 1000:.1f} mm/s")
    print(
        f"dam break: front within {error:.1%}, or {np.abs(dam.errors(0)).max():.1%} without the shift of {TIME_SHIFT}"
    )
    if arguments.plot:
        plot(tank, dam, arguments.plot)
    return 0 if tank.error <= PRESSURE_TOLERANCE and error <= FRONT_TOLERANCE else 1


if __name__ == "__main__":
    sys.exit(main())
