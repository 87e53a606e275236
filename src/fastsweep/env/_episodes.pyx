"""The games of a batch as episodes, with their rewards."""

cimport numpy as cnp

cnp.import_array()

include "_score.pxi"
include "_stepping.pxi"
