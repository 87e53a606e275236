"""A played game in a few sentences, for `review` and for the end of `play`."""

from __future__ import annotations

from fastsweep._cli.wording import a_risk, percent
from fastsweep._model.guesses import CHANCE, STRICT
from fastsweep._model.wording import plural
from fastsweep._review.review import Judged, Review

MISTAKES = ("needless guess", "certain mine")


def summary(review: Review, seconds: float | None, clicks: int, guesses: str = CHANCE) -> list[str]:
    """Return a line of figures, one on the risks, and after a loss one on whether it had to be.

    On a classic board each fits in 80 columns. `seconds` is None where no time is known. Any
    further line says what the review could not know.
    """
    lines = [_figures(review, seconds, clicks), _risks(review, guesses)]
    lines += [describe_loss(review.loss, guesses)] if review.loss else []
    if review.unjudged:
        moves, first = plural(len(review.unjudged), "move"), review.unjudged[0]
        lines.append(f"Too hard to judge within the budget: {moves}, from move {first} on.")
    return [*lines, review.caveat] if review.caveat else lines


def clock(seconds: float) -> str:
    """Give a time to the thousandth, unless it is one of hundredths."""
    return f"{seconds:.3f}".removesuffix("0") + " s"


def speed(review: Review, seconds: float | None) -> float | None:
    """Return the 3BV/s, if any time has passed."""
    return review.solved_bbbv / seconds if seconds else None


def efficiency(review: Review, clicks: int) -> float | None:
    """Return the IOE, if there was a click."""
    return review.solved_bbbv / clicks if clicks else None


def survival(review: Review) -> str:
    """Over a long game the chance may be far below the least that `percent` shows."""
    return "<0.1%" if 0 < review.survival < 0.001 else percent(review.survival)


def guessing_moves(review: Review) -> tuple[set[int], set[int]]:
    """Return the numbers of the moves that took a risk, and of those among them that need not."""
    risky = [(number, verdict) for number, _, verdict in review.verdicts if verdict.risk]
    needless = {number for number, verdict in risky if verdict.kind in MISTAKES}
    return {number for number, _ in risky}, needless


def describe_loss(loss: Judged, guesses: str = CHANCE) -> str:
    """Say which move lost, and whether that could have been avoided."""
    number, cell, (kind, risk, least_risk) = loss
    if kind == "certain mine":
        why = "avoidable, as it was certainly a mine"
    elif kind == "needless guess" and guesses == STRICT:
        why = "avoidable, a guess while a cell was safe"
    elif kind == "needless guess":
        why = f"avoidable, {a_risk(risk)} while a cell was safe"
    elif guesses != CHANCE:
        why = "avoidable, a chord whose flags could not all be right"
    elif kind == "forced guess":
        why = f"bad luck, a forced guess with {a_risk(risk)}"
    elif percent(risk) == percent(least_risk):
        why = f"bad luck, no cell was safer than its {percent(risk)} risk"
    else:
        why = f"none was safe; {a_risk(risk)}, the least {percent(least_risk)}"
    return f"Move {number} lost at {cell}: {why}."


def _figures(review: Review, seconds: float | None, clicks: int) -> str:
    solved, measures = review.solved_bbbv, review.measures
    bbbv_s, ioe = speed(review, seconds), efficiency(review, clicks)
    parts = [
        "" if seconds is None else clock(seconds),
        f"3BV {solved}" + f" of {measures.bbbv}" * (solved != measures.bbbv),
        "" if bbbv_s is None else f"{bbbv_s:.2f} 3BV/s",
        plural(clicks, "click"),
        "" if ioe is None else f"IOE {ioe:.2f}",
        f"ZiNi {measures.zini}",
    ]
    return ", ".join(filter(None, parts))


def _risks(review: Review, rule: str) -> str:
    risky, needless = guessing_moves(review)
    among = " among the moves judged" * bool(review.unjudged)
    if not risky:
        return f"No guesses{among}."
    guesses = "1 guess" if len(risky) == 1 else f"{len(risky)} guesses"
    was = "in a classic game would be" if review.caveat else "was"
    chance = survival(review)
    chance = f"at most {chance}" if review.unjudged and chance[0].isdigit() else chance
    under = "" if rule == CHANCE else f'under "{rule}" '
    counts = f"{guesses}{among}, {len(needless) or 'none'} needless"
    return f"{counts}; {under}the chance of surviving {was} {chance}."
