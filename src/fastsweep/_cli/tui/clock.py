"""The time that a game has taken."""

from time import monotonic


class Clock:
    """A stopwatch. It stands at `seconds` until it is first set running."""

    def __init__(self, seconds: float = 0) -> None:
        self._before = seconds
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        return self._before + (0 if self._since is None else monotonic() - self._since)

    def set_running(self, running: bool) -> None:
        self._before, self._since = self.seconds, monotonic() if running else None

    def __str__(self) -> str:
        minutes, seconds = divmod(int(self.seconds), 60)
        return f"{minutes}:{seconds:02}"
