# The neighbours of a square. Directions are numbered 0 to 7 in reading order.

from fastsweep._core.bits cimport bit, word

# Sets of neighbours: bit d is the one in direction d.
cdef enum:
    NORTH_WEST = 1 << 0
    NORTH = 1 << 1
    NORTH_EAST = 1 << 2
    WEST = 1 << 3
    EAST = 1 << 4
    SOUTH_WEST = 1 << 5
    SOUTH = 1 << 6
    SOUTH_EAST = 1 << 7

    ROW_ABOVE = NORTH_WEST | NORTH | NORTH_EAST
    ROW_BELOW = SOUTH_WEST | SOUTH | SOUTH_EAST
    COLUMN_BEFORE = NORTH_WEST | WEST | SOUTH_WEST
    COLUMN_AFTER = NORTH_EAST | EAST | SOUTH_EAST
    ALL_ROUND = ROW_ABOVE | WEST | EAST | ROW_BELOW


cdef inline int opposite(int direction) noexcept nogil:
    """The set of the one neighbour that lies the other way."""
    return SOUTH_EAST >> direction


# A *frame* is a picture of 8x8 squares in a word, with the square of interest at row 3, column 3.
# It has room for the neighbours of any square up to two steps from that one.
cdef enum:
    FRAME_SIDE = 8
    FRAME_MARGIN = 3


cdef inline int frame_place(int down, int across) noexcept nogil:
    return FRAME_SIDE * (FRAME_MARGIN + down) + FRAME_MARGIN + across


cdef inline int frame_down(unsigned int place) noexcept nogil:
    return <int>(place // FRAME_SIDE) - FRAME_MARGIN


cdef inline int frame_across(unsigned int place) noexcept nogil:
    return <int>(place % FRAME_SIDE) - FRAME_MARGIN


cdef inline word frame_of(word neighbours) noexcept nogil:
    """A set of neighbours, drawn round the middle of a frame."""
    return (
        (neighbours & ROW_ABOVE) * (bit(frame_place(-1, -1)) // NORTH_WEST)
        | (neighbours & WEST) * (bit(frame_place(0, -1)) // WEST)
        | (neighbours & EAST) * (bit(frame_place(0, 1)) // EAST)
        | (neighbours & ROW_BELOW) * (bit(frame_place(1, -1)) // SOUTH_WEST)
    )


cdef inline word moved_to(word frame, int place) noexcept nogil:
    """Recentre such a picture on `place`. It goes via the corner, so that no shift is negative."""
    return frame >> frame_place(-1, -1) << (place - FRAME_SIDE - 1)
