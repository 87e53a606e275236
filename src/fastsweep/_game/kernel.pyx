# cython: binding=True
"""The moves of one game, and their history."""

cimport numpy as cnp

cnp.import_array()

include "history.pxi"
include "game_core.pxi"
