"""Fixtures for the tests that are written in Python. They test the build in ACCY_BUILD_DIR, or in build/."""

import functools
import os
import sys

import pytest
from testing import BUILD, STANDIN, run_host

sys.path.insert(0, str(BUILD / "python"))


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True, scope="session")
def never_the_users_cache(tmp_path_factory):
    """For the fixtures that outlive a test."""
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    """Each test has an empty cache of its own, outside its working folder."""
    home = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(home))
    return home / "accy"


@pytest.fixture
def standin_driver(monkeypatch):
    """Child processes get the stand-ins for CUDA and HIP."""
    monkeypatch.setenv("LD_LIBRARY_PATH", str(STANDIN), prepend=os.pathsep)


@pytest.fixture(params=["interp", "cpu", "cuda", "hip"])
def backend(request):
    if request.param in ("cuda", "hip"):
        request.getfixturevalue("standin_driver")
    return request.param


@pytest.fixture
def interp():
    """accy-host on the interpreter, for what does not depend on the backend."""
    return functools.partial(run_host, "--backend", "interp")
