"""Elementwise programs and reductions that move 1 GiB or more, to be held against the bandwidth of a copy."""

from workloads import Workloads, f32

GIBIBYTE = f32(1 << 14, 1 << 14, low=0)

WORKLOADS: Workloads = {
    "scale_1g": ("bandwidth", lambda x: 2 * x + 1, [GIBIBYTE]),
    "add_1g": ("bandwidth", lambda x, y: x + y, [GIBIBYTE] * 2),
    "sum_1g": ("bandwidth", lambda x: x.sum(), [GIBIBYTE]),
    "row_sums_1g": ("bandwidth", lambda x: x.sum(1), [GIBIBYTE]),
    "column_sums_1g": ("bandwidth", lambda x: x.sum(0), [GIBIBYTE]),
}
