"""accy as one library among others in a process: signals, forks, threads, plugins and other libraries' arrays."""

import itertools
import os
import signal
import subprocess
import sys
import threading
import time

import accy
import numpy as np
import pytest
from testing import BUILD, ROOT, SUM_AND_PRODUCT, A, B

FULL = os.environ.get("ACCY_TEST_FULL") == "1"


def start(script):
    environment = {**os.environ, "PYTHONPATH": f"{BUILD}/python:{ROOT}/tests"}
    return subprocess.Popen([sys.executable, "-c", script], env=environment, stdout=subprocess.PIPE, text=True)


def output_of(process):
    try:
        return process.communicate(timeout=120)[0]
    finally:
        process.kill()


def loop(size):
    """It adds its input to itself until the first element is 0, which for ones is never."""
    tensor = f"tensor<{size}xf32>"
    return f"""
func.func @main(%x: {tensor}) -> {tensor} {{
  %r = stablehlo.while(%v = %x) : {tensor} cond {{
    %first = stablehlo.slice %v [0:1] : ({tensor}) -> tensor<1xf32>
    %number = stablehlo.reshape %first : (tensor<1xf32>) -> tensor<f32>
    %zero = stablehlo.constant dense<0.0> : tensor<f32>
    %more = stablehlo.compare NE, %number, %zero : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  }} do {{
    %next = stablehlo.add %v, %x : {tensor}
    stablehlo.return %next : {tensor}
  }}
  return %r : {tensor}
}}"""


@pytest.mark.parametrize(("backend", "size"), [("cpu", 4), ("cpu", 1 << 20), ("interp", 4)])
def test_ctrl_c_ends_an_endless_loop_and_the_program_still_works(backend, size):
    process = start(f"""
import accy, signal, time, numpy as np
program = accy.compile({loop(size)!r}, {backend!r})
for cell in range(2):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # as a notebook does
    time.sleep(0.02)
    try:
        print("running", flush=True)
        program(np.ones({size}, np.float32))
    except KeyboardInterrupt:
        print(program(np.zeros({size}, np.float32))[0].sum(), flush=True)
""")
    watchdog = threading.Timer(60, process.kill)
    watchdog.start()
    for _ in range(2):
        assert process.stdout.readline() == "running\n"
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        assert process.stdout.readline() == "0.0\n"
    watchdog.cancel()
    assert process.wait() == 0


def test_a_forked_child_runs_and_compiles():
    script = f"""
import accy, os, threading, numpy as np
text = {loop(1 << 20)!r}
program = accy.compile(text, cache=False)
x = np.zeros(1 << 20, np.float32)
stop = threading.Event()
def work():
    while not stop.is_set():
        accy.compile(text, cache=False)(x)
thread = threading.Thread(target=work)
thread.start()
for _ in range(8):
    program(x)
    if (child := os.fork()) == 0:
        os._exit(int(program(x)[0].sum() + accy.compile(text, cache=False)(x)[0].sum()))
    assert os.waitpid(child, 0)[1] == 0
stop.set()
print("done")
"""
    assert output_of(start(script)) == "done\n"


@pytest.mark.parametrize("work", ["program(ours, ours)", "program(A, A)", "accy.compile(TEXT, cache=False)"])
def test_python_exits_cleanly_while_daemon_threads_are_inside(work):
    process = start(f"""
import accy, threading, time
from testing import A, SUM_AND_PRODUCT as TEXT
program, ours = accy.compile(TEXT), accy.array(A)
def work():
    while True:
        {work}
for _ in range(3):
    threading.Thread(target=work, daemon=True).start()
time.sleep(0.1)
""")
    output_of(process)
    assert process.returncode == 0


USES = {
    "accy": "import accy, testing; assert accy.compile(testing.SUM_AND_PRODUCT)(testing.A, testing.A)[0].sum() == 30",
    "jax": "import jax; assert jax.jit(lambda x: x * x + 1)(3.0) == 10",
    "numba": "import numba; assert numba.njit(lambda x: x * x + 1)(3.0) == 10",
}
ORDERS = list(itertools.permutations(USES))


@pytest.mark.parametrize("order", ORDERS if FULL else [ORDERS[0], ORDERS[-1]], ids="-".join)
def test_three_llvms_share_a_process(order):
    assert output_of(start("\n".join([USES[name] for name in order * 2] + ["print('done')"]))) == "done\n"


def address_of(array):
    return np.asarray(array).ctypes.data


def test_jax_shares_memory_both_ways():
    import jax

    ours = accy.array(A)
    assert jax.dlpack.from_dlpack(ours).unsafe_buffer_pointer() == address_of(ours)
    theirs = jax.numpy.asarray(B) + 1
    assert address_of(accy.asarray(theirs)) == theirs.unsafe_buffer_pointer()


def test_pytorch_shares_memory_both_ways():
    torch = pytest.importorskip("torch")
    ours = accy.array(A)
    assert torch.from_dlpack(ours).data_ptr() == address_of(ours)
    theirs = torch.arange(6.0).reshape(3, 2).T
    assert address_of(accy.asarray(theirs)) == theirs.data_ptr()
    assert torch.equal(torch.from_dlpack(accy.compile(SUM_AND_PRODUCT)(theirs, theirs)[1]), theirs * theirs)
    assert torch.equal(torch.from_dlpack(accy.array(theirs.bfloat16())), theirs.bfloat16())
    flagged = torch.tensor([1 + 2j]).conj()
    assert (accy.asarray(flagged).tolist(), accy.asarray(flagged.imag).tolist()) == ([1 - 2j], [-2])


@pytest.fixture
def fresh_host():
    yield
    accy.configure()


def test_plugins_are_loaded_and_listed(fresh_host):
    accy.load_plugin(BUILD / "lib/examples/libreciprocal.so")
    loaded = accy.plugins()[-1]
    assert loaded.name == "reciprocal" and any(feature.startswith("pass ") for feature in loaded.provides)
    with pytest.raises(accy.Error, match=r"missing\.so"):
        accy.load_plugin("missing.so")
    accy.configure()
    assert "reciprocal" not in [plugin.name for plugin in accy.plugins()]


def test_a_new_host_has_its_options_and_takes_older_arrays(fresh_host):
    program, older = accy.compile(SUM_AND_PRODUCT), accy.array(A)
    with pytest.raises(accy.Error, match="nothing"):
        accy.configure(plugin_options={"cpu.nothing": 1})
    accy.configure(threads=1, memory_limit=1 << 20)
    np.testing.assert_array_equal(accy.compile(SUM_AND_PRODUCT)(older, B)[0], program(older, B)[0])
    with pytest.raises(accy.Error) as caught:
        accy.array(np.zeros(1 << 20))
    assert caught.value.code == accy.ErrorCode.OUT_OF_MEMORY


def test_idle_programs_make_room_under_a_memory_limit(fresh_host):
    import jax.numpy as jnp

    accy.configure(memory_limit=12 << 20)
    sort = accy.jit(jnp.sort)
    for size in [*range(1 << 18, (1 << 18) + 6), 1 << 18]:  # each needs an arena of several MiB
        x = np.arange(size, dtype=np.float32)
        np.testing.assert_array_equal(sort(x[::-1]), x)


def test_bound_inputs_are_copied_and_leave_the_signature():
    program = accy.compile(SUM_AND_PRODUCT)
    assert program.inputs == program.results == (((2, 3), np.float32),) * 2
    weights = B.copy()
    bound = program.bind(None, weights)
    weights[:] = 0
    assert len(bound.inputs) == 1
    np.testing.assert_array_equal(bound(A)[1], A * B)
    assert program.draw().startswith("digraph")


def test_an_array_can_be_looked_at_like_numpys():
    array = accy.array(A)
    assert len(array) == 2 and array[1, 2] == 5 and array.tolist() == A.tolist() and f"{accy.array(0.5):.2f}" == "0.50"
    np.testing.assert_array_equal(1 - array * 2, 1 - A * 2)
    assert (array == A).all() and (array.T == A.T).all() and array.at[0, 0].set(9)[0, 0] == 9
