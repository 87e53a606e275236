# Sets of up to 64 cells of one row, held in a word. Bit 0 is the westmost cell.

from libc.stdint cimport uint64_t

ctypedef uint64_t word

cdef extern from "simd.h" nogil:
    # The position of the first cell of a set that is not empty.
    int lowest "fs_lowest"(word cells)


cdef inline word bit(int position) noexcept nogil:
    """The set of one cell."""
    return <word>1 << position


cdef inline word has(word cells, int position) noexcept nogil:
    """1 if the cell is in the set, else 0."""
    return (cells >> position) & 1


cdef inline word first(int n) noexcept nogil:
    """The first n cells, for n from 1 to 64."""
    return ~<word>0 >> (64 - n)


cdef inline word without_lowest(word cells) noexcept nogil:
    return cells & (cells - 1)


cdef inline word only_if(word condition, word cells) noexcept nogil:
    """The cells, or none if `condition` is 0. There is no branch to mispredict."""
    return cells & -<word>(condition != 0)


cdef inline word east(word cells) noexcept nogil:
    """Each cell moved one step east."""
    return cells << 1


cdef inline word west(word cells) noexcept nogil:
    """Each cell moved one step west."""
    return cells >> 1


cdef inline word dilate(word cells) noexcept nogil:
    """The cells and their neighbours in the row."""
    return cells | east(cells) | west(cells)


cdef inline word majority(word a, word b, word c) noexcept nogil:
    """The cells in at least two of the sets: the carry of a full adder."""
    return (a & b) | (c & (a ^ b))


cdef inline word spread_east(word seeds, word room) noexcept nogil:
    """The carry of an addition runs to the east end of a run by itself."""
    return seeds | (room & ~(room + seeds))


cdef inline word spread_west(word seeds, word room) noexcept nogil:
    """Westward there is no carry, so double the reach six times."""
    cdef int level
    for level in range(6):
        seeds |= room & (seeds >> (1 << level))
        room &= room >> (1 << level)
    return seeds


cdef inline word spread(word seeds, word room) noexcept nogil:
    """The unbroken runs of `room` that hold a seed. Every seed must lie in `room`."""
    cdef word cells = spread_east(seeds, room)
    # Two steps west are nearly always enough.
    cells |= room & west(cells)
    cells |= room & west(cells)
    return spread_west(cells, room) if west(cells) & room & ~cells else cells


cdef inline int size(word cells) noexcept nogil:
    """The number of cells. Compilers turn this idiom into POPCNT where the CPU has it."""
    cells -= (cells >> 1) & 0x5555555555555555ULL
    cells = (cells & 0x3333333333333333ULL) + ((cells >> 2) & 0x3333333333333333ULL)
    cells = (cells + (cells >> 4)) & 0x0f0f0f0f0f0f0f0fULL
    return (cells * 0x0101010101010101ULL) >> 56
