"""The check that the arrays of an unpickled batch agree with each other."""

from libc.stdint cimport int8_t, uint8_t

from fastsweep._core.counts cimport count_mines
from fastsweep._core.kernel cimport Meter, poll
from fastsweep._game.check_view cimport check_view
from fastsweep._game.click cimport LOST, WON, Progress
from fastsweep._model.view cimport EXPLODED, HIDDEN, SHOWN_MINE

import numpy as np


def check_games(BatchState batch not None):
    cdef cnp.ndarray counts = np.empty(batch.games.cells, np.uint8)
    cdef Meter meter = 0
    cdef Py_ssize_t j
    for j in range(batch.size):
        try:
            check_game(&batch.games, j, <uint8_t*>counts.data)
        except ValueError as error:
            raise ValueError(f"in game {j}, {error}") from None
        poll(&meter, batch.games.cells)


cdef int check_game(const Games* games, Py_ssize_t j, uint8_t* counts) except -1:
    """Raise unless the arrays agree on a game that clicks could have led to."""
    cdef const uint8_t* layout = games.layouts + j * games.cells
    cdef const int8_t* view = games.views + j * games.cells
    cdef Py_ssize_t i, hits = 0, mines = games.cells - games.safe_cells
    cdef uint8_t bits = 0, odd = 0
    cdef int8_t seen, mine_seen = SHOWN_MINE if games.lost[j] else HIDDEN
    cdef Progress progress
    if games.strides[j] != 1 and games.strides[j] != <size_t>games.size:
        raise ValueError(f"the stride is {games.strides[j]}")
    if is_new(games, j):
        for i in range(games.cells):
            odd |= view[i] != HIDDEN
        if odd:
            raise ValueError("the view shows cells before the first click")
        return 0
    for i in range(games.cells):
        bits |= layout[i]
        hits += view[i] == EXPLODED
        seen = SHOWN_MINE if view[i] == EXPLODED else view[i]
        odd |= seen != mine_seen if layout[i] else seen < HIDDEN
    if bits > 1 or count_mines(layout, games.cells) != mines:
        raise ValueError("the layout does not have the mines of the level")
    check_view(layout, view, games.rows, games.cols, counts, &progress)
    if games.safe_left[j] != progress.safe_left:
        raise ValueError(f"safe_left is {games.safe_left[j]}, not {progress.safe_left}")
    if games.won[j] != (progress.status == WON) or games.lost[j] != (progress.status == LOST):
        raise ValueError("the view does not agree with won and lost")
    if odd or hits != games.lost[j]:
        raise ValueError("the view holds what no click leaves")
    return 0
