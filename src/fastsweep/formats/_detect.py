"""Find the format of a file from its name and its contents."""

import re
from collections.abc import Callable
from functools import cached_property

from fastsweep.formats import _json, _letters, _mbf, _mine, _npy, _rawvf, _stars, _tatham, _uva
from fastsweep.formats._names import DESCRIPTIONS, READABLE, SUFFIXES, Kind, suffix_of
from fastsweep.formats._text import MAX_TITLE_LENGTH, Passage, decode, is_title

# A spreadsheet gives the suffix .csv to any grid, so that one says nothing.
_TELLING_SUFFIXES = {suffix: name for suffix, name in SUFFIXES.items() if name != "csv"}
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_SIGNATURES = {
    "rawvf": _rawvf.recognises,
    "json": _json.recognises,
    "tatham": _tatham.recognises,
    "mine": _mine.recognises,
    "uva": _uva.recognises,
}


class Contents:
    """What a file holds, as bytes or as text, whichever its format needs."""

    def __init__(self, raw: bytes | str) -> None:
        if not raw:
            raise ValueError("the file is empty")
        self.raw = raw

    @property
    def data(self) -> bytes:
        """The bytes."""
        if isinstance(self.raw, str):
            raise ValueError("a binary format cannot be read as text; open the file with 'rb'")
        return self.raw

    @cached_property
    def passage(self) -> Passage:
        """The text."""
        return decode(self.raw)


def detect(contents: Contents, name: str, kind: Kind) -> str:
    """Return the format, among those that can hold `kind`, in which to read a file."""
    choices = READABLE[kind]
    found = _TELLING_SUFFIXES.get(suffix_of(name)) or _from_bytes(contents, kind)
    if found is None:
        found = _from_text(contents.passage)
        if found in ("mine", "uva") and "letters" in choices:
            found = _unless_letters(found, contents.passage, kind)
    if found in choices:
        return found
    problem = f"this looks like {DESCRIPTIONS[found]}, not a {kind}"
    if found not in ("letters", "stars"):
        raise ValueError(problem)
    # A bare grid has no signature, and may be the other one with a typo. Say where.
    parse = _letters.parse if found == "stars" else _stars.parse
    try:
        parse(contents.passage)
    except ValueError as error:
        known = _parses(_stars.parse if found == "stars" else _letters.parse, contents.passage)
        raise ValueError(f"{error}; {problem}" if known else str(error)) from None
    return "letters" if found == "stars" else "stars"


def _from_bytes(contents: Contents, kind: Kind) -> str | None:
    raw = contents.raw
    if isinstance(raw, bytes) and raw.startswith(_npy.MAGIC):
        return "npy"
    if isinstance(raw, bytes) and _mbf.recognises(raw):
        return "mbf"
    if not _CONTROL_CHARACTER.search(contents.passage.text, 0, 4):
        return None
    problem = f"the file is neither text nor a binary format that holds a {kind}"
    if "mbf" in READABLE[kind]:
        try:
            _mbf.parse(contents.data)
        except ValueError as error:
            problem += f" ({error})"
    raise ValueError(problem)


def _from_text(passage: Passage) -> str:
    for name, recognises in _SIGNATURES.items():
        if recognises(passage):
            return name
    letters, stars = _letters.ALPHABET.characters, _stars.ALPHABET.characters.strip()
    for line in passage.opening_lines():
        if not is_title(line.text, letters + stars):
            row = line.text[:MAX_TITLE_LENGTH]
            more_stars = sum(map(row.count, stars)) > sum(map(row.count, letters))
            return "stars" if more_stars else "letters"
    return "stars"


def _unless_letters(found: str, passage: Passage, kind: Kind) -> str:
    """Settle whether a header such as `5x5x3` or `2 2` is in fact a row of a letter board."""
    if not _parses(_letters.parse, passage):
        return found
    if found not in READABLE[kind]:
        return "letters"
    if not re.search("[EeBbMm]", passage.text):
        return found  # Nothing but digits is no board of any game.
    if found == "mine" and _parses(_mine.parse, passage):
        raise ValueError(
            "the file reads both as a .mine position and as a letter board; "
            "name its format, mine or letters"
        )
    return "letters"


def _parses(parse: Callable[[Passage], object], passage: Passage) -> bool:
    try:
        parse(passage)
    except ValueError:
        return False
    return True
