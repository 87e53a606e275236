# What a cell of a view holds: a number, or one of the rest. view.py gives Python the same values.

cdef enum:
    HIGHEST_NUMBER = 8
    HIDDEN = -1
    FLAG = -2
    SHOWN_MINE = -3
    EXPLODED = -4
    VOID = -5
