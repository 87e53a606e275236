"""The loops that deal for, restart and play one thread's share of the games of a batch."""

cimport cython

from fastsweep._core.bits cimport bit, lowest, without_lowest, word
from fastsweep._core.runtime cimport ensure
from fastsweep._flood.kernel cimport Grid
from fastsweep._game.click cimport LOST, PLAYING, WON, Progress, click_game, game_grid
from fastsweep._model.cell cimport Cell

cdef enum:
    BLOCK = 64  # games handled together, with a bit for each in a word


cdef Worker new_worker(const Games* games, Dealer dealer, Py_ssize_t first, Py_ssize_t last):
    """A worker for the slots from `first` up to `last`. The games must outlive it."""
    cdef Worker worker = Worker.__new__(Worker)
    ensure(0 <= first < last <= games.size)
    worker.games, worker.first, worker.last = games, first, last
    worker.dealer, worker.flood = dealer, Flood.__new__(Flood)
    worker.flood.begin(games.rows, games.cols, NULL, NULL)  # so that no move has to allocate
    return worker


@cython.final
cdef class Worker:
    """Plays one thread's share of a batch. The workers' ranges of slots do not overlap."""

    def deal(self):
        with nogil:
            self.deal_all()

    def play(self, bint dealt):
        with nogil:
            self.play_all(dealt)

    cdef int deal_all(self) except -1 nogil:
        """Deal for the first clicks among the actions. No game shows any change yet."""
        cdef Py_ssize_t j
        for j in range(self.first, self.last):
            if is_new(self.games, j) and not self.games.restarting[j]:
                deal_slot(self.games, self.dealer, j)
                self.dealer.count_deal()
        return 0

    cdef int play_all(self, bint dealt) except -1 nogil:
        """Restart the slots that are marked for it, and carry out the actions in the others."""
        cdef Games games = self.games[0]  # a copy, which the writes to the views cannot alias
        cdef Py_ssize_t first = self.first, count
        cdef Py_ssize_t each = observation_size(games.cells, games.as_planes)
        while first < self.last:
            count = min(self.last - first, <Py_ssize_t>BLOCK)
            play_block(&games, self.dealer, self.flood, first, count, dealt)
            if games.observed:  # now, while the block is in the cache
                observe(games.views + first * games.cells, count, games.cells, games.as_planes,
                        games.observed + first * each)
            first += count
        return 0


cdef inline int play_block(const Games* games, Dealer dealer, Flood flood, Py_ssize_t first,
                           int count, bint dealt) except -1 nogil:
    """Sort the slots by what they need, then do one kind of work at a time.

    What a slot needs is as good as random, so a branch for each would often be mispredicted.
    """
    cdef word restarts = 0, new = 0, clicks = 0, hits = 0, deals
    cdef Py_ssize_t j
    cdef int k
    for k in range(count):
        j = first + k
        ensure(0 <= games.actions[j] < games.cells)
        games.opened[j] = 0
        restarts |= bit(k) * (games.restarting[j] != 0)
        new |= bit(k) * is_new(games, j)
        clicks |= bit(k) * (
            is_playing(games, j) & (games.views[j * games.cells + games.actions[j]] == HIDDEN)
        )
    clicks &= ~restarts
    deals = 0 if dealt else clicks & new
    while restarts:
        restart_slot(games, first + lowest(restarts))
        restarts = without_lowest(restarts)
    while deals:
        deal_slot(games, dealer, first + lowest(deals))
        deals = without_lowest(deals)
    # These reads often miss the cache. In a loop without branches, the CPU overlaps the misses.
    for k in range(count):
        j = first + k
        hits |= bit(k) * (games.layouts[j * games.cells + games.actions[j]] != 0)
    click_slots(games, flood, first, clicks & hits)
    return click_slots(games, flood, first, clicks & ~hits)


cdef inline int click_slots(const Games* games, Flood flood, Py_ssize_t first,
                            word slots) except -1 nogil:
    while slots:
        click_slot(games, flood, first + lowest(slots))
        slots = without_lowest(slots)
    return 0


cdef inline Cell clicked(const Games* games, Py_ssize_t j) noexcept nogil:
    cdef unsigned int action = games.actions[j], cols = games.cols
    return Cell(action // cols, action % cols)


cdef inline int deal_slot(const Games* games, Dealer dealer, Py_ssize_t j) except -1 nogil:
    ensure(is_new(games, j))
    return dealer.deal(games.seeds[j], games.indices[j], clicked(games, j),
                       games.layouts + j * games.cells)


cdef inline int click_slot(const Games* games, Flood flood, Py_ssize_t j) except -1 nogil:
    cdef Progress progress = Progress(games.safe_left[j], PLAYING)
    cdef Grid grid = game_grid(
        games.layouts + j * games.cells, games.views + j * games.cells, games.rows, games.cols
    )
    games.opened[j] = click_game(&grid, &progress, flood, clicked(games, j), NULL)
    games.safe_left[j] = progress.safe_left
    games.won[j], games.lost[j] = progress.status == WON, progress.status == LOST
    ensure(progress.safe_left >= 0 and not is_new(games, j))
    return 0
