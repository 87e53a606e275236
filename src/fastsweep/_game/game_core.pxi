"""The moves of one game, and undo. `Game` adds saving and drawing to this.

Each call is a critical section. That is not enough for a move, since another call can get in
wherever Python code runs or the GIL is released. So a move also takes the game's `CallLock`. A read
allocates its result first, since allocating can run Python code, and then checks that the lock is
free.

If Ctrl-C arrived during a move, Python would raise just after the call, with the move already made.
So a move ends by running any pending signal handlers itself, and is undone if one of them raises.
"""

cimport cython
cimport numpy as cnp
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int8_t, uint64_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from fastsweep._core.counts cimport count_mines
from fastsweep._core.kernel cimport NOBODY, CallLock, refuse, release_lock, take_lock
from fastsweep._core.runtime cimport ensure, resized, room, zeroed
from fastsweep._deal.kernel cimport CHANCE, Dealer, Guess, GuessRule, guess_rule, is_plain, redraw
from fastsweep._flood.kernel cimport Grid
from fastsweep._flood.log cimport log_room
from fastsweep._game.check_view cimport check_view
from fastsweep._game.click cimport LOST, PLAYING, Progress, click_game, game_grid
from fastsweep._model.cell cimport Cell, parse_cell
from fastsweep._model.kernel cimport checked_layout, checked_view, rectangular, within
from fastsweep._model.prior cimport Prior
from fastsweep._model.view cimport FLAG, HIDDEN
from fastsweep._solver.kernel cimport Workspace, borrow, give_back

import numpy as np

from fastsweep._model.attributes import attributes_of, set_attributes
from fastsweep._model.errors import GameOver
from fastsweep._model.integers import checked_index, checked_seed
from fastsweep._model.level import Level
from fastsweep._model.limits import LEVEL_LIMIT

cdef tuple STATUSES = ("playing", "won", "lost")  # by `Progress.status`
cdef tuple KINDS = ("reveal", "flag", "chord")    # by `Kind`
cdef object new_tuple = tuple.__new__

cdef enum:
    # Up to this many cells, a deal is too short to be worth releasing the GIL for.
    QUICK_DEAL = 1 << 14
    BLOCK_CELLS = 9  # a cell and its neighbours


cdef class GameCore:
    # In this form, the docstring gives `Game` its signature in `help` and `inspect`.
    """GameCore(level, *, first_click="safe", no_guess=False, difficulty=None, guesses="chance", \
seed=None, index=0)\n--\n\n"""

    cdef readonly object level
    cdef readonly object seed  # None for a layout that was given
    cdef readonly str first_click
    cdef readonly bint no_guess
    cdef readonly str difficulty
    cdef readonly str guesses
    cdef readonly uint64_t index
    cdef GuessRule rule  # the same as `guesses`
    cdef Py_ssize_t rows, cols
    cdef Dealer dealer  # made for this game alone; None once used, and in a copy
    cdef bytes mines    # None until dealt; copies share it
    cdef tuple dealt_for  # the first click, which undo does not forget; None if there was no deal
    cdef tuple earlier  # for each move that moved mines: its number from 1, and `mines` before it
    cdef uint8_t* proven  # for `Guess`; NULL until it is needed
    cdef int8_t* cells
    cdef Progress progress
    cdef History history
    cdef CallLock lock
    cdef size_t begun   # how many moves and undos have begun
    cdef object __weakref__

    def __init__(self, level, *, first_click="safe", no_guess=False, difficulty=None,
                 guesses="chance", seed=None, index=0):
        cdef Dealer dealer = Dealer.__new__(
            Dealer, level, first_click, no_guess, difficulty, guesses
        )
        dealer.radius(Cell(0, 0))  # an opening that does not fit in a corner fits nowhere
        seed = checked_seed(seed)
        if type(index) is not int or index != 0:
            index = checked_index(index)
        with cython.critical_section(self):
            if self.cells:
                raise RuntimeError("a game cannot be set up twice; make a new one")
            self.cells = <int8_t*>resized(NULL, dealer.cells, 1)
            memset(self.cells, HIDDEN, dealer.cells)
            self.dealer, self.level, self.seed, self.index = dealer, dealer.level, seed, index
            self.first_click, self.no_guess = dealer.first_click, dealer.no_guess
            self.difficulty, self.rows, self.cols = dealer.difficulty, dealer.rows, dealer.cols
            self.guesses, self.rule, self.earlier = dealer.guesses, dealer.guess_rule, ()
            self.progress = Progress(dealer.cells - dealer.mines, PLAYING)

    def __dealloc__(self):
        free(self.cells)
        free(self.proven)
        free_history(&self.history)

    @property
    def status(self):
        """One of "playing", "won" and "lost"."""
        with cython.critical_section(self):
            return STATUSES[self.progress.status]

    @property
    def view(self):
        """What the player sees, as a new array."""
        cdef cnp.ndarray view
        with cython.critical_section(self):
            view = self.new_grid(cnp.NPY_INT8)
            memcpy(view.data, self.cells, self.rows * self.cols)
        return view

    @property
    def layout(self):
        """Where the mines are, as a new array, or None before the deal."""
        cdef cnp.ndarray layout
        with cython.critical_section(self):
            if self.mines is None:
                return None
            layout = self.new_grid(cnp.NPY_BOOL)
            if self.mines is None:  # a failed first click took its deal back meanwhile
                return None
            memcpy(layout.data, PyBytes_AS_STRING(self.mines), self.rows * self.cols)
        return layout

    @property
    def moves(self):
        """The moves that `undo` can take back, as ((kind, cell), ...), oldest first."""
        return (<GameCore>GameCore.copy(self)).listed_moves()

    @property
    def flags(self):
        """Where the flags are, as a new mask. Unlike `view`, it keeps them all after a loss."""
        return self.flag_mask()

    @property
    def mines_left(self):
        """The mines less the flags, as on a game's counter. Too many flags make it negative."""
        flags = int(np.count_nonzero(self.flag_mask()))
        return self.level.mines - flags

    def __getitem__(self, cell):
        cdef Cell at
        with cython.critical_section(self):
            parse_cell(cell, self.rows, self.cols, &at)
            return self.cells[at.row * self.cols + at.col]

    def reveal(self, cell):
        """Open a hidden cell, and flood from a blank. The first reveal deals the mines.

        Parameters
        ----------
        cell : (row, col)
            A flagged or open cell is left as it is.

        Returns
        -------
        ndarray of int, shape (k, 2)
            The cells that changed. After a loss, they are all the mines.

        Raises
        ------
        GameOver
            If the game is won or lost.
        BudgetExceeded
            If the rule for `guesses` needs a count that is too hard.

        Examples
        --------
        >>> game = fs.Game.from_layout([[0, 0, 1, 0]])
        >>> game.reveal((0, 0)).tolist()
        [[0, 0], [0, 1]]
        >>> print(game)
        . 1 # #
        """
        return self.play(REVEAL, cell)

    def flag(self, cell):
        """Put a flag on a hidden cell, or take it off.

        Parameters
        ----------
        cell : (row, col)
            An open cell is left as it is.

        Returns
        -------
        ndarray of int, shape (k, 2)
            The cell, if it changed.

        Raises
        ------
        GameOver
            If the game is won or lost.

        Examples
        --------
        >>> game = fs.Game("beginner")
        >>> game.flag((2, 3)).tolist(), game.mines_left
        ([[2, 3]], 9)
        """
        return self.play(TOGGLE, cell)

    def chord(self, cell):
        """Reveal the hidden neighbours of a number that has as many flags round it.

        Parameters
        ----------
        cell : (row, col)
            Any other cell is left as it is. A wrong flag beside it loses the game.

        Returns
        -------
        ndarray of int, shape (k, 2)
            The cells that changed.

        Raises
        ------
        GameOver
            If the game is won or lost.
        BudgetExceeded
            As for `reveal`.

        Examples
        --------
        >>> game = fs.Game.from_layout([[1, 0, 0]], [[fs.FLAG, 1, fs.HIDDEN]])
        >>> game.chord((0, 1)).tolist(), game.status
        ([[0, 2]], 'won')
        """
        return self.play(CHORD, cell)

    def undo(self):
        """Take back the last move that changed anything, even after the end.

        The deal is not taken back. Mines that the rule for `guesses` moved return to their places.

        Returns
        -------
        ndarray of int, shape (k, 2)
            The cells that changed: none, if there is no move to take back.

        Examples
        --------
        >>> game = fs.Game.from_layout([[1, 0]])
        >>> _ = game.reveal((0, 0))
        >>> game.undo().tolist(), game.status
        ([[0, 0]], 'playing')
        """
        cdef Move last
        cdef Progress after
        cdef Py_ssize_t length
        cdef size_t begun
        with cython.critical_section(self):
            self.check_idle()
            if not self.history.count:
                return no_cells()
            last = move_at(&self.history, self.history.count - 1)[0]
            after, length = self.progress, self.history.log.length
            mines, earlier, begun = self.mines, self.earlier, self.begin()
            try:
                changed = self.changed_since(last.logged)
                mines_before, earlier_before = mines, earlier
                last_moved = len(earlier) - 1
                if earlier and earlier[last_moved][0] == self.history.count:
                    mines_before, earlier_before = earlier[last_moved][1], earlier[:last_moved]
                keep_shown(&self.history, last.logged, self.cells)
                self.go_back(&last)
                self.history.count -= 1
                self.mines, self.earlier = mines_before, earlier_before
                self.forget_proofs()
            finally:
                release_lock(&self.lock)
            try:
                PyErr_CheckSignals()
            except BaseException:
                if self.begun == begun:
                    show_again(&self.history, length, self.cells)
                    self.progress, self.mines, self.earlier = after, mines, earlier
                    self.history.count += 1
                raise
        return changed

    def copy(self):
        """Return an independent game in the same state, with the same moves to undo.

        Returns
        -------
        Game

        Examples
        --------
        >>> game = fs.Game.from_layout([[1, 0]])
        >>> trial = game.copy()
        >>> _ = trial.reveal((0, 0))
        >>> trial.status, game.status
        ('lost', 'playing')
        """
        cdef GameCore twin = GameCore.__new__(type(self))
        with cython.critical_section(self):
            self.check_idle()
            twin.cells = <int8_t*>resized(NULL, self.rows * self.cols, 1)
            memcpy(twin.cells, self.cells, self.rows * self.cols)
            copy_history(&twin.history, &self.history)
            twin.level, twin.seed, twin.index = self.level, self.seed, self.index
            twin.first_click, twin.no_guess = self.first_click, self.no_guess
            twin.difficulty, twin.rows, twin.cols = self.difficulty, self.rows, self.cols
            twin.guesses, twin.rule, twin.earlier = self.guesses, self.rule, self.earlier
            twin.mines, twin.dealt_for, twin.progress = self.mines, self.dealt_for, self.progress
        if type(self).__base__ is not GameCore:  # a subclass of Game
            set_attributes(twin, attributes_of(self))
        return twin

    def _record(self):
        """All that a saved game holds, in the order of `saved.Record`."""
        cdef GameCore game = GameCore.copy(self)
        moves = [(kind, *cell) for kind, cell in game.listed_moves()]
        if game.history.count:
            game.go_back(move_at(&game.history, 0))
        layout, start = GameCore.layout.__get__(game), GameCore.view.__get__(game)
        settings = game.level, game.first_click, game.no_guess, game.difficulty
        dealt_for = None if layout is None else game.dealt_for
        past = layout, dealt_for, start, moves, game.earlier
        return (*settings, game.guesses, game.seed, game.index, *past)

    def _set_rule(self, guesses, tuple earlier not None):
        """Have the moves from now on follow this rule. `earlier` must fit the moves so far."""
        cdef GuessRule rule = <GuessRule>guess_rule(guesses, self.rows, self.cols)
        guesses = str.__str__(guesses)
        with cython.critical_section(self):
            self.check_idle()
            self.guesses, self.rule, self.earlier = guesses, rule, earlier

    def _lay(self, layout, view, seed, tuple dealt_for):
        """Give a game that has had no move its layout and view. It need not have been set up."""
        cdef cnp.ndarray given = checked_layout(within(LEVEL_LIMIT, "layout", layout))
        cdef Py_ssize_t rows = given.shape[0], cols = given.shape[1]
        cdef bytes mines = PyBytes_FromStringAndSize(given.data, rows * cols)
        cdef Py_ssize_t count = count_mines(<uint8_t*>mines, rows * cols)
        cdef Progress progress = Progress(rows * cols - count, PLAYING)
        level = level_of(rows, cols, count)
        cdef int8_t* cells = <int8_t*>resized(NULL, rows * cols, 1)
        try:
            if view is None:
                memset(cells, HIDDEN, rows * cols)
            else:
                given = rectangular("view", view)
                if cnp.PyArray_SIZE(given) <= rows * cols or given.ndim != 2:
                    given = checked_view(given)
                if given.shape[0] != rows or given.shape[1] != cols:
                    raise ValueError(
                        f"the view has shape {np.shape(given)} and the layout {(rows, cols)}"
                    )
                check_view(<uint8_t*>mines, <int8_t*>given.data, rows, cols, <uint8_t*>cells,
                           &progress)
                memcpy(cells, given.data, rows * cols)
            with cython.critical_section(self):
                if not self.cells:
                    self.level, self.first_click, self.rows, self.cols = level, "safe", rows, cols
                    self.guesses, self.earlier = "chance", ()
                elif self.rows != rows or self.cols != cols or self.history.count:
                    raise ValueError("the layout and view do not belong to this game")
                else:
                    self.check_idle()
                self.cells, cells = cells, self.cells
                self.mines, self.seed, self.progress, self.dealer = mines, seed, progress, None
                self.dealt_for = dealt_for
                self.forget_proofs()
                self.begun += 1
        finally:
            free(cells)

    @cython.final
    cdef inline int check_idle(self) except -1:
        if self.lock.thread != NOBODY:
            refuse(&self.lock, "game", "move")
        if not self.cells:
            raise RuntimeError("this game was never set up: its __init__ did not run")
        return 0

    @cython.final
    cdef inline size_t begin(self) noexcept:
        """Lock the game. While `begun` stays what this returns, no other call has changed it."""
        take_lock(&self.lock)
        self.begun += 1
        return self.begun

    @cython.final
    cdef object play(self, Kind kind, object cell):
        cdef Move move
        cdef bytes mines
        cdef Py_ssize_t count
        cdef size_t begun
        with cython.critical_section(self):
            parse_cell(cell, self.rows, self.cols, &move.cell)
            self.check_idle()
            if self.progress.status != PLAYING:
                status = STATUSES[self.progress.status]
                raise GameOver(f"the game is {status}; undo a move or start a new game")
            move.kind, move.logged, move.before = kind, self.history.log.length, self.progress
            room(&self.history.moves, self.history.count + 1, sizeof(Move))
            mines, earlier = self.mines, self.earlier
            count, begun = self.history.count, self.begin()
            try:
                changed = self.make(&move)
                PyErr_CheckSignals()
            except BaseException:
                if self.begun == begun:
                    self.go_back(&move)
                    self.history.count = count
                    release_lock(&self.lock)
                    # Forget the deal of a failed first click: the next may be on another cell.
                    self.mines, self.earlier = mines, earlier
                raise
        return changed

    @cython.final
    cdef inline object make(self, const Move* move):
        """Make a move on a locked game. Unless that fails, record it and release the lock."""
        if move.kind == TOGGLE:
            self.toggle(move.cell.row * self.cols + move.cell.col)
        elif move.kind == REVEAL:
            self.reveal_cell(move.cell)
        else:
            self.click_neighbours(move.cell)
        changed = self.changed_since(move.logged)
        if self.history.log.length > move.logged:
            move_at(&self.history, self.history.count)[0] = move[0]
            self.history.count += 1
        release_lock(&self.lock)
        return changed

    @cython.final
    cdef int toggle(self, Py_ssize_t i) except -1:
        cdef bint flagged = self.cells[i] == FLAG
        if flagged or self.cells[i] == HIDDEN:
            log_room(&self.history.log, 1)[0] = ~i if flagged else i
            self.history.log.length += 1
            self.cells[i] = HIDDEN if flagged else FLAG
        return 0

    @cython.final
    cdef inline int reveal_cell(self, Cell cell) except -1:
        if self.cells[cell.row * self.cols + cell.col] != HIDDEN:
            return 0
        if self.mines is None:
            self.deal(cell)
        if self.rule != CHANCE:
            self.decide_guess(&cell, 1)
        return self.click(cell)

    @cython.final
    cdef int click_neighbours(self, Cell centre) except -1:
        cdef Cell near[BLOCK_CELLS]
        cdef Py_ssize_t row, col
        cdef int n = 0, flags = 0, i
        for row in range(max(centre.row - 1, 0), min(centre.row + 2, self.rows)):
            for col in range(max(centre.col - 1, 0), min(centre.col + 2, self.cols)):
                flags += self.cells[row * self.cols + col] == FLAG
                near[n] = Cell(row, col)
                n += self.cells[row * self.cols + col] == HIDDEN
        if flags != self.cells[centre.row * self.cols + centre.col]:
            return 0
        ensure(self.mines is not None)  # the centre is open
        if self.rule != CHANCE:
            self.decide_guess(near, n)
        # The safe cells first, since a mine ends the game.
        for i in range(n):
            if not self.mines[near[i].row * self.cols + near[i].col]:
                self.click(near[i])
        for i in range(n):
            self.click(near[i])
        return 0

    @cython.final
    cdef int click(self, Cell cell) except -1:
        cdef Grid grid = game_grid(<uint8_t*>self.mines, self.cells, self.rows, self.cols)
        click_game(&grid, &self.progress, None, cell, &self.history.log)
        ensure(self.progress.safe_left >= 0)
        return 0

    @cython.final
    cdef int decide_guess(self, const Cell* cells, int count) except -1:
        """Before these hidden cells are opened, move the mines if the rule says so."""
        cdef Guess guess
        cdef bint moved
        if not self.proven:
            self.proven = <uint8_t*>zeroed(self.rows * self.cols, 1)
        guess.rule, guess.rows, guess.cols = self.rule, self.rows, self.cols
        guess.mines, guess.safe_left = (<tuple>self.level)[2], self.progress.safe_left
        guess.seed, guess.index = self.seed or 0, self.index  # a replay's game has no seed
        guess.cells, guess.count = cells, count
        guess.view, guess.layout, guess.proven = self.cells, <uint8_t*>self.mines, self.proven
        if is_plain(&guess):
            return 0
        cdef bytes mines = PyBytes_FromStringAndSize(NULL, self.rows * self.cols)
        cdef uint8_t* layout = <uint8_t*>PyBytes_AS_STRING(mines)
        cdef Workspace workspace = borrow(self.rows, self.cols, Prior(guess.mines, 0, 0), None)
        with nogil:
            moved = redraw(workspace, &guess, layout)
        give_back(workspace)
        if moved:
            self.earlier += ((self.history.count + 1, self.mines),)
            self.mines = mines
        return 0

    @cython.final
    cdef inline void forget_proofs(self) noexcept:
        """What was proved from a view need not hold for an earlier one."""
        free(self.proven)
        self.proven = NULL

    @cython.final
    cdef int deal(self, Cell click) except -1:
        cdef Dealer dealer = self.dealer or Dealer(
            self.level, self.first_click, self.no_guess, self.difficulty
        )
        cdef bytes mines = PyBytes_FromStringAndSize(NULL, dealer.cells)
        cdef uint8_t* layout = <uint8_t*>PyBytes_AS_STRING(mines)
        cdef uint64_t seed = self.seed
        self.dealt_for = click.row, click.col
        if self.no_guess or dealer.cells > QUICK_DEAL:
            with nogil:
                dealer.deal(seed, self.index, click, layout)
        else:
            dealer.deal(seed, self.index, click, layout)
        self.mines, self.dealer = mines, None
        return 0

    @cython.final
    cdef inline void go_back(self, const Move* move) noexcept:
        """Return to the position before a move."""
        take_back(&self.history, move.logged, self.cells)
        self.progress = move.before

    @cython.final
    cdef inline object changed_since(self, Py_ssize_t logged):
        ensure(self.lock.thread != NOBODY)  # or the log might grow after it was measured
        cdef cnp.npy_intp[2] shape = [self.history.log.length - logged, 2]
        cdef cnp.ndarray changed = cnp.PyArray_SimpleNew(2, shape, cnp.NPY_INTP)
        list_cells(&self.history, logged, self.cols, <Py_ssize_t*>changed.data)
        return changed

    @cython.final
    cdef inline cnp.ndarray new_grid(self, int dtype):
        """A new array of the board's shape. The game is idle on return, so fill it in at once."""
        self.check_idle()
        cdef cnp.npy_intp[2] shape = [self.rows, self.cols]
        cdef cnp.ndarray array = cnp.PyArray_SimpleNew(2, shape, dtype)
        self.check_idle()
        return array

    @cython.final
    cdef cnp.ndarray flag_mask(self):
        cdef cnp.ndarray flags
        cdef const History* history = &self.history
        cdef const int8_t* view
        cdef char* mask
        cdef Py_ssize_t i
        with cython.critical_section(self):
            flags = self.new_grid(cnp.NPY_BOOL)
            mask, view = flags.data, self.cells
            for i in range(self.rows * self.cols):
                mask[i] = view[i] == FLAG
            if self.progress.status == LOST and history.count:
                for i in range(move_at(history, history.count - 1).logged, history.log.length):
                    mask[logged_cell(history, i)] = was_flagged(history, i)
        return flags

    @cython.final
    cdef tuple listed_moves(self):
        """Call this on a copy: making a tuple can run Python code, which might make a move."""
        cdef Move* moves = move_at(&self.history, 0) if self.history.count else NULL
        cdef Py_ssize_t i
        return tuple([
            (KINDS[<int>moves[i].kind], (moves[i].cell.row, moves[i].cell.col))
            for i in range(self.history.count)
        ])


cdef object no_cells():
    cdef cnp.npy_intp[2] shape = [0, 2]
    return cnp.PyArray_SimpleNew(2, shape, cnp.NPY_INTP)


cdef object level_of(Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t mines):
    """The level of a layout. `Level` is slow, so it is called only to raise its errors."""
    if mines < rows * cols:
        return new_tuple(Level, (rows, cols, mines))
    return Level(rows, cols, mines)
