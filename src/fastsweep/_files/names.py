"""The name of a file, and how to show one."""

import os
import unicodedata

# The bidirectional controls. Other invisible characters, such as joiners, are needed by many
# scripts, and are left alone.
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_CONTROLS = ("Cc", "Cs", "Zl", "Zp")


def suffix_of(name: str) -> str:
    """Return the suffix of a file name, in lower case."""
    return os.path.splitext(name)[1].lower()


def printable(text: str) -> str:
    """Spell out, as `repr` does, each character that a terminal would obey or could not show."""
    return "".join(
        repr(it)[1:-1] if it in _REORDERING or unicodedata.category(it) in _CONTROLS else it
        for it in text
    )
