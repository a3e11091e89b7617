"""accy-sph's physics (docs/sph.md) in NVIDIA Warp on its CPU device, with its HashGrid."""

# Warp's kernels are annotated with its own types, which are not Python's.
# mypy: ignore-errors

import math

import numpy as np
import warp as wp
from runs import Constants, Floats

wp.config.log_level = wp.LOG_WARNING
wp.init()
wp.set_module_options({"enable_backward": False, "fast_math": True})


@wp.struct
class Numbers:
    width: float
    height: float
    radius: float
    time_step: float
    gravity: float
    rest_density: float
    sound_speed: float
    weight: float
    diffusion: float
    viscosity: float


@wp.func
def signs_of(c: Numbers, place: wp.vec3, mirrors: int) -> wp.vec3:
    """Bit 0 mirrors in the nearer wall, and bit 1 in the floor. The third sign is 0 unless the image counts."""
    in_wall = (mirrors & 1) != 0
    in_floor = (mirrors & 2) != 0
    by_wall = wp.min(place[0], c.width - place[0]) < c.radius
    counts = (by_wall or not in_wall) and (place[1] < c.radius or not in_floor)
    return wp.vec3(wp.where(in_wall, -1.0, 1.0), wp.where(in_floor, -1.0, 1.0), wp.where(counts, 1.0, 0.0))


@wp.func
def image_of(c: Numbers, place: wp.vec3, signs: wp.vec3) -> wp.vec3:
    wall = wp.where(2.0 * place[0] < c.width, 0.0, c.width)
    return wp.vec3(wp.where(signs[0] < 0.0, 2.0 * wall - place[0], place[0]), signs[1] * place[1], 0.0)


@wp.kernel
def update_density(
    c: Numbers,
    grid: wp.uint64,
    place: wp.array(dtype=wp.vec3),
    velocity: wp.array(dtype=wp.vec2),
    excess: wp.array(dtype=float),
    new_excess: wp.array(dtype=float),
    push: wp.array(dtype=float),
) -> None:
    i = wp.hash_grid_point_id(grid, wp.tid())
    slope = c.rest_density * c.gravity / (c.sound_speed * c.sound_speed)
    rate = float(0)
    for mirrors in range(4):
        signs = signs_of(c, place[i], mirrors)
        if signs[2] > 0.0:
            image = image_of(c, place[i], signs)
            v = wp.vec2(signs[0] * velocity[i][0], signs[1] * velocity[i][1] + c.diffusion * slope)
            own = excess[i] + slope * (place[i][1] - image[1])
            for j in wp.hash_grid_query(grid, image, c.radius):
                other = place[j]
                offset = wp.vec2(image[0] - other[0], image[1] - other[1])
                squared = wp.length_sq(offset)
                if squared < c.radius * c.radius:
                    gap = c.radius - wp.sqrt(squared)
                    rate += gap * gap * gap * (wp.dot(velocity[j] - v, offset) + c.diffusion * (excess[j] - own))
    advanced = excess[i] + c.time_step * c.weight * rate
    squeezed = wp.max(advanced, 0.0)
    density = c.rest_density + squeezed
    new_excess[i] = advanced
    push[i] = c.sound_speed * c.sound_speed * squeezed / (density * density)


@wp.kernel
def move(
    c: Numbers,
    grid: wp.uint64,
    place: wp.array(dtype=wp.vec3),
    velocity: wp.array(dtype=wp.vec2),
    push: wp.array(dtype=float),
    new_place: wp.array(dtype=wp.vec3),
    new_velocity: wp.array(dtype=wp.vec2),
) -> None:
    i = wp.hash_grid_point_id(grid, wp.tid())
    total = wp.vec2()
    for mirrors in range(4):
        signs = signs_of(c, place[i], mirrors)
        if signs[2] > 0.0:
            image = image_of(c, place[i], signs)
            flip = wp.vec2(signs[0], signs[1])
            v = wp.cw_mul(flip, velocity[i])
            own = push[i]
            lift = (1.0 - signs[1]) * c.gravity / c.rest_density
            part = wp.vec2()
            for j in wp.hash_grid_query(grid, image, c.radius):
                other = place[j]
                offset = wp.vec2(image[0] - other[0], image[1] - other[1])
                squared = wp.length_sq(offset)
                if squared < c.radius * c.radius:
                    gap = c.radius - wp.sqrt(squared)
                    approach = wp.dot(velocity[j] - v, offset)
                    part += offset * (gap * gap * gap * (own + push[j] + lift * other[1] + c.viscosity * approach))
            total += wp.cw_mul(flip, part)
    kicked = velocity[i] + c.time_step * (c.weight * total - wp.vec2(0.0, c.gravity))
    x = place[i][0] + c.time_step * kicked[0]
    y = place[i][1] + c.time_step * kicked[1]
    new_place[i] = wp.vec3(wp.where(x > c.width, 2.0 * c.width - x, wp.abs(x)), wp.abs(y), 0.0)
    bounce = wp.vec2(wp.where(x < 0.0 or x > c.width, -1.0, 1.0), wp.where(y < 0.0, -1.0, 1.0))
    new_velocity[i] = wp.cw_mul(bounce, kicked)


class WarpFluid:
    def __init__(self, constants: Constants, state: Floats) -> None:
        self.numbers = Numbers()
        for name, value in constants._asdict().items():
            setattr(self.numbers, name, float(value))
        # One layer of cells, so that a query looks at 9 and not at 27.
        cells = (math.ceil(extent / constants.radius) + 2 for extent in (constants.width, constants.height))
        self.grid = wp.HashGrid(*cells, 1, device="cpu")
        columns = np.pad(state[:2].T, ((0, 0), (0, 1))), state[2:4].T, state[4]
        types = wp.vec3, wp.vec2, float
        self.now = [wp.array(data, dtype=dtype, device="cpu") for data, dtype in zip(columns, types, strict=True)]
        self.next = [wp.clone(array) for array in self.now]
        self.push = wp.clone(self.now[2])

    def advance(self, steps: int) -> None:
        for _ in range(steps):
            place, velocity, excess = self.now
            self.grid.build(place, self.numbers.radius)
            common = [self.numbers, self.grid.id, place, velocity]
            wp.launch(update_density, len(place), [*common, excess, self.next[2], self.push], device="cpu")
            wp.launch(move, len(place), [*common, self.push, *self.next[:2]], device="cpu")
            self.now, self.next = self.next, self.now

    def state(self) -> Floats:
        place, velocity, excess = (array.numpy() for array in self.now)
        return np.vstack([place[:, :2].T, velocity.T, excess])
