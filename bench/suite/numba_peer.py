"""The workloads that a Numba user would write as plain loops: parallel, with `fastmath`, and with constants of f32."""

# Numba is not read where types are checked.
# mypy: allow-untyped-decorators, no-warn-return-any

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numba import get_num_threads, njit, prange
from numpy import float32 as f32
from numpy.typing import NDArray

Array = NDArray[Any]

serial = njit(fastmath=True, error_model="numpy", cache=True)
parallel = njit(fastmath=True, error_model="numpy", cache=True, parallel=True)


@parallel
def add_mul(a: Array, b: Array) -> Array:
    out = np.empty_like(a)
    for i in prange(len(a)):
        for j in range(a.shape[1]):
            out[i, j] = (a[i, j] + b[i, j]) * a[i, j]
    return out


@parallel
def broadcast_exp(a: Array, b: Array, c: Array) -> Array:
    return np.exp(a * b + c[0, 0])


@parallel
def long_chain(a: Array, b: Array, lo: Array, hi: Array) -> Array:
    out = np.empty_like(a)
    for i in prange(len(a)):
        for j in range(a.shape[1]):
            out[i, j] = 1 / math.sqrt(math.sqrt(min(max(a[i, j] / b[i, j], lo[i, j]), hi[i, j])))
    return out


@parallel
def add_neg_exp(a: Array, b: Array) -> Array:
    return np.exp(-(a + b))


@serial
def chain64(xs: Array, ys: Array) -> Array:
    out = np.empty_like(xs)
    for i in range(len(xs)):
        x, y = xs[i], ys[i]
        for _ in range(16):
            x = max((x + y) * y - y, y)
        out[i] = x
    return out


@serial
def normal_cdf(v: Any) -> Any:
    return f32(0.5) * (f32(1) + math.erf(v * f32(0.7071067811865476)))


@parallel
def black_scholes(spot: Array, strike: Array, years: Array) -> tuple[Array, Array]:
    rate, vol = f32(0.02), f32(0.3)
    call, put = np.empty_like(spot), np.empty_like(spot)
    for i in prange(len(spot)):
        spread = vol * np.sqrt(years[i])
        d1 = (np.log(spot[i] / strike[i]) + (rate + f32(0.5) * vol * vol) * years[i]) / spread
        discounted = strike[i] * np.exp(-rate * years[i])
        call[i] = spot[i] * normal_cdf(d1) - discounted * normal_cdf(d1 - spread)
        put[i] = call[i] - spot[i] + discounted
    return call, put


@parallel
def adam(p: Array, g: Array, m: Array, v: Array) -> tuple[Array, Array, Array]:
    new_p, new_m, new_v = np.empty_like(p), np.empty_like(p), np.empty_like(p)
    for i in prange(len(p)):
        new_m[i] = first = f32(0.9) * m[i] + f32(0.1) * g[i]
        new_v[i] = second = f32(0.999) * v[i] + f32(0.001) * g[i] * g[i]
        new_p[i] = p[i] - f32(1e-3) * first / (np.sqrt(second) + f32(1e-8))
    return new_p, new_m, new_v


@parallel
def transpose_add(a: Array, b: Array) -> Array:
    out = np.empty_like(a)
    for i in prange(len(a)):
        for j in range(a.shape[1]):
            out[i, j] = a[i, j] + b[j, i]
    return out


@parallel
def nbody(pos: Array, mass: Array) -> Array:
    x, y, z = pos[:, 0].copy(), pos[:, 1].copy(), pos[:, 2].copy()
    out = np.empty_like(pos)
    for i in prange(len(pos)):
        ax = ay = az = f32(0)
        for j in range(len(pos)):
            dx, dy, dz = x[j] - x[i], y[j] - y[i], z[j] - z[i]
            inverse = f32(1) / np.sqrt(dx * dx + dy * dy + dz * dz + f32(1e-2))
            pull = mass[j] * inverse * inverse * inverse
            ax, ay, az = ax + dx * pull, ay + dy * pull, az + dz * pull
        out[i, 0], out[i, 1], out[i, 2] = ax, ay, az
    return out


@parallel
def monte_carlo(seed: Array, paths: int) -> Any:
    payoffs = np.empty(paths, f32)
    for path in prange(paths):
        total = 0.0
        for _ in range(64):
            total += np.random.standard_normal()
        payoffs[path] = max(math.exp(0.02 * total) - 1, 0)
    return payoffs.mean()


@parallel
def embedding_bag(table: Array, ids: Array) -> Array:
    out = np.empty((len(ids), table.shape[1]), table.dtype)
    for bag in prange(len(ids)):
        out[bag] = 0
        for word in ids[bag]:
            for j in range(table.shape[1]):
                out[bag, j] += table[word, j]
    return out


@parallel
def kmeans_step(points: Array, centres: Array) -> Array:
    nearest = np.empty(len(points), np.int64)
    for i in prange(len(points)):
        least, best = 1e300, 0
        for k in range(len(centres)):
            distance = 0.0
            for j in range(points.shape[1]):
                distance += (points[i, j] - centres[k, j]) ** 2
            if distance < least:
                least, best = distance, k
        nearest[i] = best
    sums, counts = np.zeros_like(centres), np.zeros((len(centres), 1))
    for i in range(len(points)):
        counts[nearest[i], 0] += 1
        for j in range(points.shape[1]):
            sums[nearest[i], j] += points[i, j]
    return sums / np.maximum(counts, 1)


@parallel
def heat_step(u: Array, out: Array) -> None:
    for i in prange(len(u) - 2):
        for j in range(u.shape[1] - 2):
            out[i + 1, j + 1] = f32(0.25) * (u[i, j + 1] + u[i + 2, j + 1] + u[i + 1, j] + u[i + 1, j + 2])


@serial
def heat(start: Array) -> Array:
    u, out = start.copy(), start.copy()
    for _ in range(50):
        heat_step(u, out)
        u, out = out, u
    return u


@serial
def slope(angle: float, speed: float) -> tuple[float, float]:
    return speed, -math.sin(angle) - 0.01 * speed


@serial
def pendulum_rk4(state: Array, steps: int) -> Array:
    out = np.empty((steps, 2))
    angle, speed = state
    for step in range(steps):
        a1, s1 = slope(angle, speed)
        a2, s2 = slope(angle + 0.005 * a1, speed + 0.005 * s1)
        a3, s3 = slope(angle + 0.005 * a2, speed + 0.005 * s2)
        a4, s4 = slope(angle + 0.01 * a3, speed + 0.01 * s3)
        out[step, 0] = angle = angle + 0.01 / 6 * (a1 + 2 * a2 + 2 * a3 + a4)
        out[step, 1] = speed = speed + 0.01 / 6 * (s1 + 2 * s2 + 2 * s3 + s4)
    return out


@parallel
def life_step(cells: Array, out: Array) -> None:
    rows, last = len(cells), cells.shape[1] - 1
    for row in prange(rows):
        above, here, below = cells[np.int64(row) - 1], cells[row], cells[(np.int64(row) + 1) % rows]
        columns = np.empty(last + 3, np.uint8)
        for j in range(last + 1):
            columns[j + 1] = above[j] + here[j] + below[j]
        columns[0], columns[-1] = columns[-2], columns[1]
        for j in range(last + 1):
            count = np.uint8(columns[j] + columns[j + 1] + columns[j + 2] - here[j])
            out[row, j] = (count == 3) | ((here[j] == 1) & (count == 2))


@serial
def life(board: Array) -> Array:
    cells, out = board & np.uint8(1), np.empty_like(board)
    for _ in range(20):
        life_step(cells, out)
        cells, out = out, cells
    return cells


@parallel
def count_bytes(values: Array, parts: int) -> Array:
    counts = np.zeros((parts, 256), np.int64)
    for part in prange(parts):
        for value in values[part * len(values) // parts : (part + 1) * len(values) // parts]:
            counts[part, value] += 1
    return counts.sum(0)


@serial
def sparse_product(values: Array, rows: Array, columns: Array, x: Array) -> Array:
    out = np.zeros_like(x)
    for i in range(len(values)):
        out[np.uint32(rows[i])] += values[i] * x[np.uint32(columns[i])]
    return out


@parallel
def grey(image: Array) -> Array:
    out = np.empty(image.shape[:2], np.uint8)
    for i in prange(len(image)):
        row = image[i].ravel()
        for j in range(image.shape[1]):
            out[i, j] = (77 * row[3 * j] + 150 * row[3 * j + 1] + 29 * row[3 * j + 2]) >> 8
    return out


@parallel
def haar(x: Array) -> tuple[Array, ...]:
    out = np.empty((4, len(x) // 2, x.shape[1] // 2), x.dtype)
    for i in prange(out.shape[1]):
        for j in range(out.shape[2]):
            a, b, c, d = x[2 * i, 2 * j], x[2 * i, 2 * j + 1], x[2 * i + 1, 2 * j], x[2 * i + 1, 2 * j + 1]
            out[0, i, j], out[1, i, j] = a + b + c + d, a - b + c - d
            out[2, i, j], out[3, i, j] = a + b - c - d, a - b - c + d
    return out[0], out[1], out[2], out[3]


@parallel
def products_4x4(a: Array, b: Array) -> Array:
    out = np.empty_like(a)
    for n in prange(len(a)):
        for i in range(4):
            for j in range(4):
                total = f32(0)
                for k in range(4):
                    total += a[n, i, k] * b[n, k, j]
                out[n, i, j] = total
    return out


@parallel
def mandelbrot(real: Array, imaginary: Array) -> Array:
    out = np.empty_like(real)
    for i in prange(len(real)):
        for j in range(real.shape[1]):
            x, y, count = real[i, j], imaginary[i, j], 0
            while count < 24 and x * x + y * y < 4:
                x, y, count = x * x - y * y + real[i, j], 2 * x * y + imaginary[i, j], count + 1
            out[i, j] = count
    return out


@serial
def viterbi(emissions: Array, transitions: Array) -> Array:
    out = emissions.copy()
    best = np.empty_like(out[0])
    for step in range(1, len(out)):
        best[:] = -1e30
        for i in range(len(best)):
            before = out[step - 1, i]
            for j in range(len(best)):
                best[j] = max(best[j], before + transitions[i, j])
        out[step] += best
    return out[1:]


@serial
def discounted_returns(rewards: Array) -> Array:
    out, later = np.empty_like(rewards), np.zeros_like(rewards[0])
    for step in range(len(rewards) - 1, -1, -1):
        for j in range(len(later)):
            out[step, j] = later[j] = rewards[step, j] + f32(0.99) * later[j]
    return out


@parallel
def rotate(quaternions: Array, points: Array) -> Array:
    out = np.empty_like(points)
    for i in prange(len(points)):
        w, x, y, z = quaternions[i, 0], quaternions[i, 1], quaternions[i, 2], quaternions[i, 3]
        px, py, pz = points[i, 0], points[i, 1], points[i, 2]
        scale = f32(2) / (w * w + x * x + y * y + z * z)
        tx, ty, tz = scale * (y * pz - z * py), scale * (z * px - x * pz), scale * (x * py - y * px)
        out[i, 0] = px + w * tx + y * tz - z * ty
        out[i, 1] = py + w * ty + z * tx - x * tz
        out[i, 2] = pz + w * tz + x * ty - y * tx
    return out


WORKLOADS: dict[str, Callable[..., Any]] = {
    "add_mul": add_mul,
    "broadcast_exp": broadcast_exp,
    "long_chain": long_chain,
    "add_neg_exp": add_neg_exp,
    "chain64": chain64,
    "black_scholes": black_scholes,
    "adam": adam,
    "transpose_add": transpose_add,
    "nbody": nbody,
    "monte_carlo": lambda seed, paths: f32(monte_carlo(seed, paths)),
    "embedding_bag": embedding_bag,
    "kmeans_step": kmeans_step,
    "heat": heat,
    "pendulum_rk4": pendulum_rk4,
    "life": life,
    "histogram": lambda x: count_bytes(x.ravel(), get_num_threads()),
    "sparse_product": sparse_product,
    "grey": grey,
    "haar": haar,
    "tiny_products": products_4x4,
    "mandelbrot": mandelbrot,
    "viterbi": viterbi,
    "returns": discounted_returns,
    "rotate": rotate,
}
