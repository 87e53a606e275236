# The cells that a move changed, for a game to report and to undo.

from libc.stdint cimport int32_t

from fastsweep._core.bits cimport lowest, without_lowest, word
from fastsweep._core.runtime cimport Buffer, room


# An entry is the flat index of a cell that was hidden, or ~index of one that was flagged.
cdef struct Log:
    Buffer buffer
    Py_ssize_t length


cdef inline int32_t* log_room(Log* log, Py_ssize_t more) except NULL nogil:
    """Where the next `more` entries go."""
    return <int32_t*>room(&log.buffer, log.length + more, sizeof(int32_t)) + log.length


cdef inline void log_cells(Log* log, word cells, Py_ssize_t first_index) noexcept nogil:
    """Add the cells of a word, for which there is room."""
    cdef int32_t* entries = <int32_t*>log.buffer.data
    cdef Py_ssize_t length = log.length
    while cells:
        entries[length] = first_index + lowest(cells)
        length += 1
        cells = without_lowest(cells)
    log.length = length
