"""Conversions between boards, layouts and views.

The fast path takes a C-contiguous byte array, or lists, tuples and strings of ordinary letters, and
checks them as it converts. Anything else takes the slow path in irregular.py, which makes such an
array of it or finds the cell to name in the error.
"""

cimport cython
cimport numpy as cnp
from cpython.list cimport PyList_New
from cpython.object cimport PyObject, Py_SIZE
from cpython.ref cimport Py_XINCREF
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from fastsweep._core.kernel cimport Meter, for_avx2, poll, vector
from fastsweep._model.view cimport EXPLODED, HIDDEN

from numpy.typing import ArrayLike

from fastsweep._model.irregular import ALPHABET, board_codes, first_bad_letter
from fastsweep._model.types import Board, BoardLike, Layout, View

cdef extern from "Python.h":
    bint PyUnicode_CheckExact(PyObject* text)
    bint PyUnicode_IS_COMPACT_ASCII(PyObject* text)
    Py_ssize_t PyUnicode_GET_LENGTH(PyObject* text)
    uint8_t* PyUnicode_1BYTE_DATA(PyObject* text)


# What a board is turned into, as the type of its array.
cdef enum Target:
    BOARD = cnp.NPY_UINT8
    LAYOUT = cnp.NPY_BOOL
    VIEW = cnp.NPY_INT8

cdef tuple STRINGS = tuple([chr(code) for code in range(256)])

cdef enum:
    SLOTS = 512

# Python caches one object for each one-letter string, so nearly every cell can be recognised by its
# address. This is a hash table from those addresses to their letters.
cdef PyObject* STRING_AT[SLOTS]
cdef uint8_t CODE_AT[SLOTS]


cdef inline size_t slot(PyObject* cell) noexcept:
    return <size_t>cell // sizeof(void*) % SLOTS


cdef int fill_slots() except -1:
    for code in ALPHABET:
        string = STRINGS[code]
        STRING_AT[slot(<PyObject*>string)] = <PyObject*>string
        CODE_AT[slot(<PyObject*>string)] = code
    return 0


fill_slots()


def to_array(board: BoardLike) -> Board:
    """Return a board as a new array of ASCII letters, which `reveal` can click.

    Parameters
    ----------
    board : sequence of rows, or ndarray
        Any board that `updateBoard` takes, or an immutable one.

    Returns
    -------
    ndarray of uint8, shape (rows, cols)
        It is C-contiguous.

    Raises
    ------
    ValueError
        If the board is empty or ragged, or a cell is not M, E, B, X or 1 to 8.

    Examples
    --------
    >>> fs.to_array(["EM", "B1"]).tobytes()
    b'EMB1'
    """
    return converted(board, BOARD)


def to_lists(board: BoardLike) -> list[list[str]]:
    """Return a board as new lists of one-letter strings.

    Parameters
    ----------
    board : sequence of rows, or ndarray
        As for `to_array`.

    Returns
    -------
    list of list of str

    Examples
    --------
    >>> fs.to_lists(["EM", "B1"])
    [['E', 'M'], ['B', '1']]
    """
    cdef cnp.ndarray array = converted(board, BOARD)
    cdef Py_ssize_t r, cols = array.shape[1]
    cdef Meter meter = 0
    rows = []
    for r in range(array.shape[0]):
        rows.append(listed(<uint8_t*>array.data + r * cols, cols))
        poll(&meter, 4 * cols)
    return rows


def to_board(layout: ArrayLike) -> Board:
    """Return the untouched board, all `M` and `E`, that a layout stands for.

    Parameters
    ----------
    layout : array_like of bool, shape (rows, cols)
        Where the mines are. The integers 0 and 1 will do.

    Returns
    -------
    ndarray of uint8, shape (rows, cols)

    Examples
    --------
    >>> fs.to_lists(fs.to_board([[False, True]]))
    [['E', 'M']]
    """
    cdef cnp.ndarray mines = checked_layout(layout)
    cdef cnp.ndarray board = cnp.PyArray_SimpleNew(2, mines.shape, BOARD)
    cdef const uint8_t* cells = <uint8_t*>mines.data
    cdef uint8_t* letters = <uint8_t*>board.data
    cdef Py_ssize_t i
    for i in range(mines.shape[0] * mines.shape[1]):
        letters[i] = c"M" if cells[i] else c"E"
    return board


def to_layout(board: BoardLike) -> Layout:
    """Return where a board's mines are: `M`, and the `X` that was hit.

    Parameters
    ----------
    board : sequence of rows, or ndarray
        As for `to_array`.

    Returns
    -------
    ndarray of bool, shape (rows, cols)

    Examples
    --------
    >>> fs.to_layout(["EM", "X2"]).tolist()
    [[False, True], [True, False]]
    """
    return converted(board, LAYOUT)


def to_view(board: BoardLike) -> View:
    """Return what a player sees of a board: `M` and `E` are both HIDDEN, `X` is EXPLODED.

    Parameters
    ----------
    board : sequence of rows, or ndarray
        As for `to_array`.

    Returns
    -------
    ndarray of int8, shape (rows, cols)

    Examples
    --------
    >>> fs.to_view(["B1M", "B1E"]).tolist()
    [[0, 1, -1], [0, 1, -1]]
    """
    return converted(board, VIEW)


cdef list listed(const uint8_t* letters, Py_ssize_t cols):
    cdef list row = PyList_New(cols)
    cdef PyObject** cells = PySequence_Fast_ITEMS(row)
    cdef PyObject** strings = PySequence_Fast_ITEMS(STRINGS)
    cdef Py_ssize_t c
    for c in range(cols):
        cells[c] = strings[letters[c]]
        Py_XINCREF(cells[c])
    return row


cdef cnp.ndarray converted(object board, Target target):
    cdef cnp.ndarray result = None
    if is_packed_board(board):
        result = translated(<cnp.ndarray>board, target)
    elif is_plain(board):
        result = gathered(board, target)
    if result is not None:
        return result
    codes = board_codes(board)
    result = translated(codes, target)
    if result is None:
        raise first_bad_letter(board, codes)
    return result


cdef inline bint is_packed_board(object board) noexcept:
    if not cnp.PyArray_Check(board):
        return False
    cdef cnp.ndarray array = <cnp.ndarray>board
    return (
        cnp.PyArray_TYPE(array) == BOARD and cnp.PyArray_IS_C_CONTIGUOUS(array)
        and array.ndim == 2 and array.shape[0] > 0 and array.shape[1] > 0
    )


cdef cnp.ndarray translated(cnp.ndarray codes, Target target):
    """A packed board as a new array, or None if it holds something other than letters."""
    cdef cnp.ndarray result = cnp.PyArray_SimpleNew(2, codes.shape, target)
    return result if translate(codes, result, target) else None


cdef inline bint translate(cnp.ndarray codes, cnp.ndarray out, Target target) noexcept:
    cdef Py_ssize_t cells = codes.shape[0] * codes.shape[1]
    cdef bint all_letters
    if vector.avx2:
        translate_avx2(<uint8_t*>codes.data, <uint8_t*>out.data, cells, target, &all_letters)
    else:
        translate_cells(<uint8_t*>codes.data, <uint8_t*>out.data, cells, target, &all_letters)
    return all_letters


cdef for_avx2 translate_avx2(const uint8_t* codes, uint8_t* out, Py_ssize_t cells, Target target,
                             bint* all_letters) noexcept nogil:
    translate_cells(codes, out, cells, target, all_letters)


cdef inline void translate_cells(const uint8_t* codes, uint8_t* out, Py_ssize_t cells,
                                 Target target, bint* all_letters) noexcept nogil:
    """Passing the target as a constant makes the compiler write a vectorised loop for each."""
    if target == BOARD:
        all_letters[0] = translate_loop(codes, out, cells, BOARD)
    elif target == LAYOUT:
        all_letters[0] = translate_loop(codes, out, cells, LAYOUT)
    else:
        all_letters[0] = translate_loop(codes, out, cells, VIEW)


cdef inline bint translate_loop(const uint8_t* codes, uint8_t* out, Py_ssize_t cells,
                                Target target) noexcept nogil:
    cdef uint8_t code, mine, hidden, hit, number, seen, known = 0xff
    cdef Py_ssize_t i
    for i in range(cells):
        code = codes[i]
        mine, hit = mask(code, c"M"), mask(code, c"X")
        hidden = mine | mask(code, c"E")
        number = code - c"1"
        number = -<uint8_t>(number < 8)
        known &= hidden | hit | number | mask(code, c"B")
        if target == BOARD:
            out[i] = code
        elif target == LAYOUT:
            out[i] = (mine | hit) & 1
        else:
            seen = code - c"0"
            out[i] = (number & seen) | (hidden & <uint8_t>HIDDEN) | (hit & <uint8_t>EXPLODED)
    return known


cdef inline uint8_t mask(uint8_t code, uint8_t letter) noexcept nogil:
    """0xff if they are equal, else 0. A branch would stop the loop from being vectorised."""
    return -<uint8_t>(code == letter)


cdef inline bint is_plain(object sequence) noexcept:
    return type(sequence) is list or type(sequence) is tuple


cdef inline Py_ssize_t plain_length(object row) noexcept:
    """The cells of a list, a tuple or an ASCII string, and 0 for anything else."""
    if is_plain(row):
        return Py_SIZE(row)
    return PyUnicode_GET_LENGTH(<PyObject*>row) if is_ascii(<PyObject*>row) else 0


cdef inline bint is_ascii(PyObject* text) noexcept:
    return PyUnicode_CheckExact(text) and PyUnicode_IS_COMPACT_ASCII(text)


cdef cnp.ndarray gathered(object board, Target target):
    """A list or tuple of plain rows as a new array, or None if it is anything else."""
    cdef tuple rows = tuple(board)  # a copy, which no other thread can change
    cdef cnp.npy_intp[2] shape = [len(rows), plain_length(rows[0]) if rows else 0]
    cdef Meter meter = 0
    cdef Py_ssize_t r
    if not shape[1]:
        return None
    for row in rows:
        if plain_length(row) != shape[1]:
            return None
    cdef cnp.ndarray result = cnp.PyArray_SimpleNew(2, shape, target)
    for r in range(shape[0]):
        row = rows[r]
        with cython.critical_section(row):
            if not gather_row(row, <uint8_t*>result.data + r * shape[1], shape[1]):
                return None
        poll(&meter, shape[1])
    return result if translate(result, result, target) else None


cdef inline bint gather_row(object row, uint8_t* codes, Py_ssize_t cols) noexcept:
    if plain_length(row) != cols:
        return False
    if not is_plain(row):
        memcpy(codes, PyUnicode_1BYTE_DATA(<PyObject*>row), cols)
        return True
    cdef PyObject** cells = PySequence_Fast_ITEMS(row)
    cdef PyObject* cell
    cdef size_t mismatch = 0
    cdef Py_ssize_t c
    for c in range(cols):
        cell = cells[c]
        mismatch |= <size_t>cell ^ <size_t>STRING_AT[slot(cell)]
        codes[c] = CODE_AT[slot(cell)]
    if not mismatch:
        return True
    for c in range(cols):
        if not is_ascii(cells[c]) or PyUnicode_GET_LENGTH(cells[c]) != 1:
            return False
        codes[c] = PyUnicode_1BYTE_DATA(cells[c])[0]
    return True
