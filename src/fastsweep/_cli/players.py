"""The players that `simulate` is told of: a built-in one by name, or a user's own function."""

import contextlib
import importlib
import os
import pkgutil
import sys
import sysconfig
import traceback
from collections.abc import Iterator
from pathlib import Path

from fastsweep._player.tuning import PLAYERS
from fastsweep._simulation.pieces import Player, where_in_play


def name_of(text: str) -> str:
    """A built-in name may be typed in any case, and a function's may not."""
    return text if ":" in text else text.lower()


@contextlib.contextmanager
def found(option: str, name: str) -> Iterator[Player]:
    """Yield the player. Its folder stays on the path meanwhile, for what it imports as it plays."""
    if name in PLAYERS:
        yield name
        return
    source, _, function = name.rpartition(":")
    if not source or not function:
        raise ValueError(f"{option} is {', '.join(PLAYERS)} or module:function, not {name!r}")
    file = Path(source) if source.endswith(".py") else None
    if file and not file.is_file():
        raise ValueError(f"{option} {name}: there is no file {source}")
    folder = os.path.abspath(file.parent if file else os.curdir)
    sys.path.insert(0, folder)
    try:
        yield _function(f"{option} {name}", file.stem if file else source, file, function)
    finally:
        with contextlib.suppress(ValueError):
            sys.path.remove(folder)


def _function(given: str, module_name: str, file: Path | None, function: str) -> Player:
    importlib.invalidate_caches()
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        raise ValueError(f"{given}: cannot import {module_name}: {_told(error)}") from None
    home = getattr(module, "__file__", None) or "Python itself"
    if file and not (os.path.exists(home) and file.samefile(home)):
        raise ValueError(f"{given}: the name {module_name} is taken by {home}; rename the file")
    try:
        player: Player = pkgutil.resolve_name(f"{module_name}:{function}")
    except (AttributeError, ValueError):
        raise ValueError(f"{given}: {home} has no function {function}") from None
    if not callable(player):
        raise ValueError(f"{given}: {function} is no function, but {player!r:.40}")
    return player


@contextlib.contextmanager
def blamed(name: str) -> Iterator[None]:
    """Turn whatever a user's player raises into one line that says where."""
    try:
        yield
    except Exception as error:
        where = where_in_play(error)
        if name in PLAYERS or where is None or isinstance(error, BrokenPipeError):
            raise
        told = _told(error)
        raise ValueError(f"{name}: {told}" + f", in {where}" * (where not in told)) from None


def _told(error: BaseException) -> str:
    """The error, and the user's own last line on the way to it."""
    libraries = [str(Path(__file__).parents[1]), *map(sysconfig.get_path, ("stdlib", "purelib"))]
    place = ""
    for frame in traceback.extract_tb(error.__traceback__):
        file = Path(frame.filename)
        if file.is_absolute() and not any(map(file.is_relative_to, libraries)):
            place = f" ({file.name}, line {frame.lineno})"
    return f"{type(error).__name__}: {error}{place}"
