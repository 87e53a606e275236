# A tile: up to 16 rows by 64 columns of a board, packed into words.
# The rule for a blank cell and the count in an opened cell are both read off a tile.

from fastsweep._core.bits cimport bit, east, majority, west, word

cdef enum:
    TILE_ROWS = 16
    TILE_COLS = 64


cdef struct Tile:
    Py_ssize_t top, left
    int height, width
    # Row r of the tile is at index r + 1, so that the rows above and below it fit too.
    word mines[TILE_ROWS + 2]
    word flanks[TILE_ROWS + 2]  # bit 0: a mine just west of the tile; bit 63: one just east
    word hidden[TILE_ROWS + 2]  # the cells that a flood may open; mines among them do no harm


# What to write into one row: which cells, and their counts in binary.
cdef struct Stroke:
    word cells, ones, twos, fours


cdef inline word mine_to_west(const Tile* tile, int i) noexcept nogil:
    return east(tile.mines[i]) | (tile.flanks[i] & bit(0))


cdef inline word mine_to_east(const Tile* tile, int i) noexcept nogil:
    return west(tile.mines[i]) | (tile.flanks[i] & bit(TILE_COLS - 1))


cdef inline void find_blanks(const Tile* tile, word* blanks) noexcept nogil:
    """For each row, the hidden cells with no mine in their 3x3 block."""
    cdef word near[TILE_ROWS + 2]
    cdef int i
    for i in range(tile.height + 2):
        near[i] = mine_to_west(tile, i) | tile.mines[i] | mine_to_east(tile, i)
    for i in range(tile.height):
        blanks[i] = tile.hidden[i + 1] & ~(near[i] | near[i + 1] | near[i + 2])


cdef inline void find_strokes(const Tile* tile, const word* reached,
                              Stroke* strokes) noexcept nogil:
    """For each row, the hidden cells that the flood reached, with their counts.

    Full adders sum 64 blocks of 3x3 at once. A cell that was reached touches a blank one, so it
    is no mine itself and has at most 5 round it: three bits are enough.
    """
    cdef word low[TILE_ROWS + 2]
    cdef word high[TILE_ROWS + 2]
    cdef word carry, twos
    cdef int i
    for i in range(tile.height + 2):
        low[i] = mine_to_west(tile, i) ^ tile.mines[i] ^ mine_to_east(tile, i)
        high[i] = majority(mine_to_west(tile, i), tile.mines[i], mine_to_east(tile, i))
    for i in range(tile.height):
        carry = majority(low[i], low[i + 1], low[i + 2])
        twos = high[i] ^ high[i + 1] ^ high[i + 2]
        strokes[i].cells = reached[i] & tile.hidden[i + 1]
        strokes[i].ones = low[i] ^ low[i + 1] ^ low[i + 2]
        strokes[i].twos = twos ^ carry
        strokes[i].fours = majority(high[i], high[i + 1], high[i + 2]) | (twos & carry)
