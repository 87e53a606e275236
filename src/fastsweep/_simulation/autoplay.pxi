"""Games by a built-in player, with no Python between the moves."""

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING
from libc.stdint cimport int64_t, int8_t, uint64_t, uint8_t

from fastsweep._deal.kernel cimport CLEARED, STUCK, Dealer, LogicPlayer
from fastsweep._model.cell cimport Cell
from fastsweep._model.kernel cimport items
from fastsweep._player.kernel cimport Player
from fastsweep._solver.kernel cimport NO_SQUARE, NUMBERS, square_at

cdef enum:
    BOOK_PAGES = 1 + NUMBERS + NUMBERS * NUMBERS + NUMBERS * NUMBERS * NUMBERS  # for three clicks


@cython.final
cdef class Autoplay:
    """One player, and the games of one seed. One thread at a time may use it."""

    cdef Dealer dealer
    cdef LogicPlayer logic
    cdef Player player
    cdef Cell click
    cdef uint64_t seed
    cdef bytearray layout
    cdef int book[BOOK_PAGES]  # see `play_one`

    def __cinit__(self, Dealer dealer, click, uint64_t seed, tuning):
        self.dealer, self.seed = dealer, seed
        self.click.row, self.click.col = dealer.check(click)
        self.logic = LogicPlayer(dealer.rows, dealer.cols, dealer.mines)
        self.player = Player(self.logic.counter, tuning)
        self.layout = bytearray(dealer.cells)

    def play(self, uint64_t start, Py_ssize_t count):
        """Play `count` games from game `start` on. Return a byte for each: 1 if it was won."""
        cdef bytearray results = bytearray(count)
        cdef char* won = PyByteArray_AS_STRING(results)
        cdef uint8_t* layout = <uint8_t*>PyByteArray_AS_STRING(self.layout)
        cdef Py_ssize_t i
        with nogil:
            for i in range(count):
                self.dealer.deal(self.seed, start + i, self.click, layout)
                self.logic.lay(layout)
                won[i] = self.play_one()
                self.dealer.count_deal()
        return results

    cdef bint play_one(self) except -1 nogil:
        """Play the layout, and say whether it was won.

        Until a click settles some other cell, the position is fixed by the numbers shown so far.
        The same few positions recur in game after game, so `book` caches the guess for each, like
        an opening book in chess. The numbers are the digits of its index, `page`.
        """
        cdef int square = square_at(self.logic.position, self.click.row, self.click.col)
        cdef int result, clicks = 0, page = 0
        self.logic.forget()
        while not self.logic.mines[square]:
            result = self.logic.click(square)
            if result == CLEARED:
                return True
            clicks += 1
            page = NUMBERS * page + 1 + self.logic.numbers[square]
            if self.logic.position.marked > clicks or page >= BOOK_PAGES:
                return wins_from(self.logic, self.player, self.player.choose(result == STUCK))
            if self.book[page] == NO_SQUARE:
                self.book[page] = self.player.choose(result == STUCK)
            square = self.book[page]
        return False


cdef bint wins_from(LogicPlayer logic, Player player, int square) except -1 nogil:
    cdef int result
    while not logic.mines[square]:
        result = logic.click(square)
        if result == CLEARED:
            return True
        square = player.choose(result == STUCK)
    return False


def play_on(cnp.ndarray view, mines, cnp.ndarray layouts, cnp.ndarray cells, tuning):
    """For each of some hidden cells, count the layouts that are won after a click on it.

    Each layout fits the view.
    """
    cdef const int8_t* seen = <int8_t*>items(view, cnp.NPY_INT8, 2)
    cdef const uint8_t* stack = <uint8_t*>items(layouts, cnp.NPY_BOOL, 3)
    cdef const Cell* clicks = <Cell*>items(cells, cnp.NPY_INTP, 2)
    cdef cnp.ndarray result = cnp.PyArray_ZEROS(1, cells.shape, cnp.NPY_INT64, False)
    cdef int64_t* wins = <int64_t*>result.data
    cdef LogicPlayer logic = LogicPlayer(view.shape[0], view.shape[1], mines)
    cdef Player player = Player(logic.counter, tuning)
    cdef Py_ssize_t i, j
    cdef int square
    with nogil:
        for i in range(layouts.shape[0]):
            logic.lay(stack + i * view.shape[0] * view.shape[1])
            for j in range(cells.shape[0]):
                square = square_at(logic.position, clicks[j].row, clicks[j].col)
                if not logic.mines[square]:
                    logic.begin_from(seen)
                    wins[j] += wins_from(logic, player, square)
    return result
