"""Games in which compiled code opens all that is safe, and leaves the guesses to Python."""

cimport cython
cimport numpy as cnp
from cpython.bytearray cimport PyByteArray_AS_STRING
from libc.stdint cimport int8_t, uint64_t, uint8_t

from fastsweep._deal.kernel cimport CLEARED, Dealer, LogicPlayer
from fastsweep._model.cell cimport Cell, parse_cell
from fastsweep._solver.kernel cimport OPEN, square_at


@cython.final
cdef class Assistant:
    """Deals the games of one seed, and makes their safe moves. One thread at a time may use it."""

    cdef Dealer dealer
    cdef LogicPlayer logic
    cdef Cell click
    cdef uint64_t seed
    cdef bytearray layout

    def __cinit__(self, Dealer dealer, click, uint64_t seed):
        self.dealer, self.seed = dealer, seed
        self.click.row, self.click.col = dealer.check(click)
        self.logic = LogicPlayer(dealer.rows, dealer.cols, dealer.mines)
        self.layout = bytearray(dealer.cells)

    def begin(self, uint64_t index):
        """Return a game after its first click."""
        cdef uint8_t* layout = <uint8_t*>PyByteArray_AS_STRING(self.layout)
        cdef AssistedGame game = AssistedGame(self)
        with nogil:
            self.dealer.deal(self.seed, index, self.click, layout)
            self.logic.lay(layout)
            self.logic.forget()
        game.open(square_at(self.logic.position, self.click.row, self.click.col))
        return game


@cython.final
cdef class AssistedGame:
    """Like a `Game`, but a click goes on to open all that is safe.

    The games of an assistant share one `LogicPlayer`, so each saves its state between clicks.
    """

    cdef readonly str status
    cdef readonly cnp.ndarray view  # a new array after each click, while the game goes on
    cdef LogicPlayer logic
    cdef bytearray saved

    def __cinit__(self, Assistant assistant not None):
        self.logic = assistant.logic

    def reveal(self, cell):
        """Return a list of the cell, or an empty one if it is open already."""
        cdef Cell click
        if self.status != "playing":
            raise ValueError(f"the game is {self.status}")
        parse_cell(cell, self.logic.position.rows, self.logic.position.cols, &click)
        self.logic.restore(self.saved)
        cdef int square = square_at(self.logic.position, click.row, click.col)
        if self.logic.position.squares[square].state == OPEN:
            return []
        self.open(square)
        return [cell]

    cdef int open(self, int square) except -1:
        cdef int result
        if self.logic.mines[square]:
            self.status = "lost"
            return 0
        with nogil:
            result = self.logic.click(square)
        self.status = "won" if result == CLEARED else "playing"
        if result != CLEARED:
            self.saved, self.view = self.logic.snapshot(), view_of(self.logic)
        return 0


cdef cnp.ndarray view_of(LogicPlayer logic):
    cdef cnp.npy_intp[2] shape = [logic.position.rows, logic.position.cols]
    cdef cnp.ndarray view = cnp.PyArray_SimpleNew(2, shape, cnp.NPY_INT8)
    logic.copy_view(<int8_t*>view.data)
    return view
