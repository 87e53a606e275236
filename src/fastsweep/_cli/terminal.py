"""Writing to the standard streams: colour, notes, progress and JSON."""

import json
import os
import sys
from collections.abc import Iterable, Mapping
from typing import Any

from fastsweep._files.names import printable

# Parameters of the terminal's "select graphic rendition" sequence.
PLAIN, BOLD, DIM, REVERSE = "", "1", "2", "7"
RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN = (str(code) for code in range(31, 37))
ALARM = f"{BOLD};{RED}"

NUMBER_STYLES = dict(
    zip("12345678", (BLUE, GREEN, RED, MAGENTA, YELLOW, CYAN, BOLD, BOLD), strict=True)
)


def allow_colour() -> None:
    """A Windows console shows colour codes as text until its VT mode is turned on."""
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()


def has_colour() -> bool:
    return (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def paint(text: str, style: str) -> str:
    """Return the text in that style, or as it is where standard output takes no colour."""
    return f"\x1b[{style}m{text}\x1b[0m" if style and has_colour() else text


def print_letters(text: str, styles: Mapping[str, str]) -> None:
    """Print lines of one-letter cells, each letter in its own style."""
    if has_colour():
        text = text.translate({ord(letter): paint(letter, styles[letter]) for letter in styles})
    print(text)


def print_json(document: object) -> None:
    print(json.dumps(document, allow_nan=False))


def describe_error(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "there is not enough memory"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror if error.filename is None else f"{error.filename}: {error.strerror}"
    return str(error)


def progress_bar(items: Iterable[object] | None = None, **settings: Any) -> Any:
    """Return a tqdm bar that shows only in a terminal, and leaves nothing behind."""
    from tqdm import tqdm  # slow to import

    quiet = not (sys.stderr and sys.stderr.isatty())
    return tqdm(items, leave=False, disable=quiet, **settings)


def note(message: str) -> None:
    """Print a message on standard error, with any control characters in it escaped."""
    if sys.stderr is not None:
        print(printable(message), file=sys.stderr)
