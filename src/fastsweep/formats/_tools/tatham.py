"""Game IDs of Mines, from Simon Tatham's Portable Puzzle Collection: `WxH:x,y,m<hex>`.

A square game may give one side. `n<mines>` may follow, and `a` if the game can need a guess. In a
link to the web version, the ID follows the `#`.

The hex digits are a bitmap of the mines in reading order, highest bit first. After `m` it is
masked, so that a player does not see the answer by accident: each half is XORed with a SHA-1
stream seeded by the other half.
"""

import hashlib
import re
from collections.abc import Sequence
from urllib.parse import unquote

import numpy as np

from fastsweep._model.types import Cell, Layout
from fastsweep._model.wording import plural
from fastsweep.formats._format import Deal
from fastsweep.formats._text import PADDING, Line, Passage, excerpt, find_header, is_title

_NUMBER = "[0-9]{1,30}"
_FLAGS = re.ASCII | re.IGNORECASE
_START = re.compile(r"[0-9]+x[0-9]+[a-z0-9]*[:#]\S", _FLAGS)
_LINK = re.compile(r"https?://(?=[^\s#]*mines)[^\s#]*#", _FLAGS)
_LINK_OR_SQUARE = re.compile(
    rf"{_LINK.pattern}[0-9]|[0-9]+(?:n[0-9]+)?a?:(?:[0-9]+, *[0-9]+, *)?[mu][0-9a-f]+$", _FLAGS
)
_ID = re.compile(
    rf"(?P<cols>{_NUMBER})(?:x(?P<rows>{_NUMBER}))?(?:n(?P<mines>{_NUMBER}))?a?:"
    rf"(?:(?P<col>{_NUMBER}), *(?P<row>{_NUMBER}), *)?(?P<mask>[mu]?)",
    _FLAGS,
)
_NOT_HEX = re.compile(r"[^0-9a-fA-F]")
_ONE_WORD_WITH_COLON = re.compile(r"[^\s:]+:\S+")
_LETTERS = "abcdefmuxABCDEFMUX"


def recognises(passage: Passage) -> bool:
    """Tell whether a text starts with a game ID."""
    if find_header(passage, _START) is not None:
        return True
    # A link may also be the title of something else.
    last = Passage(passage.text.rstrip(PADDING + "\n").rpartition("\n")[2])
    ends_with_one = find_header(last, _LINK_OR_SQUARE) or find_header(last, _START)
    return bool(ends_with_one and find_header(passage, _LINK_OR_SQUARE))


def parse(passage: Passage) -> list[Deal]:
    """Read one ID from each line."""
    deals: list[Deal] = []
    for line in passage.filled_lines():
        if deals or not _is_title(line.text.strip(PADDING)):
            deals.append(_parse_id(line))
    if not deals:
        raise ValueError("there is no game ID, such as '4x2:0,0,u21'")
    return deals


def _is_title(text: str) -> bool:
    if _START.match(text) or _ONE_WORD_WITH_COLON.fullmatch(text):
        return False
    return is_title(text, _LETTERS + "0123456789")


def _parse_id(line: Line) -> Deal:
    text = line.text.rstrip(PADDING)
    start = len(text) - len(text.lstrip(PADDING))
    if link := _LINK.match(text, start):
        text, start = link[0] + unquote(text[link.end() :]), len(link[0])
    parts = _ID.match(text, start)
    if parts is None:
        advice = "; a random seed does not hold the mines" if "#" in text[start:] else ""
        raise line.error(f"{excerpt(text)} is not a game ID such as '4x2:0,0,u21'{advice}")
    if wrong := _NOT_HEX.search(text, parts.end()):
        problem = f"{wrong[0]!r} is not a hex digit"
        if wrong[0] == "r" and text[wrong.start() - 1] == ":":
            problem = "this ID was copied before the first click, so it does not hold the mines"
        raise Passage(text, line.number).error_at(wrong.start(), problem)

    rows, cols = int(parts["rows"] or parts["cols"]), int(parts["cols"])
    digits = text[parts.end() :]
    cells = rows * cols
    if not cells:
        raise line.error(f"a {cols}x{rows} game has no cells")
    if len(digits) != _digits(cells):
        needed = plural(_digits(cells), "hex digit")
        raise line.error(f"a {cols}x{rows} game has {needed}, not {len(digits)}")
    click = None if parts["row"] is None else (int(parts["row"]), int(parts["col"]))
    if click is not None and (click[0] >= rows or click[1] >= cols):
        raise line.error(f"the click x={click[1]}, y={click[0]} is outside a {cols}x{rows} game")

    bitmap = bytes.fromhex(digits + "0" * (len(digits) % 2))
    if bitmap != _clear_padding(bitmap, cells):
        raise line.error(f"the last hex digit has bits beyond the {plural(cells, 'cell')}")
    if parts["mask"] in ("m", "M"):
        bitmap = _unmask(bitmap, cells)
    layout = np.unpackbits(np.frombuffer(bitmap, np.uint8), count=cells).view(np.bool_)
    if parts["mines"] is not None and int(parts["mines"]) != layout.sum():
        said = plural(int(parts["mines"]), "mine")
        raise line.error(f"the ID says {said}, but holds {layout.sum()}")
    return layout.reshape(rows, cols), click


def encode(deals: Sequence[Deal]) -> bytes:
    """Write one masked ID a line, as the game does."""
    if not deals:
        raise ValueError("there are no layouts to write as game IDs")
    return "".join([_encode_id(layout, click) for layout, click in deals]).encode()


def _encode_id(layout: Layout, click: Cell | None) -> str:
    rows, cols = layout.shape
    digits = _mask(np.packbits(layout).tobytes(), layout.size).hex()[: _digits(layout.size)]
    return f"{_head(rows, cols, click)}{digits}\n"


def _head(rows: int, cols: int, click: Cell | None) -> str:
    return f"{cols}x{rows}:m" if click is None else f"{cols}x{rows}:{click[1]},{click[0]},m"


def size(count: int, rows: int, cols: int, click: Cell | None) -> int:
    """Return the length of what `encode` gives."""
    return count * (len(_head(rows, cols, click)) + _digits(rows * cols) + 1)


def _digits(cells: int) -> int:
    return (cells + 3) // 4


def _mask(bitmap: bytes, cells: int) -> bytes:
    half = len(bitmap) // 2
    front = _xor_stream(bitmap[:half], seed=bitmap[half:])
    return front + _clear_padding(_xor_stream(bitmap[half:], seed=front), cells)


def _unmask(bitmap: bytes, cells: int) -> bytes:
    half = len(bitmap) // 2
    back = _clear_padding(_xor_stream(bitmap[half:], seed=bitmap[:half]), cells)
    return _xor_stream(bitmap[:half], seed=back) + back


def _clear_padding(bitmap: bytes, cells: int) -> bytes:
    spare = -cells % 8
    return bitmap[:-1] + bytes([bitmap[-1] >> spare << spare]) if spare else bitmap


def _xor_stream(data: bytes, seed: bytes) -> bytes:
    """XOR `data` with SHA1(seed + "0"), SHA1(seed + "1") and so on."""
    seeded = hashlib.sha1(seed, usedforsecurity=False)
    stream = bytearray()
    for counter in range(-(-len(data) // seeded.digest_size)):
        block = seeded.copy()  # Hashing the seed anew for each block would be quadratic.
        block.update(b"%d" % counter)
        stream += block.digest()
    mixed = int.from_bytes(data, "big") ^ int.from_bytes(stream[: len(data)], "big")
    return mixed.to_bytes(len(data), "big")
