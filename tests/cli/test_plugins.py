"""Each feature comes from a plugin's file, and a missing or foreign file is named."""

import os
import shutil
from pathlib import Path

import pytest
from testing import BUILD, HOST, ROOT, SUM_AND_PRODUCT, A, B, assert_same, compile_c, results_of, run_host

PLUGINS = BUILD / "lib/accy"


@pytest.fixture
def copied_host(tmp_path):
    """accy-host in a tree of its own, from which files can be removed."""
    tree = tmp_path / "tree"
    shutil.copytree(PLUGINS, tree / "lib/accy")
    for library in (BUILD / "lib").glob("libaccy.so*"):
        shutil.copy(library, tree / "lib", follow_symlinks=False)
    (tree / "bin").mkdir()
    yield shutil.copy(HOST, tree / "bin")
    shutil.rmtree(tree)


def failure(*options, **keywords):
    return run_host("run", "-", "--random-inputs", *options, input=SUM_AND_PRODUCT, status=1, **keywords)


def test_plugins_lists_what_each_provides():
    text = run_host("plugins")
    for part in ["backend cpu", "backend cuda", "backend interp", "pass accy-fuse", "frontend stablehlo"]:
        assert f"\n  {part}\n" in text
    assert "not loaded" not in text
    assert run_host("plugins", "--no-default-plugins") == ""


@pytest.mark.parametrize("name", ["stablehlo", "tensor", "kernel", "fuse", "lower", "legalize", "cpu"])
def test_a_removed_plugin_is_named_and_comes_back(copied_host, name):
    file = f"libaccy-{name}.so"
    os.rename(f"tree/lib/accy/{file}", file)  # the working folder is never searched
    assert file in failure(host=copied_host)
    assert f"{name}: not loaded" in run_host("plugins", host=copied_host)
    assert_same(results_of(SUM_AND_PRODUCT, [A, B], "--plugin", file, host=copied_host)[0], A + B)


@pytest.mark.parametrize(("name", "program"), [("sort", "argsort"), ("scan", "cumsum")])
def test_a_removed_library_plugin_is_named(copied_host, name, program):
    os.remove(f"tree/lib/accy/libaccy-{name}.so")
    path = ROOT / f"tests/backends/programs/workloads/{program}.mlir"
    assert f"plugin '{name}'" in run_host("run", path, "--random-inputs", host=copied_host, status=1)


def test_plugins_lists_unmet_dependencies(copied_host):
    assert "needs the plugin" not in run_host("plugins", host=copied_host)
    os.remove("tree/lib/accy/libaccy-legalize.so")
    assert "needs the plugin 'legalize', which is not loaded" in run_host("plugins", host=copied_host)


def test_a_damaged_plugin_matters_only_when_it_is_needed(copied_host):
    Path("tree/lib/accy/libaccy-cuda.so").write_text("not a library\n" * 10)
    assert_same(results_of(SUM_AND_PRODUCT, [A, B], host=copied_host)[0], A + B)
    assert "libaccy-cuda.so" in failure("--backend", "cuda", host=copied_host)


def test_plugin_dir_stands_in_for_the_defaults():
    assert "plugin" in failure("--no-default-plugins")
    assert_same(results_of(SUM_AND_PRODUCT, [A, B], "--no-default-plugins", "--plugin-dir", PLUGINS)[0], A + B)
    assert "absent" in failure("--plugin-dir", "absent")


def test_a_plugin_that_is_no_library():
    assert "absent.so" in failure("--plugin", "absent.so")
    Path("notes.so").write_text("not a library\n" * 10)
    message = failure("--plugin", "notes.so")
    assert "notes.so" in message and "not a shared library" in message


FROM_THE_FUTURE = """#include <accy/plugin.h>
const accy_plugin* accy_plugin_entry(void) {
  static const accy_plugin plugin = {.abi = {ACCY_ABI_MAGIC, 77, sizeof plugin, 0, ACCY_STRING("")}};
  return &plugin;
}
"""


@pytest.mark.parametrize(("source", "reason"), [("int other = 1;\n", "accy_plugin_entry"), (FROM_THE_FUTURE, "77")])
def test_a_foreign_library_is_named_with_the_reason(source, reason):
    Path("foreign.c").write_text(source)
    message = failure("--plugin", compile_c("foreign.c", "libforeign.so"))
    assert "libforeign.so" in message
    assert reason in message.replace(os.getcwd(), "")


NOISY = """#include <accy/plugin.h>
#include <stdio.h>
static accy_error* load(const accy_core* core, accy_host* host, accy_registrar* registrar, void** state) {
  return puts("+" NAME) < 0 ? *state : NULL;
}
static void unload(void* state) { puts("-" NAME); }
const accy_plugin* accy_plugin_entry(void) {
  static const accy_string dependency = ACCY_STRING(AFTER);
  static const accy_plugin plugin = {ACCY_ABI(accy_plugin, ""), ACCY_STRING(NAME), .dependencies = &dependency,
                                     .dependency_count = 1, .load = load, .unload = unload};
  return &plugin;
}
"""


def noisy(folder, name, after="tensor"):
    Path("noisy.c").write_text(NOISY)
    os.makedirs(folder, exist_ok=True)
    return compile_c("noisy.c", os.path.abspath(f"{folder}/{name}.so"), f'-DNAME="{name}"', f'-DAFTER="{after}"')


def comings_and_goings(*options):
    return " ".join(line for line in run_host("plugins", *options).splitlines() if line[0] in "+-")


def test_a_plugin_is_loaded_after_those_that_it_depends_on(monkeypatch):
    noisy("one", "a", after="b")
    noisy("one", "b", after="c")
    c = noisy("two", "c")
    assert comings_and_goings("--plugin-dir", "one") == "+b +a -a -b"
    monkeypatch.setenv("ACCY_PLUGIN_PATH", f"{os.getcwd()}/one:{c}:{os.getcwd()}/two")
    assert comings_and_goings("--plugin", c) == "+c +b +a -a -b -c"
    assert comings_and_goings("--no-default-plugins") == ""


def test_the_path_never_means_the_working_folder(monkeypatch):
    noisy(".", "here")
    monkeypatch.setenv("ACCY_PLUGIN_PATH", ":.::here.so:")
    assert comings_and_goings() == ""
    assert run_host("plugins").count("only absolute paths count") == 2


def test_what_the_path_cannot_load_is_listed_and_logged(monkeypatch):
    twin = noisy("twin", "tensor", after="kernel")
    Path("twin/notes.so").write_text("not a library\n" * 10)
    monkeypatch.setenv("ACCY_PLUGIN_PATH", f"{os.getcwd()}/twin:{os.getcwd()}/absent")
    text = run_host("plugins")
    assert "notes: not loaded: it is not a shared library" in text and "absent: not loaded" in text
    assert "tensor: not loaded: a plugin named 'tensor' is already loaded" in text
    assert f"warning: the plugin {twin} is not loaded" in failure("--log", "warning", "--backend", "none")
    assert_same(results_of(SUM_AND_PRODUCT, [A, B])[0], A + B)


def test_options_are_listed_and_checked():
    assert "\n  option rounds=8: " in run_host("plugins")
    assert "\n  option rounds=3: " in run_host("plugins", "--plugin-option", "saturate.rounds=3")
    assert "(it has rounds)" in failure("--plugin-option", "saturate.round=3")
    assert "must be a number" in failure("--plugin-option", "saturate.rounds=many")
    assert ", saturate, " in failure("--plugin-option", "saturated.rounds=3")
    assert "saturated.rounds=3" in run_host("plugins", "--plugin-option", "saturated.rounds=3", status=1)
