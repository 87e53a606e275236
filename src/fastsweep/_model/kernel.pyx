# cython: annotation_typing=False, binding=True
"""The checks and conversions of boards, layouts and views, which need numpy."""

cimport numpy as cnp

cnp.import_array()

include "checks.pxi"
include "board.pxi"
include "symmetry.pxi"
