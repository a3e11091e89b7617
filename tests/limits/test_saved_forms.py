"""Programs as people save them give what clean ones give, and their names stay text in all that accy writes."""

import json
import os
import re
import subprocess
from pathlib import Path

import accy
import numpy as np
import pytest
from testing import HOST, SUM_AND_PRODUCT, A, B, assert_same, input_options, run_host

LOCATED = '#loc = loc("größe.py":3:4)\n' + re.sub(
    r"(: tensor<2x3xf32>)(?=,? %b|\)|\n)", r"\1 loc(#loc)", SUM_AND_PRODUCT
)
SAVED = {
    "windows": "\ufeff" + SUM_AND_PRODUCT.replace("\n", "\r\n"),
    "carriage returns": SUM_AND_PRODUCT.replace("\n", " // end\r"),
    "tabs": SUM_AND_PRODUCT.replace(" ", "\t"),
    "one line": SUM_AND_PRODUCT.replace("\n", " "),
    "comments": '// 和 becomes "core.func"\n' + SUM_AND_PRODUCT.replace("\n", ' // } "\n\n') + "// no newline",
    "locations": LOCATED.replace("\n}", '\n} loc(callsite("f(x)"(#loc) at #later))') + "#later = loc(unknown)",
    "names": 'module @"jit_和" {\n' + SUM_AND_PRODUCT.replace("@main", '@"größe \\22\\0A"') + "}",
}


@pytest.mark.parametrize("form", SAVED)
def test_a_saved_form(form):
    path = "größe 和.mlir"
    Path(path).write_bytes(SAVED[form].encode())
    for program, folder in [(path, "ergebnis ß"), ("-", "out")]:
        with open(path, "rb") as file:
            run_host("run", program, *input_options(A, B), "--output-dir", folder, stdin=file)
        assert_same(np.load(f"{folder}/1.npy"), A * B)
    assert_same(accy.compile(SAVED[form])(A, B)[1], A * B)


def test_what_else_jax_gives_says_how_to_export():
    import jax

    function = jax.jit(lambda x: x * np.arange(100, dtype=np.float32))
    vector = jax.ShapeDtypeStruct((100,), np.float32)
    lowered = function.lower(vector)
    exported = jax.export.export(function)(vector)
    rows = jax.ShapeDtypeStruct((*jax.export.symbolic_shape("n"), 100), np.float32)
    for saved, words in [
        (exported.mlir_module_serialized, "MLIR bytecode.*as_text"),
        (b"\x10\0\0\0" + exported.mlir_module_serialized, "a binary file.*as_text"),
        (lowered.as_text("hlo").encode(), "XLA's HLO.*as_text"),
        (lowered.compiler_ir().operation.get_asm(large_elements_limit=8).encode(), "elided.*as_text"),
        (jax.export.export(function)(rows).mlir_module().encode(), "symbolic.*concrete shapes"),
        (lowered.as_text().encode("utf-16"), "save it as UTF-8"),
    ]:
        Path("p.mlir").write_bytes(saved)
        assert re.search(words, run_host("run", "p.mlir", "--random-inputs", status=1))


def test_an_error_behind_a_long_constant_keeps_its_place():
    constant = f'%c = stablehlo.constant dense<"0x{"0102" * 10_000}"> : tensor<20000xi8>'
    for gap, place, is_quoted in [("\n", "2:1", True), (" ", f"1:{len(constant) + 22}", False)]:
        text = f"func.func @main() {{ {constant}{gap}check.expect_eq %c, %c : tensor<20000xi8> return }}"
        message = run_host("run", "-", input=text, status=1)
        assert f"<stdin>:{place}: " in message
        assert ("^" in message) == is_quoted


NAME = b'../a"];\\\n}{\x01\xff&b'
QUOTED = "".join(f"\\{byte:02X}" for byte in NAME)


def test_a_name_stays_text(cache_folder):
    """A launch's title, which traces and graphs show, and a file's name."""
    plan = run_host("compile", "-", "--emit=kernel", input=SUM_AND_PRODUCT)
    path = NAME.replace(b"/", b"") + b".mlir"
    Path(os.fsdecode(path)).write_text(plan.replace("kernel = ", f'title = "{QUOTED}", kernel = '))

    def output(*arguments):
        return subprocess.check_output([HOST, *arguments, path])

    report = json.loads(output("bench", "--runs=1", "--json", "--trace=trace.json"))
    assert report["program"] == path.decode(errors="replace")
    events = json.loads(Path("trace.json").read_text())["traceEvents"]
    assert {event["name"] for event in events if event["cat"] == "launch"} == {NAME.decode(errors="replace")}

    graph = output("graph").decode(errors="replace")
    labels = re.findall(r'"(?:[^"\\]|\\.)*"', graph)
    assert any(label.startswith('"../a\\"];') for label in labels)
    assert not re.search(r'["\\&]|\.\.', re.sub(r'"(?:[^"\\]|\\.)*"', "", graph))

    assert sorted(os.listdir(b".")) == sorted([path, b"trace.json"])
    assert all(re.fullmatch(r"[0-9a-f]{32}\.accy-entry|accy-tally", name) for name in os.listdir(cache_folder))
