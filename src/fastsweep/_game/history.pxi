"""The moves of one game, and the cells that each changed: what undo needs."""

from libc.stdint cimport int32_t, int8_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from fastsweep._core.kernel cimport Meter, poll
from fastsweep._core.runtime cimport Buffer, ensure, room
from fastsweep._flood.log cimport Log, log_room
from fastsweep._game.click cimport Progress
from fastsweep._model.cell cimport Cell
from fastsweep._model.view cimport FLAG, HIDDEN

cdef enum Kind:
    REVEAL
    TOGGLE
    CHORD

cdef enum:
    LISTING_STEPS = 8  # the work of listing one cell, page faults included

cdef struct Move:
    Kind kind
    Cell cell
    Py_ssize_t logged  # the length of the log before it
    Progress before

cdef struct History:
    Log log
    Buffer moves
    Py_ssize_t count  # of the moves
    Buffer undone     # what the cells of the move last taken back had shown


cdef inline Move* move_at(const History* history, Py_ssize_t i) noexcept:
    return <Move*>history.moves.data + i


cdef inline Py_ssize_t logged_cell(const History* history, Py_ssize_t i) noexcept:
    cdef int32_t entry = (<int32_t*>history.log.buffer.data)[i]
    return ~entry if entry < 0 else entry


cdef inline bint was_flagged(const History* history, Py_ssize_t i) noexcept:
    return (<int32_t*>history.log.buffer.data)[i] < 0


cdef inline int list_cells(const History* history, Py_ssize_t logged, uint32_t cols,
                           Py_ssize_t* out) except -1:
    """Write the row and column of each entry of the log from `logged` on."""
    cdef Meter meter = 0
    cdef uint32_t index
    cdef Py_ssize_t i
    for i in range(logged, history.log.length):
        index = logged_cell(history, i)
        out[0], out[1] = index // cols, index % cols
        out += 2
        poll(&meter, LISTING_STEPS)
    return 0


cdef inline void take_back(History* history, Py_ssize_t logged, int8_t* view) noexcept:
    """Hide again the cells logged from `logged` on. `show_again` can still read their entries."""
    cdef Py_ssize_t i
    ensure(0 <= logged <= history.log.length)
    for i in range(history.log.length - 1, logged - 1, -1):
        view[logged_cell(history, i)] = FLAG if was_flagged(history, i) else HIDDEN
    history.log.length = logged


cdef inline int keep_shown(History* history, Py_ssize_t logged, const int8_t* view) except -1:
    """Before `take_back`, keep what `show_again` needs."""
    cdef int8_t* shown = <int8_t*>room(&history.undone, history.log.length - logged, 1)
    cdef Py_ssize_t i
    for i in range(logged, history.log.length):
        shown[i - logged] = view[logged_cell(history, i)]
    return 0


cdef inline void show_again(History* history, Py_ssize_t length, int8_t* view) noexcept:
    """Reverse the last `take_back`, before which the log had this length."""
    cdef const int8_t* shown = <int8_t*>history.undone.data
    cdef Py_ssize_t i, logged = history.log.length
    for i in range(logged, length):
        view[logged_cell(history, i)] = shown[i - logged]
    history.log.length = length


cdef inline int copy_history(History* twin, const History* history) except -1:
    ensure(twin.count == 0 and twin.log.length == 0)
    if history.count:
        memcpy(log_room(&twin.log, history.log.length), history.log.buffer.data,
               history.log.length * sizeof(int32_t))
        memcpy(room(&twin.moves, history.count, sizeof(Move)), history.moves.data,
               history.count * sizeof(Move))
    twin.log.length, twin.count = history.log.length, history.count
    return 0


cdef inline void free_history(History* history) noexcept:
    free(history.log.buffer.data)
    free(history.moves.data)
    free(history.undone.data)
