"""What a pickle holds of the games of a batch, and the check that it is whole."""

cimport numpy as cnp
from libc.stdint cimport int8_t, uint8_t

from fastsweep._core.counts cimport count_mines
from fastsweep._core.interrupts cimport Meter, poll
from fastsweep._deal.dealer cimport Dealer
from fastsweep._game.field cimport LOST, WON, Progress
from fastsweep._game.fit cimport check_fit
from fastsweep._game.worker cimport Table, is_new
from fastsweep._model.view cimport EXPLODED, HIDDEN, SHOWN_MINE

import numpy as np

cnp.import_array()

VERSION = 1
# The arrays are held as little-endian bytes, which no version of numpy can misread.
STORED = ("views", "layouts", "safe_left", "won", "lost", "seeds", "indices", "strides")


cpdef dict state_of(Slots slots):
    slots.turn.take_to_read()
    try:
        return state_in_turn(slots)
    finally:
        slots.turn.give()


cdef dict state_in_turn(Slots slots):
    arrays = slots.arrays | {"layouts": slots.dealt_layouts()}
    return {
        "version": VERSION,
        "level": tuple(slots.level),
        "first_click": slots.dealer.first_click,
        "no_guess": slots.dealer.no_guess,
        "difficulty": slots.dealer.difficulty,
        "size": slots.size,
        "seed": slots.seed,
        "threads": slots.threads,
        "arrays": {name: np.asarray(arrays[name], little(arrays[name])).tobytes()
                   for name in STORED},
    }


cpdef Slots restored(str thing, object state):
    """Return the games that `state_of` described."""
    cdef Dealer dealer
    cdef Slots slots
    if state["version"] != VERSION:
        raise ValueError(f"a newer fastsweep pickled this {thing}, as version {state['version']}")
    try:
        difficulty, stored = state.get("difficulty"), {}  # 1.0 had none
        dealer = Dealer(state["level"], state["first_click"], state["no_guess"], difficulty)
        for name in STORED:
            stored[name] = np.frombuffer(state["arrays"][name], np.uint8)
        check_length("views", stored["views"], state["size"] * dealer.cells)  # before allocating
        slots = Slots(thing, dealer, state["size"], state["seed"], state["threads"])
        for name in STORED:
            array = slots.arrays[name]
            check_length(name, stored[name], array.nbytes)
            array[:] = stored[name].view(little(array))
        check_games(slots)
    except KeyError as error:
        raise ValueError(f"this pickled {thing} is damaged: it lacks {error}") from None
    except (TypeError, ValueError) as error:
        raise ValueError(f"this pickled {thing} is damaged: {error}") from None
    return slots


cdef object little(object array):
    return array.dtype.newbyteorder("<")


cdef int check_length(str name, object stored, object length) except -1:
    if len(stored) != length:
        raise ValueError(f"the {name} do not fit its size and level")
    return 0


cdef int check_games(Slots slots) except -1:
    cdef cnp.ndarray counts = np.empty(slots.table.cells, np.uint8)
    cdef Meter meter = 0
    cdef Py_ssize_t j
    for j in range(slots.size):
        try:
            check_game(&slots.table, j, <uint8_t*>counts.data)
        except ValueError as error:
            raise ValueError(f"in game {j}, {error}") from None
        poll(&meter, slots.table.cells)
    return 0


cdef int check_game(const Table* table, Py_ssize_t j, uint8_t* counts) except -1:
    """Raise unless the arrays agree on a game that clicks could have led to."""
    cdef const uint8_t* layout = table.layouts + j * table.cells
    cdef const int8_t* view = table.views + j * table.cells
    cdef Py_ssize_t i, hits = 0, mines = table.cells - table.safe_cells
    cdef uint8_t bits = 0, odd = 0
    cdef int8_t seen, mine_seen = SHOWN_MINE if table.lost[j] else HIDDEN
    cdef Progress progress
    if table.strides[j] != 1 and table.strides[j] != <size_t>table.size:
        raise ValueError(f"the stride is {table.strides[j]}")
    if is_new(table, j):
        for i in range(table.cells):
            odd |= view[i] != HIDDEN
        if odd:
            raise ValueError("the view shows cells before the first click")
        return 0
    for i in range(table.cells):
        bits |= layout[i]
        hits += view[i] == EXPLODED
        seen = SHOWN_MINE if view[i] == EXPLODED else view[i]
        odd |= seen != mine_seen if layout[i] else seen < HIDDEN
    if bits > 1 or count_mines(layout, table.cells) != mines:
        raise ValueError("the layout does not have the mines of the level")
    check_fit(layout, view, table.rows, table.cols, counts, &progress)
    if table.safe_left[j] != progress.safe_left:
        raise ValueError(f"safe_left is {table.safe_left[j]}, not {progress.safe_left}")
    if table.won[j] != (progress.status == WON) or table.lost[j] != (progress.status == LOST):
        raise ValueError("the view does not agree with won and lost")
    if odd or hits != table.lost[j]:
        raise ValueError("the view holds what no click leaves")
    return 0
