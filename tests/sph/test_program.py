"""accy-sph as a user runs it: the validations, the report, the files, and what goes wrong."""

import os
import pty
import re
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from testing import BUILD, ROOT

sys.path.insert(0, str(ROOT / "bench/sph"))
import runs
import validate

SPH = BUILD / "bin/accy-sph"
SMALL = "--particles=200", "--steps=4"


def run(*arguments, status=0, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    done = subprocess.run([SPH, *arguments], encoding="utf-8", timeout=120, **options)
    assert done.returncode == status, done.stderr
    if status == 0:
        assert not done.stderr
        return done.stdout
    assert done.stderr.startswith("accy-sph: ")
    assert not done.stdout
    return done.stderr


def files_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def read_png(path):
    data = Path(path).read_bytes()
    assert data[:8] == b"\x89PNG\r\n\x1a\n"
    width, height, depth, colour_type = struct.unpack(">IIBB", data[16:26])
    assert (depth, colour_type) == (8, 2)
    compressed, at = b"", 8
    while at < len(data):
        size, kind = struct.unpack(">I4s", data[at : at + 8])
        compressed += data[at + 8 : at + 8 + size] if kind == b"IDAT" else b""
        at += size + 12
    rows = np.frombuffer(zlib.decompress(compressed), np.uint8).reshape(height, 1 + 3 * width)
    assert not rows[:, 0].any(), "this reader knows no filters"
    return rows[:, 1:].reshape(height, width, 3)


def test_the_still_tank_holds_hydrostatic_pressure():
    tank = validate.still_tank(SPH, particles=800, seconds=5)
    assert tank.error <= 0.05
    assert tank.speed < 0.01 * np.sqrt(9.81 * 1.0)


def test_the_dam_break_follows_martin_and_moyce():
    dam = validate.dam_break(SPH, particles=1800)
    assert dam.time[-1] >= validate.MEASURED_T[-1]
    assert np.abs(dam.errors()).max() <= 0.10


def test_runs_repeat_bit_for_bit_at_any_thread_count():
    results = []
    for number, threads in enumerate([1, 2, 2, 5]):
        options = "--particles=20000", "--steps=60", f"--threads={threads}", f"--output-dir={number}"
        results.append((runs.report_of(SPH, *options)["fingerprint"], files_in(str(number))))
    assert all(result == results[0] for result in results)


def test_the_report_and_the_frames_describe_the_same_water(backend):
    report, frames = runs.simulate(SPH, *SMALL, f"--backend={backend}")
    assert (report["backend"], report["particles"], report["steps"]) == (backend, 200, 4)
    assert report["particle_steps_per_second"] == pytest.approx(800 / report["seconds"])
    assert list(report["phase_seconds"]) == ["grid", "density", "forces", "integrate"]
    assert min(report["phase_seconds"].values()) >= 0
    assert report["resident_bytes"] >= 2 * 6 * 4 * 200

    last, constants = frames[-1], report["constants"]
    distances = np.linalg.norm(last.position[:, None] - last.position, axis=2)
    assert report["neighbours"] == (distances <= constants["radius"]).sum() - 200
    assert last.time == report["simulated_seconds"]
    assert last.velocity[:, 0].max() > 0
    assert np.abs(last.position - frames[0].position).max() < constants["spacing"] / 10, "points keep their order"
    excess = np.maximum(last.density - 1000, 0)
    np.testing.assert_allclose(last.pressure, constants["sound_speed"] ** 2 * excess, atol=0.2)


def test_the_text_report_has_the_figures_and_the_fingerprint_follows_the_water():
    report = runs.report_of(SPH, *SMALL)
    text = run(*SMALL)
    for part in "200 particles on cpu", "particle-steps a second", "forces", str(report["neighbours"]), "resident":
        assert part in text
    assert report["fingerprint"] in text
    assert report["fingerprint"] not in run("--particles=200", "--steps=400")


def test_frames_come_at_the_interval_and_at_the_end():
    run("--particles=200", "--time=0.01", "--time-step=0.001", "--frame-interval=0.004", "--output-dir=a/b & c")
    names = [f"frame_0000{number}.{kind}" for number in range(4) for kind in ("png", "vtp")]
    assert sorted(files_in("a/b & c")) == [*names, "frames.pvd"]
    assert [frame.time for frame in runs.read_frames(Path("a/b & c"))] == pytest.approx([0, 0.004, 0.008, 0.01])

    tank = read_png("a/b & c/frame_00000.png")[:-4, 4:-4]
    is_water = (tank != 255).any(axis=2)
    assert is_water.shape == (600, 800)
    assert is_water[200:, :200].all() and not is_water[:190].any() and not is_water[:, 210:].any()
    assert tank[-1, 100, 0] > tank[-1, 100, 2] and tank[200, 100, 0] < tank[200, 100, 2], "warm is high pressure"


def test_progress_shows_on_a_terminal():
    ours, theirs = pty.openpty()
    run(*SMALL, stderr=theirs)
    os.close(theirs)
    assert re.match(rb"\r100% +step 4 of 4.*\r\x1b\[K$", os.read(ours, 1000))
    os.close(ours)


@pytest.mark.parametrize("time_step", ["0.005", "1e6"])
def test_a_run_that_blows_up_stops_and_keeps_its_frames(time_step):
    message = run("--particles=800", "--steps=1000000000", f"--time-step={time_step}", "--output-dir=out", status=1)
    assert re.search(r"blew up between steps \d+ and \d+.*--time-step", message)
    assert all(np.isfinite(frame.position).all() for frame in runs.read_frames(Path("out")))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--scene=lake", "dam-break or still-tank, not 'lake'"),
        ("--particles=3", "--particles must be a number from 32"),
        ("--particles=1e4", "not '1e4'"),
        ("--particles=99999999999999999999999", "--particles must be"),
        ("--steps=-1", "--steps must be"),
        ("--threads=0", "--threads must be"),
        ("--time=nan", "--time must be a number of seconds"),
        ("--time-step=0", "--time-step must be"),
        ("--time=1 --steps=1", "not both"),
        ("--frame-interval=1", "needs --output-dir"),
        ("--steps=1 --steps=2", "more than once"),
        ("--part=100", "unrecognised option"),
        ("still-tank", "unexpected argument 'still-tank'"),
    ],
)
def test_a_wrong_command_line_gives_status_2(arguments, cause):
    assert cause in run(*arguments.split(), status=2)


def test_help_and_version():
    assert "--frame-interval SECONDS" in run("--help")
    assert re.fullmatch(r"accy-sph [\d.]+\n", run("--version"))


def test_failures_name_their_cause():
    assert "abacus" in run(*SMALL, "--backend=abacus", status=1)
    Path("file").touch()
    assert "cannot create the folder file" in run(*SMALL, "--output-dir=file", status=1)
    Path("out/frame_00000.vtp").mkdir(parents=True)
    assert "cannot write out/frame_00000.vtp" in run(*SMALL, "--output-dir=out", status=1)
    assert sorted(os.listdir("out")) == ["frame_00000.png", "frame_00000.vtp"]
    with open("/dev/full", "w") as full:
        assert "cannot write standard output" in run(*SMALL, stdout=full, status=1)
