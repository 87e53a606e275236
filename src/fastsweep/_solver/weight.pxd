# A weight is a number of layouts. With up to 512 unknown cells it is below 2^512 and, unless it
# is 0, at least 1, so a double can neither overflow nor underflow. Beyond that it is a Wide.
# Weights are only added and multiplied, so a weight is 0 exactly when there is no such layout.
# With no total it is a probability, and a Wide wherever that could be below 2^-512.

from libc.float cimport DBL_EPSILON, DBL_MIN
from libc.math cimport ldexp
from libc.stdint cimport int64_t

cdef enum:
    MOST_FOR_DOUBLES = 512
    SCALE_BITS = 256
    MOST_SCALES = 8  # a ratio of weights further apart is 0 or infinite all the same


# value * 2^(256 * scale), where value is 0 or lies from 1 up to 2^256.
cdef struct Wide:
    double value
    int64_t scale


ctypedef fused Weight:
    double
    Wide


cdef inline double unit() noexcept nogil:
    """2^SCALE_BITS."""
    return 1.157920892373162e77


cdef inline Wide normal(double value, int64_t scale) noexcept nogil:
    if value >= unit():
        return Wide(value / unit(), scale + 1)
    if 0 < value < 1:
        return Wide(value * unit(), scale - 1)
    return Wide(value, scale)


cdef inline void assign(Weight* target, double value) noexcept nogil:
    if Weight is double:
        target[0] = value
    else:
        target[0] = normal(value, 0)


cdef inline bint is_zero(Weight a) noexcept nogil:
    if Weight is double:
        return a == 0
    else:
        return a.value == 0


cdef inline Weight plus(Weight a, Weight b) noexcept nogil:
    if Weight is double:
        return a + b
    else:
        if a.value == 0 or (b.value != 0 and a.scale < b.scale):
            a, b = b, a
        if a.scale == b.scale:
            return normal(a.value + b.value, a.scale)
        if a.scale == b.scale + 1:
            return normal(a.value + b.value / unit(), a.scale)
        return a


cdef inline Weight times(Weight a, Weight b) noexcept nogil:
    if Weight is double:
        return a * b
    else:
        return normal(a.value * b.value, a.scale + b.scale)


cdef inline Weight scaled(Weight a, double factor) noexcept nogil:
    if Weight is double:
        return a * factor
    else:
        return normal(a.value * factor, a.scale)


cdef inline Wide widened(Weight a) noexcept nogil:
    if Weight is double:
        return normal(a, 0)
    else:
        return a


cdef inline int clamped(int64_t value, int64_t most) noexcept nogil:
    return max(min(value, most), -most)


cdef inline double ratio(Weight a, Weight b) noexcept nogil:
    if Weight is double:
        return a / b
    else:
        if a.scale == b.scale:
            return a.value / b.value
        return ldexp(a.value / b.value, SCALE_BITS * clamped(a.scale - b.scale, MOST_SCALES))


cdef inline double chance(Weight yes, Weight no) noexcept nogil:
    """yes / (yes + no), but never rounded to 0 or 1: those mean certain."""
    if is_zero(yes):
        return 0
    if is_zero(no):
        return 1
    return max(DBL_MIN, min(ratio(yes, plus(yes, no)), 1 - DBL_EPSILON / 2))
