"""Show the mine probabilities of a position, the best move, and why it is safe.

FILE is a grid as you would type it, with --mines; a .mine position; a saved
game; or a board, whose hidden mines are only counted. In the output, ok is
certainly safe and * (or F, if flagged) is certainly a mine.
"""

import math
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence

import numpy as np

from fastsweep._cli import options
from fastsweep._cli.proofs import numbers_of, print_proof
from fastsweep._cli.tables import print_table
from fastsweep._cli.terminal import (
    ALARM,
    BLUE,
    CYAN,
    DIM,
    GREEN,
    PLAIN,
    RED,
    REVERSE,
    YELLOW,
    note,
    print_json,
)
from fastsweep._cli.wording import describe, describe_verdict
from fastsweep._draw.text import SYMBOLS, whole_percent
from fastsweep._model.cell import checked_cell
from fastsweep._model.errors import BudgetExceeded
from fastsweep._model.types import Cell, View
from fastsweep._model.view import EXPLODED, FLAG, HIDDEN, MINE
from fastsweep._player.advice import Advice, advise
from fastsweep._player.verdict import Verdict, judge
from fastsweep._proof.phrases import state
from fastsweep._proof.proof import Proof, explain
from fastsweep._solver.analysis import Analysis, analyse
from fastsweep.formats._read import read_position

EXAMPLES = (
    "fastsweep hint position.txt --mines 10",
    "fastsweep hint position.txt --mines 10 --cell 3 4",
    "fastsweep hint position.mine --trust-flags --plot hint.png",
    "fastsweep deal beginner | fastsweep reveal - 0 0 | fastsweep hint - --json",
)


def configure(parser: ArgumentParser) -> None:
    options.add_source(parser, "position")
    parser.add_argument(
        "--mines", type=int, metavar="N", help="all the mines, flagged or not, if FILE does not say"
    )
    options.add_cell(
        parser, "--cell", "judge a click on this cell, and explain it in place of the best move"
    )
    parser.add_argument("--trust-flags", action="store_true", help="take every flag for a mine")
    parser.add_argument(
        "--budget", type=int, metavar="N", help="the bytes and steps to count with (default: 2^30)"
    )
    options.add_plot(parser, "the position")
    options.add_json(parser)


def run(args: Namespace) -> None:
    options.check_plot(args)
    view, mines = read_position(options.source(args.file), mines=args.mines, format=args.format)
    cell = args.cell and checked_cell(args.cell, *view.shape)
    if (view < FLAG).any() and np.count_nonzero(view == EXPLODED) != 1:
        note("fastsweep: X and * are taken for a lost game's mines; write # for a hidden cell")
    analysis = None
    try:
        analysis = analyse(view, mines, trust_flags=args.trust_flags, budget=args.budget)
    except BudgetExceeded as error:
        _note_lack_of("probabilities", error)
    status = _status(view, mines)
    advice = advise(view, mines, trust_flags=args.trust_flags) if status == "playing" else None
    summary = f"The game is {status}." if advice is None else describe(advice)
    verdict = _verdict(view, mines, cell, args) if cell and analysis else None
    safe_move = advice.cell if advice and advice.safety == 1 else None
    proof = _proof(view, mines, cell or safe_move, args)
    if args.plot:
        from fastsweep._cli import plots

        move = None if advice is None else advice.cell
        plots.save(plots.position(view, analysis, move, summary), args.plot)
    if args.json:
        reasons = {
            "proof": proof and _proof_document(proof),
            "verdict": verdict and {"cell": cell, **verdict._asdict()},
        }
        print_json(_document(view, mines, analysis, advice) | {"status": status} | reasons)
        return
    _print_position(view, analysis, advice, proof)
    print()
    if analysis is not None:
        _print_findings(view, analysis)
    if cell:
        print(summary)
    if proof:
        heading = f"Why {proof.cell} {state(1, proof.is_mine)}"
        print_proof(
            proof, heading, ", if the flags are right" * (args.trust_flags and FLAG in view)
        )
    if not cell:
        print(summary)
    elif verdict:
        print(f"{cell} is {describe_verdict(verdict)}")


def _proof(view: View, mines: int, cell: Cell | None, args: Namespace) -> Proof | None:
    if cell is None:
        return None
    try:
        return explain(view, mines, cell, trust_flags=args.trust_flags, budget=args.budget)
    except BudgetExceeded as error:
        _note_lack_of("proof", error)
        return None


def _verdict(view: View, mines: int, cell: Cell, args: Namespace) -> Verdict | None:
    """`judge` may count a mirror image, which can cost more than the view did."""
    try:
        return judge(view, mines, cell, trust_flags=args.trust_flags, budget=args.budget)
    except BudgetExceeded as error:
        _note_lack_of("verdict", error)
        return None


def _note_lack_of(what: str, error: BudgetExceeded) -> None:
    note(f"fastsweep: no {what}, unless with a larger --budget: {error}")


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


def _proof_document(proof: Proof) -> dict[str, object]:
    return {
        "cell": proof.cell,
        "is_mine": proof.is_mine,
        "difficulty": proof.difficulty,
        "steps": [step._asdict() for step in proof.steps],
        "text": str(proof),
    }


def _print_position(
    view: View, analysis: Analysis | None, advice: Advice | None, proof: Proof | None
) -> None:
    risks = np.full(view.shape, np.nan) if analysis is None else analysis.probabilities
    cells = [list(map(_entry, *pair)) for pair in zip(view.tolist(), risks.tolist(), strict=True)]
    for group in analysis.forced_guesses if analysis else ():
        for row, col in group:
            cells[row][col] = cells[row][col][0], YELLOW
    for row, col in numbers_of(proof) if proof else ():
        cells[row][col] = cells[row][col][0], f"{REVERSE};{CYAN}"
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
    if wrong := np.argwhere(analysis.safe & (view == FLAG)).tolist():
        print("Wrong flags:", _listed(wrong))
    print("Forced guesses:", "; ".join(map(_listed, analysis.forced_guesses)) or "none")


def _listed(cells: Iterable[Sequence[int]]) -> str:
    return " ".join(f"({row}, {col})" for row, col in cells) or "none"
