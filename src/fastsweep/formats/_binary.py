"""The fields of a binary file, none of which is trusted to be there."""

import struct

import numpy as np

from fastsweep._model.types import Layout
from fastsweep._model.wording import shape_text


class Cursor:
    """Reads from front to back. `what` names a field, for the message if the file ends in it."""

    def __init__(self, data: bytes, offset: int = 0) -> None:
        self.data, self.offset = data, offset

    def cut_short(self, what: str) -> ValueError:
        return ValueError(f"the file ends at byte {len(self.data)}, in {what}; is it cut short?")

    def take(self, size: int, what: str) -> bytes:
        start, self.offset = self.offset, self.offset + size
        if self.offset > len(self.data):
            raise self.cut_short(what)
        return self.data[start : self.offset]

    def number(self, size: int, what: str) -> int:
        """Read an unsigned number, high byte first."""
        return int.from_bytes(self.take(size, what), "big")

    def numbers(self, fields: str, what: str) -> tuple[int, ...]:
        """Read several, as `struct` spells them."""
        return struct.unpack(">" + fields, self.take(struct.calcsize(">" + fields), what))

    def counted(self, size: int, what: str) -> bytes:
        """Read a length of `size` bytes, and then so many bytes."""
        return self.take(self.number(size, what), what)

    def terminated(self, what: str) -> bytes:
        """Read up to a zero byte."""
        end = self.data.find(0, self.offset)
        if end < 0:
            raise self.cut_short(what)
        return self.take(end + 1 - self.offset, what)[:-1]

    def mines(
        self, rows: int, cols: int, count: int, *, origin: int = 0, row_first: bool = False
    ) -> Layout:
        """Read a byte for the column and one for the row of each mine, counted from `origin`."""
        check_shape(rows, cols)
        start, pairs = self.offset, self.take(2 * count, "the list of mines")
        layout = np.zeros((rows, cols), np.bool_)
        for i in range(0, len(pairs), 2):
            row, col = pairs[i + (not row_first)] - origin, pairs[i + row_first] - origin
            if not (0 <= row < rows and 0 <= col < cols):
                problem = f"is outside {shape_text(rows, cols)}"
            elif layout[row, col]:
                problem = "is listed twice"
            else:
                layout[row, col] = True
                continue
            raise ValueError(f"byte {start + i}: the mine at ({row}, {col}) {problem}")
        return layout


def check_shape(rows: int, cols: int) -> None:
    if not rows or not cols:
        raise ValueError(f"the header says {shape_text(rows, cols)}, which is no cells")
