# cython: boundscheck=True, embedsignature=True, embedsignature.format=clinic
"""`updateBoard`, and its click on boards made of Python objects. Nothing here imports numpy.

Without the directive `binding`, it is a plain built-in function, which Python calls fastest.
"""

include "rows.pxi"
include "list_flood.pxi"
include "list_click.pxi"
include "update_board.pxi"
