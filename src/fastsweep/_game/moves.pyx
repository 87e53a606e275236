"""The moves of one game, and their undoing. `Game` adds files and pictures to this."""

cimport numpy as cnp
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport int8_t, int32_t, uint8_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from fastsweep._core.runtime cimport Buffer, resized, room
from fastsweep._deal.dealer cimport Dealer
from fastsweep._flood.flood cimport Flood, borrow, give_back
from fastsweep._flood.grid cimport Grid
from fastsweep._game.field cimport LOST, PLAYING, WON, Log, Progress, click_field, field, log_room
from fastsweep._model.cell cimport Cell, parse_cell
from fastsweep._model.view cimport FLAG, HIDDEN

import numpy as np

from fastsweep._model.errors import GameOver
from fastsweep._model.seeds import checked_index, checked_seed

cnp.import_array()

cdef tuple STATUSES = ("playing", "won", "lost")
cdef tuple KINDS = ("reveal", "flag", "chord")

cdef enum:
    REVEAL = 0
    TOGGLE = 1
    CHORD = 2

    # Up to this many cells, a deal is too short to be worth releasing the GIL for.
    QUICK_DEAL = 1 << 14


cdef struct Move:
    int kind
    Cell cell
    Py_ssize_t logged  # the length of the log before it
    Progress before


cdef class Moves:
    # In this form, the docstring gives `Game` its signature in `help` and `inspect`.
    """Moves(level, *, first_click="safe", no_guess=False, seed=None, index=0)\n--\n\n"""

    cdef readonly object level
    cdef readonly object seed  # None for a layout that was given
    cdef readonly str first_click
    cdef readonly bint no_guess
    cdef readonly uint64_t index
    cdef bint busy      # a move is under way, and another thread or a signal handler may call
    cdef Py_ssize_t rows, cols
    cdef Dealer dealer  # made for this game alone; None once used, and in a copy
    cdef bytes mines    # None until dealt; copies share it
    cdef int8_t* cells
    cdef Progress progress
    cdef Log log
    cdef Buffer history  # of Move
    cdef Py_ssize_t move_count
    cdef object __weakref__

    def __init__(self, level, *, first_click="safe", no_guess=False, seed=None, index=0):
        cdef Dealer dealer = Dealer.__new__(Dealer, level, first_click, no_guess)
        dealer.radius(Cell(0, 0))  # an opening that does not fit in a corner fits nowhere
        seed = checked_seed(seed)
        if type(index) is not int or index != 0:
            index = checked_index(index)
        # No Python code runs from here on, so no other call can set this game up in between.
        if self.cells:
            raise RuntimeError("a game cannot be set up twice; make a new one")
        self.cells = <int8_t*>resized(NULL, dealer.cells, 1)
        memset(self.cells, HIDDEN, dealer.cells)
        self.dealer, self.level, self.seed, self.index = dealer, dealer.level, seed, index
        self.first_click, self.no_guess = dealer.first_click, dealer.no_guess
        self.rows, self.cols = dealer.rows, dealer.cols
        self.progress = Progress(dealer.cells - dealer.mines, PLAYING)

    def __dealloc__(self):
        free(self.cells)
        free(self.log.buffer.data)
        free(self.history.data)

    @property
    def status(self):
        """One of "playing", "won" and "lost"."""
        return STATUSES[self.progress.status]

    @property
    def view(self):
        """What the player sees, as a new array."""
        return self.snapshot(self.cells, cnp.NPY_INT8)

    @property
    def layout(self):
        """Where the mines are, as a new array, or None before the deal."""
        if self.mines is None:
            return None
        return self.snapshot(PyBytes_AS_STRING(self.mines), cnp.NPY_BOOL)

    @property
    def moves(self):
        """The moves that `undo` can take back, as ((kind, cell), ...), oldest first."""
        cdef Moves still = Moves.copy(self)  # making a tuple can run Python code, which may move
        cdef Move* moves = <Move*>still.history.data
        return tuple([
            (KINDS[moves[i].kind], (moves[i].cell.row, moves[i].cell.col))
            for i in range(still.move_count)
        ])

    @property
    def flags(self):
        """Where the flags are, as a new mask. It keeps those on mines, which a loss uncovers."""
        cdef Moves before = self
        if self.progress.status == LOST:
            before = Moves.copy(self)
            Moves.undo(before)
        return before.snapshot(before.cells, cnp.NPY_INT8) == FLAG

    @property
    def mines_left(self):
        """The mines less the flags, as on a game's counter. Too many flags make it negative."""
        return self.level.mines - int(np.count_nonzero(self.flags))

    def __getitem__(self, cell):
        cdef Cell at
        parse_cell(cell, self.rows, self.cols, &at)
        return self.cells[at.row * self.cols + at.col]

    def reveal(self, cell):
        """Open a hidden cell, and return the cells that changed. The first reveal deals."""
        return self.play(REVEAL, cell)

    def flag(self, cell):
        """Put a flag on a hidden cell or take it off, and return the cells that changed."""
        return self.play(TOGGLE, cell)

    def chord(self, cell):
        """Open the hidden neighbours of an open cell that has as many flags round it as its
        number, and return the cells that changed."""
        return self.play(CHORD, cell)

    def undo(self):
        """Take back the last move that changed anything, and return the cells that changed."""
        self.check_idle()
        if not self.move_count:
            return self.changed_since(self.log.length)
        cdef Move last = (<Move*>self.history.data)[self.move_count - 1]
        changed = self.changed_since(last.logged)
        self.take_back(&last)
        self.move_count -= 1
        return changed

    def copy(self):
        """Return a game in the same state, with the same moves to undo."""
        cdef Moves twin = Moves.__new__(type(self))
        self.check_idle()
        twin.cells = <int8_t*>resized(NULL, self.rows * self.cols, 1)
        memcpy(twin.cells, self.cells, self.rows * self.cols)
        if self.move_count:
            memcpy(log_room(&twin.log, self.log.length), self.log.buffer.data,
                   self.log.length * sizeof(int32_t))
            memcpy(room(&twin.history, self.move_count, sizeof(Move)), self.history.data,
                   self.move_count * sizeof(Move))
        twin.log.length, twin.move_count = self.log.length, self.move_count
        twin.level, twin.seed, twin.index = self.level, self.seed, self.index
        twin.first_click, twin.no_guess, twin.mines = self.first_click, self.no_guess, self.mines
        twin.rows, twin.cols, twin.progress = self.rows, self.cols, self.progress
        if hasattr(self, "__dict__"):
            twin.__dict__.update(self.__dict__)
        return twin

    def _start(self):
        """The view before any move."""
        cdef Moves start = Moves.copy(self)
        if start.move_count:
            start.take_back(<Move*>start.history.data)
        return start.view

    def _lay(self, layout, view, seed):
        """Give a new game its layout and view, which the caller has checked against each other."""
        cdef bytes mines = layout.tobytes(), cells = view.tobytes()
        if not len(mines) == len(cells) == self.rows * self.cols or self.move_count:
            raise ValueError("the layout and view do not belong to this game")
        memcpy(self.cells, <char*>cells, len(cells))
        self.mines, self.seed, self.dealer = mines, seed, None
        self.progress.safe_left = np.count_nonzero(~layout & (view < 0))
        self.progress.status = (
            LOST if view.min() < FLAG else PLAYING if self.progress.safe_left else WON
        )

    cdef int check_idle(self) except -1:
        if self.busy:
            raise RuntimeError("this game is in the middle of a move; give each thread a copy")
        if not self.cells:
            raise RuntimeError("this game was never set up: its __init__ did not run")
        return 0

    cdef object play(self, int kind, object cell):
        cdef Move move
        parse_cell(cell, self.rows, self.cols, &move.cell)
        self.check_idle()
        if self.progress.status != PLAYING:
            raise GameOver(f"the game is {self.status}; undo a move or start a new game")
        move.kind, move.logged, move.before = kind, self.log.length, self.progress
        room(&self.history, self.move_count + 1, sizeof(Move))
        cdef bytes mines = self.mines
        self.busy = True
        try:
            if kind == TOGGLE:
                self.toggle(move.cell.row * self.cols + move.cell.col)
            elif kind == REVEAL:
                self.click(move.cell)
            else:
                self.click_round(move.cell)
            changed = self.changed_since(move.logged)
        except BaseException:
            # A first click that fails must not leave its deal to a first click elsewhere.
            self.take_back(&move)
            self.mines = mines
            raise
        finally:
            self.busy = False
        if self.log.length > move.logged:
            (<Move*>self.history.data)[self.move_count] = move
            self.move_count += 1
        return changed

    cdef int toggle(self, Py_ssize_t i) except -1:
        cdef bint flagged = self.cells[i] == FLAG
        if flagged or self.cells[i] == HIDDEN:
            log_room(&self.log, 1)[0] = ~i if flagged else i
            self.log.length += 1
            self.cells[i] = HIDDEN if flagged else FLAG
        return 0

    cdef int click(self, Cell cell) except -1:
        if self.cells[cell.row * self.cols + cell.col] != HIDDEN:
            return 0
        if self.mines is None:
            self.deal(cell)
        cdef Grid grid = field(<uint8_t*>self.mines, self.cells, self.rows, self.cols)
        cdef Flood flood = borrow()
        click_field(&grid, &self.progress, flood, cell, &self.log)
        return give_back(flood)

    cdef int click_round(self, Cell centre) except -1:
        cdef Cell near[9]
        cdef Py_ssize_t row, col
        cdef int n = 0, flags = 0, i
        for row in range(max(centre.row - 1, 0), min(centre.row + 2, self.rows)):
            for col in range(max(centre.col - 1, 0), min(centre.col + 2, self.cols)):
                flags += self.cells[row * self.cols + col] == FLAG
                near[n] = Cell(row, col)
                n += 1
        if flags != self.cells[centre.row * self.cols + centre.col]:
            return 0
        # The safe cells first, since a mine ends the game.
        for i in range(n):
            if not self.mines[near[i].row * self.cols + near[i].col]:
                self.click(near[i])
        for i in range(n):
            self.click(near[i])
        return 0

    cdef int deal(self, Cell click) except -1:
        cdef Dealer dealer = self.dealer or Dealer(self.level, self.first_click, self.no_guess)
        cdef bytes mines = PyBytes_FromStringAndSize(NULL, dealer.cells)
        cdef uint8_t* layout = <uint8_t*>PyBytes_AS_STRING(mines)
        cdef uint64_t seed = self.seed
        if self.no_guess or dealer.cells > QUICK_DEAL:
            with nogil:
                dealer.deal(seed, self.index, click, layout)
        else:
            dealer.deal(seed, self.index, click, layout)
        self.mines, self.dealer = mines, None
        return 0

    cdef void take_back(self, const Move* move) noexcept:
        cdef int32_t entry
        while self.log.length > move.logged:
            self.log.length -= 1
            entry = (<int32_t*>self.log.buffer.data)[self.log.length]
            self.cells[~entry if entry < 0 else entry] = FLAG if entry < 0 else HIDDEN
        self.progress = move.before

    cdef object changed_since(self, Py_ssize_t logged):
        cdef cnp.npy_intp[2] shape = [self.log.length - logged, 2]
        cdef cnp.ndarray changed = cnp.PyArray_SimpleNew(2, shape, cnp.NPY_INTP)
        cdef cnp.npy_intp* out = <cnp.npy_intp*>changed.data
        cdef const int32_t* entries = <int32_t*>self.log.buffer.data
        cdef unsigned int index, cols = self.cols
        cdef Py_ssize_t i
        for i in range(shape[0]):
            index = ~entries[logged + i] if entries[logged + i] < 0 else entries[logged + i]
            out[2 * i], out[2 * i + 1] = index // cols, index % cols
        return changed

    cdef object snapshot(self, const void* cells, int dtype):
        self.check_idle()
        cdef cnp.npy_intp[2] shape = [self.rows, self.cols]
        cdef cnp.ndarray array = cnp.PyArray_SimpleNew(2, shape, dtype)
        memcpy(array.data, cells, self.rows * self.cols)
        return array
