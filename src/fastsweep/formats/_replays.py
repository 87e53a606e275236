"""The signatures of the binary replay formats, by which a refusal can name them."""

import re
import struct

_AVF_LEVELS = range(3, 7)  # beginner, intermediate, expert and custom
_AVF_DATE = re.compile(rb"\[[0-3]\|")  # It follows the list of mines.
_EVF_HEADER = struct.Struct(">BBxBBHB")
_EVF_LATEST_VERSION = 4
_EVF_LEAST_BYTES = 64
_EVF_LEAST_PIXELS = 5


def is_avf(data: bytes) -> bool:
    return len(data) > 5 and data[5] in _AVF_LEVELS and _AVF_DATE.search(data) is not None


def is_evf(data: bytes) -> bool:
    """The format has no signature, so see whether the header makes sense."""
    if len(data) < _EVF_LEAST_BYTES:
        return False
    version, flags, rows, cols, mines, pixels = _EVF_HEADER.unpack_from(data)
    return (
        version <= _EVF_LATEST_VERSION
        and not flags & 0x0F
        and 0 < mines < rows * cols
        and pixels >= _EVF_LEAST_PIXELS
    )


def is_mvf(data: bytes) -> bool:
    """The oldest files have no signature, and only their suffix tells."""
    return data.startswith(b"\x11Minesweeper Clone")


def is_rmv(data: bytes) -> bool:
    return data.startswith(b"*rmv\0")
