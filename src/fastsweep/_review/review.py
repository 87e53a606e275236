"""A verdict on every cell that a player opened, by what could be seen at the time."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from typing import Any, SupportsIndex, TypeAlias

import numpy as np

from fastsweep._dropin.arrays import neighbour_counts
from fastsweep._game.game import Game
from fastsweep._game.saved import Record, first_reveal, record_of
from fastsweep._measures.measures import Measures, measure
from fastsweep._model.errors import BudgetExceeded
from fastsweep._model.first_click import RULES
from fastsweep._model.guesses import CHANCE, STRICT
from fastsweep._model.integers import checked_integer
from fastsweep._model.types import Cell, Layout, View
from fastsweep._model.view import EXPLODED, FLAG, HIDDEN, block_round
from fastsweep._model.wording import plural
from fastsweep._moved import public
from fastsweep._player.verdict import Verdict, judge
from fastsweep._review.added import Added, plain_hints, store
from fastsweep._review.budget import Budget, default_steps
from fastsweep._review.modes import caveat_of
from fastsweep._review.replay import Replay, played_game
from fastsweep._solver.analysis import mine_probabilities

Judged: TypeAlias = tuple[int, Cell, Verdict]
"""The number of a move, a cell that it opened, and the verdict on that."""

SAFE = Verdict("safe", 0.0, 0.0)


@public
@plain_hints
@dataclass(frozen=True, repr=False)
class Review:
    """What a played game shows. `review` returns one.

    Attributes
    ----------
    verdicts : tuple of (move number, cell, Verdict)
        One for each cell that was clicked or chorded open, in the order of play. Moves count from
        1, flags among them, so move n is ``game.moves[n - 1]``.
    solved_bbbv : int
        How much of the 3BV is done. An opening is done when all its blanks are open.
    survival : float
        The chance of living through all the risks that were taken, the one that lost included.
        It goes by the game's rule for `guesses`.
    measures : Measures
        Those of the layout.
    loss : (move number, cell, Verdict) or None
        The one of `verdicts` that hit a mine.
    unjudged : tuple of int
        The numbers of the moves that were too hard for the budget. They have no verdicts, even if
        one lost, and `survival` is then only an upper bound.
    caveat : str or None
        What the review cannot know, if the replay's mode is not the classic game.
    wasted : tuple of (seconds, kind, cell)
        The clicks of a replay that changed nothing. A `Game` keeps no record of those.
    unused_flags : tuple of (move number, cell)
        Each move that set a flag which no chord used.

    Examples
    --------
    >>> game = fs.Game.from_layout([[1, 0, 0, 0]], [[-1, 1, -1, -1]])
    >>> _ = game.reveal((0, 0))
    >>> fs.review(game).loss
    (1, (0, 0), Verdict(kind='needless guess', risk=0.5, least_risk=0.0))
    """

    verdicts: tuple[Judged, ...]
    solved_bbbv: int
    survival: float
    measures: Measures
    loss: Judged | None
    _: KW_ONLY
    unjudged: Added[tuple[int, ...]] = ()
    caveat: Added[str | None] = None
    wasted: Added[tuple[tuple[float, str, Cell | None], ...]] = ()
    unused_flags: Added[tuple[tuple[int, Cell], ...]] = ()

    def __post_init__(self, *added: Any) -> None:
        unjudged, caveat, wasted, unused_flags = added
        store(self, unjudged=unjudged, caveat=caveat, wasted=wasted, unused_flags=unused_flags)

    def __repr__(self) -> str:
        parts = [
            f"{self.solved_bbbv} of {self.measures.bbbv} 3BV",
            f"survival {'at most ' * bool(self.unjudged)}{self.survival:.3g}",
            f"lost at move {self.loss[0]}" if self.loss else "",
            f"{plural(len(self.unjudged), 'move')} unjudged" if self.unjudged else "",
        ]
        return f"<Review: {', '.join(filter(None, parts))}>"


def review(game_or_replay: Game | Replay, *, budget: SupportsIndex | None = None) -> Review:
    """Judge every cell that was clicked or chorded open, by what the player could see at that move.

    Flags are not trusted. The first click is safe if the mines were dealt for it, which is so in a
    replay and under every rule but "any". It is not so after `Game.from_layout`, or for another
    first click after `undo`.

    Parameters
    ----------
    game_or_replay : Game or Replay
        A game may be unfinished, and is left as it is.
    budget : int, optional
        The steps for the whole review. One position may take a quarter of them, and as many bytes.
        The default is from 2^30 on a small board to 2^32 on a large one.

    Returns
    -------
    Review

    Raises
    ------
    ValueError
        If the game has had no first click, and so has no mines.

    Examples
    --------
    >>> game = fs.Game.from_layout([[0, 0, 1, 0]], [[-1, -1, -1, 1]])
    >>> _ = game.reveal((0, 0))
    >>> review = fs.review(game)
    >>> review.verdicts, review.survival
    (((1, (0, 0), Verdict(kind='safe', risk=0.0, least_risk=0.0)),), 1.0)
    """
    if isinstance(game_or_replay, Replay):
        replay = game_or_replay
        wasted = tuple(click[:3] for click in replay.clicks if not click[3])
        return review_game(played_game(replay), replay.mode, wasted, budget)
    if isinstance(game_or_replay, Game):
        return review_game(Game.copy(game_or_replay), budget=budget)
    kind = type(game_or_replay).__name__
    raise TypeError(f"expected a Game, or a Replay from formats.read_replay, not {kind}")


def review_game(
    game: Game,
    mode: str | None = None,
    wasted: tuple[tuple[float, str, Cell | None], ...] = (),
    budget: SupportsIndex | None = None,
) -> Review:
    """Review a game that no other thread is playing."""
    record = record_of(game)
    layout, end = record.layout, game.view
    if layout is None:
        raise ValueError("the game has had no first click, so there is nothing to review")
    total = default_steps(layout.size) if budget is None else checked_integer("budget", budget, 1)

    reviewer = _Reviewer(layout, record.guesses, Budget(total, layout.size))
    if start := safe_start(record):
        reviewer.is_safe[start] = True
    verdicts: list[Judged] = []
    unjudged, flags = [], _Flags()
    for number, kind, cell, before in steps(record):
        flags.follow(number, kind, cell, before)
        try:
            verdicts += [(number, *judged) for judged in reviewer.judge_move(before, kind, cell)]
        except BudgetExceeded:
            unjudged.append(number)
    loss = next((it for it in reversed(verdicts) if end[it[1]] == EXPLODED), None)
    measures = measure(layout)
    solved = measures.bbbv - _unsolved_bbbv(layout, end)
    return Review(
        tuple(verdicts),
        solved,
        reviewer.survival,
        measures,
        loss,
        unjudged=tuple(unjudged),
        caveat=caveat_of(mode),
        wasted=wasted,
        unused_flags=tuple(flags.unused.items()),
    )


def safe_start(record: Record) -> Cell | None:
    """Return the first reveal, if the deal promised that it was safe."""
    first = first_reveal(record.moves)
    if record.layout is None or first is None or first != record.dealt_for or record.layout[first]:
        return None
    return first if RULES[record.first_click].is_safe else None


def steps(record: Record) -> Iterator[tuple[int, str, Cell, Game]]:
    """Yield the number, kind and cell of each move, with a game that is about to make it.

    Even if mines have moved, the last layout fits every view, and so shows what the player saw.
    """
    assert record.layout is not None
    before = Game.from_layout(record.layout, record.start)
    for number, (kind, row, col) in enumerate(record.moves, 1):
        yield number, kind, (row, col), before
        getattr(before, kind)((row, col))


class _Reviewer:
    """Judges the moves of one game, in order."""

    def __init__(self, layout: Layout, guesses: str, budget: Budget) -> None:
        self.shape, self.mines, self.budget = layout.shape, int(layout.sum()), budget
        self.guesses, self.survival = guesses, 1.0
        # A safe cell stays safe, so one count serves until the player leaves the cells it found.
        self.is_safe = np.zeros_like(layout)

    def judge_move(self, game: Game, kind: str, cell: Cell) -> list[tuple[Cell, Verdict]]:
        if kind == "flag":
            return []
        block = block_round(cell, self.shape) if kind == "chord" else [cell]
        cells = [it for it in block if game[it] == HIDDEN]
        if all(self.is_safe[it] for it in cells):
            return [(it, SAFE) for it in cells]
        self.budget.check()
        view, run = game.view, self.budget.run
        self.is_safe = run(mine_probabilities, view, self.mines) == 0
        verdicts = [SAFE if self.is_safe[it] else run(judge, view, self.mines, it) for it in cells]
        risks = [verdict.risk for verdict in verdicts if verdict.risk]
        if len(risks) == 1:
            self.survival *= self.by_rule(1 - risks[0])
        elif risks:
            flags = [it for it in block if view[it] == FLAG]
            self.survival *= self.by_rule(self.all_mines(view, flags))
        return list(zip(cells, verdicts, strict=True))

    def by_rule(self, safety: float) -> float:
        """Return the chance of living through a move that was not certainly safe."""
        if self.guesses == CHANCE or not safety:
            return safety
        if not self.is_safe.any():
            return 1.0
        return 0.0 if self.guesses == STRICT else safety

    def all_mines(self, view: View, cells: list[Cell]) -> float:
        """Return the chance that some cells are all mines: that of each, given those before it.

        The cells of a chord share their number's mines, so their risks do not multiply. But they
        are all safe just when all the flags round the number are right.
        """
        supposed = np.where(view == FLAG, np.int8(HIDDEN), view)
        chance = 1.0
        for cell in cells:
            risks = self.budget.run(mine_probabilities, supposed, self.mines, trust_flags=True)
            chance *= float(risks[cell])
            if not chance:
                break
            supposed[cell] = FLAG
        return chance


class _Flags:
    """Follows the moves of one game, to find the flags that no chord used."""

    def __init__(self) -> None:
        self.unused: dict[int, Cell] = {}
        self.standing: dict[Cell, int] = {}  # the move that set each flag

    def follow(self, number: int, kind: str, cell: Cell, before: Game) -> None:
        if kind == "chord":
            for near in block_round(cell, before.level[:2]):
                self.unused.pop(self.standing.get(near, 0), None)
        elif kind == "flag" and before[cell] == HIDDEN:
            self.unused[number], self.standing[cell] = cell, number
        elif kind == "flag":
            self.standing.pop(cell, None)


def _unsolved_bbbv(layout: Layout, view: View) -> int:
    is_closed = ~layout & (view < 0)
    is_blank = ~layout & (neighbour_counts(layout) == 0)
    unsolved = int(np.count_nonzero(is_closed & ~is_blank & (neighbour_counts(is_blank) == 0)))
    # Flags can cut an opening into pieces. On a fresh game, one click opens them all.
    fresh = Game.from_layout(layout)
    for cell in zip(*np.nonzero(is_closed & is_blank), strict=True):
        if fresh[cell] == HIDDEN:
            fresh.reveal(cell)
            unsolved += 1
    return unsolved
