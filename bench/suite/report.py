"""Turns the benchmark's results into tables in Markdown."""

import statistics
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from workloads import WORKLOADS

from .measuring import deferred_time

Results = dict[str, Any]
Row = dict[str, Any]

PEERS = {
    "xla": "XLA",
    "xla-tuned": "XLA, tuned",
    "torch-eager": "PyTorch",
    "torch-compile": "torch.compile",
    "iree": "IREE",
    "numpy": "NumPy",
    "numexpr": "numexpr",
    "numba": "Numba",
}
SETTINGS = {
    "usual": "the usual sizes",
    "small": "a hundredth of the work",
    "odd": "odd extents",
    "large": "ten times the work",
    "avx2": "nothing beyond AVX2",
}
MEBIBYTE = 1 << 20


def merged(parts: list[Results]) -> Results:
    results = {key: value for part in parts for key, value in part.items()}
    results["versions"] = {name: about for part in parts for name, about in part["versions"].items()}
    results["rows"] = list({(row["setting"], row["name"]): row for part in parts for row in part["rows"]}.values())
    return results


def figure(row: Row, contender: str, name: str = "run") -> Any:
    return row["figures"].get(contender, {}).get(name)


def ratio(above: float | None, below: float | None) -> float | None:
    return above / below if above and below else None


def best_of(row: Row, peers: Iterable[str] = PEERS) -> str | None:
    return min((peer for peer in peers if figure(row, peer)), key=lambda peer: figure(row, peer), default=None)


def lead(row: Row, peers: Iterable[str] = PEERS) -> float | None:
    """How many times as fast as the best of these peers accy is."""
    best = best_of(row, peers)
    return ratio(figure(row, best), figure(row, "accy")) if best else None


def lead_over_xla(row: Row) -> float | None:
    return lead(row, ["xla"])


def product_floor(row: Row) -> float:
    peak = figure(row, "floor", "peak") or {}
    return float(sum(row["work"]["flops"][kind] / rate for kind, rate in peak.items()))


def floor(row: Row) -> float | None:
    return max(figure(row, "floor"), product_floor(row)) if figure(row, "floor") else None


def compile_time(row: Row) -> float | None:
    firsts = figure(row, "accy", "first"), figure(row, "accy"), figure(row, "xla", "first")
    return float(figure(row, "accy", "compile")) + deferred_time(*firsts) if all(firsts) else None


def compile_lead(row: Row) -> float | None:
    return ratio(figure(row, "xla", "compile"), compile_time(row))


def has_same_bits(row: Row) -> bool | None:
    digests = [figure(row, name, "digest") for name in ("accy", "accy-serial")]
    return digests[0] == digests[1] if all(digests) else None


def needs_more_memory(row: Row) -> bool:
    """Less than a mebibyte is within what thread stacks and the kernel's counters vary by."""
    ours, theirs = (figure(row, name, "memory") for name in ("accy", "xla"))
    return ours is not None and theirs is not None and ours > theirs + MEBIBYTE


def is_faulty(row: Row) -> bool:
    return has_same_bits(row) is False or any(figure(row, name, "failure") for name in ("accy", "accy-serial", "xla"))


def mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value]
    return statistics.geometric_mean(known) if known else None


def number(value: float | None, scale: float = 1) -> str:
    if value is None:
        return ""
    return f"{value * scale:,.0f}" if value * scale >= 100 else f"{value * scale:.1f}"


def times(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}"


def progress(row: Row) -> str:
    cells = (
        f"{name} {own.get('failure') or number(own.get('run'), 1e6) or 'ok'}" for name, own in row["figures"].items()
    )
    return f"{row['setting']} {row['name']}: {'; '.join(cells)}"


class Column(NamedTuple):
    title: str
    cell: Callable[[Row], str]
    averaged: Callable[[Row], float | None] | None = None


def ratio_column(title: str, value: Callable[[Row], float | None]) -> Column:
    return Column(title, lambda row: times(value(row)), value)


def time_column(title: str, *variants: str) -> Column:
    """The time of the best variant, marked if there are several; or else why there is none."""

    def cell(row: Row) -> str:
        if not (best := best_of(row, variants)):
            return next((kind for name in variants if (kind := figure(row, name, "failure"))), "")
        return number(figure(row, best), 1e6) + (" c" if best == "torch-compile" else "")

    return Column(title, cell)


def floor_cell(row: Row) -> str:
    return number(floor(row), 1e6) + (" p" if floor(row) and floor(row) == product_floor(row) else "")


def share_cell(row: Row) -> str:
    share = ratio(floor(row), figure(row, "accy"))
    return f"{share:.0%}" if share else ""


def memory_column(title: str, contender: str) -> Column:
    return Column(title, lambda row: number(figure(row, contender, "memory"), 1 / MEBIBYTE))


RUN_COLUMNS = [
    time_column("accy", "accy"),
    time_column("XLA", "xla"),
    time_column("XLA, tuned", "xla-tuned"),
    time_column("PyTorch", "torch-eager", "torch-compile"),
    *(time_column(PEERS[name], name) for name in ("iree", "numpy", "numexpr", "numba")),
    Column("floor", floor_cell),
    Column("floor / accy", share_cell),
    ratio_column("XLA / accy", lead_over_xla),
    ratio_column("best / accy", lead),
]
COST_COLUMNS = [
    Column("compile, ms", lambda row: number(compile_time(row), 1e3)),
    Column("XLA", lambda row: number(figure(row, "xla", "compile"), 1e3)),
    ratio_column("XLA / accy", compile_lead),
    memory_column("memory, MiB", "accy"),
    memory_column("XLA", "xla"),
    ratio_column("1 thread / all", lambda row: ratio(figure(row, "accy-serial"), figure(row, "accy"))),
]


def table(titles: list[str], lines: list[list[str]]) -> str:
    """Without the columns that are empty."""
    kept = [index for index in range(len(titles)) if any(line[index] for line in lines)]
    rule = ["---", *["---:"] * (len(titles) - 1)]
    return "\n".join("| " + " | ".join(line[index] for index in kept) + " |" for line in [titles, rule, *lines])


def workload_table(rows: list[Row], columns: list[Column]) -> str:
    lines = [[f"`{row['name']}`", *(column.cell(row) for column in columns)] for row in rows]
    means = [times(mean(map(column.averaged, rows))) if column.averaged else "" for column in columns]
    lines.append(["**geometric mean**", *(text and f"**{text}**" for text in means)])
    return table(["workload", *(column.title for column in columns)], lines)


def sections(results: Results) -> dict[str, list[Row]]:
    """The rows that are averaged together."""
    parts: dict[str, list[Row]] = {}
    for row in results["rows"]:
        title = SETTINGS[row["setting"]] if row["name"] in WORKLOADS else f"the group `{row['group']}`"
        parts.setdefault(title, []).append(row)
    return parts


def summary(parts: dict[str, list[Row]]) -> str:
    def worst(rows: list[Row], value: Callable[[Row], float | None]) -> str:
        known = [(found, row["name"]) for row in rows if (found := value(row))]
        return "{:.2f} `{}`".format(*min(known)) if known else ""

    lines = []
    for title, rows in parts.items():
        compared = sum(lead(row) is not None for row in rows)
        count = str(compared) if compared == len(rows) else f"{compared} of {len(rows)}"
        leads = [text for by in (lead_over_xla, lead) for text in (times(mean(map(by, rows))), worst(rows, by))]
        lines.append([title, count, *leads, times(mean(map(compile_lead, rows)))])
    return table(["with", "workloads", "XLA / accy", "least", "best / accy", "least", "compile: XLA / accy"], lines)


def findings(results: Results) -> Iterator[str]:
    def label(row: Row) -> str:
        return f"`{row['name']}`" + ("" if row["setting"] == "usual" else f" ({row['setting']})")

    rows = results["rows"]
    for kind in ("f32", "f64"):
        if peak := max(((figure(row, "floor", "peak") or {}).get(kind, 0) for row in rows), default=0):
            yield f"The FMA peak in {kind} is {peak / 1e9:.0f} GFLOP/s."
    if streamed := [row for row in rows if figure(row, "floor")]:
        size, seconds = max((row["work"]["read"] + row["work"]["written"], figure(row, "floor")) for row in streamed)
        yield f"The largest working set, of {size / MEBIBYTE:.0f} MiB, can be moved at {size / seconds / 1e9:.0f} GB/s."
    if "whole_process" in results:
        yield f"`accy-host run` of a small cached program takes {results['whole_process'] * 1e3:.1f} ms in all."
    if changed := [label(row) for row in rows if has_same_bits(row) is False]:
        yield f"**accy's bits change with the number of threads on {', '.join(changed)}.**"
    elif same := sum(bool(has_same_bits(row)) for row in rows):
        yield f"accy gives the same bits on one thread as on all, on each of {same} workloads."
    if hungry := [label(row) for row in rows if needs_more_memory(row)]:
        yield f"accy's peak memory is more than 1 MiB above XLA's on {', '.join(hungry)}."
    failures: dict[str, list[str]] = {}
    for row in rows:
        for name, own in row["figures"].items():
            if "failure" in own:
                cause = f"{PEERS.get(name, name)}, {own['failure']} (`{own['detail'][:100]}`)"
                failures.setdefault(cause, []).append(label(row))
    for cause, labels in sorted(failures.items()):
        yield f"{cause}: {', '.join(labels)}."


def markdown(results: Results) -> str:
    parts = sections(results)
    abouts = set(results["versions"].values())
    versions = sorted(about for about in abouts if not any(other.startswith(about) for other in abouts - {about}))
    blocks = [f"{'; '.join([results['machine'], *versions])}.", summary(parts) if parts else ""]
    blocks.append("\n".join(f"- {finding}" for finding in findings(results)))
    blocks.append("Times are in µs. `c` marks torch.compile, and `p` a floor that products set rather than memory.")
    for title, rows in parts.items():
        blocks += [f"### With {title}", workload_table(rows, RUN_COLUMNS), workload_table(rows, COST_COLUMNS)]
    return "\n\n".join(filter(None, blocks))
