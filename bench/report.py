"""Writes the tables of docs/benchmarks.md, and its chart, from the ratios that `make bench` left.

python bench/report.py build/ratios.json build/ratios-portable.json
"""

import json
import re
import sys
from pathlib import Path

from conftest import duration
from matplotlib.figure import Figure

DOCS = Path(__file__).resolve().parents[1] / "docs"


def times(ratio):
    return f"{ratio:,.0f}x" if ratio >= 100 else f"{ratio:.2g}x" if ratio < 1 else f"{ratio:.1f}x"


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def cells(row):
    ours, theirs = duration(row["ours"]), duration(row["theirs"])
    return [row["work"], ours, row["peer"], theirs, times(row["ratio"])]


def chart(rows):
    figure = Figure(figsize=(9, 0.27 * len(rows) + 0.9), layout="constrained")
    axes = figure.subplots()
    labels = [f"{row['work']}  ·  {row['peer']}" for row in rows]
    bars = axes.barh(labels, [row["ratio"] for row in rows], color="#2563eb", height=0.7)
    axes.bar_label(bars, [times(row["ratio"]) for row in rows], padding=3, fontsize=8)
    targets = [row["target"] for row in rows]
    axes.scatter(targets, labels, marker="|", s=110, color="#f59e0b", label="target", zorder=3)
    axes.set(xscale="log", xlim=(1, 3 * max(row["ratio"] for row in rows)))
    axes.set(xlabel="times as fast as the peer", ylim=(len(rows) - 0.4, -0.6))
    axes.tick_params(labelsize=8)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="upper right", frameon=False)
    figure.savefig(DOCS / "images" / "ratios.png", dpi=110)


def main(ratios, portable_ratios):
    rows = json.loads(Path(ratios).read_text())
    portable = {
        (row["work"], row["peer"]): times(row["ratio"])
        for row in json.loads(Path(portable_ratios).read_text())
    }
    targeted = [row for row in rows if row["target"]]
    header = ["work", "fastsweep", "peer", "its time", "ratio"]
    tables = {
        "targets": table(
            [*header, "target", "portable path"],
            [
                [
                    *cells(row),
                    f"{row['target']}x" + ", **missed**" * (row["ratio"] < row["target"]),
                    portable.get((row["work"], row["peer"]), ""),
                ]
                for row in targeted
            ],
        ),
        "others": table(header, [cells(row) for row in rows if not row["target"]]),
    }
    page = (DOCS / "benchmarks.md").read_text()
    for name, text in tables.items():
        page = re.sub(f"(?s)(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", text, page, count=1)
    (DOCS / "benchmarks.md").write_text(page)
    chart(targeted)


if __name__ == "__main__":
    main(*sys.argv[1:])
