"""Times each contender with pytest-benchmark, and ends the run with a table of ratios."""

import json
import statistics
import time
from collections import defaultdict
from pathlib import Path

import pytest
from durations import duration

pytest_plugins = ["toollib"]

OURS = "fastsweep"
LEAST_SECONDS = 0.4  # a shorter race can fall wholly into a moment when the machine is busy
SECONDS = defaultdict(dict)  # work -> contender -> seconds for one unit of it, in the best round
GROUPS = defaultdict(set)  # name -> the works whose geometric mean gets a row of its own


def pytest_addoption(parser):
    parser.addoption("--ratios", type=Path, help="also write the table to this JSON file")


@pytest.fixture
def race(benchmark):
    """Time `run` as contender `who` on `work`, and return its last result.

    `fresh` makes the argument of each round, outside the timing. One round does `units` units of
    work. After a round to warm up there are `rounds` rounds, or as many as fill LEAST_SECONDS.
    The works that share a `mean` also get a row, under that name, for their geometric mean.
    """

    def race(work, who, run, *, fresh=None, rounds=30, units=1, mean=None):
        benchmark.group = work
        setup = (lambda: ((fresh(),), {})) if fresh else None
        start = time.perf_counter()
        run(fresh()) if fresh else run()
        rounds = max(rounds, int(LEAST_SECONDS / (time.perf_counter() - start)))
        result = benchmark.pedantic(run, setup=setup, rounds=rounds)
        if benchmark.stats:
            SECONDS[work][who] = benchmark.stats.stats.min / units
        if mean:
            GROUPS[mean].add(work)
        return result

    return race


def means(table):
    """A row for each group of works and each peer."""
    groups = defaultdict(list)
    for name, works in GROUPS.items():
        for row in table:
            if row["work"] in works:
                groups[name, row["peer"]].append(row)
    for (name, peer), rows in groups.items():
        yield {"work": f"{name}, geometric mean of {len(rows)}", "peer": peer} | {
            column: statistics.geometric_mean(row[column] for row in rows)
            for column in ("ours", "theirs", "ratio")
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
        }
        for work, times in SECONDS.items()
        for peer, seconds in times.items()
        if peer != OURS and OURS in times
    ]
    table += list(means(table))
    terminalreporter.section("ratios: the peer's best round over fastsweep's")
    for row in table:
        terminalreporter.line(
            f"{row['work']:<46}{duration(row['ours']):>9}  {row['peer']:<24}"
            f"{duration(row['theirs']):>9}{row['ratio']:>10.2f}x"
        )
    if path := config.getoption("--ratios"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(table, indent=1))
