"""Real compilers accept the source that accy prints, and what they make of it is what a GPU wants."""

import ctypes
import os
import re
import shutil
import struct
import subprocess
from pathlib import Path

import pytest
from testing import BUILD, ROOT, STANDIN, run_host

TARGETS = ["gfx90a", "gfx1030"]
PROGRAMS = ROOT / "tests/backends/programs"
SAMPLE = ["softmax", "transpose_add", "cumsum", "top_k", "scan_of_tiny_matrices", "scatter_add_into_few_bins"]
COOPERATING = "each atomic*,subgroups*,a lock*,threads loop*"
FULL = os.environ.get("ACCY_TEST_FULL") == "1"
CHOSEN = [path for path in sorted(PROGRAMS.glob("*/*.mlir")) if FULL or path.stem in SAMPLE]


def open_hiprtc():
    for name in ["libhiprtc.so.7", "libhiprtc.so.6", "libhiprtc.so.5", "libamdhip64.so.5"]:
        try:
            return ctypes.CDLL(name), int(name[-1])
        except OSError:
            continue
    return None, 0


HIPRTC, VERSION = open_hiprtc()
needs_hiprtc = pytest.mark.skipif(not HIPRTC, reason="hipRTC is not installed, so no source was compiled")
needs_clang = pytest.mark.skipif(not shutil.which("clang++-22"), reason="clang++-22 is not on PATH")


def sources_of(test, *filters, target):
    """What a test program has the stand-in compile. Each starts with a comment that holds the options."""
    folder = Path(f"{test}-{target}")
    folder.mkdir()
    environment = {
        "LD_LIBRARY_PATH": str(STANDIN if VERSION == 7 else STANDIN / "hip6"),
        "ACCY_TEST_BACKENDS": "hip",
        "ACCY_STANDIN_GFX": target,
        "ACCY_STANDIN_HIP_DIR": str(folder),
    }
    subprocess.run([BUILD / "bin" / test, *filters], env={**os.environ, **environment}, check=True)
    sources = [path.read_text() for path in sorted(folder.iterdir())]
    assert sources
    return sources


def joined(sources):
    """The kernels of several sources as one, since much of hipRTC's time goes into starting."""
    start = 'extern "C" __attribute__((global'
    kernels = [
        source[source.index(start) : source.rindex("}")].replace("void accy_", f"void accy_{number}_")
        for number, source in enumerate(sources)
    ]
    return sources[0][: sources[0].index(start)] + "".join(kernels) + "}\n"


def code_object(source):
    def strings(*texts):
        return (ctypes.c_char_p * len(texts))(*(text.encode() for text in texts))

    def read(what):
        size = ctypes.c_size_t()
        getattr(HIPRTC, f"hiprtcGet{what}Size")(program, ctypes.byref(size))
        contents = ctypes.create_string_buffer(size.value)
        getattr(HIPRTC, f"hiprtcGet{what}")(program, contents)
        return contents.raw

    program = ctypes.c_void_p()
    header = [int(VERSION < 7), strings("\n"), strings("hiprtc_runtime.h")]
    assert HIPRTC.hiprtcCreateProgram(ctypes.byref(program), source.encode(), b"test.hip", *header) == 0
    options = source.partition("\n")[0].split()[1:]
    assert HIPRTC.hiprtcCompileProgram(program, len(options), strings(*options)) == 0, read("ProgramLog").decode()
    code = read("Code")
    HIPRTC.hiprtcDestroyProgram(ctypes.byref(program))
    return code


def compiled(program, target):
    run_host("compile", program, "--backend=hip", f"--target={target}", "-o", "x.accy")
    saved = Path("x.accy").read_bytes()
    return saved[saved.index(b"\x7fELF") :]


def listing(code, *options):
    Path("code.o").write_bytes(code)
    return subprocess.check_output(["llvm-objdump-22", *options, "code.o"], text=True)


def check_descriptors(code, target, may_spill=False):
    """Every kernel keeps subnormals, has the width of wave that it was written for, and keeps to its registers."""
    descriptors = re.findall(r"^(\w+) .* (\w+)\.kd$", listing(code, "--syms"), re.MULTILINE)
    assert descriptors
    for address, name in descriptors:
        # The layout is that of "Kernel Descriptor" in LLVM's guide to AMDGPU. Its segment starts the file.
        private_bytes, modes, properties = struct.unpack_from("<4xI40xI4xH", code, int(address, 16))
        assert modes >> 12 & 0xFF == 0xF0, f"{name} does not round to nearest, or flushes subnormals"
        assert bool(properties >> 10 & 1) == (target == "gfx1030"), f"{name} has waves of another width"
        assert may_spill or private_bytes == 0, f"{name} spills"


@needs_hiprtc
@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("program", CHOSEN, ids=lambda path: path.stem)
def test_programs_compile(program, target):
    if program.stem == "empty_operands":
        pytest.skip("it has no kernels")
    check_descriptors(compiled(program, target), target)


@needs_hiprtc
@pytest.mark.parametrize("target", TARGETS)
def test_each_form_compiles(target):
    sources = sources_of("test-cuda", "[forms]", target=target) + sources_of("test-kernels", COOPERATING, target=target)
    sources += sources_of("test-hostcall", "calls in loops*", target=target)
    check_descriptors(code_object(joined(sources)), target)


@needs_hiprtc
@pytest.mark.skipif(not FULL, reason="it needs ACCY_TEST_FULL=1")
@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("suite", ["backends", "numerics", "kernels", "library", "grid", "hostcall"])
def test_all_kernels_compile(suite, target):
    sources = sources_of(f"test-{suite}", target=target)
    for first in range(0, len(sources), 50):
        check_descriptors(code_object(joined(sources[first : first + 50])), target, may_spill=True)


def instructions_of(element, *steps):
    """The floating-point instructions of a program that applies steps to %a, %b and the last result, %r."""
    vector = f"tensor<4096x{element}>"
    lines = [f"%r{i + 1} = stablehlo.{step.replace('%r', f'%r{i}')} : {vector}" for i, step in enumerate(steps)]
    head = f"func.func @main(%a: {vector}, %b: {vector}) -> {vector} {{"
    Path("p.mlir").write_text("\n".join([head, *lines, f"return %r{len(steps)} : {vector}", "}"]))
    return " ".join(sorted(set(re.findall(r"\bv_\w*_f(?:16|32|64)", listing(compiled("p.mlir", "gfx90a"), "-d")))))


@needs_hiprtc
@pytest.mark.parametrize("element", ["f16", "f32", "f64"])
def test_products_and_sums_stay_apart(element):
    instructions = instructions_of(element, "multiply %a, %b", "add %r, %a")
    assert "mul" in instructions
    assert not re.search("fma|mad|mac", instructions)


@needs_hiprtc
def test_division_and_square_root_are_refined():
    assert "v_div_fixup_f32" in instructions_of("f32", "divide %a, %b")
    assert "v_div_fixup_f32" in instructions_of("f16", "divide %a, %b")
    assert "fma_f32" in instructions_of("f32", "sqrt %a")
    assert "v_fma_f64" in instructions_of("f64", "sqrt %a")


@needs_hiprtc
def test_a_lock_is_given_back_inside_its_loop_and_guards_fresh_data():
    [source] = sources_of("test-kernels", "a lock*", target="gfx90a")
    after_locking = listing(code_object(source), "-d").partition("atomic_cmpswap")[2]
    # Otherwise the lane that has the lock would wait for those that want it.
    assert "branch" in after_locking.rpartition("global_store")[2]
    # No fence invalidates the scalar cache.
    assert "global_load" in after_locking
    assert "s_load" not in after_locking


@needs_hiprtc
def test_atomics_at_system_scope_are_those_that_pcie_has():
    sources = sources_of("test-kernels", "each atomic operation at system*", target="gfx90a")
    instructions = re.findall(r"_atomic_([a-z]+)", listing(code_object(joined(sources)), "-d"))
    assert set(instructions) == {"add", "swap", "cmpswap"}


@needs_clang
def test_a_newer_compiler_has_the_same_builtins():
    sources = sources_of("test-kernels", COOPERATING, target="gfx1201")
    sources += sources_of("test-cuda", "float*,16-bit*", target="gfx1201")
    options = ["-xhip", "--offload-arch=gfx1201", "--cuda-device-only", "-nogpulib", "-nogpuinc", "-O1", "-S"]
    subprocess.run(["clang++-22", *options, "-", "-o", "kernels.s"], input=joined(sources), text=True, check=True)


@needs_clang
def test_a_host_compiler_agrees_with_the_interpreter(monkeypatch):
    """The same tests pass where it takes the interpreter's place."""
    monkeypatch.setenv("ACCY_STANDIN_CXX", "clang++-22")
    sources_of("test-cuda", "[forms]" if FULL else "integer*,float*,predicates*,threads*", target="gfx90a")
    sources_of("test-kernels", COOPERATING if FULL else "a lock*,threads loop*", target="gfx90a")


def kernel_program(name="k", threads=64, body="", blocks=1):
    Path("k.mlir").write_text(f"""\
"kernel.func"() ({{
^bb0(%to: memref<1xf32>):
  {body}
  "core.yield"() : () -> ()
}}) {{name = "{name}", threads = {threads} : i64, lanes = 1 : i64, writes = array<i64: 0>}} : () -> ()
"core.func"() ({{
  %to = "plan.alloc"() : () -> memref<1xf32>
  "plan.launch"(%to) {{kernel = "{name}", writes = array<i64: 0>, blocks = {blocks} : i64, cost = 1 : i64}}
      : (memref<1xf32>) -> ()
  "core.yield"(%to) : (memref<1xf32>) -> ()
}}) {{name = "main", stage = 4 : i64}} : () -> ()
""")
    return "k.mlir"


def test_hiprtc_is_of_the_runtime_s_version(monkeypatch):
    Path("lib").mkdir()
    for name in ["hip6/libamdhip64.so.7", "hip6/libamdhip64.so.6", "hip6/libhiprtc.so.6", "libhiprtc.so.7"]:
        Path("lib", Path(name).name).symlink_to(STANDIN / name)  # the first is empty, and hides a machine's own
    monkeypatch.setenv("LD_LIBRARY_PATH", "lib")
    monkeypatch.setenv("ACCY_STANDIN_HIP_DIR", ".")
    run_host("run", kernel_program(), "--backend=hip", "--no-cache")
    [source] = Path().glob("*.hip")
    assert "--hiprtc-no-builtin-header" not in source.read_text()  # which only HIP 7 is given


@needs_hiprtc
@pytest.mark.parametrize("name", ["while", "sqrt_f32", "__LINE__"])
def test_a_name_is_only_a_name(name):
    source = run_host("compile", kernel_program(name), "--backend=hip", "--emit=target")
    assert f"accy_{name}.kd".encode() in code_object("// --gpu-architecture=gfx90a\n" + source)


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        ({"name": "k() {} void other"}, "identifier"),
        ({"threads": 2048}, "2048 threads"),
        ({"body": '%s = "kernel.alloc"() : () -> memref<20000xf32>'}, "80000 bytes of shared memory"),
        ({"blocks": 2**26}, "HIP allows 67108863"),
    ],
)
def test_what_hip_cannot_take_is_refused(standin_driver, program, cause):
    assert cause in run_host("run", kernel_program(**program), "--backend=hip", status=1)


@needs_hiprtc
def test_a_target_that_hiprtc_lacks_is_refused():
    if VERSION > 5:
        pytest.skip("this hipRTC may know every target")
    program = PROGRAMS / "workloads/add_mul.mlir"
    message = run_host("compile", program, "--backend=hip", "--target=gfx1201", "-o", "x.accy", status=1)
    assert "gfx1201 needs a newer hipRTC" in message


@needs_hiprtc
def test_without_a_device_it_says_so(monkeypatch):
    monkeypatch.setenv("HIP_VISIBLE_DEVICES", "-1")  # for a machine that has one
    assert (
        run_host("run", kernel_program(), "--backend=hip", status=1) == "accy-host: the hip backend finds no AMD GPU\n"
    )
