"""Race your own `updateBoard` against fastsweep's, after checking that the two agree.

    make bench ARGS="--against my_file.py:updateBoard"

After the colon stands a function, or a class such as `Solution`. It may change the board in place,
or return a new one.
"""

import argparse
import itertools
import sys
import time

import numpy as np
from contender import Contender, Failure, best_time, copied
from durations import duration

import fastsweep as fs

CHECK_SECONDS = (
    12  # for the search for a board on which the two differ, and half as long to shrink it
)
CALL_SECONDS = 2  # for one call on a small board
ROW_SECONDS = 4
# The rows of the table: the size, the share of mines, the boards, and whether the click floods.
RACES = [
    ("one cell", (9, 9), 0.12, 200, False),
    ("an opening", (9, 9), 0.12, 100, True),
    ("an opening", (16, 16), 0.16, 100, True),
    ("an opening", (16, 30), 0.2, 100, True),
    ("1% mines", (50, 50), 0.01, 1, True),
    ("1% mines", (200, 200), 0.01, 1, True),
    ("1% mines", (500, 500), 0.01, 1, True),
]


def cases():
    """Boards and clicks: all the tiniest, then seeded ones, some of them half played."""
    shapes = [(rows, cols) for rows in range(1, 7) for cols in range(1, 6 // rows + 1)]
    for rows, cols in sorted(shapes, key=np.prod):
        for letters in itertools.product("EM", repeat=rows * cols):
            board = np.reshape(letters, (rows, cols)).tolist()
            yield from ((board, list(click)) for click in np.ndindex(rows, cols))
    for letters in itertools.product("EM", repeat=9):
        yield np.reshape(letters, (3, 3)).tolist(), [1, 1]
    rng = np.random.default_rng(0)
    for side in np.repeat(np.arange(3, 21), 60):
        layout = rng.random(rng.integers(1, side + 1, 2)) < rng.uniform(0, 0.4)
        board = fs.to_board(layout)
        for _ in range(rng.integers(3)):
            if len(safe := np.argwhere(board == ord("E"))):
                fs.reveal(board, rng.choice(safe))
        if len(hidden := np.argwhere(fs.to_view(board) == fs.HIDDEN)):
            yield fs.to_lists(board), rng.choice(hidden).tolist()


def smaller(board, click):
    """The same click with a row or a column less, or with one more cell hidden and empty."""
    (row, col), cells = click, np.array(board)
    for r in set(range(len(board))) - {row}:
        yield np.delete(cells, r, 0), [row - (r < row), col]
    for c in set(range(len(board[0]))) - {col}:
        yield np.delete(cells, c, 1), [row, col - (c < col)]
    for cell in np.argwhere(cells != "E"):
        fewer = cells.copy()
        fewer[tuple(cell)] = "E"
        yield fewer, click


def is_sound(cells):
    """Whether the open cells show their true counts, and each blank has opened all round it."""
    view, layout = fs.to_view(cells), fs.to_layout(cells)
    counts_fit = ((view < 0) | (view == fs.neighbour_counts(layout))).all()
    return counts_fit and not fs.neighbour_counts(view == 0)[view < 0].any()


def fault(theirs, board, click):
    """What their function gives, if that is not what ours does: a board, or a Failure."""
    try:
        answer = theirs.answer(board, click, CALL_SECONDS)
    except Failure as failure:
        return failure
    return None if answer == fs.updateBoard(copied(board), click) else answer or "nothing"


def until(seconds, items):
    end = time.monotonic() + seconds
    return itertools.takewhile(lambda _: time.monotonic() < end, items)


def check(theirs):
    """Say whether the two agree. If not, show the smallest board that tells them apart."""
    count = 0
    for board, click in until(CHECK_SECONDS, cases()):
        if found := fault(theirs, board, click):
            show(*shrunk(theirs, board, click, found))
            return False
        count += 1
    print(f"It answers as fastsweep does on {count:,} boards.")
    return True


def shrunk(theirs, board, click, found):
    tries = smaller(board, click)
    for _ in until(CHECK_SECONDS / 2, itertools.count()):
        cells, moved = next(tries, (None, None))
        if cells is None:
            break
        if is_sound(cells) and (again := fault(theirs, cells.tolist(), moved)):
            board, click, found = cells.tolist(), moved, again
            tries = smaller(board, click)
    return board, click, found


def show(board, click, found):
    print(f"It does not answer as fastsweep does. The smallest board found, with click {click}:\n")
    print(f"  board      {board}")
    print(f"  fastsweep  {fs.updateBoard(copied(board), click)}")
    print(f"  yours      {found}")


def clicks_of(shape, share, count, floods):
    """Seeded boards, on which a click in the middle opens an area, or just one number."""
    rng, click = np.random.default_rng(0), [side // 2 for side in shape]
    layouts = (rng.random(shape) < share for _ in itertools.count())
    fitting = (
        (fs.to_lists(fs.to_board(it)), click)
        for it in layouts
        if not it[tuple(click)] and (fs.neighbour_counts(it)[tuple(click)] == 0) == floods
    )
    return list(itertools.islice(fitting, count))


def race(theirs):
    print(f"\n{'a click on':24}{'fastsweep':>10}{'yours':>10}  times as fast")
    for name, shape, *rest in RACES:
        clicks = clicks_of(shape, *rest)
        ours, expected = best_time(fs.updateBoard, clicks)
        try:
            seconds, answers = theirs.best_time(clicks, ROW_SECONDS)
            if answers != expected:
                raise Failure("gives another board")
            outcome = f"{duration(seconds):>10}  {seconds / ours:,.1f}"
        except Failure as failure:
            outcome = f"  yours {failure}"
        print(f"{'{}x{}, '.format(*shape) + name:24}{duration(ours):>10}{outcome}", flush=True)


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--against", required=True, metavar="FILE.py:NAME")
    target = parser.parse_args(argv).against
    try:
        theirs = Contender(target)
    except Failure as failure:
        parser.exit(2, f"{target} {failure}\n")
    with theirs:
        agrees = check(theirs)
        race(theirs)
    return 0 if agrees else 1


if __name__ == "__main__":
    sys.exit(main())
