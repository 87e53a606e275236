"""Times each contender with pytest-benchmark, and ends the run with a table of ratios."""

import json
import statistics
import time
from collections import defaultdict
from pathlib import Path

import pytest

OURS = "fastsweep"
LEAST_SECONDS = 0.4  # a shorter race can fall wholly into a moment when the machine is busy
SECONDS = defaultdict(dict)  # work -> contender -> seconds for one unit of it, in the best round
TARGETS = {}  # (work, contender) -> the ratio that we mean to reach
MEANS = {}  # (group, contender) -> the works in the group, and the target for their mean ratio


def pytest_addoption(parser):
    parser.addoption("--ratios", type=Path, help="also write the table to this JSON file")


@pytest.fixture
def race(benchmark):
    """Time `run` as contender `who` on `work`, and return its last result.

    `fresh` makes the argument of each round, outside the timing. One round does `units` units of
    work. After a round to warm up there are `rounds` rounds, or as many as fill LEAST_SECONDS.
    `targets` maps a peer to the ratio that fastsweep should reach beside it. `mean`, as
    (group, peer, ratio), sets a target for the geometric mean over all works of the group.
    """

    def race(work, who, run, *, fresh=None, rounds=30, units=1, targets=None, mean=None):
        benchmark.group = work
        setup = (lambda: ((fresh(),), {})) if fresh else None
        start = time.perf_counter()
        run(fresh()) if fresh else run()
        rounds = max(rounds, int(LEAST_SECONDS / (time.perf_counter() - start)))
        result = benchmark.pedantic(run, setup=setup, rounds=rounds)
        if benchmark.stats:
            SECONDS[work][who] = benchmark.stats.stats.min / units
        TARGETS.update({(work, peer): ratio for peer, ratio in (targets or {}).items()})
        if mean:
            group, peer, ratio = mean
            MEANS.setdefault((group, peer), (set(), ratio))[0].add(work)
        return result

    return race


def duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"


def means(table):
    """A row for the geometric mean of each group of works that has a target of its own."""
    for (name, peer), (works, target) in MEANS.items():
        if rows := [row for row in table if row["work"] in works and row["peer"] == peer]:
            yield {
                "work": f"{name}, geometric mean of {len(rows)}",
                "peer": peer,
                **{
                    column: statistics.geometric_mean(row[column] for row in rows)
                    for column in ("ours", "theirs", "ratio")
                },
                "target": target,
            }


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter, config):
    table = [
        {
            "work": work,
            "peer": peer,
            "ours": times[OURS],
            "theirs": seconds,
            "ratio": seconds / times[OURS],
            "target": TARGETS.get((work, peer)),
        }
        for work, times in SECONDS.items()
        for peer, seconds in times.items()
        if peer != OURS and OURS in times
    ]
    table += list(means(table))
    terminalreporter.section("ratios: the peer's best round over fastsweep's")
    for row in table:
        verdict = ""
        if row["target"]:
            verdict = f"target {row['target']}x" + " MISSED" * (row["ratio"] < row["target"])
        terminalreporter.line(
            f"{row['work']:<46}{duration(row['ours']):>9}  {row['peer']:<24}"
            f"{duration(row['theirs']):>9}{row['ratio']:>10.2f}x  {verdict}"
        )
    if path := config.getoption("--ratios"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(table, indent=1))
