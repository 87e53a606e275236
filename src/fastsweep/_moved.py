"""Lets code move without breaking a pickle, which names each class and function by its module.

A public class is pickled as `fastsweep.Name` (see `public`), so it can move freely. A function is
pickled with the module that defines it, so when one moves, its old module must be listed here.
"""

from __future__ import annotations

from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

TYPE_CHECKING = False  # `typing` takes longer to import than all that `updateBoard` needs
if TYPE_CHECKING:
    from typing import TypeVar

    Class = TypeVar("Class", bound=type)

# The old modules whose contents are all public, and so are found in the package itself.
OLD_MODULES = """
    _board _config _core.arrays _core.dropin _counts _rules _rules.batch _rules.game _rules.layouts
    _rules.openings _simulate _solver.advice
    _dropin.counts _dropin.dropin _game.batch _game.measures _model.board _solver.proof
""".split()  # noqa: SIM905
# The others, each with the module that has taken its place.
SUCCESSORS = {f"fastsweep.{old}": "fastsweep" for old in OLD_MODULES} | {
    "fastsweep._rules.moves": "fastsweep._game.kernel",
    "fastsweep._game.moves": "fastsweep._game.kernel",
    "fastsweep.env._score": "fastsweep.env._episodes",
}
RENAMED = {"Moves": "GameCore"}


def public(cls: Class) -> Class:
    """Make pickles, reprs and tracebacks name a class as `fastsweep.Name`."""
    cls.__module__ = "fastsweep"
    return cls


class OldModules:
    """A finder for `sys.meta_path`. It makes a stand-in for an old module when one is asked for."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in SUCCESSORS:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        successor = import_module(SUCCESSORS[module.__name__])

        def find(name: str) -> object:
            if name.startswith("_"):
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            return getattr(successor, RENAMED.get(name, name))

        vars(module)["__getattr__"] = find
