"""Programs of other kinds than workloads.py has.

The group `unseen` is kept out of tuning: it shows how accy does on programs that nobody has profiled.
"""

# Parts of JAX have no annotations.
# mypy: allow-untyped-calls, no-warn-return-any

from collections.abc import Sequence

import jax
import jax.numpy as jnp
from jax import Array, lax
from workloads import M, Spec, Workloads, f32, f64, i32, layer_norm, weight

NHWC = ("NHWC", "HWIO", "NHWC")


def u8(*shape: int) -> Spec:
    return Spec(shape, "uint8", 0, 256)


def bf16(*shape: int) -> Spec:
    return Spec(shape, "bfloat16")


def wave_3d(before: Array, now: Array) -> Array:
    p = jnp.pad(now, 1)
    inner = slice(1, -1)
    around = p[2:, inner, inner] + p[:-2, inner, inner] + p[inner, 2:, inner] + p[inner, :-2, inner]
    return 2 * now - before + 0.1 * (around + p[inner, inner, 2:] + p[inner, inner, :-2] - 6 * now)


def life(board: Array) -> Array:
    def step(_: object, cells: Array) -> Array:
        count = sum(jnp.roll(cells, (i, j), (0, 1)) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j)
        return ((count == 3) | ((cells == 1) & (count == 2))).astype(cells.dtype)

    return lax.fori_loop(0, 20, step, board & 1)


def rnn_loss(weights: Sequence[Array], xs: Array) -> Array:
    def step(h: Array, x: Array) -> tuple[Array, Array]:
        h = jnp.tanh(x @ weights[0] + h @ weights[1])
        return h, (h * h).sum()

    return lax.scan(step, jnp.zeros((xs.shape[1], weights[1].shape[0]), xs.dtype), xs)[1].sum()


def interpolate(x: Array, values: Array) -> Array:
    return jnp.interp(x, jnp.linspace(-1, 1, len(values), dtype=x.dtype) ** 3, values)


def grey(image: Array) -> Array:
    return ((image * jnp.array([77, 150, 29], jnp.int32)).sum(-1, dtype=jnp.int32) >> 8).astype(jnp.uint8)


def normalise_image(image: Array, mean: Array) -> Array:
    return ((image.astype(jnp.float32) / 255 - mean) * 4).transpose(2, 0, 1)


def haar(x: Array) -> tuple[Array, ...]:
    a, b, c, d = x[::2, ::2], x[::2, 1::2], x[1::2, ::2], x[1::2, 1::2]
    return a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d


def depthwise(x: Array, kernel: Array) -> Array:
    y = lax.conv_general_dilated(x, kernel, (1, 1), "SAME", dimension_numbers=NHWC, feature_group_count=x.shape[-1])
    return jax.nn.relu6(y)


def solve_small(a: Array, b: Array) -> Array:
    return jnp.linalg.solve(a + 4 * jnp.eye(a.shape[-1], dtype=a.dtype), b)


def decode_mlp(x: Array, gate: Array, up: Array, down: Array) -> Array:
    return x + (jax.nn.silu(x @ gate) * (x @ up)) @ down


def rms_norm(x: Array, gain: Array) -> Array:
    wide = x.astype(jnp.float32)
    return (wide * lax.rsqrt((wide * wide).mean(-1, keepdims=True) + 1e-6)).astype(x.dtype) * gain


def spectrogram(frames: Array) -> Array:
    return jnp.abs(jnp.fft.rfft(frames * jnp.hanning(frames.shape[-1]).astype(frames.dtype)))


def gaussian_process(x: Array, y: Array) -> Array:
    gram = jnp.exp(-((x[:, None] - x[None]) ** 2).sum(-1)) + jnp.eye(len(x))
    return jax.scipy.linalg.cho_solve((jnp.linalg.cholesky(gram), True), y)


def conv_loss(kernel: Array, x: Array) -> Array:
    return (jnp.tanh(lax.conv_general_dilated(x, kernel, (2, 2), "SAME", dimension_numbers=NHWC)) ** 2).mean()


def batch_norm(x: Array, gain: Array, bias: Array) -> Array:
    return jax.nn.relu((x - x.mean((0, 1, 2))) * lax.rsqrt(x.var((0, 1, 2)) + 1e-5) * gain + bias)


def mandelbrot(real: Array, imaginary: Array) -> Array:
    def step(_: object, state: tuple[Array, Array, Array]) -> tuple[Array, Array, Array]:
        x, y, count = state
        inside = x * x + y * y < 4
        return jnp.where(inside, x * x - y * y + real, x), jnp.where(inside, 2 * x * y + imaginary, y), count + inside

    return lax.fori_loop(0, 24, step, (real, imaginary, jnp.zeros(real.shape, jnp.int32)))[2].astype(real.dtype)


def sparse_product(values: Array, rows: Array, columns: Array, x: Array) -> Array:
    return jax.ops.segment_sum(values * x[columns], rows, len(x))


def viterbi_scores(emissions: Array, transitions: Array) -> Array:
    def step(best: Array, emission: Array) -> tuple[Array, Array]:
        best = (best[:, None] + transitions).max(0) + emission
        return best, best

    return lax.scan(step, emissions[0], emissions[1:])[1]


def rotary(x: Array, angles: Array) -> Array:
    even, odd = x[..., ::2], x[..., 1::2]
    cos, sin = jnp.cos(angles), jnp.sin(angles)
    return jnp.stack([even * cos - odd * sin, odd * cos + even * sin], -1).reshape(x.shape)


def mixture_log_likelihood(x: Array, means: Array, log_scales: Array) -> Array:
    z = (x[:, None] - means) * jnp.exp(-log_scales)
    return jax.nn.logsumexp((-0.5 * z * z - log_scales).sum(-1), 1).mean()


def sobel(image: Array) -> Array:
    p = jnp.pad(image.astype(jnp.int16), 1, "edge")
    down, across = p[:-2] + 2 * p[1:-1] + p[2:], p[:, :-2] + 2 * p[:, 1:-1] + p[:, 2:]
    return jnp.minimum(abs(down[:, 2:] - down[:, :-2]) + abs(across[2:] - across[:-2]), 255).astype(jnp.uint8)


def nearest_neighbours(queries: Array, points: Array) -> Array:
    return -lax.top_k(2 * queries @ points.T - (points * points).sum(1), 8)[0]


def discounted_returns(rewards: Array) -> Array:
    return lax.scan(lambda later, reward: (reward + 0.99 * later,) * 2, 0 * rewards[0], rewards, reverse=True)[1]


def rotate(quaternions: Array, points: Array) -> Array:
    q = quaternions / jnp.linalg.norm(quaternions, axis=1, keepdims=True)
    twice = 2 * jnp.cross(q[:, 1:], points)
    return points + q[:, :1] * twice + jnp.cross(q[:, 1:], twice)


def decode_attention(q: Array, keys: Array, values: Array) -> Array:
    return jnp.einsum("hgk,hkd->hgd", jax.nn.softmax(jnp.einsum("hgd,hkd->hgk", q, keys) / 11), values)


def upsample(x: Array) -> Array:
    return jax.image.resize(x, (2 * x.shape[0], 2 * x.shape[1], x.shape[2]), "bilinear")


WORKLOADS: Workloads = {
    "wave_3d": ("more", wave_3d, [f32(128, 128, 128)] * 2),
    "life": ("more", life, [u8(1024, 1024)]),
    "rnn_grad": (
        "more",
        lambda w, u, xs: jax.grad(rnn_loss)((w, u), xs),
        [weight(64, 128), weight(128, 128), f32(100, 16, 64)],
    ),
    "searchsorted": (
        "more",
        lambda a, x: jnp.searchsorted(jnp.cumsum(a), x),
        [i32(100_000, high=20), i32(M // 4, high=M)],
    ),
    "interpolate": ("more", interpolate, [f64(M // 4), f64(1000)]),
    "histogram": ("more", lambda x: jnp.bincount(x.ravel(), length=256), [u8(1080, 1920)]),
    "sparse_product": ("more", sparse_product, [f32(M), i32(M, high=50000), i32(M, high=50000), f32(50000)]),
    "grey": ("more", grey, [u8(1080, 1920, 3)]),
    "normalise_image": ("more", normalise_image, [u8(1080, 1920, 3), f32(3)]),
    "haar": ("more", haar, [f32(2048, 2048)]),
    "depthwise": ("more", depthwise, [f32(4, 56, 56, 96), f32(3, 3, 1, 96)]),
    "tiny_products": ("more", jnp.matmul, [f32(100_000, 4, 4)] * 2),
    "tiny_solves": ("more", solve_small, [f32(20000, 4, 4), f32(20000, 4, 1)]),
    "decode_mlp": ("more", decode_mlp, [f32(1, 1024), weight(1024, 4096), weight(1024, 4096), weight(4096, 1024)]),
    "rms_norm_bf16": ("more", rms_norm, [bf16(2048, 1024), bf16(1024)]),
    "matmul_bf16": ("more", jnp.matmul, [bf16(512, 1024), bf16(1024, 1024)]),
    "matmul_f64": ("more", jnp.matmul, [f64(1024, 1024)] * 2),
    "spectrogram": ("more", spectrogram, [f32(1000, 1024)]),
    "fft_2d": ("more", jnp.fft.fft2, [Spec((512, 512), "complex64")]),
    "gaussian_process": ("more", gaussian_process, [f64(768, 4), f64(768)]),
    "conv_grad": ("more", jax.grad(conv_loss, (0, 1)), [f32(3, 3, 32, 64, low=-0.1, high=0.1), f32(8, 56, 56, 32)]),
    "batch_norm": ("more", batch_norm, [f32(16, 56, 56, 64), f32(64), f32(64)]),
    "layer_norm_grad": (
        "more",
        jax.grad(lambda x, g, b, t: (layer_norm(x, g, b) * t).sum(), (0, 1, 2)),
        [f32(2048, 768), f32(768), f32(768), f32(2048, 768)],
    ),
    "mandelbrot": ("more", mandelbrot, [f64(512, 512, low=-2), f64(512, 512)]),
    "viterbi": ("unseen", viterbi_scores, [f32(1000, 96), f32(96, 96)]),
    "rotary": ("unseen", rotary, [f32(16, 1024, 128), f32(1024, 64, low=-9, high=9)]),
    "mixture_grad": ("unseen", jax.grad(mixture_log_likelihood, (1, 2)), [f32(20000, 6), f32(12, 6), f32(12, 6)]),
    "sobel": ("unseen", sobel, [u8(1080, 1920)]),
    "neighbours": ("unseen", nearest_neighbours, [f32(256, 64), f32(20000, 64)]),
    "returns": ("unseen", discounted_returns, [f32(2000, 256)]),
    "rotate": ("unseen", rotate, [f32(300_000, 4), f32(300_000, 3)]),
    "decode_attention": ("unseen", decode_attention, [f32(8, 4, 128), f32(8, 2048, 128), f32(8, 2048, 128)]),
    "upsample": ("unseen", upsample, [f32(128, 128, 16)]),
    "row_medians": ("unseen", lambda x: jnp.median(x, 1), [f32(2000, 301)]),
    "embedding_grad": (
        "unseen",
        jax.grad(lambda table, ids, t: (table[ids] * t).sum()),
        [f32(20000, 128), i32(8192, high=20000), f32(8192, 128)],
    ),
    "covariance": ("unseen", lambda x: jnp.corrcoef(x.T), [f64(20000, 100)]),
}
