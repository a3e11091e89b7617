"""The stand-in for HIP is strict: each thing that it should catch, it does."""

import ctypes
from ctypes import byref, c_char_p, c_size_t, c_void_p

import pytest
from testing import STANDIN

HEAD = """namespace test { typedef int i32; typedef unsigned int u32; typedef float f32;
typedef i32 i32x2 __attribute__((ext_vector_type(2)));
extern "C" __attribute__((global, amdgpu_flat_work_group_size(128, 128))) void k(i32* a, const i32* __restrict__ b) {
const i32 t = (i32)__builtin_amdgcn_workitem_id_x();
"""


def complaint_about(body):
    """Runs a block of 128 threads on two pointers to the same 128 integers."""
    hip = ctypes.CDLL(str(STANDIN / "hip5/libamdhip64.so.5"))
    hip.hipGetErrorString.restype = c_char_p
    program, module, kernel, memory = (c_void_p() for _ in range(4))
    text = ctypes.create_string_buffer(4096)
    hip.hiprtcCreateProgram(byref(program), (HEAD + body + "}}").encode(), None, 0, None, None)
    failed = hip.hiprtcCompileProgram(program, 2, (c_char_p * 2)(b"--gpu-architecture=gfx90a", b"-ffp-contract=off"))
    (hip.hiprtcGetProgramLog if failed else hip.hiprtcGetCode)(program, text)
    hip.hiprtcDestroyProgram(byref(program))
    if failed:
        return text.value.decode()
    assert hip.hipModuleLoadData(byref(module), text) == hip.hipModuleGetFunction(byref(kernel), module, b"k") == 0
    assert hip.hipMalloc(byref(memory), c_size_t(512)) == 0
    arguments, size = (c_void_p * 2)(memory, memory), c_size_t(16)
    extra = (c_void_p * 5)(1, ctypes.addressof(arguments), 2, ctypes.addressof(size), 3)
    assert hip.hipModuleLaunchKernel(kernel, 1, 1, 1, 128, 1, 1, 0, None, None, extra) == 0
    status = hip.hipStreamSynchronize(None)
    return hip.hipGetErrorString(status).decode() if status else ""


def test_a_sound_kernel_passes():
    assert complaint_about("a[t] = t > 0 ? 7 / t : 0; __builtin_amdgcn_s_barrier();") == ""


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("a[t + 1] = 0;", "out of bounds"),
        ("a[t - 1] = 0;", "out of bounds"),
        ("static __attribute__((shared, aligned(16))) i32 s[127]; s[t] = 0;", "out of bounds"),
        ("*(i32x2*)&a[1] = i32x2{t, t};", "misaligned"),
        ("a[t] = b[t];", "restricted pointer"),
        ("b[t] = 0;", "cannot be assigned"),
        ("a[t] = t + 2147483600;", "overflows"),
        ("a[t] = 7 / t;", "divided by zero"),
        ("a[t] = 7 >> t;", "shift count"),
        ("a[t] = (i32)3e9f;", "does not fit"),
        ("a[t] = __builtin_clz((u32)t);", "given zero"),
        ("if (t < 32) __builtin_amdgcn_s_barrier();", "part of a wave"),
        ("if (t < 64) __builtin_amdgcn_s_barrier();", "some waves"),
        ("if (t < 32) a[t] = __builtin_amdgcn_ds_bpermute(128, t);", "takes no part"),
        ("a[t] = 1u;", "differ in type"),
        ("a[t] = (i32)__builtin_sqrtf(2.0f);", "no such function"),
        ("{ const i32 x = 1; } a[t] = x;", "not declared"),
    ],
)
def test_a_fault_is_caught(body, cause):
    assert cause in complaint_about(body)
