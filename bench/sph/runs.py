"""Running accy-sph, and reading what it reports and writes."""

import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Protocol
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


class Constants(NamedTuple):
    """The numbers of the physics, in the order of peer.hpp."""

    width: np.float32
    height: np.float32
    radius: np.float32
    time_step: np.float32
    gravity: np.float32
    rest_density: np.float32
    sound_speed: np.float32
    weight: np.float32
    diffusion: np.float32
    viscosity: np.float32


class Peer(Protocol):
    """Another program with the same physics. A state has five rows: x, y, vx, vy and the excess density."""

    def advance(self, steps: int) -> None: ...
    def state(self) -> Floats: ...


@dataclass
class Frame:
    time: float
    position: Floats
    velocity: Floats
    pressure: Floats
    density: Floats


def constants_of(report: dict[str, Any]) -> Constants:
    return Constants(*(np.float32(report["constants"][name]) for name in Constants._fields))


def read_arrays(path: Path) -> dict[str, NDArray[Any]]:
    head, _, data = path.read_bytes().partition(b'<AppendedData encoding="raw">\n_')
    arrays = {}
    for element in ElementTree.fromstring(head + b"</VTKFile>").iter("DataArray"):
        start = int(element.attrib["offset"]) + 8
        size = int.from_bytes(data[start - 8 : start], "little")
        values = np.frombuffer(data[start : start + size], element.attrib["type"].lower())
        arrays[element.attrib["Name"]] = values.reshape(-1, int(element.attrib["NumberOfComponents"])).squeeze()
    return arrays


def read_frames(folder: Path) -> list[Frame]:
    frames = []
    for entry in ElementTree.parse(folder / "frames.pvd").iter("DataSet"):
        arrays = read_arrays(folder / entry.attrib["file"])
        position, velocity = arrays["position"][:, :2], arrays["velocity"][:, :2]
        frames.append(Frame(float(entry.attrib["timestep"]), position, velocity, arrays["pressure"], arrays["density"]))
    return frames


def report_of(program: Path, *options: str) -> dict[str, Any]:
    report: dict[str, Any] = json.loads(subprocess.check_output([program, "--json", *options]))
    return report


def simulate(program: Path, *options: str) -> tuple[dict[str, Any], list[Frame]]:
    with tempfile.TemporaryDirectory() as folder:
        return report_of(program, "--output-dir", folder, *options), read_frames(Path(folder))
