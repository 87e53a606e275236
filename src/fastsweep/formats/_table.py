"""Every format, as one record each. To add a format, write its module and add its record."""

from collections.abc import Callable

from fastsweep.formats import (
    _game,
    _json,
    _letters,
    _mbf,
    _mine,
    _npy,
    _rawvf,
    _replays,
    _stars,
    _tatham,
    _typed,
    _uva,
)
from fastsweep.formats._contents import Contents, Parsed
from fastsweep.formats._format import Format, Kind
from fastsweep.formats._text import Passage


def _of_text(parse: Callable[[Passage], Parsed]) -> Callable[[Contents], Parsed]:
    return lambda contents: contents.parsed(parse)


def _replay(name: str, description: str, signed: Callable[[bytes], bool]) -> Format:
    return Format(
        name,
        f"{description} (.{name}), a format that fastsweep does not read",
        binary=True,
        suffix="hints",
        recognises=lambda contents: isinstance(contents.raw, bytes) and signed(contents.raw),
    )


NPY = Format(
    "npy",
    "a numpy array",
    binary=True,
    recognises=_npy.recognises,
    read_board=_npy.read_board,
    read_deals=_npy.read_deals,
    read_position=_npy.read_position,
    has_layouts=_npy.has_layouts,
    encode_board=_npy.encode,
    encode_deals=_npy.encode_stack,
    encode_layout=_npy.encode,
    encode_position=_npy.encode_position,
    size_of_deals=_npy.size,
)
MBF = Format(
    "mbf",
    "an .mbf layout",
    binary=True,
    recognises=_mbf.recognises,
    read_deals=_mbf.read_deals,
    encode_deals=_mbf.encode,
    size_of_deals=_mbf.size,
)
RAWVF = Format(
    "rawvf",
    "the layout of a RAWVF replay",
    recognises=_of_text(_rawvf.recognises),
    read_deals=lambda contents: [(_rawvf.parse(contents.passage), None)],
)
GAME = Format(
    "game",
    "a saved game",
    suffix="none",
    recognises=_of_text(_game.recognises),
    read_board=_of_text(_game.parse_board),
    read_deals=_of_text(_game.parse_deals),
    read_position=_of_text(_game.parse_position),
)
JSON = Format(
    "json",
    "a JSON board",
    recognises=_of_text(_json.recognises),
    variant=GAME,
    read_board=_of_text(_json.parse),
    encode_board=_json.encode,
)
TATHAM = Format(
    "tatham",
    "the layout of a Tatham game ID",
    recognises=_of_text(_tatham.recognises),
    read_deals=_of_text(_tatham.parse),
    encode_deals=_tatham.encode,
    size_of_deals=_tatham.size,
)
MINE = Format(
    "mine",
    "a .mine position",
    default_for=("position",),
    recognises=_of_text(_mine.recognises),
    read_board=_of_text(_mine.parse_board),
    read_deals=_of_text(_mine.parse_deals),
    read_position=_of_text(_mine.parse),
    encode_position=_mine.encode,
)
UVA = Format(
    "uva",
    "a list of UVa layouts",
    recognises=_of_text(_uva.recognises),
    read_deals=_of_text(_uva.parse),
    encode_deals=_uva.encode,
    size_of_deals=_uva.size,
)
TEXT = Format(
    "text",
    "a position",
    suffix="none",
    read_position=_typed.read,
    encode_position=_typed.encode,
)
STARS = Format(
    "stars",
    "a star-grid layout",
    default_for=("layout",),
    variant=UVA,
    read_deals=lambda contents: [(contents.parsed(_stars.parse), None)],
    encode_deals=_uva.encode_unless_one,
    size_of_deals=_uva.size_unless_one,
)
CSV = Format(
    "csv",
    "a letter board",
    suffix="hints",  # A spreadsheet gives it to any grid.
    read_board=_of_text(_letters.parse_csv),
    encode_board=_letters.encode_csv,
)
LETTERS = Format(
    "letters",
    "a letter board",
    default_for=("board", "board or layout"),
    read_board=_of_text(_letters.parse),
    encode_board=_letters.encode,
)

FORMATS = (
    NPY,
    MBF,
    _replay("avf", "a replay of Minesweeper Arbiter", _replays.is_avf),
    _replay("evf", "a replay of Metasweeper", _replays.is_evf),
    _replay("mvf", "a replay of Minesweeper Clone", _replays.is_mvf),
    _replay("rmv", "a replay of Vienna Minesweeper", _replays.is_rmv),
    RAWVF,
    GAME,
    JSON,
    TATHAM,
    MINE,
    UVA,
    TEXT,
    STARS,
    CSV,
    LETTERS,
)
"""The first that recognises a file gets it, so the more distinctive come before the plainer."""

SUFFIXES = {f".{format.name}": format for format in FORMATS if format.suffix != "none"}


def readable(kind: Kind) -> dict[str, Format]:
    """Return the formats in which a kind is read, by name, the plainest first."""
    return {format.name: format for format in reversed(FORMATS) if format.reads(kind)}


def writable(kind: Kind) -> dict[str, Format]:
    """Return the formats in which a kind is written, by name, the plainest first."""
    return {format.name: format for format in reversed(FORMATS) if format.writes(kind)}


def default_format(kind: Kind) -> Format:
    """Return the format that .txt stands for."""
    return next(format for format in FORMATS if kind in format.default_for)


def named_format(name: str, kind: Kind, choices: dict[str, Format]) -> Format:
    """Return the one of `choices` that `name` spells; ".NPY" and "txt" are understood too."""
    if not isinstance(name, str):
        raise TypeError(f"format must be a string, not {type(name).__name__}")
    plain = name.lower().removeprefix(".")
    if plain == "txt":
        return default_format(kind)
    if plain not in choices:
        raise ValueError(f"the format of a {kind} is one of {', '.join(choices)}, not {name!r}")
    return choices[plain]
