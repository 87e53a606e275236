"""Games by a built-in player, with no Python between the moves."""

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING
from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t

from fastsweep._deal.dealer cimport Dealer
from fastsweep._deal.explorer cimport CLEARED, STUCK, Explorer
from fastsweep._model.cell cimport Cell
from fastsweep._player.player cimport Player
from fastsweep._solver.position cimport NO_SQUARE, NUMBERS, square_at

cdef enum:
    BOOK_PAGES = 1 + NUMBERS + NUMBERS * NUMBERS + NUMBERS * NUMBERS * NUMBERS  # for three clicks


@cython.final
cdef class Autoplay:
    """One player, and the games of one seed. One thread at a time may use it."""

    cdef Dealer dealer
    cdef Explorer explorer
    cdef Player player
    cdef Cell click
    cdef uint64_t seed
    cdef bytearray layout
    cdef int book[BOOK_PAGES]  # see `play_one`

    def __cinit__(self, Dealer dealer, click, uint64_t seed, tuning):
        self.dealer, self.seed = dealer, seed
        self.click.row, self.click.col = dealer.check(click)
        self.explorer = Explorer(dealer.rows, dealer.cols, dealer.mines)
        self.player = Player(self.explorer.counter, tuning)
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
                self.explorer.lay(layout)
                won[i] = self.play_one()
                self.dealer.count_deal()
        return results

    cdef bint play_one(self) except -1 nogil:
        """As long as no click settles another cell, the numbers shown tell the position. Such
        positions come again in game after game, so the book keeps the guess for each."""
        cdef int square = square_at(self.explorer.position, self.click.row, self.click.col)
        cdef int result, clicks = 0, page = 0
        self.explorer.forget()
        while not self.explorer.mines[square]:
            result = self.explorer.click(square)
            if result == CLEARED:
                return True
            clicks += 1
            page = NUMBERS * page + 1 + self.explorer.numbers[square]
            if self.explorer.position.marked > clicks or page >= BOOK_PAGES:
                return wins_from(self.explorer, self.player, self.player.choose(result == STUCK))
            if self.book[page] == NO_SQUARE:
                self.book[page] = self.player.choose(result == STUCK)
            square = self.book[page]
        return False


cdef bint wins_from(Explorer explorer, Player player, int square) except -1 nogil:
    cdef int result
    while not explorer.mines[square]:
        result = explorer.click(square)
        if result == CLEARED:
            return True
        square = player.choose(result == STUCK)
    return False


def play_on(const int8_t[:, ::1] view, mines, const uint8_t[:, :, ::1] layouts,
            const Py_ssize_t[:, ::1] cells, tuning, int64_t[::1] wins):
    """Add to `wins`, for each of some hidden cells, the layouts that are won after a click on it.
    Each layout fits the view."""
    cdef Explorer explorer = Explorer(view.shape[0], view.shape[1], mines)
    cdef Player player = Player(explorer.counter, tuning)
    cdef Py_ssize_t i, j
    cdef int square
    with nogil:
        for i in range(layouts.shape[0]):
            explorer.lay(&layouts[i, 0, 0])
            for j in range(cells.shape[0]):
                square = square_at(explorer.position, cells[j, 0], cells[j, 1])
                if not explorer.mines[square]:
                    explorer.begin_from(&view[0, 0])
                    wins[j] += wins_from(explorer, player, square)
