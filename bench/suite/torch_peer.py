"""The workloads as a PyTorch user would write them: with its library's operations wherever it has one."""

# PyTorch is not installed where types are checked.
# mypy: no-warn-return-any

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor
from torch.func import grad, grad_and_value

Function = Callable[..., Any]

CPU_HAS_BF16 = "_bf16" in Path("/proc/cpuinfo").read_text()


class Loop(NamedTuple):
    """torch.compile would unroll a long loop, so it gets the step alone, which `run` takes first."""

    run: Function
    step: Function


def chain64(x: Tensor, y: Tensor) -> Tensor:
    for _ in range(16):
        x = torch.maximum((x + y) * y - y, y)
    return x


def black_scholes(spot: Tensor, strike: Tensor, years: Tensor) -> tuple[Tensor, Tensor]:
    rate, vol = 0.02, 0.3
    spread = vol * years.sqrt()
    d1 = ((spot / strike).log() + (rate + 0.5 * vol * vol) * years) / spread
    discounted = strike * (-rate * years).exp()
    call = spot * torch.special.ndtr(d1) - discounted * torch.special.ndtr(d1 - spread)
    return call, call - spot + discounted


def adam(p: Tensor, g: Tensor, m: Tensor, v: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    m = torch.lerp(m, g, 0.1)
    v = torch.addcmul(0.999 * v, g, g, value=0.001)
    return torch.addcdiv(p, m, v.sqrt() + 1e-8, value=-1e-3), m, v


def layer_norm(x: Tensor, gain: Tensor, bias: Tensor) -> Tensor:
    return F.layer_norm(x, x.shape[-1:], gain, bias)


def column_stats(x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    mean = x.mean(0)
    return mean, (x - mean).square().mean(0).sqrt(), x.amax(0)


def nbody(pos: Tensor, mass: Tensor) -> Tensor:
    deltas = [axis[None] - axis[:, None] for axis in pos.T.contiguous()]
    inverse = (deltas[0].square() + deltas[1].square() + deltas[2].square() + 1e-2).rsqrt()
    pull = mass * inverse**3
    return torch.stack([(delta * pull).sum(1) for delta in deltas], 1)


def monte_carlo(seed: Tensor, paths: int) -> Tensor:
    return ((0.02 * torch.randn(paths, 64, device=seed.device).sum(1)).exp() - 1).relu().mean()


def kmeans_step(points: Tensor, centres: Tensor) -> Tensor:
    nearest = torch.addmm(centres.square().sum(1), points, centres.T, alpha=-2).argmin(1)
    sums = torch.zeros_like(centres).index_add_(0, nearest, points)
    counts = centres.new_zeros(len(centres)).index_add_(0, nearest, torch.ones_like(points[:, 0]))
    return sums / counts.clamp(min=1)[:, None]


def heat_step(u: Tensor, out: Tensor) -> None:
    out[1:-1, 1:-1] = 0.25 * (u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:])


def heat(step: Function, u: Tensor) -> Tensor:
    u, out = u.clone(), u.clone()
    for _ in range(50):
        step(u, out)
        u, out = out, u
    return u


def pendulum_step(s: Tensor) -> Tensor:
    def slope(s: Tensor) -> Tensor:
        return torch.stack([s[1], -s[0].sin() - 0.01 * s[1]])

    k1 = slope(s)
    k2 = slope(s + 0.005 * k1)
    k3 = slope(s + 0.005 * k2)
    k4 = slope(s + 0.01 * k3)
    return s + 0.01 / 6 * (k1 + 2 * k2 + 2 * k3 + k4)


def pendulum_rk4(step: Function, state: Tensor, steps: int) -> Tensor:
    return torch.stack([state := step(state) for _ in range(steps)])


def recurrent(cell: Function, xs: Tensor, w: Tensor, u: Tensor, train: bool) -> Tensor:
    """What torch.nn.GRU and torch.nn.RNN call, for one layer without biases."""
    start = xs.new_zeros(1, xs.shape[1], len(u))
    return cell(xs, start, [w.T.contiguous(), u.T.contiguous()], False, 1, 0.0, train, False, False)[0]


def gru(xs: Tensor, w: Tensor, u: Tensor) -> Tensor:
    return recurrent(torch.gru, xs, w, u, train=False)


def rnn_grad(w: Tensor, u: Tensor, xs: Tensor) -> Sequence[Tensor]:
    w, u = w.detach().requires_grad_(), u.detach().requires_grad_()
    return torch.autograd.grad(recurrent(torch.rnn_tanh, xs, w, u, train=True).square().sum(), (w, u))


def attention(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    return F.scaled_dot_product_attention(q[None], k[None], v[None], is_causal=True)[0]


def transformer_block(
    x: Tensor, gain: Tensor, bias: Tensor, qkv: Tensor, out: Tensor, up: Tensor, down: Tensor
) -> Tensor:
    q, k, v = (layer_norm(x, gain, bias) @ qkv).view(len(x), 3, 12, -1).permute(1, 2, 0, 3)
    x = torch.addmm(x, attention(q, k, v).transpose(0, 1).reshape(x.shape), out)
    return torch.addmm(x, F.gelu(layer_norm(x, gain, bias) @ up, approximate="tanh"), down)


def mlp_train_step(x: Tensor, labels: Tensor, *weights: Tensor) -> list[Tensor]:
    def loss(ws: Sequence[Tensor]) -> Tensor:
        h = x
        for w in ws[:-1]:
            h = (h @ w).tanh()
        return F.cross_entropy(h @ ws[-1], labels.long())

    return [w.sub(g, alpha=0.1) for w, g in zip(weights, grad(loss)(weights), strict=True)]


def convolve(x: Tensor, kernel: Tensor, **options: Any) -> Tensor:
    """From NHWC and HWIO, to NCHW in channels-last memory."""
    filters = kernel.permute(3, 2, 0, 1).contiguous(memory_format=torch.channels_last)
    return F.conv2d(x.permute(0, 3, 1, 2), filters, **options)


def conv_block(x: Tensor, kernel: Tensor, bias: Tensor) -> Tensor:
    return F.max_pool2d(convolve(x, kernel, bias=bias, padding=1).relu_(), 2).permute(0, 2, 3, 1)


def depthwise(x: Tensor, kernel: Tensor) -> Tensor:
    return F.relu6(convolve(x, kernel, padding=1, groups=x.shape[-1]), inplace=True).permute(0, 2, 3, 1)


def conv_loss(kernel: Tensor, x: Tensor) -> Tensor:
    return convolve(F.pad(x, (0, 0, 0, 1, 0, 1)), kernel, stride=2).tanh().square().mean()


def wave_3d(before: Tensor, now: Tensor) -> Tensor:
    p = F.pad(now, (1,) * 6)
    inner = slice(1, -1)
    around = p[2:, inner, inner] + p[:-2, inner, inner] + p[inner, 2:, inner] + p[inner, :-2, inner]
    return 2 * now - before + 0.1 * (around + p[inner, inner, 2:] + p[inner, inner, :-2] - 6 * now)


def life_step(cells: Tensor) -> Tensor:
    p = torch.cat([cells[-1:], cells, cells[:1]])
    columns = p[:-2] + p[1:-1] + p[2:]
    columns = torch.cat([columns[:, -1:], columns, columns[:, :1]], 1)
    count = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:] - cells
    return ((count == 3) | ((cells == 1) & (count == 2))).to(cells.dtype)


def life(step: Function, board: Tensor) -> Tensor:
    cells = board & 1
    for _ in range(20):
        cells = step(cells)
    return cells


def interpolate(x: Tensor, values: Tensor) -> Tensor:
    knots = torch.linspace(-1, 1, len(values), dtype=x.dtype, device=x.device) ** 3
    left = torch.searchsorted(knots, x, right=True).clamp(1, len(values) - 1) - 1
    return values[left] + (x - knots[left]) * (values.diff() / knots.diff())[left]


def grey(image: Tensor) -> Tensor:
    red, green, blue = image.int().unbind(-1)
    return ((77 * red + 150 * green + 29 * blue) >> 8).byte()


def haar(x: Tensor) -> tuple[Tensor, ...]:
    a, b, c, d = x[::2, ::2], x[::2, 1::2], x[1::2, ::2], x[1::2, 1::2]
    return a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d


def identity_like(a: Tensor) -> Tensor:
    return torch.eye(a.shape[-1], dtype=a.dtype, device=a.device)


def matmul_bf16(a: Tensor, b: Tensor) -> Tensor:
    """On a processor without instructions for bf16, PyTorch's own product is a hundred times slower than this."""
    return a @ b if a.is_cuda or CPU_HAS_BF16 else (a.float() @ b.float()).bfloat16()


def spectrogram(frames: Tensor) -> Tensor:
    return torch.fft.rfft(frames * torch.hann_window(frames.shape[-1], periodic=False, device=frames.device)).abs()


def gaussian_process(x: Tensor, y: Tensor) -> Tensor:
    lengths = x.square().sum(1)
    gram = torch.addmm(-lengths[:, None] - lengths, x, x.T, alpha=2).exp()
    return torch.cholesky_solve(y[:, None], torch.linalg.cholesky(gram + identity_like(gram)))[:, 0]


def batch_norm(x: Tensor, gain: Tensor, bias: Tensor) -> Tensor:
    return F.batch_norm(x.permute(0, 3, 1, 2), None, None, gain, bias, training=True).relu_().permute(0, 2, 3, 1)


def mandelbrot_steps(x: Tensor, y: Tensor, count: Tensor, real: Tensor, imaginary: Tensor) -> tuple[Tensor, ...]:
    for _ in range(4):
        inside = x * x + y * y < 4
        x, y = torch.where(inside, x * x - y * y + real, x), torch.where(inside, 2 * x * y + imaginary, y)
        count = count + inside
    return x, y, count


def mandelbrot(four_steps: Function, real: Tensor, imaginary: Tensor) -> Tensor:
    state = real.clone(), imaginary.clone(), torch.zeros_like(real)
    for _ in range(6):
        state = four_steps(*state, real, imaginary)
    return state[2]


def viterbi(step: Function, emissions: Tensor, transitions: Tensor) -> Tensor:
    best = emissions[0]
    return torch.stack([best := step(best, emission, transitions) for emission in emissions[1:]])


def rotary(x: Tensor, angles: Tensor) -> Tensor:
    pairs = torch.view_as_complex(x.unflatten(-1, (-1, 2)))
    return torch.view_as_real(pairs * torch.complex(angles.cos(), angles.sin())).flatten(-2)


def mixture_log_likelihood(x: Tensor, means: Tensor, log_scales: Tensor) -> Tensor:
    z = (x[:, None] - means) * (-log_scales).exp()
    return (-0.5 * z * z - log_scales).sum(-1).logsumexp(1).mean()


def sobel(image: Tensor) -> Tensor:
    p = F.pad(image.short()[None], (1,) * 4, "replicate")[0]
    down, across = p[:-2] + 2 * p[1:-1] + p[2:], p[:, :-2] + 2 * p[:, 1:-1] + p[:, 2:]
    return ((down[:, 2:] - down[:, :-2]).abs() + (across[2:] - across[:-2]).abs()).clamp(max=255).byte()


def neighbours(queries: Tensor, points: Tensor) -> Tensor:
    return torch.addmm(points.square().sum(1), queries, points.T, alpha=-2).topk(8, largest=False).values


def discounted_returns(step: Function, rewards: Tensor) -> Tensor:
    later = torch.zeros_like(rewards[0])
    return torch.stack([later := step(reward, later) for reward in rewards.unbind()[::-1]][::-1])


def rotate(quaternions: Tensor, points: Tensor) -> Tensor:
    q = F.normalize(quaternions)
    twice = 2 * torch.linalg.cross(q[:, 1:], points)
    return points + q[:, :1] * twice + torch.linalg.cross(q[:, 1:], twice)


def upsample(x: Tensor) -> Tensor:
    return F.interpolate(x[None].permute(0, 3, 1, 2), scale_factor=2, mode="bilinear")[0].permute(1, 2, 0)


# torch.compile does not support PyTorch's recurrent layers: it unrolls them, for minutes.
ONLY_EAGER = (gru, rnn_grad)

WORKLOADS: dict[str, Function | Loop] = {
    "add_mul": lambda a, b: (a + b) * a,
    "broadcast_exp": lambda a, b, c: torch.addcmul(c, a, b).exp(),
    "long_chain": lambda a, b, lo, hi: (a / b).clamp(lo, hi).sqrt().rsqrt(),
    "add_neg_exp": lambda a, b: (-(a + b)).exp(),
    "chain64": chain64,
    "black_scholes": black_scholes,
    "adam": adam,
    "transpose_add": lambda a, b: a + b.T,
    "softmax": lambda x: x.softmax(-1),
    "layer_norm": layer_norm,
    "cross_entropy_grad": lambda logits, labels: grad_and_value(F.cross_entropy)(logits, labels.long())[::-1],
    "column_stats": column_stats,
    "nbody": nbody,
    "monte_carlo": monte_carlo,
    "cumsum": lambda x: x.cumsum(0),
    "argsort": lambda x: x.argsort(stable=True),
    "top_k": lambda x: x.topk(16),
    "embedding_bag": lambda table, ids: F.embedding_bag(ids, table, mode="sum"),
    "kmeans_step": kmeans_step,
    "heat": Loop(heat, heat_step),
    "pendulum_rk4": Loop(pendulum_rk4, pendulum_step),
    "gru": gru,
    "matmul": torch.matmul,
    "attention": attention,
    "transformer_block": transformer_block,
    "mlp_train_step": mlp_train_step,
    "conv_block": conv_block,
    "wave_3d": wave_3d,
    "life": Loop(life, life_step),
    "rnn_grad": rnn_grad,
    "searchsorted": lambda a, x: torch.searchsorted(a.cumsum(0, dtype=a.dtype), x, out_int32=True),
    "interpolate": interpolate,
    "histogram": lambda x: x.ravel().bincount(minlength=256),
    "sparse_product": lambda values, rows, columns, x: torch.zeros_like(x).index_add_(0, rows, values * x[columns]),
    "grey": grey,
    "normalise_image": lambda image, mean: (image.permute(2, 0, 1).contiguous() / 255 - mean[:, None, None]) * 4,
    "haar": haar,
    "depthwise": depthwise,
    "tiny_products": torch.matmul,
    "tiny_solves": lambda a, b: torch.linalg.solve(a + 4 * identity_like(a), b),
    "decode_mlp": lambda x, gate, up, down: torch.addmm(x, F.silu(x @ gate) * (x @ up), down),
    "rms_norm_bf16": lambda x, gain: F.rms_norm(x, x.shape[-1:], gain, 1e-6),
    "matmul_bf16": matmul_bf16,
    "matmul_f64": torch.matmul,
    "spectrogram": spectrogram,
    "fft_2d": torch.fft.fft2,
    "gaussian_process": gaussian_process,
    "conv_grad": grad(conv_loss, (0, 1)),
    "batch_norm": batch_norm,
    "layer_norm_grad": grad(lambda x, gain, bias, t: (layer_norm(x, gain, bias) * t).sum(), (0, 1, 2)),
    "mandelbrot": Loop(mandelbrot, mandelbrot_steps),
    "viterbi": Loop(viterbi, lambda best, emission, transitions: (best[:, None] + transitions).amax(0) + emission),
    "rotary": rotary,
    "mixture_grad": grad(mixture_log_likelihood, (1, 2)),
    "sobel": sobel,
    "neighbours": neighbours,
    "returns": Loop(discounted_returns, lambda reward, later: reward.add(later, alpha=0.99)),
    "rotate": rotate,
    "decode_attention": lambda q, k, v: F.scaled_dot_product_attention(q[None], k[None], v[None], scale=1 / 11)[0],
    "upsample": upsample,
    "row_medians": lambda x: x.median(1).values,
    "embedding_grad": lambda table, ids, t: torch.zeros_like(table).index_add_(0, ids, t),
    "covariance": lambda x: x.T.corrcoef(),
    "scale_1g": lambda x: 2 * x + 1,
    "add_1g": lambda x, y: x + y,
    "sum_1g": lambda x: x.sum(),
    "row_sums_1g": lambda x: x.sum(1),
    "column_sums_1g": lambda x: x.sum(0),
}
