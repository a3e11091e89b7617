"""The installed tree stands by itself, wherever it is put."""

import re
import subprocess
from pathlib import Path

import pytest
from testing import BUILD, ROOT

# What every Linux system with a C++ program and a package manager has.
SYSTEM = re.compile(r"(ld-linux-x86-64|lib(c|m|dl|pthread|rt|stdc\+\+|gcc_s|z|zstd))\.so")

EMBEDDER = """#include <accy/accy.h>
#include <stdio.h>
int main(void) {
  accy_host* host = NULL;
  if (accy_host_create(NULL, &host)) return 1;
  accy_string path = accy_host_get_plugin(host, 0)->path;
  printf("%.*s\\n", (int)path.size, path.data);
  accy_host_release(host);
}
"""


def megabytes(folder):
    return sum(file.stat().st_size for file in Path(folder).rglob("*") if file.is_file()) / 1e6


def test_everything_is_under_50_mb(prefix):
    assert (prefix / "lib/accy/libaccy-cpu.so").exists()
    assert megabytes(prefix) < 50


def test_the_core_with_the_cuda_path_is_under_10_mb(shell):
    shell(f"cmake --install '{BUILD}' --component core --prefix first && mv first core")
    assert megabytes("core") < 10
    program = ROOT / "sdk/examples/softmax.mlir"
    assert ".entry" in shell(f"core/bin/accy-host compile '{program}' --backend cuda --target sm_90 --emit target")
    assert "libaccy-cpu.so" in shell(f"! core/bin/accy-host run '{program}' --random-inputs 2>&1")


def test_it_runs_on_what_it_carries(prefix, shell):
    assert "result 0" in shell(f"accy-host run {prefix}/share/accy/examples/softmax.mlir --random-inputs")
    assert "not loaded" not in shell("accy-host plugins")
    for binary in [*prefix.glob("bin/*"), *prefix.rglob("*.so")]:
        libraries = subprocess.run(["ldd", binary], capture_output=True, text=True, check=True).stdout
        for name, path in re.findall(r"(\S+) => (.*)", libraries):
            is_for_pictures = binary.name == "accy-sph" and name.startswith("libpng")
            assert SYSTEM.match(name) or path.startswith(str(prefix)) or is_for_pictures, binary
    assert {"oneTBB", "LLVM", "xxHash", "nlohmann-json"} <= {file.stem for file in prefix.glob("share/accy/licences/*")}


def test_the_sdk_names_nothing_outside_itself(prefix):
    for file in [*prefix.glob("lib/cmake/accy/*"), *prefix.glob("lib/pkgconfig/*")]:
        assert not re.search(f"{re.escape(str(ROOT))}|{re.escape(str(BUILD))}|Boost|TBB|LLVM|CUDA", file.read_text())
    for header in prefix.glob("include/**/*.h*"):
        for name in re.findall(r"^#include <(.*)>", header.read_text(), re.MULTILINE):
            assert not re.match("boost|tbb|oneapi|llvm|cuda|hip", name), header


@pytest.mark.parametrize(
    "build",
    [
        "cc -std=c99 main.c $(pkg-config --cflags --libs accy) -o main",
        "cmake -S . -B build && cmake --build build && cp build/main .",
    ],
)
def test_an_embedder_builds_against_it(prefix, shell, build):
    Path("main.c").write_text(EMBEDDER)
    Path("CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.22)\nproject(embedder C)\nfind_package(accy 0.1 REQUIRED)\n"
        "add_executable(main main.c)\ntarget_link_libraries(main accy::accy)\n"
    )
    shell(build)
    assert shell("./main").startswith(f"{prefix}/lib/accy/")
