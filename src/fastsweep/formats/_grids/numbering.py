"""The numbers that people and spreadsheets put above the columns of a grid and before its rows.

Digits are cells too, but no game has an edge that counts 0, 1, 2 or 1, 2, 3 from end to end. A
corner touches only two cells off its edge, and the cell beside it touches both. So a corner shows
no more than that cell, where a count would have it show one more.
"""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from fastsweep._model.wording import plural
from fastsweep.formats._grids.grid import Alphabet, skip_titles
from fastsweep.formats._text import PADDING, SEPARATOR, Line, Passage, is_title

_MAX_HEADER = 2**20
_WORD = re.compile(f"[^{PADDING}|]+")
_LABEL = re.compile(
    r"""[ "'|]*(?P<number>[0-9]{1,9})["']?(?P<end> +\| ?|: ?| *[|,;\t]| |$)""",
)
_RULE = re.compile(r"[ \t]*[-+=|][-+=|: \t]*")
# The readers pass over quotes, and the cells stay in the columns that a message would name.
_RUBBED_OUT = '"'


class Numbering(NamedTuple):
    """A grid without its numbers, and the line that counted its `cols`, if there is one."""

    rest: Passage
    header: Line | None
    cols: int

    def check_width(self, width: int) -> None:
        """Refuse a grid that is not as wide as its header counts."""
        if self.header is not None and width != self.cols:
            raise self.header.error(
                f"this numbers {plural(self.cols, 'column')}, but the rows are {width} wide"
            )


def find_numbering(passage: Passage, alphabet: Alphabet) -> Numbering | None:
    """Find the numbers of the columns, of the rows or of both, below any titles."""
    header, names = _find_header(passage, alphabet)
    body = skip_titles(passage, alphabet) if header is None else passage.after(header)
    if header is not None and not next(body.filled_lines(), None):
        return None
    labelled = _without_labels(body, least=2 if header is None else 1)
    if header is None:
        return labelled and Numbering(labelled[0], None, 0)
    if labelled is None:
        return Numbering(_aligned(body, header), header, len(names))
    body, first_row = labelled
    if names[0] == "0" and first_row == 1:  # That 0 is the corner.
        return Numbering(body, header, len(names) - 1)
    return Numbering(_aligned(body, header), header, len(names))


def _find_header(passage: Passage, alphabet: Alphabet) -> tuple[Line | None, list[str]]:
    for line in passage.opening_lines():
        names = _WORD.findall(line.text, 0, _MAX_HEADER)
        if len(names) == 1 and names[0].upper() != "AB":  # which is one typo from a row
            names = list(names[0])
        if len(names) > 1 and (_counts(names) or "".join(names).upper() == _letters(len(names))):
            return line, names
        if not is_title(line.text, alphabet.characters):
            break
    return None, []


def _letters(count: int) -> str:
    """Return a spreadsheet's names of its first columns, joined: A to Z, AA, AB and so on."""
    firsts = ["", *ascii_uppercase]
    return "".join(firsts[n // 26] + ascii_uppercase[n % 26] for n in range(min(count, 27 * 26)))


def _counts(names: Sequence[str]) -> bool:
    """Tell whether these count up from 0 or 1, in full or by their last digits."""
    if names[0] not in ("0", "1", "00", "01"):
        return False
    return all(
        name in (str(number), f"{number:02}", str(number % 10))
        for number, name in enumerate(names, int(names[0]))
    )


def _without_labels(body: Passage, least: int) -> tuple[Passage, int] | None:
    """If the rows are numbered, return them without that, and the number of the first."""
    first = next((line for line in body.filled_lines() if not _RULE.fullmatch(line.text)), None)
    if first is None or not _LABEL.match(first.text):
        return None
    lines = body.text.split("\n")
    labels = {}
    for index, line in enumerate(lines):
        if label := _LABEL.match(line):
            labels[index] = label
        elif line.strip(PADDING) and not _RULE.fullmatch(line):
            return None
    numbers = [label["number"] for label in labels.values()]
    if len(numbers) < least or not _counts(numbers):
        return None
    rows = [""] * len(lines)
    widest = max(label.end() for label in labels.values())
    for index, label in labels.items():
        # After a 9 that stands at the left, one more space belongs to the label than after a 10.
        end = _end_of_spaces(lines[index], label.end(), widest)
        rows[index] = _RUBBED_OUT * end + lines[index][end:]
    start, end = min(labels), max(labels) + 1
    rest = Passage("\n".join(rows[start:end]), body.number + start)
    return (rest, int(numbers[0])) if next(rest.filled_lines(), None) else None


def _aligned(body: Passage, header: Line) -> Passage:
    """Take away what is left of the first column, since a space or an empty cell may be a cell."""
    margin = len(header.text) - len(header.text.lstrip(" |"))
    if not margin or SEPARATOR.search(header.text):
        return body
    rows = []
    for line in body.text.split("\n"):
        end = _end_of_spaces(line, len(line) - len(line.lstrip(_RUBBED_OUT)), margin)
        rows.append(_RUBBED_OUT * end + line[end:])
    return Passage("\n".join(rows), body.number)


def _end_of_spaces(line: str, start: int, most: int) -> int:
    return start + len(line[start:most]) - len(line[start:most].lstrip(" "))
