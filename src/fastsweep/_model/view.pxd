# What a cell of a view holds when it shows no number. view.py gives Python the same values.

cdef enum:
    HIDDEN = -1
    FLAG = -2
    SHOWN_MINE = -3
    EXPLODED = -4
