"""The classic game."""

from __future__ import annotations

import copy
import copyreg
import os
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from fastsweep._draw.svg import view_svg
from fastsweep._draw.text import view_text
from fastsweep._dropin.counts import neighbour_counts
from fastsweep._files.streams import File, name_of
from fastsweep._game import saved
from fastsweep._game.moves import Moves
from fastsweep._model.checks import checked_layout, checked_view, first_cell
from fastsweep._model.plural import several
from fastsweep._model.public import PublicModule
from fastsweep._model.types import Layout, View
from fastsweep._model.view import FLAG, HIDDEN

AnyGame = TypeVar("AnyGame", bound="Game")  # `Self`, which Python 3.10 lacks


class Game(Moves):
    """One game of Minesweeper, dealt at the first reveal.

    `level` is a preset's name or (rows, cols, mines). `first_click` is "safe", "windows",
    "opening" or "any". With `no_guess`, logic alone clears the board. The layout is game `index`
    of `seed`, as `deal` gives it for the same first click.

    Each move returns the cells that it changed, as a (k, 2) array. A move after the end raises
    GameOver; `undo` does not.
    """

    __slots__ = ()
    __module__ = PublicModule(__name__)
    __iter__ = None  # game[cell] reads a cell, but a game is no sequence

    @classmethod
    def from_layout(
        cls: type[AnyGame], layout: ArrayLike, view: ArrayLike | None = None
    ) -> AnyGame:
        """Return a game on these mines, untouched or at the position that `view` shows.

        No mine moves, so the first click may hit one. The game's `seed` is None.
        """
        mines = checked_layout(layout)
        game = cls((*mines.shape, int(mines.sum())))
        game._lay(mines, _view_that_fits(mines, view), None)
        return game

    def save(self, target: File | None = None, *, path: File | None = None) -> None:
        """Write the game, with its moves, as JSON. A path is replaced whole or not at all."""
        saved.write(_one_file("target", target, path), self.__getstate__()[0])

    @classmethod
    def load(
        cls: type[AnyGame], source: File | None = None, *, path: File | None = None
    ) -> AnyGame:
        """Return the game that `save` wrote, from a path or an open file."""
        file, game = _one_file("source", source, path), cls.__new__(cls)
        try:
            game._restore(saved.read(file))
        except ValueError as error:
            name = name_of(file)
            raise ValueError(f"{name}: {error}" if name else str(error)) from None
        return game

    def __str__(self) -> str:
        return view_text(self.view)

    def __repr__(self) -> str:
        rows, cols, mines = self.level
        return f"<Game {rows}x{cols}, {several(mines, 'mine')}, {self.status}>"

    def _repr_svg_(self) -> str | None:
        return view_svg(self.view)

    def __copy__(self: AnyGame) -> AnyGame:
        return self.copy()

    def __deepcopy__(self: AnyGame, memo: dict[int, Any]) -> AnyGame:
        twin = memo[id(self)] = self.copy()
        if hasattr(self, "__dict__"):
            vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle names the public class and nothing else of ours, so the rest may move."""
        return copyreg.__newobj__, (type(self),), self.__getstate__()  # type: ignore[attr-defined]

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """A pickle holds the same document as a saved file, and a subclass's attributes."""
        game = Moves.copy(self)  # which no other thread can move
        settings = game.level, game.first_click, game.no_guess, game.seed, game.index
        moves = [(str(kind), *cell) for kind, cell in game.moves]
        record = saved.Record(*settings, game.layout, game._start(), moves)
        return saved.encode(record), getattr(self, "__dict__", {})

    def __setstate__(self, state: tuple[dict[str, Any], dict[str, Any]]) -> None:
        self._restore(state[0])
        getattr(self, "__dict__", {}).update(state[1])

    def _restore(self, document: object) -> None:
        record = saved.decode(document)
        Moves.__init__(
            self,
            record.level,
            first_click=record.first_click,
            no_guess=record.no_guess,
            seed=record.seed,
            index=record.game_index,
        )
        if record.layout is not None:
            seed = None if record.seed is None else self.seed
            self._lay(record.layout, _view_that_fits(record.layout, record.start), seed)
        for number, (kind, row, col) in enumerate(record.moves, 1):
            if self.status != "playing":
                raise ValueError(f"move {number} comes after the game is {self.status}")
            if not len(getattr(Moves, kind)(self, (row, col))):
                raise ValueError(f"move {number}, {kind} at ({row}, {col}), changes nothing")


def _one_file(name: str, file: File | None, path: File | None) -> File:
    """The file that was given, under its own name or as `path`."""
    given = [each for each in (file, path) if each is not None]
    if len(given) != 1:
        raise TypeError(f"give one path or open file, as `{name}`")
    return os.fsdecode(given[0]) if isinstance(given[0], bytes) else given[0]


def _view_that_fits(layout: Layout, view: ArrayLike | None) -> View:
    if view is None:
        return np.full(layout.shape, HIDDEN, np.int8)
    view = checked_view(view)
    if view.shape != layout.shape:
        raise ValueError(f"the view has shape {view.shape} and the layout {layout.shape}")
    counts = neighbour_counts(layout)
    wrong = np.where(view >= 0, layout | (view != counts), (view < FLAG) & ~layout)
    if wrong.any():
        cell = first_cell(wrong)
        shown = view[cell] if view[cell] >= 0 else "a mine"
        there = "a mine" if layout[cell] else counts[cell]
        raise ValueError(f"the view shows {shown} at {cell}, where the layout has {there}")
    return view
