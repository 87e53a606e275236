# cython: annotation_typing=False, binding=True
"""`reveal` and `neighbour_counts`, and `updateBoard` on an array."""

cimport numpy as cnp

cnp.import_array()

include "claims.pxi"
include "array_click.pxi"
include "counts.pxi"
