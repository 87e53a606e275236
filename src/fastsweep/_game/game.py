"""The classic game."""

from __future__ import annotations

import copy
import copyreg
import inspect
import os
from typing import Any, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from fastsweep._draw.svg import view_svg
from fastsweep._draw.text import view_text
from fastsweep._files.names import printable
from fastsweep._files.streams import File, name_of
from fastsweep._game import saved
from fastsweep._game.kernel import GameCore
from fastsweep._model.attributes import attributes_of, set_attributes
from fastsweep._model.guesses import CHANCE
from fastsweep._model.integers import checked_seed
from fastsweep._model.kernel import checked_layout, within
from fastsweep._model.limits import LEVEL_LIMIT
from fastsweep._model.wording import plural
from fastsweep._moved import public

AnyGame = TypeVar("AnyGame", bound="Game")  # `Self`, which Python 3.10 lacks

# Attributes added since 1.0. A subclass written for 1.0 may assign its own under these names.
SHARED_NAMES = (
    "difficulty",
    "first_click",
    "flags",
    "guesses",
    "index",
    "mines_left",
    "moves",
    "no_guess",
)


@public
class Game(GameCore):
    """One game of Minesweeper, dealt at the first reveal.

    A move that raises an error, or that Ctrl-C stops, changes nothing.

    Parameters
    ----------
    level : str, Level or (rows, cols, mines)
        The names are "beginner", "intermediate" and "expert".
    first_click : {"safe", "windows", "opening", "any"}
        What the deal promises of the first cell revealed.
    no_guess : bool
        Deal a board that logic alone clears.
    difficulty : {"easy", "medium", "hard"}, optional
        Deal a board of exactly this grade. It implies `no_guess`.
    guesses : {"chance", "forgiven", "strict"}
        What a click on a cell that may or may not be a mine does. Under the last two it is safe if
        no cell was certainly safe. Otherwise it is left to chance, but under "strict" it loses.
    seed : int, optional
        From 0 to 2^64 - 1. Without one, the system draws it.
    index : int
        Which game of the seed this is. `deal` gives the same layout for the same first click.

    Attributes
    ----------
    level : Level
    first_click : str
    no_guess : bool
    difficulty : str or None
        The grade that was asked for. `fastsweep.difficulty` finds that of any layout.
    guesses : str
    seed : int or None
        The one given or drawn. None after a `from_layout` that needs none.
    index : int

    Examples
    --------
    >>> game = fs.Game((3, 5, 2), first_click="opening", seed=0)
    >>> _ = game.reveal((0, 0))
    >>> game.status, game[0, 0], game.moves
    ('playing', 0, (('reveal', (0, 0)),))
    """

    __slots__ = ()
    __iter__ = None  # game[cell] reads a cell, but a game is no sequence

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        for name in SHARED_NAMES:
            if inspect.getattr_static(cls, name) is vars(GameCore)[name]:
                setattr(cls, name, _UnlessAssigned(vars(GameCore)[name]))

    @classmethod
    def from_layout(
        cls: type[AnyGame],
        layout: ArrayLike,
        view: ArrayLike | None = None,
        *,
        guesses: str = CHANCE,
        seed: SupportsIndex | None = None,
    ) -> AnyGame:
        """Return a game on these mines. There is no deal, so the first click may hit one.

        Parameters
        ----------
        layout : array_like of bool, shape (rows, cols)
        view : array_like of int, shape (rows, cols), optional
            The position to start from. By default every cell is hidden.
        guesses : {"chance", "forgiven", "strict"}
            As for `Game`.
        seed : int, optional
            It decides where mines move to. Without one, the system draws it, but under "chance"
            the game's `seed` is None.

        Returns
        -------
        Game

        Raises
        ------
        ValueError
            If the view does not fit the layout.

        Examples
        --------
        >>> game = fs.Game.from_layout([[1, 0, 0]], [[fs.HIDDEN, 1, fs.HIDDEN]])
        >>> print(game)
        # 1 #
        """
        if cls is Game:
            game = cls.__new__(cls)
        else:  # a subclass, whose constructor may have more to set up
            layout = checked_layout(within(LEVEL_LIMIT, "layout", layout))
            game = cls((*layout.shape, int(layout.sum())))
        has_seed = seed is not None or guesses != CHANCE
        game._lay(layout, view, checked_seed(seed) if has_seed else None, None)
        game._set_rule(guesses, ())
        return game

    def save(self, target: File | None = None, *, path: File | None = None) -> None:
        """Write the game, with its moves, as JSON.

        Parameters
        ----------
        target : path or open file
            A path is replaced whole or not at all. An open file may be text or binary.
        path : optional
            Another name for `target`.

        Examples
        --------
        >>> fs.Game("expert").save("game.json")
        >>> fs.Game.load("game.json")
        <Game 16x30, 99 mines, playing>
        """
        saved.write(_one_file("target", target, path), self.__getstate__()[0])

    @classmethod
    def load(
        cls: type[AnyGame], source: File | None = None, *, path: File | None = None
    ) -> AnyGame:
        """Return the game that `save` wrote.

        Parameters
        ----------
        source : path or open file
        path : optional
            Another name for `source`.

        Returns
        -------
        Game

        Raises
        ------
        ValueError
            If the file is no saved game, or is damaged. The message names the field or move.

        Examples
        --------
        >>> import io
        >>> file = io.StringIO()
        >>> fs.Game("beginner", seed=7).save(file)
        >>> fs.Game.load(io.StringIO(file.getvalue())).seed
        7
        """
        file, game = _one_file("source", source, path), cls.__new__(cls)
        try:
            game._restore(saved.read(file))
        except ValueError as error:
            name = printable(name_of(file))
            raise ValueError(f"{name}: {error}" if name else str(error)) from None
        return game

    def __str__(self) -> str:
        return view_text(self.view)

    def __repr__(self) -> str:
        rows, cols, mines = self.level
        return f"<Game {rows}x{cols}, {plural(mines, 'mine')}, {self.status}>"

    def _repr_svg_(self) -> str | None:
        return view_svg(self.view)

    def __copy__(self: AnyGame) -> AnyGame:
        return self.copy()

    def __deepcopy__(self: AnyGame, memo: dict[int, Any]) -> AnyGame:
        twin = memo[id(self)] = self.copy()
        set_attributes(twin, copy.deepcopy(attributes_of(self), memo))
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle names only the public class, so that the private modules are free to move."""
        return copyreg.__newobj__, (type(self),), self.__getstate__()  # type: ignore[attr-defined]

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """A pickle holds the same document as a saved file, and a subclass's attributes."""
        return saved.encode(saved.record_of(self)), attributes_of(self)

    def __setstate__(self, state: tuple[dict[str, Any], dict[str, Any]]) -> None:
        self._restore(state[0])
        set_attributes(self, state[1])

    def _restore(self, document: object) -> None:
        record = saved.decode(document)
        GameCore.__init__(
            self,
            record.level,
            first_click=record.first_click,
            no_guess=record.no_guess,
            difficulty=record.difficulty,
            seed=record.seed,
            index=record.game_index,
        )
        if record.layout is not None:
            seed = None if record.seed is None else self.seed
            self._lay(record.layout, record.start, seed, record.dealt_for)
        # The last layout fits every view of the game, so the moves need no solver to come out as
        # they did.
        earlier = dict(record.earlier)
        for number, (kind, row, col) in enumerate(record.moves, 1):
            if number in earlier:
                self._check_earlier(number, earlier[number])
            if self.status != "playing":
                raise ValueError(f"move {number} comes after the game is {self.status}")
            if not len(getattr(GameCore, kind)(self, (row, col))):
                raise ValueError(f"move {number}, {kind} at ({row}, {col}), changes nothing")
        self._set_rule(record.guesses, record.earlier)

    def _check_earlier(self, number: int, mines: bytes) -> None:
        view = vars(GameCore)["view"].__get__(self)  # whatever a subclass makes of it
        try:
            Game.from_layout(np.frombuffer(mines, np.bool_).reshape(view.shape), view)
        except ValueError as error:
            raise ValueError(f"before move {number}, {error}") from None


class _UnlessAssigned:
    """A descriptor that reads an attribute of `Game`, but lets an instance assign over it."""

    def __init__(self, attribute: Any) -> None:
        self.attribute = attribute

    def __get__(self, game: Game | None, owner: type | None = None) -> Any:
        return self.attribute.__get__(game, owner)


def _one_file(name: str, file: File | None, path: File | None) -> File:
    """The file that was given, under its own name or as `path`."""
    given = [each for each in (file, path) if each is not None]
    if len(given) != 1:
        raise TypeError(f"give one path or open file, as `{name}`")
    return os.fsdecode(given[0]) if isinstance(given[0], bytes) else given[0]
