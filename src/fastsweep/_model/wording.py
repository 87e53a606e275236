"""Phrases and errors that several messages share."""

from collections.abc import Iterable


def plural(number: int, noun: str) -> str:
    """Return "1 mine" or "2 mines"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def shape_text(rows: int, cols: int) -> str:
    return f"{plural(rows, 'row')} and {plural(cols, 'column')}"


def joined(parts: Iterable[str], conjunction: str = "and") -> str:
    *others, last = parts
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def numbered(error: Exception, kind: str, index: int) -> Exception:
    """The same error, for one item of a stack."""
    return type(error)(f"{kind} {index}: {error}")


def ragged(kind: str, row: int, cells: int, first_cells: int) -> ValueError:
    return ValueError(
        f"the {kind} is ragged: row {row} has {plural(cells, 'cell')} and row 0 has {first_cells}"
    )
