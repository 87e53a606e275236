# The counts of 64 cells at once, in binary. Full adders sum the mines of each 3x3 block, first down
# its columns and then across them.

from fastsweep._core.bits cimport has, majority, word


# 64 numbers from 0 to 3.
cdef struct Sum:
    word ones, twos


# A *stroke* is what to write into up to 64 cells: which of them open, and their counts. A cell that
# a flood reached touches a blank one, so it is no mine and has at most 5 round it: three bits are
# enough.
cdef struct Stroke:
    word cells, ones, twos, fours


cdef inline Sum add(word a, word b, word c) noexcept nogil:
    """For each cell, the number of these sets that hold it: a full adder."""
    return Sum(a ^ b ^ c, majority(a, b, c))


cdef inline Stroke stroke_of(word cells, Sum ones, Sum twos) noexcept nogil:
    """Add up the counts. Each column of three cells has a two-bit sum: `ones` is the total of the
    low bits of three such columns, and `twos` that of their high bits."""
    return Stroke(cells, ones.ones, ones.twos ^ twos.ones, twos.twos | (ones.twos & twos.ones))


cdef inline int count_at(const Stroke* stroke, int col) noexcept nogil:
    return has(stroke.ones, col) + 2 * has(stroke.twos, col) + 4 * has(stroke.fours, col)
