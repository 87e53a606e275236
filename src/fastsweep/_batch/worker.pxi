"""The loops that deal for, restart and play one thread's share of the games of a batch."""

cimport cython
from libc.string cimport memcpy

from fastsweep._core.bits cimport lowest, only_if, size, without_lowest, word
from fastsweep._core.kernel cimport Codes, Rows, flattened, vector
from fastsweep._core.runtime cimport ensure
from fastsweep._deal.kernel cimport CHANCE, LANES, Guess, Order, is_plain, redraw
from fastsweep._flood.kernel cimport Grid, mines_around
from fastsweep._game.click cimport LOST, PLAYING, WON, Progress, click_game, game_grid
from fastsweep._model.cell cimport Cell
from fastsweep._model.prior cimport Prior
from fastsweep._solver.kernel cimport Workspace, borrow, give_back

from fastsweep._model.errors import BudgetExceeded
from fastsweep._model.wording import numbered

cdef enum:
    BLOCK = 64  # games handled together, with a bit for each in a word


cdef Worker new_worker(const Games* games, Dealer dealer, Py_ssize_t first, Py_ssize_t last):
    """A worker for the slots from `first` up to `last`. The games must outlive it."""
    cdef Worker worker = Worker.__new__(Worker)
    ensure(0 <= first < last <= games.size)
    worker.games, worker.first, worker.last = games, first, last
    worker.dealer, worker.flood = dealer, Flood.__new__(Flood)
    # Make room for both sizes of tile, so that no move has to allocate.
    worker.flood.begin_large(games.rows, games.cols, NULL, NULL)
    worker.flood.begin(games.rows, games.cols, NULL, NULL)
    return worker


@cython.final
cdef class Worker:
    """Plays one thread's share of a batch. The workers' ranges of slots do not overlap."""

    def deal(self):
        """Do all of a step that may fail or take long. No game shows any change yet."""
        with nogil:
            self.deal_all()
        if self.games.rule != CHANCE:
            self.decide_all()

    def play(self, bint dealt):
        with nogil:
            self.play_all(dealt)

    cdef int deal_all(self) except -1 nogil:
        """Deal for the first clicks among the actions."""
        cdef Py_ssize_t j
        for j in range(self.first, self.last):
            if is_new(self.games, j) and not self.games.restarting[j]:
                deal_slot(self.games, self.dealer, j)
                self.dealer.count_deal()
        return 0

    cdef int decide_all(self) except -1:
        """Apply the rule for guesses. The mines that are to move wait in `redrawn`."""
        cdef const Games* games = self.games
        cdef Prior prior = Prior(self.dealer.mines, 0, 0)
        cdef Workspace workspace = borrow(games.rows, games.cols, prior, None)
        cdef Py_ssize_t j = 0
        try:
            with nogil:
                for j in range(self.first, self.last):
                    games.is_redrawn[j] = redraw_slot(games, workspace, j)
                    self.dealer.count_deal()
        except BudgetExceeded as error:
            raise numbered(error, "game", j) from None
        return give_back(workspace)

    cdef int play_all(self, bint dealt) except -1 nogil:
        """Restart the slots that are marked for it, and carry out the actions in the others."""
        cdef Games games = self.games[0]  # a copy, which the writes to the views cannot alias
        cdef Py_ssize_t first = self.first, count
        cdef Py_ssize_t each = observation_size(games.cells, games.as_planes)
        if games.rule != CHANCE:
            move_mines(&games, self.first, self.last)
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
    cdef word restarts = where(games.restarting + first, count), hits = 0, hidden = 0, new = 0
    cdef word over = where(games.won + first, count) | where(games.lost + first, count)
    cdef const int64_t* actions = games.actions + first
    cdef const int64_t* safe_left = games.safe_left + first
    cdef const int8_t* views = games.views + first * games.cells
    cdef const uint8_t* layouts = games.layouts + first * games.cells
    cdef Py_ssize_t k, cells = games.cells
    memset(games.opened + first, 0, count * sizeof(int64_t))
    for k in reversed(range(count)):
        ensure(0 <= actions[k] < cells)
        new = 2 * new + (safe_left[k] == games.safe_cells)
        hidden = 2 * hidden + (views[k * cells + actions[k]] == HIDDEN)
    cdef word clicks = hidden & ~(restarts | over)
    cdef word deals = 0 if dealt else clicks & new
    while restarts:
        restart_slot(games, first + lowest(restarts))
        restarts = without_lowest(restarts)
    deal_slots(games, dealer, first, deals)
    # These reads often miss the cache. In a loop without branches, the CPU overlaps the misses.
    for k in reversed(range(count)):
        hits = 2 * hits + (layouts[k * cells + actions[k]] != 0)
    click_slots(games, flood, first, clicks & hits)
    clicks &= ~hits
    open_numbers(games, first, &clicks)
    return click_slots(games, flood, first, clicks)


cdef inline word where(const uint8_t* flags, int count) noexcept nogil:
    """The set of those that are true."""
    cdef Rows row = Rows(flags, <uint8_t*>flags, 0, 1, 1, count, Codes(0, 0, 0, 0))
    cdef word false
    vector.pack(&row, &false, &false, 0)
    return ~false & (~<word>0 >> (BLOCK - count))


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


cdef bint redraw_slot(const Games* games, Workspace workspace, Py_ssize_t j) except -1 nogil:
    cdef Py_ssize_t board = j * games.cells
    cdef Guess guess
    if games.restarting[j] or not is_playing(games, j):
        return False
    if games.views[board + games.actions[j]] != HIDDEN:
        return False
    if is_new(games, j):
        memset(games.proven + board, False, games.cells)
    guess.rule, guess.rows, guess.cols = games.rule, games.rows, games.cols
    guess.mines, guess.safe_left = games.cells - games.safe_cells, games.safe_left[j]
    guess.seed, guess.index = games.seeds[j], games.indices[j]
    guess.view, guess.layout = games.views + board, games.layouts + board
    cdef Cell cell = clicked(games, j)
    guess.proven, guess.cells, guess.count = games.proven + board, &cell, 1
    return not is_plain(&guess) and redraw(workspace, &guess, games.redrawn + board)


cdef void move_mines(const Games* games, Py_ssize_t first, Py_ssize_t last) noexcept nogil:
    cdef Py_ssize_t j
    for j in range(first, last):
        if games.is_redrawn[j]:
            memcpy(games.layouts + j * games.cells, games.redrawn + j * games.cells, games.cells)


cdef inline int deal_slots(const Games* games, Dealer dealer, Py_ssize_t first,
                           word slots) except -1 nogil:
    cdef Order orders[LANES]
    cdef Py_ssize_t j
    cdef int k
    for _ in range(size(slots) // LANES):
        for k in range(LANES):
            j = first + lowest(slots)
            slots = without_lowest(slots)
            ensure(is_new(games, j))
            orders[k] = Order(games.seeds[j], games.indices[j], clicked(games, j),
                              games.layouts + j * games.cells)
        dealer.deal_four(orders)
    while slots:
        deal_slot(games, dealer, first + lowest(slots))
        slots = without_lowest(slots)
    return 0


cdef inline flattened open_numbers(const Games* played, Py_ssize_t first,
                                   word* slots) noexcept nogil:
    """`click_slot` for the safe cells that need no flood, without a branch. The others stay in
    `slots`."""
    cdef Games games = played[0]
    cdef Grid grid = game_grid(NULL, NULL, games.rows, games.cols)
    cdef word rest = slots[0], blanks = 0
    cdef Py_ssize_t j
    cdef Cell cell
    cdef int count
    while rest:
        j = first + lowest(rest)
        cell, grid.mines = clicked(&games, j), games.layouts + j * games.cells
        count = mines_around(&grid, cell.row, cell.col)
        games.views[j * games.cells + games.actions[j]] = count - (count == 0)  # or still HIDDEN
        games.opened[j] = 1
        games.safe_left[j] -= count != 0
        games.won[j] = games.safe_left[j] == 0
        blanks |= only_if(count == 0, rest ^ without_lowest(rest))
        rest = without_lowest(rest)
    slots[0] = blanks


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
