"""accy-sph's physics (docs/sph.md) in parallel Numba: particles sorted by cell, contiguous ranges, f32 throughout."""

# Numba has no annotations.
# mypy: allow-untyped-decorators, allow-untyped-calls

import math

import numpy as np
from numba import njit, prange
from numpy.typing import NDArray
from runs import Constants, Floats

Ints = NDArray[np.int32]
Image = tuple[bool, np.float32, np.float32, np.float32, np.float32]

X, Y, VX, VY, EXCESS = range(5)
ZERO, ONE, TWO = np.float32(0), np.float32(1), np.float32(2)
# Cells are a radius high. The narrower ones of the C++ peer are slower here.
COLUMNS_IN_RADIUS = 1

inlined = njit(fastmath=True, error_model="numpy", inline="always")
serial = njit(fastmath=True, error_model="numpy")
parallel = njit(fastmath=True, error_model="numpy", parallel=True)


@inlined
def locate(c: Constants, x: np.float32, y: np.float32, columns: int, rows: int) -> tuple[int, int]:
    return min(max(int(x * COLUMNS_IN_RADIUS / c.radius), 0), columns - 1), min(max(int(y / c.radius), 0), rows - 1)


@inlined
def image_of(c: Constants, x: np.float32, y: np.float32, mirrors: int) -> Image:
    """Whether the image counts, its place, and its signs. Bit 0 mirrors in the nearer wall, and bit 1 in the floor."""
    wall = ZERO if TWO * x < c.width else c.width
    in_wall, in_floor = mirrors & 1 != 0, mirrors & 2 != 0
    counts = bool((not in_wall or abs(x - wall) < c.radius) and (not in_floor or y < c.radius))
    sign_x, sign_y = -ONE if in_wall else ONE, -ONE if in_floor else ONE
    return counts, TWO * wall - x if in_wall else x, sign_y * y, sign_x, sign_y


@inlined
def span_of(first: Ints, column: int, row: int, columns: int) -> tuple[np.uint64, np.uint64]:
    """Unsigned, so that Numba does not look for negative indices, and LLVM can vectorise the loop."""
    left, right = max(column - COLUMNS_IN_RADIUS, 0), min(column + COLUMNS_IN_RADIUS + 1, columns)
    return np.uint64(first[row * columns + left]), np.uint64(first[row * columns + right])


@inlined
def shape_of(c: Constants, dx: np.float32, dy: np.float32) -> np.float32:
    gap = max(c.radius - np.float32(np.sqrt(dx * dx + dy * dy)), ZERO)
    return gap * gap * gap


@serial
def counting_sort(cells: Ints, first: Ints, order: Ints) -> None:
    first[:] = 0
    for cell in cells:
        first[np.uint32(cell + 2)] += 1
    total = 0
    for cell in range(len(first)):
        total += first[cell]
        first[cell] = total
    for i in range(len(cells)):
        slot = np.uint32(cells[i] + 1)
        order[np.uint32(first[slot])] = i
        first[slot] += 1


@parallel
def find_cells(c: Constants, now: Floats, cells: Ints, columns: int, rows: int) -> None:
    for i in prange(len(cells)):
        column, row = locate(c, now[X, i], now[Y, i], columns, rows)
        cells[i] = row * columns + column


@parallel
def gather(order: Ints, now: Floats, ids: Ints, p: Floats, sorted_ids: Ints) -> None:
    for i in prange(len(order)):
        source = np.uint32(order[i])
        for quantity in range(5):
            p[quantity, i] = now[quantity, source]
        sorted_ids[i] = ids[source]


@parallel
def update_density(c: Constants, p: Floats, first: Ints, now: Floats, push: Floats, columns: int, rows: int) -> None:
    slope = c.rest_density * c.gravity / (c.sound_speed * c.sound_speed)
    for i in prange(len(push)):
        rate = ZERO
        for mirrors in range(4):
            counts, x, y, sign_x, sign_y = image_of(c, p[X, i], p[Y, i], mirrors)
            if not counts:
                continue
            vx, vy = sign_x * p[VX, i], sign_y * p[VY, i] + c.diffusion * slope
            own = p[EXCESS, i] + slope * (p[Y, i] - y)
            column, middle = locate(c, x, y, columns, rows)
            for row in range(max(middle - 1, 0), min(middle + 2, rows)):
                begin, end = span_of(first, column, row, columns)
                for j in range(begin, end):
                    dx, dy = x - p[X, j], y - p[Y, j]
                    approach = (p[VX, j] - vx) * dx + (p[VY, j] - vy) * dy
                    rate += shape_of(c, dx, dy) * (approach + c.diffusion * (p[EXCESS, j] - own))
        now[EXCESS, i] = p[EXCESS, i] + c.time_step * c.weight * rate
        squeezed = max(now[EXCESS, i], ZERO)
        density = c.rest_density + squeezed
        push[i] = c.sound_speed * c.sound_speed * squeezed / (density * density)


@parallel
def move(c: Constants, p: Floats, first: Ints, now: Floats, push: Floats, columns: int, rows: int) -> None:
    for i in prange(len(push)):
        ax, ay = ZERO, ZERO
        for mirrors in range(4):
            counts, x, y, sign_x, sign_y = image_of(c, p[X, i], p[Y, i], mirrors)
            if not counts:
                continue
            vx, vy, own = sign_x * p[VX, i], sign_y * p[VY, i], push[i]
            lift = (ONE - sign_y) * c.gravity / c.rest_density
            column, middle = locate(c, x, y, columns, rows)
            sum_x, sum_y = ZERO, ZERO
            for row in range(max(middle - 1, 0), min(middle + 2, rows)):
                begin, end = span_of(first, column, row, columns)
                for j in range(begin, end):
                    dx, dy = x - p[X, j], y - p[Y, j]
                    approach = (p[VX, j] - vx) * dx + (p[VY, j] - vy) * dy
                    force = shape_of(c, dx, dy) * (own + push[j] + lift * p[Y, j] + c.viscosity * approach)
                    sum_x += force * dx
                    sum_y += force * dy
            ax += sign_x * sum_x
            ay += sign_y * sum_y
        vx = p[VX, i] + c.time_step * c.weight * ax
        vy = p[VY, i] + c.time_step * (c.weight * ay - c.gravity)
        x, y = p[X, i] + c.time_step * vx, p[Y, i] + c.time_step * vy
        now[X, i] = TWO * c.width - x if x > c.width else abs(x)
        now[Y, i] = abs(y)
        now[VX, i] = -vx if x < 0 or x > c.width else vx
        now[VY, i] = -vy if y < 0 else vy


class NumbaFluid:
    def __init__(self, constants: Constants, state: Floats) -> None:
        count = state.shape[1]
        self.constants = constants
        columns = math.ceil(constants.width * COLUMNS_IN_RADIUS / constants.radius)
        self.grid = columns, math.ceil(constants.height / constants.radius)
        self.now, self.sorted, self.push = state.copy(), state.copy(), np.zeros(count, np.float32)
        self.ids, self.sorted_ids, self.cells, self.order = (np.arange(count, dtype=np.int32) for _ in range(4))
        self.first = np.zeros(math.prod(self.grid) + 2, np.int32)

    def advance(self, steps: int) -> None:
        for _ in range(steps):
            find_cells(self.constants, self.now, self.cells, *self.grid)
            counting_sort(self.cells, self.first, self.order)
            gather(self.order, self.now, self.ids, self.sorted, self.sorted_ids)
            self.ids, self.sorted_ids = self.sorted_ids, self.ids
            for phase in update_density, move:
                phase(self.constants, self.sorted, self.first, self.now, self.push, *self.grid)

    def state(self) -> Floats:
        return self.now[:, np.argsort(self.ids)]
