"""The installed tree, as a user has it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from testing import BUILD


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """The CPack archive, unpacked and then moved."""
    folder = tmp_path_factory.mktemp("package")
    subprocess.run(["cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder], check=True, capture_output=True)
    (archive,) = folder.glob("accy-*.tar.gz")
    subprocess.run(["tar", "-xf", archive], cwd=folder, check=True)
    return Path(str(archive).removesuffix(".tar.gz")).rename(folder / "moved")


@pytest.fixture
def shell(prefix):
    """Runs a script in the working folder, with the installed tree on the paths, and gives what it prints."""
    environment = {
        **os.environ,
        "PATH": f"{prefix}/bin:{Path(sys.executable).parent}:{os.environ['PATH']}",
        "PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig",
        "PYTHONPATH": f"{BUILD}/python",
        "CMAKE_GENERATOR": "Ninja",
        "CMAKE_CXX_COMPILER_LAUNCHER": "ccache",
    }
    environment.pop("LD_LIBRARY_PATH", None)

    def run(script):
        done = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script], env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, f"{script}\n{done.stdout[-2000:]}{done.stderr[:4000]}"
        return done.stdout

    return run
