"""Games in which compiled code opens all that is safe, and leaves the guesses to Python."""

cimport cython
cimport numpy as cnp
from cpython.bytearray cimport PyByteArray_AS_STRING
from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.string cimport memcpy

from fastsweep._core.bits cimport word
from fastsweep._deal.dealer cimport Dealer
from fastsweep._deal.explorer cimport CLEARED, Explorer
from fastsweep._model.cell cimport Cell, parse_cell
from fastsweep._model.view cimport HIDDEN
from fastsweep._solver.position cimport MOST_SOLVER_CELLS, OPEN, SAFE, Square, square_at

cnp.import_array()


@cython.final
cdef class Assistant:
    """Deals the games of one seed, and makes their safe moves. One thread at a time may use it."""

    cdef Dealer dealer
    cdef Explorer explorer
    cdef Cell click
    cdef uint64_t seed
    cdef bytearray layout

    def __cinit__(self, Dealer dealer, click, uint64_t seed):
        self.dealer, self.seed = dealer, seed
        self.click.row, self.click.col = dealer.check(click)
        self.explorer = Explorer(dealer.rows, dealer.cols, dealer.mines)
        self.layout = bytearray(dealer.cells)

    def begin(self, uint64_t index):
        """Return a game after its first click."""
        cdef uint8_t* layout = <uint8_t*>PyByteArray_AS_STRING(self.layout)
        cdef AssistedGame game = AssistedGame(self)
        with nogil:
            self.dealer.deal(self.seed, index, self.click, layout)
            self.explorer.lay(layout)
            self.explorer.forget()
        game.open(square_at(self.explorer.position, self.click.row, self.click.col))
        return game


@cython.final
cdef class AssistedGame:
    """Like a `Game`, but a click goes on to open all that is safe.

    The games of an assistant take turns with its explorer, and each keeps what that knew of it.
    """

    cdef readonly str status
    cdef readonly cnp.ndarray view  # a new array after each click, while the game goes on
    cdef Explorer explorer
    cdef bytearray saved
    cdef int unknown, mines

    def __cinit__(self, Assistant assistant not None):
        self.explorer = assistant.explorer
        self.saved = bytearray(copy_tables(self.explorer, NULL, False))

    def reveal(self, cell):
        """Return a list of the cell, or an empty one if it is open already."""
        cdef Cell click
        parse_cell(cell, self.explorer.position.rows, self.explorer.position.cols, &click)
        self.explorer.position.restart_rules()
        copy_tables(self.explorer, PyByteArray_AS_STRING(self.saved), True)
        self.explorer.position.unknown, self.explorer.position.mines = self.unknown, self.mines
        self.explorer.opened = 0
        cdef int square = square_at(self.explorer.position, click.row, click.col)
        if self.explorer.position.squares[square].state == OPEN:
            return []
        self.open(square)
        return [cell]

    cdef int open(self, int square) except -1:
        cdef int result
        if self.explorer.mines[square]:
            self.status = "lost"
            return 0
        with nogil:
            self.explorer.position.mark(square, SAFE)
            result = self.explorer.explore(MOST_SOLVER_CELLS)
        self.status = "won" if result == CLEARED else "playing"
        if result != CLEARED:
            copy_tables(self.explorer, PyByteArray_AS_STRING(self.saved), False)
            self.unknown, self.mines = self.explorer.position.unknown, self.explorer.position.mines
            self.view = view_of(self.explorer)
        return 0


cdef size_t copy_tables(Explorer explorer, char* saved, bint back) noexcept:
    """Copy an explorer's tables to `saved` unless that is NULL, or back. Return their size."""
    cdef size_t area = explorer.position.area, total = 0
    cdef void* tables[5]
    cdef size_t[5] sizes = [
        area, area, area, area * sizeof(Square), explorer.position.blocks * sizeof(word)
    ]
    tables[:] = [
        <void*>explorer.mines, <void*>explorer.numbers, <void*>explorer.position.compared,
        <void*>explorer.position.squares, <void*>explorer.position.numbers,
    ]
    cdef int i
    for i in range(5):
        if back:
            memcpy(tables[i], saved + total, sizes[i])
        elif saved:
            memcpy(saved + total, tables[i], sizes[i])
        total += sizes[i]
    return total


cdef cnp.ndarray view_of(Explorer explorer):
    cdef cnp.npy_intp[2] shape = [explorer.position.rows, explorer.position.cols]
    cdef cnp.ndarray view = cnp.PyArray_SimpleNew(2, shape, cnp.NPY_INT8)
    cdef int8_t* out = <int8_t*>view.data
    cdef const Square* squares
    cdef const uint8_t* numbers
    cdef Py_ssize_t row, col, cols = shape[1]
    for row in range(shape[0]):
        squares = explorer.position.squares + square_at(explorer.position, row, 0)
        numbers = explorer.numbers + square_at(explorer.position, row, 0)
        for col in range(cols):
            out[row * cols + col] = numbers[col] | (0 if squares[col].state == OPEN else HIDDEN)
    return view
