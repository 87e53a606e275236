"""The ```console blocks of the manual's page are run, in order, in one empty directory."""

import doctest
import importlib
import re
import shlex
from pathlib import Path

import pytest

from fastsweep import _cli

PAGE = Path(__file__).resolve().parents[2] / "docs" / "command-line.md"
BLOCK = re.compile(r"^```console\n(.*?)^```$", re.MULTILINE | re.DOTALL)
EXAMPLE = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def test_the_examples_print_what_the_page_says(cli):
    pytest.importorskip("matplotlib")
    text = PAGE.read_text("utf-8")
    examples = [example for block in BLOCK.findall(text) for example in EXAMPLE.findall(block)]
    assert len(examples) == text.count("\n$ ") > 0
    for line, shown in examples:
        if line.startswith("cat "):  # This is how the page supplies a file.
            Path(line.removeprefix("cat ")).write_text(shown)
            continue
        out = err = ""
        for stage in line.split(" | "):
            program, *arguments = shlex.split(stage)
            assert program == "fastsweep"
            outcome = cli(arguments, out)
            out, err = outcome.out, err + outcome.err
        if not doctest.OutputChecker().check_output(shown, err + out, doctest.ELLIPSIS):
            assert err + out == shown, line


def test_the_other_examples_are_valid_commands():
    """Those of `--help`, and those of the page that need a terminal, a cluster or much time."""
    commands = [importlib.import_module(f"fastsweep._cli.commands.{it}") for it in _cli.COMMANDS]
    lines = [line for command in commands for line in command.EXAMPLES]
    lines += re.findall(r"(?m)^fastsweep [a-z]+ .*", PAGE.read_text("utf-8"))
    for stage in " | ".join(lines).split(" | "):
        arguments = shlex.split(stage)[1:]
        assert _cli._parser().parse_args(arguments).command == arguments[0]
