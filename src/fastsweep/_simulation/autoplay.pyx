"""Games by a built-in player, with no Python between the moves."""

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING
from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t

from fastsweep._deal.dealer cimport Dealer
from fastsweep._deal.explorer cimport CLEARED, STUCK, Explorer
from fastsweep._model.cell cimport Cell
from fastsweep._player.player cimport Player
from fastsweep._solver.position cimport MOST_SOLVER_CELLS, SAFE, VISIT_STEPS, spend, square_at

# In place of the next square to click.
cdef enum:
    GAME_WON = 0
    GAME_LOST = -1


@cython.final
cdef class Autoplay:
    """One player, and the games of one seed. One thread at a time may use it."""

    cdef Dealer dealer
    cdef Explorer explorer
    cdef Player player
    cdef Cell click
    cdef uint64_t seed
    cdef bytearray layout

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
                won[i] = wins_from(self.explorer, self.player, self.begin(start + i, layout))
                self.dealer.count_deal()
        return results

    cdef int begin(self, uint64_t index, uint8_t* layout) except -2 nogil:
        """Deal a game, and return the square of its first click."""
        self.dealer.deal(self.seed, index, self.click, layout)
        self.explorer.lay(layout)
        self.explorer.forget()
        return square_at(self.explorer.position, self.click.row, self.click.col)

    cdef int open(self, int square) except -2 nogil:
        return next_guess(self.explorer, self.player, square)


cdef int next_guess(Explorer explorer, Player player, int square) except -2 nogil:
    """Click, and open all that is safe. Return the next guess, GAME_WON or GAME_LOST."""
    if explorer.mines[square]:
        return GAME_LOST
    explorer.position.mark(square, SAFE)
    cdef int result = explorer.explore(MOST_SOLVER_CELLS)
    return GAME_WON if result == CLEARED else player.choose(result == STUCK)


cdef bint wins_from(Explorer explorer, Player player, int square) except -1 nogil:
    while square not in (GAME_WON, GAME_LOST):
        square = next_guess(explorer, player, square)
    return square == GAME_WON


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
                    go_back_to(explorer, &view[0, 0])
                    wins[j] += wins_from(explorer, player, square)


cdef int go_back_to(Explorer explorer, const int8_t* view) except -1 nogil:
    """Know just that the view's open cells are safe. The next `explore` opens them."""
    cdef int row, col, cols = explorer.position.cols
    explorer.forget()
    for row in range(explorer.position.rows):
        for col in range(cols):
            if view[row * cols + col] >= 0:
                explorer.position.mark(square_at(explorer.position, row, col), SAFE)
        spend(explorer.position, VISIT_STEPS * <int64_t>cols)
    return 0
