"""A game that `Game.save` wrote, read for the board, the layout or the position that it ends on."""

import io
import re

from fastsweep._game import saved
from fastsweep._game.game import Game
from fastsweep._model.types import Board, Layout
from fastsweep.formats._format import Deal, Position
from fastsweep.formats._grids.letters import board_of
from fastsweep.formats._text import Passage

_SIGNATURE = re.compile(rf'"format"\s*:\s*"{saved.FORMAT}"')


def recognises(passage: Passage) -> bool:
    """Tell whether a text has the field that names the format."""
    return _SIGNATURE.search(passage.text) is not None


def parse_position(passage: Passage) -> Position:
    """Read what the player sees after the last move."""
    game = _load(passage)
    return game.view.copy(), game.level.mines


def parse_board(passage: Passage) -> Board:
    """Read the board after the last move."""
    game = _load(passage)
    return board_of(_layout(game), game.view)


def parse_deals(passage: Passage) -> list[Deal]:
    """Read the layout, and the click that opened the first cell."""
    game = _load(passage)
    began_untouched = saved.read(io.StringIO(passage.text))["start"] is None
    reveals = (cell for kind, cell in game.moves if kind == "reveal")
    return [(_layout(game), next(reveals, None) if began_untouched else None)]


def _load(passage: Passage) -> Game:
    return Game.load(io.StringIO(passage.text))


def _layout(game: Game) -> Layout:
    layout = game.layout
    if layout is None:
        raise ValueError("the game was saved before its first click, so it has no mines yet")
    return layout
