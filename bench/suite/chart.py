"""Draws accy's lead over XLA and over the best peer, workload by workload."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from . import report

# Text stays text, and the same figures give the same file.
STYLE = {"font.size": 9, "svg.fonttype": "none", "svg.hashsalt": "accy"}
TICKS = (0.25, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500)
SERIES = (("XLA", report.lead_over_xla, "#9ecae1", 0.8), ("the best peer", report.lead, "#08519c", 0.4))


def draw(results: report.Results, path: Path) -> None:
    rows = report.sections(results).get(report.SETTINGS["usual"], [])
    if not any(map(report.lead, rows)):
        raise SystemExit("the chart needs times for some of workloads.py's programs at their usual sizes")
    rows = sorted(rows, key=lambda row: -(report.lead(row) or 0))
    with rc_context(STYLE):
        figure = Figure(figsize=(8.5, 4), layout="constrained")
        axes = figure.add_subplot(yscale="log")
        for peer, lead, colour, width in SERIES:
            label = f"over {peer}: {report.times(report.mean(map(lead, rows)))}x (geometric mean)"
            axes.bar(range(len(rows)), [(lead(row) or 1) - 1 for row in rows], width, 1, color=colour, label=label)
        low, high = axes.get_ylim()
        axes.set_yticks(TICKS, [f"{tick:g}x" for tick in TICKS])
        axes.yaxis.set_minor_locator(NullLocator())
        axes.set(xlim=(-0.7, len(rows) - 0.3), ylim=(min(low, 0.8), high), axisbelow=True)
        names = [row["name"] + ("" if report.lead(row) else " (failed)") for row in rows]
        axes.set_xticks(range(len(rows)), names, rotation=45, ha="right", rotation_mode="anchor")
        axes.set_title(f"How many times as fast accy runs, on {results['machine']}", loc="left")
        axes.axhline(1, color="black", linewidth=0.8)
        axes.grid(axis="y", color="0.9")
        axes.spines[["top", "right"]].set_visible(False)
        figure.legend(loc="outside lower center", ncols=2, frameon=False)
        figure.savefig(path, metadata={"Date": None})
