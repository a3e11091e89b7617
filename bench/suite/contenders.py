"""How each contender compiles and calls a workload. Each imports its libraries itself, in a process of its own."""

# The peers have few annotations, or are not installed where types are checked.
# mypy: allow-untyped-calls, no-warn-return-any

import ctypes
import hashlib
import importlib
import os
import resource
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

from .measuring import median_time, timed

Inputs = list[NDArray[Any]]
Run = Callable[[], Any]


@dataclass
class Settings:
    backend: str
    threads: int
    cache: str
    compile_limit: int
    target: str | None = None


@dataclass
class Case:
    """`text` and `work` come from XLA, which goes first."""

    name: str
    size: str
    keywords: dict[str, int]
    text: str
    work: dict[str, Any]


class Contender:
    # Whether each workload gets a newly forked process. The constructor must then start no thread.
    forks = True
    # Whether it has random numbers, integer types and an order of ties of its own.
    is_rewritten = False

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.about = ""
        self.facts: dict[str, Any] = {}

    def has(self, name: str) -> bool:
        return True

    def prepare(self, case: Case, inputs: Inputs) -> Run:
        """Compiles, places the inputs, and gives what runs until the results are ready. May add to `facts`."""
        raise NotImplementedError

    def time(self, run: Run, budget: float) -> float:
        return median_time(run, budget)

    def to_host(self, result: Any) -> NDArray[Any]:
        return np.asarray(result)


class Accy(Contender):
    FIRST_PROGRAM = """func.func @main(%x: tensor<8xf32>) -> tensor<8xf32> {
      %y = stablehlo.add %x, %x : tensor<8xf32>
      return %y : tensor<8xf32>
    }"""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.about = f"accy {importlib.import_module('accy._accy').version}"

    def prepare(self, case: Case, inputs: Inputs) -> Run:
        import accy

        accy.configure(threads=self.settings.threads)
        build = partial(accy.compile, backend=self.settings.backend, target=self.settings.target, cache=False)
        build(self.FIRST_PROGRAM)(np.ones(8, np.float32))
        self.facts["compile"], program = timed(lambda: build(case.text))
        placed = [accy.array(array, backend=self.settings.backend) for array in inputs]

        def run() -> tuple[accy.Array, ...]:
            results = program(*placed)
            results[-1].block_until_ready()
            return results

        return run


class Xla(Contender):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        os.environ["JAX_PLATFORMS"] = settings.backend
        importlib.import_module("suite.programs")
        self.about = f"JAX {version('jax')}"

    def prepare(self, case: Case, inputs: Inputs) -> Run:
        import jax

        from . import programs

        jax.config.update("jax_default_matmul_precision", "highest")
        jax.jit(lambda x: x + x)(np.ones(8, np.float32)).block_until_ready()
        placed = jax.block_until_ready(jax.device_put(inputs))
        traced = programs.trace(programs.table_at(case.size)[case.name][1], placed)
        lowered = traced.lower()
        if not case.text:
            self.facts |= {"text": programs.portable_text(traced, lowered), "work": programs.least_work(traced)}
        self.facts["compile"], compiled = timed(lowered.compile)
        return lambda: jax.block_until_ready(compiled(*placed))


class Iree(Contender):
    FLAGS = (
        "--iree-input-type=stablehlo",
        "--iree-input-demote-f64-to-f32=false",
        "--iree-hal-target-device=local",
        "--iree-hal-local-target-device-backends=llvm-cpu",
        "--iree-llvmcpu-target-cpu=host",
        "--iree-llvmcpu-link-embedded=false",  # functions of f64 need the system's libm
        "--iree-llvmcpu-fail-on-out-of-bounds-stack-allocation=false",  # its workers get large stacks
    )
    RECOMMENDED = ("--iree-opt-level=O3", "--iree-opt-data-tiling")
    IF_THOSE_FAIL = ("--iree-opt-level=O2", "--iree-llvmcpu-fail-on-large-vector=false")

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        importlib.import_module("iree.runtime")
        self.about = f"IREE {version('iree-base-compiler')}"

    def _compiled(self, text: str, flags: tuple[str, ...]) -> bytes:
        """Failures are kept too. The limit is on processor time, so that they do not depend on the machine's load."""
        from iree.compiler.tools.binaries import find_tool

        limit = self.settings.compile_limit
        key = hashlib.sha256(repr((self.about, flags, text)).encode()).hexdigest()[:32]
        module = Path(self.settings.cache, "iree", f"{key}.vmfb")
        failure = module.with_suffix(f".failed-{limit}")
        if not module.exists() and not failure.exists():
            module.parent.mkdir(exist_ok=True)
            draft = module.with_suffix(f".{os.getpid()}")
            done = subprocess.run(
                [find_tool("iree-compile"), *flags, "-", "-o", draft],
                input=text,
                capture_output=True,
                text=True,
                preexec_fn=partial(resource.setrlimit, resource.RLIMIT_CPU, (limit, limit + 1)),
            )
            if done.returncode == 0:
                draft.replace(module)
            else:
                draft.unlink(missing_ok=True)
                errors = [line.partition("error: ")[2] for line in done.stderr.splitlines() if "error: " in line]
                failure.write_text(errors[0] if errors else f"its compiler crashed, or needed over {limit} s")
        if not module.exists():
            raise RuntimeError(failure.read_text())
        return module.read_bytes()

    def prepare(self, case: Case, inputs: Inputs) -> Run:
        import iree.runtime as rt

        try:
            code = self._compiled(case.text, self.FLAGS + self.RECOMMENDED)
        except RuntimeError:
            code = self._compiled(case.text, self.FLAGS + self.IF_THOSE_FAIL)
        rt.flags.parse_flags(f"--task_topology_group_count={self.settings.threads}")
        rt.flags.parse_flags(f"--task_worker_stack_size={64 << 20}")
        self.device = rt.get_driver("local-task").create_default_device(allocators=["caching"])
        instance = rt.VmInstance()
        module = rt.VmModule.copy_buffer(instance, code)
        context = rt.VmContext(instance, modules=[rt.create_hal_module(instance, self.device), module])
        function = module.lookup_function("main")
        arguments = rt.VmVariantList(len(inputs))
        for array in inputs:
            arguments.push_ref(self._view_of(array))

        def run() -> list[Any]:
            results = rt.VmVariantList(1)
            context.invoke(function, arguments, results)
            return [results.get_as_object(index, rt.HalBufferView) for index in range(len(results))]

        return run

    def _view_of(self, array: NDArray[Any]) -> Any:
        import iree.runtime as rt

        is_bf16 = array.dtype == ml_dtypes.bfloat16
        return self.device.allocator.allocate_buffer_copy(
            memory_type=rt.MemoryType.DEVICE_LOCAL,
            allowed_usage=rt.BufferUsage.DEFAULT,
            device=self.device,
            buffer=array.view(np.uint16) if is_bf16 else array,
            element_type=rt.HalElementType.BFLOAT_16
            if is_bf16
            else rt.dtypes.map_dtype_to_hal_element_type(array.dtype),
        )

    def to_host(self, result: Any) -> NDArray[Any]:
        import iree.runtime as rt

        if result.element_type == int(rt.HalElementType.BFLOAT_16):
            return result.map().asarray(result.shape, np.dtype(np.uint16)).view(ml_dtypes.bfloat16)
        return rt.DeviceArray(self.device, result).to_host()


class TorchEager(Contender):
    forks = False
    is_rewritten = True

    def __init__(self, settings: Settings) -> None:
        import torch

        super().__init__(settings)
        torch.set_num_threads(settings.threads)
        torch.backends.cuda.matmul.allow_tf32 = torch.backends.cudnn.allow_tf32 = False
        self.about = f"PyTorch {torch.__version__}"

    def _compile(self, function: Callable[..., Any]) -> Callable[..., Any]:
        return function

    def prepare(self, case: Case, inputs: Inputs) -> Run:
        import torch

        from .torch_peer import WORKLOADS, Loop

        def place(array: NDArray[Any]) -> Any:
            if array.dtype == ml_dtypes.bfloat16:
                return place(array.view(np.int16)).view(torch.bfloat16)
            return torch.from_numpy(array).to(self.settings.backend, copy=True)

        torch.manual_seed(0)
        given = WORKLOADS[case.name]
        function = partial(given.run, self._compile(given.step)) if isinstance(given, Loop) else self._compile(given)
        call = partial(function, *map(place, inputs), **case.keywords)

        def run_on_gpu() -> Any:
            results = call()
            torch.cuda.synchronize()
            return results

        return call if self.settings.backend == "cpu" else run_on_gpu

    def to_host(self, result: Any) -> NDArray[Any]:
        import torch

        if result.dtype == torch.bfloat16:
            return result.float().numpy(force=True).astype(ml_dtypes.bfloat16)
        return result.numpy(force=True)


class TorchCompile(TorchEager):
    def __init__(self, settings: Settings) -> None:
        os.environ["TORCHINDUCTOR_CACHE_DIR"] = f"{settings.cache}/inductor"
        super().__init__(settings)
        if settings.backend == "cpu":
            from torch._inductor import config, cpu_vec_isa

            config.compile_threads = 1
            # When its trial compilation fails, Inductor silently writes scalar code.
            if not (vectors := cpu_vec_isa.pick_vec_isa()):
                raise RuntimeError("torch.compile found no vector instructions that it can use: is g++ installed?")
            self.about += f", whose Inductor uses {vectors}"

    def has(self, name: str) -> bool:
        from .torch_peer import ONLY_EAGER, WORKLOADS

        return WORKLOADS.get(name) not in ONLY_EAGER

    def _compile(self, function: Callable[..., Any]) -> Callable[..., Any]:
        import torch

        torch.compiler.reset()
        return torch.compile(function, dynamic=False)

    def prepare(self, case: Case, inputs: Inputs) -> Run:
        run = super().prepare(case, inputs)
        run()
        return run


class OnNumpyArrays(Contender):
    """The functions of a module's WORKLOADS."""

    forks = False
    is_rewritten = True

    def __init__(self, library: str, settings: Settings) -> None:
        os.environ["NUMBA_CACHE_DIR"] = f"{settings.cache}/numba"
        super().__init__(settings)
        self.functions = importlib.import_module(f"suite.{library.lower()}_peer").WORKLOADS
        self.about = f"{library} {version(library)}"

    def has(self, name: str) -> bool:
        return name in self.functions

    def prepare(self, case: Case, inputs: Inputs) -> Run:
        run = partial(self.functions[case.name], *inputs, **case.keywords)
        run()  # Numba compiles now
        return run


class CpuFloor(Contender):
    """Moves as many bytes as the workload must, in the quickest of floor.cpp's ways."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        flags = ["-std=c++20", "-O3", "-march=native", "-ffp-contract=fast", "-fopenmp", "-fPIC", "-shared"]
        source = Path(__file__).with_name("floor.cpp")
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([os.environ.get("CXX", "g++"), *flags, source, "-o", f"{folder}/floor.so"], check=True)
            self.library = ctypes.CDLL(f"{folder}/floor.so")

    def prepare(self, case: Case, inputs: Inputs) -> Run:
        threads = self.settings.threads
        self.facts["peak"] = {}
        for kind in case.work["flops"]:
            multiply = getattr(self.library, f"multiply_{kind}")
            multiply.restype = ctypes.c_double
            trials = [timed(partial(multiply, threads)) for _ in range(20)]
            self.facts["peak"][kind] = max(flops / seconds for seconds, flops in trials)
        self.library.allocate(ctypes.c_size_t(case.work["read"]), ctypes.c_size_t(case.work["written"]))
        return partial(self.library.move_bytes, threads, False)

    def time(self, run: Run, budget: float) -> float:
        past_the_cache = partial(self.library.move_bytes, self.settings.threads, True)
        on_one_thread = partial(self.library.move_bytes, 1, False)  # for less than what waking threads costs
        ways: list[Run] = [run, past_the_cache, on_one_thread]
        return min(median_time(way, budget / len(ways)) for way in ways)


class GpuFloor(TorchEager):
    """A copy that moves as many bytes as the workload must."""

    def prepare(self, case: Case, inputs: Inputs) -> Run:
        import torch

        count = (case.work["read"] + case.work["written"]) // 2
        source, destination = (torch.ones(count, dtype=torch.uint8, device="cuda") for _ in range(2))

        def run() -> None:
            destination.copy_(source)
            torch.cuda.synchronize()

        return run


CONTENDERS: dict[str, Callable[[Settings], Contender]] = {
    "xla": Xla,
    "accy": Accy,
    "accy-serial": Accy,
    "xla-tuned": Xla,
    "torch-eager": TorchEager,
    "torch-compile": TorchCompile,
    "iree": Iree,
    "numpy": partial(OnNumpyArrays, "NumPy"),
    "numexpr": partial(OnNumpyArrays, "numexpr"),
    "numba": partial(OnNumpyArrays, "Numba"),
    "floor": lambda settings: (CpuFloor if settings.backend == "cpu" else GpuFloor)(settings),
}
