# What is known of the mines before any number is seen: their total, or else their density. It is
# the kernels' form of the argument `mines`.

# Sets of edges, in the order of EDGES in uncounted.py.
cdef enum:
    TOP = 1
    BOTTOM = 2
    LEFT = 4
    RIGHT = 8

cdef struct Prior:
    Py_ssize_t total  # 0 if it is unknown
    double density    # 0 if the total is known
    int cut           # the edges past which the board goes on, unseen
