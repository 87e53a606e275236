"""Many games, played one move each in a single call."""

from __future__ import annotations

from itertools import product
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsweep._batch.batch_pickle import pickled, restored
from fastsweep._batch.kernel import BatchState
from fastsweep._deal.kernel import Dealer
from fastsweep._model.attributes import attributes_of, set_attributes
from fastsweep._model.errors import BudgetExceeded
from fastsweep._model.level import Level, LevelLike
from fastsweep._model.types import LayoutStack, View
from fastsweep._model.wording import plural
from fastsweep._moved import public

EVERY_CLICK_CELLS = 100  # up to here, a no-guess level is tried from every cell

Mask = NDArray[np.bool_]
Outcome = tuple[NDArray[np.int64], Mask, Mask]


@public
class Batch:
    """Many games of one level, which move together. The rules are those of `Game`, without flags.

    Slot j plays games j, j + size, j + 2 * size... of the seed.

    Parameters
    ----------
    level : str, Level or (rows, cols, mines)
    size : int
        The number of games.
    first_click : {"safe", "windows", "opening", "any"}
    no_guess : bool
        Deal only boards that logic alone clears.
    difficulty : {"easy", "medium", "hard"}, optional
        Deal only boards of exactly this grade. It implies `no_guess`.
    guesses : {"chance", "forgiven", "strict"}
        What a click on a cell that may or may not be a mine does, as for `Game`.
    seed : int, optional
        From 0 to 2^64 - 1. Without one, the system draws it.
    threads : int
        The most threads that share a step. The results do not depend on it.

    Raises
    ------
    ValueError
        If some first click on this level could not be dealt.

    Examples
    --------
    >>> batch = fs.Batch("beginner", 4, seed=0)
    >>> opened, won, lost = batch.step([40, 40, 0, 80])
    >>> opened.tolist(), batch.views.shape
    ([50, 1, 8, 43], (4, 9, 9))
    """

    def __init__(
        self,
        level: LevelLike,
        size: SupportsIndex,
        *,
        first_click: str = "safe",
        no_guess: bool = False,
        difficulty: str | None = None,
        guesses: str = "chance",
        seed: SupportsIndex | None = None,
        threads: SupportsIndex = 1,
    ) -> None:
        dealer = Dealer(level, first_click, no_guess, difficulty, guesses)
        self._state = new_batch("batch", dealer, size, seed, threads)

    @property
    def level(self) -> Level:
        """The rows, columns and mines of every game."""
        return self._state.level

    @property
    def size(self) -> int:
        """The number of games."""
        return self._state.size

    @property
    def seed(self) -> int:
        """The seed given last, or the one drawn if none was."""
        return self._state.seed

    @property
    def views(self) -> View:
        """What the players see, as (size, rows, cols). Read-only, and changed by every step."""
        return self._state.views

    @property
    def layouts(self) -> LayoutStack:
        """Where the mines are, as a new stack. A game has none until its first click deals them."""
        return self._state.layouts

    def step(self, actions: ArrayLike) -> Outcome:
        """Click one cell in each game.

        A finished game ignores its action, and stays won or lost until it is reset.

        Parameters
        ----------
        actions : array_like of int, shape (size,) or (size, 2)
            The cells, as `row * cols + col`, or as `(row, col)`, which `best_move` gives.

        Returns
        -------
        opened : ndarray of int64
            How many safe cells each click opened.
        won, lost : ndarray of bool

        Raises
        ------
        IndexError
            If an action is no cell. No game has moved.
        BudgetExceeded
            If the rule for `guesses` needs a count that is too hard. The error names the game, and
            none has moved.

        Examples
        --------
        >>> batch = fs.Batch((2, 3, 0), 2)
        >>> batch.step([0, 5])
        (array([6, 6]...), array([ True,  True]), array([False, False]))
        """
        given = np.asarray(actions)
        return self._state.step(self._actions_for(given) if given.ndim == 2 else given)

    def _actions_for(self, cells: NDArray[Any]) -> NDArray[np.intp]:
        (rows, cols, _), size = self.level, self.size
        if cells.shape != (size, 2):
            raise ValueError(f"actions must have shape ({size},) or ({size}, 2), not {cells.shape}")
        if cells.dtype.kind not in "iu":
            raise TypeError(f"cells are pairs of integers (row, col), not {cells.dtype}")
        try:
            return np.asarray(np.ravel_multi_index(tuple(cells.T.astype(np.intp)), (rows, cols)))
        except ValueError:
            game = int(((cells < 0) | (cells >= (rows, cols))).any(1).argmax())
            raise IndexError(
                f"the cell for game {game} is {tuple(cells[game].tolist())}, "
                f"which is outside the {rows}x{cols} board"
            ) from None

    def reset(self, mask: ArrayLike | None = None, *, seed: SupportsIndex | None = None) -> None:
        """Start the next game in some slots, or in all. A game that has had no click is kept.

        Parameters
        ----------
        mask : array_like of bool, shape (size,), optional
            The slots to reset.
        seed : int, optional
            Start those slots over, with the first games of this seed.

        Examples
        --------
        >>> batch = fs.Batch((1, 2, 0), 2)
        >>> _ = batch.step([0, 0])
        >>> batch.reset([True, False])
        >>> batch.views.tolist()
        [[[-1, -1]], [[0, 0]]]
        """
        self._state.reset(mask, seed)

    def __repr__(self) -> str:
        rows, cols, mines = self.level
        return f"<Batch of {plural(self.size, 'game')}, {rows}x{cols}, {plural(mines, 'mine')}>"

    def __getstate__(self) -> dict[str, Any]:
        own = {name: it for name, it in attributes_of(self).items() if name != "_state"}
        return pickled(self._state, *self._state.snapshot()) | ({"attributes": own} if own else {})

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._state = restored("batch", state)
        set_attributes(self, state.get("attributes", {}))


def new_batch(
    owner: str,
    dealer: Dealer,
    size: SupportsIndex,
    seed: SupportsIndex | None,
    threads: SupportsIndex,
) -> BatchState:
    """The games of a new batch or environment."""
    batch = BatchState(owner, dealer, size, seed, threads)
    _check_every_click(dealer)
    return batch


def _check_every_click(dealer: Dealer) -> None:
    """Refuse a level on which some first click could not be dealt.

    Whether a no-guess board exists has no formula, so one is dealt for each cell of a small level,
    mirror images aside. A large level is tried only on the edge, next to it and in the middle.
    """
    rows, cols, _ = dealer.level
    dealer.check_all()
    if not dealer.no_guess:
        return
    small = rows * cols <= EVERY_CLICK_CELLS
    lines = (range((n + 1) // 2) if small else {0, min(1, n - 1), n // 2} for n in (rows, cols))
    try:
        for click in product(*lines):
            dealer.stack(click, 0, 0, 1)
    except BudgetExceeded as error:
        raise ValueError(f"a batch must deal for any first click, but we {error}") from None
