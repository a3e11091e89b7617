"""The C headers keep the ABI that sdk/abi.txt describes."""

import shutil
import subprocess
import sys
from pathlib import Path

from testing import ROOT


def compare(include):
    command = [sys.executable, ROOT / "tools/describe_abi.py", "--include", include]
    done = subprocess.run(command, capture_output=True, text=True)
    assert not done.stderr and done.returncode == bool(done.stdout)
    return done.stdout


def compare_edited(*edits):
    shutil.copytree(ROOT / "sdk/include", "include")
    for name, old, new in edits:
        header = Path("include/accy", name)
        assert old in header.read_text()
        header.write_text(header.read_text().replace(old, new))
    return compare("include")


def test_the_headers_keep_the_abi():
    assert compare(ROOT / "sdk/include") == "", "if the break is meant, raise ACCY_ABI_MAJOR and run `make abi`"


def test_growth_is_no_break():
    assert not compare_edited(
        ("plugin.h", "} accy_pass_def;", "uint64_t more; } accy_pass_def; enum { ACCY_MORE = 1 };"),
        ("plugin.h", "} accy_plugin;", "void (*more)(void); } accy_plugin; void accy_more(void);"),
    )


BREAKS = {
    "field accy_pass_def.version was 4": ("plugin.h", "  uint32_t version;\n", "uint32_t more, version;"),
    "struct accy_work was 16, and is 24": ("plugin.h", "} accy_work;", "uint64_t more; } accy_work;"),
    "field accy_array.rank was 16 size_t": ("accy.h", "size_t rank;", "int64_t rank;"),
    "field accy_need.more is new": ("plugin.h", "} accy_need;", "uint32_t more; } accy_need;"),
    "enum ACCY_F32 was 12": ("base.h", "ACCY_F32 = 12", "ACCY_F32 = 99"),
    "typedef accy_stage was uint32_t": ("base.h", "typedef uint32_t accy_stage", "typedef int32_t accy_stage"),
    "operation accy.add was 0x100": ("dialects/tensor.h", '"accy.add", 0x100', '"accy.add", 0x1ff'),
    "macro ACCY_IR_INTERFACE was": ("ir.h", '"accy.ir/1"\n', '"accy.ir/2"\n'),
    "function accy_version is gone": ("accy.h", "accy_version(", "accy_release("),
    "function accy_host_release was": ("accy.h", "void accy_host_release", "int accy_host_release"),
}


def test_each_kind_of_break_is_found():
    report = compare_edited(*BREAKS.values())
    assert [fault for fault in BREAKS if fault not in report] == []
