"""The package as it is shipped: its stubs, and its wheel."""

import ast
import os
import subprocess
import sys

import accy
import pytest
from testing import ROOT


def test_the_stubs_list_what_the_module_has():
    def public(names):
        return {name for name in names if not name.startswith("_")}

    stubs = ast.parse((ROOT / "sdk/python/accy/_accy.pyi").read_text())
    classes = {node.name: node.body for node in stubs.body if isinstance(node, ast.ClassDef)}
    assert set(classes) == {name for name, value in vars(accy._accy).items() if isinstance(value, type)}
    for name, body in classes.items():
        declared = [node.name for node in body if isinstance(node, ast.FunctionDef)]
        assert public(declared) == public(dir(getattr(accy._accy, name)))


FROM_THE_WHEEL = """
import sys, accy
from testing import *

assert_same(accy.compile(SUM_AND_PRODUCT)(A, B)[0], A + B)
libraries = {line.split()[-1] for line in open("/proc/self/maps") if "libaccy" in line or "libtbb" in line}
assert len(libraries) > 2 and all(path.startswith(sys.prefix) for path in libraries), libraries
"""


@pytest.mark.skipif(not os.environ.get("ACCY_TEST_FULL"), reason="builds everything again; make test-full runs it")
def test_pip_installs_the_last_commit_in_a_clean_environment(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"))
    subprocess.run([sys.executable, "-m", "venv", "clean"], check=True)
    subprocess.run(["clean/bin/pip", "install", "--quiet", f"git+{ROOT.as_uri()}"], check=True)
    subprocess.run(["clean/bin/python", "-c", FROM_THE_WHEEL], check=True)
