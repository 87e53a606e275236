# cython: boundscheck=True
"""A click on a board made of Python objects: lists of letters, row strings, object arrays.

The time goes into touching objects. Python keeps one object for each one-letter string, so nearly
every cell is told by its address alone; any other is compared with `==`.

`==` and `__del__` can run any code, and that code can change the board. So a pointer into a list
is never kept across either, and indexing in this module is always bounds-checked.
"""

cimport cython
cimport numpy as cnp
from cpython.list cimport PyList_GET_ITEM
from cpython.object cimport PyObject
from cpython.ref cimport Py_DECREF, Py_INCREF, Py_REFCNT
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.stdint cimport uint8_t
from libc.stdlib cimport free
from libc.string cimport memset

from fastsweep._core.bits cimport bit, first, lowest, without_lowest, word
from fastsweep._core.cell cimport Cell, check_case, parse_cell
from fastsweep._core.flood cimport Flood, borrow, give_back
from fastsweep._core.runtime cimport resized
from fastsweep._core.simd cimport vector
from fastsweep._core.tile cimport TILE_COLS, TILE_ROWS, Stroke, Tile, find_strokes

from collections.abc import MutableSequence, Sequence

cnp.import_array()

cdef str MINE = chr(ord("M")), EMPTY = chr(ord("E")), HIT = chr(ord("X"))
cdef tuple SHOWN = tuple("B12345678")  # by count


cdef int click_lists(object board, object click) except -1:
    cdef Py_ssize_t rows = count_rows(board)
    cdef Py_ssize_t cols = count_cols(board)
    cdef Cell cell
    parse_cell(click, rows, cols, &cell)

    row = checked_row(board, cell.row, cols)
    above = checked_row(board, cell.row - 1, cols) if cell.row else None
    below = checked_row(board, cell.row + 1, cols) if cell.row + 1 < rows else None
    if above is row or below is row or (above is below and above is not None):
        check_distinct(board, max(cell.row - 1, 0), min(cell.row + 2, rows))

    clicked = row[cell.col]
    if clicked is not EMPTY:
        check_clicked(clicked, cell)
        if is_letter(clicked, MINE):
            return write_cell(board, row, cell, HIT)
        if not is_letter(clicked, EMPTY):
            return 0

    cdef int count = (
        mines_beside(above, cell.col, cols)
        + mines_beside(row, cell.col, cols)
        + mines_beside(below, cell.col, cols)
    )
    if count:
        return write_cell(board, row, cell, SHOWN[count])
    return (<Opening>Opening.__new__(Opening, board, rows, cols)).open(cell)


cdef inline Py_ssize_t length(object sequence) except -1:
    return len(<list>sequence) if type(sequence) is list else len(sequence)


cdef inline Py_ssize_t count_rows(object board) except -1:
    if type(board) is not list and not cnp.PyArray_Check(board):
        if isinstance(board, (str, bytes)) or not isinstance(board, Sequence):
            raise TypeError(f"a board is a list of rows or an array, not {type(board).__name__}")
    cdef Py_ssize_t rows = length(board)
    if rows == 0:
        raise ValueError("the board is empty")
    return rows


cdef inline Py_ssize_t count_cols(object board) except -1:
    row = board[0]
    if type(row) is not list:
        check_row_type(board, row, 0)
    cdef Py_ssize_t cols = length(row)
    if cols == 0:
        raise ValueError("the board is empty: row 0 has no cells")
    return cols


cdef inline object checked_row(object board, Py_ssize_t r, Py_ssize_t cols):
    row = board[r]
    if not is_plain(row, cols):
        check_row(board, row, r, cols)
    return row


cdef int check_row(object board, object row, Py_ssize_t r, Py_ssize_t cols) except -1:
    check_row_type(board, row, r)
    if len(row) != cols:
        raise ValueError(f"the board is ragged: row {r} has {len(row)} cells and row 0 has {cols}")
    return 0


cdef inline bint is_plain(object row, Py_ssize_t cols) noexcept:
    """Whether the row's cells can be reached by pointer, until Python code next runs."""
    return type(row) is list and len(<list>row) == cols


cdef int check_row_type(object board, object row, Py_ssize_t r) except -1:
    if isinstance(row, str):
        if type(board) is not list and not isinstance(board, MutableSequence):
            raise TypeError(
                f"the board is an immutable {type(board).__name__} of strings, and a click "
                "changes it in place; pass list(board)"
            )
    elif cnp.PyArray_Check(row):
        if row.ndim != 1 or row.dtype.kind not in "OU" or not row.flags.writeable:
            raise TypeError(f"row {r} must be a writeable, one-dimensional array of strings")
    elif not isinstance(row, MutableSequence):
        raise TypeError(
            f"row {r} is of type {type(row).__name__}, which a click cannot change in place; "
            "rows are lists or strings"
        )
    return 0


cdef int check_distinct(object board, Py_ssize_t start, Py_ssize_t stop) except -1:
    """Refuse a list that stands in the board twice among these rows."""
    cdef dict seen = None
    cdef Py_ssize_t r
    for r in range(start, stop):
        row = board[r]
        # With one reference here and one in the board, a row has no second place in it.
        if Py_REFCNT(row) <= 2 or isinstance(row, str):
            continue
        if seen is None:
            seen = {}
        earlier = seen.setdefault(<size_t><PyObject*>row, (r, row))[0]
        if earlier != r:
            raise ValueError(
                f"rows {earlier} and {r} are the same list object; "
                'build the board with [["E"] * cols for _ in range(rows)]'
            )
    return 0


cdef int check_clicked(object clicked, Cell cell) except -1:
    if isinstance(clicked, str) and len(<str>clicked) == 1:
        return check_case((<str>clicked)[0], cell)
    raise (ValueError if isinstance(clicked, str) else TypeError)(
        f"cell ({cell.row}, {cell.col}) is {clicked!r:.40}, not a one-letter string"
    )


cdef inline bint is_letter(object cell, str letter) except -1:
    if cell is letter:
        return True
    if type(cell) is str:
        return len(<str>cell) == 1 and (<str>cell)[0] == letter[0]
    return cell == letter


cdef inline int mines_beside(object row, Py_ssize_t col, Py_ssize_t cols) except -1:
    """The mines in this row from column col - 1 to col + 1."""
    cdef Py_ssize_t c
    cdef int count = 0
    if row is not None:
        for c in range(max(col - 1, 0), min(col + 2, cols)):
            if not is_plain(row, cols) or PyList_GET_ITEM(row, c) != <PyObject*>EMPTY:
                count += is_letter(row[c], MINE)
    return count


cdef inline int write_cell(object board, object row, Cell cell, object letter) except -1:
    if isinstance(row, str):
        board[cell.row] = row[:cell.col] + letter + row[cell.col + 1:]
    else:
        row[cell.col] = letter
    return 0


cdef int read_tile(void* opening, Tile* tile) except -1 nogil:
    with gil:
        return (<Opening>opening).read(tile)


@cython.final
@cython.freelist(4)
cdef class Opening:
    """One flood. It reads and checks all that it needs before it writes the first cell."""

    cdef object board
    cdef Py_ssize_t rows, cols
    cdef Py_ssize_t top, bottom  # the rows read so far
    cdef Tile* tiles             # in the order they were read
    cdef Py_ssize_t count, capacity
    cdef dict strings            # the row strings that change, as lists, by row

    def __cinit__(self, board, Py_ssize_t rows, Py_ssize_t cols):
        self.board, self.rows, self.cols, self.top = board, rows, cols, rows

    def __dealloc__(self):
        free(self.tiles)

    cdef int open(self, Cell click) except -1:
        cdef Flood flood = borrow()
        cdef Py_ssize_t i
        flood.begin(self.rows, self.cols, read_tile, <void*>self)
        flood.spread_from(click.row, click.col)
        check_distinct(self.board, self.top, self.bottom)
        for i in range(self.top, self.bottom):
            checked_row(self.board, i, self.cols)  # again, since `==` may have changed it
        for i in range(self.count):
            self.write(self.tiles + i, flood.result(i, self.tiles + i))
        if self.strings:
            for r, letters in self.strings.items():
                self.board[r] = "".join(letters)
        return give_back(flood)

    cdef int read(self, Tile* tile) except -1:
        cdef Py_ssize_t start = max(tile.top - 1, 0)
        cdef Py_ssize_t stop = min(tile.top + tile.height + 1, self.rows)
        cdef Py_ssize_t r
        tile.mines[0] = tile.mines[tile.height + 1] = 0
        memset(tile.flanks, 0, sizeof(tile.flanks))
        for r in range(start, stop):
            self.read_row(checked_row(self.board, r, self.cols), tile, r - tile.top)
        self.top, self.bottom = min(self.top, start), max(self.bottom, stop)
        if self.count == self.capacity:
            self.tiles = <Tile*>resized(self.tiles, 2 * self.capacity + 1, sizeof(Tile))
            self.capacity = 2 * self.capacity + 1
        self.tiles[self.count] = tile[0]
        self.count += 1
        return 0

    cdef inline int read_row(self, object row, Tile* tile, int r) except -1:
        cdef word[2] found = [0, 0]
        if is_plain(row, self.cols):
            vector.pack_pointers(PySequence_Fast_ITEMS(row) + tile.left, tile.width,
                                 <void*>MINE, <void*>EMPTY, found)
        cdef word mines = found[0], empty = found[1]
        cdef word others = first(tile.width) & ~(mines | empty)
        while others:
            cell = row[tile.left + lowest(others)]
            if is_letter(cell, MINE):
                mines |= bit(lowest(others))
            elif is_letter(cell, EMPTY):
                empty |= bit(lowest(others))
            others = without_lowest(others)
        tile.mines[r + 1], tile.hidden[r + 1] = mines, empty
        if tile.left and is_letter(row[tile.left - 1], MINE):
            tile.flanks[r + 1] |= bit(0)
        if tile.left + tile.width < self.cols and is_letter(row[tile.left + TILE_COLS], MINE):
            tile.flanks[r + 1] |= bit(TILE_COLS - 1)
        return 0

    cdef int write(self, const Tile* tile, const word* reached) except -1:
        cdef Stroke strokes[TILE_ROWS]
        cdef uint8_t counts[TILE_ROWS * TILE_COLS]
        cdef int r
        find_strokes(tile, reached, strokes)
        memset(counts, 0, sizeof(counts))
        vector.paint(counts, TILE_COLS, tile.height, TILE_COLS, strokes, 0, 0)
        for r in range(tile.height):
            if strokes[r].cells:
                self.write_row(tile.top + r, tile.left, strokes[r].cells, counts + r * TILE_COLS)
        return 0

    cdef inline int write_row(self, Py_ssize_t r, Py_ssize_t left, word rest,
                              const uint8_t* counts) except -1:
        cdef PyObject** shown = PySequence_Fast_ITEMS(SHOWN)
        cdef PyObject* empty = <PyObject*>EMPTY
        cdef PyObject** cells
        cdef PyObject* letter
        row = self.board[r]
        if isinstance(row, str):
            row = self.letters_of(r, row)
        if is_plain(row, self.cols):
            cells = PySequence_Fast_ITEMS(row) + left
            # This module holds EMPTY, so dropping a reference to it runs no code.
            while rest and cells[lowest(rest)] == empty:
                letter = shown[counts[lowest(rest)]]
                cells[lowest(rest)] = letter
                Py_INCREF(<object>letter)
                Py_DECREF(<object>empty)
                rest = without_lowest(rest)
        while rest:
            row[left + lowest(rest)] = SHOWN[counts[lowest(rest)]]
            rest = without_lowest(rest)
        return 0

    cdef list letters_of(self, Py_ssize_t r, object row):
        if self.strings is None:
            self.strings = {}
        if r not in self.strings:
            self.strings[r] = list(row)
        return self.strings[r]
