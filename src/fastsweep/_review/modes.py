"""The modes that other programs play in, and what a review cannot know of each."""

from fastsweep._model.guesses import CHANCE, GUESSES

CLASSIC, UPK, NO_GUESS = "classic", "upk", "no guess"

# The mines stay where they are, but are not dealt as in the classic game.
_SOLVABLE = (NO_GUESS, "competitive solvable")
# A guess loses even where there was no mine, or wins even where there was one.
MOVES_MINES = (
    "strong solvable",
    "weak solvable",
    "to be solvable",
    "strong guessable",
    "weak guessable",
    "lucky",
)
NUMBERED = (
    CLASSIC,
    UPK,
    "cheat",
    "density",
    "win7",
    "competitive solvable",
    *MOVES_MINES[:5],
    "chording recursive",
    "flag recursive",
    "chording flag recursive",
    "solvable chording recursive",
    "solvable flag recursive",
    "solvable chording flag recursive",
)
"""As EVF and RMV both number them."""
_OTHER_NAMES = {"standard": CLASSIC, "normal": CLASSIC, "ng": NO_GUESS, "classic ng": NO_GUESS}


def mode_numbered(number: int) -> str:
    return NUMBERED[number] if number < len(NUMBERED) else f"number {number}"


def mode_named(text: str) -> str | None:
    """Return our name for a mode that a file spells out."""
    name = " ".join(text.lower().replace("-", " ").replace("_", " ").split())
    return _OTHER_NAMES.get(name, name) or None


def is_recursive(mode: str | None) -> bool:
    """Tell whether the program goes on chording or flagging by itself."""
    return "recursive" in (mode or "")


def guesses_of(mode: str | None) -> str:
    """A game of ours that has a rule for guesses is written with that for its mode."""
    return mode if mode in GUESSES else CHANCE


def caveat_of(mode: str | None) -> str | None:
    """Say what the review of a game in this mode cannot know, if anything."""
    if mode is None or mode in (CLASSIC, "density", "win7", *GUESSES):
        return None
    if mode in MOVES_MINES:
        unknown = (
            "the program moves mines to spare or punish a guess, and the file has only where they "
            "ended up. The risks are those of a classic game; the true ones cannot be known"
        )
    elif mode in _SOLVABLE:
        unknown = (
            "only boards that need no guess are dealt. The risks are those of a classic game, and "
            "may not be the true ones"
        )
    elif mode == UPK:
        unknown = (
            "the mines are laid before the first click. The player may have known them, so a guess "
            "may have been none"
        )
    elif is_recursive(mode):
        unknown = (
            "the program goes on chording or flagging by itself. The review does not, so the "
            "player may have seen more than it shows"
        )
    else:
        unknown = "the rules or the help are unknown. The review takes it for a classic game"
    return f'In the mode "{mode}", {unknown}.'
