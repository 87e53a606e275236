"""The players of `fastsweep simulate`: a built-in one by name, or a user's own function."""

import contextlib
import importlib
import operator
import os
import sys
import sysconfig
import traceback
from collections.abc import Iterator, Mapping
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from fastsweep._player.tuning import PLAYERS
from fastsweep._simulation.pieces import Player, where_in_play


class Folder:
    """Where a user's player lives.

    Two versions of a bot have modules of the same names, and each must get its own. So a folder is
    on the path, and its modules are known to Python, only while it is in use.
    """

    def __init__(self, path: str) -> None:
        self.path = path
        self.modules: dict[str, ModuleType] = {}

    @contextlib.contextmanager
    def in_use(self) -> Iterator[None]:
        before = set(sys.modules)
        sys.path.insert(0, self.path)
        sys.modules.update(self.modules)
        try:
            yield
        finally:
            with contextlib.suppress(ValueError):
                sys.path.remove(self.path)
            new = set(sys.modules) - before
            own = {name for name in new if "." not in name and self._holds(name)}
            self.modules = {it: sys.modules.pop(it) for it in new if it.partition(".")[0] in own}

    def _holds(self, name: str) -> bool:
        spec = PathFinder.find_spec(name, [self.path])
        return spec is not None and spec.origin == getattr(sys.modules[name], "__file__", None)


class Entrant(NamedTuple):
    name: str
    player: Player
    folder: Folder | None = None

    @contextlib.contextmanager
    def playing(self) -> Iterator[Player]:
        """Yield the player. Whatever a user's own raises becomes one line that says where."""
        if self.folder is None:
            yield self.player
            return
        try:
            with self.folder.in_use():
                yield self.player
        except SystemExit as error:
            raise ValueError(f"{self.name}: {_described(error)}") from None
        except Exception as error:
            where = where_in_play(error)
            if where is None or isinstance(error, BrokenPipeError):
                raise
            described = _described(error)
            raise ValueError(
                f"{self.name}: {described}" + f", in {where}" * (where not in described)
            ) from None


def name_of(text: str) -> str:
    """The name of a built-in player ignores case; that of a function does not."""
    return text if ":" in text else text.lower()


def entrants(names: Mapping[str, str]) -> list[Entrant]:
    """Find the player that each option names."""
    folders: dict[str, Folder] = {}
    return [_entrant(option, name, folders) for option, name in names.items()]


def _entrant(option: str, name: str, folders: dict[str, Folder]) -> Entrant:
    if name in PLAYERS:
        return Entrant(name, name)
    source, _, function = name.rpartition(":")
    if not source or not function:
        raise ValueError(f"{option} is {', '.join(PLAYERS)} or module:function, not {name!r}")
    given, file = f"{option} {name}", Path(source) if source.endswith(".py") else None
    if file and not file.is_file():
        raise ValueError(f"{given}: there is no file {source}")
    if file and "." in file.stem:
        raise ValueError(f"{given}: Python cannot import {file.stem}, for its dot; rename the file")
    if not file and os.path.dirname(source):
        raise ValueError(f"{given}: a path ends in .py, as in {source}.py:{function}")
    path = os.path.realpath(file.parent if file else os.curdir)
    folder = folders.setdefault(path, Folder(path))
    with folder.in_use():
        return Entrant(
            name, _function(given, file.stem if file else source, file, function), folder
        )


def _function(given: str, module_name: str, file: Path | None, function: str) -> Player:
    importlib.invalidate_caches()
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        raise ValueError(f"{given}: cannot import {module_name}: {_described(error)}") from None
    home = getattr(module, "__file__", None) or "Python itself"
    if file and not (os.path.exists(home) and file.samefile(home)):
        raise ValueError(f"{given}: the name {module_name} is taken by {home}; rename the file")
    try:
        player: Player = operator.attrgetter(function)(module)
    except AttributeError:
        raise ValueError(f"{given}: {home} has no function {function}") from None
    if not callable(player):
        raise ValueError(f"{given}: {function} is no function, but {player!r:.40}")
    return player


def _described(error: BaseException) -> str:
    """Describe an error, with the last line of the user's own code in its traceback."""
    libraries = [str(Path(__file__).parents[1]), *map(sysconfig.get_path, ("stdlib", "purelib"))]
    place = ""
    for frame in traceback.extract_tb(error.__traceback__):
        file = Path(frame.filename)
        if file.is_absolute() and not any(map(file.is_relative_to, libraries)):
            place = f" ({file.name}, line {frame.lineno})"
    return ": ".join(filter(None, [type(error).__name__, str(error)])) + place
