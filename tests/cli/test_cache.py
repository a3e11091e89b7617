"""The disk cache across processes. Whatever happens to it costs a recompile, and never a wrong result."""

import ctypes
import fcntl
import os
import resource
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from testing import BUILD, ROOT, SUM_AND_PRODUCT, A, B, assert_same, results_of, run_host

DIFFERENCE = SUM_AND_PRODUCT.replace("stablehlo.add", "stablehlo.subtract")


def report(*options, program=SUM_AND_PRODUCT, **keywords):
    return run_host("compile", "-", "--report", *options, input=program, **keywords)


def stage_rows(text):
    return [line.split() for line in text.splitlines()[1:6]]


def is_hit(*options, **keywords):
    return stage_rows(report(*options, **keywords))[-1][:2] == ["target", "cached"]


def entries(folder):
    return sorted(folder.glob("*.accy-entry"))


def check_runs(*options, **keywords):
    total, product = results_of(SUM_AND_PRODUCT, [A, B], *options, **keywords)
    assert_same(total, A + B)
    assert_same(product, A * B)


def test_a_second_process_hits_and_runs_the_code(backend):
    options = ["--backend", backend, *(["--target", "vector"] if backend == "interp" else [])]
    options += ["--target", "sm_75"] if backend == "cuda" else []
    check_runs(*options)
    assert is_hit(*options)
    check_runs(*options)


def test_the_report_has_stages_and_receipts():
    text = report()
    assert [row[:2] for row in stage_rows(text)] == [
        [stage, "ran"] for stage in ["semantic", "tensor", "schedule", "kernel", "target"]
    ]
    assert all(float(row[-1]) > 0 for row in stage_rows(text))
    assert "kernels: 1 compiled, 0 reused" in text
    lower = next(line.split() for line in text.splitlines() if line.startswith("accy-lower"))
    assert lower[1:4] == ["1", "kernel", "yes"]
    assert int(lower[4]) >= int(lower[5]) > 0
    assert "accy-lower" not in report()


@pytest.mark.parametrize("option", ["--max-steps", "--max-workspace"])
def test_an_allowance_refuses_a_pass(option):
    assert "is refused: it may take" in report(option, "5", status=1)


def test_processes_and_thread_counts_give_the_same_file():
    program = ROOT / "tests/backends/programs/workloads/cross_entropy_grad.mlir"
    for name, options in [("a", ["--threads=1", "--no-cache"]), ("b", ["--threads=4"]), ("hit", [])]:
        run_host("compile", program, "-o", name, *options)
    assert Path("a").read_bytes() == Path("b").read_bytes() == Path("hit").read_bytes()


def test_the_key_covers_the_options_but_no_names():
    assert not is_hit()
    assert is_hit(program="\n\n" + SUM_AND_PRODUCT.replace("%sum", "%total"))
    assert not is_hit(program=DIFFERENCE)
    for options in [
        ["--precision=fast"],
        ["--target=x86-64-v2"],
        ["--backend=cuda", "--target=sm_80"],
        ["--backend=cuda", "--target=sm_90"],
    ]:
        assert not is_hit(*options)
        assert is_hit(*options)


@pytest.mark.parametrize("build_id", ["sha1", "none"])
def test_the_key_covers_a_plugins_code(build_id):
    def build(optimisation):
        source = ROOT / "sdk/examples/pass/reciprocal.c"
        flags = ["-shared", "-fPIC", optimisation, f"-Wl,--build-id={build_id}", "-I", ROOT / "sdk/include"]
        subprocess.run(["cc", *flags, source, "-o", "libmine.so"], check=True)

    assert not is_hit()
    for optimisation in ["-O0", "-O1"]:
        build(optimisation)
        assert not is_hit("--plugin=./libmine.so")
        assert is_hit("--plugin=./libmine.so")


def test_an_entry_under_anothers_name_is_not_taken(cache_folder, tmp_path):
    report()
    report("--cache-dir=other", program=DIFFERENCE)
    for ours, theirs in zip(
        *(sorted(entries(folder), key=os.path.getsize) for folder in [cache_folder, tmp_path / "other"]), strict=True
    ):
        shutil.copy(theirs, ours)
    check_runs()
    assert is_hit()


@pytest.mark.parametrize("damage", ["flipped", "cut", "empty", "pipe", "writable"])
def test_a_damaged_entry_is_replaced(cache_folder, damage):
    report()
    for entry in entries(cache_folder):
        data = bytearray(entry.read_bytes())
        if damage == "flipped":
            data[-200] ^= 1
        entry.write_bytes({"cut": data[:-1], "empty": b""}.get(damage, data))
        if damage == "pipe":
            entry.unlink()
            os.mkfifo(entry)
        if damage == "writable":
            entry.chmod(0o666)
    assert "kernels: 1 compiled" in report()
    assert is_hit()
    check_runs()


def test_racing_writers(cache_folder):
    programs = [SUM_AND_PRODUCT, DIFFERENCE] * 6

    def run(program, *options):
        return run_host("run", "-", "--random-inputs", *options, input=program)

    with ThreadPoolExecutor(len(programs)) as pool:
        assert list(pool.map(run, programs)) == [run(program, "--no-cache") for program in programs[:2]] * 6
    assert is_hit() and is_hit(program=DIFFERENCE)
    assert len(list(cache_folder.iterdir())) == len(entries(cache_folder)) + 1


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def compile_in_python(first="", arguments="", **keywords):
    code = f"import accy, signal; {first}\naccy.compile({SUM_AND_PRODUCT!r}, {arguments})"
    environment = {**os.environ, "PYTHONPATH": str(BUILD / "python")}
    return subprocess.run([sys.executable, "-B", "-c", code], env=environment, **keywords).returncode


def test_a_limit_on_file_sizes_does_not_end_the_process(cache_folder):
    assert compile_in_python("signal.signal(signal.SIGXFSZ, signal.SIG_DFL)", preexec_fn=limit_file_size) == 0
    assert list(cache_folder.glob("*.accy-entry*")) == []
    assert not is_hit()


def test_a_writer_that_has_stopped_is_not_waited_for(cache_folder):
    report(program=DIFFERENCE)
    with open(cache_folder / "accy-tally") as tally:
        fcntl.flock(tally, fcntl.LOCK_EX)
        check_runs()
        assert is_hit(program=DIFFERENCE)
    assert not is_hit()


def obey_permissions():
    """Root gives up its right to write anywhere. For others this fails, and need not work."""
    capbset_drop, dac_override = 24, 1
    ctypes.CDLL(None).prctl(capbset_drop, dac_override, 0, 0, 0)


def test_a_read_only_folder_still_hits(cache_folder):
    report()
    cache_folder.chmod(0o500)
    if subprocess.run(["test", "-w", cache_folder], preexec_fn=obey_permissions).returncode == 0:
        pytest.skip("this user writes anywhere")
    assert is_hit(preexec_fn=obey_permissions)
    for _ in range(2):
        assert not is_hit(program=DIFFERENCE, preexec_fn=obey_permissions)


def test_a_folder_that_cannot_be_made():
    Path("file").touch()
    check_runs("--cache-dir=file/cache")
    assert "file/cache is not used: Not a directory" in run_host("cache", "stats", "--cache-dir=file/cache", status=1)


def test_the_cache_is_private(cache_folder):
    report(umask=0)
    assert {path.stat().st_mode & 0o077 for path in [cache_folder, *cache_folder.iterdir()]} == {0}


@pytest.mark.parametrize("exposure", [0o770, 0o1777, "owner"])
def test_a_folder_that_others_can_write_is_not_used(cache_folder, exposure):
    report()
    before = entries(cache_folder)
    if exposure != "owner":
        cache_folder.chmod(exposure)
    elif os.geteuid() == 0:
        os.chown(cache_folder, 12345, -1)
    else:
        pytest.skip("only root can give a folder away")
    assert not is_hit()
    report(program=DIFFERENCE)
    assert entries(cache_folder) == before
    reason = "belongs to another user" if exposure == "owner" else "other users can write to it"
    assert reason in run_host("cache", "stats", status=1)


def test_what_turns_the_cache_off(cache_folder):
    check_runs("--no-cache")
    run_host("bench", "-", "--runs=1", input=SUM_AND_PRODUCT)
    assert compile_in_python(arguments="cache=False") == 0
    assert "entries  0\n" in run_host("cache", "stats")
    assert not cache_folder.exists()
    assert compile_in_python() == 0
    assert is_hit()
    assert not is_hit("--no-cache")


def test_the_default_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", "relative")
    report()
    assert entries(tmp_path / ".cache/accy")
    assert not Path("relative").exists()
    monkeypatch.delenv("HOME")
    assert not is_hit()
    assert "neither XDG_CACHE_HOME nor HOME" in run_host("cache", "stats", status=1)


def test_stats_and_clear_leave_other_files_alone(tmp_path):
    mine = ["notes.txt", "notes-on-the-format-of-one-cache.accy-entry.md", "0123456789abcdef" * 2 + ".accy-entry.bak"]
    for name in mine:
        Path(name).write_text("mine")
    report("--cache-dir=.")
    size = sum(path.stat().st_size for path in entries(tmp_path))
    assert run_host("cache", "stats", "--cache-dir=.") == f"folder   .\nentries  2\nbytes    {size}\nlimit    {2**30}\n"
    run_host("cache", "clear", "--cache-dir=.")
    assert entries(tmp_path) == []
    assert [Path(name).read_text() for name in mine] == ["mine"] * 3
    assert "stats or clear" in run_host("cache", status=2)
    assert "stats or clear" in run_host("cache", "empty", status=2)
