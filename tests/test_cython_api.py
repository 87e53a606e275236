"""A user's module, compiled outside the checkout against the fastsweep that Python finds."""

import importlib.util
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import reference

import fastsweep as fs

pytest.importorskip("Cython")

PAGE = (Path(__file__).resolve().parents[1] / "docs" / "cython.md").read_text("utf-8")
RAW_CALLS = """
from libc.stdint cimport uint8_t

from fastsweep.cython_api cimport neighbour_counts, reveal


def click(size_t board, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t row, Py_ssize_t col):
    cdef Py_ssize_t changed
    with nogil:
        changed = reveal(<uint8_t*>board, rows, cols, row, col)
    return changed


def count(size_t layout, Py_ssize_t rows, Py_ssize_t cols, size_t out):
    with nogil:
        neighbour_counts(<uint8_t*>layout, rows, cols, <uint8_t*>out)


def solve(size_t view, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t mines, size_t out):
    with nogil:
        mine_probabilities(<int8_t*>view, rows, cols, mines, <double*>out)
"""


def block(language):
    return re.search(f"(?s)```{language}\n(.*?)```", PAGE)[1]


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    """The manual's module, with a way to call each function by addresses."""
    folder = tmp_path_factory.mktemp("user")
    source = "# cython: freethreading_compatible=True\n" + block("cython") + RAW_CALLS
    (folder / "risky.pyx").write_text(source)
    variables = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
    subprocess.run(
        [sys.executable, "-m", "Cython.Build.Cythonize", "-i", "risky.pyx"],
        cwd=folder,
        env=variables | ({"CFLAGS": "-O0"} if os.name == "posix" else {}),
        check=True,
    )
    spec = importlib.machinery.PathFinder.find_spec("risky", [str(folder)])
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def grid(array):
    return array.ctypes.data, *array.shape


def test_the_example_of_the_manual(user, monkeypatch):
    monkeypatch.setitem(sys.modules, "risky", user)
    names = {}
    exec(block("python"), names)
    assert names["total"] > 0


def test_many_threads_get_what_the_references_give(user, rng):
    shapes = [(1, 1), (1, 70), (70, 1), (16, 30), (40, 150)] * 8
    layouts = [rng.random(shape) < 0.08 for shape in shapes]

    def through_cython(layout):
        board, counts = fs.to_board(layout), np.empty(layout.shape, np.uint8)
        changed = user.click(*grid(board), 0, 0)
        user.count(*grid(layout), counts.ctypes.data)
        view, risks = fs.to_view(board), np.empty(layout.shape)
        user.solve(*grid(view), layout.sum(), risks.ctypes.data)
        return fs.to_lists(board), changed, counts, risks

    def plainly(layout):
        before = fs.to_lists(fs.to_board(layout))
        after = reference.update_board(before, (0, 0))
        risks = fs.mine_probabilities(fs.to_view(after), layout.sum())
        return (
            after,
            (np.array(after) != before).sum(),
            reference.stack_counts(layout[None])[0],
            risks,
        )

    with ThreadPoolExecutor(12) as pool:
        found = list(pool.map(through_cython, layouts * 3))
    for ours, expected in zip(found, list(map(plainly, layouts)) * 3, strict=True):
        assert ours[:2] == expected[:2]
        np.testing.assert_equal(ours[2:], expected[2:])


@pytest.mark.parametrize(
    ("name", "arguments", "error", "message"),
    [
        ("click", ("cells", 1, 3, 0, 3), IndexError, r"\(0, 3\) is outside the 1x3 board"),
        ("click", ("cells", 1, 3, -1, 0), IndexError, "outside"),
        ("click", ("cells", 0, 3, 0, 0), ValueError, "board cannot have 0 rows"),
        ("click", ("cells", 2**40, 2**40, 0, 0), ValueError, "cannot have"),
        ("click", ("cells", 1, 3, 0, 1), ValueError, "no printable character"),
        ("click", (0, 1, 3, 0, 0), ValueError, "board is NULL"),
        ("count", ("cells", 1, -3, "out"), ValueError, "layout cannot have 1 rows and -3"),
        ("count", ("cells", 1, 3, 0), ValueError, "out is NULL"),
        ("count", ("cells", 1, 3, "cells"), ValueError, "overlaps"),
        ("solve", ("cells", 1, 3, 2, "out"), fs.ImpossiblePosition, "mine count of 2"),
        ("solve", ("cells", 1, 3, 2**40, "out"), fs.ImpossiblePosition, "does not fit"),
        ("solve", ("cells", 1, 3, -1, "out"), ValueError, "mines must be at least 0"),
        ("solve", ("cells", 2, 2, 1, "out"), ValueError, r"cell \(1, 1\) is 9"),
        ("solve", ("cells", 2**20, 2**20, 1, "out"), ValueError, r"at most 2\^26 cells"),
    ],
)
def test_an_error_is_raised_and_nothing_is_written(user, name, arguments, error, message):
    arrays = {"cells": np.array([-1, 1, -1, 9], np.int8), "out": np.zeros(4)}
    with pytest.raises(error, match=message):
        getattr(user, name)(*(arrays[it].ctypes.data if it in arrays else it for it in arguments))
    assert arrays["cells"].tolist() == [-1, 1, -1, 9] and not arrays["out"].any()


def test_the_signatures_that_built_modules_rely_on():
    from fastsweep import cython_api

    size = "Py_ssize_t"
    assert {name: repr(it).split('"')[1] for name, it in cython_api.__pyx_capi__.items()} == {
        "reveal": f"{size} (uint8_t *, {size}, {size}, {size}, {size})",
        "neighbour_counts": f"int (uint8_t const *, {size}, {size}, uint8_t *)",
        "mine_probabilities": f"int (int8_t const *, {size}, {size}, {size}, double *)",
    }
