"""Games in which compiled code opens all that is safe, and leaves the guesses to Python."""

cimport cython
cimport numpy as cnp
from cpython.bytearray cimport PyByteArray_AS_STRING
from libc.stdint cimport int8_t, uint8_t, uint64_t

from fastsweep._deal.dealer cimport Dealer
from fastsweep._deal.explorer cimport CLEARED, Explorer
from fastsweep._model.cell cimport Cell, parse_cell
from fastsweep._solver.position cimport OPEN, square_at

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

    def __cinit__(self, Assistant assistant not None):
        self.explorer = assistant.explorer

    def reveal(self, cell):
        """Return a list of the cell, or an empty one if it is open already."""
        cdef Cell click
        if self.status != "playing":
            raise ValueError(f"the game is {self.status}")
        parse_cell(cell, self.explorer.position.rows, self.explorer.position.cols, &click)
        self.explorer.restore(self.saved)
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
            result = self.explorer.click(square)
        self.status = "won" if result == CLEARED else "playing"
        if result != CLEARED:
            self.saved, self.view = self.explorer.snapshot(), view_of(self.explorer)
        return 0


cdef cnp.ndarray view_of(Explorer explorer):
    cdef cnp.npy_intp[2] shape = [explorer.position.rows, explorer.position.cols]
    cdef cnp.ndarray view = cnp.PyArray_SimpleNew(2, shape, cnp.NPY_INT8)
    explorer.copy_view(<int8_t*>view.data)
    return view
