"""A number with its noun, for messages."""


def several(number: int, noun: str) -> str:
    """Return "1 mine" or "2 mines"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def shape_text(rows: int, cols: int) -> str:
    return f"{several(rows, 'row')} and {several(cols, 'column')}"
