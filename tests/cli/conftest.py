import io
import json
import sys
from typing import NamedTuple

import pytest

from fastsweep._cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        assert self.status == 0, self.err
        return self.out.splitlines()

    @property
    def json(self):
        [line] = self.lines
        return json.loads(line)

    @property
    def error(self):
        """The message of a refusal, which is one line, with status 2 and no output."""
        assert (self.status, self.out) == (2, "")
        [line] = self.err.splitlines()
        assert line.startswith("fastsweep: error: ")
        return line.removeprefix("fastsweep: error: ")


@pytest.fixture
def cli(capsysbinary, monkeypatch, tmp_path):
    """Run a command in this process, in an empty directory. Bytes come out as Latin-1."""
    monkeypatch.chdir(tmp_path)

    def run(command, stdin=""):
        data = io.BytesIO(stdin.encode("latin-1"))
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(data))
        status = main(command.split() if isinstance(command, str) else command)
        out, err = capsysbinary.readouterr()
        return Outcome(status, out.decode("latin-1").replace("\r\n", "\n"), err.decode())

    return run


@pytest.fixture
def terminal(monkeypatch):
    """Call this to make the standard streams claim to be a colour terminal."""

    def pretend():
        monkeypatch.delenv("NO_COLOR", raising=False)
        monkeypatch.setenv("TERM", "xterm")
        for stream in (sys.stdout, sys.stderr):
            monkeypatch.setattr(stream, "isatty", lambda: True)

    return pretend
