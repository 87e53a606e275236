"""`difficulty`, and the boards that are dealt to a grade."""

import _thread
import hashlib
import io
import json
import pickle
import threading
from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
from reference import around, counts, fitting_layouts, layout_of
from scipy import stats

import fastsweep as fs

GRADES = ["easy", "medium", "hard"]


def settled_by(facts):
    """What one or two facts settle, each a set of cells and its mines. All ways are tried."""
    (a, in_a), (b, in_b) = facts[0], facts[-1]
    parts = a - b, a & b, b - a
    ways = [
        (in_a - shared, shared, in_b - shared)
        for shared in range(len(a & b) + 1)
        if 0 <= in_a - shared <= len(a - b) and 0 <= in_b - shared <= len(b - a)
    ]
    for part, mines in zip(parts, zip(*ways, strict=True), strict=True):
        if set(mines) in ({0}, {len(part)}):
            yield from part


def plain_difficulty(layout, click):
    """Take every step of size 1, and then every one of size 2 as well, until none is left."""
    if layout[click]:
        return None
    cells = set(np.ndindex(layout.shape))
    mines, known = {cell for cell in cells if layout[cell]}, {click}
    near = {cell: set(around(cell, *layout.shape)) for cell in cells}
    for grade, sizes in [("easy", [1]), ("medium", [1, 2])]:
        new = True
        while new:
            groups = [cells - known, *(near[cell] - known for cell in known - mines)]
            facts = [(group, len(group & mines)) for group in groups if group]
            steps = (step for size in sizes for step in combinations(facts, size))
            new = {cell for step in steps for cell in settled_by(step)}
            known |= new
        if known >= cells - mines:
            return grade
    return "hard" if fs.is_solvable(layout, click) else None


def test_difficulty_matches_the_plain_steps(rng):
    found = Counter()
    for _ in range(600):
        layout = rng.random(rng.integers(1, 8, 2)) < rng.uniform(0.1, 0.35)
        blanks = np.argwhere((np.array(counts(layout)) == 0) & ~layout)
        click = tuple((rng.choice(blanks) if len(blanks) else rng.integers(layout.shape)).tolist())
        grade = fs.difficulty(layout, click)
        assert grade == plain_difficulty(layout, click)
        found[grade] += 1
    assert min(found[grade] for grade in [*GRADES, None]) >= 5


@pytest.mark.parametrize(
    ("picture", "grade"),
    [
        (".", "easy"),
        ("*", None),
        ("..*..", "easy"),  # the mine count alone
        ("..*.*", None),
        ("... ... *.*", "medium"),  # two numbers
        (".* .. ..", "medium"),  # the first number has the only mine
        ("...* ...* *..*", "medium"),  # a number has all the safe cells that are left
        ("..* ... *..", "hard"),
    ],
)
def test_small_boards(picture, grade):
    layout = layout_of(*picture.split())
    assert fs.difficulty(layout, (0, 0)) == plain_difficulty(layout, (0, 0)) == grade


def test_a_bad_layout_or_click_is_named():
    with pytest.raises(IndexError, match=r"\(0, 3\)"):
        fs.difficulty([[0, 0, 1]], (0, 3))
    with pytest.raises(ValueError, match="layout"):
        fs.difficulty(np.zeros((2, 2, 2, 2), bool), (0, 0))


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("level", [(9, 9, 10), (6, 6, 14), (5, 9, 22)])
def test_dealt_and_repaired_boards_have_their_grade(level, grade):
    for layout in fs.deal(level, (2, 0), difficulty=grade, seed=0, count=8):
        assert layout.sum() == level[2] and plain_difficulty(layout, (2, 0)) == grade


@pytest.mark.parametrize("grade", GRADES)
def test_every_board_of_a_grade_is_equally_likely(grade):
    layouts = fitting_layouts(np.full((4, 5), fs.HIDDEN), 4)
    layouts = layouts[~layouts[:, :2, :2].any(axis=(1, 2))]
    wanted = {layout.tobytes() for layout in layouts if fs.difficulty(layout, (0, 0)) == grade}
    dealt = fs.deal((4, 5, 4), (0, 0), difficulty=grade, seed=0, count=30 * len(wanted))
    tally = Counter(layout.tobytes() for layout in dealt)
    assert set(tally) == wanted and len(wanted) > 20
    assert 0.001 < stats.chisquare(list(tally.values())).pvalue < 0.999


def test_the_rarest_boards_come_from_any_kind_of_click():
    for click in product((0, 1, 2, 8), (0, 1, 15)):
        layout = fs.deal("expert", click, difficulty="easy", seed=sum(click))
        assert layout.sum() == 99 and fs.difficulty(layout, click) == "easy"


@pytest.mark.parametrize("level", fs.LEVELS)
def test_a_preset_gets_the_first_no_guess_board_of_the_stream_that_has_the_grade(level):
    for index, layout in enumerate(fs.deal(level, (4, 4), no_guess=True, seed=1, count=20)):
        graded = fs.deal(
            level, (4, 4), difficulty=fs.difficulty(layout, (4, 4)), seed=1, index=index
        )
        assert np.array_equal(graded, layout)


@pytest.mark.parametrize(
    ("level", "known"),
    [
        ("beginner", "02e1a541 4d3a60a1 3d3c1744"),
        ("expert", "4ac877fe 80c5ef19 bda33b77"),
        ((16, 30, 170), "29351161 61fa6b7c fb659f0a"),
        ((50, 50, 500), "55fe9ef9 f17f1934 d1f8f08a"),
    ],
)
def test_known_deals(level, known):
    """Users publish seeds, so a failure here is never mended by changing the test."""
    stacks = [
        fs.deal(level, (3, 3), difficulty=grade, seed=2026, count=4, threads=2) for grade in GRADES
    ]
    assert [hashlib.sha256(stack.tobytes()).hexdigest()[:8] for stack in stacks] == known.split()
    assert [fs.difficulty(stack[-1], (3, 3)) for stack in stacks] == GRADES


def test_a_grade_that_a_level_lacks_is_refused():
    game = fs.Game((1, 9, 1), difficulty="hard")
    with pytest.raises(fs.BudgetExceeded, match=r"no hard 1x9 board with 1 mine .* may be none"):
        game.reveal((0, 0))
    assert game.layout is None
    with pytest.raises(ValueError, match="any first click, but we found no hard 1x9"):
        fs.Batch((1, 9, 1), 2, difficulty="hard")


def test_ctrl_c_stops_the_search_for_a_grade():
    timer = threading.Timer(0.02, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt) as caught:
        timer.start()
        fs.deal((16, 30, 0), (0, 0), difficulty="hard")
    assert caught.value.__context__ is None  # the search did not run to its own error


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"difficulty": "expert"}, "difficulty is one of easy, medium, hard, not 'expert'"),
        ({"difficulty": 0}, "difficulty is one of"),
        ({"difficulty": np.array(GRADES)}, "difficulty is one of"),
        ({"difficulty": "easy", "first_click": "any"}, "difficulty needs first_click 'safe' or"),
    ],
)
def test_bad_settings_are_named(keywords, message):
    with pytest.raises(ValueError, match=message):
        fs.Game("beginner", **keywords)


def text_of(game):
    game.save(file := io.StringIO())
    return file.getvalue()


def test_a_game_keeps_its_grade_through_copies_files_and_pickles():
    game = fs.Game("beginner", difficulty="hard", seed=5, index=2)
    twins = (
        game.copy(),
        fs.Game.load(io.StringIO(text_of(game))),
        fs.Game.load(io.StringIO(text_of(game).replace("hard", " Hard"))),
        pickle.loads(pickle.dumps(game)),
    )
    layout = fs.deal("beginner", (8, 0), difficulty="hard", seed=5, index=2)
    for each in (game, *twins):
        each.reveal((8, 0))
        assert (each.difficulty, each.no_guess) == ("hard", True)
        assert np.array_equal(each.layout, layout)
    assert fs.Game.load(io.StringIO(text_of(game))).difficulty == "hard"


def test_a_saved_game_has_the_field_only_with_a_grade():
    document = json.loads(text_of(fs.Game("beginner", no_guess=True)))
    assert "difficulty" not in document
    assert fs.Game.load(io.StringIO(json.dumps(document))).difficulty is None
    for wrong in ("tough", 3):
        with pytest.raises(ValueError, match="difficulty"):
            fs.Game.load(io.StringIO(json.dumps(document | {"difficulty": wrong})))


def test_a_subclass_may_keep_a_difficulty_of_its_own():
    class Named(fs.Game):
        def __init__(self, difficulty):
            self.difficulty = difficulty
            super().__init__(difficulty)

    game = Named("expert")
    game.reveal((0, 0))
    assert game.difficulty == "expert" and "difficulty" not in text_of(game)


def test_a_batch_deals_its_grade_on_any_thread_and_after_a_pickle():
    batch = pickle.loads(
        pickle.dumps(fs.Batch("beginner", 6, difficulty="hard", seed=3, threads=2))
    )
    batch.step([40] * 6)
    layouts = fs.deal("beginner", (4, 4), difficulty="hard", seed=3, count=6)
    assert np.array_equal(batch.layouts, layouts)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_stack_gets_the_grade_of_each_layout(threads):
    layouts = fs.deal((6, 6, 6), (0, 0), first_click="any", seed=1, count=300)
    grades = fs.difficulty(layouts, (0, 0), threads=threads).tolist()
    assert grades == [fs.difficulty(layout, (0, 0)) for layout in layouts]
    assert set(grades) == {"easy", "medium", "hard", None}
    assert fs.difficulty(layouts[:0], (0, 0)).shape == (0,)
