"""Show the mine probabilities of a position, and the best move.

FILE is a grid as you would type it, with --mines; a .mine position; a saved
game; or a board, whose hidden mines are only counted. In the output, ok is
certainly safe and * (or F, if flagged) is certainly a mine.
"""

import math
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence

import numpy as np

from fastsweep._cli import options
from fastsweep._cli.tables import print_table
from fastsweep._cli.terminal import (
    ALARM,
    BLUE,
    DIM,
    GREEN,
    PLAIN,
    RED,
    REVERSE,
    YELLOW,
    note,
    print_json,
)
from fastsweep._cli.wording import describe, whole_percent
from fastsweep._draw.text import SYMBOLS
from fastsweep._model.errors import BudgetExceeded
from fastsweep._model.types import View
from fastsweep._model.view import EXPLODED, FLAG, HIDDEN, MINE
from fastsweep._player.advice import Advice, advise
from fastsweep._solver.analysis import Analysis, analyse
from fastsweep.formats._read import read_position

EXAMPLES = (
    "fastsweep hint position.txt --mines 10",
    "fastsweep hint position.mine --trust-flags --plot hint.png",
    "fastsweep deal beginner | fastsweep reveal - 0 0 | fastsweep hint - --json",
)


def configure(parser: ArgumentParser) -> None:
    options.add_source(parser, "position")
    parser.add_argument(
        "--mines", type=int, metavar="N", help="all the mines, flagged or not, if FILE does not say"
    )
    parser.add_argument("--trust-flags", action="store_true", help="take every flag for a mine")
    parser.add_argument(
        "--budget", type=int, metavar="N", help="the bytes and steps to count with (default: 2^30)"
    )
    options.add_plot(parser, "the position")
    options.add_json(parser)


def run(args: Namespace) -> None:
    options.check_plot(args)
    view, mines = read_position(options.source(args), mines=args.mines, format=args.format)
    if (view < FLAG).any() and np.count_nonzero(view == EXPLODED) != 1:
        note("fastsweep: X and * are taken for a lost game's mines; write # for a hidden cell")
    analysis = None
    try:
        analysis = analyse(view, mines, trust_flags=args.trust_flags, budget=args.budget)
    except BudgetExceeded as error:
        note(f"fastsweep: no probabilities, unless with a larger --budget: {error}")
    status = _status(view, mines)
    advice = advise(view, mines, trust_flags=args.trust_flags) if status == "playing" else None
    verdict = f"The game is {status}." if advice is None else describe(advice)
    if args.plot:
        from fastsweep._cli import plots

        move = None if advice is None else advice.cell
        plots.save(plots.position(view, analysis, move, verdict), args.plot)
    if args.json:
        print_json(_document(view, mines, analysis, advice) | {"status": status})
        return
    _print_position(view, analysis, advice)
    print()
    if analysis is not None:
        _print_findings(view, analysis)
    print(verdict)


def _status(view: View, mines: int) -> str:
    if np.isin(view, (MINE, EXPLODED)).any():
        return "lost"
    return "won" if np.count_nonzero(view < 0) == mines else "playing"


def _document(
    view: View, mines: int, analysis: Analysis | None, advice: Advice | None
) -> dict[str, object]:
    rows, cols = view.shape
    return {
        "rows": rows,
        "cols": cols,
        "mines": mines,
        "view": view.tolist(),
        "probabilities": analysis
        and [
            [None if math.isnan(p) else p for p in row] for row in analysis.probabilities.tolist()
        ],
        "safe": analysis and np.argwhere(analysis.safe).tolist(),
        "certain_mines": analysis and np.argwhere(analysis.certain_mines).tolist(),
        "forced_guesses": analysis and analysis.forced_guesses,
        "best_move": advice and advice._asdict(),
    }


def _print_position(view: View, analysis: Analysis | None, advice: Advice | None) -> None:
    risks = np.full(view.shape, np.nan) if analysis is None else analysis.probabilities
    cells = [list(map(_entry, *pair)) for pair in zip(view.tolist(), risks.tolist(), strict=True)]
    for group in analysis.forced_guesses if analysis else ():
        for row, col in group:
            cells[row][col] = cells[row][col][0], YELLOW
    if advice is not None:
        row, col = advice.cell
        cells[row][col] = cells[row][col][0], f"{REVERSE};{GREEN}"
    print_table(cells, *map(range, view.shape))


def _entry(shown: int, risk: float) -> tuple[str, str]:
    if shown >= 0:
        return SYMBOLS[shown], BLUE if shown else DIM
    if shown not in (HIDDEN, FLAG):
        return SYMBOLS[shown], ALARM
    if math.isnan(risk):
        return SYMBOLS[shown], PLAIN
    if risk == 1:
        return SYMBOLS[FLAG if shown == FLAG else MINE], RED
    return ("ok", GREEN) if risk == 0 else (f"{whole_percent(risk)}%", PLAIN)


def _print_findings(view: View, analysis: Analysis) -> None:
    print("Safe:", _listed(np.argwhere(analysis.safe).tolist()))
    print("Certain mines:", _listed(np.argwhere(analysis.certain_mines).tolist()))
    if wrong := np.argwhere(analysis.safe & (view == FLAG)).tolist():
        print("Wrong flags:", _listed(wrong))
    print("Forced guesses:", "; ".join(map(_listed, analysis.forced_guesses)) or "none")


def _listed(cells: Iterable[Sequence[int]]) -> str:
    return " ".join(f"({row}, {col})" for row, col in cells) or "none"
