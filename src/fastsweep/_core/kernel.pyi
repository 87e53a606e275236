from collections.abc import Callable
from typing import TypeVar, final

COMPILER: str
PATH: str
PATHS: tuple[str, ...]

_Result = TypeVar("_Result")

class Stopped(Exception): ...

@final
class Stop:
    @property
    def is_set(self) -> bool: ...
    def set(self) -> None: ...
    def run(self, function: Callable[..., _Result], /, *arguments: object) -> _Result: ...

def count_fork() -> None: ...
