import pickle

import numpy as np
import pytest

import fastsweep as fs
from fastsweep._model.level import checked_level


def test_a_level_is_a_tuple_of_plain_integers():
    level = fs.Level(np.int8(100), np.int8(100), mines=np.uint64(5))
    assert repr(level) == "Level(rows=100, cols=100, mines=5)"
    assert level == pickle.loads(pickle.dumps(level)) == (100, 100, 5)


@pytest.mark.parametrize("fields", [(1, 1, 0), (3, 3, 8), (2**16, 2**15, 2**31 - 1)])
def test_the_limits_themselves_are_allowed(fields):
    assert fs.Level(*fields) == fields


@pytest.mark.parametrize(
    ("fields", "error", "message"),
    [
        ((0, 3, 0), ValueError, "rows must be at least 1, not 0"),
        ((3, -1, 0), ValueError, "cols must be at least 1, not -1"),
        ((3, 3, 9), ValueError, "mines on a 3x3 board must be from 0 to 8, not 9"),
        ((3, 3, -1), ValueError, "from 0 to 8, not -1"),
        ((1, 2**31 + 1, 0), ValueError, r"at most 2\^31 cells"),
        ((3.0, 3, 1), TypeError, "rows must be an integer, not 3.0"),
        ((3, "3", 1), TypeError, "cols must be an integer, not '3'"),
        ((3, 3, True), TypeError, "must be an integer, not True"),
    ],
)
def test_impossible_levels(fields, error, message):
    with pytest.raises(error, match=message):
        fs.Level(*fields)


def test_replacing_a_field_checks_it():
    with pytest.raises(ValueError, match="from 0 to 8"):
        fs.Level(3, 3, 1)._replace(mines=9)


@pytest.mark.parametrize(
    ("level", "fields"),
    [
        ("beginner", (9, 9, 10)),
        ("intermediate", (16, 16, 40)),
        ("Expert", (16, 30, 99)),
        ([2, 3, 4], (2, 3, 4)),
        (fs.Level(2, 3, 4), (2, 3, 4)),
    ],
)
def test_the_ways_to_give_a_level(level, fields):
    assert repr(checked_level(level)) == repr(fs.Level(*fields))


def test_an_unknown_name_lists_the_presets():
    with pytest.raises(ValueError, match="'hard'; use beginner, intermediate, expert"):
        checked_level("hard")


@pytest.mark.parametrize("level", [None, 9, (9, 9), (9, 9, 10, 1)])
def test_something_that_is_no_level(level):
    with pytest.raises(TypeError, match=r"a preset's name or \(rows, cols, mines\)"):
        checked_level(level)


@pytest.mark.parametrize("level", [b"abc", bytearray(b"abc"), memoryview(b"abc"), {9, 10, 11}])
def test_three_numbers_by_accident_are_no_level(level):
    with pytest.raises(TypeError, match="a level is a preset's name"):
        fs.Game(level)
